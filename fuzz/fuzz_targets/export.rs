//! Export files, plain or packed, through to a report.
#![cfg_attr(fuzzing, no_main)]

use revtrust_fuzz::check_history;
use revtrust_fuzz::source_invariants::check_export;

fn check(bytes: &[u8]) {
    check_export(bytes).into_iter().take(2).for_each(check_history);
}

revtrust_fuzz::target!(check);
