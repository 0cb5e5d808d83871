//! Addresses of a wiki's own pages, for people to follow.

use revtrust_core::history::RevisionId;
use serde::{Deserialize, Serialize};

use crate::Wiki;

/// Somewhere on a wiki.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Link {
    /// An article as it stands.
    Article {
        /// Its title.
        title: String,
    },
    /// An article's history, which lists its authors.
    History {
        /// Its title.
        title: String,
    },
    /// A permanent link to a version.
    Version {
        /// The revision that made it.
        revision: RevisionId,
    },
    /// What an edit changed.
    Diff {
        /// The edit.
        revision: RevisionId,
    },
    /// The wiki's form for undoing an edit.
    Undo {
        /// The edit.
        revision: RevisionId,
        /// The revision before it. MediaWiki shows a plain edit form without it.
        previous: RevisionId,
        /// The article's title.
        title: String,
    },
    /// An author's edits.
    Contributions {
        /// The author's name.
        user: String,
    },
}

impl Wiki {
    /// The address of a page of this wiki. It goes through `index.php`, which every wiki has beside its API.
    pub fn link(&self, link: &Link) -> String {
        let pairs = match link.clone() {
            Link::Article { title } => vec![("title", title)],
            Link::History { title } => vec![("title", title), ("action", "history".into())],
            Link::Version { revision } => vec![("oldid", revision.to_string())],
            Link::Diff { revision } => vec![("diff", "prev".into()), ("oldid", revision.to_string())],
            Link::Undo { revision, previous, title } => vec![
                ("title", title),
                ("action", "edit".into()),
                ("undoafter", previous.to_string()),
                ("undo", revision.to_string()),
            ],
            Link::Contributions { user } => vec![("title", "Special:Contributions".into()), ("target", user)],
        };
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        format!("{}?{query}", self.script("index.php"))
    }
}
