//! How far boosted trees get on metadata alone, on a split by time.

use revtrust_core::History;
use revtrust_core::history::Reverts;
use revtrust_core::risk::features::{Evidence, Stage};
use revtrust_core::risk::{START_LOG_ODDS, sigmoid};

use super::records::{self, Records};
use crate::boost::{Case, Settings, boost};
use crate::logistic::FitError;
use crate::metrics::Predictions;
use crate::wiki::{EditLog, Rule, Split, Trial};

const SHIPPED: usize = Stage::Metadata.width();
const PAGE_LOCAL: usize = SHIPPED + records::WIDTH;
const WIKI_WIDE: usize = PAGE_LOCAL + records::WIDTH;

/// More trees than the shipped model can afford.
const SETTINGS: Settings = Settings { trees: 700, rate: 0.1, ridge: 50.0, search_rows: 120_000, column_share: 0.2 };

/// For each edit of a log, the features that its own page's history gives.
#[derive(Default)]
pub struct PageLocal(Vec<f32>);

impl PageLocal {
    /// Adds an article, as it is added to the log.
    pub fn add(&mut self, history: &History) {
        let (reverts, mut log) = (Reverts::find(history), EditLog::new(Rule::Text));
        log.add(history);
        let mut records = Records::new(&log);
        for (at, evidence) in Evidence::of(history, &reverts, None).enumerate() {
            self.0.extend(evidence.values(Stage::Metadata));
            self.0.extend(records.next(at));
        }
    }

    /// Fits and tests trees on the shipped model's metadata features, on all page-local ones, and on wiki-wide ones too.
    pub fn compare(self, log: &EditLog, split: &Split) -> Result<[Trial; 3], FitError> {
        let mut records = Records::new(log);
        split.warm_up().for_each(|edit| records.add(edit));
        let mut values = Vec::with_capacity((split.train().len() + split.test().len()) * WIKI_WIDE);
        for edit in split.train().chain(split.test()) {
            values.extend(&self.0[edit * PAGE_LOCAL..][..PAGE_LOCAL]);
            values.extend(records.next(edit));
        }
        drop(self);
        let labels = split.train().map(|edit| split.training_label(log, edit));
        let labels: Vec<bool> = labels.chain(split.test().map(|edit| log.edits[edit].is_bad())).collect();
        let train = split.train().len();
        if labels[..train].iter().all(|&label| label == labels[0]) {
            return Err(FitError::OneOutcome);
        }
        let models =
            [("trees, shipped features", SHIPPED), ("trees, page-local", PAGE_LOCAL), ("trees, wiki-wide", WIKI_WIDE)];
        Ok(models.map(|(name, width)| {
            let rows: Vec<&[f32]> = values.chunks(WIKI_WIDE).map(|row| &row[..width]).collect();
            let case = |(&values, &outcome)| Case { values, start: START_LOG_ODDS, outcome };
            let forest = boost(rows[..train].iter().zip(&labels).map(case).collect(), &SETTINGS);
            let chances =
                forest.log_odds(&rows).into_iter().map(|log_odds| sigmoid((START_LOG_ODDS + log_odds).into()));
            let mut cases = chances.zip(labels.iter().copied());
            let threshold = cases.by_ref().take(train).collect::<Predictions>().best_threshold();
            Trial { name, threshold, test: cases.collect() }
        }))
    }
}
