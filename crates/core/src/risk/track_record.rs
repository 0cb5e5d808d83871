//! How well the risks given to one page's past edits held up.

use serde::{Deserialize, Serialize};

use super::Risk;
use super::metrics::{CalibrationBin, Predictions};
use crate::history::Reverts;

/// With fewer reverted or kept edits than this, an AUC is mostly chance.
const FEWEST_FOR_AUC: u32 = 5;

/// The model's record on one page. The newest edit is left out, since nothing can have reverted it yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct TrackRecord {
    /// Edits judged.
    pub edits: u32,
    /// Those that were reverted.
    pub reverted: u32,
    /// Those that were flagged.
    pub flagged: u32,
    /// Those that were flagged and reverted.
    pub flagged_and_reverted: u32,
    /// How often a reverted edit had a higher risk than a kept one, or `null` with too few of either.
    pub auc: Option<f64>,
    /// Risk against the share reverted, lowest risk first.
    pub calibration: Vec<CalibrationBin>,
}

impl TrackRecord {
    /// Compares each position's risk with what became of the edit.
    pub fn new(risks: &[Risk], reverts: &Reverts) -> Self {
        let past = &risks[..risks.len().saturating_sub(1)];
        let outcomes = || past.iter().enumerate().map(|(at, risk)| (risk, reverts.is_reverted(at)));
        let count = |test: fn(&(&Risk, bool)) -> bool| outcomes().filter(test).count() as u32;
        let predictions: Predictions = outcomes().map(|(risk, reverted)| (risk.probability, reverted)).collect();
        let (edits, reverted) = (past.len() as u32, count(|&(_, reverted)| reverted));
        Self {
            edits,
            reverted,
            flagged: count(|(risk, _)| risk.is_flagged()),
            flagged_and_reverted: count(|&(risk, reverted)| reverted && risk.is_flagged()),
            auc: (reverted.min(edits - reverted) >= FEWEST_FOR_AUC).then(|| predictions.roc_auc()),
            calibration: predictions.calibration(),
        }
    }
}
