//! The words of wikitext that a reader may see, in roughly the order that they are shown.
//!
//! This is no parser. A word wrongly kept is just never matched, so it drops only what is plainly markup, and no rule
//! but the one for comments looks far ahead.

use std::ops::Range;

use crate::order::sort_by_number;
use crate::text::words;

/// The longest tag, link target, name or attribute, in bytes.
const LOOKAHEAD: usize = 300;

pub(super) struct Written<'a> {
    pub start: usize,
    pub spelling: &'a str,
    /// The number of the reference that holds it, from 1, or 0 in the body.
    pub reference: u32,
    /// It touches a link's brackets, so the wiki may join it with the letters outside them.
    pub at_link_edge: bool,
}

/// The body's words, then each reference's.
pub(super) fn visible_words(wikitext: &str) -> Vec<Written<'_>> {
    let mut unseen = markup(wikitext).peekable();
    let (mut references, mut reference) = (0, 0);
    let mut visible = Vec::new();
    for (start, spelling) in words(wikitext) {
        while let Some(passed) = unseen.next_if(|range| range.end <= start) {
            let tag = wikitext[passed].to_ascii_lowercase();
            if tag == "<ref>" || (tag.starts_with("<ref ") && !tag.ends_with("/>")) {
                references += 1;
                reference = references;
            } else if tag.starts_with("</ref") {
                reference = 0;
            }
        }
        if unseen.peek().is_none_or(|range| start < range.start) {
            let at_link_edge =
                wikitext[start + spelling.len()..].starts_with("]]") || wikitext[..start].ends_with("[[");
            visible.push(Written { start, spelling, reference, at_link_edge });
        }
    }
    sort_by_number(&mut visible, |word| word.reference.into());
    visible
}

/// The stretches that are never shown, in order.
fn markup(wikitext: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < wikitext.len() {
            let start = at;
            let length = markup_length(&wikitext.as_bytes()[start..]);
            at += length.unwrap_or(1);
            if length.is_some() {
                return Some(start..at);
            }
        }
        None
    })
}

/// How much of the start of `text` is markup.
fn markup_length(text: &[u8]) -> Option<usize> {
    // The first of `stops` from a place, if it comes soon and on the same line.
    let find = |from: usize, stops: &[u8]| {
        let at = from + text[from..].iter().take(LOOKAHEAD).position(|byte| *byte == b'\n' || stops.contains(byte))?;
        Some((at, text[at]))
    };
    let until = |from: usize, stops: &[u8]| find(from, stops).map(|(at, _)| at);
    let closed_by =
        |from: usize, stops: &[u8]| find(from, stops).filter(|&(_, stop)| stop == stops[0]).map(|(at, _)| at);
    match text {
        [b'<', b'!', b'-', b'-', ..] => Some(memchr::memmem::find(text, b"-->").map_or(text.len(), |at| at + 3)),
        [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => Some(closed_by(1, b"><")? + 1),
        [b'&', ..] => closed_by(1, b"; &").filter(|&length| length < 10),
        // A category, or a link to another language.
        [b'\n', b'[', b'[', ..] => closed_by(3, b"][").filter(|&end| {
            let target = &text[..until(3, b"|]").unwrap_or(end)];
            target.contains(&b':') && !target.contains(&b'.') && matches!(text.get(end + 2), None | Some(b'\n'))
        }),
        [b'[', b'[', ..] => closed_by(2, b"|[]"),
        [b'{', b'{', ..] => until(2, b"|{}"),
        [b'[' | b'=', b'h', b't', b't', b'p', ..] | [b'=', b' ', b'h', b't', b't', b'p', ..] => until(2, b" |]}<"),
        // The name of a template's parameter, or of a table's attribute, and then a quoted value.
        [b'|' | b'!', ..] => closed_by(1, b"=|[]{}<>'.,").filter(|&length| length < 40),
        [b'=', b'"', ..] => Some(closed_by(2, b"\"|")? + 1),
        _ => None,
    }
}
