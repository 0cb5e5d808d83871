//! What the model knows about a word and about a contribution. All of it was known when the version was saved.
//!
//! Time is counted in reviews throughout, so that waiting, and edits that are not reviews, add no trust.

use std::sync::LazyLock;

use super::ledger::{Ledger, Point, Record};
use super::model::Standing;
use super::pieces::{Line, Piece};
use crate::report::BetaPrior;
use crate::text::Kind;

/// The features of a word, in the order: its age, its piece, its line, its section, its page.
pub const REWRITING: [&str; COLUMNS] = [
    "age",
    "youth",
    "unreviewed",
    "anonymous",
    "author_undone",
    "young_risk",
    "unreviewed_risk",
    "risk",
    "reference",
    "template",
    "field",
    "heading",
    "list",
    "link",
    "comment",
    "line_oldest_age",
    "line_mean_age",
    "line_has_reference",
    "line_age",
    "line_words",
    "line_links",
    "line_anonymous",
    "line_tagged",
    "lead",
    "place",
    "section_mean_age",
    "section_references",
    "section_words",
    "section_banner",
    "section_age",
    "removal_rate",
    "insertion_rate",
    "recent_removal_rate",
    "recent_insertion_rate",
    "page_words",
    "page_mean_age",
    "current_cut",
];

pub(super) const PIECE_AT: usize = 3;
pub(super) const LINE_AT: usize = PIECE_AT + 12;
pub(super) const SECTION_AT: usize = LINE_AT + 8;
pub(super) const PAGE_AT: usize = SECTION_AT + 7;
/// How many features a word has.
pub const COLUMNS: usize = PAGE_AT + 7;

/// The features of a contribution that may yet be reverted.
pub const UNDOING: [&str; 9] =
    ["record", "risk", "anonymous", "admin", "bot", "reviewed", "age", "reviewed_risk", "reviews_in_doubt"];

/// `ln(1 + count)`. Nearly all counts are small, and the logarithm would be most of the model's cost.
pub(super) fn log_count(count: u32) -> f32 {
    static SMALL: LazyLock<Vec<f32>> = LazyLock::new(|| (0..4096u16).map(|count| libm::log1pf(count.into())).collect());
    SMALL.get(count as usize).copied().unwrap_or_else(|| libm::log1pf(count as f32))
}

fn flag(is_set: bool) -> f32 {
    u8::from(is_set).into()
}

fn logit(probability: f32) -> f32 {
    let probability = probability.clamp(0.001, 0.999);
    libm::logf(probability / (1.0 - probability))
}

fn youth(age: u32) -> f32 {
    5.0 / (5.0 + age as f32)
}

pub(super) fn of_age(age: u32) -> [f32; PIECE_AT] {
    [log_count(age), youth(age), flag(age == 0)]
}

pub(super) fn of_piece(ledger: &Ledger, piece: &Piece, age: u32) -> [f32; LINE_AT - PIECE_AT] {
    let run = piece.sponsor.run as usize;
    let author = ledger.author(run);
    let (anonymous, undone, risk) = if piece.sponsor.vague {
        (0.2, 0.15, 0.15)
    } else {
        let Record { kept, undone } = ledger.record(author);
        (flag(ledger.standing(author) == Standing::Anonymous), (undone + 0.3) / (kept + undone + 1.0), ledger.risk(run))
    };
    let is = |kind| flag(piece.kind == kind);
    [
        anonymous,
        undone,
        risk * youth(age),
        risk * flag(age == 0),
        risk,
        is(Kind::Reference),
        is(Kind::Template),
        is(Kind::Field),
        is(Kind::Heading),
        is(Kind::List),
        is(Kind::Link),
        is(Kind::Comment),
    ]
}

/// Sums over the words of a line, a section or a page.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub words: u32,
    pub reference_words: u32,
    pub log_age: f32,
    pub banners: u32,
    pub changed: u32,
}

impl Extent {
    pub fn add(&mut self, other: &Self) {
        self.words += other.words;
        self.reference_words += other.reference_words;
        self.log_age += other.log_age;
        self.banners += other.banners;
        self.changed = self.changed.max(other.changed);
    }

    fn mean_log_age(&self) -> f32 {
        self.log_age / self.words.max(1) as f32
    }
}

pub(super) fn of_line(ledger: &Ledger, line: &Line, extent: &Extent, oldest: u32) -> [f32; SECTION_AT - LINE_AT] {
    let anonymous: u32 = line
        .pieces
        .iter()
        .filter(|p| ledger.standing(ledger.author(p.sponsor.run as usize)) == Standing::Anonymous)
        .map(|p| p.words)
        .sum();
    [
        log_count(oldest),
        extent.mean_log_age(),
        flag(extent.reference_words > 0),
        log_count(ledger.reviews().saturating_sub(extent.changed)),
        log_count(line.words),
        (line.links as f32 / (line.words + 10) as f32).min(0.2) * 5.0,
        anonymous as f32 / line.words.max(1) as f32,
        flag(line.pieces.iter().any(|p| p.kind == Kind::Template && p.words <= 5)),
    ]
}

/// `before` is the words ahead of the section, and `page` all the words.
pub(super) fn of_section(
    ledger: &Ledger,
    section: &Extent,
    is_lead: bool,
    before: u32,
    page: u32,
) -> [f32; PAGE_AT - SECTION_AT] {
    let references = section.reference_words as f32 / section.words.max(1) as f32;
    [
        flag(is_lead),
        (before + section.words / 2) as f32 / page.max(1) as f32,
        section.mean_log_age(),
        references.min(0.3).sqrt(),
        log_count(section.words),
        flag(section.banners > 0),
        log_count(ledger.reviews().saturating_sub(section.changed)),
    ]
}

pub(super) fn of_page(point: &Point, page: &Extent) -> [f32; COLUMNS - PAGE_AT] {
    let rate = |share: f32, reviews: f32| libm::logf(0.001 + (share + 0.02) / (reviews + 2.0));
    let [_, recent, lasting] = point.activity;
    [
        rate(lasting.removed_share, lasting.reviews),
        rate(lasting.inserted_share, lasting.reviews),
        rate(recent.removed_share, recent.reviews),
        rate(recent.inserted_share, recent.reviews),
        log_count(page.words),
        page.mean_log_age(),
        point.cut.max(0.0) / (point.cut.max(1.0) + page.words as f32) * (1.0 - point.risk),
    ]
}

/// `record` is the author's reliability so far, and `in_doubt` the chance that every later review will be reverted.
pub(super) fn of_contribution(
    standing: Standing,
    record: BetaPrior,
    risk: f32,
    age: u32,
    in_doubt: f32,
) -> [f32; UNDOING.len()] {
    let reviewed = flag(age > 0);
    [
        libm::logf((record.beta / record.alpha) as f32),
        logit(risk),
        flag(standing == Standing::Anonymous),
        flag(standing == Standing::Admin),
        flag(standing == Standing::Bot),
        reviewed,
        log_count(age.saturating_sub(1)),
        reviewed * logit(risk),
        reviewed * in_doubt,
    ]
}
