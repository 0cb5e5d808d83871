//! Cached histories and offline copies, through to a report.
#![cfg_attr(fuzzing, no_main)]

use revtrust_core::History;
use revtrust_fuzz::{check_history, resealed};

fn check(bytes: &[u8]) {
    if let Ok(history) = History::from_bytes(&resealed(bytes, 0)) {
        check_history(history);
    }
}

revtrust_fuzz::target!(check);
