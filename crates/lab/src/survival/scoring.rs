//! Compares the trust of every word of every version with what became of it.

use std::collections::VecDeque;
use std::rc::Rc;

use revtrust_core::Analysis;
use revtrust_core::history::REVERT_RADIUS;
use revtrust_core::report::Interval;
use revtrust_core::trust::SurvivalModel;
use revtrust_core::trust::survival::{Open, Snapshot};

use super::Fate;
use crate::metrics::Predictions;

/// The share of the text that WikiTrust's authors reported deletions for.
pub const LEAST_TRUSTED: f64 = 0.034;
/// Trust is counted in this many steps, as it is in reports.
const STEPS: f64 = 10_000.0;
/// Ranking the words of one version takes a sort, so it is done for one version in this many.
const RANKED_EVERY: usize = 10;

/// Words that went one way and the other, for each value of a small integer.
#[derive(Clone, Debug, Default)]
struct Tally(Vec<[f64; 2]>);

impl Tally {
    fn add(&mut self, value: u32, lasting: u32, words: u32, weight: f64) {
        let value = value as usize;
        self.0.resize(self.0.len().max(value + 1), [0.0; 2]);
        self.0[value][0] += weight * f64::from(lasting);
        self.0[value][1] += weight * f64::from(words - lasting);
    }

    fn predictions(&self, steps: f64) -> Predictions {
        Predictions::from_counts(self.0.iter().enumerate().map(|(value, &[yes, no])| (value as f64 / steps, yes, no)))
    }

    /// The share of lost words that lie among the lowest `share` of all words.
    fn losses_among_lowest(&self, share: f64) -> f64 {
        let (mut room, mut losses) = (share * self.0.iter().flatten().sum::<f64>(), 0.0);
        for &[lasting, lost] in self.0.iter().filter(|[lasting, lost]| lasting + lost > 0.0) {
            let taken = room.min(lasting + lost);
            losses += taken * lost / (lasting + lost);
            room -= taken;
        }
        losses / self.0.iter().map(|[_, lost]| lost).sum::<f64>()
    }
}

/// The same words, by the model's trust and by their age alone.
#[derive(Clone, Debug, Default)]
struct Rivals {
    trust: Tally,
    age: Tally,
}

impl Rivals {
    fn add(&mut self, forecast: &Forecast, lasting: &[u32], weight: f64) {
        for (&[words, trust, age], &lasting) in forecast.groups.iter().zip(lasting) {
            self.trust.add(trust, lasting, words, weight);
            self.age.add(age, lasting, words, weight);
        }
    }
}

/// What was said of one version.
struct Forecast {
    /// Each group's words, trust in steps, and age.
    groups: Vec<[u32; 3]>,
    open: Vec<Open>,
    trust: Interval,
}

impl Forecast {
    fn new(snapshot: Snapshot) -> Self {
        let groups = snapshot.groups.iter();
        let groups = groups.map(|group| [group.words, (group.trust * STEPS).round() as u32, group.age]);
        Self { groups: groups.collect(), trust: snapshot.trust(), open: snapshot.open }
    }

    fn sizes(&self) -> impl Iterator<Item = u32> {
        self.groups.iter().map(|&[words, ..]| words)
    }

    /// The AUC of trust and of age within this version, if its words went both ways.
    fn ranking(&self, lasting: &[u32]) -> Option<[f64; 2]> {
        let auc = |column: usize| {
            let counts =
                self.groups.iter().zip(lasting).map(|(group, &lasting)| [group[column], lasting, group[0] - lasting]);
            Predictions::from_counts(counts.map(|counts| counts.map(f64::from).into())).roc_auc()
        };
        Some([auc(1), auc(2)]).filter(|aucs| aucs[0].is_finite())
    }
}

/// How a model did on some versions.
#[derive(Clone, Debug, Default)]
pub struct Score {
    lasting: Rivals,
    next_edit: Rivals,
    rankings: Vec<[f64; 2]>,
    /// Each version's trust, and the share of it that lasted.
    shares: Vec<(Interval, f64)>,
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

impl Score {
    /// How many versions had enough reviews after them to be judged.
    pub fn versions(&self) -> usize {
        self.shares.len()
    }

    /// Every word of those versions: its trust, and whether it lasted.
    pub fn words(&self) -> Predictions {
        self.lasting.trust.predictions(STEPS)
    }

    /// The AUC of the same words by their age in reviews alone.
    pub fn age_auc(&self) -> f64 {
        self.lasting.age.predictions(1.0).roc_auc()
    }

    /// The mean AUC among the words of one version, by trust and by age.
    pub fn auc_within_versions(&self) -> [f64; 2] {
        [0, 1].map(|column| mean(self.rankings.iter().map(|aucs| aucs[column])))
    }

    /// How far a version's trust was from the share that lasted, on average.
    pub fn share_error(&self) -> f64 {
        mean(self.shares.iter().map(|(trust, share)| (f64::from(trust.mean) - share).abs()))
    }

    /// The same for a constant: the mean share, known with hindsight.
    pub fn constant_share_error(&self) -> f64 {
        let constant = mean(self.shares.iter().map(|&(_, share)| share));
        mean(self.shares.iter().map(|(_, share)| (constant - share).abs()))
    }

    /// How often the 90% interval held the share that lasted.
    pub fn coverage(&self) -> f64 {
        let holds = |&(trust, share): &(Interval, f64)| (trust.low..=trust.high).contains(&(share as f32));
        mean(self.shares.iter().map(|version| u8::from(holds(version)).into()))
    }

    /// The share of the next revision's deletions that fell in the [`LEAST_TRUSTED`] words, by trust and by age.
    pub fn deletions_in_least_trusted(&self) -> [f64; 2] {
        [&self.next_edit.trust, &self.next_edit.age].map(|tally| tally.losses_among_lowest(LEAST_TRUSTED))
    }
}

/// A model's scores on some pages.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// Every word after every revision counts the same.
    pub by_word: Score,
    /// Every revision counts the same, as for a reader who opens any version and picks a word.
    pub by_version: Score,
    /// As `by_word`, without the revisions that were reverted, whose spam and blankings are easy to judge.
    pub unreverted: Score,
}

impl Scores {
    /// Scores one more page.
    pub fn add(&mut self, page: &Analysis, model: &SurvivalModel) {
        let (mut far, mut near, mut survey) = (Fate::new(page), Fate::new(page), page.survey(model));
        let mut recent: VecDeque<Rc<Forecast>> = VecDeque::new();
        for at in 0..page.history().revisions().len() {
            let Some(horizon) = far.horizon(at) else { break };
            survey.advance();
            // A revert shows the forecast of the version that it restores.
            let restored = page.reverts().same_as(at).filter(|_| page.lineage().node(at).shown != at);
            let forecast = restored
                .map_or_else(|| Rc::new(Forecast::new(survey.snapshot())), |earlier| recent[at - earlier - 1].clone());
            recent.push_front(forecast.clone());
            recent.truncate(REVERT_RADIUS + 1);

            let Some(lasting) = far.lasting(at, forecast.sizes(), horizon) else { continue };
            let next =
                (!page.reverts().is_reverted(at + 1)).then(|| near.lasting(at, forecast.sizes(), at + 1)).flatten();
            let ranking =
                self.by_word.versions().is_multiple_of(RANKED_EVERY).then(|| forecast.ranking(&lasting)).flatten();
            let returned = forecast.open.iter().filter(|open| open.cut > 0 && far.is_undone(open.end, horizon));
            let words = forecast.sizes().chain(returned.map(|open| open.cut)).sum::<u32>();
            let share = f64::from(lasting.iter().sum::<u32>()) / f64::from(words.max(1));
            let unreverted = (!page.reverts().is_reverted(at)).then_some((&mut self.unreverted, 1.0));
            let by_version = (&mut self.by_version, 1.0 / f64::from(forecast.sizes().sum::<u32>().max(1)));
            for (score, weight) in [(&mut self.by_word, 1.0), by_version].into_iter().chain(unreverted) {
                score.lasting.add(&forecast, &lasting, weight);
                score.next_edit.add(&forecast, next.as_deref().unwrap_or_default(), weight);
                score.rankings.extend(ranking);
                score.shares.push((forecast.trust, share));
            }
        }
    }
}
