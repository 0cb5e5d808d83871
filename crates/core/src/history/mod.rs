//! A page's revisions, as every source delivers them and every analysis reads them.

mod authors;
mod reverts;
mod revision;
mod stored;
mod texts;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

pub use authors::{AuthorClass, AuthorId, Authors, without_import_prefix};
pub use reverts::{REVERT_RADIUS, Recurrence, Reverts};
pub use revision::{Revision, RevisionId, Sha1, Tags, Text};
pub use stored::StoredHistoryError;
use texts::Copier;
pub use texts::{LineId, TextId, Texts};

/// Which page a history belongs to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    /// The full title, with spaces and any namespace prefix.
    pub title: String,
    /// The namespace number: 0 for articles, and where the source does not say.
    pub namespace: i32,
    /// The wiki's number for the page.
    pub id: Option<u64>,
    /// The address of the wiki's `api.php`, where it is known.
    pub wiki: Option<String>,
    /// The language code of the wiki's content.
    pub language: Option<String>,
}

/// How much of a history is fetched from a wiki.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    /// The newest revisions, and a spread of older texts.
    Quick,
    /// All metadata, and the texts that lasted beyond their author's run.
    Standard,
    /// Every distinct text.
    Complete,
}

/// What a source knows about the gaps in what it delivered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The deepest fetch that finished, or `None` for a file or an unfinished first fetch.
    pub depth: Option<Depth>,
    /// The page has revisions older than the first one listed.
    pub starts_late: bool,
    /// Authors were classed from user lists or by their wiki, not by name alone.
    pub classes_known: bool,
}

/// A page's revisions, sorted by time and then id, with their authors and texts. It can be filled in any order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// Which page this is.
    pub page: Page,
    /// What is missing.
    pub provenance: Provenance,
    /// The authors that revisions refer to.
    pub authors: Authors,
    /// The texts that revisions refer to.
    pub texts: Texts,
    revisions: Vec<Revision>,
}

impl History {
    /// A history with no revisions yet.
    pub fn new(page: Page) -> Self {
        Self { page, ..Self::default() }
    }

    /// The revisions, oldest first. Elsewhere a *position* is an index into this slice.
    pub fn revisions(&self) -> &[Revision] {
        &self.revisions
    }

    /// The position of a revision.
    pub fn position(&self, id: RevisionId) -> Option<usize> {
        self.revisions.iter().rposition(|revision| revision.id == id)
    }

    /// The text at a position, if it is present.
    pub fn text(&self, at: usize) -> Option<String> {
        self.revisions[at].text.id().map(|text| self.texts.text(text))
    }

    /// Adds revisions, or updates those already listed. The cost is that of the whole history, so add in batches.
    ///
    /// A revision without text gets the text of any other with the same hash.
    pub fn extend(&mut self, revisions: impl IntoIterator<Item = Revision>) {
        let mut positions: HashMap<RevisionId, usize> =
            self.revisions.iter().enumerate().map(|(at, revision)| (revision.id, at)).collect();
        for mut revision in revisions {
            if let (None, Text::Present(text)) = (revision.size, revision.text) {
                revision.size = Some(self.texts.size(text) as u32);
            }
            let at = *positions.entry(revision.id).or_insert(self.revisions.len());
            match self.revisions.get_mut(at) {
                Some(known) => known.update(revision),
                None => self.revisions.push(revision),
            }
        }
        self.revisions.sort_unstable_by_key(|revision| (revision.timestamp, revision.id));
        self.share_texts();
    }

    /// Adds another chunk of the same page's history.
    pub fn join(&mut self, other: &Self) {
        self.copy_from(other, |revision| Some(revision.clone()));
    }

    /// A copy with each revision changed or left out. Texts and authors that nothing refers to are gone from it.
    #[must_use]
    pub fn filter_map(&self, change: impl FnMut(&Revision) -> Option<Revision>) -> Self {
        let mut copy = Self { provenance: self.provenance, ..Self::new(self.page.clone()) };
        copy.copy_from(self, change);
        copy
    }

    /// The history as it stood when the revision at this position was saved.
    #[must_use]
    pub fn until(&self, at: usize) -> Self {
        let mut revisions = self.revisions[..=at].to_vec();
        // A tag that says "reverted" was added later, by a revert that may lie beyond the cut.
        let last_revert = revisions.iter().rposition(|revision| revision.tags.revert).unwrap_or(0);
        for revision in &mut revisions[last_revert..] {
            revision.tags.reverted = false;
        }
        Self {
            page: self.page.clone(),
            provenance: self.provenance,
            authors: self.authors.clone(),
            texts: self.texts.clone(),
            revisions,
        }
    }

    fn copy_from(&mut self, other: &Self, change: impl FnMut(&Revision) -> Option<Revision>) {
        let mut copier = Copier::new(&other.texts);
        let mut revisions: Vec<Revision> = other.revisions.iter().filter_map(change).collect();
        for revision in &mut revisions {
            let class = other.authors.class(revision.author);
            revision.author = self.authors.add(other.authors.name(revision.author));
            self.authors.set_class(revision.author, class);
            if let Text::Present(text) = &mut revision.text {
                *text = copier.copy(*text, &mut self.texts);
            }
        }
        self.extend(revisions);
    }

    fn share_texts(&mut self) {
        if self.revisions.iter().all(|revision| revision.text != Text::NotFetched) {
            return;
        }
        let by_hash: HashMap<Sha1, (TextId, Option<u32>)> =
            self.revisions.iter().filter_map(|it| Some((it.sha1?, (it.text.id()?, it.size)))).collect();
        for revision in self.revisions.iter_mut().filter(|revision| revision.text == Text::NotFetched) {
            if let Some(&(text, size)) = revision.sha1.and_then(|hash| by_hash.get(&hash)) {
                (revision.text, revision.size) = (Text::Present(text), size);
            }
        }
    }
}
