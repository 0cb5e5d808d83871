//! The passages that were removed and have not come back.

use std::ops::Range;

use super::Analysis;
use super::passage::shares;
use crate::origin::{Stretch, Token, TracedLineId};
use crate::report::RemovedPassage;

impl Analysis {
    /// Every removed passage, the latest removal first. A passage never spans lines.
    pub fn removed(&self) -> Vec<RemovedPassage> {
        let mut placer = Placer::default();
        self.removed_stretches().filter_map(|(at, stretch)| self.removed_passage(at, &stretch, &mut placer)).collect()
    }

    /// What is still gone of each stretch that an edit removed, with that edit's position.
    pub(super) fn removed_stretches(&self) -> impl Iterator<Item = (usize, Stretch)> {
        let edits = (0..=self.last()).rev().filter_map(|at| Some((at, self.trace.edit(at)?)));
        edits.flat_map(|(at, edit)| edit.removed.iter().map(move |stretch| (at, stretch))).flat_map(
            move |(at, stretch)| {
                let is_gone = move |token| self.trace.token(token).removed_at() == Some(at);
                let mut end = stretch.tokens.start;
                let parts = self.trace.stretch_tokens(stretch).chunk_by(move |&a, &b| is_gone(a) == is_gone(b));
                parts.filter_map(move |part| {
                    end += part.len() as u32;
                    is_gone(part[0]).then(|| (at, Stretch { line: stretch.line, tokens: end - part.len() as u32..end }))
                })
            },
        )
    }

    /// `None` for a stretch of markup alone.
    pub(super) fn removed_passage(&self, at: usize, stretch: &Stretch, placer: &mut Placer) -> Option<RemovedPassage> {
        let removed = self.trace.stretch_tokens(stretch).iter().map(|&token| self.trace.token(token));
        let &(origin, _) = shares(removed.filter(|token| token.is_word()).map(Token::origin)).first()?;
        let line = self.history.texts.line(self.trace.line_text(stretch.line));
        if placer.line.replace(stretch.line) != Some(stretch.line) {
            let tokens = self.trace.line_tokens(stretch.line).iter().copied();
            placer.bytes = self.trace.place(line, tokens).map(|(bytes, _)| bytes).collect();
        }
        let (start, end) =
            (placer.bytes[stretch.tokens.start as usize].start, placer.bytes[stretch.tokens.end as usize - 1].end);
        Some(RemovedPassage { text: line[start..end].to_owned(), origin: self.id(origin), removed_by: self.id(at) })
    }
}

/// Where the tokens of the latest line start and end, since one long line may hold many passages.
#[derive(Default)]
pub(super) struct Placer {
    line: Option<TracedLineId>,
    bytes: Vec<Range<usize>>,
}
