//! Depths, return visits, and histories that change underneath.

use std::cell::RefCell;

use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Depth, Reverts, Revision, Text};
use revtrust_source::api::{ApiError, Client, Pace, SharedHistory, Step};
use revtrust_source::{Target, Wanted};

use crate::made_up::{page, revision, rows};
use crate::memory_wiki::{MemoryWiki, ok, parameters};

fn client() -> Client {
    Client::new(Pace::Interactive)
}

/// The history after a trip through the browser's store.
fn stored(history: &History) -> SharedHistory {
    RefCell::new(History::from_bytes(&history.to_bytes()).unwrap()).into()
}

fn clean(wiki: &MemoryWiki, depth: Depth) -> Vec<String> {
    rows(&MemoryWiki::new(wiki.page.clone()).fetch(depth).unwrap())
}

#[test]
fn complete_gives_the_whole_page_even_in_short_batches() {
    let mut wiki = MemoryWiki::new(page(1200));
    (wiki.reply_bytes, wiki.reply_revisions) = (30_000, 170);
    let history = wiki.fetch(Depth::Complete).unwrap();
    assert_eq!(rows(&history), rows(&wiki.page));
    assert_eq!((history.provenance.depth, history.provenance.starts_late), (Some(Depth::Complete), false));
    assert_eq!(history.page.language.as_deref(), Some("en"));
}

#[test]
fn quick_takes_ten_requests_at_most() {
    let mut huge_texts = page(3);
    let filler = "filler ".repeat(280_000);
    let edits: Vec<_> =
        (4..60).map(|id| revision(&mut huge_texts, id, &format!("User {id}"), &format!("{filler}\n{id}"))).collect();
    huge_texts.extend(edits);
    let mut all_strangers = page(3);
    let edits: Vec<_> =
        (4..900).map(|id| revision(&mut all_strangers, id, &format!("User {id}"), &id.to_string())).collect();
    all_strangers.extend(edits);

    for history in [page(1), page(1000), page(1001), page(6000), huge_texts, all_strangers] {
        let mut wiki = MemoryWiki::new(history);
        let quick = wiki.fetch(Depth::Quick).unwrap();
        assert!(wiki.requests.len() <= 10, "{} requests", wiki.requests.len());
        assert_eq!(rows(&quick).last(), rows(&wiki.page).last());
        assert_eq!(quick.provenance.starts_late, wiki.page.revisions().len() > 1000);
    }
}

#[test]
fn quick_reads_each_unreviewed_edit_behind_a_burst_of_vandalism() {
    let mut history = page(100);
    let edit = |id: u64| match id {
        101..=103 => ("Runner", format!("step {id}")),
        _ if id.is_multiple_of(2) => ("192.0.2.1", format!("rubbish {id}")),
        _ => ("Keeper", "step 103".to_owned()),
    };
    let edits: Vec<_> = (101..=201).map(|id| revision(&mut history, id, edit(id).0, &edit(id).1)).collect();
    history.extend(edits);
    let mut wiki = MemoryWiki::new(history);
    assert_eq!(rows(&wiki.fetch(Depth::Quick).unwrap())[99..103], rows(&wiki.page)[99..103]);
}

#[test]
fn standard_skips_old_reverted_edits_and_unfinished_runs() {
    let mut wiki = MemoryWiki::new(page(2000));
    let history = wiki.fetch(Depth::Standard).unwrap();
    let (revisions, reverts) = (history.revisions(), Reverts::find(&history));
    assert_eq!(revisions.len(), 2000);
    for at in 0..990 {
        let lasts = !reverts.is_reverted(at) && revisions[at].author != revisions[at + 1].author;
        assert_eq!(history.text(at), wiki.page.text(at).filter(|_| lasts), "revision {}", revisions[at].id);
    }
}

#[test]
fn going_one_depth_at_a_time_changes_nothing() {
    let mut wiki = MemoryWiki::new(page(1300));
    let history = stored(&wiki.fetch(Depth::Quick).unwrap());
    wiki.run(client().deepen(&wiki.address, Depth::Standard, &history)).unwrap();
    assert_eq!(rows(&history.borrow()), clean(&wiki, Depth::Standard));
}

#[test]
fn authors_are_classed_though_another_job_listed_them() {
    let mut wiki = MemoryWiki::new(page(2100));
    let founder = wiki.page.revisions()[0].author;
    wiki.page.authors.set_class(founder, AuthorClass::Admin);
    let history = stored(&wiki.fetch(Depth::Quick).unwrap());
    let mut deepening = client().deepen(&wiki.address, Depth::Standard, &history);
    assert!(matches!(deepening.next(0.0), Step::Request(_)));
    wiki.run(client().texts_around(&wiki.address, &history, vec![2])).unwrap();
    wiki.run(deepening).unwrap();
    assert_eq!(rows(&history.borrow())[0], rows(&wiki.page)[0]);
}

#[test]
fn a_run_that_is_stopped_anywhere_resumes_to_the_same_history() {
    let mut wiki = MemoryWiki::new(page(1100));
    let expected = rows(&wiki.fetch(Depth::Standard).unwrap());
    let count_texts = |wiki: &MemoryWiki| -> usize {
        wiki.requests.iter().filter_map(|(_, asked)| Some(asked.get("revids")?.split('|').count())).sum()
    };
    let all_texts = count_texts(&wiki);
    for stop in 0..wiki.requests.len() {
        let history = SharedHistory::default();
        assert!(wiki.run_for(stop, client().fetch(&wiki.target(), Depth::Standard, &history)).is_none());
        assert_eq!(history.borrow().provenance.depth, None, "a part must not pass for the whole");
        let (history, before) = (stored(&history.borrow()), count_texts(&wiki));
        wiki.run(client().fetch(&wiki.target(), Depth::Standard, &history)).unwrap();
        assert_eq!(rows(&history.borrow()), expected, "stopped after {stop}");
        assert_eq!(before + count_texts(&wiki), all_texts, "no text is fetched twice");
    }
}

#[test]
fn a_return_visit_takes_one_request_and_then_only_what_is_new() {
    let mut wiki = MemoryWiki::new(page(1200));
    let history = stored(&wiki.fetch(Depth::Complete).unwrap());
    let fetched = wiki.run(client().fetch(&wiki.target(), Depth::Quick, &history)).unwrap();
    assert_eq!((wiki.requests.len(), fetched.changed), (1, false));

    wiki.page = MemoryWiki::new(page(1206)).page;
    let fetched = wiki.run(client().fetch(&wiki.target(), Depth::Quick, &history)).unwrap();
    assert_eq!((wiki.requests.len(), fetched.changed), (2, true));
    assert_eq!(rows(&history.borrow()), rows(&wiki.page));
    assert_eq!(history.borrow().provenance.depth, Some(Depth::Complete));
}

#[test]
fn a_long_absence_leaves_no_hole() {
    for (revisions, listed) in [(1300, 1300), (3000, 1500)] {
        let history = stored(&MemoryWiki::new(page(100)).fetch(Depth::Standard).unwrap());
        let mut wiki = MemoryWiki::new(page(revisions));
        wiki.run(client().fetch(&wiki.target(), Depth::Quick, &history)).unwrap();
        assert!(wiki.requests.len() <= 10);
        let history = history.take();
        assert!(history.revisions().iter().map(|it| it.id).eq(revisions + 1 - listed..=revisions));
        assert_eq!(
            (history.provenance.depth, history.provenance.starts_late),
            (Some(Depth::Quick), listed < revisions)
        );
    }
}

#[test]
fn a_title_that_now_names_another_page_starts_afresh() {
    let history = stored(&MemoryWiki::new(page(40)).fetch(Depth::Standard).unwrap());
    let mut wiki = MemoryWiki::new(History::new(page(1).page));
    let only = revision(&mut wiki.page, 7, "Mover", "Another page");
    wiki.page.extend([only]);
    wiki.page.page.id = Some(8);
    wiki.run(client().fetch(&wiki.target(), Depth::Standard, &history)).unwrap();
    assert_eq!(rows(&history.borrow()), rows(&wiki.page));
}

#[test]
fn verifying_notices_merges_and_deletions_and_forgets_what_was_hidden() {
    let mut wiki = MemoryWiki::new(page(1200));
    let history = stored(&wiki.fetch(Depth::Complete).unwrap());
    assert_eq!(wiki.run(client().verify(&wiki.address, &history)), Ok(false));

    let nobody = wiki.page.authors.add("");
    wiki.page = wiki.page.filter_map(|it| match it.id {
        13 => None,
        18 => Some(Revision { text: Text::Hidden, author: nobody, comment: None, ..it.clone() }),
        _ => Some(it.clone()),
    });
    let merged = Revision { timestamp: 5, ..revision(&mut wiki.page, 9000, "Founder", "An older start") };
    wiki.page.extend([merged]);
    assert_eq!(wiki.run(client().verify(&wiki.address, &history)), Ok(true));
    assert_eq!(rows(&history.borrow()), rows(&wiki.page));
    assert_eq!(history.borrow().provenance.depth, Some(Depth::Complete));
    let remains = ["rubbish 13", "rubbish 18", "rubbish 23"].map(|line| {
        let mut texts = history.borrow().texts.clone();
        let before = texts.stored_bytes();
        texts.add_line(line);
        texts.stored_bytes() == before
    });
    assert_eq!(remains, [false, false, true]);
    let authors = &history.borrow().authors;
    assert!(authors.ids().all(|author| authors.name(author) != "10.0.0.18"));
}

#[test]
fn edits_deletions_and_hiding_during_a_run_leave_a_consistent_history() {
    let change = |history: &History| {
        history.filter_map(|it| match it.id {
            21 => None,
            // Revision 24 restores this text, and is not hidden.
            22 => Some(Revision { text: Text::Hidden, ..it.clone() }),
            _ => Some(it.clone()),
        })
    };
    let mut wiki = MemoryWiki::new(page(700));
    wiki.intercept = Some(Box::new(move |wiki, request| {
        match request {
            1 => wiki.page = MemoryWiki::new(page(720)).page,
            3 => wiki.page = change(&wiki.page),
            _ => {}
        }
        None
    }));
    let fetched = wiki.fetch(Depth::Complete).unwrap();
    assert_eq!(rows(&fetched)[21..], rows(&change(&page(700)))[21..]);
    assert_eq!(fetched.position(21), None);
}

#[test]
fn an_old_version_ends_the_history_with_or_without_a_stored_one() {
    let mut wiki = MemoryWiki::new(page(1400));
    let caches = [History::default(), wiki.fetch(Depth::Quick).unwrap(), wiki.fetch(Depth::Standard).unwrap()];
    for (wanted, last) in [(Wanted::Revision(200), 200), (Wanted::After(1000), 1001), (Wanted::PageOf(3), 1400)] {
        for cache in &caches {
            let (history, target) = (stored(cache), Target { page: wanted.clone(), ..wiki.target() });
            let fetched = wiki.run(client().fetch(&target, Depth::Complete, &history)).unwrap();
            assert_eq!(fetched.at, (last < 1400).then_some(last));
            assert_eq!(rows(&history.borrow()), rows(&page(last)));
        }
    }
    let missing = client().fetch_at(&wiki.target(), Some(5000), Depth::Quick, &SharedHistory::default());
    assert_eq!(wiki.run(missing), Err(ApiError::NoSuchRevision(5000)));
}

#[test]
fn the_texts_around_an_unlisted_revision_are_found() {
    let mut wiki = MemoryWiki::new(page(2600));
    let history = stored(&wiki.fetch(Depth::Quick).unwrap());
    wiki.run(client().texts_around(&wiki.address, &history, vec![1303])).unwrap();
    let history = history.take();
    let at = history.position(1303).unwrap();
    assert_eq!([history.text(at - 1), history.text(at)], [wiki.page.text(1301), wiki.page.text(1302)]);
    assert_eq!((history.provenance.depth, history.provenance.starts_late), (Some(Depth::Quick), true));
}

#[test]
fn a_words_exact_edit_takes_a_few_requests() {
    let mut wiki = MemoryWiki::new(page(1400));
    let text = wiki.page.text(1399).unwrap();
    for (depth, most) in [(Depth::Standard, 1), (Depth::Quick, 5)] {
        let fetched = wiki.fetch(depth).unwrap();
        for id in [1, 10, 336, 950, 1400] {
            let (offset, _) = revtrust_core::text::words(&text).find(|(_, word)| *word == format!("w{id}")).unwrap();
            assert_eq!(wiki.run(client().find_origin(&wiki.address, &stored(&fetched), offset as u32)), Ok(id));
            assert!(wiki.requests.len() <= most, "{} requests for w{id} at {depth:?}", wiki.requests.len());
        }
    }
}

#[test]
fn the_download_is_estimated_before_it_starts() {
    let wiki = MemoryWiki::new(page(900));
    let mut job = client().fetch(&wiki.target(), Depth::Complete, &SharedHistory::default());
    let mut estimate = None;
    while let Step::Request(request) = job.next(0.0) {
        let asked = parameters(&request);
        if asked.contains_key("revids") {
            estimate.get_or_insert(job.progress().bytes + job.progress().bytes_left);
        }
        job.reply(0.0, Ok(ok(&wiki.query(&asked))));
    }
    let end = job.progress();
    assert_eq!((end.listed, end.texts_read, end.texts_wanted, end.bytes_left), (900, 720, 720, 0));
    assert!((0.9..=1.0).contains(&(estimate.unwrap() as f64 / end.bytes as f64)), "{estimate:?} for {end:?}");
}
