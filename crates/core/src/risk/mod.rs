//! The chance that an edit will be reverted, from what was known when it was saved.

mod causes;
mod explain;
pub mod features;
pub mod forest;
pub mod metrics;
mod model;
mod reason;
mod track_record;

pub use model::{RiskModel, RiskModelError, START_LOG_ODDS};
pub use reason::RiskReason;
pub use track_record::TrackRecord;

/// The least risk at which an edit can be flagged.
pub const FLAG_THRESHOLD: f32 = 0.5;

/// One edit's risk.
#[derive(Clone, Debug, PartialEq)]
pub struct Risk {
    /// The chance that it will be reverted.
    pub probability: f32,
    /// What raised it most: reasons about conduct, strongest first, and then the others. A risk under 0.1 has none.
    pub reasons: Vec<RiskReason>,
}

impl Risk {
    /// Whether to point the edit out: it will probably be reverted, and not only because of who made it.
    pub fn is_flagged(&self) -> bool {
        self.probability >= FLAG_THRESHOLD && self.reasons.iter().any(|reason| reason.is_conduct())
    }
}

/// The probability with these log-odds.
pub fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}
