//! Fits and evaluates revtrust's models, and builds a whole wiki's networks. None of this is in the wasm build.

mod boost;
pub mod logistic;
pub mod origin;
pub mod quality;
pub mod risk;
pub mod survival;
pub mod wiki;

pub use revtrust_core::risk::metrics;
