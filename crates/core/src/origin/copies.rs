//! Lines that were pasted twice, as whole pages often are by accident.
//!
//! A copy is new text while its original stands. Whoever tidies up may delete either, so when the original goes, the
//! copy takes over its tokens.

use foldhash::HashMap;

use super::store::{State, Store};
use super::{Token, TokenId, TracedLineId};

#[derive(Debug)]
pub(super) struct Copies {
    /// For each line of text, the traced line that a repeat of it would be a copy of.
    originals: Vec<Option<TracedLineId>>,
    original_of: HashMap<TokenId, TokenId>,
    /// For each traced line: true until it is searched and found to hold none.
    may_hold_copy: Vec<bool>,
}

impl Copies {
    pub fn new(text_lines: usize) -> Self {
        Self { originals: vec![None; text_lines], original_of: HashMap::default(), may_hold_copy: Vec::new() }
    }

    /// Takes note of a line that was just made.
    pub fn note(&mut self, store: &mut Store, line: TracedLineId) {
        let original = &mut self.originals[store.lines[line as usize].text as usize];
        let stands = |&earlier: &TracedLineId| store.line_tokens(earlier).iter().all(|&token| !store.is_free(token));
        let Some(earlier) = original.filter(stands) else {
            *original = Some(line);
            return;
        };
        let pairs = store.line_tokens(line).iter().copied().zip(store.line_tokens(earlier).iter().copied());
        for (copy, original) in pairs.filter(|(copy, original)| original < copy).collect::<Vec<_>>() {
            self.original_of.insert(copy, original);
            store.tokens[original as usize].is_copied = true;
        }
    }

    /// Puts the originals among `leaving` that an edit is about to remove in the place of their copies in `lines`.
    pub fn hand_over(&mut self, store: &mut Store, leaving: &[TokenId], lines: &mut [TracedLineId]) {
        let is_loose_original = |token: &Token| token.state == State::Loose && token.is_copied;
        if !leaving.iter().filter_map(|&token| store.tokens.get(token as usize)).any(is_loose_original) {
            return;
        }
        self.may_hold_copy.resize(store.lines.len(), true);
        for line in lines {
            let is_copy = |token: &TokenId| self.original_of.contains_key(token);
            let may_hold_copy = &mut self.may_hold_copy[*line as usize];
            *may_hold_copy = *may_hold_copy && store.line_tokens(*line).iter().any(is_copy);
            if *may_hold_copy {
                *line = self.with_originals(store, *line);
            }
        }
    }

    fn with_originals(&self, store: &mut Store, line: TracedLineId) -> TracedLineId {
        let mut tokens = store.line_tokens(line).to_vec();
        for token in &mut tokens {
            if let Some(&original) = self.original_of.get(token).filter(|&&it| store.state(it) == State::Loose) {
                store.claim(original);
                store.tokens[*token as usize].state = State::Loose;
                *token = original;
            }
        }
        if tokens == store.line_tokens(line) { line } else { store.add_line(store.lines[line as usize], &tokens) }
    }
}
