//! Answers to questions about one author, passage or edit.

use serde::{Deserialize, Serialize};

use super::Interval;
use crate::history::{AuthorClass, RevisionId};

/// One author's part in a page, or in several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct AuthorReport {
    /// The name; empty for all hidden authors together.
    pub author: String,
    /// The author's class.
    pub class: AuthorClass,
    /// Revisions saved.
    pub edits: u32,
    /// Words of the last version that the author wrote.
    pub words: u32,
    /// Runs of edits that are expected to have held up; those still under review count in part.
    pub kept: f32,
    /// Runs of edits that were undone, counted in the same way.
    pub undone: f32,
    /// The chance that the author's next contribution holds up.
    pub trust: Interval,
}

/// Text that an edit removed and that has not come back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct RemovedPassage {
    /// Its wikitext.
    pub text: String,
    /// The revision that wrote most of it.
    pub origin: RevisionId,
    /// The revision that removed it.
    pub removed_by: RevisionId,
}

/// How many words of a passage one revision wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Share {
    /// The revision.
    pub origin: RevisionId,
    /// Its words.
    pub words: u32,
    /// An earlier revision, whose text was not available, may have written them.
    pub or_earlier: bool,
}

/// A little of the wikitext on each side of a passage, within its line. An ellipsis marks a cut.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Surroundings {
    /// What leads up to it.
    pub before: String,
    /// What follows it.
    pub after: String,
}

/// What someone who wants to cite a passage of the last version should know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Passage {
    /// Where it starts in the wikitext, in UTF-8 bytes.
    pub start: u32,
    /// Where it ends.
    pub end: u32,
    /// Its wikitext.
    pub text: String,
    /// What stands around it, if it is too short to say much by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub around: Option<Surroundings>,
    /// The mean trust of its words.
    pub trust: f32,
    /// The revisions that wrote it, largest share first.
    pub shares: Vec<Share>,
    /// Its least trusted words, where some are weaker than the rest.
    pub weakest: Vec<super::Word>,
    /// Reviews that all of it has survived.
    pub reviews: u32,
    /// Times that some of it was removed and put back.
    pub disputes: u32,
    /// Whether a reference stands in it or follows it in the same paragraph.
    pub has_reference: bool,
}

/// Where some pasted text stands now, or stood once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Found {
    /// Matches in the last version, best first.
    pub current: Vec<Passage>,
    /// Matches among removed passages, best first.
    pub removed: Vec<RemovedPassage>,
}

/// One stretch of a diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
pub enum DiffPiece {
    /// Unchanged text beside a change.
    Kept(String),
    /// Inserted text.
    Inserted(String),
    /// Deleted text.
    Deleted(String),
    /// Unchanged text that is left out.
    Skipped,
}

/// A distribution of trust, as heights at evenly spaced points from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Density {
    /// The version that it describes.
    pub revision: RevisionId,
    /// The density in the middle of each of these equal bins.
    pub heights: Vec<f32>,
}
