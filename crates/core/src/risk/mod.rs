//! The chance that an edit will be reverted, from what was known when it was saved.

use serde::{Deserialize, Serialize};

/// Something about an edit that raised its risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum RiskReason {
    /// The author's earlier edits to this page were reverted.
    AuthorRevertedBefore,
    /// The author had not edited this page before.
    NewToPage,
    /// The edit removes much text.
    LargeRemoval,
    /// The edit has no summary.
    NoSummary,
}
