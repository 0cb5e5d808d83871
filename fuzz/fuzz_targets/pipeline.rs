//! A script of edits, through an export, and through diff, origin, risk and trust to a report.
#![cfg_attr(fuzzing, no_main)]

use std::ops::Range;

use arbitrary::{Arbitrary, Unstructured};
use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Revision, Tags, Text};
use revtrust_fuzz::source_invariants::check_texts_read_exactly;
use revtrust_fuzz::{check_history, made_up};

/// Copies double a text, so it is cut here to keep each run short.
const LONGEST_TEXT: usize = 6000;
const MOST_EDITS: usize = 60;

const AUTHORS: [&str; 8] = ["Ada", "Ben", "Cy", "Dee", "TidyBot", "192.0.2.1", "192.0.2.2", ""];
const MARKUP: [&str; 16] = [
    "\n",
    "\n\n",
    ". ",
    "[[",
    "]]",
    "{{",
    "}}",
    "|",
    "<ref>",
    "</ref>",
    "\n== ",
    "\n* ",
    "<!--",
    "燕鷗",
    "น้ำ",
    "\u{301}",
];

#[derive(Arbitrary)]
struct Edit<'a> {
    change: Change<'a>,
    author: u8,
    /// The pause before it is two to this power, in seconds.
    pause: u8,
    record: Record<'a>,
}

#[derive(Arbitrary)]
enum Change<'a> {
    Type(Stretch, &'a str),
    /// Words from a small vocabulary, and markup: a byte for each.
    Write(Stretch, &'a [u8]),
    /// So many words that the page has never had.
    Invent(Stretch, u8),
    Move(Stretch, Stretch),
    /// From the version so many back.
    Paste(Stretch, Stretch, u8),
    Revert(u8),
}

/// Where it starts, in 256ths of the text, and its length.
#[derive(Arbitrary)]
struct Stretch(u8, u8);

/// What the wiki tells of an edit.
#[derive(Arbitrary)]
enum Record<'a> {
    Plain,
    Summary(&'a str),
    Tagged(bool, bool),
    Classed(u8),
    Hidden,
    NotFetched(Option<u32>),
}

impl Stretch {
    fn within(&self, text: &str) -> Range<usize> {
        let start = text.floor_char_boundary(text.len() * usize::from(self.0) / 255);
        start..text.floor_char_boundary(start + usize::from(self.1).pow(2) / 16)
    }
}

fn changed(versions: &[String], change: &Change) -> String {
    let earlier = |back: u8| &versions[versions.len() - 1 - usize::from(back) % versions.len()];
    let word = |&byte: &u8| MARKUP.get(usize::from(byte % 64)).map_or(format!("w{byte} "), |&markup| markup.into());
    let mut text = earlier(0).clone();
    let (stretch, inserted): (_, String) = match change {
        Change::Type(at, typed) => (at, (*typed).into()),
        Change::Write(at, words) => (at, words.iter().map(word).collect()),
        Change::Invent(at, words) => {
            (at, (0..*words).flat_map(|word| [format!("n{}x{word}", versions.len()), " ".into()]).collect())
        }
        Change::Move(to, from) => (to, text.drain(from.within(&text)).collect()),
        Change::Paste(to, from, back) => (to, earlier(*back)[from.within(earlier(*back))].into()),
        Change::Revert(back) => return earlier(*back).clone(),
    };
    text.replace_range(stretch.within(&text), &inserted);
    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
    text
}

fn check(bytes: &[u8]) {
    let (mut history, mut versions, mut timestamp) = (History::default(), vec![String::new()], 0);
    let mut input = Unstructured::new(bytes);
    let mut revisions = Vec::new();
    while !input.is_empty() && revisions.len() < MOST_EDITS {
        let Ok(Edit { change, author, pause, record }) = input.arbitrary() else { break };
        let text = changed(&versions, &change);
        timestamp += (1 << (pause % 30)) - 1;
        let author = AUTHORS[usize::from(author) % AUTHORS.len()];
        let plain = Revision { timestamp, ..made_up::revision(&mut history, versions.len() as u64, author, &text) };
        revisions.push(match record {
            Record::Plain => plain,
            Record::Summary(summary) => Revision { comment: Some(summary.into()), ..plain },
            Record::Tagged(revert, reverted) => Revision { tags: Tags { revert, reverted }, ..plain },
            Record::Classed(class) => {
                history.authors.set_class(plain.author, AuthorClass::ALL[usize::from(class) % AuthorClass::ALL.len()]);
                plain
            }
            Record::Hidden => Revision { text: Text::Hidden, comment: None, ..plain },
            Record::NotFetched(size) => Revision { text: Text::NotFetched, size, ..plain },
        });
        versions.push(text);
    }
    check_texts_read_exactly(&versions, ["\n", "\r\n", "\r"][bytes.len() % 3], 1 + bytes.len().pow(2));
    history.extend(revisions);
    check_history(history);
}

revtrust_fuzz::target!(check);
