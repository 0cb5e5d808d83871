//! Finds text that an edit moved, by seeding on three words and extending both ways.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::rewrite::Side;
use crate::common_ends::{common_prefix, common_suffix};
use crate::order::sort_by_number;
use crate::text::diff::Run;
use crate::text::{Symbol, mix};

pub(super) const SEED_WORDS: usize = 3;

/// Each run of [`SEED_WORDS`] words, as the place of its first word and its hash. Markup between them is ignored.
pub(super) fn seeds(symbols: impl Iterator<Item = (usize, Symbol)>) -> impl Iterator<Item = (usize, u64)> {
    let mut window = [(0, 0); SEED_WORDS];
    let words = symbols.filter(|(_, symbol)| symbol.is_word());
    let hashed = words.map(move |(at, symbol)| {
        window = [window[1], window[2], (at, symbol.into())];
        (window[0].0, window.iter().fold(0, |hash, &(_, bits)| mix(hash, bits)))
    });
    hashed.skip(SEED_WORDS - 1)
}

pub(super) fn seeds_in(symbols: &[Symbol], range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    seeds(range.clone().zip(symbols[range].iter().copied()))
}

/// Runs that the unmatched parts of both sides share, longest first. They may overlap.
pub(super) fn moved_runs(old: &Side, new: &Side) -> Vec<Run> {
    let long_gaps = |side: &Side| side.all_gaps().filter(|gap| gap.len() >= SEED_WORDS).collect::<Vec<_>>();
    let new_gaps = long_gaps(new);
    let old_gaps = if new_gaps.is_empty() { Vec::new() } else { long_gaps(old) };
    if old_gaps.is_empty() {
        return Vec::new();
    }
    let mut places = HashMap::with_capacity(new_gaps.iter().map(Range::len).sum::<usize>() / 2);
    for gap in &new_gaps {
        for (at, hash) in seeds_in(&new.symbols, gap.clone()) {
            places.entry(hash).or_insert((at, gap));
        }
    }
    let mut runs = Vec::new();
    for old_gap in old_gaps.into_iter().filter(|_| !places.is_empty()) {
        // Skipping what was matched, and looking back one run at most, keeps repetitive text linear.
        let (mut floor, mut matched_until) = (old_gap.start, old_gap.start);
        for (from, hash) in seeds_in(&old.symbols, old_gap.clone()) {
            let Some(&(to, new_gap)) = places.get(&hash).filter(|_| from >= matched_until) else { continue };
            let ahead = common_prefix(&old.symbols[from..old_gap.end], &new.symbols[to..new_gap.end]);
            let back = common_suffix(&old.symbols[floor..from], &new.symbols[new_gap.start..to]);
            runs.push(Run { old: from - back, new: to - back, len: back + ahead });
            (floor, matched_until) = (from, from + ahead);
        }
    }
    sort_by_number(&mut runs, |run| -(run.len as f64));
    runs
}
