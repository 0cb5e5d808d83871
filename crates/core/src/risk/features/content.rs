//! Features from what an author's run of edits did to the text.
//!
//! A rollback undoes the whole run, and a partial fetch holds only its last text, so the run is what is measured.

use super::change::{Place, Side, Writing, write_features};
use super::feature::share;
use super::vocabulary::Vocabulary;
use super::{Feature as F, RECENT_EDITS, Row, UNKNOWN};
use crate::history::{History, Reverts};
use crate::origin::{Edit, TokenId, Trace};

/// An edit is judged by the first tokens that it inserts and removes, which bounds the cost of pastes and blankings.
const INSERTED_SAMPLE: usize = 400;
const REMOVED_SAMPLE: usize = 120;
/// Text that has stood for this many edits is old.
const OLD_EDITS: usize = 30;

#[derive(Default)]
struct Run {
    start: usize,
    inserted: Side,
    removed: Side,
    writing: Writing,
    inserted_words: f32,
    removed_words: f32,
    /// Some of it went unread.
    is_sampled: bool,
    repaired: f32,
    removed_old: f32,
    removed_own: f32,
    youngest: Option<usize>,
    lines_changed: f32,
    lines_added: f32,
    /// The first inserted and the first removed words, for telling a correction from a replacement.
    first_words: [Option<TokenId>; 2],
}

pub(super) struct Reader<'a> {
    history: &'a History,
    reverts: &'a Reverts,
    trace: &'a Trace,
    vocabulary: Vocabulary<'a>,
    run: Run,
    /// Scratch: for each token, the last position at which it was in a line that the edit replaced.
    replaced_at: Vec<u32>,
}

impl<'a> Reader<'a> {
    pub fn new(history: &'a History, reverts: &'a Reverts, trace: &'a Trace) -> Self {
        let replaced_at = vec![0; trace.token_count()];
        Self { history, reverts, trace, vocabulary: Vocabulary::new(trace), run: Run::default(), replaced_at }
    }

    #[inline(never)]
    pub fn read(&mut self, at: usize, run_start: usize, row: &mut Row) {
        // Metadata says all about a revert. A change since an older text than the run's would mix in others' edits.
        let is_own = |edit: &&Edit| edit.base.is_some_and(|base| base + 1 >= run_start);
        let Some(edit) = self.trace.edit(at).filter(|edit| is_own(edit) && row[F::RevertDepth] <= UNKNOWN) else {
            if row[F::RevertDepth] > 0.0 {
                self.run = Run::default();
            }
            return;
        };
        if self.run.start != run_start {
            self.run = Run { start: run_start, ..Run::default() };
        }
        self.vocabulary.advance_to_before(at);
        self.add_insertions(at, edit);
        self.add_removals(at, edit);
        self.read_lines(at, row);

        let run = &mut self.run;
        run.inserted_words += (edit.written_words + edit.restored_words) as f32;
        run.removed_words += edit.removed_words as f32;
        write_features(&run.inserted, &run.removed, &run.writing, row);
        if run.is_sampled {
            row[F::Imbalance] = UNKNOWN;
        }
        row.set([
            (F::InsertedWords, run.inserted_words),
            (F::RemovedWords, run.removed_words),
            (F::RepairedShare, share(run.repaired, run.inserted.words)),
            (F::RemovedOld, share(run.removed_old, run.removed.words)),
            (F::RemovedOwn, share(run.removed_own, run.removed.words)),
            (F::RemovedYoungest, run.youngest.map_or(UNKNOWN, |age| age.min(OLD_EDITS) as f32)),
            (F::LinesChanged, run.lines_changed),
            (F::LinesAdded, run.lines_added),
        ]);
        if let [Some(inserted), Some(removed)] = run.first_words {
            let (inserted, removed) = (self.trace.spelling(inserted), self.trace.spelling(removed));
            row[F::Likeness] = likeness(inserted, removed);
        }
    }

    fn add_insertions(&mut self, at: usize, edit: &Edit) {
        let Self { trace, vocabulary, run, replaced_at, .. } = self;
        if edit.restored_words > 0 {
            for &token in trace.lines_gone(at).iter().flat_map(|&line| trace.line_tokens(line)) {
                replaced_at[token as usize] = at as u32;
            }
        }
        let is_inserted = |&token: &TokenId| {
            edit.written.contains(&token) || (edit.restored_words > 0 && replaced_at[token as usize] != at as u32)
        };
        let mut symbols = Vec::new();
        let mut budget = INSERTED_SAMPLE;
        for line in trace.lines_come(at).iter().map(|&line| trace.line_tokens(line)) {
            let mut end = 0;
            while budget > 0
                && let Some(kept) = line[end..].iter().position(is_inserted)
            {
                let start = end + kept;
                end = start + line[start..].iter().take_while(|token| is_inserted(token)).count();
                let place = sample(line, start, end, &mut budget);
                run.inserted.add(trace, vocabulary, &place, 0);
                run.writing.add(trace, vocabulary, &place);
                for &id in place.tokens.iter().filter(|&&id| trace.token(id).is_word()) {
                    let token = trace.token(id);
                    let was_reverted = self.reverts.reverted_by(token.origin()).is_some_and(|by| by < at);
                    run.repaired += f32::from(token.origin() < run.start && !was_reverted);
                    run.first_words[0].get_or_insert(id);
                    symbols.push(token.symbol().index());
                }
            }
        }
        run.is_sampled |= budget == 0;
        symbols.sort_unstable();
        run.writing.repeated += symbols.windows(2).filter(|pair| pair[0] == pair[1]).count() as f32;
    }

    fn add_removals(&mut self, at: usize, edit: &Edit) {
        let Self { trace, vocabulary, run, .. } = self;
        let revisions = self.history.revisions();
        let mut budget = REMOVED_SAMPLE;
        for stretch in &edit.removed {
            let (start, end) = (stretch.tokens.start as usize, stretch.tokens.end as usize);
            let place = sample(trace.line_tokens(stretch.line), start, end, &mut budget);
            run.removed.add(trace, vocabulary, &place, 1);
            for &id in place.tokens.iter().filter(|&&id| trace.token(id).is_word()) {
                let origin = trace.token(id).origin();
                let age = at - origin;
                run.removed_old += f32::from(age >= OLD_EDITS);
                run.removed_own += f32::from(age <= RECENT_EDITS && revisions[origin].author == revisions[at].author);
                if origin < run.start {
                    run.youngest = Some(run.youngest.unwrap_or(usize::MAX).min(run.start - origin));
                }
                run.first_words[1].get_or_insert(id);
            }
            if budget == 0 {
                run.is_sampled = true;
                break;
            }
        }
    }

    /// Where in the page the edit begins, and in what sort of line.
    fn read_lines(&mut self, at: usize, row: &mut Row) {
        let (gone, come) = (self.trace.lines_gone(at), self.trace.lines_come(at));
        self.run.lines_changed += gone.len().min(come.len()) as f32;
        self.run.lines_added += come.len() as f32 - gone.len() as f32;
        if let Some(&line) = gone.first() {
            row[F::LineWords] = self.trace.line_tokens(line).len() as f32;
            row[F::LineAge] = (at - self.trace.line_origin(line)).min(OLD_EDITS) as f32;
        }
        if let Some(first) = come.first() {
            let lines = self.trace.version(at);
            let above = lines.iter().take_while(|line| *line != first).count();
            row.set([(F::LinesAbove, above as f32), (F::LinesBelow, (lines.len() - above) as f32)]);
        }
    }
}

/// A stretch of a line, cut short if the budget runs out.
fn sample<'a>(line: &'a [TokenId], start: usize, end: usize, budget: &mut usize) -> Place<'a> {
    let length = (end - start).min(*budget);
    *budget -= length;
    Place { before: &line[..start], tokens: &line[start..start + length], after: &line[end..] }
}

/// The share of the longer word that the two have in common at their ends. Case is ignored, so 1 means only it differs.
fn likeness(a: &str, b: &str) -> f32 {
    let same = |(a, b): &(char, char)| a.to_lowercase().eq(b.to_lowercase());
    let prefix = a.chars().zip(b.chars()).take_while(same).count();
    let suffix = a.chars().rev().zip(b.chars().rev()).take_while(same).count();
    let (a, b) = (a.chars().count(), b.chars().count());
    (prefix + suffix).min(a.min(b)) as f32 / a.max(b) as f32
}
