//! One edit's changes, for people to read.

use std::ops::Range;

use super::Analysis;
use crate::history::{LineId, Texts};
use crate::origin::anchors::without_chance_runs;
use crate::report::DiffPiece;
use crate::text::diff::{Hunk, Run, changed_lines, equal_runs, is_filled};
use crate::text::{Lexicon, Symbol, tokens};

/// Unchanged tokens shown on each side of a change.
const CONTEXT: usize = 15;

/// Some lines as text and as tokens. Each token's text runs up to the next, so that no white space is lost.
struct Side {
    text: String,
    symbols: Vec<Symbol>,
    starts: Vec<usize>,
}

impl Side {
    fn new(texts: &Texts, lines: &[LineId], lexicon: &mut Lexicon) -> Self {
        let text: String = lines.iter().flat_map(|&line| [texts.line(line), "\n"]).collect();
        let (mut starts, symbols): (Vec<_>, _) =
            tokens(&text).map(|(start, token)| (start, lexicon.symbol(token))).unzip();
        starts.push(text.len());
        Self { text, symbols, starts }
    }

    fn piece(&self, tokens: Range<usize>, kind: fn(String) -> DiffPiece) -> Option<DiffPiece> {
        (!tokens.is_empty()).then(|| kind(self.text[self.starts[tokens.start]..self.starts[tokens.end]].to_owned()))
    }
}

impl Analysis {
    /// What the revision at this position changed, if its text and the one before are present.
    pub fn diff(&self, at: usize) -> Option<Vec<DiffPiece>> {
        let (texts, revisions) = (&self.history.texts, self.history.revisions());
        let lines = |at: usize| {
            let all = texts.lines(revisions.get(at)?.text.id()?);
            Some(all.into_iter().filter(|&line| is_filled(texts.line(line))).collect::<Vec<_>>())
        };
        let new = lines(at)?;
        let old = match at.checked_sub(1) {
            Some(before) => lines(before)?,
            None if self.history.provenance.starts_late => return None,
            None => Vec::new(),
        };
        let mut lexicon = Lexicon::default();
        let mut pieces = Vec::new();
        for hunk in changed_lines(texts, &old, &new) {
            let old = Side::new(texts, &old[hunk.old], &mut lexicon);
            let new = Side::new(texts, &new[hunk.new], &mut lexicon);
            if !pieces.is_empty() {
                pieces.push(DiffPiece::Skipped);
            }
            compare(&old, &new, &mut pieces);
        }
        pieces.dedup_by(|a, b| *a == DiffPiece::Skipped && a == b);
        Some(pieces)
    }
}

fn compare(old: &Side, new: &Side, pieces: &mut Vec<DiffPiece>) {
    let all = equal_runs(&old.symbols, &new.symbols, &Hunk::whole(&old.symbols, &new.symbols));
    let (first, last) = (all[0], all[all.len() - 1]);
    let inner =
        without_chance_runs(&old.symbols, &new.symbols, &all).into_iter().filter(|run| ![first, last].contains(run));
    let runs: Vec<Run> = [first].into_iter().chain(inner).chain([last]).collect();
    for (index, run) in runs.iter().enumerate() {
        let next = runs.get(index + 1);
        let (head, tail) = (if index > 0 { CONTEXT } else { 0 }, if next.is_some() { CONTEXT } else { 0 });
        if run.len > head + tail + CONTEXT {
            pieces.extend(new.piece(run.new..run.new + head, DiffPiece::Kept));
            pieces.push(DiffPiece::Skipped);
            pieces.extend(new.piece(run.new_end() - tail..run.new_end(), DiffPiece::Kept));
        } else {
            pieces.extend(new.piece(run.new_range(), DiffPiece::Kept));
        }
        if let Some(change) = next.map(|&next| run.until(next)) {
            pieces.extend(old.piece(change.old, DiffPiece::Deleted));
            pieces.extend(new.piece(change.new, DiffPiece::Inserted));
        }
    }
}
