//! Reads the API's JSON. A field that is absent reads as empty, since wikis differ in what they send.

use chrono::{DateTime, Utc};
use hex::FromHex;
use revtrust_core::history::{Authors, Revision, Sha1, Tags, Text};
use serde_json::Value;

use super::ApiError;
use super::connection::Connection;
use crate::names::tidy;

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A flag is `true` in format 2, and an empty string in format 1.
pub(super) fn is_set(flag: &Value) -> bool {
    !matches!(flag, Value::Null | Value::Bool(false))
}

pub(super) fn holds(list: &Value, wanted: &str) -> bool {
    items(list).iter().any(|item| item == wanted)
}

/// The page that a query for one page found.
pub(super) fn page<'a>(connection: &Connection, reply: &'a Value) -> Result<&'a Value, ApiError> {
    let not_an_article = |page: &Value, reason: &str| ApiError::NotAnArticle {
        title: text(&page["title"]).to_owned(),
        reason: reason.to_owned(),
    };
    let page = &reply["query"]["pages"][0];
    if let [link, ..] = items(&reply["query"]["interwiki"]) {
        Err(not_an_article(link, "it leads to another wiki; paste the article's address instead"))
    } else if is_set(&page["invalid"]) {
        Err(not_an_article(page, text(&page["invalidreason"])))
    } else if is_set(&page["special"]) {
        Err(not_an_article(page, "a special page has no history"))
    } else if is_set(&page["missing"]) {
        let title = page["title"].as_str().map(|title| format!("\"{title}\""));
        Err(ApiError::Missing(title.unwrap_or_else(|| format!("number {}", page["pageid"]))))
    } else if page["pageid"].is_u64() {
        Ok(page)
    } else {
        Err(connection.not_an_api())
    }
}

/// A revision's metadata, or `None` if it lacks an id or a time. Its author is added to `authors`.
pub(super) fn revision(listed: &Value, authors: &mut Authors) -> Option<Revision> {
    let has_tag = |tag| holds(&listed["tags"], tag);
    Some(Revision {
        id: listed["revid"].as_u64()?,
        timestamp: text(&listed["timestamp"]).parse::<DateTime<Utc>>().ok()?.timestamp(),
        author: authors.add(&tidy(text(&listed["user"]))),
        minor: is_set(&listed["minor"]),
        comment: (!is_set(&listed["commenthidden"])).then(|| text(&listed["comment"]).trim().into()),
        size: listed["size"].as_u64().and_then(|size| size.try_into().ok()),
        sha1: Sha1::from_hex(text(&listed["sha1"])).ok(),
        tags: Tags {
            revert: ["mw-rollback", "mw-undo", "mw-manual-revert"].into_iter().any(has_tag),
            reverted: has_tag("mw-reverted"),
        },
        text: if is_set(&listed["sha1hidden"]) { Text::Hidden } else { Text::NotFetched },
    })
}
