//! Features from the shape of an edit summary. None depends on its language.

use super::feature::share;
use super::{Feature as F, Row, UNKNOWN};
use crate::history::History;

/// After this many edits in a row without a summary, the source is taken to have dropped summaries.
const SILENT_EDITS: usize = 50;

pub(super) struct Reader<'a> {
    history: &'a History,
    silent: usize,
}

/// What the author wrote, without the `/* section */` that the wiki puts first.
fn own_words(summary: &str) -> &str {
    summary.strip_prefix("/*").and_then(|rest| rest.split_once("*/")).map_or(summary, |(_, rest)| rest).trim()
}

impl<'a> Reader<'a> {
    pub fn new(history: &'a History) -> Self {
        Self { history, silent: 0 }
    }

    #[inline(never)]
    pub fn read(&mut self, at: usize, run_start: usize, row: &mut Row) {
        let revisions = self.history.revisions();
        let Some(summary) = revisions[at].comment.as_deref() else { return };
        self.silent = if summary.is_empty() { self.silent + 1 } else { 0 };
        if self.silent > SILENT_EDITS.min(at) {
            return;
        }
        let own = own_words(summary);
        let (mut length, mut letters, mut capitals, mut spaces) = (0u32, 0u32, 0u32, 0u32);
        for character in own.chars() {
            length += 1;
            letters += u32::from(character.is_alphabetic());
            capitals += u32::from(character.is_uppercase());
            spaces += u32::from(character == ' ');
        }
        let previous = run_start.checked_sub(1).map(|previous| &revisions[previous]);
        let previous_length =
            previous.and_then(|previous| previous.comment.as_deref()).map(|text| own_words(text).len());
        row.set([
            (F::Minor, revisions[at].minor.into()),
            (F::SummaryLength, length as f32),
            (F::SummaryWords, spaces as f32),
            (F::SummarySection, summary.starts_with("/*").into()),
            (F::SummaryLink, own.contains("[[").into()),
            (F::SummaryCapitals, share(capitals as f32, letters as f32)),
            (F::SummaryMarks, share((length - letters - spaces) as f32, length as f32)),
            (F::SummaryRepeated, (run_start < at && revisions[at - 1].comment == revisions[at].comment).into()),
            (F::PreviousSummaryLength, previous_length.map_or(UNKNOWN, |length| length as f32)),
        ]);
    }
}
