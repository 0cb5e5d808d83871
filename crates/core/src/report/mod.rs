//! What an analysis says, as plain data. Interfaces put it into words.

mod detail;
mod options;
mod verdict;

use chrono::{DateTime, Utc};
use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::history::{AuthorClass, Depth, RevisionId};
use crate::risk::RiskReason;
pub use detail::*;
pub use options::*;
pub use verdict::*;

/// The version of the report's layout. Fields may be added without raising it.
pub const REPORT_FORMAT: u32 = 1;

/// A mean with a 90% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Interval {
    /// The expected value.
    pub mean: f32,
    /// The 5th percentile, or the mean if that is lower.
    pub low: f32,
    /// The 95th percentile, or the mean if that is higher.
    pub high: f32,
}

/// One page under one model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Report {
    /// See [`REPORT_FORMAT`].
    pub format: u32,
    /// The page's title.
    pub title: String,
    /// The address of the wiki's `api.php`, where it is known.
    pub wiki: Option<String>,
    /// The language code of the wiki's content, where it is known.
    pub language: Option<String>,
    /// The model behind every trust figure here.
    pub model: Model,
    /// Names the model's parameters: equal versions and seeds give equal figures.
    pub model_version: String,
    /// How much was fetched, or `null` for a file.
    pub depth: Option<Depth>,
    /// The sampler's seed.
    pub seed: u64,
    /// How many draws the sampler kept.
    pub draws: u32,
    /// The trust of the last version.
    pub trust: Interval,
    /// The last version's text was not available, so its trust comes from sizes.
    pub estimated: bool,
    /// How much of the history the analysis saw.
    pub coverage: Coverage,
    /// How well the sampler mixed.
    pub diagnostics: Diagnostics,
    /// What a reader should know. The survival model gives it, whichever model gives the figures.
    pub verdict: Verdict,
    /// The paper's Table 1, for this page.
    pub statistics: Statistics,
    /// Whether the paper's 0.842 rule calls the page trustworthy. Only that model has it.
    pub passes_paper_rule: Option<bool>,
    /// Every revision, oldest first.
    pub revisions: Vec<RevisionReport>,
    /// The words of the last version, on request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub words: Option<Vec<Word>>,
    /// The authors' shares and trust, on request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub authors: Option<Vec<AuthorReport>>,
    /// Passages that were removed and have not come back, on request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub removed: Option<Vec<RemovedPassage>>,
}

/// How much of the history the analysis saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Coverage {
    /// Revisions whose text was read.
    pub read: u32,
    /// Revisions whose text the wiki hides.
    pub hidden: u32,
    /// Revisions whose text the source left out.
    pub not_fetched: u32,
    /// The page has older revisions that are not listed.
    pub starts_late: bool,
    /// Administrators, bots and blocked users could be told from other accounts.
    pub classes_known: bool,
}

/// How well the sampler mixed, for the last version's trust.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Diagnostics {
    /// Split R-hat; under 1.05 is good.
    pub r_hat: f32,
    /// How many independent draws the kept ones are worth.
    pub effective_draws: f32,
}

/// The columns of the paper's Table 1, for one page. Shares run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Statistics {
    /// How many revisions there are.
    pub revisions: u32,
    /// The share of revisions by administrators.
    pub admin: f32,
    /// The share by registered users, with bots and hidden authors.
    pub registered: f32,
    /// The share by anonymous users.
    pub anonymous: f32,
    /// The share by blocked users.
    pub blocked: f32,
    /// Words in the last version.
    pub final_words: u32,
    /// Words inserted by an edit, as a share of the version it made, on average.
    pub insertion: f32,
    /// Words deleted by an edit, as a share of the version before, on average.
    pub deletion: f32,
}

/// One revision and the version it made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent column of the output")]
pub struct RevisionReport {
    /// The wiki's number for it.
    pub id: RevisionId,
    /// When it was saved.
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub timestamp: DateTime<Utc>,
    /// Who saved it; empty when the name is hidden.
    pub author: String,
    /// The author's class.
    pub class: AuthorClass,
    /// The edit summary, or `null` when it is hidden.
    pub comment: Option<String>,
    /// Words in this version.
    pub size: u32,
    /// Words inserted, by a plain diff with the version before.
    pub inserted: u32,
    /// Words deleted, by the same diff.
    pub deleted: u32,
    /// It inserted or deleted over 10% of the text.
    pub major: bool,
    /// It restores an earlier text, or is tagged as a revert.
    pub revert: bool,
    /// A later revert undid it, or it is tagged as reverted.
    pub reverted: bool,
    /// The counts come from sizes, because this text or the one before was not available.
    pub estimated: bool,
    /// The version's trust, from what was known when it was saved.
    pub trust: Interval,
    /// The chance that it would be reverted, from what was known when it was saved.
    pub risk: f32,
    /// It may be reverted: the risk is high, and not only because of who made it.
    pub flagged: bool,
    /// What raised the risk most: first about the edit, then about its author and page.
    pub reasons: Vec<RiskReason>,
}

/// One word of the last version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Word {
    /// The word. Most are short enough to need no allocation.
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub text: CompactString,
    /// Where it starts in the wikitext, in UTF-8 bytes.
    pub start: u32,
    /// The revision that first wrote it.
    pub origin: RevisionId,
    /// Its trust.
    pub trust: f32,
    /// Texts just before `origin` were not available, so one of those revisions may have written it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub or_earlier: bool,
}
