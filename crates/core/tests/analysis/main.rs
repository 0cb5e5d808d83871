//! The whole analysis, on made-up histories.

mod align;
mod history;
mod invariants;
mod made_up;
mod origin;
mod paper;
mod questions;
mod risk;
mod survival;
mod verdict;
