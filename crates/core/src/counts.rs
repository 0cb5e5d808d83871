//! Each revision's size and change in words: counted where the texts are present, and estimated from bytes elsewhere.

use crate::history::{History, Recurrence, Reverts};
use crate::origin::Trace;

/// Bytes of wikitext for each word, until the page's own text shows better.
const TYPICAL_WORD_BYTES: f64 = 7.5;
/// A shorter text says too little about the page's language.
const REPRESENTATIVE_WORDS: u32 = 50;
/// The paper calls a revision major when it inserts or deletes more than this share of the text.
const MAJOR_SHARE: f64 = 0.1;

/// Always, `words` is the previous `words`, plus `inserted`, less `deleted`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub words: u32,
    pub inserted: u32,
    pub deleted: u32,
    pub estimated: bool,
}

impl Counts {
    pub fn words_before(self) -> u32 {
        self.words + self.deleted - self.inserted
    }

    /// Of the version that the edit made.
    pub fn inserted_share(self) -> f64 {
        f64::from(self.inserted) / f64::from(self.words.max(1))
    }

    /// Of the version before.
    pub fn deleted_share(self) -> f64 {
        f64::from(self.deleted) / f64::from(self.words_before().max(1))
    }

    pub fn is_major(self) -> bool {
        self.inserted_share().max(self.deleted_share()) > MAJOR_SHARE
    }
}

pub(crate) fn count(history: &History, reverts: &Reverts, trace: &Trace) -> Vec<Counts> {
    let mut counts: Vec<Counts> = Vec::with_capacity(history.revisions().len());
    // The latest text's words and bytes, and what has been estimated since.
    let (mut known_words, mut known_bytes, mut word_bytes) = (0.0, 0.0, TYPICAL_WORD_BYTES);
    let mut guessed = Counts::default();
    for (at, revision) in history.revisions().iter().enumerate() {
        let before = counts.last().map_or(0, |last| last.words);
        let edit = trace.edit(at);
        let (words, replaced) = if let Some(edit) = edit {
            (known_words, known_bytes) = (f64::from(edit.words), revision.size.map_or(0.0, f64::from));
            if edit.words >= REPRESENTATIVE_WORDS {
                word_bytes = (known_bytes / known_words).max(1.0);
            }
            let (inserted, deleted) = (guessed.inserted, guessed.deleted);
            (edit.words, edit.inserted.saturating_sub(inserted).min(edit.deleted.saturating_sub(deleted)))
        } else if let Some(earlier) = reverts.same_as(at) {
            (counts[earlier].words, 0)
        } else {
            let estimate = |bytes: u32| {
                let words = (known_words + (f64::from(bytes) - known_bytes) / word_bytes).round();
                if bytes == 0 { 0 } else { (words as u32).clamp(1, bytes) }
            };
            let words = revision.size.map_or(before, estimate);
            // A new hash with the same size still changed something.
            let changed = revision.sha1.is_some() && reverts.recurrence(at) == Recurrence::New;
            (words, u32::from(changed && words == before))
        };
        let replaced = replaced.min(words).min(before);
        let here = Counts {
            words,
            inserted: replaced + words.saturating_sub(before),
            deleted: replaced + before.saturating_sub(words),
            estimated: edit.is_none_or(|edit| edit.base != at.checked_sub(1)),
        };
        guessed.inserted = if edit.is_some() { 0 } else { guessed.inserted.saturating_add(here.inserted) };
        guessed.deleted = if edit.is_some() { 0 } else { guessed.deleted.saturating_add(here.deleted) };
        counts.push(here);
    }
    counts
}
