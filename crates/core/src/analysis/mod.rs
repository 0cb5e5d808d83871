//! The whole analysis of one page: history, then word changes, then risk and trust, then a report.

mod diff;
mod doubtful;
mod passage;
mod removed;
mod report;
mod search;
mod surroundings;
mod verdict;
mod version;

use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use crate::counts::{Counts, count};
use crate::history::{History, Reverts, RevisionId};
use crate::origin::{TooManyWords, Trace};
use crate::risk::{Risk, RiskModel};
use crate::trust::survival::{Inputs, Lineage, Record, Survey, Survival};
use crate::trust::{SurvivalModel, paper};
use report::{FEWEST_DRAWS, MOST_DRAWS};
use version::Version;

/// The fitted parameters that an analysis uses.
#[derive(Clone, Debug)]
pub struct Models {
    /// Gives each edit's risk of being reverted.
    pub risk: RiskModel,
    /// Gives each word's trust.
    pub survival: SurvivalModel,
}

impl Models {
    /// The models that come with this release.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Models> =
            LazyLock::new(|| Models { risk: RiskModel::shipped(), survival: SurvivalModel::shipped() });
        &SHIPPED
    }
}

/// Why there is no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    /// The history is empty.
    #[error("the page has no revisions")]
    NoRevisions,
    /// The page has more spellings than can be numbered.
    #[error(transparent)]
    Words(#[from] TooManyWords),
    /// Too few draws to summarise, or too many to hold.
    #[error("the number of draws must be from {FEWEST_DRAWS} to {MOST_DRAWS}, not {0}")]
    Draws(u32),
    /// An author prior is not a Beta distribution.
    #[error("both shapes of each author prior must be from 0.001 to 1,000,000,000")]
    Priors,
    /// A position lies beyond the history.
    #[error("the history has no revision at position {0}")]
    Position(usize),
}

/// One page, analysed. Making it does the work that every question shares; the methods answer the questions.
pub struct Analysis {
    history: Arc<History>,
    reverts: Reverts,
    trace: Trace,
    counts: Vec<Counts>,
    lineage: Lineage,
    risks: Vec<Risk>,
    survival: Survival,
    survival_model: SurvivalModel,
    survival_version: String,
    version: OnceLock<Option<Version>>,
    paper: Mutex<Option<Arc<paper::Sampled>>>,
}

impl Analysis {
    /// Traces every word, and finds each edit's risk and each version's chance of lasting.
    pub fn new(history: impl Into<Arc<History>>, models: &Models) -> Result<Self, AnalysisError> {
        let history = history.into();
        if history.revisions().is_empty() {
            return Err(AnalysisError::NoRevisions);
        }
        let reverts = Reverts::find(&history);
        let trace = Trace::new(&history, &reverts)?;
        let counts = count(&history, &reverts, &trace);
        let lineage = Lineage::new(&history, &reverts);
        let risks = models.risk.assess(&history, &reverts, &trace);
        let inputs = Inputs { history: &history, lineage: &lineage, counts: &counts, trace: &trace, risks: &risks };
        let survival = Survival::new(inputs, &models.survival);
        Ok(Self {
            history,
            reverts,
            trace,
            counts,
            lineage,
            risks,
            survival,
            survival_model: models.survival.clone(),
            survival_version: format!("survival-{:08x}+{}", models.survival.checksum(), models.risk.version()),
            version: OnceLock::new(),
            paper: Mutex::default(),
        })
    }

    /// The history that was analysed.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Its reverts.
    pub fn reverts(&self) -> &Reverts {
        &self.reverts
    }

    /// The origin of its words.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// Which version each edit built on.
    pub fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    /// The risk of the edit at each position.
    pub fn risks(&self) -> &[Risk] {
        &self.risks
    }

    /// Each author's settled contributions.
    pub fn records(&self) -> &[Record] {
        &self.survival.records
    }

    /// A fresh walk through the history under any survival model, for fitting and evaluation.
    pub fn survey<'a>(&'a self, model: &'a SurvivalModel) -> Survey<'a> {
        let Self { history, lineage, counts, trace, risks, .. } = self;
        Survey::new(Inputs { history, lineage, counts, trace, risks }, model)
    }

    /// The wikitext of the last version, if it is present.
    pub fn text(&self) -> Option<&str> {
        self.version().map(|version| version.text.as_str())
    }

    fn last(&self) -> usize {
        self.counts.len() - 1
    }

    fn id(&self, at: usize) -> RevisionId {
        self.history.revisions()[at].id
    }

    fn version(&self) -> Option<&Version> {
        self.version.get_or_init(|| Version::new(self)).as_ref()
    }
}
