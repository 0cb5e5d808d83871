//! How well probabilities match what happened.

use serde::{Deserialize, Serialize};

/// Calibration is measured in this many equally wide ranges of probability.
const CALIBRATION_BINS: usize = 10;

/// The cases that got one score: how many turned out true, and how many false.
#[derive(Clone, Copy, Debug)]
struct Tie {
    score: f64,
    yes: f64,
    no: f64,
}

/// Scores with their outcomes. Collect it from `(score, outcome)` pairs, or see [`Predictions::from_counts`].
///
/// A measure that the outcomes leave undefined, such as the AUC when all are alike, is NaN.
#[derive(Clone, Debug, Default)]
pub struct Predictions {
    /// Highest score first.
    ties: Vec<Tie>,
    yes: f64,
    no: f64,
}

/// The cases on each side of a threshold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Confusion {
    /// Predicted, and happened.
    pub true_positives: f64,
    /// Predicted, and did not happen.
    pub false_positives: f64,
    /// Not predicted, and happened.
    pub false_negatives: f64,
    /// Not predicted, and did not happen.
    pub true_negatives: f64,
}

/// The cases in one range of probability.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct CalibrationBin {
    /// How many there are.
    pub cases: f64,
    /// Their mean probability.
    pub predicted: f64,
    /// The share that turned out true.
    pub observed: f64,
}

impl<Score: Into<f64>> FromIterator<(Score, bool)> for Predictions {
    fn from_iter<I: IntoIterator<Item = (Score, bool)>>(cases: I) -> Self {
        Self::from_counts(cases.into_iter().map(|(score, yes)| (score.into(), f64::from(yes), f64::from(!yes))))
    }
}

impl Predictions {
    /// From groups of cases: each group's score, the weight that turned out true and the weight that turned out false.
    pub fn from_counts(groups: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        let mut ties: Vec<Tie> = groups.into_iter().map(|(score, yes, no)| Tie { score, yes, no }).collect();
        ties.retain(|tie| tie.yes + tie.no > 0.0);
        ties.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        ties.dedup_by(|next, kept| {
            let tied = next.score >= kept.score;
            if tied {
                kept.yes += next.yes;
                kept.no += next.no;
            }
            tied
        });
        Self { yes: ties.iter().map(|tie| tie.yes).sum(), no: ties.iter().map(|tie| tie.no).sum(), ties }
    }

    /// The number, or total weight, of cases.
    pub fn cases(&self) -> f64 {
        self.yes + self.no
    }

    /// The share of cases that turned out true.
    pub fn base_rate(&self) -> f64 {
        self.yes / self.cases()
    }

    /// The mean score.
    pub fn mean(&self) -> f64 {
        self.ties.iter().map(|tie| tie.score * (tie.yes + tie.no)).sum::<f64>() / self.cases()
    }

    /// The chance that a true case outscores a false one, ties counting half.
    pub fn roc_auc(&self) -> f64 {
        let pairs = self.cuts().map(|(tie, cut)| tie.no * (cut.true_positives - tie.yes / 2.0));
        pairs.sum::<f64>() / (self.yes * self.no)
    }

    /// The area under the precision-recall curve, as average precision.
    pub fn pr_auc(&self) -> f64 {
        self.cuts().map(|(tie, cut)| tie.yes * cut.precision()).sum::<f64>() / self.yes
    }

    /// The mean squared error.
    pub fn brier(&self) -> f64 {
        let error = |&Tie { score, yes, no }: &Tie| yes * (1.0 - score) * (1.0 - score) + no * score * score;
        self.ties.iter().map(error).sum::<f64>() / self.cases()
    }

    /// The share of the squared error saved, against always predicting these cases' own base rate.
    pub fn brier_skill(&self) -> f64 {
        1.0 - self.brier() / (self.base_rate() * (1.0 - self.base_rate()))
    }

    /// Predicted against observed in each tenth of the scale that has cases, lowest first.
    pub fn calibration(&self) -> Vec<CalibrationBin> {
        let bin = |tie: &Tie| ((tie.score * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1);
        let summary = |ties: &[Tie]| {
            let part = Self::from_counts(ties.iter().map(|tie| (tie.score, tie.yes, tie.no)));
            CalibrationBin { cases: part.cases(), predicted: part.mean(), observed: part.base_rate() }
        };
        self.ties.chunk_by(|a, b| bin(a) == bin(b)).rev().map(summary).collect()
    }

    /// The gap between predicted and observed in [`Self::calibration`], averaged over cases.
    pub fn calibration_error(&self) -> f64 {
        self.calibration().iter().map(|bin| bin.cases * (bin.predicted - bin.observed).abs()).sum::<f64>()
            / self.cases()
    }

    /// The outcome of predicting every case that scores at least `threshold`.
    pub fn confusion(&self, threshold: f64) -> Confusion {
        let last = self.cuts().take_while(|(tie, _)| tie.score >= threshold).last();
        last.map_or(self.none_predicted(), |(_, cut)| cut)
    }

    /// The threshold with the best F1 on these cases.
    pub fn best_threshold(&self) -> f64 {
        self.cuts().max_by(|(_, a), (_, b)| a.f1().total_cmp(&b.f1())).map_or(f64::NAN, |(tie, _)| tie.score)
    }

    fn none_predicted(&self) -> Confusion {
        Confusion { false_negatives: self.yes, true_negatives: self.no, ..Confusion::default() }
    }

    /// Each score from the top, with the outcome of predicting down to it.
    fn cuts(&self) -> impl Iterator<Item = (&Tie, Confusion)> {
        self.ties.iter().scan(self.none_predicted(), |cut, tie| {
            cut.true_positives += tie.yes;
            cut.false_negatives -= tie.yes;
            cut.false_positives += tie.no;
            cut.true_negatives -= tie.no;
            Some((tie, *cut))
        })
    }
}

impl Confusion {
    /// The share of predicted cases that happened.
    pub fn precision(&self) -> f64 {
        self.true_positives / (self.true_positives + self.false_positives)
    }

    /// The share of true cases that were predicted.
    pub fn recall(&self) -> f64 {
        self.true_positives / (self.true_positives + self.false_negatives)
    }

    /// The share of false cases that were predicted.
    pub fn false_positive_rate(&self) -> f64 {
        self.false_positives / (self.false_positives + self.true_negatives)
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(&self) -> f64 {
        2.0 * self.true_positives / (2.0 * self.true_positives + self.false_positives + self.false_negatives)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn close(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
    }

    #[test]
    fn measures_of_a_case_worked_by_hand() {
        let cases: Predictions = [(0.1, false), (0.4, false), (0.35, true), (0.8, true)].into_iter().collect();
        close(cases.roc_auc(), 0.75);
        close(cases.pr_auc(), f64::midpoint(1.0, 2.0 / 3.0));
        close(cases.brier(), (0.01 + 0.16 + 0.4225 + 0.04) / 4.0);
        close(cases.calibration_error(), (0.1 + 0.4 + 0.65 + 0.2) / 4.0);
        close(cases.best_threshold(), 0.35);
        close(cases.confusion(0.4).f1(), 0.5);
        close(cases.confusion(0.9).recall(), 0.0);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn auc_is_the_share_of_pairs_in_order(
            yes in prop::collection::vec(0..6u8, 1..20),
            no in prop::collection::vec(0..6u8, 1..20),
        ) {
            let halves: i32 = yes.iter().flat_map(|y| no.iter().map(move |n| y.cmp(n) as i32 + 1)).sum();
            let cases: Predictions = yes.iter().map(|&y| (y, true)).chain(no.iter().map(|&n| (n, false))).collect();
            close(cases.roc_auc(), f64::from(halves) / (2 * yes.len() * no.len()) as f64);
        }
    }
}
