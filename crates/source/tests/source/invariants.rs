//! What holds for any input. The property tests and the targets in `fuzz/` share these checks.

use std::io::{self, Cursor, Read};

use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Depth, Text};
use revtrust_source::api::{Client, Pace, SharedHistory};
use revtrust_source::export::{ExportError, ExportReader};
use revtrust_source::{Link, Target, UserLists, Wanted, Wiki};
use serde_json::Value;

use crate::made_up::{page, rows};
use crate::memory_wiki::{MemoryWiki, ok};
use crate::xml::{export, revision};

/// Gives a few bytes at a time, so that every token straddles a buffer's end somewhere.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// A file gives an error or whole pages, and the same pages from a slow pipe. Returns them.
pub fn check_export(file: &[u8]) -> Vec<History> {
    let read = |reader: Result<ExportReader, ExportError>| reader?.collect::<Result<Vec<History>, _>>();
    let pages = read(ExportReader::open(Cursor::new(file))).unwrap_or_default();
    for history in &pages {
        assert!(!history.revisions().is_empty() && !history.page.title.is_empty());
        for (at, revision) in history.revisions().iter().enumerate() {
            assert!(history.text(at).is_none_or(|text| revision.size == Some(text.len() as u32)));
        }
    }
    if !file.starts_with(b"7z") {
        let piped = read(ExportReader::from_stream(Trickle(file, 1 + file.len() % 23))).unwrap_or_default();
        assert_eq!(piped.iter().map(rows).collect::<Vec<_>>(), pages.iter().map(rows).collect::<Vec<_>>());
    }
    pages
}

/// Texts come back from an export as they went in, whatever its line ends and however few bytes each read gives.
pub fn check_texts_read_exactly(texts: &[String], line_end: &str, trickle: usize) {
    let element =
        |(id, text): (usize, &String)| revision(id, &format!("<text>{}</text>", quick_xml::escape::escape(text)));
    let xml = export(&texts.iter().enumerate().map(element).collect::<String>()).replace('\n', line_end);
    let history = ExportReader::from_stream(Trickle(xml.as_bytes(), trickle)).unwrap().next().unwrap().unwrap();
    for (at, text) in texts.iter().enumerate() {
        assert_eq!(history.text(at).as_ref(), Some(text));
        assert_eq!(history.revisions()[at].size, Some(text.len() as u32));
    }
}

/// A list names one of its lines as bad, or is taken. Windows' line ends change nothing.
pub fn check_user_list(list: &str) {
    let add = |list: &str| UserLists::default().add(AuthorClass::Admin, list);
    let lines = list.split(['\n', '\r']).count();
    assert!(add(list).unwrap_or_else(|error| error.line) <= lines);
    assert!(list.contains('\r') || add(&list.replace('\n', "\r\n")) == add(list));
}

/// Typed text gives an error, or one page of a wiki on the web.
pub fn check_target(typed: &str) {
    let home = Wiki::at("http://wiki.test/api.php").unwrap();
    let Ok(Target { wiki, page }) = Target::parse(typed, &home) else { return };
    let api = wiki.api();
    assert!(api.starts_with("http") && api.ends_with("/api.php") && !api.contains(['?', '#']), "{api}");
    // Reports and watch lists store the address, and read it again.
    assert_eq!(Wiki::at(api).as_ref(), Ok(&wiki));
    if let Wanted::Title(title) = page {
        assert!(!title.is_empty() && !title.contains('|'));
        let link = wiki.link(&Link::Article { title: title.clone() });
        assert_eq!(Target::parse(&link, &home).map(|target| target.wiki), Ok(wiki), "{link}");
    }
}

/// One value of a wiki's reply, replaced by another.
pub struct Damage {
    /// The request whose reply it hits, counted from 0.
    pub from: usize,
    /// It hits every later one too.
    pub lasting: bool,
    /// Which child to go to at each level.
    pub path: Vec<u8>,
    pub with: Value,
}

impl Damage {
    fn apply(&self, reply: &mut Value) {
        let mut value = reply;
        for step in self.path.iter().map(|&step| usize::from(step)) {
            let children = value.as_array().map(Vec::len).or(value.as_object().map(serde_json::Map::len));
            let Some(at) = step.checked_rem(children.unwrap_or(0)) else { break };
            value = match value {
                Value::Object(fields) => fields.values_mut().nth(at).unwrap(),
                items => &mut items[at],
            };
        }
        value.clone_from(&self.with);
    }
}

/// A fetch ends, and in an error or a history of that depth. So does verifying it. Returns what it left.
pub fn check_fetch(depth: Depth, damages: Vec<Damage>) -> History {
    let mut wiki = MemoryWiki::new(page(30));
    (wiki.reply_revisions, wiki.reply_bytes) = (12, 600);
    let mut sent = 0;
    wiki.intercept = Some(Box::new(move |wiki, request| {
        assert!(sent < 400, "the job does not end");
        let mut asked = wiki.requests[request].1.clone();
        // The wiki trusts what it is asked, so it must not be asked for what a damaged reply made up.
        let is_key = |token: &str| {
            token.split_once('|').is_some_and(|(time, id)| time.parse::<i64>().is_ok() && id.parse::<u64>().is_ok())
        };
        asked.retain(|name, value| match name.as_str() {
            "rvcontinue" => is_key(value),
            "rvstart" => chrono::DateTime::parse_from_rfc3339(value).is_ok(),
            _ => true,
        });
        let mut reply = wiki.query(&asked);
        for damage in damages.iter().filter(|damage| sent == damage.from || (damage.lasting && sent > damage.from)) {
            damage.apply(&mut reply);
        }
        sent += 1;
        Some(Ok(ok(&reply)))
    }));
    let (client, history) = (Client::new(Pace::Interactive), SharedHistory::default());
    let check_whole = || {
        let history = history.borrow();
        assert!(!history.revisions().is_empty() && history.provenance.depth >= Some(depth));
        assert!(depth != Depth::Complete || history.revisions().iter().all(|it| it.text != Text::NotFetched));
    };
    if wiki.run(client.fetch(&wiki.target(), depth, &history)).is_ok() {
        check_whole();
        if wiki.run(client.verify(&wiki.address, &history)).is_ok() {
            check_whole();
        }
    }
    history.take()
}
