//! A wiki whose replies are damaged here and there, through to a report on what was fetched.
#![cfg_attr(fuzzing, no_main)]

use arbitrary::{Arbitrary, Unstructured};
use revtrust_core::history::Depth;
use revtrust_fuzz::check_history;
use revtrust_fuzz::source_invariants::{Damage, check_fetch};
use serde_json::{Value, json};

#[derive(Arbitrary)]
enum Replacement<'a> {
    Nothing,
    Flag(bool),
    Small(u8),
    Large(u64),
    Time(i32),
    Text(&'a str),
    Json(&'a str),
}

fn value(replacement: &Replacement) -> Value {
    match *replacement {
        Replacement::Nothing => Value::Null,
        Replacement::Flag(flag) => flag.into(),
        Replacement::Small(number) => number.into(),
        Replacement::Large(number) => (number >> (number % 64)).into(),
        Replacement::Time(seconds) => json!(chrono::DateTime::from_timestamp(seconds.into(), 0)),
        Replacement::Text(text) => text.into(),
        Replacement::Json(text) => serde_json::from_str(text).unwrap_or_else(|_| json!({ text: [] })),
    }
}

fn check(bytes: &[u8]) {
    type Input<'a> = (u8, Vec<(u8, bool, [u8; 8], Replacement<'a>)>);
    let Ok((depth, damages)) = Input::arbitrary_take_rest(Unstructured::new(bytes)) else { return };
    let damage = |(from, lasting, [length, path @ ..], with): (u8, bool, [u8; 8], Replacement)| Damage {
        from: usize::from(from % 16),
        lasting,
        path: path[..usize::from(length % 8)].to_vec(),
        with: value(&with),
    };
    let depth = [Depth::Quick, Depth::Standard, Depth::Complete][usize::from(depth % 3)];
    check_history(check_fetch(depth, damages.into_iter().map(damage).collect()));
}

revtrust_fuzz::target!(check);
