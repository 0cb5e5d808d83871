//! Word origin, trust and revert risk from a wiki page's revision history.
//!
//! The crate is pure and deterministic: it does no I/O, and the same [`History`] and seed give the same report on
//! every platform.

pub mod align;
mod analysis;
mod common_ends;
mod counts;
pub mod graph;
pub mod history;
mod intern;
pub mod order;
pub mod origin;
pub mod report;
pub mod risk;
pub mod text;
pub mod trust;

pub use analysis::{Analysis, AnalysisError, Models};
pub use common_ends::common_prefix;
pub use history::History;

/// Property tests that try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
