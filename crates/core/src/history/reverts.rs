//! Which revisions restore an earlier text, and which ones they undo.

use foldhash::HashMap;

use super::{History, Revision, Sha1, Text, TextId};

/// The most revisions that one revert can undo, as in MediaWiki and the research literature.
pub const REVERT_RADIUS: usize = 15;

/// How a revision's text relates to the earlier ones. Positions index [`History::revisions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recurrence {
    /// Not seen before, as far as is known.
    New,
    /// The same as the revision just before.
    Null,
    /// The same as this revision, with 1 to [`REVERT_RADIUS`] between them.
    Revert(usize),
    /// The same as this revision, which is further back.
    Restoration(usize),
}

/// The reverts of a history, found by identical text. Tags play no part.
#[derive(Clone, Debug)]
pub struct Reverts {
    recurrence: Vec<Recurrence>,
    reverted_by: Vec<Option<u32>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Text(TextId),
    Hash(Sha1),
}

fn identity(revision: &Revision) -> Option<Identity> {
    match revision.text {
        Text::Present(text) => Some(Identity::Text(text)),
        Text::Hidden | Text::NotFetched => revision.sha1.map(Identity::Hash),
    }
}

impl Reverts {
    /// Matches each text with its latest earlier appearance.
    pub fn find(history: &History) -> Self {
        let revisions = history.revisions();
        let mut latest = HashMap::default();
        latest.reserve(revisions.len());
        let mut reverted_by = vec![None; revisions.len()];
        let mut recurrence = Vec::with_capacity(revisions.len());
        for (at, revision) in revisions.iter().enumerate() {
            recurrence.push(match identity(revision).and_then(|identity| latest.insert(identity, at)) {
                None => Recurrence::New,
                Some(earlier) if earlier + 1 == at => Recurrence::Null,
                Some(earlier) if at - earlier - 1 > REVERT_RADIUS => Recurrence::Restoration(earlier),
                Some(earlier) => {
                    for undone in &mut reverted_by[earlier + 1..at] {
                        undone.get_or_insert(at as u32);
                    }
                    Recurrence::Revert(earlier)
                }
            });
        }
        Self { recurrence, reverted_by }
    }

    /// Whether the text at this position was seen before. This was known when the edit was saved.
    pub fn recurrence(&self, at: usize) -> Recurrence {
        self.recurrence[at]
    }

    /// The latest earlier position with the same text.
    pub fn same_as(&self, at: usize) -> Option<usize> {
        match self.recurrence[at] {
            Recurrence::New => None,
            Recurrence::Null => Some(at - 1),
            Recurrence::Revert(earlier) | Recurrence::Restoration(earlier) => Some(earlier),
        }
    }

    /// Whether the revision at this position is a revert.
    pub fn is_revert(&self, at: usize) -> bool {
        matches!(self.recurrence[at], Recurrence::Revert(_))
    }

    /// The position of the first revert that undid this revision. Before that position, nobody knew.
    pub fn reverted_by(&self, at: usize) -> Option<usize> {
        self.reverted_by[at].map(|by| by as usize)
    }

    /// Whether a later revert undid the revision at this position.
    pub fn is_reverted(&self, at: usize) -> bool {
        self.reverted_by[at].is_some()
    }
}
