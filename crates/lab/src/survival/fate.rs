//! What really became of each version's words. This is the only place that looks ahead.

use revtrust_core::history::Reverts;
use revtrust_core::trust::survival::{HORIZON, Lineage};
use revtrust_core::{Analysis, History};

/// Whether a page has text, and enough reviews for any version's fate to be known.
pub fn is_judgeable(history: &History) -> bool {
    let revisions = history.revisions();
    revisions.iter().any(|revision| revision.text.id().is_some())
        && Lineage::new(history, &Reverts::find(history)).node(revisions.len() - 1).reviews > HORIZON
}

/// Hindsight on one page.
pub(super) struct Fate<'a> {
    analysis: &'a Analysis,
    /// The first and last edit of each review that was never reverted.
    reviews: Vec<(usize, usize)>,
    /// For each token, the latest position asked about that holds it, plus one.
    held_by: Vec<usize>,
    marked: Option<usize>,
}

impl<'a> Fate<'a> {
    /// Finds the reviews that stood in the end.
    pub fn new(analysis: &'a Analysis) -> Self {
        let lineage = analysis.lineage();
        let edits = lineage.path(analysis.history().revisions().len() - 1).map(|at| (lineage.node(at), at));
        let mut reviews: Vec<_> = edits.filter(|(node, _)| node.is_review()).map(|(node, at)| (node.run, at)).collect();
        reviews.dedup_by_key(|&mut (run, _)| run);
        reviews.reverse();
        Self { analysis, reviews, held_by: vec![0; analysis.trace().token_count()], marked: None }
    }

    /// The position at which the next [`HORIZON`] reviews were over, if the history goes on that long.
    pub fn horizon(&self, at: usize) -> Option<usize> {
        let next = self.reviews.partition_point(|&(run, _)| run <= at);
        self.reviews.get(next + HORIZON as usize - 1).map(|&(_, end)| end)
    }

    /// Whether the contribution with this edit had been reverted by the horizon.
    pub fn is_undone(&self, edit: usize, horizon: usize) -> bool {
        self.analysis.lineage().path(horizon).find(|&standing| standing <= edit) != Some(edit)
    }

    /// For each group of the version at `at`, given by its size: how many of its words the version at `later` holds.
    ///
    /// `None` if either text is missing.
    pub fn lasting(&mut self, at: usize, groups: impl Iterator<Item = u32>, later: usize) -> Option<Vec<u32>> {
        let trace = self.analysis.trace();
        trace.edit(at).and(trace.edit(later))?;
        if self.marked.replace(later) != Some(later) {
            trace.version_tokens(later).for_each(|token| self.held_by[token as usize] = later + 1);
        }
        let words = trace.version_tokens(at).filter(|&token| trace.token(token).is_word());
        let mut held = words.map(|token| u32::from(self.held_by[token as usize] == later + 1));
        Some(groups.map(|words| held.by_ref().take(words as usize).sum()).collect())
    }
}
