//! Lines that were pasted twice, as whole pages often are by accident.
//!
//! A copy is new text while its original stands. Whoever tidies up may delete either, so when the original goes, the
//! copy takes over its tokens.

use foldhash::HashMap;

use super::store::{State, Store};
use super::{TokenId, TracedLineId};

#[derive(Debug)]
pub(super) struct Copies {
    /// For each line of text, the traced line that a repeat of it would be a copy of.
    originals: Vec<Option<TracedLineId>>,
    original_of: HashMap<TokenId, TokenId>,
}

impl Copies {
    pub fn new(text_lines: usize) -> Self {
        Self { originals: vec![None; text_lines], original_of: HashMap::default() }
    }

    /// Takes note of a line that was just made.
    pub fn note(&mut self, store: &mut Store, line: TracedLineId) {
        let original = &mut self.originals[store.lines[line as usize].text as usize];
        let stands = |&earlier: &TracedLineId| store.line_tokens(earlier).iter().all(|&token| !store.is_free(token));
        let Some(earlier) = original.filter(stands) else {
            *original = Some(line);
            return;
        };
        for offset in 0..store.line_tokens(line).len() {
            let (copy, original) = (store.line_tokens(line)[offset], store.line_tokens(earlier)[offset]);
            if original < copy {
                self.original_of.insert(copy, original);
                store.tokens[original as usize].is_copied = true;
            }
        }
    }

    /// Puts originals that an edit is about to remove in the place of their copies in `lines`.
    pub fn hand_over(&self, store: &mut Store, lines: &mut [TracedLineId]) {
        for line in lines {
            let mut tokens = store.line_tokens(*line).to_vec();
            for token in &mut tokens {
                if let Some(&original) = self.original_of.get(token).filter(|&&it| store.state(it) == State::Loose) {
                    store.claim(original);
                    store.tokens[*token as usize].state = State::Loose;
                    *token = original;
                }
            }
            if tokens != store.line_tokens(*line) {
                *line = store.add_line(store.lines[*line as usize], &tokens);
            }
        }
    }
}
