//! The few things that a reader should know first.

use serde::{Deserialize, Serialize};

use super::Surroundings;
use crate::history::RevisionId;

/// The headline. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// An edit that nobody has reviewed may well be reverted.
    RiskyEdit,
    /// Too few people have reviewed the text for its survival to mean much.
    TooLittleReview,
    /// Editors are undoing each other, or much of the text is likely to change.
    Unsettled,
    /// The article is settled apart from some passages.
    DoubtfulPassages,
    /// The text has survived review, and nothing stands out.
    Settled,
}

/// One ground for the verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reason {
    /// An unreviewed edit has a high risk.
    RiskyEdit {
        /// The edit.
        revision: RevisionId,
        /// Its chance of being reverted.
        risk: f32,
    },
    /// Unreviewed edits cut text that will probably come back.
    TextCut {
        /// How many words they cut.
        words: u32,
    },
    /// The latest edits have not been reviewed, though none looks risky.
    Unreviewed {
        /// How many there are.
        edits: u32,
    },
    /// Some passages are much less likely to last than the rest.
    DoubtfulPassages {
        /// How many passages.
        passages: u32,
        /// The words in them.
        words: u32,
    },
    /// Editors have lately restored text that others had reverted.
    EditWar {
        /// Reverts of reverts among the latest revisions.
        reverts: u32,
        /// How many people made them or were reverted by them.
        editors: u32,
    },
    /// Few people have reviewed the text.
    FewReviewers {
        /// Different people who have reviewed the typical word.
        reviewers: u32,
    },
    /// The text has been reviewed.
    Reviewed {
        /// Reviews that the typical word has survived.
        reviews: u32,
        /// Different people who made them.
        reviewers: u32,
    },
}

/// Why a passage is doubtful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// Nobody has reviewed it.
    Unreviewed,
    /// It has survived few reviews.
    FewReviews,
    /// The edit that wrote it looked likely to be reverted.
    RiskyEdit,
    /// Its author's other edits here were mostly undone.
    AuthorOftenUndone,
    /// It was removed and put back.
    Disputed,
}

/// A run of words from one edit that is much less likely to last than the rest of the article.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct DoubtfulPassage {
    /// Where it starts in the last version's wikitext, in UTF-8 bytes.
    pub start: u32,
    /// Where it ends.
    pub end: u32,
    /// Its wikitext, cut short if it is long.
    pub excerpt: String,
    /// What stands around it, if it is too short to say much by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub around: Option<Surroundings>,
    /// How many words it has.
    pub words: u32,
    /// The revision that wrote it.
    pub origin: RevisionId,
    /// The mean trust of its words.
    pub trust: f32,
    /// Reviews that it has survived.
    pub reviews: u32,
    /// Why it is doubtful.
    pub doubts: Vec<Doubt>,
}

/// What a reader should know about the last version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Verdict {
    /// The headline.
    pub level: Level,
    /// Its grounds, most pressing first.
    pub reasons: Vec<Reason>,
    /// Edits that still stand and that nobody has reviewed, oldest first.
    pub unreviewed: Vec<RevisionId>,
    /// The doubtful passages, least trusted first.
    pub passages: Vec<DoubtfulPassage>,
    /// The most trustworthy recent version, when it clearly beats the last one.
    pub better_version: Option<RevisionId>,
}
