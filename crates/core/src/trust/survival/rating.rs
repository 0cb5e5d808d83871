//! The hazard of rewriting for each piece of the page's text.
//!
//! A line is rated again only when its youngest words have aged noticeably, so an edit costs little more than the
//! lines that it and its recent predecessors touched.

use super::features::{self, COLUMNS, LINE_AT, PAGE_AT, PIECE_AT, SECTION_AT, Section};
use super::ledger::Ledger;
use super::model::{HORIZON, Linear};
use super::pieces::{Line, Piece, Pieces};
use crate::origin::TracedLineId;

/// A rating stands until the reviews since it was made are this fraction of the age of its youngest words.
const STALENESS: u32 = 6;

/// One line's part of the hazards, before its section's and its page's.
#[derive(Clone, Debug, Default)]
struct Rating {
    /// For each piece.
    hazards: Vec<f32>,
    mean_hazard: f32,
    youngest: u32,
    oldest: u32,
    /// The ledger's count of reviews and its epoch when the rating was made, if it was.
    made: Option<(u32, u32)>,
}

impl Rating {
    fn stands(&self, ledger: &Ledger) -> bool {
        self.made.is_some_and(|(reviews, epoch)| {
            let since = ledger.reviews().abs_diff(reviews);
            since.saturating_mul(STALENESS) <= self.youngest && (self.youngest > 1 || epoch == ledger.epoch)
        })
    }

    fn renew(&mut self, ledger: &Ledger, line: &Line, rewriting: &Linear) {
        (self.youngest, self.oldest) = (u32::MAX, 0);
        self.hazards.clear();
        self.hazards.extend(line.pieces.iter().map(|piece| {
            let age = ledger.sponsor_age(piece.sponsor);
            (self.youngest, self.oldest) = (self.youngest.min(age), self.oldest.max(age));
            rewriting.partial(0, &features::of_age(age))
                + rewriting.partial(PIECE_AT, &features::of_piece(ledger, piece, age))
        }));
        let shared = rewriting.partial(LINE_AT, &features::of_line(ledger, line, self.oldest));
        let mut total = 0.0;
        for (hazard, piece) in self.hazards.iter_mut().zip(&line.pieces) {
            *hazard = odds(*hazard + shared);
            total += *hazard * piece.words as f32;
        }
        self.mean_hazard = total / line.words.max(1) as f32;
        self.made = Some((ledger.reviews(), ledger.epoch));
    }
}

/// Bounded, so that no product of odds overflows whatever the weights.
pub(super) fn odds(log_odds: f32) -> f32 {
    libm::expf(log_odds.clamp(-30.0, 30.0))
}

/// What the caller does with each part of a version.
pub(super) trait Visitor {
    /// Whether it needs every piece, freshly rated.
    const IS_EXACT: bool;

    /// Words of one section that belong to no open contribution, with their mean hazard.
    fn settled(&mut self, words: u32, hazard: f32);

    fn piece(&mut self, piece: &Piece, hazard: f32, features: impl FnOnce() -> [f32; COLUMNS]);
}

pub(super) struct Ratings(Vec<Rating>);

impl Ratings {
    pub fn new(lines: usize) -> Self {
        Self(vec![Rating::default(); lines])
    }

    /// For a line that has left the page, and may come back with other sponsors.
    pub fn forget(&mut self, line: TracedLineId) {
        self.0[line as usize] = Rating::default();
    }

    /// Shows `visitor` the words of these lines.
    pub fn visit<V: Visitor>(
        &mut self,
        mut lines: &[TracedLineId],
        (ledger, pieces): (&Ledger, &Pieces),
        rewriting: &Linear,
        visitor: &mut V,
    ) {
        let sections = sections(lines.iter().map(|&line| pieces.line(line)));
        let page_words = sections.iter().map(|section| section.words).sum();
        let of_page = features::of_page(ledger.activity(), page_words);
        let page_log_odds = rewriting.intercept + rewriting.partial(PAGE_AT, &of_page);
        let mut fresh = Rating::default();
        for section in &sections {
            let of_section = features::of_section(section, page_words);
            let factor = odds(page_log_odds + rewriting.partial(SECTION_AT, &of_section));
            let (mut settled_words, mut settled_hazard) = (0, 0.0);
            for &line in lines.split_off(..section.lines).unwrap_or_default() {
                // An exact visit leaves the kept ratings alone, or asking for one would change the rest of the curve.
                let (rating, line) =
                    (if V::IS_EXACT { &mut fresh } else { &mut self.0[line as usize] }, pieces.line(line));
                if V::IS_EXACT || !rating.stands(ledger) {
                    rating.renew(ledger, line, rewriting);
                }
                if !V::IS_EXACT && rating.youngest > HORIZON {
                    settled_words += line.words;
                    settled_hazard += line.words as f32 * rating.mean_hazard;
                    continue;
                }
                let mut of_line = None;
                for (piece, hazard) in line.pieces.iter().zip(&rating.hazards) {
                    visitor.piece(piece, hazard * factor, || {
                        let age = ledger.sponsor_age(piece.sponsor);
                        let mut row = [0.0; COLUMNS];
                        row[..PIECE_AT].copy_from_slice(&features::of_age(age));
                        row[PIECE_AT..LINE_AT].copy_from_slice(&features::of_piece(ledger, piece, age));
                        row[LINE_AT..SECTION_AT].copy_from_slice(
                            of_line.get_or_insert_with(|| features::of_line(ledger, line, rating.oldest)),
                        );
                        row[SECTION_AT..PAGE_AT].copy_from_slice(&of_section);
                        row[PAGE_AT..].copy_from_slice(&of_page);
                        row
                    });
                }
            }
            if settled_words > 0 {
                visitor.settled(settled_words, factor * settled_hazard / settled_words as f32);
            }
        }
    }
}

fn sections<'a>(lines: impl Iterator<Item = &'a Line>) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut section = Section { is_lead: true, ..Section::default() };
    for line in lines {
        if line.is_heading {
            sections.push(section);
            section = Section { words_before: section.words_before + section.words, ..Section::default() };
        }
        section.lines += 1;
        section.words += line.words;
        section.reference_words += line.reference_words;
    }
    sections.push(section);
    sections
}
