//! The dynamic Bayesian network of Zeng, Alhossaini, Ding, Fikes and McGuinness, "Computing Trust from Revision
//! History" (2006).
//!
//! No node has an observed descendant, so a Gibbs sweep draws each node given its parents. All sweeps advance
//! together, one revision at a time, so only the current version's draws are kept.

use super::draws::{Random, diagnose, interval, random};
use super::gamma::{Beta, Gamma};
use crate::counts::Counts;
use crate::history::{AuthorClass, History};
use crate::report::{AuthorPriors, BetaPrior, Diagnostics, Interval, Options};

/// The threshold that the paper learned between featured and clean-up articles.
pub const TRUSTWORTHY_ABOVE: f32 = 0.842;
/// Raised with any change to what the model computes.
pub(crate) const VERSION: &str = "paper-2";

/// Equation 1 fixes the smaller shape at 10.
const SMALLER_SHAPE: f64 = 10.0;
/// A mean of exactly 0 or 1 would make the other shape infinite.
const LEAST_MEAN: f64 = 1e-6;
/// Checkpoints hold about this many draws in all, and lie at least this many versions apart.
const CHECKPOINT_DRAWS: usize = 1 << 18;
const LEAST_SPACING: usize = 64;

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

/// Every sweep's draw for one version.
#[derive(Clone)]
struct Sweeps {
    random: Random,
    draws: Vec<f32>,
}

impl Sweeps {
    /// Moves on to the version at this position, from the one before.
    #[inline(never)]
    fn advance(&mut self, at: usize, author: Beta, counts: Counts) {
        // An empty version has no share to speak of, and keeps the trust before it.
        if at > 0 && counts.words == 0 {
            return;
        }
        let (smaller, mut random) = (Gamma::new(SMALLER_SHAPE), self.random.clone());
        let mean = |&trust: &f32| match counts.inserted + counts.deleted {
            _ if at == 0 => author.sample(&mut random),
            0 => trust.into(),
            _ => next_mean(trust.into(), author.sample(&mut random), counts),
        };
        let means: Vec<f64> = self.draws.iter().map(mean).collect();
        for (draw, mean) in self.draws.iter_mut().zip(means) {
            *draw = draw_trust(mean, smaller, &mut random);
        }
        self.random = random;
    }
}

/// The model, sampled over a whole history.
pub(crate) struct Sampled {
    options: Options,
    /// Each version's trust.
    pub curve: Vec<Interval>,
    /// Of the last version.
    pub diagnostics: Diagnostics,
    /// The sweeps as they stood before every `spacing`th version, from which any version's draws are soon made again.
    checkpoints: Vec<Sweeps>,
    spacing: usize,
}

impl Sampled {
    pub fn new(history: &History, counts: &[Counts], options: &Options) -> Self {
        let draws = options.draws as usize;
        let spacing = counts.len().div_ceil(CHECKPOINT_DRAWS.div_ceil(draws)).max(LEAST_SPACING);
        let mut sweeps = Sweeps { random: random(options.seed), draws: vec![0.0; draws] };
        let (mut curve, mut checkpoints) = (Vec::with_capacity(counts.len()), Vec::new());
        for (at, &counts) in counts.iter().enumerate() {
            checkpoints.extend((at % spacing == 0).then(|| sweeps.clone()));
            sweeps.advance(at, author(history, options, at), counts);
            curve.push(interval(&sweeps.draws));
        }
        Self { options: *options, curve, diagnostics: diagnose(&sweeps.draws, 1), checkpoints, spacing }
    }

    /// Whether these options would give the same draws.
    pub fn answers(&self, options: &Options) -> bool {
        (self.options.seed, self.options.draws, self.options.priors) == (options.seed, options.draws, options.priors)
    }

    /// The draws of the version at this position.
    pub fn draws(&self, history: &History, counts: &[Counts], at: usize) -> Vec<f32> {
        let mut sweeps = self.checkpoints[at / self.spacing].clone();
        (at - at % self.spacing..=at).for_each(|at| sweeps.advance(at, author(history, &self.options, at), counts[at]));
        sweeps.draws
    }
}

fn author(history: &History, options: &Options, at: usize) -> Beta {
    Beta::new(options.priors.of(history.authors.class(history.revisions()[at].author)))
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
