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
