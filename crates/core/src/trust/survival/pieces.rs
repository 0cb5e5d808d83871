//! The words now in the page, grouped by the contribution that answers for them.

use super::ledger::Ledger;
use super::{Inputs, Standing};
use crate::origin::{TokenId, TracedLineId};
use crate::text::Kind;

/// Text that comes back within this many reviews keeps its standing, unless it had survived even fewer.
const LONGEST_ABSENCE: u32 = 5;
/// When the texts of this many reviews are missing, nobody in particular answers for the words that appear next.
const VAGUE_GAP: u32 = 3;
const IN_PAGE: u32 = u32::MAX;

/// The contribution that answers for a word: the one that wrote it, or that brought it back after it was rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sponsor {
    pub run: u32,
    /// The writer is not known, and the run only gives the word's age.
    pub vague: bool,
}

/// Neighbouring words with one sponsor and kind, and so with one fate in the model.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub sponsor: Sponsor,
    pub kind: Kind,
    pub words: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub pieces: Box<[Piece]>,
    pub words: u32,
    pub reference_words: u32,
    pub anonymous_words: u32,
    pub vague_words: u32,
    pub is_heading: bool,
    pub has_tag: bool,
    /// [`Pieces::reassignments`] when it was split, if it was.
    split_at: Option<u32>,
}

pub(super) struct Pieces<'a> {
    inputs: Inputs<'a>,
    /// For each token: its sponsor, and the page's count of reviews when it left.
    sponsors: Vec<Sponsor>,
    left_at: Vec<u32>,
    /// Empty for a traced line that is not in the page, unless it will be again.
    lines: Vec<Line>,
    /// For each traced line: the last position at which it enters the page. It only decides what is kept in memory.
    last_entry: Vec<u32>,
    /// How often a word has changed its sponsor.
    reassignments: u32,
    /// For each run: its words in the page.
    words: Vec<u32>,
    scratch: Vec<Piece>,
}

impl<'a> Pieces<'a> {
    pub fn new(inputs: Inputs<'a>) -> Self {
        let mut last_entry = vec![0; inputs.trace.line_count()];
        for at in 0..inputs.counts.len() {
            inputs.trace.lines_come(at).iter().for_each(|&line| last_entry[line as usize] = at as u32);
        }
        Self {
            inputs,
            last_entry,
            reassignments: 0,
            scratch: Vec::new(),
            sponsors: Vec::with_capacity(inputs.trace.token_count()),
            left_at: vec![IN_PAGE; inputs.trace.token_count()],
            lines: vec![Line::default(); inputs.trace.line_count()],
            words: vec![0; inputs.counts.len()],
        }
    }

    pub fn line(&self, line: TracedLineId) -> &Line {
        &self.lines[line as usize]
    }

    /// Takes in the text at this position. Returns how many of its words its own run answers for.
    ///
    /// `outdated` is told of each line whose pieces are dropped or changed.
    pub fn advance(&mut self, at: usize, ledger: &Ledger, mut outdated: impl FnMut(TracedLineId)) -> Option<u32> {
        let Inputs { trace, lineage, .. } = self.inputs;
        let edit = trace.edit(at)?;
        let node = lineage.node(at);
        self.sponsors.resize(edit.written.end as usize, self.writer(at, edit.base));
        for &line in trace.lines_gone(at) {
            self.count_words(line, |words, piece| *words -= piece);
            if self.last_entry[line as usize] < at as u32 {
                self.lines[line as usize] = Line::default();
                outdated(line);
            }
        }
        let reviews_before = edit.base.map_or(0, |base| lineage.node(base).reviews).min(node.reviews);
        for stretch in &edit.removed {
            trace.stretch_tokens(stretch).iter().for_each(|&token| self.left_at[token as usize] = reviews_before);
        }
        for &line in trace.lines_come(at) {
            if edit.restored_words > 0 && node.shown == at {
                trace.line_tokens(line).iter().for_each(|&token| self.welcome(token, at, reviews_before));
            } else if edit.restored_words > 0 {
                trace.line_tokens(line).iter().for_each(|&token| self.left_at[token as usize] = IN_PAGE);
            }
            // Undoing a blanking brings back the whole page, as it was.
            if self.lines[line as usize].split_at != Some(self.reassignments) {
                self.lines[line as usize] = self.split(line, ledger);
                outdated(line);
            }
            self.count_words(line, |words, piece| *words += piece);
        }
        Some(self.words[node.run])
    }

    fn count_words(&mut self, line: TracedLineId, change: impl Fn(&mut u32, u32)) {
        for piece in self.lines[line as usize].pieces.iter().filter(|piece| !piece.sponsor.vague) {
            change(&mut self.words[piece.sponsor.run as usize], piece.words);
        }
    }

    /// The sponsor of the words that first appear at this position.
    fn writer(&self, at: usize, base: Option<usize>) -> Sponsor {
        let Inputs { history, lineage, .. } = self.inputs;
        let node = lineage.node(at);
        let missed = node.reviews.saturating_sub(base.map_or(0, |base| lineage.node(base).reviews) + 1);
        if base.is_none() && history.provenance.starts_late {
            Sponsor { run: 0, vague: true }
        } else if missed >= VAGUE_GAP {
            let middle = lineage.path(at).find(|&edit| lineage.node(edit).reviews <= node.reviews - missed.div_ceil(2));
            Sponsor { run: lineage.node(middle.unwrap_or(at)).run as u32, vague: true }
        } else {
            Sponsor { run: node.run as u32, vague: false }
        }
    }

    /// `reviews_before` is the count at the text before. A word is known to be absent only until then, since any
    /// unread edit after it may have put the word back.
    fn welcome(&mut self, token: TokenId, at: usize, reviews_before: u32) {
        let lineage = self.inputs.lineage;
        let left_at = std::mem::replace(&mut self.left_at[token as usize], IN_PAGE);
        let node = lineage.node(at);
        if left_at != IN_PAGE {
            let sponsor = &mut self.sponsors[token as usize];
            let survived = left_at.saturating_sub(lineage.node(sponsor.run as usize).reviews);
            let absence = node.reviews.min(reviews_before + 1).saturating_sub(left_at);
            if absence > survived.min(LONGEST_ABSENCE) || survived == 0 {
                *sponsor = Sponsor { run: node.run as u32, vague: false };
                self.reassignments += 1;
            }
        }
    }

    fn split(&mut self, line: TracedLineId, ledger: &Ledger) -> Line {
        let trace = self.inputs.trace;
        self.scratch.clear();
        for &id in trace.line_tokens(line) {
            let token = trace.token(id);
            if token.is_word() {
                let (sponsor, kind) = (self.sponsors[id as usize], token.kind());
                match self.scratch.last_mut() {
                    Some(last) if (last.sponsor, last.kind) == (sponsor, kind) => last.words += 1,
                    _ => self.scratch.push(Piece { sponsor, kind, words: 1 }),
                }
            }
        }
        let mut split = Line {
            pieces: self.scratch.as_slice().into(),
            is_heading: self.scratch.first().is_some_and(|piece| piece.kind == Kind::Heading),
            split_at: Some(self.reassignments),
            ..Line::default()
        };
        for &Piece { sponsor, kind, words } in &self.scratch {
            let is_anonymous = ledger.standing(ledger.author(sponsor.run as usize)) == Standing::Anonymous;
            split.words += words;
            split.reference_words += words * u32::from(kind == Kind::Reference);
            split.anonymous_words += words * u32::from(is_anonymous && !sponsor.vague);
            split.vague_words += words * u32::from(sponsor.vague);
            split.has_tag |= kind == Kind::Tag;
        }
        split
    }
}
