//! Small questions to a wiki: title suggestions, rendered HTML, and what has changed.

use revtrust_core::history::RevisionId;
use serde::{Deserialize, Serialize};

use super::connection::Query;
use super::reply::{items, text};
use super::{Client, Job};
use crate::Wiki;

/// The most titles that one request may name.
const BATCH_TITLES: usize = 50;

/// A version as the wiki shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Rendered {
    /// The article's body. It is the wiki's own HTML, so sanitise it before showing it.
    pub html: String,
}

/// A page's newest revision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Latest {
    /// The title, as it was asked for.
    pub title: String,
    /// The newest revision after redirects, or `null` if there is no such page.
    pub revision: Option<RevisionId>,
}

impl Client {
    /// Articles whose titles start like this, best first.
    pub fn suggest(&self, wiki: &Wiki, prefix: &str) -> Job<Vec<String>> {
        let query = Query::new(&[("list", "prefixsearch"), ("pssearch", prefix), ("pslimit", "8")]);
        self.start(wiki, |connection| async move {
            let reply = connection.ask(&query).await?;
            Ok(items(&reply["query"]["prefixsearch"]).iter().map(|page| text(&page["title"]).to_owned()).collect())
        })
    }

    /// A version as the wiki shows it, without edit links.
    pub fn render(&self, wiki: &Wiki, revision: RevisionId) -> Job<Rendered> {
        let mut query = Query::new(&[("action", "parse"), ("oldid", &revision.to_string()), ("prop", "text")]);
        query.set_all(&[("disableeditsection", "1"), ("disablelimitreport", "1"), ("disabletoc", "1")]);
        self.start(wiki, |connection| async move {
            let reply = connection.ask(&query).await?;
            Ok(Rendered { html: reply["parse"]["text"].as_str().ok_or_else(|| connection.not_an_api())?.to_owned() })
        })
    }

    /// The newest revision of each of these pages, in the same order.
    pub fn latest(&self, wiki: &Wiki, titles: Vec<String>) -> Job<Vec<Latest>> {
        self.start(wiki, |connection| async move {
            let mut latest = Vec::new();
            for batch in titles.chunks(BATCH_TITLES) {
                // No title holds a bar, and one here would be read as two titles.
                let asked: Vec<&str> =
                    batch.iter().map(String::as_str).filter(|it| !it.contains(['|', '\x1f'])).collect();
                let query =
                    [("prop", "info"), ("redirects", "1"), ("converttitles", "1"), ("titles", &asked.join("|"))];
                let reply = connection.ask(&Query::new(&query)).await?;
                let renames = ["normalized", "converted", "redirects"].map(|kind| items(&reply["query"][kind]));
                for title in batch {
                    let actual = renames.iter().copied().flatten().fold(title.as_str(), |title, rename| {
                        if rename["from"] == title { text(&rename["to"]) } else { title }
                    });
                    let page = items(&reply["query"]["pages"]).iter().find(|page| page["title"] == actual);
                    latest
                        .push(Latest { title: title.clone(), revision: page.and_then(|it| it["lastrevid"].as_u64()) });
                }
            }
            Ok(latest)
        })
    }

    /// The 50 articles that people edited last, newest first.
    pub fn recent_changes(&self, wiki: &Wiki) -> Job<Vec<Latest>> {
        let mut query = Query::new(&[("list", "recentchanges"), ("rcprop", "title|ids"), ("rclimit", "50")]);
        query.set_all(&[
            ("rcnamespace", "0"),
            ("rctype", "edit|new"),
            ("rcshow", "!bot|!redirect"),
            ("rctoponly", "1"),
        ]);
        self.start(wiki, |connection| async move {
            let reply = connection.ask(&query).await?;
            let changes = items(&reply["query"]["recentchanges"]).iter();
            Ok(changes
                .map(|it| Latest { title: text(&it["title"]).to_owned(), revision: it["revid"].as_u64() })
                .collect())
        })
    }
}
