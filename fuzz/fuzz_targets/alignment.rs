//! Wikitext and, after each zero byte, a text node of the rendered article.
#![cfg_attr(fuzzing, no_main)]

use revtrust_fuzz::core_invariants::check_alignment;

fn check(bytes: &[u8]) {
    if let [wikitext, rendered @ ..] = &String::from_utf8_lossy(bytes).split('\0').collect::<Vec<_>>()[..] {
        check_alignment(wikitext, rendered);
    }
}

revtrust_fuzz::target!(check);
