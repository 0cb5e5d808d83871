//! Fetches texts in batches.

use std::collections::VecDeque;

use foldhash::HashMap;
use revtrust_core::History;
use revtrust_core::history::{Revision, RevisionId, Text};
use serde_json::Value;

use super::authors::AuthorQueue;
use super::connection::{COMPRESSION, Connection, Query};
use super::listing::purge;
use super::reply::{is_set, items};
use super::{ApiError, SharedHistory, plan};
use crate::limits;

/// The most texts that one request may name.
const BATCH_TEXTS: usize = 50;

/// MediaWiki cuts a reply short at 8 MiB by default, and Wikipedia at 12 MiB.
const BATCH_BYTES: u64 = 7 << 20;

/// How many of these texts go into the next request.
pub(super) fn batch_length(sizes: impl Iterator<Item = u32>) -> usize {
    let mut bytes = 0;
    let fits = |&(at, size): &(usize, u32)| {
        bytes += u64::from(size);
        at == 0 || bytes <= BATCH_BYTES
    };
    sizes.take(BATCH_TEXTS).enumerate().take_while(fits).count()
}

/// Fetches the texts at the positions that `choose` gives. It is asked again until none is missing, because a text
/// may turn out to be hidden or deleted while a copy of it is not.
pub(super) async fn fetch(
    connection: &Connection,
    authors: &mut AuthorQueue,
    history: &SharedHistory,
    choose: &dyn Fn(&History) -> Vec<usize>,
) -> Result<(), ApiError> {
    loop {
        let mut queue: VecDeque<(RevisionId, u32)> = {
            let history = history.borrow();
            let revisions = history.revisions();
            let missing = plan::missing(revisions, choose(&history));
            missing.into_iter().map(|at| (revisions[at].id, revisions[at].size.unwrap_or(0))).collect()
        };
        report_left(connection, &queue);
        if queue.is_empty() {
            return Ok(());
        }
        while !queue.is_empty() {
            let batch: Vec<_> = queue.drain(..batch_length(queue.iter().map(|&(_, size)| size))).collect();
            let ids: Vec<String> = batch.iter().map(|(id, _)| id.to_string()).collect();
            let query = Query::new(&[
                ("prop", "revisions"),
                ("rvprop", "ids|content"),
                ("rvslots", "main"),
                ("revids", &ids.join("|")),
            ]);
            let reply = authors.ask_with(connection, query, history).await?;
            let unanswered = store(connection, &reply, &batch, &mut history.borrow_mut())?;
            connection.mailbox.progress.borrow_mut().texts_read += (batch.len() - unanswered.len()) as u32;
            // What a short reply left out heads the next batch, which is then full, as a continuation would not be.
            for text in unanswered.into_iter().rev() {
                queue.push_front(text);
            }
            report_left(connection, &queue);
        }
    }
}

fn report_left(connection: &Connection, queue: &VecDeque<(RevisionId, u32)>) {
    let mut progress = connection.mailbox.progress.borrow_mut();
    progress.texts_wanted = progress.texts_read + queue.len() as u32;
    progress.bytes_left = queue.iter().map(|&(_, size)| u64::from(size)).sum::<u64>() / COMPRESSION;
}

/// Stores a reply's texts, and returns the part of the batch that it did not cover.
fn store(
    connection: &Connection,
    reply: &Value,
    batch: &[(RevisionId, u32)],
    history: &mut History,
) -> Result<Vec<(RevisionId, u32)>, ApiError> {
    let revisions = items(&reply["query"]["pages"]).iter().flat_map(|page| items(&page["revisions"]));
    let answers: HashMap<RevisionId, &Value> = revisions.filter_map(|it| Some((it["revid"].as_u64()?, it))).collect();
    let (mut updates, mut gone, mut unanswered) = (Vec::new(), Vec::new(), Vec::new());
    for &(id, size) in batch {
        match (answers.get(&id), history.position(id)) {
            (_, None) => {}
            (Some(answer), Some(at)) => {
                let mut revision: Revision = history.revisions()[at].clone();
                let slot = &answer["slots"]["main"];
                if slot.is_null() && !is_set(&answer["slotsmissing"]) && !is_set(&answer["texthidden"]) {
                    return Err(connection.not_an_api());
                }
                revision.text =
                    slot["content"].as_str().map_or(Text::Hidden, |it| Text::Present(history.texts.add(it)));
                revision.sha1 = revision.sha1.filter(|_| !is_set(&slot["texthidden"]));
                updates.push(revision);
            }
            (None, _) if is_set(&reply["query"]["badrevids"][id.to_string()]) => gone.push(id),
            (None, _) => unanswered.push((id, size)),
        }
    }
    history.extend(updates);
    if !gone.is_empty() {
        purge(history, gone);
    }
    if history.revisions().is_empty() {
        Err(ApiError::Missing(format!("\"{}\"", history.page.title)))
    } else if history.texts.stored_bytes() > limits::PAGE_BYTES {
        Err(ApiError::TooLarge)
    } else if unanswered.len() == batch.len() {
        Err(ApiError::Failing(format!("it does not send the text of revision {}", batch[0].0)))
    } else {
        Ok(unanswered)
    }
}
