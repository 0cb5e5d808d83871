//! One saved edit.

use serde::{Deserialize, Serialize};

use super::{AuthorId, TextId};

/// The wiki's own number for a revision. Numbers are not in order of time.
#[cfg_attr(feature = "ts", tsify::declare)]
pub type RevisionId = u64;

/// The SHA-1 of a revision's text, as the wiki reports it.
pub type Sha1 = [u8; 20];

/// What is known of a revision's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Text {
    /// The text is in the history's store.
    Present(TextId),
    /// The wiki withholds the text or has lost it. It is unknown, never empty.
    Hidden,
    /// The source left the text out.
    NotFetched,
}

impl Text {
    /// The text's id, if it is present.
    pub fn id(self) -> Option<TextId> {
        match self {
            Self::Present(id) => Some(id),
            Self::Hidden | Self::NotFetched => None,
        }
    }
}

/// MediaWiki's revert tags. Only the API has them, and only for edits since 2020 or so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tags {
    /// `mw-rollback`, `mw-undo` or `mw-manual-revert`.
    pub revert: bool,
    /// `mw-reverted`.
    pub reverted: bool,
}

/// One saved edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    /// The wiki's number for it.
    pub id: RevisionId,
    /// Seconds since 1970, UTC.
    pub timestamp: i64,
    /// Who saved it.
    pub author: AuthorId,
    /// Whether the author marked it as minor.
    pub minor: bool,
    /// The edit summary: empty when the author gave none, `None` when it is hidden.
    pub comment: Option<Box<str>>,
    /// The text's length in bytes. [`History`](super::History) fills it in when the text is present.
    pub size: Option<u32>,
    /// The text's hash, where the source gives one.
    pub sha1: Option<Sha1>,
    /// Its revert tags.
    pub tags: Tags,
    /// Its text.
    pub text: Text,
}

impl Revision {
    /// An edit with no summary, mark, hash or tag.
    pub fn new(id: RevisionId, timestamp: i64, author: AuthorId, text: Text) -> Self {
        let (comment, tags) = (Some("".into()), Tags::default());
        Self { id, timestamp, author, minor: false, comment, size: None, sha1: None, tags, text }
    }

    /// Takes in a later record of the same revision, keeping the text and hash that it lacks unless they are hidden.
    pub(super) fn update(&mut self, later: Self) {
        let earlier = std::mem::replace(self, later);
        self.size = self.size.or(earlier.size);
        if self.text != Text::Hidden {
            self.sha1 = self.sha1.or(earlier.sha1);
        }
        if self.text == Text::NotFetched && earlier.text != Text::Hidden {
            self.text = earlier.text;
            // The size that a stub states may be wrong, and that of a text is known.
            self.size = earlier.text.id().and(earlier.size).or(self.size);
        }
    }
}
