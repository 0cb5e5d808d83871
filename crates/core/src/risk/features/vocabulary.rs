//! The words of one version, which tell usual words from strange ones in any language.
//!
//! It holds the version before the edit and nothing older, so it does not depend on which old texts were fetched.

use crate::origin::{TokenId, Trace, TracedLineId};

pub(super) struct Vocabulary<'a> {
    trace: &'a Trace,
    /// The position of the version that is counted, plus one.
    next: usize,
    /// Scratch: how often each line came, less how often it went.
    net: Vec<i8>,
    counts: Vec<i32>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(trace: &'a Trace) -> Self {
        Self { trace, next: 0, net: vec![0; trace.line_count()], counts: Vec::new() }
    }

    /// Moves on to the version just before this position. Lines that went and came back on the way cost nothing.
    pub fn advance_to_before(&mut self, at: usize) {
        let trace = self.trace;
        let changes = (self.next..at).flat_map(|at| [(trace.lines_gone(at), -1), (trace.lines_come(at), 1)]);
        for (lines, change) in changes.clone() {
            for &line in lines {
                self.net[line as usize] += change;
            }
        }
        for &line in changes.flat_map(|(lines, _)| lines) {
            let change = std::mem::take(&mut self.net[line as usize]);
            if change != 0 {
                self.count_line(line, change.into());
            }
        }
        self.next = at;
    }

    fn count_line(&mut self, line: TracedLineId, change: i32) {
        for &token in self.trace.line_tokens(line) {
            let index = self.trace.token(token).symbol().index();
            if self.counts.len() <= index {
                self.counts.resize(index + 1, 0);
            }
            self.counts[index] += change;
        }
    }

    /// How often the version has this word.
    pub fn count(&self, token: TokenId) -> i32 {
        self.counts.get(self.trace.token(token).symbol().index()).copied().unwrap_or(0)
    }
}
