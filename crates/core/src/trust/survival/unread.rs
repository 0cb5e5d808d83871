//! The words added since the latest text that is present, estimated from sizes.
//!
//! Each deletion is taken to fall evenly on the words that it found.

use super::features::{COLUMNS, PAGE_AT, SPONSOR_AT};
use super::ledger::Ledger;
use super::model::HORIZON;
use super::pieces::Sponsor;

/// Words of about one age.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cohort {
    pub sponsor: Sponsor,
    pub words: f32,
}

/// A word's features with zero for those that cannot be known without the text.
pub fn unread_features(features: &[f32; COLUMNS]) -> [f32; COLUMNS] {
    std::array::from_fn(|column| if (SPONSOR_AT..PAGE_AT).contains(&column) { 0.0 } else { features[column] })
}

/// The share of the text at `base` that is left at `at`, and the cohorts that make up the rest.
///
/// `open` holds the latest edit of each open contribution.
pub(super) fn split(ledger: &Ledger, at: usize, base: Option<usize>, open: &[usize]) -> (f32, Vec<Cohort>) {
    let (counts, lineage) = (ledger.inputs.counts, ledger.inputs.lineage);
    let left_since =
        |edit: usize| libm::exp(ledger.points[at].retention - ledger.points[edit].retention).min(1.0) as f32;
    let older_than = |edit: Option<usize>| edit.map_or(0.0, |edit| counts[edit].words as f32 * left_since(edit));
    let known = older_than(base).min(counts[at].words as f32);
    let is_unread = |&edit: &usize| Some(edit) > base;

    let recent = open.iter().copied().filter(is_unread).map(|end| {
        let run = lineage.node(end).run as u32;
        let vague = run == 0 && ledger.inputs.history.provenance.starts_late;
        Cohort { sponsor: Sponsor { run, vague }, words: ledger.points[end].added * left_since(end) }
    });
    let mut cohorts: Vec<Cohort> = recent.collect();
    // Older reviews are taken in widening bands, so that a long history costs no more than a short one.
    let mut newest = HORIZON as usize;
    while let Some(later) = ledger.review(newest - 1).filter(is_unread) {
        let oldest = (newest + newest / 2).min(ledger.reviews() as usize) - 1;
        let before = |run: Option<usize>| older_than(run.and_then(|run| lineage.node(run).parent)).max(known);
        if let Some(middle) = ledger.review(usize::midpoint(newest, oldest + 1)).or(ledger.review(newest)) {
            let words = (before(Some(later)) - before(ledger.review(oldest))).max(0.0);
            cohorts.push(Cohort { sponsor: Sponsor { run: middle as u32, vague: true }, words });
        }
        newest += newest / 2;
    }

    let (unread, placed) = (counts[at].words as f32 - known, cohorts.iter().map(|cohort| cohort.words).sum::<f32>());
    if placed > 0.0 {
        for cohort in &mut cohorts {
            cohort.words *= unread / placed;
        }
    } else {
        cohorts = vec![Cohort { sponsor: Sponsor { run: lineage.node(at).run as u32, vague: false }, words: unread }];
    }
    (base.map_or(0.0, |base| known / counts[base].words.max(1) as f32), cohorts)
}
