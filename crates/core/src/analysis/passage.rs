//! "Can I cite this?": the record of any passage of the last version.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Analysis;
use super::surroundings::surroundings;
use super::version::PlacedWord;
use crate::order::sort_by_number;
use crate::report::{Passage, Share};
use crate::text::Kind;
use crate::trust::draws::round;

const MOST_WEAKEST: usize = 12;
/// How far below the passage's best word a word must be to count as weak.
const WEAKER_BY: f64 = 0.02;

impl Analysis {
    /// The record of the words that these bytes of the last version touch, if there are any.
    pub fn passage(&self, bytes: Range<usize>) -> Option<Passage> {
        let version = self.version()?;
        let first = version.words.partition_point(|word| word.bytes.end <= bytes.start);
        let last =
            version.words.partition_point(|word| word.bytes.start < bytes.end.max(bytes.start.saturating_add(1)));
        let words = version.words.get(first..last)?;
        let (start, end) = (words.first()?.bytes.start, words.last()?.bytes.end);
        let trust = |word: &PlacedWord| self.group(word).trust;

        let best = words.iter().map(trust).fold(0.0, f64::max);
        let mut weakest: Vec<&PlacedWord> = words.iter().filter(|word| trust(word) < best - WEAKER_BY).collect();
        sort_by_number(&mut weakest, |word| trust(word));
        weakest.truncate(MOST_WEAKEST);

        let paragraph_end = version.text[end..].find('\n').map_or(version.text.len(), |length| end + length);
        let mut onwards = version.words[first..].iter().take_while(|word| word.bytes.start < paragraph_end);
        Some(Passage {
            start: start as u32,
            end: end as u32,
            text: version.text[start..end].to_owned(),
            around: surroundings(&version.text, start..end),
            trust: round(self.mean_trust(words)),
            shares: (shares(words.iter().map(|word| word.token.origin())).into_iter())
                .map(|(origin, words)| Share {
                    origin: self.id(origin),
                    words,
                    or_earlier: self.may_be_earlier(origin),
                })
                .collect(),
            weakest: weakest.into_iter().map(|word| self.report_word(version, word, trust(word))).collect(),
            reviews: words.iter().map(|word| self.group(word).age).min()?,
            disputes: words.iter().map(|word| word.token.disputes()).max()?,
            has_reference: onwards.any(|word| self.group(word).kind == Kind::Reference),
        })
    }
}

/// How often each origin occurs, commonest first.
pub(super) fn shares(origins: impl Iterator<Item = usize>) -> Vec<(usize, u32)> {
    let mut counts = BTreeMap::new();
    origins.for_each(|origin| *counts.entry(origin).or_insert(0) += 1);
    let mut shares: Vec<(usize, u32)> = counts.into_iter().collect();
    sort_by_number(&mut shares, |&(_, words)| -f64::from(words));
    shares
}
