//! Every token and traced line made so far, and which tokens are in the page now.

use std::ops::Range;

use super::{Token, TokenId, TracedLineId};
use crate::history::LineId;
use crate::intern::Slices;
use crate::text::{Kind, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// In the page. No other place may take it, so a copy is new text.
    Alive,
    /// In a line that the current edit changes, and not yet found in the new text.
    Loose,
    /// Removed.
    Dead,
    /// Removed with most of the page, which says nothing about the token itself.
    Blanked,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TracedLine {
    pub text: LineId,
    pub origin: u32,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    pub tokens: Vec<Token>,
    pub lines: Vec<TracedLine>,
    line_tokens: Slices<Vec<TokenId>>,
    /// Words brought back since the current edit began.
    pub restored_words: u32,
}

impl Store {
    pub fn line_tokens(&self, line: TracedLineId) -> &[TokenId] {
        self.line_tokens.get(line)
    }

    pub fn symbol(&self, token: TokenId) -> Symbol {
        self.tokens[token as usize].symbol
    }

    pub fn state(&self, token: TokenId) -> State {
        self.tokens[token as usize].state
    }

    pub fn is_free(&self, token: TokenId) -> bool {
        self.state(token) != State::Alive
    }

    pub fn write(&mut self, symbol: Symbol, kind: Kind, origin: u32) -> TokenId {
        let state = State::Alive;
        self.tokens.push(Token {
            symbol,
            origin,
            removed_at: 0,
            kind,
            state,
            disputes: 0,
            is_indexed: false,
            is_copied: false,
        });
        self.tokens.len() as TokenId - 1
    }

    pub fn add_line(&mut self, line: TracedLine, tokens: &[TokenId]) -> TracedLineId {
        self.lines.push(line);
        self.line_tokens.push(tokens)
    }

    pub fn loosen_line(&mut self, line: TracedLineId) {
        for &token in self.line_tokens.get(line) {
            self.tokens[token as usize].state = State::Loose;
        }
    }

    pub fn mark_indexed(&mut self, line: TracedLineId, tokens: Range<usize>) {
        for &token in &self.line_tokens.get(line)[tokens] {
            self.tokens[token as usize].is_indexed = true;
        }
    }

    pub fn claim_line(&mut self, line: TracedLineId) {
        for &token in self.line_tokens.get(line) {
            self.restored_words += revive(&mut self.tokens[token as usize]);
        }
    }

    pub fn claim(&mut self, token: TokenId) {
        self.restored_words += revive(&mut self.tokens[token as usize]);
    }

    /// Removes the line's loose tokens, reports each stretch of them, and returns how many were words.
    pub fn remove_loose(&mut self, line: TracedLineId, at: u32, state: State, mut found: impl FnMut(u32, u32)) -> u32 {
        let (mut words, mut start) = (0, 0);
        let tokens = self.line_tokens.get(line);
        for (offset, &token) in (0..).zip(tokens) {
            let token = &mut self.tokens[token as usize];
            if token.state == State::Loose {
                (token.state, token.removed_at) = (state, at);
                words += u32::from(token.is_word());
            } else {
                if start < offset {
                    found(start, offset);
                }
                start = offset + 1;
            }
        }
        if start < tokens.len() as u32 {
            found(start, tokens.len() as u32);
        }
        words
    }
}

/// Returns 1 for a word that comes back.
fn revive(token: &mut Token) -> u32 {
    let was = std::mem::replace(&mut token.state, State::Alive);
    token.disputes = token.disputes.saturating_add((was == State::Dead).into());
    u32::from(matches!(was, State::Dead | State::Blanked) && token.is_word())
}
