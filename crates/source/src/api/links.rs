//! An article's place in the link graph.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use revtrust_core::History;
use revtrust_core::history::Reverts;
use serde::{Deserialize, Serialize};

use super::connection::{Connection, Query};
use super::plan::spread;
use super::reply::{self, items, text};
use super::{ApiError, Client, Job, Request};
use crate::Wiki;

/// The API gives no totals, so links are counted 500 to a request, up to this many requests in each direction.
const MOST_BATCHES: usize = 10;

/// Neighbours sampled in each direction.
const SAMPLE: usize = 4;

/// A number that may have been cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Count {
    /// How many were counted.
    pub count: u32,
    /// Counting stopped there.
    pub or_more: bool,
}

/// An article that links to or from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Neighbour {
    /// Its title.
    pub title: String,
    /// Its edits.
    pub edits: Count,
    /// How many of its latest edits were looked at: 500 at most.
    pub sampled: u32,
    /// How many of those were reverted.
    pub reverted: u32,
}

/// An article's links with other articles. Links that templates add count too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct LinkPlace {
    /// Articles that link to it directly.
    pub in_links: Count,
    /// Articles that it links to, written or not.
    pub out_links: Count,
    /// In-links as a share of all its links, or `null` if it has none.
    pub in_ratio: Option<f32>,
    /// A sample of the articles that link to it.
    pub linking: Vec<Neighbour>,
    /// A sample of the articles that it links to.
    pub linked: Vec<Neighbour>,
}

impl Client {
    /// Counts an article's links and samples its neighbours, in 10 to 36 requests.
    pub fn link_place(&self, wiki: &Wiki, title: &str) -> Job<LinkPlace> {
        let query = |fields: &[(&str, &str)]| Query::new(&[&[("titles", title), ("redirects", "1")], fields].concat());
        let inward = query(&[("prop", "linkshere"), ("lhnamespace", "0"), ("lhshow", "!redirect"), ("lhlimit", "500")]);
        let outward = query(&[("prop", "links"), ("plnamespace", "0"), ("pllimit", "500")]);
        self.start(wiki, |connection| async move {
            let (in_links, linking) = follow(&connection, inward, "linkshere").await?;
            let (out_links, linked) = follow(&connection, outward, "links").await?;
            let all = in_links.count + out_links.count;
            let in_ratio = (all > 0).then(|| in_links.count as f32 / all as f32);
            Ok(LinkPlace { in_links, out_links, in_ratio, linking, linked })
        })
    }
}

async fn follow(connection: &Connection, query: Query, list: &str) -> Result<(Count, Vec<Neighbour>), ApiError> {
    let mut titles = Vec::new();
    let mut next = Some(query);
    for _ in 0..MOST_BATCHES {
        let Some(query) = next.take() else { break };
        let reply = connection.ask(&query).await?;
        titles.extend(items(&reply::page(connection, &reply)?[list]).iter().map(|it| text(&it["title"]).to_owned()));
        next = query.continued(&reply);
    }
    let mut sample = Vec::new();
    for title in spread(&titles.iter().collect::<Vec<_>>(), SAMPLE) {
        match neighbour(connection, title).await {
            Ok(neighbour) => sample.push(neighbour),
            Err(ApiError::Missing(_) | ApiError::NotAnArticle { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    Ok((Count { count: titles.len() as u32, or_more: next.is_some() }, sample))
}

/// Reverts are found by hash, as everywhere else. The REST API's "reverted" counts the reverting edits instead.
async fn neighbour(connection: &Connection, title: &str) -> Result<Neighbour, ApiError> {
    let mut query = Query::new(&[("prop", "revisions"), ("rvprop", "ids|timestamp|sha1"), ("rvlimit", "500")]);
    query.set_all(&[("titles", title), ("redirects", "1")]);
    let reply = connection.ask(&query).await?;
    let page = reply::page(connection, &reply)?;
    let title = text(&page["title"]).to_owned();

    let mut history = History::default();
    let revisions = items(&page["revisions"]).iter().filter_map(|it| reply::revision(it, &mut history.authors));
    let revisions: Vec<_> = revisions.collect();
    let sampled = revisions.len();
    history.extend(revisions);
    let reverts = Reverts::find(&history);
    let reverted = (0..history.revisions().len()).filter(|&at| reverts.is_reverted(at)).count() as u32;

    let mut edits = Count { count: sampled as u32, or_more: reply["continue"].is_object() };
    if edits.or_more {
        let path = format!("v1/page/{}/history/counts/edits", utf8_percent_encode(&title, NON_ALPHANUMERIC));
        let request = Request { url: format!("{}/{path}", connection.wiki.script("rest.php")), body: None };
        // Not every wiki has this API, or opens it to other origins, so one failure settles it.
        if let Some(counts) = connection.try_once(request).await
            && let Some(count) = counts["count"].as_u64()
        {
            edits = Count { count: count as u32, or_more: counts["limit"] == true };
        }
    }
    Ok(Neighbour { title, edits, sampled: sampled as u32, reverted })
}
