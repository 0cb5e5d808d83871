//! revtrust for JavaScript. The npm package is built on [`batch`], and the page on the rest.
//!
//! Offsets into wikitext are in UTF-8 bytes, as in the command line's JSON. Only offsets into text that JavaScript
//! displays, in [`reading`], are in UTF-16 code units.
#![expect(clippy::needless_pass_by_value, reason = "wasm-bindgen hands arrays and plain data over by value")]

mod article;
mod batch;
mod boundary;
mod byte_source;
mod charts;
mod chunks;
mod history;
mod picker;
mod reading;
mod timeline;
mod wiki;

use revtrust_core::report::Options;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use boundary::{Fallible, to_js};

/// The options that apply where none are given.
#[wasm_bindgen(js_name = defaultOptions, unchecked_return_type = "Required<Options>")]
pub fn default_options() -> Fallible<Ts<Options>> {
    to_js(&Options::default())
}
