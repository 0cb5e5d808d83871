//! Classing authors through the API.

use std::cell::RefCell;

use revtrust_core::History;
use revtrust_core::history::AuthorClass::{Admin, Anonymous, Blocked, Bot, Registered, Unknown};
use revtrust_source::Wiki;
use revtrust_source::api::{Client, Pace, SharedHistory};
use serde_json::json;

use crate::made_up::revision;
use crate::memory_wiki::{MemoryWiki, ok};

#[test]
fn every_kind_of_author_is_classed() {
    let expected = [
        ("Ada", Admin),
        ("Steward", Admin),
        ("Tidy", Bot),
        ("Banned", Blocked),
        ("Partly", Registered),
        ("Gone", Registered),
        ("~2026-12345-67", Anonymous),
        ("~2026-76543-21", Blocked),
        ("en>Ada", Registered),
        ("en>192.0.2.9", Anonymous),
        ("192.0.2.1", Blocked),
        ("192.0.2.2", Anonymous),
        ("2001:db8::1", Blocked),
        ("192.0.2.xxx", Anonymous),
        ("A|Ada", Registered),
        ("", Unknown),
    ];
    let mut history = History::default();
    let revisions: Vec<_> = (1..).zip(expected).map(|(id, (name, _))| revision(&mut history, id, name, "")).collect();
    history.extend(revisions);
    let history: SharedHistory = RefCell::new(history).into();

    let mut wiki = MemoryWiki::new(History::default());
    let reply = json!({"query": {
        "users": [
            {"userid": 1, "name": "Ada", "groups": ["sysop"]},
            {"userid": 2, "name": "Steward", "groups": ["user"]},
            {"userid": 3, "name": "Tidy", "groups": ["bot", "sysop"]},
            {"userid": 4, "name": "Banned", "groups": ["sysop"], "blockid": 1, "blockpartial": false},
            {"userid": 5, "name": "Partly", "groups": ["user"], "blockid": 2, "blockpartial": true},
            {"name": "Gone", "missing": true},
            {"userid": 6, "name": "~2026-12345-67", "groups": ["temp"]},
            {"userid": 7, "name": "~2026-76543-21", "groups": ["temp"], "blockid": 3, "blockpartial": false},
        ],
        "globalallusers": [{"id": 2, "name": "Steward"}],
        "blocks": [
            {"user": "192.0.2.1", "partial": false},
            {"user": "192.0.2.2", "partial": true},
            {"user": "2001:DB8:0:0:0:0:0:1", "partial": false},
        ],
    }});
    wiki.intercept = Some(Box::new(move |_, _| Some(Ok(ok(&reply)))));
    wiki.run(Client::new(Pace::Interactive).class_authors(&Wiki::wikipedia("en").unwrap(), &history)).unwrap();

    let History { authors, provenance, .. } = history.take();
    assert_eq!(authors.ids().map(|id| (authors.name(id), authors.class(id))).collect::<Vec<_>>(), expected);
    assert!(provenance.classes_known);
    let [(_, asked)] = wiki.requests.as_slice() else { panic!("one request is enough") };
    assert_eq!(asked["bkusers"], "2001:db8::1|192.0.2.2|192.0.2.1");
    assert!(!asked["ususers"].contains('>') && !asked["ususers"].contains("A|Ada"));
}
