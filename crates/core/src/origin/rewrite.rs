//! The changed lines of one edit, laid out as two rows of tokens.

use std::ops::Range;

use super::TokenId;
use crate::text::diff::{Hunk, Run, equal_runs};
use crate::text::{Symbol, count_words};

/// Stands for the line break after each line, and for a token not yet identified.
pub(super) const NO_TOKEN: TokenId = TokenId::MAX;

/// One side of an edit. Each line is followed by [`Symbol::NEWLINE`].
#[derive(Debug, Default)]
pub(super) struct Side {
    pub symbols: Vec<Symbol>,
    pub tokens: Vec<TokenId>,
    /// Whether the token's counterpart has been found.
    pub matched: Vec<bool>,
    /// Each line's place in its version, and its tokens here.
    pub lines: Vec<(usize, Range<usize>)>,
}

impl Side {
    pub fn clear(&mut self) {
        self.symbols.clear();
        self.tokens.clear();
        self.matched.clear();
        self.lines.clear();
    }

    /// Closes a line whose symbols were just appended.
    pub fn end_line(&mut self, place: usize) {
        self.lines.push((place, self.matched.len()..self.symbols.len()));
        self.symbols.push(Symbol::NEWLINE);
        self.tokens.resize(self.symbols.len(), NO_TOKEN);
        self.matched.resize(self.symbols.len(), false);
    }

    /// The stretches within `range` that are still unmatched.
    pub fn gaps(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut at = range.start;
        std::iter::from_fn(move || {
            let find = |matched: bool, from: usize| {
                let flags = bytemuck::cast_slice(&self.matched[from..range.end]);
                memchr::memchr(matched.into(), flags).map(|steps| from + steps)
            };
            let start = find(false, at)?;
            at = find(true, start).unwrap_or(range.end);
            Some(start..at)
        })
    }

    pub fn all_gaps(&self) -> impl Iterator<Item = Range<usize>> {
        self.gaps(0..self.symbols.len())
    }

    pub fn words(&self, range: Range<usize>) -> u32 {
        count_words(&self.symbols[range])
    }
}

/// Kept from edit to edit for the sake of its buffers.
#[derive(Debug, Default)]
pub(super) struct Rewrite {
    pub old: Side,
    pub new: Side,
    /// Each stretch of changed lines, in tokens.
    pub hunks: Vec<Hunk>,
}

impl Rewrite {
    /// The equal runs of each hunk.
    pub fn plain_diff(&self) -> Vec<Vec<Run>> {
        self.hunks.iter().map(|hunk| equal_runs(&self.old.symbols, &self.new.symbols, hunk)).collect()
    }

    /// The words that a plain diff inserts and deletes.
    pub fn count_changes(&self, diff: &[Vec<Run>]) -> (u32, u32) {
        let changes = diff.iter().flat_map(|runs| runs.windows(2)).map(|pair| pair[0].until(pair[1]));
        changes.fold((0, 0), |(inserted, deleted), change| {
            (inserted + self.new.words(change.new), deleted + self.old.words(change.old))
        })
    }
}
