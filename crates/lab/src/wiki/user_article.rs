//! How good and bad edits are spread over users and articles.

use super::{Counts, EditLog, Known};

/// How many users or articles have only good edits, only bad ones, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix {
    /// No edit was reverted.
    pub good_only: usize,
    /// Every edit was.
    pub bad_only: usize,
    /// Some were.
    pub mixed: usize,
}

impl Mix {
    /// Sorts each of the counts into its kind.
    pub fn of(all: &[Counts]) -> Self {
        let count = |test: fn(&&Counts) -> bool| all.iter().filter(|counts| counts.edits > 0).filter(test).count();
        Self {
            good_only: count(|counts| counts.bad == 0),
            bad_only: count(|counts| counts.bad == counts.edits),
            mixed: count(|&&counts| is_mixed(counts)),
        }
    }
}

fn is_mixed(counts: Counts) -> bool {
    counts.bad > 0 && counts.bad < counts.edits
}

/// For each article with both good and bad edits, how many users made both kinds there.
pub fn overlaps(log: &EditLog, known: &Known) -> Vec<Option<u32>> {
    let mut overlaps: Vec<_> = known.articles.iter().map(|&counts| is_mixed(counts).then_some(0)).collect();
    for (pair, &counts) in log.pairs.iter().zip(&known.pairs) {
        if let Some(overlap) = &mut overlaps[pair.article as usize] {
            *overlap += u32::from(is_mixed(counts));
        }
    }
    overlaps
}
