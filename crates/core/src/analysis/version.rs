//! The last version's words, each placed in the wikitext and in the model.

use std::ops::Range;

use super::Analysis;
use crate::order::sort_by_number;
use crate::origin::Token;
use crate::report::Word;
use crate::trust::draws::round;
use crate::trust::survival::Group;

pub(super) struct PlacedWord {
    pub bytes: Range<usize>,
    pub token: Token,
    /// Which of the snapshot's groups it is in.
    pub group: usize,
}

pub(super) struct Version {
    pub text: String,
    pub words: Vec<PlacedWord>,
}

impl Version {
    pub fn new(analysis: &Analysis) -> Option<Self> {
        let (trace, at) = (&analysis.trace, analysis.last());
        let text = analysis.history.text(at)?;
        let groups = analysis.survival.snapshot.groups.iter().enumerate();
        let words = (trace.place(&text, trace.version_tokens(at)))
            .filter(|(_, token)| token.is_word())
            .zip(groups.flat_map(|(index, group)| std::iter::repeat_n(index, group.words as usize)))
            .map(|((bytes, token), group)| PlacedWord { bytes, token, group })
            .collect();
        Some(Self { text, words })
    }
}

impl Analysis {
    pub(super) fn group(&self, word: &PlacedWord) -> &Group {
        &self.survival.snapshot.groups[word.group]
    }

    pub(super) fn mean_trust<'a>(&self, words: impl IntoIterator<Item = &'a PlacedWord>) -> f64 {
        let (sum, count) =
            words.into_iter().fold((0.0, 0.0), |(sum, count), word| (sum + self.group(word).trust, count + 1.0));
        sum / count
    }

    /// Whether revisions that may have written the words first seen at this position went unread.
    pub(super) fn may_be_earlier(&self, origin: usize) -> bool {
        self.counts[origin].estimated || (origin == 0 && self.history.provenance.starts_late)
    }

    pub(super) fn report_word(&self, version: &Version, word: &PlacedWord, trust: f64) -> Word {
        Word {
            text: version.text[word.bytes.clone()].into(),
            start: word.bytes.start as u32,
            origin: self.id(word.token.origin()),
            trust: round(trust),
            or_earlier: self.may_be_earlier(word.token.origin()),
        }
    }
}

/// The group that holds the median word.
pub(super) fn median(groups: &[Group], value: impl Fn(&Group) -> f64) -> Option<&Group> {
    let mut sorted: Vec<(f64, &Group)> = groups.iter().map(|group| (value(group), group)).collect();
    sort_by_number(&mut sorted, |item| item.0);
    let (half, mut seen) = (groups.iter().map(|group| group.words).sum::<u32>().div_ceil(2), 0);
    sorted.into_iter().map(|(_, group)| group).find(|group| {
        seen += group.words;
        seen >= half
    })
}
