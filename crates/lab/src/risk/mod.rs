//! Fitting and evaluating the default model of revert risk.

mod scoring;
mod training;
mod wiki_wide;

pub use scoring::{Editor, Scored, score};
pub use training::TrainingSet;
pub use wiki_wide::{PageLocal, Trial};
