//! Typed titles and pasted addresses.
#![cfg_attr(fuzzing, no_main)]

use revtrust_fuzz::source_invariants::check_target;

fn check(bytes: &[u8]) {
    check_target(&String::from_utf8_lossy(bytes));
}

revtrust_fuzz::target!(check);
