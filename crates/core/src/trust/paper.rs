//! The dynamic Bayesian network of Zeng, Alhossaini, Ding, Fikes and McGuinness, "Computing Trust from Revision
//! History" (2006).
//!
//! No node has an observed descendant, so a Gibbs sweep draws each node given its parents. All sweeps advance
//! together, one revision at a time, so only the current version's draws are kept.

use super::draws::{Random, random};
use super::gamma::{Beta, Gamma};
use crate::counts::Counts;
use crate::history::{AuthorClass, History};
use crate::report::{AuthorPriors, BetaPrior, Options};

/// The threshold that the paper learned between featured and clean-up articles.
pub const TRUSTWORTHY_ABOVE: f32 = 0.842;
/// Raised with any change to what the model computes.
pub(crate) const VERSION: &str = "paper-1";

/// Equation 1 fixes the smaller shape at 10.
const SMALLER_SHAPE: f64 = 10.0;
/// A mean of exactly 0 or 1 would make the other shape infinite.
const LEAST_MEAN: f64 = 1e-6;

impl AuthorPriors {
    /// The prior for a class of author.
    pub fn of(&self, class: AuthorClass) -> BetaPrior {
        match class {
            AuthorClass::Admin => self.admin,
            AuthorClass::Registered | AuthorClass::Bot | AuthorClass::Unknown => self.registered,
            AuthorClass::Anonymous => self.anonymous,
            AuthorClass::Blocked => self.blocked,
        }
    }
}

/// Equation 4: the trustworthy share of the new version, from the old version's trust `t` and the author's `a`.
fn next_mean(t: f64, a: f64, counts: Counts) -> f64 {
    let [old, inserted, deleted, new] =
        [counts.words_before(), counts.inserted, counts.deleted, counts.words].map(f64::from);
    let wrongly_deleted = f64::min((1.0 - a) * deleted, t * old) + f64::max(a * deleted - (1.0 - t) * old, 0.0);
    (t * old + a * inserted - wrongly_deleted) / new
}

/// Equations 1 to 3: a draw from the Beta distribution with this mean.
fn draw_trust(mean: f64, smaller: Gamma, random: &mut Random) -> f32 {
    let minor = mean.min(1.0 - mean).max(LEAST_MEAN);
    let (small, large) = (smaller.sample(random), Gamma::new(SMALLER_SHAPE * (1.0 - minor) / minor).sample(random));
    ((if mean <= 0.5 { small } else { large }) / (small + large)) as f32
}

/// Shows `visit` the draws of each version that `counts` covers, and returns those of the last.
pub(crate) fn sample(
    history: &History,
    counts: &[Counts],
    options: &Options,
    mut visit: impl FnMut(&[f32]),
) -> Vec<f32> {
    let mut random = random(options.seed);
    let smaller = Gamma::new(SMALLER_SHAPE);
    let mut draws = vec![0.0; options.draws as usize];
    let mut means = vec![0.0; draws.len()];
    for (at, (revision, &counts)) in history.revisions().iter().zip(counts).enumerate() {
        let author = Beta::new(options.priors.of(history.authors.class(revision.author)));
        // An empty version has no share to speak of, and keeps the trust before it.
        if at == 0 || counts.words > 0 {
            if at == 0 {
                means.fill_with(|| author.sample(&mut random));
            } else {
                let changed = counts.inserted + counts.deleted > 0;
                for (mean, &trust) in means.iter_mut().zip(&draws) {
                    let trust = f64::from(trust);
                    *mean = if changed { next_mean(trust, author.sample(&mut random), counts) } else { trust };
                }
            }
            for (draw, &mean) in draws.iter_mut().zip(&means) {
                *draw = draw_trust(mean, smaller, &mut random);
            }
        }
        visit(&draws);
    }
    draws
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equation_four_covers_the_three_kinds_of_deletion() {
        let mean = |t, a, inserted, deleted| {
            next_mean(t, a, Counts { words: 100 + inserted - deleted, inserted, deleted, estimated: false })
        };
        let close = |found: f64, expected: f64| assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
        close(mean(0.5, 0.8, 20, 10), (50.0 + 16.0 - 2.0) / 110.0);
        close(mean(0.1, 0.2, 10, 50), 2.0 / 60.0);
        close(mean(0.9, 0.8, 0, 50), 1.0);
    }
}
