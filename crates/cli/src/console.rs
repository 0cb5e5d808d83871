//! Standard error: progress, notes and failures.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

static FAILED: AtomicBool = AtomicBool::new(false);

/// Makes text from a wiki or a file safe to show on one line of a terminal.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let replace = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() || reorders(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// Tells the user something that is not part of the results.
pub fn note(message: &str) {
    // With standard error closed there is nobody left to tell.
    writeln!(io::stderr(), "revtrust: {}", printable(message)).ok();
}

/// Reports a failure and lets the run go on. The exit status will be 1.
pub fn fail(error: &anyhow::Error) {
    FAILED.store(true, Ordering::Relaxed);
    note(&format!("{error:#}"));
}

pub fn exit_code() -> ExitCode {
    if FAILED.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// A progress line that shows only on a terminal, and goes when dropped. `counts` is an `indicatif` template.
pub fn progress(label: &str, counts: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{prefix}}: {counts}")).expect("a valid template");
    ProgressBar::no_length().with_style(style).with_prefix(printable(label)).with_finish(ProgressFinish::AndClear)
}
