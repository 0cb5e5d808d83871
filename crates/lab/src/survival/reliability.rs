//! The Beta prior on the reliability of a class of authors, by maximum marginal likelihood.

use libm::{exp, lgamma};
use revtrust_core::report::BetaPrior;
use revtrust_core::risk::sigmoid;
use revtrust_core::trust::survival::Record;

/// Two made-up authors of opposite records keep the fit finite for a class with few members, or none.
const ANCHORS: [Record; 2] = [Record { kept: 3.0, undone: 0.0 }, Record { kept: 1.0, undone: 1.0 }];
const FINEST_STEP: f64 = 1e-3;
/// Bounds both the log-odds of the mean and the log of `alpha + beta`.
const RANGE: f64 = 6.0;

pub(super) fn fit_prior(records: &[Record]) -> BetaPrior {
    let prior = |[log_odds, log_size]: [f64; 2]| BetaPrior {
        alpha: sigmoid(log_odds) * exp(log_size) + 1e-3,
        beta: sigmoid(-log_odds) * exp(log_size) + 1e-3,
    };
    let log_beta = |BetaPrior { alpha, beta }| lgamma(alpha) + lgamma(beta) - lgamma(alpha + beta);
    let likelihood = |point: [f64; 2]| {
        let records = records.iter().chain(&ANCHORS);
        records.map(|record| log_beta(record.update(prior(point))) - log_beta(prior(point))).sum::<f64>()
    };
    // A compass search: there are two parameters and one peak.
    let (mut best, mut height, mut step) = ([0.0; 2], likelihood([0.0; 2]), 1.0);
    while step > FINEST_STEP {
        let around = [[step, 0.0], [-step, 0.0], [0.0, step], [0.0, -step]].map(|[a, b]| [best[0] + a, best[1] + b]);
        let within = around.into_iter().filter(|point| point.iter().all(|value| value.abs() <= RANGE));
        match within.map(|point| (point, likelihood(point))).find(|&(_, found)| found > height) {
            Some(higher) => (best, height) = higher,
            None => step /= 2.0,
        }
    }
    prior(best)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn recovers_the_prior_of_a_polya_urn() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let truth = BetaPrior { alpha: 0.6, beta: 0.2 };
        let author = |_| {
            let mut record = Record::default();
            for _ in 0..6 {
                let is_kept = random.random_bool(record.update(truth).mean());
                *(if is_kept { &mut record.kept } else { &mut record.undone }) += 1.0;
            }
            record
        };
        let found = fit_prior(&(0..3000).map(author).collect::<Vec<_>>());
        assert!((found.alpha - 0.6).abs() < 0.08 && (found.beta - 0.2).abs() < 0.03, "{found:?}");
    }
}
