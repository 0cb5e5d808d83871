//! The small questions to a wiki. The first byte picks one, and each line is a reply.
#![cfg_attr(fuzzing, no_main)]

use revtrust_core::History;
use revtrust_fuzz::memory_wiki::MemoryWiki;
use revtrust_source::api::{Client, Pace, Reply};

fn check(bytes: &[u8]) {
    let [question, replies @ ..] = bytes else { return };
    let replies: Vec<Vec<u8>> = replies.split(|&byte| byte == b'\n').map(Vec::from).collect();
    let mut wiki = MemoryWiki::new(History::default());
    wiki.intercept = Some(Box::new(move |_, request| {
        assert!(request < 400, "the job does not end");
        Some(Ok(Reply { status: 200, retry_after: None, body: replies[request % replies.len()].clone() }))
    }));
    let (client, at) = (Client::new(Pace::Interactive), &wiki.address);
    let record =
        |name| client.author_record(at, name).map(|record| record.reverted.max(record.pages) <= record.sampled);
    let job = match question % 7 {
        0 => client.link_place(at, "Tern").map(|place| place.in_ratio.is_none_or(|ratio| (0.0..=1.0).contains(&ratio))),
        1 => client.latest(at, vec!["Tern".into(), "gull".into()]).map(|latest| latest.len() == 2),
        2 => record("Ada"),
        3 => record("192.0.2.1"),
        4 => client.suggest(at, "Te").map(|_| true),
        5 => client.render(at, 1).map(|_| true),
        _ => client.recent_changes(at).map(|_| true),
    };
    assert_ne!(wiki.run(job), Ok(false), "the answer does not add up");
}

revtrust_fuzz::target!(check);
