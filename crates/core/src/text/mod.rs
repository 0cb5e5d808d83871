//! Wikitext as words and markup, and the plain diff between two versions.

pub(crate) mod diff;
mod kind;
mod lexicon;
mod segment;
mod subsequence;

pub use kind::Kind;
pub(crate) use kind::kinds;
pub(crate) use lexicon::{Lexicon, Symbol, count_words, evidence};
pub use segment::{tokens, words};
