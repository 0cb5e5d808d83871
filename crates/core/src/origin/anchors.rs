//! Tells the runs of a plain diff that really are the same text from those that match by chance.

use crate::common_ends::{common_prefix, common_suffix};
use crate::text::diff::{Hunk, Run};
use crate::text::{Symbol, count_words, evidence};

/// A run of this many words is the same text, wherever the diff put it.
const ANCHOR_WORDS: usize = 7;
/// A change of this many words on both sides replaces a passage; it does not reword it.
const REPLACEMENT_WORDS: usize = 5;
/// Two unrelated sentences may well share a beginning or an end as light as "In the".
const CHANCE_EDGE_EVIDENCE: u32 = 6;
/// A run is kept when the changes beside it weigh at most this many times as much.
const CHANCE_RATIO: u32 = 3;

fn has_words(symbols: &[Symbol], words: usize) -> bool {
    symbols.iter().filter(|symbol| symbol.is_word()).nth(words - 1).is_some()
}

/// The score of a break between two sentences.
pub(super) const SENTENCE_BREAK: i32 = 3;

/// How natural it is for an edit to start or stop just before this token.
pub(super) fn break_score(symbols: &[Symbol], at: usize) -> i32 {
    let (Some(&before), Some(&after)) = (symbols.get(at.wrapping_sub(1)), symbols.get(at)) else { return 5 };
    match (before.byte(), after.byte()) {
        (b'\n', _) => 5,
        (_, b'\n') => 4,
        _ if before == after && !before.is_word() => -1,
        _ if before.ends_sentence() => SENTENCE_BREAK,
        (b'>', _) if symbols.get(at.wrapping_sub(3)).is_some_and(|symbol| symbol.byte() == b'/') => SENTENCE_BREAK,
        (b',' | b';' | b']' | b'}' | b')', _) | (_, b'<' | b'[' | b'{' | b'(' | b'|') => 1,
        _ => 0,
    }
}

/// The long runs of one hunk's diff, with their ends put where an editor would have cut.
pub(super) fn anchors(old: &[Symbol], new: &[Symbol], runs: &[Run]) -> Vec<Run> {
    let is_anchor =
        |&(at, run): &(usize, &Run)| at == 0 || at == runs.len() - 1 || has_words(&new[run.new_range()], ANCHOR_WORDS);
    let mut anchors: Vec<Run> = runs.iter().enumerate().filter(is_anchor).map(|(_, &run)| run).collect();
    for at in 1..anchors.len() {
        let (mut left, mut right) = (anchors[at - 1], anchors[at]);
        let gap = left.until(right);
        left.len += common_prefix(&old[gap.old], &new[gap.new]);
        let gap = left.until(right);
        let grown = common_suffix(&old[gap.old], &new[gap.new]);
        move_start(&mut right, -(grown as isize));

        let gap = left.until(right);
        if gap.old.is_empty() != gap.new.is_empty() {
            let (symbols, range) = if gap.old.is_empty() { (new, gap.new) } else { (old, gap.old) };
            let shift = best_shift(symbols, range.start, range.end, left.len, right.len);
            left.len = left.len.saturating_add_signed(shift);
            move_start(&mut right, shift);
        } else if has_words(&old[gap.old], REPLACEMENT_WORDS) && has_words(&new[gap.new], REPLACEMENT_WORDS) {
            left.len -= chance_edge(new, left.new_range().rev().map(|token| (token, token)));
            let edge = chance_edge(new, right.new_range().map(|token| (token, token + 1)));
            move_start(&mut right, edge as isize);
        }
        (anchors[at - 1], anchors[at]) = (left, right);
    }
    anchors
}

fn move_start(run: &mut Run, by: isize) {
    run.old = run.old.saturating_add_signed(by);
    run.new = run.new.saturating_add_signed(by);
    run.len = run.len.saturating_add_signed(-by);
}

/// An insertion that begins as the text after it does can be placed in several ways. Picks the most natural one.
fn best_shift(symbols: &[Symbol], start: usize, end: usize, room_left: usize, room_right: usize) -> isize {
    let left = common_suffix(&symbols[start - room_left..start], &symbols[..end]);
    let right = common_prefix(&symbols[start..], &symbols[end..end + room_right]);
    let score = |shift: &isize| {
        let at = |edge: usize| break_score(symbols, edge.saturating_add_signed(*shift));
        at(start) + at(end)
    };
    (-(left as isize)..=right as isize).max_by_key(score).unwrap_or(0)
}

/// How many tokens at the edge of a run are only the first or last light words of a sentence that was replaced.
///
/// `inwards` yields each token from the edge, with the place where the run would end without it.
fn chance_edge(symbols: &[Symbol], inwards: impl Iterator<Item = (usize, usize)>) -> usize {
    let mut weight = 0;
    for (count, (token, cut)) in inwards.enumerate() {
        weight += symbols[token].weight();
        if weight > CHANCE_EDGE_EVIDENCE || symbols[token].ends_sentence() || symbols[token] == Symbol::NEWLINE {
            break;
        }
        if break_score(symbols, cut) >= SENTENCE_BREAK {
            return count + 1;
        }
    }
    0
}

/// The weight inserted and deleted between two runs.
#[derive(Clone, Copy)]
struct Change {
    inserted: u32,
    deleted: u32,
}

/// Drops the runs that are too light for the changes around them, such as a "the" that two sentences share.
pub(crate) fn without_chance_runs(old: &[Symbol], new: &[Symbol], runs: &[Run]) -> Vec<Run> {
    let weigh = |hunk: Hunk| Change { inserted: evidence(&new[hunk.new]), deleted: evidence(&old[hunk.old]) };
    let is_chance = |run: Run, before: Option<Change>, after: Option<Change>| {
        let sides = || before.into_iter().chain(after);
        // Text that was only added to, or only cut from, is still itself.
        sides().any(|side| side.inserted > 0)
            && sides().any(|side| side.deleted > 0)
            && count_words(&new[run.new_range()]) < 4
            && sides().all(|side| side.inserted.max(side.deleted) > CHANCE_RATIO * evidence(&new[run.new_range()]))
    };
    // Each kept run, with the change before it. Dropping one widens the change beside its neighbour.
    let mut kept: Vec<(Run, Option<Change>)> = Vec::new();
    let mut before: Option<Change> = None;
    for (at, &run) in runs.iter().enumerate() {
        kept.push((run, before));
        let mut after = runs.get(at + 1).map(|&next| weigh(run.until(next)));
        while let Some((run, earlier)) = kept.pop_if(|&mut (run, earlier)| is_chance(run, earlier, after)) {
            let weight = evidence(&new[run.new_range()]);
            let joined = Change { inserted: weight, deleted: weight };
            after = Some(earlier.into_iter().chain(after).fold(joined, |sum, side| Change {
                inserted: sum.inserted + side.inserted,
                deleted: sum.deleted + side.deleted,
            }));
        }
        before = after;
    }
    kept.into_iter().map(|(run, _)| run).collect()
}
