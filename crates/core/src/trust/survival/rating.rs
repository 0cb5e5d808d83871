//! The hazard of rewriting for each piece of the page's text.
//!
//! A line is rated again only when its youngest words have aged noticeably, so an edit costs little more than the
//! lines that it and its recent predecessors touched.

use super::features::{self, COLUMNS, Extent, LINE_AT, PAGE_AT, PIECE_AT, SECTION_AT};
use super::ledger::Ledger;
use super::model::{HORIZON, Linear};
use super::pieces::{Line, Pieces};
use crate::origin::TracedLineId;
use crate::text::Kind;

/// A rating stands until its youngest words are this many times older than the reviews since it was made.
const STALENESS: u32 = 8;

/// One line's part of the hazards, before its section's and page's.
#[derive(Clone, Debug, Default)]
struct Rating {
    /// For each piece.
    hazards: Vec<f32>,
    mean_hazard: f32,
    extent: Extent,
    is_heading: bool,
    youngest: u32,
    oldest: u32,
    /// The ledger's count of reviews and its epoch when the rating was made, if it was.
    made: Option<(u32, u32)>,
}

impl Rating {
    fn stands(&self, ledger: &Ledger) -> bool {
        self.made.is_some_and(|(reviews, epoch)| {
            let since = ledger.reviews().abs_diff(reviews);
            since <= self.youngest / STALENESS && (self.youngest > 1 || epoch == ledger.epoch)
        })
    }

    fn renew(&mut self, ledger: &Ledger, line: &Line, rewriting: &Linear) {
        self.extent = Extent {
            words: line.words,
            reference_words: line.reference_words,
            log_age: 0.0,
            banners: u32::from(
                line.words <= 8 && !line.pieces.is_empty() && line.pieces.iter().all(|p| p.kind == Kind::Template),
            ),
            changed: line.changed,
        };
        (self.youngest, self.oldest) = (u32::MAX, 0);
        self.hazards.clear();
        for piece in &line.pieces {
            let age = ledger.sponsor_age(piece.sponsor);
            (self.youngest, self.oldest) = (self.youngest.min(age), self.oldest.max(age));
            self.extent.log_age += piece.words as f32 * features::log_count(age);
            let own = rewriting.partial(PIECE_AT, &features::of_piece(ledger, piece, age));
            self.hazards.push(rewriting.partial(0, &features::of_age(age)) + own);
        }
        let shared = rewriting.partial(LINE_AT, &features::of_line(ledger, line, &self.extent, self.oldest));
        let mut total = 0.0;
        for (hazard, piece) in self.hazards.iter_mut().zip(&line.pieces) {
            *hazard = hazard_of(*hazard + shared);
            total += *hazard * piece.words as f32;
        }
        self.mean_hazard = total / line.words.max(1) as f32;
        self.is_heading = line.pieces.first().is_some_and(|piece| piece.kind == Kind::Heading);
        self.made = Some((ledger.reviews(), ledger.epoch));
    }
}

/// Bounded, so that no product of hazards overflows whatever the weights.
pub(super) fn hazard_of(log_odds: f32) -> f32 {
    libm::expf(log_odds.clamp(-30.0, 30.0))
}

/// What the caller does with each part of a version.
pub(super) trait Visitor {
    /// Whether it needs every piece with its features, freshly rated.
    const IS_EXACT: bool;

    /// A whole line in which no contribution is open.
    fn settled_line(&mut self, words: u32, hazard: f32);

    fn piece(&mut self, piece: &super::pieces::Piece, hazard: f32, features: impl FnOnce() -> [f32; COLUMNS]);
}

pub(super) struct Ratings(Vec<Rating>);

impl Ratings {
    pub fn new(lines: usize) -> Self {
        Self(vec![Rating::default(); lines])
    }

    /// For a line whose pieces have changed.
    pub fn forget(&mut self, line: TracedLineId) {
        self.0[line as usize] = Rating::default();
    }

    /// Shows `visitor` the words of these lines in order, and returns the page's features.
    pub fn visit<V: Visitor>(
        &mut self,
        lines: &[TracedLineId],
        (ledger, pieces): (&Ledger, &Pieces),
        rewriting: &Linear,
        visitor: &mut V,
    ) -> [f32; COLUMNS - PAGE_AT] {
        let mut page = Extent::default();
        let mut sections = vec![(0, Extent::default())];
        for &line in lines {
            let rating = &mut self.0[line as usize];
            if V::IS_EXACT || !rating.stands(ledger) {
                rating.renew(ledger, pieces.line(line), rewriting);
            }
            if rating.is_heading {
                sections.push((0, Extent::default()));
            }
            let (count, section) = sections.last_mut().expect("the lead is always there");
            *count += 1;
            section.add(&rating.extent);
        }
        for (_, section) in &sections {
            page.add(section);
        }
        let of_page = features::of_page(ledger.point(), &page);
        let page_log_odds = rewriting.intercept + rewriting.partial(PAGE_AT, &of_page);

        let (mut lines, mut before) = (lines.iter(), 0);
        for (index, (count, section)) in sections.iter().enumerate() {
            let of_section = features::of_section(ledger, section, index == 0, before, page.words);
            let factor = hazard_of(page_log_odds + rewriting.partial(SECTION_AT, &of_section));
            before += section.words;
            for &line in lines.by_ref().take(*count) {
                let (rating, line) = (&self.0[line as usize], pieces.line(line));
                if !V::IS_EXACT && rating.youngest > HORIZON {
                    visitor.settled_line(rating.extent.words, rating.mean_hazard * factor);
                    continue;
                }
                for (piece, hazard) in line.pieces.iter().zip(&rating.hazards) {
                    visitor.piece(piece, hazard * factor, || {
                        let age = ledger.sponsor_age(piece.sponsor);
                        let (of_age, of_piece) = (features::of_age(age), features::of_piece(ledger, piece, age));
                        let of_line = features::of_line(ledger, line, &rating.extent, rating.oldest);
                        let parts: [&[f32]; 5] = [&of_age, &of_piece, &of_line, &of_section, &of_page];
                        parts.concat().try_into().expect("the parts fill a row")
                    });
                }
            }
        }
        of_page
    }
}
