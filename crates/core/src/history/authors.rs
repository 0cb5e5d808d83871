//! Who edited a page, and what kind of editor each is.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::intern::Interner;

/// What the wiki says about an editor today, which may not be what it said at the time of an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum AuthorClass {
    /// An administrator or steward.
    Admin,
    /// Any other account.
    Registered,
    /// An IP address or a temporary account.
    Anonymous,
    /// Blocked from the whole site.
    Blocked,
    /// An account with the bot flag.
    Bot,
    /// The name is hidden.
    Unknown,
}

impl AuthorClass {
    /// Every class, in declaration order, so that `class as usize` indexes it.
    pub const ALL: [Self; 6] =
        [Self::Admin, Self::Registered, Self::Anonymous, Self::Blocked, Self::Bot, Self::Unknown];

    /// The class that a name shows by itself: anonymous, registered or, for an empty name, unknown.
    pub fn of_name(name: &str) -> Self {
        let name = without_import_prefix(name);
        if name.is_empty() {
            Self::Unknown
        } else if name.starts_with("~2") || is_address(name) {
            Self::Anonymous
        } else {
            Self::Registered
        }
    }

    /// The name used in reports.
    pub fn name(self) -> &'static str {
        ["admin", "registered", "anonymous", "blocked", "bot", "unknown"][self as usize]
    }
}

/// Edits imported from another wiki are credited to `prefix>Name`.
pub fn without_import_prefix(name: &str) -> &str {
    name.split_once('>').map_or(name, |(_, name)| name)
}

/// Wikipedia's first software masked the last byte of an address as `xxx`.
fn is_address(name: &str) -> bool {
    let octet = |part: &str| part == "xxx" || (part.len() <= 3 && part.parse::<u8>().is_ok());
    (name.split('.').all(octet) && name.split('.').count() == 4) || name.parse::<IpAddr>().is_ok()
}

/// Names an author in one [`Authors`]. Ids are dense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AuthorId(u32);

impl AuthorId {
    /// A position for tables with [`Authors::len`] rows.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The authors of a page. Hidden authors share the empty name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Authors {
    names: Interner<String>,
    classes: Vec<AuthorClass>,
}

impl Authors {
    /// Finds or adds an author. A new one gets the class that the name shows.
    pub fn add(&mut self, name: &str) -> AuthorId {
        let id = AuthorId(self.names.intern(name));
        if id.index() == self.classes.len() {
            self.classes.push(AuthorClass::of_name(name));
        }
        id
    }

    /// The author's name, empty when hidden.
    pub fn name(&self, author: AuthorId) -> &str {
        self.names.get(author.0)
    }

    /// The author's class.
    pub fn class(&self, author: AuthorId) -> AuthorClass {
        self.classes[author.index()]
    }

    /// Records what a user list or the wiki says about an author.
    pub fn set_class(&mut self, author: AuthorId, class: AuthorClass) {
        self.classes[author.index()] = class;
    }

    /// Whether the name is one that wikis reserve for bots.
    ///
    /// Exports carry no flags and retired bots lose theirs, so the class alone would count many bots as people.
    pub fn is_named_like_bot(&self, author: AuthorId) -> bool {
        let name = without_import_prefix(self.name(author));
        let ends_in_bot = |part: &str| {
            let part = part.trim_end_matches(|c: char| c.is_ascii_digit()).as_bytes();
            part.last_chunk::<3>().is_some_and(|end| end.eq_ignore_ascii_case(b"bot"))
        };
        name.split([' ', '-', '~', '(', ')', '.']).any(ends_in_bot)
            || name.match_indices("Bot").any(|(at, _)| name[at + 3..].starts_with(char::is_uppercase))
    }

    /// Whether the author is a bot by class or by name.
    pub fn is_automated(&self, author: AuthorId) -> bool {
        self.class(author) == AuthorClass::Bot || self.is_named_like_bot(author)
    }

    /// Every author, in order of first appearance in the source.
    pub fn ids(&self) -> impl Iterator<Item = AuthorId> + use<> {
        (0..self.classes.len() as u32).map(AuthorId)
    }

    /// How many authors there are.
    pub fn len(&self) -> usize {
        self.classes.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.names.is_whole(|_| true) && self.names.len() == self.classes.len()
    }
}
