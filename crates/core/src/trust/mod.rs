//! The two trust models, and what they share: random numbers and summaries of draws.

pub(crate) mod draws;
mod gamma;
pub(crate) mod paper;
pub mod survival;

pub use paper::TRUSTWORTHY_ABOVE;
pub use survival::{AuthorPool, SurvivalModel};
