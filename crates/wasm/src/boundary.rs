//! Plain data on its way to JavaScript and back.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

/// What an exported function gives: JavaScript sees an error as a thrown `Error` with its message.
pub type Fallible<T> = Result<T, JsError>;

/// The value in the shape of the command line's JSON, with `null` for what is missing.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Fallible<Ts<T>> {
    Ok(Ts::new_unchecked(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?))
}

/// The same by way of JSON, which is quicker for a whole report, and gives each figure the command line's digits.
pub fn to_js_as_json<T: Tsify + Serialize>(value: &T) -> Fallible<Ts<T>> {
    Ok(Ts::from_rust(value)?)
}

pub fn all_to_js<T: Tsify + Serialize>(values: &[T]) -> Fallible<Vec<Ts<T>>> {
    values.iter().map(to_js).collect()
}

/// An error says what is wrong with the value, where `Ts::to_rust` would lead with the name of a Rust type.
pub fn from_js<T: Tsify + DeserializeOwned>(value: &Ts<T>) -> Fallible<T> {
    Ok(T::from_js(value.js_value())?)
}

/// Revision ids cross as numbers, as they do in reports, where `u64` would make them `BigInt`s.
pub fn revision_id(number: f64) -> u64 {
    number as u64
}
