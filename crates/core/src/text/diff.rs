//! The plain diff: a longest common subsequence of lines, then of the tokens of the lines that changed.

use std::ops::Range;

use bytemuck::NoUninit;

use super::subsequence::common_subsequence;
use crate::common_ends::common_ends;
use crate::history::{LineId, Texts};

/// A stretch that is the same on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub old: usize,
    pub new: usize,
    pub len: usize,
}

impl Run {
    pub fn old_end(self) -> usize {
        self.old + self.len
    }

    pub fn new_end(self) -> usize {
        self.new + self.len
    }

    pub fn new_range(self) -> Range<usize> {
        self.new..self.new_end()
    }

    /// What lies between this run and a later one.
    pub fn until(self, next: Self) -> Hunk {
        Hunk { old: self.old_end()..next.old, new: self.new_end()..next.new }
    }
}

/// A stretch of the old side, and the stretch of the new side that stands in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Hunk {
    pub fn whole<T>(old: &[T], new: &[T]) -> Self {
        Self { old: 0..old.len(), new: 0..new.len() }
    }
}

/// The equal runs within a hunk, in order. The first and last touch its ends, and may be empty.
pub(crate) fn equal_runs<T: NoUninit + Eq + Into<u32>>(old: &[T], new: &[T], hunk: &Hunk) -> Vec<Run> {
    let (prefix, suffix) = common_ends(&old[hunk.old.clone()], &new[hunk.new.clone()]);
    let first = Run { old: hunk.old.start, new: hunk.new.start, len: prefix };
    let last = Run { old: hunk.old.end - suffix, new: hunk.new.end - suffix, len: suffix };
    let middle = first.until(last);
    let mut runs = vec![first];
    common_subsequence(&old[middle.old.clone()], &new[middle.new.clone()], &mut |from, to| {
        let run = Run { old: middle.old.start + from, new: middle.new.start + to, len: 1 };
        match runs.last_mut() {
            Some(last) if (last.old_end(), last.new_end()) == (run.old, run.new) => last.len += run.len,
            _ => runs.push(run),
        }
    });
    runs.push(last);
    runs
}

/// Blank lines are left out of a diff, since they would tie unrelated paragraphs together.
pub(crate) fn is_filled(line: &str) -> bool {
    !line.trim_ascii_start().is_empty()
}

/// The stretches of lines that differ.
///
/// Two stretches are joined when a diff of their tokens could gain more by crossing the lines between them than it
/// would lose, as when a short line moves past a long one.
pub(crate) fn changed_lines(texts: &Texts, old: &[LineId], new: &[LineId]) -> Vec<Hunk> {
    let mut hunks: Vec<Hunk> = Vec::new();
    let (mut old_before, mut new_before) = (0, 0);
    for pair in equal_runs(old, new, &Hunk::whole(old, new)).windows(2) {
        let hunk = pair[0].until(pair[1]);
        let (old_here, new_here) = (texts.bytes(&old[hunk.old.clone()]), texts.bytes(&new[hunk.new.clone()]));
        // What each side leaves unmatched is what could match across.
        let (lost, gained) = (old_here.saturating_sub(new_here), new_here.saturating_sub(old_here));
        let crossing = usize::min(old_before, gained).max(usize::min(new_before, lost));
        match hunks.last_mut() {
            Some(last) if crossing > 0 && texts.bytes(&new[pair[0].new_range()]) < crossing => {
                (last.old.end, last.new.end) = (hunk.old.end, hunk.new.end);
            }
            _ if old_here + new_here > 0 => hunks.push(hunk),
            _ => {}
        }
        (old_before, new_before) = (lost, gained);
    }
    hunks
}
