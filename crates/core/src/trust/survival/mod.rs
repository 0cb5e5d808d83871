//! The default model: a word's trust is the chance that it is still there after the next [`HORIZON`] reviews.
//!
//! A word is lost in one of two ways. Its contribution may be unsound and get reverted, which depends on the author's
//! reliability, the edit's risk and the reviews it has passed. Or it may be rewritten in the ordinary course of
//! editing, at a rate that depends on its age, its surroundings and the page.

mod authors;
mod features;
mod gibbs;
mod ledger;
mod lineage;
mod model;
mod outlook;
mod pieces;
mod rating;
mod survey;
mod unread;

pub use authors::AuthorPool;
pub(crate) use authors::rate_authors;
pub use features::{COLUMNS, REWRITING, UNDOING};
pub(crate) use gibbs::Posterior;
pub use ledger::Record;
pub use lineage::{Lineage, Node};
pub use model::{HORIZON, Linear, Standing, SurvivalModel, SurvivalModelError};
pub use survey::{Group, Open, Snapshot, Survey};
pub use unread::unread_features;

use crate::counts::Counts;
use crate::history::{AuthorId, History};
use crate::origin::Trace;
use crate::report::{Interval, Options};
use crate::risk::Risk;

/// What the model reads.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub history: &'a History,
    pub lineage: &'a Lineage,
    pub counts: &'a [Counts],
    pub trace: &'a Trace,
    pub risks: &'a [Risk],
}

/// The model's findings for a whole history.
pub(crate) struct Survival {
    /// Each version's trust. A revert repeats the trust of the version that it restores.
    pub curve: Vec<Interval>,
    /// The last version.
    pub snapshot: Snapshot,
    /// Each author's settled contributions.
    pub records: Vec<Record>,
}

impl Survival {
    pub fn new(inputs: Inputs, model: &SurvivalModel) -> Self {
        let mut survey = Survey::new(inputs, model);
        let mut curve: Vec<Interval> = Vec::with_capacity(inputs.counts.len());
        let last_shown = inputs.lineage.node(inputs.counts.len() - 1).shown;
        let mut snapshot = None;
        for at in 0..inputs.counts.len() {
            survey.advance();
            let shown = inputs.lineage.node(at).shown;
            curve.push(if shown == at { survey.trust() } else { curve[shown] });
            if at == last_shown {
                snapshot = Some(survey.snapshot());
            }
        }
        Self { curve, snapshot: snapshot.expect("the last version is one of them"), records: survey.records().to_vec() }
    }
}

impl Snapshot {
    pub(crate) fn sample(&self, options: &Options) -> Posterior {
        gibbs::sample(&self.outlook, options)
    }

    /// The words that unreviewed edits cut and that will probably come back.
    pub(crate) fn likely_cut(&self) -> u32 {
        self.open.iter().filter(|open| open.doubt >= 0.5).map(|open| open.cut).sum()
    }

    /// The author of each open contribution.
    pub(crate) fn open_authors(&self) -> impl Iterator<Item = AuthorId> {
        self.outlook.stakes.iter().map(|stake| stake.author)
    }
}
