//! Reads one `<revision>`.

use chrono::{DateTime, Utc};
use revtrust_core::History;
use revtrust_core::history::{Revision, RevisionId, Sha1, Tags, Text};

use super::ExportError;
use super::lines::LineMatcher;
use super::xml::{Name, Xml};
use crate::names::tidy;

/// The hash of the empty text.
const EMPTY: Option<Sha1> = from_base_36(b"phoiac9h4m842xq45sp7s6u21eteeq1");

/// The revision, and the parent that it names. Its author and text are added to `history`.
pub(super) fn read(
    xml: &mut Xml,
    lines: &mut LineMatcher,
    history: &mut History,
) -> Result<(Revision, Option<RevisionId>), ExportError> {
    let (mut id, mut timestamp, mut author, mut size, mut sha1) = (None, None, None, None, None);
    let (mut parent, mut minor, mut has_text, mut is_blank) = (None, false, false, false);
    let mut comment = Some(Box::default());
    let mut text = Text::NotFetched;
    while let Some(name) = xml.child()? {
        match name {
            Name::Id => id = Some(xml.parsed("revision id")?),
            Name::Parentid => parent = xml.text()?.trim().parse().ok().filter(|&id| id != 0),
            Name::Timestamp => timestamp = Some(xml.parsed::<DateTime<Utc>>("timestamp")?.timestamp()),
            Name::Contributor => {
                while let Some(name) = xml.child()? {
                    match name {
                        Name::Author => author = Some(history.authors.add(&tidy(&xml.text()?))),
                        _ => xml.skip()?,
                    }
                }
            }
            Name::Minor => {
                minor = true;
                xml.skip()?;
            }
            Name::Comment => {
                let is_hidden = xml.attribute("deleted").is_some();
                comment = Some(xml.text()?.trim().into()).filter(|_| !is_hidden);
            }
            Name::Text if std::mem::replace(&mut has_text, true) => {
                return Err(xml.malformed("a revision has two texts"));
            }
            Name::Text => {
                size = xml.attribute("bytes").and_then(|bytes| bytes.parse().ok());
                let is_hidden = xml.attribute("deleted").is_some();
                // A stub points to its text, or gives only its size.
                let is_stub = size.map_or_else(|| xml.attribute("id").is_some(), |size| size > 0);
                let position = xml.input().position();
                let raw = xml.raw()?;
                if is_hidden {
                    (text, size) = (Text::Hidden, size.filter(|&size| size > 0));
                } else if raw.is_empty() || (is_stub && raw.trim_ascii().is_empty() && size != Some(raw.len() as u32)) {
                    is_blank = !is_stub;
                } else {
                    let (id, bytes) = lines.add(raw, &mut history.texts, position)?;
                    (text, size) = (Text::Present(id), Some(bytes));
                }
            }
            Name::Sha1 => sha1 = from_base_36(xml.raw()?.trim_ascii()),
            _ => xml.skip()?,
        }
    }
    // A text that the wiki failed to load is exported empty, under the hash of what it should be.
    if is_blank && (sha1.is_none() || sha1 == EMPTY) {
        text = Text::Present(history.texts.add(""));
    }
    let revision = Revision {
        id: id.ok_or_else(|| xml.malformed("a revision has no id"))?,
        timestamp: timestamp.ok_or_else(|| xml.malformed("a revision has no timestamp"))?,
        author: author.unwrap_or_else(|| history.authors.add("")),
        minor,
        comment,
        size,
        sha1: sha1.filter(|_| text != Text::Hidden),
        tags: Tags::default(),
        text,
    };
    Ok((revision, parent))
}

/// Exports write a hash as 31 digits in base 36.
const fn from_base_36(digits: &[u8]) -> Option<Sha1> {
    if digits.len() != 31 {
        return None;
    }
    // The number is `high · 2^80 + low`, which leaves each half room for the carry.
    let (mut high, mut low, mut at) = (0u128, 0u128, 0);
    while at < digits.len() {
        let Some(digit) = (digits[at] as char).to_digit(36) else { return None };
        low = low * 36 + digit as u128;
        high = high * 36 + (low >> 80);
        low &= (1 << 80) - 1;
        at += 1;
    }
    let mut hash = [0; 20];
    let (first, second) = hash.split_at_mut(10);
    first.copy_from_slice(high.to_be_bytes().split_at(6).1);
    second.copy_from_slice(low.to_be_bytes().split_at(6).1);
    Some(hash)
}
