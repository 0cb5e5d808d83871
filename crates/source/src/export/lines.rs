//! Stores a text at the cost of its changes, by comparing its raw XML with that of the revision before.

use revtrust_core::common_prefix;
use revtrust_core::history::{LineId, TextId, Texts};

use super::ExportError;
use super::xml::decode;

/// How many much shorter texts in a row are taken for vandalism that will be undone.
const PATIENCE: u32 = 4;

/// A text in both forms.
#[derive(Default)]
struct Lines {
    /// The escaped text, with a `\n` after every line.
    raw: Vec<u8>,
    ids: Vec<LineId>,
    /// Where each line ends in `raw`, after its `\n`.
    ends: Vec<u32>,
    /// The same places in the decoded text.
    decoded_ends: Vec<u32>,
}

impl Lines {
    fn clear(&mut self) {
        self.ids.clear();
        self.ends.clear();
        self.decoded_ends.clear();
    }

    /// Where a line starts, raw and decoded.
    fn start(&self, line: usize) -> (u32, u32) {
        line.checked_sub(1).map_or((0, 0), |before| (self.ends[before], self.decoded_ends[before]))
    }

    fn end(&self) -> (u32, u32) {
        self.start(self.ids.len())
    }

    /// Takes over the lines of `base`, from `first` on, that come next in this text too. Returns how many.
    fn copy_matching(&mut self, base: &Self, first: usize) -> usize {
        if first >= base.ids.len() {
            return 0;
        }
        let ((from, decoded_from), (to, decoded_to)) = (base.start(first), self.end());
        let same_until = from + common_prefix(&base.raw[from as usize..], &self.raw[to as usize..]) as u32;
        let lines = first..first + base.ends[first..].partition_point(|&end| end <= same_until);
        self.ids.extend_from_slice(&base.ids[lines.clone()]);
        self.ends.extend(base.ends[lines.clone()].iter().map(|end| end - from + to));
        self.decoded_ends.extend(base.decoded_ends[lines.clone()].iter().map(|end| end - decoded_from + decoded_to));
        lines.len()
    }
}

/// Remembers the last text of a page, so that only changed lines are validated, unescaped and hashed.
#[derive(Default)]
pub(super) struct LineMatcher {
    base: Lines,
    next: Lines,
    /// For each line id, a place where it has stood in a base. It is a hint: the bytes are always compared.
    places: Vec<u32>,
    short_texts: u32,
}

impl LineMatcher {
    /// Starts on another page, whose line ids mean something else.
    pub fn forget(&mut self) {
        self.base.clear();
        self.base.raw.clear();
        self.places.clear();
    }

    /// Stores the escaped text in `raw`, leaving a spare buffer there. Returns its id and its size in bytes.
    pub fn add(&mut self, raw: &mut Vec<u8>, texts: &mut Texts, position: u64) -> Result<(TextId, u32), ExportError> {
        let Self { base, next, places, .. } = self;
        std::mem::swap(raw, &mut next.raw);
        next.raw.push(b'\n');
        next.clear();
        let mut expected = 0;
        loop {
            expected += next.copy_matching(base, expected);
            let (start, decoded_start) = next.end();
            let rest = &next.raw[start as usize..];
            let Some(length) = memchr::memchr(b'\n', rest) else { break };
            let line = decode(&rest[..length], position + u64::from(start))?;
            if line.len() < length && line.contains('\n') {
                // A line end written as `&#10;`: raw lines and real ones do not correspond.
                let text = decode(&next.raw[..next.raw.len() - 1], position)?;
                return Ok((texts.add(&text), text.len() as u32));
            }
            let id = texts.add_line(&line);
            let place = places.get(id as usize).map(|&place| place as usize);
            expected = place.filter(|&place| base.ids.get(place) == Some(&id)).unwrap_or(expected) + 1;
            next.ids.push(id);
            next.ends.push(start + length as u32 + 1);
            next.decoded_ends.push(decoded_start + line.len() as u32 + 1);
        }
        let stored = (texts.add_lines(&next.ids), next.end().1 - 1);
        self.advance();
        Ok(stored)
    }

    /// Makes the new text the base, unless it looks like a blanking: what restores that matches the old base.
    fn advance(&mut self) {
        if self.next.raw.len() < self.base.raw.len() / 2 && self.short_texts < PATIENCE {
            self.short_texts += 1;
            return;
        }
        self.short_texts = 0;
        std::mem::swap(&mut self.base, &mut self.next);
        let known = self.base.ids.iter().max().map_or(0, |&id| id as usize + 1);
        self.places.resize(self.places.len().max(known), 0);
        for (place, &id) in self.base.ids.iter().enumerate() {
            self.places[id as usize] = place as u32;
        }
    }
}
