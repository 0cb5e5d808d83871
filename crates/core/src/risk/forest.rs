//! Sums of oblivious decision trees.
//!
//! Such a tree asks every row the same questions, and the answers are the bits of the leaf's number. With no branches
//! to follow, many rows are scored at once. Leaves are integers, so every platform gets the same sum.

use serde::{Deserialize, Serialize};
use wide::{f32x8, i16x8, i32x8};

/// The questions that one tree asks.
pub const DEPTH: usize = 6;
/// The leaves of one tree.
pub const LEAVES: usize = 1 << DEPTH;
/// A leaf's unit, in log-odds. Most leaves then take one byte to store.
pub const LEAF_UNIT: f32 = 1.0 / 256.0;
/// Rows that descend a tree together.
const LANES: usize = 8;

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
        let mut columns = vec![[0.0; LANES]; rows.first().map_or(0, |row| row.len())];
        // For each question: -1 where the answer is yes.
        let mut answers = vec![i16x8::ZERO; self.questions.len()];
        for group in rows.chunks(LANES) {
            for (lane, row) in group.iter().enumerate() {
                columns.iter_mut().zip(*row).for_each(|(column, &value)| column[lane] = value);
            }
            for (answers, question) in answers.iter_mut().zip(&self.questions) {
                let is_above =
                    f32x8::from_array(columns[usize::from(question.column)]).simd_gt(f32x8::splat(question.threshold));
                *answers = i16x8::from_i32x8_saturate(bytemuck::cast(is_above));
            }
            let mut totals = i32x8::ZERO;
            for (tree, leaves) in self.trees.iter().zip(self.leaves.as_chunks::<LEAVES>().0) {
                // Written out, because the wasm build unrolls no loops.
                let then = |reached: i16x8, level: usize| reached + reached - answers[usize::from(tree[level])];
                let reached = then(then(then(then(then(then(i16x8::ZERO, 0), 1), 2), 3), 4), 5).to_array();
                let leaf = |lane: usize| i32::from(leaves[reached[lane] as usize % LEAVES]);
                totals += i32x8::from_array([leaf(0), leaf(1), leaf(2), leaf(3), leaf(4), leaf(5), leaf(6), leaf(7)]);
            }
            log_odds.extend(totals.as_array()[..group.len()].iter().map(|&total| total as f32 * LEAF_UNIT));
        }
        log_odds
    }
}
