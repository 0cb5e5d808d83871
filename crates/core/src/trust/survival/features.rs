//! What the model knows about a word and about a contribution. All of it was known when the version was saved.
//!
//! Time is counted in reviews throughout, so that waiting, and edits that are not reviews, add no trust.

use std::sync::LazyLock;

use super::ledger::{Activity, Ledger, Record};
use super::model::Standing;
use super::pieces::{Line, Sponsor};
use crate::report::BetaPrior;
use crate::text::Kind;

/// The features of a word, from its age outwards to its sponsor, its kind, its line, its section and its page.
#[rustfmt::skip]
pub const REWRITING: [&str; COLUMNS] = [
    "age", "youth", "unreviewed",
    "author_undone", "young_risk", "unreviewed_risk", "template", "field", "link", "comment",
    "line_oldest_age", "line_words", "line_anonymous", "line_has_reference", "line_has_tag",
    "lead", "place", "section_references",
    "page_words", "page_removal_rate", "page_anonymous_reviews",
];

pub(super) const SPONSOR_AT: usize = 3;
pub(super) const KIND_AT: usize = SPONSOR_AT + 3;
pub(super) const LINE_AT: usize = KIND_AT + 4;
pub(super) const SECTION_AT: usize = LINE_AT + 5;
pub(super) const PAGE_AT: usize = SECTION_AT + 3;
/// How many features a word has.
pub const COLUMNS: usize = PAGE_AT + 3;

/// The features of a contribution that may yet be reverted.
pub const UNDOING: [&str; 7] = ["record", "risk", "anonymous", "reviewed", "age", "reviewed_risk", "reviews_in_doubt"];

/// Stands in for the risk and the record behind a word whose writer is not known, and for its being anonymous.
const TYPICAL_SHARE: f32 = 0.15;
/// Beyond these, more references and more words say no more: the articles fitted to had neither.
const MOST_REFERENCES: f32 = 0.3;
const MOST_PAGE_WORDS: u32 = 20_000;

/// `ln(1 + count)`. Nearly all counts are small, and the logarithm would be most of the model's cost.
fn log_count(count: u32) -> f32 {
    static SMALL: LazyLock<Vec<f32>> = LazyLock::new(|| (0..4096u16).map(|count| libm::log1pf(count.into())).collect());
    SMALL.get(count as usize).copied().unwrap_or_else(|| libm::log1pf(count as f32))
}

fn flag(is_set: bool) -> f32 {
    u8::from(is_set).into()
}

fn youth(age: u32) -> f32 {
    5.0 / (5.0 + age as f32)
}

pub(super) fn of_age(age: u32) -> [f32; SPONSOR_AT] {
    [log_count(age), youth(age), flag(age == 0)]
}

pub(super) fn of_sponsor(ledger: &Ledger, sponsor: Sponsor, age: u32) -> [f32; KIND_AT - SPONSOR_AT] {
    let run = sponsor.run as usize;
    let (undone, risk) = if sponsor.vague {
        (TYPICAL_SHARE, TYPICAL_SHARE)
    } else {
        let Record { kept, undone } = ledger.record(ledger.author(run));
        ((undone + 0.3) / (kept + undone + 1.0), ledger.risk(run))
    };
    [undone, risk * youth(age), risk * flag(age == 0)]
}

pub(super) fn of_kind(kind: Kind) -> [f32; LINE_AT - KIND_AT] {
    [Kind::Template, Kind::Field, Kind::Link, Kind::Comment].map(|flagged| flag(kind == flagged))
}

/// `oldest` is the age of the line's oldest words.
pub(super) fn of_line(line: &Line, oldest: u32) -> [f32; SECTION_AT - LINE_AT] {
    let anonymous = line.anonymous_words as f32 + TYPICAL_SHARE * line.vague_words as f32;
    [
        log_count(oldest),
        log_count(line.words),
        anonymous / line.words.max(1) as f32,
        flag(line.reference_words > 0),
        flag(line.has_tag),
    ]
}

/// A heading and the lines under it, or the lead.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Section {
    pub lines: usize,
    pub words: u32,
    pub reference_words: u32,
    pub words_before: u32,
    pub is_lead: bool,
}

pub(super) fn of_section(section: &Section, page_words: u32) -> [f32; PAGE_AT - SECTION_AT] {
    let references = section.reference_words as f32 / section.words.max(1) as f32;
    let place = (section.words_before + section.words / 2) as f32 / page_words.max(1) as f32;
    [flag(section.is_lead), place, references.min(MOST_REFERENCES).sqrt()]
}

pub(super) fn of_page(activity: Activity, words: u32) -> [f32; COLUMNS - PAGE_AT] {
    // Both rates start from two typical reviews, so that a page's first few do not decide them.
    let rate = |sum: f32, typical: f32| (sum + 2.0 * typical) / (activity.reviews + 2.0);
    let removal = libm::logf(0.001 + rate(activity.removed_share, 0.01));
    [log_count(words.min(MOST_PAGE_WORDS)), removal, rate(activity.anonymous, 0.3)]
}

/// `record` is the author's reliability so far, and `in_doubt` the chance that every later review will be reverted.
pub(super) fn of_contribution(
    standing: Standing,
    record: BetaPrior,
    risk: f32,
    age: u32,
    in_doubt: f32,
) -> [f32; UNDOING.len()] {
    let risk = risk.clamp(0.001, 0.999);
    let (risk, reviewed) = (libm::logf(risk / (1.0 - risk)), flag(age > 0));
    [
        libm::logf((record.beta / record.alpha) as f32),
        risk,
        flag(standing == Standing::Anonymous),
        reviewed,
        log_count(age.saturating_sub(1)),
        reviewed * risk,
        reviewed * in_doubt,
    ]
}
