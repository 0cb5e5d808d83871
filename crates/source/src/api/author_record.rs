//! One author's record across a wiki.

use foldhash::HashSet;
use revtrust_core::history::AuthorClass;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::authors::{account_class, can_look_up, is_address, site_wide_blocks};
use super::connection::Query;
use super::reply::{holds, items, text};
use super::{Client, Job};
use crate::Wiki;

/// An author's record across a wiki.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct AuthorRecord {
    /// The author's class today. For an address, a block of its whole range counts.
    pub class: AuthorClass,
    /// All edits, where the wiki counts them or there are no more than those sampled.
    pub edit_count: Option<u64>,
    /// When the account was made, in ISO 8601, where the wiki knows.
    pub registered: Option<String>,
    /// How many of the latest edits were looked at: 500 at most.
    pub sampled: u32,
    /// How many of those are tagged as reverted. Wikipedia has tagged edits since September 2020.
    pub reverted: u32,
    /// How many pages they touch.
    pub pages: u32,
}

impl Client {
    /// An author's record across the wiki, in one request. A hidden or imported name has none, and takes no request.
    pub fn author_record(&self, wiki: &Wiki, name: &str) -> Job<AuthorRecord> {
        let name = name.to_owned();
        self.start(wiki, |connection| async move {
            let mut query = Query::new(&[("ucuser", &name), ("ucprop", "title|tags"), ("uclimit", "500")]);
            if is_address(&name) {
                query.set_all(&[("list", "usercontribs|blocks"), ("bkip", &name), ("bkprop", "flags")]);
            } else {
                let fields = "groups|blockinfo|editcount|registration";
                query.set_all(&[("list", "usercontribs|users"), ("ususers", &name), ("usprop", fields)]);
            }
            let reply = if can_look_up(&name) { connection.ask(&query).await? } else { Value::Null };
            let (user, edits) = (&reply["query"]["users"][0], items(&reply["query"]["usercontribs"]));
            let all_listed = (reply.is_object() && reply["continue"].is_null()).then_some(edits.len() as u64);
            Ok(AuthorRecord {
                class: match site_wide_blocks(&reply).next() {
                    Some(_) => AuthorClass::Blocked,
                    None if user.is_object() => account_class(user),
                    None => AuthorClass::of_name(&name),
                },
                edit_count: user["editcount"].as_u64().max(all_listed),
                registered: user["registration"].as_str().map(str::to_owned),
                sampled: edits.len() as u32,
                reverted: edits.iter().filter(|edit| holds(&edit["tags"], "mw-reverted")).count() as u32,
                pages: edits.iter().map(|edit| text(&edit["title"])).collect::<HashSet<_>>().len() as u32,
            })
        })
    }
}
