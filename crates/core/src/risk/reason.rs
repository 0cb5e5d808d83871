//! Why an edit looks likely to be reverted.

use serde::{Deserialize, Serialize};

/// Something about an edit that raised its risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum RiskReason {
    /// The author was not logged in.
    Anonymous,
    /// The author has few or no recent edits to this page.
    NewToPage,
    /// Some of the author's earlier edits to this page were reverted.
    AuthorRevertedBefore,
    /// Edits to this page have often been reverted lately.
    PageOftenReverted,
    /// It comes on top of a doubtful edit, and may be reverted with it.
    FollowsDoubtfulEdit,
    /// It brings back a change that was reverted.
    RepeatsRevertedEdit,
    /// It came soon after the edit before.
    QuickSuccession,
    /// It has no summary, or only a section's name.
    NoSummary,
    /// It removes much text.
    LargeRemoval,
    /// It adds much text at once.
    LargeAddition,
    /// It changes or removes text that had stood for long.
    RemovesEstablishedText,
    /// It adds text with no link or reference.
    PlainText,
    /// It adds words unlike the rest of the article.
    UnusualWords,
    /// It adds runs of capitals, repeated characters or odd punctuation.
    UnusualCharacters,
    /// It leaves brackets unbalanced, or removes links, templates or references.
    BreaksMarkup,
    /// It changes numbers.
    ChangesNumbers,
    /// It adds a link to another site.
    ExternalLink,
}

impl RiskReason {
    /// A few English words for it.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Anonymous => "made without logging in",
            Self::NewToPage => "the author is new to this page",
            Self::AuthorRevertedBefore => "the author's earlier edits here were reverted",
            Self::PageOftenReverted => "edits to this page are often reverted",
            Self::FollowsDoubtfulEdit => "comes on top of a doubtful edit",
            Self::RepeatsRevertedEdit => "brings back a change that was reverted",
            Self::QuickSuccession => "came soon after the edit before",
            Self::NoSummary => "has no edit summary",
            Self::LargeRemoval => "removes much text",
            Self::LargeAddition => "adds much text at once",
            Self::RemovesEstablishedText => "changes long-standing text",
            Self::PlainText => "adds text with no link or reference",
            Self::UnusualWords => "adds words unlike the rest of the article",
            Self::UnusualCharacters => "adds capitals, repeated characters or odd punctuation",
            Self::BreaksMarkup => "breaks or removes markup",
            Self::ChangesNumbers => "changes numbers",
            Self::ExternalLink => "adds a link to another site",
        }
    }

    /// Whether it is about what the author did, as against who the author is or what the page is like.
    pub fn is_conduct(self) -> bool {
        !matches!(self, Self::Anonymous | Self::NewToPage | Self::PageOftenReverted)
    }
}
