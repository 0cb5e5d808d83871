//! The trust paper's classifier: one threshold that separates featured articles from those marked for clean-up.

use crate::metrics::Predictions;

/// The articles are dealt into this many folds, and each is classed by a threshold learned from the others.
pub const FOLDS: usize = 5;

/// How well one measure tells two classes apart. The better class is taken to score higher.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Separation {
    /// The chance that an article of the better class outscores one of the worse.
    pub auc: f64,
    /// The threshold learned from all the articles.
    pub threshold: f64,
    /// The share of the better class, and of the worse, that was classed rightly when held out.
    pub held_out: [f64; 2],
}

/// `None` unless each class has at least [`FOLDS`] articles.
pub fn separate(better: &[f64], worse: &[f64]) -> Option<Separation> {
    if better.len().min(worse.len()) < FOLDS {
        return None;
    }
    let part = |scores: &[f64], fold: usize, is_held_out: bool| -> Vec<f64> {
        let dealt = scores.iter().enumerate().filter(|(at, _)| (at % FOLDS == fold) == is_held_out);
        dealt.map(|(_, &score)| score).collect()
    };
    let mut held_out = [0.0; 2];
    for fold in 0..FOLDS {
        let threshold = learn_threshold(&part(better, fold, false), &part(worse, fold, false));
        let tested = [part(better, fold, true), part(worse, fold, true)];
        let right = accuracy(&tested[0], &tested[1], threshold);
        for (class, all) in [better, worse].iter().enumerate() {
            held_out[class] += right[class] * tested[class].len() as f64 / all.len() as f64;
        }
    }
    let cases = better.iter().map(|&score| (score, true)).chain(worse.iter().map(|&score| (score, false)));
    Some(Separation {
        auc: cases.collect::<Predictions>().roc_auc(),
        threshold: learn_threshold(better, worse),
        held_out,
    })
}

/// The share of the better class above the threshold, and of the worse class not above it.
pub fn accuracy(better: &[f64], worse: &[f64], threshold: f64) -> [f64; 2] {
    let above = |scores: &[f64]| scores.iter().filter(|&&score| score > threshold).count() as f64 / scores.len() as f64;
    [above(better), 1.0 - above(worse)]
}

/// The classes count equally, whatever their sizes, as they did in the paper's sample.
fn learn_threshold(better: &[f64], worse: &[f64]) -> f64 {
    let steps =
        |scores: &[f64], sign: f64| scores.iter().map(|&score| (score, sign / scores.len() as f64)).collect::<Vec<_>>();
    let mut steps = [steps(better, -1.0), steps(worse, 1.0)].concat();
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut gain, mut best) = (0.0, (f64::NEG_INFINITY, steps[0].0));
    for pair in steps.windows(2) {
        gain += pair[0].1;
        if pair[0].0 < pair[1].0 && gain > best.0 {
            best = (gain, f64::midpoint(pair[0].0, pair[1].0));
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_class_counts_as_much_as_a_large_one() {
        let worse: Vec<f64> = (0..100).map(f64::from).collect();
        let found = separate(&[79.5, 85.5, 90.5, 95.5, 99.5], &worse).unwrap();
        assert!((found.threshold - 79.25).abs() < 1e-9 && (found.auc - 0.906).abs() < 1e-9, "{found:?}");
        // The lowest of the better class is missed when held out. The folds pass 17, 16, 16, 16 and 15 of the worse.
        assert!((found.held_out[0] - 0.8).abs() < 1e-9 && (found.held_out[1] - 0.8).abs() < 1e-9, "{found:?}");
        assert_eq!(separate(&[1.0], &worse), None);
    }
}
