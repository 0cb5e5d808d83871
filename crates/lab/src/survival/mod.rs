//! Fitting and evaluating the survival model.

mod fate;
mod fitting;
mod reliability;
mod scoring;

use fate::Fate;
pub use fate::is_judgeable;
pub use fitting::fit;
pub use scoring::{LEAST_TRUSTED, Score, Scores};
