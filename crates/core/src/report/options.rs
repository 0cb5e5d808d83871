//! What a caller can choose.

use serde::{Deserialize, Serialize};

/// A way of turning a history into trust.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// The share of words expected to last the next 20 reviews.
    #[default]
    Survival,
    /// The dynamic Bayesian network of Zeng and others (2006).
    Paper,
}

/// A Beta distribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct BetaPrior {
    /// Its first shape.
    pub alpha: f64,
    /// Its second shape.
    pub beta: f64,
}

impl BetaPrior {
    /// Whether both shapes are numbers that can be sampled from.
    pub(crate) fn is_proper(self) -> bool {
        [self.alpha, self.beta].iter().all(|shape| (1e-3..=1e9).contains(shape))
    }

    /// The distribution's mean.
    pub fn mean(self) -> f64 {
        self.alpha / (self.alpha + self.beta)
    }

    /// The density at `x`, strictly between 0 and 1.
    pub fn density(self, x: f64) -> f64 {
        let Self { alpha, beta } = self;
        let log_scale = libm::lgamma(alpha + beta) - libm::lgamma(alpha) - libm::lgamma(beta);
        libm::exp(log_scale + (alpha - 1.0) * libm::log(x) + (beta - 1.0) * libm::log(1.0 - x))
    }
}

/// The paper's trust in each class of author. Bots and hidden authors count as registered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct AuthorPriors {
    /// Administrators and stewards.
    pub admin: BetaPrior,
    /// Other accounts.
    pub registered: BetaPrior,
    /// IP addresses and temporary accounts.
    pub anonymous: BetaPrior,
    /// Blocked users.
    pub blocked: BetaPrior,
}

impl Default for AuthorPriors {
    fn default() -> Self {
        Self {
            admin: BetaPrior { alpha: 190.0, beta: 10.0 },
            registered: BetaPrior { alpha: 23.0, beta: 10.0 },
            anonymous: BetaPrior { alpha: 15.0, beta: 10.0 },
            blocked: BetaPrior { alpha: 10.0, beta: 190.0 },
        }
    }
}

/// What to report, and how to sample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The model that gives the trust figures.
    pub model: Model,
    /// The sampler's seed.
    pub seed: u64,
    /// How many draws to keep.
    pub draws: u32,
    /// The author priors of the paper's model.
    pub priors: AuthorPriors,
    /// Report each word of the last version.
    pub words: bool,
    /// Report each author's share and trust.
    pub authors: bool,
    /// Report the removed passages.
    pub removed: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            model: Model::default(),
            seed: 1,
            draws: 1000,
            priors: AuthorPriors::default(),
            words: false,
            authors: false,
            removed: false,
        }
    }
}
