//! The survival model's fitted parameters, and their file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::features::{REWRITING, UNDOING};
use crate::history::{AuthorClass, AuthorId, Authors};
use crate::report::BetaPrior;

/// A word lasts if it is still there after this many reviews.
pub const HORIZON: u32 = 20;

const FORMAT: u32 = 1;

/// The classes of author that have their own prior. Today's blocks say nothing about older edits, so they have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// IP addresses, temporary accounts and hidden names.
    Anonymous,
    /// Other accounts.
    Registered,
    /// Administrators.
    Admin,
    /// Accounts with the bot flag.
    Bot,
}

impl Standing {
    /// Every standing, in declaration order.
    pub const ALL: [Self; 4] = [Self::Anonymous, Self::Registered, Self::Admin, Self::Bot];

    pub(crate) fn new(name: &str, class: AuthorClass) -> Self {
        match class {
            AuthorClass::Admin => Self::Admin,
            AuthorClass::Bot => Self::Bot,
            AuthorClass::Registered => Self::Registered,
            AuthorClass::Blocked if AuthorClass::of_name(name) == AuthorClass::Registered => Self::Registered,
            AuthorClass::Blocked | AuthorClass::Anonymous | AuthorClass::Unknown => Self::Anonymous,
        }
    }

    /// One author's standing.
    pub fn of(authors: &Authors, author: AuthorId) -> Self {
        Self::new(authors.name(author), authors.class(author))
    }
}

/// Log-odds as a weighted sum of features.
#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    /// The log-odds when every feature is zero.
    pub intercept: f32,
    /// One for each feature.
    pub weights: Vec<f32>,
}

type Named = BTreeMap<String, f32>;

const INTERCEPT: &str = "intercept";

impl Linear {
    /// The sum over the features that start at this column.
    pub(super) fn partial(&self, column: usize, features: &[f32]) -> f32 {
        self.weights[column..].iter().zip(features).map(|(weight, feature)| weight * feature).sum()
    }

    fn named(&self, names: &[&str]) -> Named {
        let weights = names.iter().zip(&self.weights).filter(|(_, weight)| **weight != 0.0);
        weights.map(|(&name, &weight)| (name.to_owned(), weight)).chain([(INTERCEPT.into(), self.intercept)]).collect()
    }

    fn from_named(mut named: Named, names: &[&str]) -> Result<Self, SurvivalModelError> {
        let mut take = |name: &str| named.remove(name).unwrap_or(0.0);
        let linear = Self { intercept: take(INTERCEPT), weights: names.iter().map(|name| take(name)).collect() };
        match named.into_keys().next() {
            Some(name) => Err(SurvivalModelError::Value(name)),
            None if linear.weights.iter().chain([&linear.intercept]).all(|weight| weight.abs() < 1e3) => Ok(linear),
            None => Err(SurvivalModelError::Value("a weight".into())),
        }
    }
}

/// What `revtrust train survival` fits.
#[derive(Clone, Debug, PartialEq)]
pub struct SurvivalModel {
    /// For each [`Standing`]: the prior on the share of an author's contributions that are sound.
    pub reliability: [BetaPrior; Standing::ALL.len()],
    /// That a contribution which still stands is unsound, and will be reverted.
    pub undoing: Linear,
    /// That a word of a sound contribution will be rewritten within the horizon.
    pub rewriting: Linear,
    /// The same, for words known only from the sizes of revisions.
    pub unread: Linear,
}

/// Why a file is not a survival model.
#[derive(Debug, thiserror::Error)]
pub enum SurvivalModelError {
    /// It is not JSON of the right shape.
    #[error("not a survival model")]
    Shape(#[from] serde_json::Error),
    /// A later release wrote it.
    #[error("the survival model has format {0}, and this release reads format {FORMAT}")]
    Format(u32),
    /// It names a feature that does not exist, or a number is out of range.
    #[error("the survival model has a value that cannot be used: {0}")]
    Value(String),
}

#[derive(Serialize, Deserialize)]
struct File {
    format: u32,
    reliability: BTreeMap<Standing, BetaPrior>,
    undoing: Named,
    rewriting: Named,
    unread: Named,
}

impl SurvivalModel {
    /// The parameters that come with this release.
    pub fn shipped() -> Self {
        Self::from_json(include_str!("../../../models/survival.json")).expect("the shipped model is tested")
    }

    /// Reads what [`SurvivalModel::to_json`] wrote.
    pub fn from_json(json: &str) -> Result<Self, SurvivalModelError> {
        // Another format may have another shape, so its number is read first.
        if let Some(format) =
            serde_json::from_str::<Value>(json)?["format"].as_u64().filter(|&it| it != u64::from(FORMAT))
        {
            return Err(SurvivalModelError::Format(format as u32));
        }
        let file: File = serde_json::from_str(json)?;
        let priors: Vec<BetaPrior> = file.reliability.into_values().filter(|prior| prior.is_proper()).collect();
        Ok(Self {
            reliability: priors.try_into().map_err(|_| SurvivalModelError::Value("reliability".into()))?,
            undoing: Linear::from_named(file.undoing, &UNDOING)?,
            rewriting: Linear::from_named(file.rewriting, &REWRITING)?,
            unread: Linear::from_named(file.unread, &REWRITING)?,
        })
    }

    /// The model as a file, with each weight under its feature's name.
    pub fn to_json(&self) -> String {
        let file = File {
            format: FORMAT,
            reliability: Standing::ALL.into_iter().zip(self.reliability).collect(),
            undoing: self.undoing.named(&UNDOING),
            rewriting: self.rewriting.named(&REWRITING),
            unread: self.unread.named(&REWRITING),
        };
        serde_json::to_string_pretty(&file).expect("the file holds only plain data") + "\n"
    }

    /// A checksum of the parameters.
    pub(crate) fn checksum(&self) -> u32 {
        let mut sum = crc32fast::Hasher::new();
        let priors = self.reliability.iter().flat_map(|prior| [prior.alpha as f32, prior.beta as f32]);
        let linears = [&self.undoing, &self.rewriting, &self.unread];
        let weights = linears.into_iter().flat_map(|linear| linear.weights.iter().chain([&linear.intercept]).copied());
        priors.chain(weights).for_each(|value| sum.update(&value.to_le_bytes()));
        sum.finalize()
    }
}
