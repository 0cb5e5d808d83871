//! Fitting and evaluating the default model of revert risk.

mod metadata_trials;
mod records;
mod scoring;
mod training;

pub use metadata_trials::PageLocal;
pub use scoring::{Editor, Scored, score};
pub use training::TrainingSet;
