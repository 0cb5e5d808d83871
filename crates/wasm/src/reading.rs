//! Shading for text that is on show, as a list of text nodes. Offsets within a node are in UTF-16 code units.

use revtrust_core::align::{AlignedWord, align};
use revtrust_core::order::sort_by_number;
use revtrust_core::report::Word;
use revtrust_core::text;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::article::Article;
use crate::boundary::{Fallible, to_js};

/// The numbers that describe one placed word.
const STRIDE: usize = 5;

/// Neighbouring words of one node that look alike.
#[derive(Serialize, Tsify)]
pub struct Shade {
    node: u32,
    start: u32,
    end: u32,
    /// How many of the thresholds their trust is below.
    level: usize,
    /// The doubtful passage that holds them, as an index into the verdict's.
    passage: Option<usize>,
}

#[wasm_bindgen]
impl Article {
    /// Places the words of the article as a wiki renders it. Each takes five numbers, in the order of the nodes: the
    /// node, its start and end there, and its start and end in the wikitext, in UTF-8 bytes.
    #[wasm_bindgen(js_name = placeRendered)]
    pub fn place_rendered(&self, nodes: Vec<String>) -> Vec<u32> {
        self.flatten(align(self.analysis.text().unwrap_or_default(), &nodes))
    }

    /// The same for the wikitext itself, cut into nodes at line breaks.
    #[wasm_bindgen(js_name = placeWikitext)]
    pub fn place_wikitext(&self, nodes: Vec<String>) -> Vec<u32> {
        let units = |text: &str| text.encode_utf16().count() as u32;
        let (mut placed, mut before) = (Vec::new(), 0);
        for (node, text) in (0..).zip(&nodes) {
            let (mut read, mut end) = (0, 0);
            for (at, word) in text::words(text) {
                let start = end + units(&text[read..at]);
                (read, end) = (at + word.len(), start + units(word));
                placed.push(AlignedWord { node, start, end, source: (before + at) as u32 });
            }
            before += text.len();
        }
        self.flatten(placed)
    }

    /// The runs of placed words that are in a doubtful passage, or have less trust than any of the thresholds.
    pub fn shades(&self, placed: &[u32], thresholds: &[f32]) -> Fallible<Vec<Ts<Shade>>> {
        let mut passages: Vec<_> = self.report.verdict.passages.iter().enumerate().collect();
        sort_by_number(&mut passages, |(_, passage)| passage.start.into());
        let mut runs: Vec<Shade> = Vec::new();
        for &[node, start, end, source, _] in placed.as_chunks::<STRIDE>().0 {
            let trust = self.word(source).map_or(1.0, |word| word.trust);
            let level = thresholds.iter().filter(|&&threshold| trust < threshold).count();
            let next = passages.get(passages.partition_point(|(_, passage)| passage.end <= source));
            let passage = next.filter(|(_, passage)| passage.start <= source).map(|&(index, _)| index);
            match runs.last_mut() {
                Some(run) if (run.node, run.level, run.passage) == (node, level, passage) => run.end = end,
                _ => runs.push(Shade { node, start, end, level, passage }),
            }
        }
        runs.iter().filter(|run| run.level > 0 || run.passage.is_some()).map(to_js).collect()
    }
}

impl Article {
    fn word(&self, start: u32) -> Option<&Word> {
        self.words.binary_search_by_key(&start, |word| word.start).ok().map(|at| &self.words[at])
    }

    fn flatten(&self, placed: Vec<AlignedWord>) -> Vec<u32> {
        let numbers = |AlignedWord { node, start, end, source }| {
            Some([node, start, end, source, source + self.word(source)?.text.len() as u32])
        };
        placed.into_iter().filter_map(numbers).flatten().collect()
    }
}
