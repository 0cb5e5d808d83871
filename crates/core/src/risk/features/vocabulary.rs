//! The words of one version, which tell usual words from strange ones in any language.
//!
//! It holds the version before the edit and nothing older, so it does not depend on which old texts were fetched.

use crate::common_ends::common_ends;
use crate::origin::{TokenId, Trace};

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
        let (mut gone, mut come) = (Vec::new(), Vec::new());
        for &line in changes.flat_map(|(lines, _)| lines) {
            match std::mem::take(&mut self.net[line as usize]) {
                ..0 => gone.push(trace.line_tokens(line)),
                0 => {}
                1.. => come.push(trace.line_tokens(line)),
            }
        }
        // Lines that pair up are mostly the old and new forms of one line, whose common ends cancel out.
        for pair in 0..gone.len().max(come.len()) {
            let [old, new] = [&gone, &come].map(|lines| lines.get(pair).copied().unwrap_or_default());
            let (start, end) = common_ends(old, new);
            self.add(&old[start..old.len() - end], -1);
            self.add(&new[start..new.len() - end], 1);
        }
        self.next = at;
    }

    fn add(&mut self, tokens: &[TokenId], change: i32) {
        for &token in tokens {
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
