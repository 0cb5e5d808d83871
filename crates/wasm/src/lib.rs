//! revtrust for JavaScript. [`analyze`] is all that most callers need; the rest is what the page is built from.
//!
//! Offsets into wikitext are in UTF-8 bytes, as in the command line's JSON. Only offsets into text that JavaScript
//! displays, in [`reading`], are in UTF-16 code units.
#![expect(clippy::needless_pass_by_value, reason = "wasm-bindgen hands arrays and plain data over by value")]

mod article;
mod boundary;
mod charts;
mod files;
mod history;
mod reading;
mod timeline;
mod wiki;

use std::io::Cursor;

use revtrust_core::report::{Options, Report};
use revtrust_core::{Analysis, History, Models};
use revtrust_source::export::{ExportReader, join_chunk};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use boundary::{Fallible, from_js, to_js};
use history::{UserList, user_lists};

/// Analyses an export, plain or packed with gzip, bzip2, xz or 7z, and gives one report for each page in it.
///
/// `users` says who the administrators, bots and blocked users are, which an export does not.
#[wasm_bindgen]
pub fn analyze(
    bytes: &[u8],
    options: Option<Ts<Options>>,
    users: Option<Vec<Ts<UserList>>>,
) -> Fallible<Vec<Ts<Report>>> {
    let options = options.as_ref().map(from_js).transpose()?.unwrap_or_default();
    let users = user_lists(&users.unwrap_or_default())?;
    let mut pages: Vec<History> = Vec::new();
    let mut places = foldhash::HashMap::default();
    for chunk in ExportReader::open(Cursor::new(bytes))? {
        let chunk = chunk?;
        let place = *places.entry((chunk.page.wiki.clone(), chunk.page.title.clone())).or_insert(pages.len());
        match pages.get_mut(place) {
            Some(history) => join_chunk(history, &chunk),
            None => pages.push(chunk),
        }
    }
    files::refuse_latest_only(&pages)?;
    let report = |mut history: History| {
        users.apply(&mut history);
        to_js(&Analysis::new(history, Models::shipped())?.report(&options)?)
    };
    pages.into_iter().map(report).collect()
}

/// The options that apply where none are given.
#[wasm_bindgen(js_name = defaultOptions, unchecked_return_type = "Required<Options>")]
pub fn default_options() -> Fallible<Ts<Options>> {
    to_js(&Options::default())
}
