//! Warm-up, training and test edits, by time.

use super::EditLog;
use crate::metrics::Predictions;

/// How one model did on a split.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Which features it has.
    pub name: &'static str,
    /// The threshold with the best F1 on the training edits.
    pub threshold: f64,
    /// Its predictions for the test edits.
    pub test: Predictions,
}

/// A log's edits in order of time, cut in three. Warm-up edits feed the features only.
#[derive(Clone, Debug)]
pub struct Split {
    by_time: Vec<u32>,
    train_start: usize,
    test_start: usize,
}

impl Split {
    /// Keeps the first `until` of the edits, and tests on the last `test` of those after training on `train` more.
    /// All three are shares of the whole log.
    pub fn new(log: &EditLog, train: f64, test: f64, until: f64) -> Self {
        let mut by_time = log.by_time();
        let rank = |share: f64| (share * log.edits.len() as f64).round() as usize;
        by_time.truncate(rank(until));
        Self { by_time, train_start: rank(until - test - train), test_start: rank(until - test) }
    }

    /// The indices of the warm-up edits.
    pub fn warm_up(&self) -> impl ExactSizeIterator<Item = usize> {
        self.by_time[..self.train_start].iter().map(|&edit| edit as usize)
    }

    /// The indices of the training edits.
    pub fn train(&self) -> impl ExactSizeIterator<Item = usize> {
        self.by_time[self.train_start..self.test_start].iter().map(|&edit| edit as usize)
    }

    /// The indices of the test edits.
    pub fn test(&self) -> impl ExactSizeIterator<Item = usize> {
        self.by_time[self.test_start..].iter().map(|&edit| edit as usize)
    }

    /// Whether a training edit had been reverted before the test began. A later revert is no part of training.
    pub fn training_label(&self, log: &EditLog, edit: usize) -> bool {
        let start = self.by_time.get(self.test_start).map_or(u32::MAX, |&first| log.edits[first as usize].time);
        log.edits[edit].reverted_by().is_some_and(|by| log.edits[by].time < start)
    }
}
