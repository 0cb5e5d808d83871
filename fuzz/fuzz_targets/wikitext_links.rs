//! The links and redirects of a small wiki. Each part between zero bytes is a page.
#![cfg_attr(fuzzing, no_main)]

use revtrust_core::History;
use revtrust_core::history::Page;
use revtrust_fuzz::made_up::revision;
use revtrust_lab::wiki::{EditLog, Known, Links, Rule};

fn check(bytes: &[u8]) {
    let (mut log, mut links) = (EditLog::new(Rule::Text), Links::default());
    for (text, title) in String::from_utf8_lossy(bytes).split('\0').zip('A'..='H') {
        let mut history = History::new(Page { title: title.into(), ..Page::default() });
        let only = revision(&mut history, 1, "Ada", text);
        history.extend([only]);
        if links.admit(&history) {
            log.add(&history);
            links.add_wikitext(&history);
        }
    }
    let added = links.added();
    let graph = links.resolve(&log);
    assert!(graph.links().count() <= added && graph.links().all(|(from, to)| from != to));
    let places = graph.places(&Known::at_end(&log).articles);
    assert!(places.is_empty() || (places.iter().map(|place| place.pagerank).sum::<f64>() - 1.0).abs() < 1e-6);
    assert!(
        places.iter().flat_map(|it| [it.hub, it.authority, it.clustering]).all(|score| (0.0..=1.0).contains(&score))
    );
}

revtrust_fuzz::target!(check);
