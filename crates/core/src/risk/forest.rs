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
/// Rows scored at once: the bytes in a SIMD register.
const LANES: usize = 16;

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
        let Some(first) = rows.first() else { return Vec::new() };
        let mut columns = vec![[0.0; LANES]; first.len()];
        let mut answers = vec![[0u8; LANES]; self.questions.len()];
        let mut reached = vec![[0u8; LANES]; self.trees.len()];
        let (leaves, _) = self.leaves.as_chunks::<LEAVES>();
        let mut sums = Vec::with_capacity(rows.len());
        for block in rows.chunks(LANES) {
            for (lane, row) in block.iter().enumerate() {
                columns.iter_mut().zip(*row).for_each(|(column, &value)| column[lane] = value);
            }
            for (answer, question) in answers.iter_mut().zip(&self.questions) {
                *answer = columns[usize::from(question.column)].map(|value| u8::from(value > question.threshold));
            }
            for (reached, tree) in reached.iter_mut().zip(&self.trees) {
                *reached = tree.iter().fold([0; LANES], |leaf, &question| {
                    let answer = &answers[usize::from(question)];
                    std::array::from_fn(|lane| leaf[lane].wrapping_add(leaf[lane]) | answer[lane])
                });
            }
            sums.extend((0..block.len()).map(|lane| {
                let values = leaves.iter().zip(&reached).map(|(leaves, at)| leaves[usize::from(at[lane]) % LEAVES]);
                values.fold(0i32, |sum, value| sum.wrapping_add(value.into())) as f32 * LEAF_UNIT
            }));
        }
        sums
    }
}
