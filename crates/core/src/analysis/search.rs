//! Finds pasted text in the wikitext, which holds link targets, references and markup that the reader never saw.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use super::Analysis;
use super::removed::Placer;
use crate::order::sort_by_number;
use crate::report::Found;
use crate::text::words;

const MOST_MATCHES: usize = 10;
/// Longer pastes are matched by their start.
const MOST_QUERY_WORDS: usize = 1000;
/// The most words of wikitext that may lie between two matched pairs: a few long references.
const LONGEST_SKIP: usize = 120;
/// The most words of the query that may lie between them: a rendered template or footnote mark.
const LONGEST_MISS: usize = 8;

/// A query as its pairs of neighbouring words, or as its one word.
struct Query {
    width: usize,
    pieces: usize,
    places: HashMap<Vec<String>, Vec<usize>>,
}

/// Matched pieces in the same order in the query and the text.
#[derive(Clone)]
struct Chain {
    pieces: usize,
    words: Range<usize>,
}

impl Chain {
    /// Among equally complete chains, the tightest is best.
    fn rank(&self) -> (usize, Reverse<usize>) {
        (self.pieces, Reverse(self.words.len()))
    }
}

impl Query {
    fn new(text: &str) -> Option<Self> {
        let words: Vec<String> = words(text).take(MOST_QUERY_WORDS).map(|(_, word)| word.to_lowercase()).collect();
        let width = std::num::NonZeroUsize::new(words.len().min(2))?.get();
        let mut places: HashMap<Vec<String>, Vec<usize>> = HashMap::default();
        words.windows(width).enumerate().for_each(|(at, piece)| places.entry(piece.to_vec()).or_default().push(at));
        Some(Self { width, pieces: words.len() + 1 - width, places })
    }

    /// The chains that hold over half of the query and do not overlap, best first.
    fn matches<'a>(&self, text: impl Iterator<Item = &'a str>) -> Vec<Chain> {
        let text: Vec<String> = text.map(str::to_lowercase).collect();
        // The best chain so far that ends at each piece of the query.
        let mut ending: Vec<Option<Chain>> = vec![None; self.pieces];
        let mut chains = Vec::new();
        for (at, piece) in text.windows(self.width).enumerate() {
            let end = at + self.width;
            let is_near = |chain: &&Chain| end - chain.words.end <= LONGEST_SKIP;
            let mut longest: Option<Chain> = None;
            for &place in self.places.get(piece).into_iter().flatten().rev() {
                let earlier = ending[place.saturating_sub(LONGEST_MISS)..place].iter().flatten().filter(is_near);
                let chain = (earlier.map(|chain| Chain { pieces: chain.pieces + 1, words: chain.words.start..end }))
                    .max_by_key(Chain::rank)
                    .unwrap_or(Chain { pieces: 1, words: at..end });
                longest = longest.into_iter().chain([chain.clone()]).max_by_key(Chain::rank);
                if ending[place].as_ref().filter(is_near).is_none_or(|known| known.pieces <= chain.pieces) {
                    ending[place] = Some(chain);
                }
            }
            chains.extend(longest.filter(|chain| 2 * chain.pieces > self.pieces));
        }
        chains.sort_by_key(|chain| Reverse(chain.rank()));
        let mut best: Vec<Chain> = Vec::new();
        for chain in chains {
            let is_apart = |other: &Chain| other.words.end <= chain.words.start || chain.words.end <= other.words.start;
            if best.len() < MOST_MATCHES && best.iter().all(is_apart) {
                best.push(chain);
            }
        }
        best
    }
}

impl Analysis {
    /// Looks for pasted text in the last version and among the removed passages, ignoring case and markup.
    pub fn find(&self, pasted: &str) -> Found {
        let mut found = Found { current: Vec::new(), removed: Vec::new() };
        let Some(query) = Query::new(pasted) else { return found };
        if let Some(version) = self.version() {
            let chains = query.matches(version.words.iter().map(|word| &version.text[word.bytes.clone()]));
            let bytes =
                |words: &Range<usize>| version.words[words.start].bytes.start..version.words[words.end - 1].bytes.end;
            found.current = chains.iter().filter_map(|chain| self.passage(bytes(&chain.words))).collect();
        }
        let mut removed: Vec<_> = (self.removed_stretches())
            .filter(|(_, stretch)| 2 * stretch.tokens.len() > query.pieces)
            .filter_map(|(at, stretch)| {
                let tokens = self.trace.stretch_tokens(&stretch).iter().copied();
                let words = tokens.filter(|&token| self.trace.token(token).is_word());
                let pieces = query.matches(words.map(|token| self.trace.spelling(token))).first()?.pieces;
                Some((pieces, at, stretch))
            })
            .collect();
        sort_by_number(&mut removed, |&(pieces, ..)| -(pieces as f64));
        let mut placer = Placer::default();
        let passages = removed.iter().filter_map(|(_, at, stretch)| self.removed_passage(*at, stretch, &mut placer));
        found.removed = passages.take(MOST_MATCHES).collect();
        found
    }
}
