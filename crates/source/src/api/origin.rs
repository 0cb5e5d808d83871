//! Finds the exact edit that wrote a word, by searching the texts that a depth left out.

use revtrust_core::History;
use revtrust_core::history::{Reverts, RevisionId};
use revtrust_core::origin::Trace;
use revtrust_core::text::tokens;

use super::fetch::Fetcher;
use super::{ApiError, Client, Job, SharedHistory, plan};
use crate::Wiki;

/// Texts tried in one request. Three requests then search 8,000 revisions.
const PROBES: usize = 20;

impl Client {
    /// Fetches texts until the word at this UTF-8 offset in the last version has an exact origin, and returns it.
    /// Where hidden texts lie before it, it is the first revision that can be seen to hold the word.
    pub fn find_origin(&self, wiki: &Wiki, history: &SharedHistory, offset: u32) -> Job<RevisionId> {
        let history = history.clone();
        self.start(wiki, |connection| async move {
            let mut fetcher = Fetcher::new(connection, history.clone());
            loop {
                let (base, mut origin) = bounds(&history.borrow(), offset as usize).ok_or(ApiError::NoSuchWord)?;
                if base.is_none() {
                    let id = history.borrow().revisions()[origin].id;
                    fetcher.list_older(&|_| false).await?;
                    origin = history.borrow().position(id).ok_or(ApiError::NoSuchRevision(id))?;
                }
                let probes: Vec<RevisionId> = {
                    let history = history.borrow();
                    let gap = plan::missing(history.revisions(), (base.map_or(0, |at| at + 1)..origin).collect());
                    plan::spread(&gap, PROBES).map(|at| history.revisions()[at].id).collect()
                };
                if probes.is_empty() {
                    return Ok(history.borrow().revisions()[origin].id);
                }
                fetcher.fetch_texts(&|history| probes.iter().filter_map(|&id| history.position(id)).collect()).await?;
            }
        })
    }
}

/// The position of the last text before the word was written, if there is one, and of the first that holds it.
fn bounds(history: &History, offset: usize) -> Option<(Option<usize>, usize)> {
    let last = history.revisions().len().checked_sub(1)?;
    let text = history.text(last)?;
    let index = tokens(&text).position(|(start, token)| offset < start + token.len())?;
    let trace = Trace::new(history, &Reverts::find(history)).ok()?;
    let origin = trace.token(trace.version_tokens(last).nth(index)?).origin();
    Some((trace.edit(origin)?.base, origin))
}
