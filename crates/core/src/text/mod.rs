//! Wikitext as words and markup, and the plain diff between two versions.

pub(crate) mod diff;
mod grid;
mod kind;
mod lexicon;
mod segment;
mod subsequence;

pub use kind::Kind;
pub(crate) use kind::kinds;
pub(crate) use lexicon::{Lexicon, MOST_SPELLINGS, Symbol, count_words, evidence};
pub use segment::{tokens, words};

/// A fixed hash, so that even collisions are the same on every run and platform.
pub(crate) fn mix(hash: u64, value: u32) -> u64 {
    (hash.rotate_left(23) ^ u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Matches short texts of the characters that UAX #29 treats specially.
#[cfg(test)]
const AWKWARD_TEXT: &str =
    "([\0-\x7f]|[.,:;'\" _a1]|[éאカ南น\u{301}\u{200d}\u{fe0f}\u{ad}\u{a0}\u{202f}\u{600}’·🇫❤]){0,12}";
