//! Every edit of a wiki, in 16 bytes each.

use revtrust_core::History;
use revtrust_core::history::{AuthorClass, AuthorId, Authors};

use super::Rule;

const NEVER: u32 = u32::MAX;

/// One edit. A page's edits lie together in the log, oldest first.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    /// Seconds since 1970.
    pub time: u32,
    /// Its user and article, as an index into [`EditLog::pairs`].
    pub pair: u32,
    reverted_by: u32,
    first_undone: u32,
}

impl Edit {
    /// The index of the edit that reverted it.
    pub fn reverted_by(&self) -> Option<usize> {
        (self.reverted_by != NEVER).then_some(self.reverted_by as usize)
    }

    /// Whether it was ever reverted.
    pub fn is_bad(&self) -> bool {
        self.reverted_by != NEVER
    }
}

/// A user and an article that the user edited: an edge of the user-article graph.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// The user.
    pub user: AuthorId,
    /// The article, as an index into [`EditLog::titles`].
    pub article: u32,
}

/// A wiki's labelled edits.
#[derive(Debug)]
pub struct EditLog {
    rule: Rule,
    is_labelled: bool,
    /// Every user. Hidden names share one empty name, which keeps no record.
    pub users: Authors,
    /// Every article's title.
    pub titles: Vec<Box<str>>,
    /// Every pair. An article's pairs lie together.
    pub pairs: Vec<Pair>,
    /// Every edit.
    pub edits: Vec<Edit>,
}

impl EditLog {
    /// An empty log that labels edits by this rule.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            is_labelled: false,
            users: Authors::default(),
            titles: Vec::new(),
            pairs: Vec::new(),
            edits: Vec::new(),
        }
    }

    /// Adds an article.
    pub fn add(&mut self, history: &History) {
        let article = self.titles.len() as u32;
        self.titles.push(history.page.title.as_str().into());
        self.is_labelled = self.is_labelled || self.rule.readable_from(history).is_some();
        let start = self.edits.len();
        let mut pairs = vec![None; history.authors.len()];
        for revision in history.revisions() {
            let pair = *pairs[revision.author.index()].get_or_insert_with(|| {
                self.pairs.push(Pair { user: self.users.add(history.authors.name(revision.author)), article });
                self.pairs.len() as u32 - 1
            });
            let time = revision.timestamp.clamp(0, u32::MAX.into()) as u32;
            self.edits.push(Edit { time, pair, reverted_by: NEVER, first_undone: NEVER });
        }
        for (at, by) in self.rule.reverted_by(history).into_iter().enumerate().rev() {
            if let Some(by) = by {
                self.edits[start + at].reverted_by = (start + by) as u32;
                self.edits[start + by].first_undone = (start + at) as u32;
            }
        }
    }

    /// Whether any article had the field that the rule reads.
    pub fn is_labelled(&self) -> bool {
        self.is_labelled
    }

    /// The user and article of the edit with this index.
    pub fn pair(&self, edit: usize) -> Pair {
        self.pairs[self.edits[edit].pair as usize]
    }

    /// Whether the user's name is hidden.
    pub fn is_hidden(&self, user: AuthorId) -> bool {
        self.users.class(user) == AuthorClass::Unknown
    }

    /// The indices of the edits that this one reverted.
    pub fn undone_by(&self, edit: usize) -> impl Iterator<Item = usize> {
        (self.edits[edit].first_undone as usize..edit)
            .filter(move |&undone| self.edits[undone].reverted_by() == Some(edit))
    }

    /// Every edit's index, in order of time.
    pub fn by_time(&self) -> Vec<u32> {
        let mut keys: Vec<u64> =
            (0..).zip(&self.edits).map(|(index, edit)| u64::from(edit.time) << 32 | index).collect();
        keys.sort_unstable();
        keys.iter().map(|&key| key as u32).collect()
    }
}
