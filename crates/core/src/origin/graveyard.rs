//! Remembers removed text, so that it keeps its origin when it comes back.

use std::ops::Range;

use foldhash::HashMap;

use super::anchors::{SENTENCE_BREAK, break_score};
use super::moves::{SEED_WORDS, seeds, seeds_in};
use super::rewrite::{NO_TOKEN, Side};
use super::store::Store;
use super::{Stretch, TokenId, TracedLineId};
use crate::order::sort_by_number;
use crate::text::{Symbol, count_words, mix};

/// So many words in a row are a restoration, whatever surrounds them. Fewer may be a stock phrase or a template.
const CERTAIN_WORDS: u32 = 10;
/// So many are a restoration if they make up most of what was inserted.
const LIKELY_WORDS: u32 = 5;

#[derive(Clone, Copy, Debug)]
struct Place {
    line: TracedLineId,
    offset: u32,
}

/// Removed tokens that match the new side from `new` on.
pub(super) struct Restoration {
    pub stretch: Stretch,
    pub new: usize,
}

#[derive(Debug, Default)]
pub(super) struct Graveyard {
    by_seed: HashMap<u64, Place>,
    /// A few words cannot be told from chance by themselves, but they can by the two tokens that they stood between.
    by_neighbours: HashMap<u64, Place>,
}

fn neighbours_key(tokens: &[TokenId], range: Range<usize>, symbols: impl Iterator<Item = Symbol>) -> Option<u64> {
    let neighbour = |at: usize| tokens.get(at).copied().unwrap_or(NO_TOKEN);
    let (left, right) = (neighbour(range.start.wrapping_sub(1)), neighbour(range.end));
    (left != right).then(|| symbols.fold(mix(mix(0, left), right), |hash, symbol| mix(hash, symbol.into())))
}

impl Graveyard {
    pub fn bury(&mut self, store: &mut Store, stretch: &Stretch) {
        let range = stretch.tokens.start as usize..stretch.tokens.end as usize;
        let place = |offset: usize| Place { line: stretch.line, offset: offset as u32 };
        let tokens = store.line_tokens(stretch.line);
        let symbols = || tokens[range.clone()].iter().map(|&token| store.symbol(token));
        if let Some(key) = neighbours_key(tokens, range.clone(), symbols()) {
            self.by_neighbours.insert(key, place(range.start));
        }
        // Each token is indexed once, so blanking a page again and again costs little.
        if tokens[range.clone()].iter().all(|&token| store.tokens[token as usize].is_indexed) {
            return;
        }
        for (offset, hash) in seeds(range.clone().zip(symbols())) {
            if !store.tokens[tokens[offset] as usize].is_indexed {
                // Between a text and its copy, the one written first wins.
                let known = self.by_seed.entry(hash).and_modify(|known| {
                    if store.line_tokens(known.line)[known.offset as usize] > tokens[offset] {
                        *known = place(offset);
                    }
                });
                known.or_insert(place(offset));
            }
        }
        store.mark_indexed(stretch.line, range);
    }

    /// The removed tokens that once filled exactly this gap within a line.
    pub fn between_neighbours(&self, store: &Store, new: &Side, gap: Range<usize>) -> Option<Restoration> {
        let key = neighbours_key(&new.tokens, gap.clone(), new.symbols[gap.clone()].iter().copied())?;
        let found = extend(store, *self.by_neighbours.get(&key)?, &new.symbols, gap.start, gap.clone());
        (found.stretch.tokens.len() == gap.len()).then_some(found)
    }

    /// Removed passages within a gap of the new side, longest first. They may overlap.
    pub fn passages(&self, store: &Store, new: &[Symbol], gap: Range<usize>) -> Vec<Restoration> {
        if self.by_seed.is_empty() {
            return Vec::new();
        }
        let gap_words = count_words(&new[gap.clone()]);
        let is_edge = |at: usize| at == gap.start || at == gap.end || break_score(new, at) >= SENTENCE_BREAK;
        let mut passages = Vec::new();
        let (mut floor, mut matched_until) = (gap.start, gap.start);
        for (at, hash) in seeds_in(new, gap.clone()) {
            let Some(&place) = self.by_seed.get(&hash).filter(|_| at >= matched_until) else { continue };
            let found = extend(store, place, new, at, floor..gap.end);
            let range = found.new..found.new + found.stretch.tokens.len();
            let words = count_words(&new[range.clone()]);
            let is_sentence = is_edge(range.start) && is_edge(range.end) && words > SEED_WORDS as u32;
            if words >= CERTAIN_WORDS || (words >= LIKELY_WORDS && 2 * words >= gap_words) || is_sentence {
                (floor, matched_until) = (at, range.end);
                passages.push(found);
            }
        }
        sort_by_number(&mut passages, |found| -(found.stretch.tokens.len() as f64));
        passages
    }
}

/// Grows a match both ways from `place` and `new[at]`, within `bounds`, over tokens that are not in the page.
fn extend(store: &Store, place: Place, new: &[Symbol], at: usize, bounds: Range<usize>) -> Restoration {
    let (before, after) = store.line_tokens(place.line).split_at(place.offset as usize);
    let fits = |&(&token, &symbol): &(&TokenId, &Symbol)| store.is_free(token) && store.symbol(token) == symbol;
    let ahead = after.iter().zip(&new[at..bounds.end]).take_while(fits).count();
    let back = before.iter().rev().zip(new[bounds.start..at].iter().rev()).take_while(fits).count();
    let tokens = place.offset - back as u32..place.offset + ahead as u32;
    Restoration { stretch: Stretch { line: place.line, tokens }, new: at - back }
}
