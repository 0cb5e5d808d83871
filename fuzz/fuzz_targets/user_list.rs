//! Lists of administrators, bots and blocked users.
#![cfg_attr(fuzzing, no_main)]

use revtrust_fuzz::source_invariants::check_user_list;

fn check(bytes: &[u8]) {
    check_user_list(&String::from_utf8_lossy(bytes));
}

revtrust_fuzz::target!(check);
