//! The small questions that the page asks.

use revtrust_core::History;
use revtrust_core::history::AuthorClass;
use revtrust_source::api::{AuthorRecord, Client, Count, Latest, Neighbour, Pace};
use serde_json::{Value, json};

use crate::memory_wiki::{MemoryWiki, Parameters, ok};

fn answering(answer: fn(&Parameters) -> Value) -> (MemoryWiki, Client) {
    let mut wiki = MemoryWiki::new(History::default());
    wiki.intercept = Some(Box::new(move |wiki, request| Some(Ok(ok(&answer(&wiki.requests[request].1))))));
    (wiki, Client::new(Pace::Interactive))
}

#[test]
fn watched_titles_keep_their_spelling_through_redirects() {
    let (mut wiki, client) = answering(|asked| {
        assert_eq!(asked["titles"], "sea_swallow|Auk");
        json!({"query": {
            "normalized": [{"from": "sea_swallow", "to": "Sea swallow"}],
            "redirects": [{"from": "Sea swallow", "to": "Tern"}],
            "pages": [{"title": "Auk", "missing": true}, {"title": "Tern", "lastrevid": 9}],
        }})
    });
    let expected = [("sea_swallow", Some(9)), ("Tern|Gull", None), ("Auk", None)];
    let found = wiki.run(client.latest(&wiki.address, expected.map(|(title, _)| title.to_owned()).into()));
    assert_eq!(found.unwrap(), expected.map(|(title, revision)| Latest { title: title.into(), revision }));
}

#[test]
fn an_address_in_a_blocked_range_has_a_record_and_an_imported_name_has_none() {
    let (mut wiki, client) = answering(|asked| {
        assert_eq!(asked["bkip"], "192.0.2.1");
        json!({"query": {"blocks": [{"partial": true}, {"partial": false}], "usercontribs": [
            {"title": "Tern", "tags": ["mw-reverted"]}, {"title": "Tern", "tags": []}, {"title": "Auk", "tags": ["mw-undo"]},
        ]}})
    });
    let class = AuthorClass::Blocked;
    let expected = AuthorRecord { class, edit_count: Some(3), registered: None, sampled: 3, reverted: 1, pages: 2 };
    assert_eq!(wiki.run(client.author_record(&wiki.address, "192.0.2.1")), Ok(expected));
    let imported = wiki.run(client.author_record(&wiki.address, "en>Ada")).unwrap();
    assert_eq!((imported.edit_count, wiki.requests.len()), (None, 0));
}

#[test]
fn links_are_counted_across_batches_up_to_a_cap() {
    let (mut wiki, client) = answering(|asked| {
        let page = |mut fields: Value| {
            fields["pageid"] = 1.into();
            fields["title"] = asked["titles"].as_str().into();
            json!({"query": {"pages": [fields]}})
        };
        let edit =
            |id: u8, text: &str| json!({"revid": id, "timestamp": "2020-01-01T00:00:00Z", "sha1": text.repeat(40)});
        let (mut reply, next) = match (asked["prop"].as_str(), asked["titles"].as_str()) {
            ("linkshere", _) => (page(json!({"linkshere": [{"title": "Auk"}]})), json!({"lhcontinue": 5})),
            ("links", _) if asked.contains_key("plcontinue") => {
                (page(json!({"links": [{"title": "Red"}]})), Value::Null)
            }
            ("links", _) => (page(json!({"links": [{"title": "Auk"}]})), json!({"plcontinue": "1|0|Red"})),
            (_, "Red") => (page(json!({"missing": true})), Value::Null),
            _ => (page(json!({"revisions": [edit(3, "a"), edit(2, "b"), edit(1, "a")]})), Value::Null),
        };
        reply["continue"] = next;
        reply
    });
    let place = wiki.run(client.link_place(&wiki.address, "Tern")).unwrap();
    assert_eq!(
        [place.in_links, place.out_links],
        [Count { count: 10, or_more: true }, Count { count: 2, or_more: false }]
    );
    assert_eq!(place.in_ratio, Some(10.0 / 12.0));
    let edits = Count { count: 3, or_more: false };
    assert_eq!(place.linked, [Neighbour { title: "Auk".into(), edits, sampled: 3, reverted: 1 }]);
}
