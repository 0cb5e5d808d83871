//! Replies that Wikipedia really gave, from the corpus.

use std::io::Write;
use std::path::{Path, PathBuf};

use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Depth, Text};
use revtrust_source::api::{ApiError, Client, Pace, Reply, SharedHistory, WaitCause};
use serde_json::{Value, json};

use crate::made_up::page;
use crate::memory_wiki::{MemoryWiki, ok};

fn recordings(name: &str) -> Option<Vec<Value>> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let path = std::env::var_os("REVTRUST_CORPUS").map_or_else(beside, PathBuf::from).join("api").join(name);
    let Ok(lines) = std::fs::read_to_string(&path) else {
        assert!(std::env::var("REVTRUST_NO_SKIP").as_deref() != Ok("1"), "{} is missing", path.display());
        // The test harness would swallow `println!`.
        let advice = "Set REVTRUST_CORPUS to a copy of the corpus; docs/development.md says what it holds";
        let mut out = std::io::stdout();
        writeln!(out, "SKIPPED: {} is missing. {advice}.", path.display()).unwrap();
        return None;
    };
    Some(lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

/// A wiki whose first reply is this one.
fn starting_with(reply: Reply) -> MemoryWiki {
    let mut wiki = MemoryWiki::new(page(3));
    wiki.intercept = Some(Box::new(move |_, request| (request == 0).then(|| Ok(reply.clone()))));
    wiki
}

fn replay(exchange: &Value) -> MemoryWiki {
    starting_with(Reply {
        status: exchange["status"].as_u64().unwrap() as u16,
        retry_after: exchange["headers"]["retry-after"].as_str().map(str::to_owned),
        body: exchange["body"].as_str().unwrap().into(),
    })
}

#[test]
fn real_rate_limits_are_obeyed_and_a_real_missing_page_is_named() {
    let Some(exchanges) = recordings("recorded.jsonl") else { return };
    let limited: Vec<_> = exchanges.iter().filter(|it| it["status"] == 429).collect();
    assert!(!limited.is_empty());
    for exchange in limited {
        let mut wiki = replay(exchange);
        wiki.fetch(Depth::Quick).unwrap();
        assert_eq!(wiki.waits[0].cause, WaitCause::RateLimit);
        assert_eq!((wiki.waits[0].ms / 1000.0).to_string(), exchange["headers"]["retry-after"]);
    }
    let missing = exchanges.iter().find(|it| it["body"].as_str().unwrap().contains("\"missing\":true")).unwrap();
    assert_eq!(
        replay(missing).fetch(Depth::Quick).err(),
        Some(ApiError::Missing(missing["params"]["titles"].to_string()))
    );
}

#[test]
fn real_hidden_fields_and_temporary_accounts_are_read() {
    let Some(recorded) = recordings("hidden-and-temporary-revisions.jsonl") else { return };
    let revisions: Vec<&Value> = recorded.iter().map(|line| &line["revision"]).collect();
    let mut wiki =
        starting_with(ok(&json!({"query": {"pages": [{"pageid": 7, "title": "Tern", "revisions": revisions}]}})));
    let history = SharedHistory::default();
    wiki.run_for(1, Client::new(Pace::Interactive).fetch(&wiki.target(), Depth::Quick, &history));
    let history: History = history.take();
    for listed in revisions {
        let read = &history.revisions()[history.position(listed["revid"].as_u64().unwrap()).unwrap()];
        let (has, class) = (|flag| listed.get(flag).is_some(), history.authors.class(read.author));
        assert_eq!(class == AuthorClass::Unknown, has("userhidden"));
        assert_eq!(class == AuthorClass::Anonymous, has("anon") || has("temp"));
        assert_eq!((read.comment.is_none(), read.text == Text::Hidden), (has("commenthidden"), has("sha1hidden")));
    }
}
