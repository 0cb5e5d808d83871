//! Sums of oblivious decision trees.
//!
//! Such a tree asks every row the same questions, and the answers are the bits of the leaf's number. With no branches
//! to follow, many rows are scored at once. Leaves are integers, so every platform gets the same sum.

use serde::{Deserialize, Serialize};

/// The questions that one tree asks.
pub const DEPTH: usize = 6;
/// The leaves of one tree.
pub const LEAVES: usize = 1 << DEPTH;
/// A leaf's unit, in log-odds. Most leaves then take one byte to store.
pub const LEAF_UNIT: f32 = 1.0 / 256.0;
/// Rows that descend a tree together: the bytes in a word.
const LANES: usize = 8;
/// Rows whose answers are worked out together, and still fit the processor's nearest cache.
const BLOCK: usize = 48;

/// Whether a row's value in a column is above a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The column.
    pub column: u16,
    /// The threshold.
    pub threshold: f32,
}

/// Trees whose leaves add up to log-odds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forest {
    /// Trees share most of their questions, so each is listed and answered once.
    questions: Vec<Question>,
    trees: Vec<[u16; DEPTH]>,
    leaves: Vec<i16>,
}

impl Forest {
    /// Adds a tree. The first question's answer is the highest bit of a leaf's number.
    pub fn push(&mut self, questions: [Question; DEPTH], leaves: &[i16; LEAVES]) {
        self.trees.push(questions.map(|question| {
            let known = self.questions.iter().position(|&other| other == question);
            known.unwrap_or_else(|| {
                self.questions.push(question);
                self.questions.len() - 1
            }) as u16
        }));
        self.leaves.extend(leaves);
    }

    /// Whether the forest is whole, and reads only rows of this width.
    pub(super) fn fits(&self, width: usize) -> bool {
        self.leaves.len() == self.trees.len() * LEAVES
            && self.trees.as_flattened().iter().all(|&question| usize::from(question) < self.questions.len())
            && self.questions.iter().all(|question| usize::from(question.column) < width)
    }

    /// The log-odds of each row. Rows are equally long.
    pub fn log_odds(&self, rows: &[&[f32]]) -> Vec<f32> {
        let mut log_odds = Vec::with_capacity(rows.len());
        for block in rows.chunks(BLOCK) {
            let answers = self.answer(block);
            let (answers, _) = answers.as_chunks::<LANES>();
            let groups = block.len().div_ceil(LANES);
            let mut totals = [[0i32; LANES]; BLOCK / LANES];
            for (tree, leaves) in self.trees.iter().zip(self.leaves.as_chunks::<LEAVES>().0) {
                for (group, totals) in totals[..groups].iter_mut().enumerate() {
                    // Each byte of the word gathers one row's answers.
                    let reached = tree.iter().fold(0, |reached, &question| {
                        reached << 1 | u64::from_le_bytes(answers[usize::from(question) * groups + group])
                    });
                    for (total, leaf) in totals.iter_mut().zip(reached.to_le_bytes()) {
                        *total = total.wrapping_add(leaves[usize::from(leaf) % LEAVES].into());
                    }
                }
            }
            log_odds.extend(totals.as_flattened()[..block.len()].iter().map(|&total| total as f32 * LEAF_UNIT));
        }
        log_odds
    }

    /// For each question in turn, a byte for each row, padded to whole groups of [`LANES`].
    fn answer(&self, rows: &[&[f32]]) -> Vec<u8> {
        let padded = rows.len().next_multiple_of(LANES);
        let mut columns = vec![0.0; rows[0].len() * padded];
        for (at, row) in rows.iter().enumerate() {
            columns.chunks_exact_mut(padded).zip(*row).for_each(|(column, &value)| column[at] = value);
        }
        let mut answers = Vec::with_capacity(self.questions.len() * padded);
        for &Question { column, threshold } in &self.questions {
            let column = &columns[usize::from(column) * padded..][..padded];
            answers.extend(column.iter().map(|&value| u8::from(value > threshold)));
        }
        answers
    }
}
