//! The hazard of rewriting for each piece of the page's text.
//!
//! A line is rated again only when its youngest words have aged noticeably, so an edit costs little more than the
//! lines that it and its recent predecessors touched.

use super::features::{self, COLUMNS, KIND_AT, LINE_AT, PAGE_AT, SECTION_AT, SPONSOR_AT, Section};
use super::ledger::Ledger;
use super::model::{HORIZON, Linear};
use super::pieces::{Line, Piece, Pieces, Sponsor};
use crate::origin::TracedLineId;
use crate::text::Kind;

/// A line's rating stands until the reviews since it was made are this fraction of the age of its youngest words.
const LINE_STALENESS: u32 = 6;
/// The same for a sponsor's, which lines are rated from.
const SPONSOR_STALENESS: u32 = 32;

/// When a rating was made, and the age of the youngest words that it covers.
#[derive(Clone, Copy, Debug)]
struct Stamp {
    reviews: u32,
    epoch: u32,
    age: u32,
}

impl Stamp {
    const NEVER: Self = Self { reviews: u32::MAX, epoch: 0, age: 0 };

    fn new(ledger: &Ledger, age: u32) -> Self {
        Self { reviews: ledger.reviews(), epoch: ledger.epoch, age }
    }

    #[inline]
    fn stands(self, ledger: &Ledger, staleness: u32) -> bool {
        let since = ledger.reviews().abs_diff(self.reviews);
        since.saturating_mul(staleness) <= self.age && (self.age > 1 || self.epoch == ledger.epoch)
    }
}

/// One line's part of the hazards, before its section's and its page's.
#[derive(Clone, Debug)]
struct Rating {
    stamp: Stamp,
    oldest: u32,
    /// The pieces that are shown one by one, each with its hazard.
    young: Vec<(Piece, f32)>,
    /// The other words, and the sum of their hazards.
    settled_words: u32,
    settled_hazard: f32,
}

impl Rating {
    const NONE: Self =
        Self { stamp: Stamp::NEVER, oldest: 0, young: Vec::new(), settled_words: 0, settled_hazard: 0.0 };
}

/// Bounded, so that no product of odds overflows whatever the weights.
pub(super) fn odds(log_odds: f32) -> f32 {
    libm::expf(log_odds.clamp(-15.0, 15.0))
}

/// What the caller does with each part of a version.
pub(super) trait Visitor {
    /// Whether it needs every piece, freshly rated.
    const IS_EXACT: bool;

    /// Words of one section that belong to no open contribution, with their mean hazard.
    fn settled(&mut self, words: u32, hazard: f32);

    fn piece(&mut self, piece: &Piece, hazard: f32, features: impl FnOnce() -> [f32; COLUMNS]);
}

/// Rates lines from the parts that many of them share.
struct Rater<'a> {
    rewriting: &'a Linear,
    kinds: [f32; Kind::COUNT],
    /// For each run: as a known writer, and as a vague one.
    sponsors: Vec<[(Stamp, f32); 2]>,
}

impl Rater<'_> {
    fn sponsor(&self, ledger: &Ledger, sponsor: Sponsor) -> (Stamp, f32) {
        let age = ledger.sponsor_age(sponsor);
        let log_odds = self.rewriting.partial(0, &features::of_age(age))
            + self.rewriting.partial(SPONSOR_AT, &features::of_sponsor(ledger, sponsor, age));
        (Stamp::new(ledger, age), odds(log_odds))
    }

    /// An exact rating leaves the kept ones alone, or asking for it would change the rest of the curve.
    fn renew(&mut self, rating: &mut Rating, ledger: &Ledger, line: &Line, is_exact: bool) {
        let (mut youngest, mut oldest, mut settled_words, mut settled_hazard) = (u32::MAX, 0, 0, 0.0);
        rating.young.clear();
        for piece in &line.pieces {
            let (run, vague) = (piece.sponsor.run as usize, usize::from(piece.sponsor.vague));
            let mut rated = self.sponsors[run][vague];
            if is_exact {
                rated = self.sponsor(ledger, piece.sponsor);
            } else if !rated.0.stands(ledger, SPONSOR_STALENESS) {
                rated = self.sponsor(ledger, piece.sponsor);
                self.sponsors[run][vague] = rated;
            }
            let (age, hazard) = (rated.0.age, rated.1 * self.kinds[piece.kind as usize]);
            (youngest, oldest) = (youngest.min(age), oldest.max(age));
            if is_exact || age <= HORIZON {
                rating.young.push((*piece, hazard));
            } else {
                settled_words += piece.words;
                settled_hazard += hazard * piece.words as f32;
            }
        }
        let shared = odds(self.rewriting.partial(LINE_AT, &features::of_line(line, oldest)));
        rating.young.iter_mut().for_each(|(_, hazard)| *hazard *= shared);
        (rating.stamp, rating.oldest) = (Stamp::new(ledger, youngest), oldest);
        (rating.settled_words, rating.settled_hazard) = (settled_words, settled_hazard * shared);
    }
}

pub(super) struct Ratings<'a> {
    lines: Vec<Rating>,
    rater: Rater<'a>,
}

impl<'a> Ratings<'a> {
    pub fn new(lines: usize, revisions: usize, rewriting: &'a Linear) -> Self {
        let kinds = Kind::ALL.map(|kind| odds(rewriting.partial(KIND_AT, &features::of_kind(kind))));
        let sponsors = vec![[(Stamp::NEVER, 0.0); 2]; revisions];
        Self { lines: vec![Rating::NONE; lines], rater: Rater { rewriting, kinds, sponsors } }
    }

    /// For a line whose pieces have changed.
    pub fn forget(&mut self, line: TracedLineId) {
        self.lines[line as usize] = Rating::NONE;
    }

    /// Shows `visitor` the words of these lines.
    pub fn visit<V: Visitor>(&mut self, mut lines: &[TracedLineId], ledger: &Ledger, pieces: &Pieces, visitor: &mut V) {
        let rewriting = self.rater.rewriting;
        let sections = sections(lines.iter().map(|&line| pieces.line(line)));
        let page_words = sections.iter().map(|section| section.words).sum();
        let of_page = features::of_page(ledger.activity(), page_words);
        let page_log_odds = rewriting.intercept + rewriting.partial(PAGE_AT, &of_page);
        let mut fresh = Rating::NONE;
        for section in &sections {
            let of_section = features::of_section(section, page_words);
            let factor = odds(page_log_odds + rewriting.partial(SECTION_AT, &of_section));
            let (mut settled_words, mut settled_hazard) = (0, 0.0);
            for &line in lines.split_off(..section.lines).unwrap_or_default() {
                let rating = if V::IS_EXACT { &mut fresh } else { &mut self.lines[line as usize] };
                if V::IS_EXACT || !rating.stamp.stands(ledger, LINE_STALENESS) {
                    self.rater.renew(rating, ledger, pieces.line(line), V::IS_EXACT);
                }
                settled_words += rating.settled_words;
                settled_hazard += rating.settled_hazard;
                for (piece, hazard) in &rating.young {
                    visitor.piece(piece, hazard * factor, || {
                        let age = ledger.sponsor_age(piece.sponsor);
                        let mut row = [0.0; COLUMNS];
                        row[..SPONSOR_AT].copy_from_slice(&features::of_age(age));
                        row[SPONSOR_AT..KIND_AT].copy_from_slice(&features::of_sponsor(ledger, piece.sponsor, age));
                        row[KIND_AT..LINE_AT].copy_from_slice(&features::of_kind(piece.kind));
                        row[LINE_AT..SECTION_AT].copy_from_slice(&features::of_line(pieces.line(line), rating.oldest));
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
