//! Fits the page-local model, one stage on top of another.

use revtrust_core::History;
use revtrust_core::history::Reverts;
use revtrust_core::origin::{TooManyWords, Trace};
use revtrust_core::risk::features::{Evidence, Stage};
use revtrust_core::risk::forest::Forest;
use revtrust_core::risk::{RiskModel, START_LOG_ODDS};

use crate::boost::{Case, Settings, boost};
use crate::logistic::FitError;

/// The settings of each [`Stage`].
const SETTINGS: [Settings; Stage::ALL.len()] = [
    Settings { trees: 300, rate: 0.15, ridge: 30.0, search_rows: 60_000, column_share: 0.25 },
    Settings { trees: 60, rate: 0.1, ridge: 30.0, search_rows: 30_000, column_share: 0.3 },
    Settings { trees: 280, rate: 0.09, ridge: 10.0, search_rows: 30_000, column_share: 0.15 },
];

struct Edit {
    page: u32,
    is_reverted: bool,
    has: [bool; Stage::ALL.len()],
    /// Where its values end. They reach as far as its last stage reads.
    end: usize,
}

/// Edits with what was known when each was saved, and what became of it.
#[derive(Default)]
pub struct TrainingSet {
    titles: Vec<String>,
    edits: Vec<Edit>,
    values: Vec<f32>,
}

impl TrainingSet {
    /// Adds an article's edits. Pages in other namespaces are passed over.
    pub fn add(&mut self, history: &History) -> Result<(), TooManyWords> {
        if history.page.namespace != 0 {
            return Ok(());
        }
        let reverts = Reverts::find(history);
        let has_text = history.revisions().iter().any(|revision| revision.text.id().is_some());
        let trace = has_text.then(|| Trace::new(history, &reverts)).transpose()?;
        for (at, evidence) in Evidence::of(history, &reverts, trace.as_ref()).enumerate() {
            let last = Stage::ALL.into_iter().rfind(|&stage| evidence.has(stage)).unwrap_or(Stage::Metadata);
            self.values.extend(evidence.values(last));
            self.edits.push(Edit {
                page: self.titles.len() as u32,
                is_reverted: reverts.is_reverted(at),
                has: Stage::ALL.map(|stage| evidence.has(stage)),
                end: self.values.len(),
            });
        }
        self.titles.push(history.page.title.clone());
        Ok(())
    }

    /// The articles' titles.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.titles.iter().map(String::as_str)
    }

    /// How many edits there are.
    pub fn edits(&self) -> usize {
        self.edits.len()
    }

    /// Fits a model to every page whose title is not left out. The same pages in the same order give the same model.
    pub fn fit(&self, is_left_out: impl Fn(&str) -> bool) -> Result<RiskModel, FitError> {
        let is_left_out: Vec<bool> = self.titles.iter().map(|title| is_left_out(title)).collect();
        let starts = std::iter::once(0).chain(self.edits.iter().map(|edit| edit.end));
        let edits: Vec<(&Edit, &[f32])> = (self.edits.iter().zip(starts))
            .filter(|(edit, _)| !is_left_out[edit.page as usize])
            .map(|(edit, start)| (edit, &self.values[start..edit.end]))
            .collect();
        if edits.iter().all(|(edit, _)| edit.is_reverted == edits[0].0.is_reverted) {
            return Err(FitError::OneOutcome);
        }
        let mut forests: [Forest; Stage::ALL.len()] = Default::default();
        for stage in Stage::ALL {
            let edits: Vec<_> = edits.iter().filter(|(edit, _)| edit.has[stage as usize]).collect();
            let mut cases: Vec<Case> = (edits.iter())
                .map(|(edit, values)| Case {
                    values: &values[..stage.width()],
                    start: START_LOG_ODDS,
                    outcome: edit.is_reverted,
                })
                .collect();
            for (earlier, forest) in forests[..stage as usize].iter().enumerate() {
                let rows: Vec<&[f32]> = cases.iter().map(|case| case.values).collect();
                for ((case, log_odds), (edit, _)) in cases.iter_mut().zip(forest.log_odds(&rows)).zip(&edits) {
                    case.start += if edit.has[earlier] { log_odds } else { 0.0 };
                }
            }
            forests[stage as usize] = boost(cases, &SETTINGS[stage as usize]);
        }
        Ok(RiskModel::new(&forests))
    }
}
