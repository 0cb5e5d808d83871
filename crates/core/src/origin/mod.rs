//! Which revision first wrote each word.
//!
//! Every token that is written gets an id, which follows it through moves, removal and restoration. A version is a
//! list of *traced lines*: immutable rows of token ids that versions share. An edit touches only the lines it changed,
//! and a text seen before gets back exactly the tokens it had.

pub(crate) mod anchors;
mod copies;
mod graveyard;
mod matcher;
mod moves;
mod rewrite;
mod store;
mod tracer;

use std::ops::Range;

use crate::history::{History, LineId, Reverts};
use crate::intern::{Sequences, Slices};
use crate::text::{Kind, Lexicon, MOST_SPELLINGS};
use store::{State, Store};

/// Names one written token. Ids rise in order of writing.
pub type TokenId = u32;

/// Names one traced line. Ids rise in order of creation.
pub type TracedLineId = u32;

/// What is known of one token.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    symbol: crate::text::Symbol,
    origin: u32,
    removed_at: u32,
    kind: Kind,
    state: State,
    disputes: u8,
    is_indexed: bool,
    is_copied: bool,
}

impl Token {
    /// The position of the revision that wrote it.
    pub fn origin(self) -> usize {
        self.origin as usize
    }

    pub(crate) fn symbol(self) -> crate::text::Symbol {
        self.symbol
    }

    /// Whether it is a word, not markup or punctuation.
    pub fn is_word(self) -> bool {
        self.symbol.is_word()
    }

    /// The kind of text that it was written in.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// The position of the revision that removed it for good. This looks at the whole history.
    pub fn removed_at(self) -> Option<usize> {
        (self.state != State::Alive).then_some(self.removed_at as usize)
    }

    /// How often it was removed, other than by blanking, and put back. This looks at the whole history.
    pub fn disputes(self) -> u32 {
        self.disputes.into()
    }
}

/// Neighbouring tokens of one traced line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// The line.
    pub line: TracedLineId,
    /// Which of its tokens.
    pub tokens: Range<u32>,
}

/// What one revision did to the latest text before it. Counts are of words.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// The position of that earlier text: the one just before, unless texts are missing. The first text has none.
    pub base: Option<usize>,
    /// The size of the version it made.
    pub words: u32,
    /// Inserted, by a plain diff, in which a move is a deletion and an insertion.
    pub inserted: u32,
    /// Deleted, by the same diff.
    pub deleted: u32,
    /// Written for the first time.
    pub written_words: u32,
    /// Brought back from an earlier version.
    pub restored_words: u32,
    /// Taken out of the page, not just moved.
    pub removed_words: u32,
    /// The tokens written for the first time, in reading order.
    pub written: Range<TokenId>,
    /// The tokens taken out of the page, in reading order.
    pub removed: Vec<Stretch>,
    version: u32,
}

/// A page's history holds more spellings than can be numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the page passes the limit of {MOST_SPELLINGS} different words")]
pub struct TooManyWords;

/// The tokens of every version of a page.
#[derive(Debug, Default)]
pub struct Trace {
    lexicon: Lexicon,
    store: Store,
    versions: Sequences,
    edits: Vec<Option<Edit>>,
    /// For each position, the traced lines that left and then those that arrived.
    changes: Slices<Vec<TracedLineId>>,
}

impl Trace {
    /// Follows every token through the history. What is found for a revision never depends on later ones.
    pub fn new(history: &History, reverts: &Reverts) -> Result<Self, TooManyWords> {
        tracer::trace(history, reverts, MOST_SPELLINGS)
    }

    /// What the revision at this position did, if its text is present.
    pub fn edit(&self, at: usize) -> Option<&Edit> {
        self.edits[at].as_ref()
    }

    /// The traced lines of the version at this position, without blank lines. Empty if its text is missing.
    pub fn version(&self, at: usize) -> Vec<TracedLineId> {
        self.edit(at).map_or_else(Vec::new, |edit| self.versions.items(edit.version))
    }

    /// The tokens of the version at this position, one for each of [`text::tokens`](crate::text::tokens).
    pub fn version_tokens(&self, at: usize) -> impl Iterator<Item = TokenId> {
        self.version(at).into_iter().flat_map(|line| self.line_tokens(line).iter().copied())
    }

    /// The traced lines that this revision took out, whether it changed or removed them.
    pub fn lines_gone(&self, at: usize) -> &[TracedLineId] {
        self.changes.get(2 * at as u32)
    }

    /// The traced lines that this revision put in.
    pub fn lines_come(&self, at: usize) -> &[TracedLineId] {
        self.changes.get(2 * at as u32 + 1)
    }

    /// A traced line's tokens.
    pub fn line_tokens(&self, line: TracedLineId) -> &[TokenId] {
        self.store.line_tokens(line)
    }

    /// A traced line's text, in the history's store.
    pub fn line_text(&self, line: TracedLineId) -> LineId {
        self.store.lines[line as usize].text
    }

    /// The position of the revision that made this traced line.
    pub fn line_origin(&self, line: TracedLineId) -> usize {
        self.store.lines[line as usize].origin as usize
    }

    /// How many traced lines there are.
    pub fn line_count(&self) -> usize {
        self.store.lines.len()
    }

    /// The tokens of a stretch.
    pub fn stretch_tokens(&self, stretch: &Stretch) -> &[TokenId] {
        &self.line_tokens(stretch.line)[stretch.tokens.start as usize..stretch.tokens.end as usize]
    }

    /// What is known of a token.
    pub fn token(&self, token: TokenId) -> Token {
        self.store.tokens[token as usize]
    }

    /// How many tokens were ever written.
    pub fn token_count(&self) -> usize {
        self.store.tokens.len()
    }

    /// A token's text.
    pub fn spelling(&self, token: TokenId) -> &str {
        self.lexicon.spelling(self.token(token).symbol)
    }

    /// The bytes of each token in the line or version that they make up. This is far quicker than segmenting again.
    pub fn place(
        &self,
        text: &str,
        tokens: impl Iterator<Item = TokenId>,
    ) -> impl Iterator<Item = (Range<usize>, Token)> {
        let mut end = 0;
        tokens.map(move |token| {
            let spelling = self.spelling(token).as_bytes();
            // Only white space lies between two tokens.
            let fits = |&start: &usize| text.as_bytes()[start..].starts_with(spelling);
            let start = (end..text.len()).find(fits).expect("the tokens come from this text");
            end = start + spelling.len();
            (start..end, self.token(token))
        })
    }
}
