//! Fitting and evaluating the default model of revert risk.

mod scoring;
mod training;

pub use scoring::{Editor, Scored, score};
pub use training::TrainingSet;
