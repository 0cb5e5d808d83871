//! The Gibbs sampler for the version on show.
//!
//! Each sweep draws whether each open contribution is sound, given the same author's others, and then the page's rate
//! of rewriting. Authors' reliabilities are integrated out: their priors are U-shaped, so a chain that alternated
//! between an author and a contribution would stick at one end.

use rand::RngExt;
use rand_distr::{Distribution, Exp1};

use super::outlook::Outlook;
use crate::report::{Diagnostics, Interval, Options};
use crate::trust::draws::{central_range, diagnose, random};

/// One chain starts with every contribution sound, and the other with none.
const CHAINS: usize = 2;
const WARM_UP: usize = 25;

pub(crate) struct Posterior {
    pub trust: Interval,
    pub diagnostics: Diagnostics,
    /// The share of the version that lasts, in each sweep.
    pub draws: Vec<f32>,
    /// Each open contribution's chance of being unsound.
    pub doubts: Vec<f64>,
}

pub(super) fn sample(outlook: &Outlook, options: &Options) -> Posterior {
    let stakes = &outlook.stakes;
    let mut random = random(options.seed);
    let shares = outlook.hazards.by_rate();
    // For each stake: where its author's count of unsound stakes is kept, and its doubt for each value of that count.
    let conditionals: Vec<(usize, Vec<f64>)> = (stakes.iter())
        .map(|stake| {
            let same_author = || (0..stakes.len()).filter(|&other| stakes[other].author == stake.author);
            let others = same_author().count() - 1;
            let doubts = (0..=others).map(|unsound| stake.doubt((others - unsound) as f64, unsound as f64));
            (same_author().next().unwrap_or(0), doubts.collect())
        })
        .collect();

    let total = options.draws as usize;
    let mut draws = Vec::with_capacity(total);
    let mut doubt_sums = vec![0.0; stakes.len()];
    for chain in 0..CHAINS {
        let mut unsound = vec![chain == 1; stakes.len()];
        let mut counts = vec![0; stakes.len()];
        for &(author, _) in &conditionals {
            counts[author] += usize::from(chain == 1);
        }
        for sweep in 0..WARM_UP + (total + chain) / CHAINS {
            let is_kept = sweep >= WARM_UP;
            let (mut lost, mut undiluted) = (0.0, 1.0);
            for (((author, doubts), stake), (unsound, sum)) in
                conditionals.iter().zip(stakes).zip(unsound.iter_mut().zip(&mut doubt_sums))
            {
                let others = counts[*author] - usize::from(*unsound);
                *unsound = random.random::<f64>() < doubts[others];
                counts[*author] = others + usize::from(*unsound);
                *sum += if is_kept { doubts[others] } else { 0.0 };
                if *unsound {
                    (lost, undiluted) = (lost + stake.own, undiluted * (1.0 - stake.cut));
                }
            }
            if is_kept {
                let share = shares.at(Exp1.sample(&mut random)) * undiluted * (1.0 - lost);
                draws.push(if share > 0.0 { share as f32 } else { 0.0 });
            }
        }
    }

    // Averaging conditional chances, not draws, leaves almost no sampling noise in the mean.
    let doubts: Vec<f64> = doubt_sums.iter().map(|sum| sum / total as f64).collect();
    let mean = outlook.hazards.lasting_share() * outlook.standing_share(doubts.iter().copied());
    let (low, high) = central_range(&draws);
    Posterior { trust: Interval::around(mean, low, high), diagnostics: diagnose(&draws, CHAINS), draws, doubts }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::Authors;
    use crate::report::BetaPrior;
    use crate::trust::survival::outlook::Stake;

    const WORDS: [(f32, f32); 3] = [(700.0, 0.04), (200.0, 0.3), (100.0, 1.1)];

    /// Three contributions by one author with a U-shaped prior, and one by another that also cut text.
    fn outlook() -> Outlook {
        let mut authors = Authors::default();
        let mut stake = |name, (alpha, beta), evidence, own, cut| Stake {
            author: authors.add(name),
            reliability: BetaPrior { alpha, beta },
            evidence,
            own,
            cut,
        };
        let mut outlook = Outlook::new(vec![
            stake("Ben", (2.0, 0.5), 1.5, 0.05, 0.4),
            stake("Ada", (0.2, 0.3), 2.0, 0.2, 0.0),
            stake("Ada", (0.2, 0.3), 0.4, 0.1, 0.0),
            stake("Ada", (0.2, 0.3), 0.3, 0.15, 0.0),
        ]);
        for (words, hazard) in WORDS {
            outlook.hazards.add(words, hazard);
        }
        outlook
    }

    /// The model as stated, with nothing integrated out by hand: every outcome, by its share and weight.
    fn quadrature(stakes: &[Stake]) -> Vec<(f64, f64)> {
        let midpoints = |count: u32| (0..count).map(move |at| (f64::from(at) + 0.5) / f64::from(count));
        let mut outcomes = Vec::new();
        for pattern in 0..1 << stakes.len() {
            let is_unsound = |at: usize| pattern >> at & 1 == 1;
            let over_reliability = |own: std::ops::Range<usize>| {
                // Reliability is the logistic of x, which tames the prior's poles at both ends.
                let at_point = |step: f64| {
                    let x = 240.0 * (step - 0.5);
                    let (sound, unsound) = (1.0 / (1.0 + (-x).exp()), 1.0 / (1.0 + x.exp()));
                    let BetaPrior { alpha, beta } = stakes[own.start].reliability;
                    let likelihood =
                        own.clone().map(|at| if is_unsound(at) { unsound * stakes[at].evidence } else { sound });
                    sound.powf(alpha) * unsound.powf(beta) * likelihood.product::<f64>()
                };
                midpoints(1000).map(at_point).sum::<f64>()
            };
            let weight = over_reliability(0..1) * over_reliability(1..4);
            let unsound = || stakes.iter().enumerate().filter(|&(at, _)| is_unsound(at)).map(|(_, stake)| stake);
            let standing =
                (1.0 - unsound().map(|it| it.own).sum::<f64>()) * unsound().map(|it| 1.0 - it.cut).product::<f64>();
            for rate in midpoints(2000).map(|chance| -chance.ln()) {
                let lasting = WORDS.map(|(words, hazard)| f64::from(words) * (-f64::from(hazard) * rate).exp());
                outcomes.push((standing * lasting.iter().sum::<f64>() / 1000.0, weight));
            }
        }
        let total: f64 = outcomes.iter().map(|(_, weight)| weight).sum();
        outcomes.into_iter().map(|(share, weight)| (share, weight / total)).collect()
    }

    #[test]
    fn the_sampler_and_the_closed_form_agree_with_quadrature() {
        let outlook = outlook();
        let outcomes = quadrature(&outlook.stakes);
        let mean: f64 = outcomes.iter().map(|(share, weight)| share * weight).sum();
        let below = |limit: f32| {
            outcomes.iter().filter(|(share, _)| *share < limit.into()).map(|(_, weight)| weight).sum::<f64>()
        };

        let posterior = sample(&outlook, &Options { draws: 100_000, ..Options::default() });
        let Interval { low, high, .. } = posterior.trust;
        assert!((f64::from(posterior.trust.mean) - mean).abs() < 0.002);
        assert!((crate::trust::draws::mean(&posterior.draws) - mean).abs() < 0.003);
        assert!((below(low) - 0.05).abs() < 0.005 && (below(high) - 0.95).abs() < 0.005);
        assert!(posterior.doubts.iter().zip(&outlook.doubts).all(|(sampled, exact)| (sampled - exact).abs() < 0.005));
        assert!((f64::from(outlook.estimate().mean) - mean).abs() < 1e-3);
    }

    #[test]
    fn the_closed_form_interval_is_the_samplers_when_one_contribution_matters() {
        let whole = outlook();
        let outlook = Outlook { hazards: whole.hazards, ..Outlook::new(whole.stakes[..1].to_vec()) };
        let (sampled, closed) =
            (sample(&outlook, &Options { draws: 100_000, ..Options::default() }).trust, outlook.estimate());
        assert!((sampled.low - closed.low).abs() < 0.005 && (sampled.high - closed.high).abs() < 0.005);
    }
}
