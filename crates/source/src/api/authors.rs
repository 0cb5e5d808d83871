//! Classes a history's authors by their groups and blocks on the wiki.

use std::collections::VecDeque;
use std::net::IpAddr;

use foldhash::{HashMap, HashSet};
use revtrust_core::History;
use revtrust_core::history::AuthorClass;
use serde_json::Value;

use super::connection::{Connection, Query};
use super::reply::{holds, is_set, items, text};
use super::{ApiError, Client, Job, SharedHistory};
use crate::Wiki;
use crate::names::canonical;
use crate::users::prevailing;

/// The most accounts, and the most addresses, that one request may name.
const BATCH_NAMES: usize = 50;

pub(super) fn is_address(name: &str) -> bool {
    name.parse::<IpAddr>().is_ok()
}

/// An imported name is not the local account of that name. The other characters would break a list of values.
pub(super) fn can_look_up(name: &str) -> bool {
    is_address(name) || !(name.is_empty() || name.contains(|c: char| c.is_control() || "|>#".contains(c)))
}

/// The class of an entry of `list=users`. A partial block leaves the class as it is.
pub(super) fn account_class(user: &Value) -> AuthorClass {
    if is_set(&user["blockid"]) && !is_set(&user["blockpartial"]) {
        AuthorClass::Blocked
    } else if holds(&user["groups"], "bot") {
        AuthorClass::Bot
    } else if holds(&user["groups"], "sysop") || holds(&user["groups"], "steward") {
        AuthorClass::Admin
    } else if holds(&user["groups"], "temp") {
        AuthorClass::Anonymous
    } else {
        AuthorClass::of_name(text(&user["name"]))
    }
}

pub(super) fn site_wide_blocks(reply: &Value) -> impl Iterator<Item = &Value> {
    items(&reply["query"]["blocks"]).iter().filter(|block| !is_set(&block["partial"]))
}

/// Authors who are still to be classed, those who matter most first.
#[derive(Default)]
pub(super) struct AuthorQueue {
    accounts: VecDeque<String>,
    addresses: VecDeque<String>,
    seen: HashSet<String>,
    /// Wikimedia's stewards, whose group is global and so is missing from `list=users`.
    stewards: Option<HashSet<String>>,
}

impl AuthorQueue {
    pub fn add<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            if can_look_up(name) && !self.seen.contains(name) {
                self.seen.insert(name.to_owned());
                if is_address(name) { &mut self.addresses } else { &mut self.accounts }.push_back(name.to_owned());
            }
        }
    }

    /// Adds the authors of the newest `count` revisions, newest first.
    pub fn add_newest(&mut self, history: &History, count: usize) {
        self.add(history.revisions().iter().rev().take(count).map(|revision| history.authors.name(revision.author)));
    }

    pub fn is_empty(&self) -> bool {
        self.accounts.is_empty() && self.addresses.is_empty()
    }

    /// Sends a query with the next batch of look-ups added, and classes those authors in `history`.
    pub async fn ask_with(
        &mut self,
        connection: &Connection,
        mut query: Query,
        history: &SharedHistory,
    ) -> Result<Value, ApiError> {
        let batch = |queue: &VecDeque<String>| queue.iter().take(BATCH_NAMES).cloned().collect::<Vec<_>>();
        let (accounts, addresses) = (batch(&self.accounts), batch(&self.addresses));
        let mut lists = Vec::new();
        if !accounts.is_empty() {
            lists.push("users");
            query.set_all(&[("ususers", &accounts.join("|")), ("usprop", "groups|blockinfo")]);
            if self.stewards.is_none() && connection.wiki.is_wikimedia() {
                lists.push("globalallusers");
                query.set_all(&[("agugroup", "steward"), ("agulimit", "500")]);
            }
        }
        if !addresses.is_empty() {
            lists.push("blocks");
            query.set_all(&[("bkusers", &addresses.join("|")), ("bkprop", "user|flags"), ("bklimit", "500")]);
        }
        if !lists.is_empty() {
            query.set("list", &lists.join("|"));
        }
        let reply = connection.ask(&query).await?;
        // A reply that texts have filled up has no room for these lists, so they stay queued.
        let is_whole = |list: &str, token: &str| reply["query"][list].is_array() && reply["continue"][token].is_null();
        let mut classes = HashMap::default();
        if is_whole("users", "ususers") {
            self.accounts.drain(..accounts.len());
            classes.extend(self.account_classes(&reply, accounts));
        }
        if is_whole("blocks", "bkcontinue") {
            self.addresses.drain(..addresses.len());
            classes.extend(address_classes(&reply, addresses));
        }
        let authors = &mut history.borrow_mut().authors;
        for author in authors.ids() {
            if let Some(&class) = classes.get(authors.name(author)) {
                authors.set_class(author, class);
            }
        }
        Ok(reply)
    }

    /// Looks up whoever is left, until the job has had `most_requests` answered.
    pub async fn finish(
        &mut self,
        connection: &Connection,
        history: &SharedHistory,
        most_requests: u32,
    ) -> Result<(), ApiError> {
        while !self.is_empty() && connection.mailbox.answers.get() < most_requests {
            let left = self.accounts.len() + self.addresses.len();
            self.ask_with(connection, Query::new(&[]), history).await?;
            if left == self.accounts.len() + self.addresses.len() {
                return Err(ApiError::Refused("it does not list users or blocks".to_owned()));
            }
        }
        history.borrow_mut().provenance.classes_known = true;
        Ok(())
    }

    /// Accounts that the wiki does not know are left out.
    fn account_classes(&mut self, reply: &Value, asked: Vec<String>) -> Vec<(String, AuthorClass)> {
        let stewards = self.stewards.get_or_insert_with(|| {
            items(&reply["query"]["globalallusers"]).iter().map(|user| text(&user["name"]).to_owned()).collect()
        });
        let class_of = |name: String| {
            let spelling = canonical(&name);
            let mut users = items(&reply["query"]["users"]).iter().filter(|user| is_set(&user["userid"]));
            let class = account_class(users.find(|user| user["name"] == name || user["name"] == spelling)?);
            let class = if stewards.contains(&name) { prevailing(class, AuthorClass::Admin) } else { class };
            Some((name, class))
        };
        asked.into_iter().filter_map(class_of).collect()
    }
}

fn address_classes(reply: &Value, asked: Vec<String>) -> impl Iterator<Item = (String, AuthorClass)> {
    let blocked: Vec<IpAddr> = site_wide_blocks(reply).filter_map(|block| text(&block["user"]).parse().ok()).collect();
    asked.into_iter().map(move |name| {
        let is_blocked = name.parse().is_ok_and(|address| blocked.contains(&address));
        (name, if is_blocked { AuthorClass::Blocked } else { AuthorClass::Anonymous })
    })
}

impl Client {
    /// Classes the authors of a history that came from a file, the latest first.
    pub fn class_authors(&self, wiki: &Wiki, history: &SharedHistory) -> Job<()> {
        let history = history.clone();
        self.start(wiki, |connection| async move {
            let mut authors = AuthorQueue::default();
            authors.add_newest(&history.borrow(), usize::MAX);
            authors.finish(&connection, &history, u32::MAX).await
        })
    }
}
