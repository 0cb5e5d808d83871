//! Counts of what edits did to the text, which add up over a run.

use super::feature::share;
use super::vocabulary::Vocabulary;
use super::{Feature as F, Row};
use crate::origin::{TokenId, Trace};
use crate::text::Kind;

/// The tokens on one side of a change.
#[derive(Default)]
pub(super) struct Side {
    pub places: f32,
    pub words: f32,
    tokens: f32,
    kinds: [f32; Kind::COUNT],
    links: f32,
    tags: f32,
    markup: f32,
    /// Opened less closed, for square, curly and angle brackets.
    open: [f32; 3],
    numbers: f32,
    /// The sum of each word's frequency in the article, on a log scale.
    familiarity: f32,
}

/// The spelling of what was inserted.
#[derive(Default)]
pub(super) struct Writing {
    letters: f32,
    capitals: f32,
    capital_words: f32,
    capitalised: f32,
    exclamations: f32,
    punctuation: f32,
    quotes: f32,
    addresses: f32,
    longest_repeat: f32,
    longest_word: f32,
    strange: f32,
    strange_short: f32,
    open_ends: f32,
    at_line_start: f32,
    at_line_end: f32,
    pub repeated: f32,
}

impl Side {
    /// Adds neighbouring tokens of a line. `own` is how often the vocabulary holds them on their own account.
    pub fn add(&mut self, trace: &Trace, vocabulary: &Vocabulary, place: &Place, own: i32) {
        self.places += 1.0;
        for &id in place.tokens {
            let token = trace.token(id);
            self.tokens += 1.0;
            if token.is_word() {
                self.words += 1.0;
                self.kinds[token.kind() as usize] += 1.0;
                self.numbers += f32::from(trace.spelling(id).starts_with(char::is_numeric));
                self.familiarity +=
                    ((vocabulary.count(id) - own).max(0) + 1).ilog2() as f32 + f32::from(vocabulary.count(id) > own);
                continue;
            }
            let byte = token.symbol().byte();
            self.markup += f32::from(b"[]{}<>|=".contains(&byte));
            self.links += f32::from(byte == b'[');
            self.tags += f32::from(matches!(byte, b'{' | b'<'));
            if let Some(bracket) = b"[]{}<>".iter().position(|&bracket| bracket == byte) {
                self.open[bracket / 2] += if bracket % 2 == 0 { 1.0 } else { -1.0 };
            }
        }
    }

    fn share_of(&self, kinds: &[Kind]) -> f32 {
        share(kinds.iter().map(|&kind| self.kinds[kind as usize]).sum(), self.words)
    }
}

/// Neighbouring tokens of a line, with the rest of the line on each side.
pub(super) struct Place<'a> {
    pub before: &'a [TokenId],
    pub tokens: &'a [TokenId],
    pub after: &'a [TokenId],
}

impl Writing {
    pub fn add(&mut self, trace: &Trace, vocabulary: &Vocabulary, place: &Place) {
        for id in place.tokens {
            let (token, spelling) = (trace.token(*id), trace.spelling(*id));
            if token.is_word() {
                self.add_word(spelling, vocabulary.count(*id) == 0);
            } else {
                self.exclamations += f32::from(spelling.starts_with(['!', '?', '！', '？', '¡', '¿', '؟']));
                self.punctuation += f32::from(spelling.starts_with([',', '.', ';', '(', '，', '。', '、', '،', '।']));
                self.quotes += f32::from(spelling == "'");
            }
        }
        let ends_in_word = place
            .tokens
            .last()
            .map(|&id| trace.token(id))
            .is_some_and(|last| last.is_word() && last.kind() == Kind::Prose);
        self.open_ends += f32::from(place.after.is_empty() && ends_in_word);
        self.at_line_start += f32::from(place.before.is_empty());
        self.at_line_end += f32::from(place.after.is_empty());
    }

    fn add_word(&mut self, word: &str, is_strange: bool) {
        let (mut letters, mut capitals, mut repeat, mut last) = (0.0, 0.0, 0.0, ' ');
        for letter in word.chars().filter(|letter| letter.is_alphabetic()) {
            letters += 1.0;
            capitals += f32::from(letter.is_uppercase());
            repeat = if letter == last { repeat + 1.0 } else { 1.0 };
            self.longest_repeat = self.longest_repeat.max(repeat);
            last = letter;
        }
        self.letters += letters;
        self.capitals += capitals;
        self.capital_words += f32::from(letters > 1.0 && capitals >= letters);
        self.capitalised += f32::from(word.starts_with(char::is_uppercase));
        self.longest_word = self.longest_word.max(letters);
        self.addresses += f32::from(matches!(word, "http" | "https"));
        if is_strange && letters > 0.0 {
            self.strange += 1.0;
            self.strange_short += f32::from(letters <= 5.0);
        }
    }
}

pub(super) fn write_features(inserted: &Side, removed: &Side, writing: &Writing, row: &mut Row) {
    let for_each_word = |count| share(count, inserted.words);
    let for_each_place = |count| share(count, inserted.places);
    let imbalance = inserted.open.iter().zip(removed.open).map(|(inserted, removed)| (inserted - removed).abs()).sum();
    row.set([
        (F::InsertedPlaces, inserted.places),
        (F::RemovedPlaces, removed.places),
        (F::InsertedProse, inserted.share_of(&[Kind::Prose])),
        (F::InsertedCited, inserted.share_of(&[Kind::Reference, Kind::Template, Kind::Tag])),
        (F::InsertedHeading, inserted.share_of(&[Kind::Heading])),
        (F::InsertedList, inserted.share_of(&[Kind::List, Kind::Field])),
        (F::InsertedLinkLine, inserted.share_of(&[Kind::Link])),
        (F::RemovedProse, removed.share_of(&[Kind::Prose])),
        (F::RemovedHeading, removed.kinds[Kind::Heading as usize]),
        (F::InsertedLinks, inserted.links),
        (F::InsertedTags, inserted.tags),
        (F::InsertedMarkupShare, share(inserted.markup, inserted.tokens)),
        (F::InsertedAddresses, writing.addresses),
        (F::RemovedMarkup, removed.markup - inserted.markup),
        (F::Imbalance, imbalance),
        (F::InsertedNumbers, for_each_word(inserted.numbers)),
        (F::NumbersChanged, inserted.numbers.min(removed.numbers)),
        (F::Capitals, share(writing.capitals, writing.letters)),
        (F::CapitalWords, writing.capital_words),
        (F::Capitalised, for_each_word(writing.capitalised)),
        (F::Exclamations, writing.exclamations),
        (F::Punctuation, share(writing.punctuation, inserted.tokens)),
        (F::Quotes, writing.quotes),
        (F::LongestRepeat, writing.longest_repeat),
        (F::LongestWord, writing.longest_word),
        (F::MeanWordLength, for_each_word(writing.letters)),
        (F::RepeatedWords, for_each_word(writing.repeated)),
        (F::StrangeWords, writing.strange),
        (F::StrangeShare, for_each_word(writing.strange)),
        (F::StrangeShortWords, for_each_word(writing.strange_short)),
        (F::Familiarity, for_each_word(inserted.familiarity)),
        (F::RemovedFamiliarity, share(removed.familiarity, removed.words)),
        (F::OpenEnds, writing.open_ends),
        (F::AtLineStart, for_each_place(writing.at_line_start)),
        (F::AtLineEnd, for_each_place(writing.at_line_end)),
    ]);
}
