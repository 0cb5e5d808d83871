//! Fills a history to a depth, starting from whatever it already holds.

use revtrust_core::History;
use revtrust_core::history::{Depth, RevisionId};
use serde::{Deserialize, Serialize};

use super::authors::AuthorQueue;
use super::connection::{Connection, Query};
use super::listing::{Key, Listing, PAGE_OF_REVISIONS, key};
use super::reply::{self, is_set, items};
use super::{ApiError, Client, Job, SharedHistory, plan, texts};
use crate::{Target, Wanted, Wiki};

/// After so many requests `quick` sends none for authors alone. The latest few hundred are classed by then.
const QUICK_REQUESTS: u32 = 6;

/// How many edits `quick` lists to catch up with a stored history, before it starts afresh.
const QUICK_CATCH_UP: usize = 3 * PAGE_OF_REVISIONS;

/// What a fetch found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Fetched {
    /// The wiki that answered. It differs from the target's when that was a wrong guess at the API's path.
    pub wiki: Wiki,
    /// The page's title, after redirects.
    pub title: String,
    /// The old version that was asked for. The history then ends there, and is not the page's to be stored.
    pub at: Option<RevisionId>,
    /// The history differs from what was passed in.
    pub changed: bool,
}

impl Client {
    /// Fetches a page to a depth. `history` is empty, or is what an earlier fetch left, finished or not: then only
    /// what is new or missing is fetched, and one request shows that nothing is.
    ///
    /// Its `provenance.depth` is set only while it holds all of that depth.
    pub fn fetch(&self, target: &Target, depth: Depth, history: &SharedHistory) -> Job<Fetched> {
        self.fetch_at(target, None, depth, history)
    }

    /// The same, for the page as it stood at a revision, which overrides any in the target.
    pub fn fetch_at(
        &self,
        target: &Target,
        at: Option<RevisionId>,
        depth: Depth,
        history: &SharedHistory,
    ) -> Job<Fetched> {
        let (page, history) = (target.page.clone(), history.clone());
        self.start(&target.wiki, move |connection| async move {
            let mut fetcher = Fetcher::new(connection, history);
            let first = fetcher.fetch(&page, at, depth).await;
            let Some(guess) = fetcher.connection.wiki.next_guess().filter(|_| fetcher.found_no_api(&first)) else {
                return first;
            };
            fetcher.connection.wiki = guess;
            let second = fetcher.fetch(&page, at, depth).await;
            // The error should name the address that the user knows.
            if fetcher.found_no_api(&second) { first } else { second }
        })
    }

    /// Takes a fetched history deeper, without looking for newer edits.
    pub fn deepen(&self, wiki: &Wiki, depth: Depth, history: &SharedHistory) -> Job<()> {
        let history = history.clone();
        self.start(wiki, move |connection| async move { Fetcher::new(connection, history).fill(depth).await })
    }

    /// Lists a stored history again, to notice merged, deleted and hidden revisions, and fetches what it then lacks.
    /// Returns whether it changed.
    pub fn verify(&self, wiki: &Wiki, history: &SharedHistory) -> Job<bool> {
        let history = history.clone();
        self.start(wiki, |connection| async move { Fetcher::new(connection, history).verify().await })
    }

    /// Fetches the texts of these revisions and of the one before each, listing older revisions if need be.
    pub fn texts_around(&self, wiki: &Wiki, history: &SharedHistory, revisions: Vec<RevisionId>) -> Job<()> {
        let history = history.clone();
        self.start(wiki, |connection| async move {
            let mut fetcher = Fetcher::new(connection, history);
            fetcher.list_older(&|history| revisions.iter().all(|&id| history.position(id) > Some(0))).await?;
            if let Some(&id) = revisions.iter().find(|&&id| fetcher.history.borrow().position(id).is_none()) {
                return Err(ApiError::NoSuchRevision(id));
            }
            let around = |history: &History| {
                revisions
                    .iter()
                    .filter_map(|&id| history.position(id))
                    .flat_map(|at| [at, at.saturating_sub(1)])
                    .collect()
            };
            fetcher.fetch_texts(&around).await
        })
    }
}

/// The state of a job that fills a history.
pub(super) struct Fetcher {
    connection: Connection,
    pub history: SharedHistory,
    authors: AuthorQueue,
    /// The listing of the newest revisions, where it can go on to older ones.
    listing: Option<Listing>,
    /// The depth that the history had before this job. Its authors were classed to that depth.
    had: Option<Depth>,
    changed: bool,
}

impl Fetcher {
    pub fn new(connection: Connection, history: SharedHistory) -> Self {
        let had = history.borrow().provenance.depth;
        Self { connection, history, authors: AuthorQueue::default(), listing: None, had, changed: false }
    }

    async fn fetch(&mut self, page: &Wanted, at: Option<RevisionId>, depth: Depth) -> Result<Fetched, ApiError> {
        let (mut listing, at) = self.locate(page, at).await?;
        let most = if depth == Depth::Quick { QUICK_CATCH_UP } else { usize::MAX };
        self.list_newest(&mut listing, at, most).await?;
        self.listing = Some(listing);
        self.changed |= self.history.borrow().provenance.depth < Some(depth);
        self.fill(depth).await?;
        if at.is_some() {
            self.history.replace_with(|history| history.until(history.revisions().len() - 1));
        }
        let title = self.history.borrow().page.title.clone();
        Ok(Fetched { wiki: self.connection.wiki.clone(), title, at, changed: self.changed })
    }

    fn found_no_api(&self, result: &Result<Fetched, ApiError>) -> bool {
        matches!(result, Err(ApiError::NotAnApi(_) | ApiError::Unreachable { .. }))
            && !self.connection.pacer.borrow().has_answered(&self.connection.wiki)
    }

    /// A listing that starts at the wanted version, and that version's id if it was named.
    async fn locate(&self, page: &Wanted, at: Option<RevisionId>) -> Result<(Listing, Option<RevisionId>), ApiError> {
        let (name, value) = match page {
            Wanted::Title(title) => ("titles", title.clone()),
            Wanted::PageId(id) => ("pageids", id.to_string()),
            Wanted::Revision(id) | Wanted::After(id) | Wanted::PageOf(id) => ("pageids", self.page_of(*id).await?),
        };
        let at = match (at, page) {
            (Some(at), _) => self.page_of(at).await.map(|_| Some(at))?,
            (None, &Wanted::Revision(id)) => Some(id),
            (None, &Wanted::After(id)) => Some(self.revision_after(&value, id).await?),
            (None, _) => None,
        };
        let start = at.unwrap_or_default().to_string();
        let mut selector = vec![(name, value.as_str()), ("meta", "siteinfo")];
        if name == "titles" {
            selector.extend([("redirects", "1"), ("converttitles", "1")]);
        }
        selector.extend(at.map(|_| ("rvstartid", start.as_str())));
        Ok((Listing::new(&selector), at))
    }

    async fn page_of(&self, revision: RevisionId) -> Result<String, ApiError> {
        let reply = self.connection.ask(&Query::new(&[("revids", &revision.to_string())])).await?;
        if is_set(&reply["query"]["badrevids"]) {
            return Err(ApiError::NoSuchRevision(revision));
        }
        Ok(reply::page(&self.connection, &reply)?["pageid"].to_string())
    }

    /// The last revision is its own successor, as on a diff page.
    async fn revision_after(&self, page: &str, revision: RevisionId) -> Result<RevisionId, ApiError> {
        let mut query = Query::new(&[("prop", "revisions"), ("rvprop", "ids"), ("rvdir", "newer"), ("rvlimit", "2")]);
        query.set_all(&[("pageids", page), ("rvstartid", &revision.to_string())]);
        let reply = self.connection.ask(&query).await?;
        let last = items(&reply::page(&self.connection, &reply)?["revisions"]).last();
        last.and_then(|it| it["revid"].as_u64()).ok_or(ApiError::NoSuchRevision(revision))
    }

    /// Lists the newest revisions until they meet the stored ones. The history is untouched until then, so that it
    /// never has a hole.
    async fn list_newest(
        &mut self,
        listing: &mut Listing,
        at: Option<RevisionId>,
        most: usize,
    ) -> Result<(), ApiError> {
        let meets_stored = loop {
            listing.advance(&self.connection, &mut self.authors, &self.history).await?;
            let (stored, listed) = (self.history.borrow(), listing.listed.revisions());
            if let Some(at) = at.filter(|&at| listed.last().is_none_or(|newest| newest.id != at)) {
                return Err(ApiError::NoSuchRevision(at));
            }
            let is_same_page =
                (stored.page.id, &stored.page.wiki) == (listing.listed.page.id, &listing.listed.page.wiki);
            let meets = is_same_page && listed.first().map(key) <= stored.revisions().last().map(key);
            let has_enough = listed.len() >= if is_same_page && !meets { most } else { PAGE_OF_REVISIONS };
            if has_enough || listing.is_finished() {
                // An old version may lie before everything that is stored.
                break meets && listed.last().map(key) >= stored.revisions().first().map(key);
            }
        };
        if !meets_stored {
            self.history.take();
            self.had = None;
        }
        let stored_from = self.history.borrow().revisions().first().map(key);
        if stored_from.is_none() || listing.listed.revisions().first().map(key) < stored_from {
            self.history.borrow_mut().provenance.starts_late = true;
        }
        self.merge(listing)
    }

    fn merge(&mut self, listing: &mut Listing) -> Result<(), ApiError> {
        let mut history = self.history.borrow_mut();
        let merged = listing.merge_into(&mut history)?;
        self.authors.add(merged.authors.iter().map(String::as_str));
        self.changed |= merged.changed;
        if merged.changed {
            history.provenance.depth = None;
        }
        self.connection.mailbox.progress.borrow_mut().listed = history.revisions().len() as u32;
        Ok(())
    }

    /// Lists revisions older than those known, until there are none or the history `is_enough`.
    pub async fn list_older(&mut self, is_enough: &dyn Fn(&History) -> bool) -> Result<(), ApiError> {
        let Some(oldest) = self.history.borrow().revisions().first().map(key) else { return Ok(()) };
        let under_way = self.listing.take().filter(|listing| listing.stands_at(oldest));
        let mut listing = under_way.unwrap_or_else(|| Listing::from_key(&self.history.borrow().page, oldest));
        while self.history.borrow().provenance.starts_late && !is_enough(&self.history.borrow()) {
            listing.advance(&self.connection, &mut self.authors, &self.history).await?;
            // Only `quick` leaves revisions unlisted, and older ones take nothing from it.
            let depth = self.history.borrow().provenance.depth;
            self.merge(&mut listing)?;
            self.history.borrow_mut().provenance.depth = depth;
        }
        Ok(())
    }

    pub async fn fetch_texts(&mut self, choose: &dyn Fn(&History) -> Vec<usize>) -> Result<(), ApiError> {
        texts::fetch(&self.connection, &mut self.authors, &self.history, choose).await
    }

    async fn fill(&mut self, depth: Depth) -> Result<(), ApiError> {
        if self.history.borrow().provenance.depth >= Some(depth) {
            return Ok(());
        }
        let is_quick = depth == Depth::Quick;
        self.queue_authors(depth);
        self.list_older(&|history| is_quick && history.revisions().len() >= plan::QUICK_REVISIONS).await?;
        // Another job may have listed some of those revisions meanwhile.
        self.queue_authors(depth);
        self.fetch_texts(&|history| plan::wanted(history.revisions(), depth)).await?;
        self.authors.finish(&self.connection, &self.history, if is_quick { QUICK_REQUESTS } else { u32::MAX }).await?;

        // A few new edits leave a deeper history as deep as it was.
        let mut history = self.history.borrow_mut();
        let is_whole =
            |&had: &Depth| plan::missing(history.revisions(), plan::wanted(history.revisions(), had)).is_empty();
        let kept = [Depth::Complete, Depth::Standard].into_iter().filter(|&it| Some(it) <= self.had).find(is_whole);
        history.provenance.depth =
            kept.filter(|_| self.authors.is_empty() && !history.provenance.starts_late).max(Some(depth));
        Ok(())
    }

    fn queue_authors(&mut self, depth: Depth) {
        if self.had < Some(depth.min(Depth::Standard)) {
            let revisions = if depth == Depth::Quick { plan::QUICK_REVISIONS } else { usize::MAX };
            self.authors.add_newest(&self.history.borrow(), revisions);
        }
    }

    async fn verify(&mut self) -> Result<bool, ApiError> {
        let (mut listing, oldest): (Listing, Option<Key>) = {
            let history = self.history.borrow();
            let [.., newest] = history.revisions() else { return Ok(false) };
            let oldest = history.provenance.starts_late.then(|| key(&history.revisions()[0]));
            (Listing::from_key(&history.page, key(newest)), oldest)
        };
        let classes = |history: &History| -> Vec<_> {
            history.revisions().iter().map(|revision| history.authors.class(revision.author)).collect()
        };
        // Groups and blocks change too. The latest authors are looked up again, as far as that costs no request.
        let before = classes(&self.history.borrow());
        let mut latest_authors = AuthorQueue::default();
        latest_authors.add_newest(&self.history.borrow(), usize::MAX);
        loop {
            listing.advance(&self.connection, &mut latest_authors, &self.history).await?;
            let is_past_oldest = listing.listed.revisions().first().map(key) <= oldest;
            self.merge(&mut listing)?;
            if is_past_oldest || listing.is_finished() {
                break;
            }
        }
        self.fill(self.had.unwrap_or(Depth::Quick)).await?;
        Ok(self.changed || before != classes(&self.history.borrow()))
    }
}
