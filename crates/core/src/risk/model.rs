//! The fitted trees: scoring edits, and storing them.

use super::explain::explain;
use super::features::{Evidence, Stage};
use super::forest::Forest;
use super::{Risk, sigmoid};
use crate::history::{History, Reverts};
use crate::origin::Trace;

/// The log-odds that the first stage corrects.
pub const START_LOG_ODDS: f32 = -2.0;

const MAGIC: &[u8] = b"revtrust risk\n";
/// Raise it with any change to the features or to [`Forest`].
const FORMAT: u8 = 1;

/// Edits are scored this many at a time, so that memory does not grow with the history.
const BATCH: usize = 256;

/// Boosted trees that give each edit's chance of being reverted.
#[derive(Clone, Debug, PartialEq)]
pub struct RiskModel {
    forests: [Forest; Stage::ALL.len()],
    version: String,
}

/// Why stored bytes are not a model.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RiskModelError {
    /// They are some other kind of file.
    #[error("this is not a risk model; `revtrust train risk` writes them")]
    NotAModel,
    /// Another release wrote them.
    #[error("the risk model has format {0}, and this release reads format {FORMAT}; train it again")]
    Format(u8),
    /// They are cut short or changed.
    #[error("the risk model is damaged")]
    Damaged,
}

impl RiskModel {
    /// A model with one forest for each [`Stage`].
    pub fn new(forests: &[Forest; Stage::ALL.len()]) -> Self {
        Self::from_bytes(&encode(forests)).expect("each forest reads its own stage's features")
    }

    /// The model that comes with this release.
    pub fn shipped() -> Self {
        Self::from_bytes(include_bytes!("weights.bin")).expect("the shipped weights are whole")
    }

    /// Reads what [`RiskModel::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RiskModelError> {
        let forests = match bytes.strip_prefix(MAGIC).ok_or(RiskModelError::NotAModel)? {
            [FORMAT, forests @ ..] => forests,
            [format, ..] => return Err(RiskModelError::Format(*format)),
            [] => &[],
        };
        let (forests, &checksum) = forests.split_last_chunk().ok_or(RiskModelError::Damaged)?;
        let checksum = u32::from_le_bytes(checksum);
        let is_whole = |read: &[Forest; Stage::ALL.len()]| {
            crc32fast::hash(forests) == checksum
                && Stage::ALL.iter().all(|&stage| read[stage as usize].fits(stage.width()))
        };
        let forests = postcard::from_bytes(forests).ok().filter(is_whole).ok_or(RiskModelError::Damaged)?;
        Ok(Self { forests, version: format!("{checksum:08x}") })
    }

    /// Serialises the model compactly.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&self.forests)
    }

    /// Names the weights: equal versions give equal risks.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The risk of the edit at each position, from what was known when it was saved.
    pub fn assess(&self, history: &History, reverts: &Reverts, trace: &Trace) -> Vec<Risk> {
        self.assess_all(Evidence::of(history, reverts, Some(trace)))
    }

    /// The same from metadata and summaries alone, as [`RiskModel::assess`] gives where a text is absent.
    pub fn assess_without_text(&self, history: &History, reverts: &Reverts) -> Vec<Risk> {
        self.assess_all(Evidence::of(history, reverts, None))
    }

    fn assess_all(&self, mut evidence: impl ExactSizeIterator<Item = Evidence>) -> Vec<Risk> {
        let mut risks = Vec::with_capacity(evidence.len());
        while evidence.len() > 0 {
            risks.extend(self.assess_batch(&evidence.by_ref().take(BATCH).collect::<Vec<_>>()));
        }
        risks
    }

    fn assess_batch(&self, edits: &[Evidence]) -> Vec<Risk> {
        let parts = Stage::ALL.map(|stage| self.stage_log_odds(stage, edits, |_| true));
        let log_odds = |edit: usize| START_LOG_ODDS + parts.iter().map(|part| part[edit]).sum::<f32>();
        let risk = |edit| Risk { probability: sigmoid(log_odds(edit).into()) as f32, reasons: Vec::new() };
        let mut risks: Vec<Risk> = (0..edits.len()).map(risk).collect();
        explain(self, edits, &parts, &mut risks);
        risks
    }

    /// What one stage adds to each edit's log-odds: nothing where its evidence is missing or is not wanted.
    pub(super) fn stage_log_odds(
        &self,
        stage: Stage,
        edits: &[Evidence],
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<f32> {
        let scored = (0..edits.len()).filter(|&edit| edits[edit].has(stage) && is_wanted(edit));
        let rows: Vec<&[f32]> = scored.clone().map(|edit| edits[edit].values(stage)).collect();
        let mut log_odds = vec![0.0; edits.len()];
        scored.zip(self.forests[stage as usize].log_odds(&rows)).for_each(|(edit, value)| log_odds[edit] = value);
        log_odds
    }
}

fn encode(forests: &[Forest; Stage::ALL.len()]) -> Vec<u8> {
    let forests = postcard::to_extend(forests, Vec::new()).expect("a forest holds only plain data");
    [MAGIC, &[FORMAT], &forests, &crc32fast::hash(&forests).to_le_bytes()].concat()
}
