//! The reviews that stand at one moment, and what has become of each author's contributions.

use super::Inputs;
use super::model::{HORIZON, Standing};
use super::pieces::Sponsor;
use crate::history::AuthorId;
use crate::report::BetaPrior;

/// How many unreviewed edits by bots and reverters are still in doubt. Older ones are taken as sound.
const MOST_ASIDES: usize = 4;
/// The reviews that text older than the first listed revision is taken to have survived before it.
const UNLISTED_REVIEWS: u32 = 150;
/// The memory of a page's activity, in reviews.
const MEMORY: f32 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Outcome {
    #[default]
    Open,
    Kept,
    Undone,
}

/// An author's settled contributions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    /// Those that lasted.
    pub kept: f32,
    /// Those that were reverted.
    pub undone: f32,
}

impl Record {
    /// The author's reliability, given this record.
    pub fn update(self, prior: BetaPrior) -> BetaPrior {
        BetaPrior { alpha: prior.alpha + f64::from(self.kept), beta: prior.beta + f64::from(self.undone) }
    }
}

/// A discounted sum over the finished reviews on a path.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    pub reviews: f32,
    pub removed_share: f32,
    pub anonymous: f32,
}

/// What a version inherits along its path, so that a revert needs nothing undone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    /// The highest risk among the edits of its run so far.
    pub risk: f32,
    /// The words that its run found in the page and has taken out, less those that it has put back.
    pub cut: f32,
    /// The words that its run has put in.
    pub added: f32,
    /// The log of the share of words that every edit on its path left in place.
    pub retention: f64,
    /// The latest edit of the latest review.
    pub review_end: usize,
    pub activity: Activity,
}

pub(super) struct Ledger<'a> {
    pub inputs: Inputs<'a>,
    pub points: Vec<Point>,
    /// The first edit of each review on the current path.
    path: Vec<usize>,
    /// For each author: reviews on the current path, and the settled record.
    own_reviews: Vec<u32>,
    pub records: Vec<Record>,
    /// For each position: the reviews by others that its path held, and the outcome of the run that starts there.
    others_reviews: Vec<u32>,
    outcomes: Vec<Outcome>,
    /// For each run: the highest risk among its edits.
    risks: Vec<f32>,
    standings: Vec<Standing>,
    /// Rises whenever the latest review changes, or the risk of a contribution that has words in the page.
    pub epoch: u32,
}

impl<'a> Ledger<'a> {
    pub fn new(inputs: Inputs<'a>) -> Self {
        let (authors, revisions) = (&inputs.history.authors, inputs.history.revisions().len());
        Self {
            inputs,
            points: Vec::with_capacity(revisions),
            path: Vec::new(),
            own_reviews: vec![0; authors.len()],
            records: vec![Record::default(); authors.len()],
            others_reviews: Vec::with_capacity(revisions),
            outcomes: vec![Outcome::Open; revisions],
            risks: vec![0.0; revisions],
            epoch: 0,
            standings: authors.ids().map(|author| Standing::of(authors, author)).collect(),
        }
    }

    pub fn author(&self, at: usize) -> AuthorId {
        self.inputs.history.revisions()[at].author
    }

    pub fn reviews(&self) -> u32 {
        self.path.len() as u32
    }

    /// The reviews that a contribution has had from people other than its author.
    pub fn age(&self, run: usize) -> u32 {
        (self.reviews() - self.own_reviews[self.author(run).index()]).saturating_sub(self.others_reviews[run])
    }

    pub fn sponsor_age(&self, sponsor: Sponsor) -> u32 {
        let run = sponsor.run as usize;
        if !sponsor.vague {
            return self.age(run);
        }
        let unlisted = if run == 0 && self.inputs.history.provenance.starts_late { UNLISTED_REVIEWS } else { 0 };
        self.reviews().saturating_sub(self.inputs.lineage.node(run).reviews) + unlisted
    }

    pub fn risk(&self, run: usize) -> f32 {
        self.risks[run]
    }

    pub fn standing(&self, author: AuthorId) -> Standing {
        self.standings[author.index()]
    }

    /// The page's activity up to the current version.
    pub fn activity(&self) -> Activity {
        self.points.last().map_or_else(Activity::default, |point| point.activity)
    }

    pub fn record(&self, author: AuthorId) -> Record {
        self.records[author.index()]
    }

    /// The first edit of the review so many back from the latest.
    pub fn review(&self, back: usize) -> Option<usize> {
        self.path.len().checked_sub(back + 1).map(|index| self.path[index])
    }

    /// Moves to the next revision. `own_words` is how many words of its text its run wrote, if the text is present.
    pub fn advance(&mut self, at: usize, own_words: Option<u32>) {
        self.follow(self.inputs.lineage.node(at).review);
        self.settle_asides(at);
        self.others_reviews.push(self.reviews() - self.own_reviews[self.author(at).index()]);
        let point = self.next_point(at, own_words);
        let node = self.inputs.lineage.node(at);
        let earlier_risk = std::mem::replace(&mut self.risks[node.run], point.risk);
        let is_new_aside = node.run == at && !node.is_review();
        self.epoch += u32::from(!is_new_aside && earlier_risk.to_bits() != point.risk.to_bits());
        self.points.push(point);
    }

    fn next_point(&self, at: usize, own_words: Option<u32>) -> Point {
        let node = self.inputs.lineage.node(at);
        if node.shown != at {
            return self.points[node.shown];
        }
        let mut point = node.parent.map_or_else(Point::default, |parent| self.points[parent]);
        let is_review = node.is_review();
        let earlier_in_run = if is_review { Some(point.review_end) } else { node.parent }.filter(|_| node.run != at);
        let run = earlier_in_run.map_or_else(Point::default, |earlier| self.points[earlier]);
        if node.review == Some(at) && node.reviews > 1 {
            point.activity = self.with_review(point.activity, point.review_end);
        }
        let counts = self.inputs.counts[at];
        // What bots did in the middle of a run is not the run's doing.
        let others_words = counts.words_before() as f32 - run.added;
        point.risk = run.risk.max(self.inputs.risks[at].probability);
        point.added = own_words.map_or(run.added + counts.inserted as f32, |own| own as f32).min(counts.words as f32);
        point.cut = run.cut + others_words - (counts.words as f32 - point.added);
        point.retention += libm::log(1.0 - counts.deleted_share().min(0.9999));
        point.review_end = if is_review { at } else { point.review_end };
        point
    }

    /// Adds a review that is over, given by its last edit.
    fn with_review(&self, activity: Activity, end: usize) -> Activity {
        let (cut, keep) = (self.points[end].cut.max(0.0), 1.0 - 1.0 / MEMORY);
        Activity {
            reviews: keep * activity.reviews + 1.0,
            removed_share: keep * activity.removed_share + cut / (self.inputs.counts[end].words as f32 + cut + 1.0),
            anonymous: keep * activity.anonymous + f32::from(self.standing(self.author(end)) == Standing::Anonymous),
        }
    }

    /// Makes the path end at this review, undoing the reviews that left it and taking in those that joined it.
    fn follow(&mut self, review: Option<usize>) {
        let lineage = self.inputs.lineage;
        let earlier = |&run: &usize| lineage.node(run).parent.and_then(|parent| lineage.node(parent).review);
        let is_on_path = |&run: &usize| self.path.get(lineage.node(run).reviews as usize - 1) == Some(&run);
        let joining: Vec<usize> = std::iter::successors(review, earlier).take_while(|run| !is_on_path(run)).collect();
        let shared = review.map_or(0, |run| lineage.node(run).reviews as usize) - joining.len();
        for run in self.path.split_off(shared) {
            let author = self.author(run).index();
            self.own_reviews[author] -= 1;
            self.settle(run, Outcome::Undone);
        }
        for run in joining.into_iter().rev() {
            let author = self.author(run).index();
            self.own_reviews[author] += 1;
            self.path.push(run);
            self.settle(run, Outcome::Open);
            if let Some(oldest) = self.review(HORIZON as usize) {
                self.settle(oldest, Outcome::Kept);
            }
        }
    }

    /// Edits that are not reviews hold no place on the path, so they count as kept until a revert passes over them.
    fn settle_asides(&mut self, at: usize) {
        let lineage = self.inputs.lineage;
        let starts_aside = |&edit: &usize| lineage.node(edit).run == edit && !lineage.node(edit).is_review();
        if starts_aside(&at) {
            self.settle(at, Outcome::Kept);
        } else if let Some(before) = at.checked_sub(1) {
            for undone in lineage.path(before).take_while(|&edit| edit > lineage.node(at).shown).filter(starts_aside) {
                self.settle(undone, Outcome::Undone);
            }
        }
    }

    fn settle(&mut self, run: usize, outcome: Outcome) {
        let author = self.author(run).index();
        let earlier = std::mem::replace(&mut self.outcomes[run], outcome);
        let change = |to: Outcome| f32::from(outcome == to) - f32::from(earlier == to);
        self.records[author].kept += change(Outcome::Kept);
        self.records[author].undone += change(Outcome::Undone);
    }

    /// The latest edit of each contribution that may yet be undone, newest first.
    pub fn open_runs(&self, at: usize) -> Vec<usize> {
        let node = |at: usize| self.inputs.lineage.node(at);
        let unreviewed =
            self.inputs.lineage.path(at).take(MOST_ASIDES).take_while(|&edit| node(edit).review != Some(edit));
        let mut ends: Vec<usize> = unreviewed.filter(|&edit| !node(edit).is_review()).collect();
        ends.dedup_by_key(|&mut edit| node(edit).run);
        let mut later = Some(at);
        for &run in self.path.iter().rev().take(HORIZON as usize) {
            let end = self.points[later.expect("a later review builds on this one")].review_end;
            ends.extend(Some(end).filter(|_| self.outcomes[run] == Outcome::Open));
            later = node(run).parent;
        }
        ends
    }
}
