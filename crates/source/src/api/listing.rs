//! Lists a page's revisions, newest first, and brings a stored history into line with the list.

use std::ops::RangeInclusive;

use chrono::DateTime;
use foldhash::HashMap;
use revtrust_core::History;
use revtrust_core::history::{Page, Revision, RevisionId, Text};
use serde_json::Value;

use super::authors::AuthorQueue;
use super::connection::{Connection, Query};
use super::reply::{self, items, text};
use super::{ApiError, SharedHistory};
use crate::limits;

/// The most revisions that one request lists.
pub(super) const PAGE_OF_REVISIONS: usize = 500;

/// A place in the order of revisions.
pub(super) type Key = (i64, RevisionId);

const NEWEST: Key = (i64::MAX, RevisionId::MAX);

pub(super) fn key(revision: &Revision) -> Key {
    (revision.timestamp, revision.id)
}

/// A listing under way.
pub(super) struct Listing {
    /// The query for the next batch, until the page's first revision is reached.
    next: Option<Query>,
    /// What has been listed and not yet merged. It has no texts.
    pub listed: History,
    /// The newest place that `listed` speaks for.
    from: Key,
}

impl Listing {
    /// Lists the page that `selector` names, from its newest revision or from where the selector says.
    pub fn new(selector: &[(&str, &str)]) -> Self {
        let fields = "ids|timestamp|flags|user|size|sha1|tags|comment";
        let mut query = Query::new(&[("prop", "revisions"), ("rvprop", fields), ("rvlimit", "500")]);
        query.set_all(selector);
        Self { next: Some(query), listed: History::default(), from: NEWEST }
    }

    /// Lists a known page from a place on. It starts by time, which works even if that revision has been deleted.
    pub fn from_key(page: &Page, from: Key) -> Self {
        let time = DateTime::from_timestamp(from.0, 0).unwrap_or_default();
        let start = time.to_rfc3339_opts(chrono::SecondsFormat::Secs, true);
        let listing = match page.id {
            Some(id) => Self::new(&[("pageids", &id.to_string()), ("rvstart", &start)]),
            None => Self::new(&[("titles", &page.title), ("rvstart", &start)]),
        };
        Self { from, ..listing }
    }

    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    /// Whether this revision is the last that was merged.
    pub fn stands_at(&self, (time, id): Key) -> bool {
        self.from == (time, id.saturating_sub(1))
    }

    /// Lists one more batch. Authors' look-ups ride along, at no cost in requests.
    pub async fn advance(
        &mut self,
        connection: &Connection,
        authors: &mut AuthorQueue,
        history: &SharedHistory,
    ) -> Result<(), ApiError> {
        let Some(mut query) = self.next.take() else { return Ok(()) };
        let reply = authors.ask_with(connection, query.clone(), history).await?;
        let page = reply::page(connection, &reply)?;
        let oldest = self.listed.revisions().first().map(key);
        self.take_in(connection, page, text(&reply["query"]["general"]["lang"]))?;
        // Only this list's token is passed on, since the riders differ from one request to the next.
        if let Some(token) = reply["continue"]["rvcontinue"].as_str() {
            if oldest == self.listed.revisions().first().map(key) {
                return Err(ApiError::Failing("its list of revisions does not advance".to_owned()));
            }
            query.set("rvcontinue", token);
            self.next = Some(query);
        }
        Ok(())
    }

    fn take_in(&mut self, connection: &Connection, page: &Value, language: &str) -> Result<(), ApiError> {
        let id = page["pageid"].as_u64();
        if self.listed.page.id.is_some_and(|known| Some(known) != id) {
            return Err(ApiError::Failing("the page was replaced while it was being read".to_owned()));
        }
        self.listed.page = Page {
            title: text(&page["title"]).to_owned(),
            namespace: page["ns"].as_i64().unwrap_or(0) as i32,
            id,
            wiki: Some(connection.wiki.api().to_owned()),
            language: (!language.is_empty()).then(|| language.to_owned()),
        };
        let revisions =
            items(&page["revisions"]).iter().map(|listed| reply::revision(listed, &mut self.listed.authors));
        let revisions: Vec<Revision> = revisions.collect::<Option<_>>().ok_or_else(|| connection.not_an_api())?;
        self.listed.extend(revisions.into_iter().filter(|revision| key(revision) <= self.from));
        if self.listed.revisions().len() > limits::REVISIONS { Err(ApiError::TooLarge) } else { Ok(()) }
    }

    /// Moves what has been listed into `history`, which loses whatever the wiki has since deleted or hidden in that
    /// stretch.
    pub fn merge_into(&mut self, history: &mut History) -> Result<Merged, ApiError> {
        let listed = std::mem::take(&mut self.listed);
        let oldest = listed.revisions().first().map(key).filter(|_| !self.is_finished());
        let merged = merge(history, &listed, &(oldest.unwrap_or((i64::MIN, 0))..=self.from));
        match oldest {
            Some((time, id)) => self.from = (time, id.saturating_sub(1)),
            None => history.provenance.starts_late = false,
        }
        let language = listed.page.language.or(history.page.language.take());
        history.page = Page { language, ..listed.page };
        match history.revisions().len() {
            0 => Err(ApiError::Missing(format!("\"{}\"", history.page.title))),
            1..=limits::REVISIONS => Ok(merged),
            _ => Err(ApiError::TooLarge),
        }
    }
}

/// What a listing did to a history.
pub(super) struct Merged {
    /// Something was added, changed or removed.
    pub changed: bool,
    /// The authors of the new and changed revisions.
    pub authors: Vec<String>,
}

fn merge(history: &mut History, listed: &History, stretch: &RangeInclusive<Key>) -> Merged {
    let fresh: Vec<Revision> = (listed.revisions().iter().cloned())
        .map(|it| Revision { author: history.authors.add(listed.authors.name(it.author)), ..it })
        .collect();
    let in_stretch = history.revisions().iter().filter(|known| stretch.contains(&key(known)));
    let mut unlisted: HashMap<RevisionId, &Revision> = in_stretch.map(|known| (known.id, known)).collect();
    let mut has_withdrawn = false;
    let mut updates = Vec::new();
    for revision in fresh {
        let known = unlisted.remove(&revision.id);
        // A text that the wiki has lost is listed like any other, and stays known as lost.
        let is_same = |known: &Revision| {
            let text = if revision.text == Text::Hidden { Text::Hidden } else { known.text };
            let size = text.id().and(known.size).or(revision.size).or(known.size);
            *known == Revision { text, size, ..revision.clone() }
        };
        if !known.is_some_and(is_same) {
            has_withdrawn |=
                known.is_some_and(|known| revision.text == Text::Hidden || known.author != revision.author);
            updates.push(revision);
        }
    }
    let gone: Vec<RevisionId> = unlisted.into_keys().collect();
    let authors = updates.iter().rev().map(|revision| history.authors.name(revision.author).to_owned()).collect();
    let changed = !updates.is_empty() || !gone.is_empty();
    history.extend(updates);
    if has_withdrawn || !gone.is_empty() {
        purge(history, gone);
    }
    Merged { changed, authors }
}

/// Removes revisions, and with them every line and name that no remaining revision shows.
pub(super) fn purge(history: &mut History, mut gone: Vec<RevisionId>) {
    gone.sort_unstable();
    *history = history.filter_map(|revision| gone.binary_search(&revision.id).is_err().then(|| revision.clone()));
}
