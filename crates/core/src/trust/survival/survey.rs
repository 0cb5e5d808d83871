//! Walks a history, and at any revision says what may become of the version on show.

use super::features::{self, COLUMNS, PAGE_AT, UNDOING};
use super::ledger::{Ledger, Record};
use super::outlook::{Outlook, Stake};
use super::pieces::{Piece, Pieces, Sponsor};
use super::rating::{Ratings, Visitor, odds};
use super::{Inputs, SurvivalModel, unread};
use crate::history::AuthorId;
use crate::report::{BetaPrior, Interval};
use crate::text::Kind;

/// Neighbouring words that the model treats alike.
#[derive(Clone, Debug)]
pub struct Group {
    /// How many there are.
    pub words: u32,
    /// The reviews that they have survived.
    pub age: u32,
    /// The first edit of the contribution that answers for them.
    pub run: usize,
    /// Whether that contribution only stands in for ones whose texts are missing.
    pub vague: bool,
    /// Which of the snapshot's open contributions that is, if it is one.
    pub open: Option<usize>,
    /// The chance that they last.
    pub trust: f64,
    /// See [`REWRITING`](super::REWRITING).
    pub features: [f32; COLUMNS],
    pub(crate) kind: Kind,
}

/// A contribution that may yet be reverted.
#[derive(Clone, Debug)]
pub struct Open {
    /// Its latest edit.
    pub end: usize,
    /// The chance that it will be reverted.
    pub doubt: f64,
    /// The words that it has taken out, while it is unreviewed.
    pub cut: u32,
    /// See [`UNDOING`].
    pub features: [f32; UNDOING.len()],
}

/// Everything that the model knew about one version.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The version's words in reading order, if its text is present.
    pub groups: Vec<Group>,
    /// Newest first.
    pub open: Vec<Open>,
    /// The author of each review that stands, newest first.
    pub(crate) reviewers: Vec<AuthorId>,
    pub(super) outlook: Outlook,
}

impl Snapshot {
    /// The version's trust, in closed form.
    pub fn trust(&self) -> Interval {
        self.outlook.estimate()
    }
}

/// Sums a version's words into an outlook.
struct Tally<'a, const IS_EXACT: bool> {
    ledger: &'a Ledger<'a>,
    /// The first edit of each open contribution.
    open_runs: Vec<u32>,
    /// What each word of the latest text counts for.
    weight: f32,
    outlook: Outlook,
    groups: Vec<Group>,
}

impl<const IS_EXACT: bool> Tally<'_, IS_EXACT> {
    fn add(&mut self, sponsor: Sponsor, words: f32, hazard: f32) -> Option<usize> {
        let lasting = self.outlook.hazards.add(words, hazard);
        let open = self.open_runs.iter().position(|&run| run == sponsor.run).filter(|_| !sponsor.vague)?;
        self.outlook.stakes[open].own += f64::from(lasting);
        Some(open)
    }
}

impl<const IS_EXACT: bool> Visitor for Tally<'_, IS_EXACT> {
    const IS_EXACT: bool = IS_EXACT;

    fn settled(&mut self, words: u32, hazard: f32) {
        self.outlook.hazards.add(self.weight * words as f32, hazard);
    }

    fn piece(
        &mut self,
        &Piece { sponsor, kind, words }: &Piece,
        hazard: f32,
        features: impl FnOnce() -> [f32; COLUMNS],
    ) {
        let open = self.add(sponsor, self.weight * words as f32, hazard);
        if IS_EXACT {
            let (age, run) = (self.ledger.sponsor_age(sponsor), sponsor.run as usize);
            let trust = (1.0 - open.map_or(0.0, |open| self.outlook.doubts[open])) / f64::from(1.0 + hazard);
            self.groups.push(Group { words, age, run, vague: sponsor.vague, open, trust, features: features(), kind });
        }
    }
}

/// A walk through a history. It knows nothing of the revisions ahead.
pub struct Survey<'a> {
    model: &'a SurvivalModel,
    ledger: Ledger<'a>,
    pieces: Pieces<'a>,
    ratings: Ratings<'a>,
    /// The position of the latest text.
    base: Option<usize>,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(inputs: Inputs<'a>, model: &'a SurvivalModel) -> Self {
        let ratings = Ratings::new(inputs.trace.line_count(), inputs.counts.len(), &model.rewriting);
        Self { model, ledger: Ledger::new(inputs), pieces: Pieces::new(inputs), ratings, base: None }
    }

    /// Takes in the next revision.
    #[inline(never)]
    pub fn advance(&mut self) {
        let at = self.ledger.points.len();
        let own_words = self.pieces.advance(at, &self.ledger, |line| self.ratings.forget(line));
        if own_words.is_some() {
            self.base = Some(at);
        }
        self.ledger.advance(at, own_words);
    }

    /// The current version's trust, in closed form.
    #[inline(never)]
    pub fn trust(&mut self) -> Interval {
        self.survey::<false>().0.estimate()
    }

    /// The current version in full.
    pub fn snapshot(&mut self) -> Snapshot {
        let (outlook, open, groups) = self.survey::<true>();
        let reviewers = (0..).map_while(|back| self.ledger.review(back)).map(|run| self.ledger.author(run)).collect();
        Snapshot { groups, open, reviewers, outlook }
    }

    /// The current version's open contributions alone, which cost much less than a snapshot.
    pub fn open(&self) -> Vec<Open> {
        weigh_open(&self.ledger, self.model, &self.ledger.open_runs(self.ledger.points.len() - 1)).0
    }

    /// Each author's settled contributions so far.
    pub(super) fn records(&self) -> &[Record] {
        &self.ledger.records
    }

    fn survey<const IS_EXACT: bool>(&mut self) -> (Outlook, Vec<Open>, Vec<Group>) {
        let (ledger, model) = (&self.ledger, self.model);
        let Inputs { trace, lineage, counts, .. } = ledger.inputs;
        let at = ledger.points.len() - 1;
        let ends = ledger.open_runs(at);
        let (open, outlook) = weigh_open(ledger, model, &ends);
        let mut tally = Tally::<IS_EXACT> {
            ledger,
            open_runs: ends.iter().map(|&end| lineage.node(end).run as u32).collect(),
            weight: 1.0,
            outlook,
            groups: Vec::new(),
        };
        if self.base != Some(at) {
            let (known_share, cohorts) = unread::split(ledger, at, self.base, &ends);
            let of_page = features::of_page(ledger.activity(), counts[at].words);
            let page = model.unread.intercept + model.unread.partial(PAGE_AT, &of_page);
            for cohort in cohorts {
                let of_age = features::of_age(ledger.sponsor_age(cohort.sponsor));
                tally.add(cohort.sponsor, cohort.words, odds(page + model.unread.partial(0, &of_age)));
            }
            tally.weight = known_share;
        }
        if let Some(base) = self.base {
            self.ratings.visit(&trace.version(base), ledger, &self.pieces, &mut tally);
        }
        let Tally { mut outlook, mut groups, .. } = tally;
        let lasting = outlook.hazards.lasting_words().max(f64::MIN_POSITIVE);
        outlook.stakes.iter_mut().for_each(|stake| stake.own /= lasting);
        groups.retain(|_| self.base == Some(at));
        (outlook, open, groups)
    }
}

/// Weighs the evidence on each open contribution. The outlook has no words yet.
fn weigh_open(ledger: &Ledger, model: &SurvivalModel, ends: &[usize]) -> (Vec<Open>, Outlook) {
    let Inputs { lineage, counts, .. } = ledger.inputs;
    let words = f64::from(counts[ledger.points.len() - 1].words);
    let mut in_doubt = 1.0;
    let weigh = |(index, &end): (usize, &usize)| {
        let (node, point, author) = (lineage.node(end), &ledger.points[end], ledger.author(end));
        let (standing, age) = (ledger.standing(author), ledger.age(node.run));
        let reliability = ledger.record(author).update(model.reliability[standing as usize]);
        let earlier = ends[index + 1..].iter().filter(|&&earlier| ledger.author(earlier) == author).count();
        let record = BetaPrior { alpha: reliability.alpha + earlier as f64, ..reliability };
        let features = features::of_contribution(standing, record, point.risk, age, in_doubt);
        if node.is_review() {
            in_doubt *= point.risk;
        }
        // The fit includes the author's record, which the sampler supplies itself.
        let evidence = f64::from(odds(model.undoing.intercept + model.undoing.partial(0, &features) - features[0]));
        let cut = if age == 0 { point.cut as u32 } else { 0 };
        let dilution = f64::from(cut) / (words + f64::from(cut)).max(1.0);
        (Open { end, doubt: 0.0, cut, features }, Stake { author, reliability, evidence, own: 0.0, cut: dilution })
    };
    let (mut open, stakes): (Vec<Open>, _) = ends.iter().enumerate().map(weigh).unzip();
    let outlook = Outlook::new(stakes);
    for (open, &doubt) in open.iter_mut().zip(&outlook.doubts) {
        open.doubt = doubt;
    }
    (open, outlook)
}
