//! Gradient boosting of oblivious trees, for log-loss.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use revtrust_core::risk::forest::{DEPTH, Forest, LEAF_UNIT, LEAVES, Question};
use revtrust_core::risk::sigmoid;

/// A column's values fall into at most this many ranges.
const BINS: usize = 32;
/// The ranges are chosen from this many rows.
const BINNING_ROWS: usize = 50_000;
/// Leaves are valued on this many times the rows that chose the questions, which costs little.
const LEAF_ROWS_FACTOR: usize = 4;
/// Negative rows that already look this safe say little, so one in [`THINNING`] stands for them all.
const SAFE: f64 = 0.03;
const THINNING: u32 = 4;

/// How to grow a forest.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How many trees.
    pub trees: usize,
    /// The share of each tree's correction that is taken.
    pub rate: f32,
    /// Pulls leaves with little evidence towards zero.
    pub ridge: f32,
    /// The rows that each tree chooses its questions on.
    pub search_rows: usize,
    /// The share of the columns that each question is chosen from.
    pub column_share: f64,
}

/// One row to learn from.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// Its columns.
    pub values: &'a [f32],
    /// The log-odds that the forest is to correct.
    pub start: f32,
    /// What happened.
    pub outcome: bool,
}

struct Column {
    thresholds: Vec<f32>,
    /// For each row, how many thresholds its value is above.
    bins: Vec<u8>,
}

/// The first and second derivatives of the log-likelihood, summed over some rows.
#[derive(Clone, Copy, Default)]
struct Slope {
    gradient: f32,
    curvature: f32,
}

impl std::ops::AddAssign for Slope {
    fn add_assign(&mut self, other: Self) {
        self.gradient += other.gradient;
        self.curvature += other.curvature;
    }
}

/// Grows a forest. The same cases in the same order give the same forest.
pub fn boost(cases: Vec<Case>, settings: &Settings) -> Forest {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut cases = thin(cases, &mut random);
    // Once shuffled, any stretch of rows is a fair sample, and is read in order.
    cases.shuffle(&mut random);
    let columns = bin_columns(&cases);
    let mut log_odds: Vec<f32> = cases.iter().map(|(case, _)| case.start).collect();
    let mut askable: Vec<usize> = (0..columns.len()).filter(|&column| !columns[column].thresholds.is_empty()).collect();
    let mut forest = Forest::default();
    if askable.is_empty() {
        return forest;
    }
    let search_rows = settings.search_rows.min(cases.len().div_ceil(2));
    let leaf_rows = (search_rows * LEAF_ROWS_FACTOR).min(cases.len());
    for _ in 0..settings.trees {
        let first = random.random_range(0..=cases.len() - leaf_rows);
        let slope = |(&(case, weight), &log_odds): (&(Case, f32), &f32)| {
            let p = sigmoid(log_odds.into()) as f32;
            Slope { gradient: weight * (f32::from(case.outcome) - p), curvature: weight * p * (1.0 - p) }
        };
        let slopes: Vec<Slope> = cases.iter().zip(&log_odds).skip(first).take(leaf_rows).map(slope).collect();
        let skipped = random.random_range(0..=leaf_rows - search_rows);
        let offers = std::array::from_fn(|_| {
            askable.shuffle(&mut random);
            askable[..(askable.len() as f64 * settings.column_share).ceil() as usize].to_vec()
        });
        let splits =
            choose_splits(&columns, &offers, first + skipped, &slopes[skipped..][..search_rows], settings.ridge);

        let mut reached = vec![0; cases.len()];
        for &(column, bin) in &splits {
            descend(&mut reached, &columns[column].bins, bin);
        }
        let mut totals = [Slope::default(); LEAVES];
        reached[first..].iter().zip(slopes).for_each(|(&leaf, slope)| totals[usize::from(leaf)] += slope);
        let leaves = totals.map(|total| {
            (settings.rate * total.gradient / (total.curvature + settings.ridge) / LEAF_UNIT).round() as i16
        });
        for (log_odds, &leaf) in log_odds.iter_mut().zip(&reached) {
            *log_odds += f32::from(leaves[usize::from(leaf) % LEAVES]) * LEAF_UNIT;
        }
        let question = |(column, bin): (usize, u8)| Question {
            column: column as u16,
            threshold: columns[column].thresholds[usize::from(bin)],
        };
        forest.push(splits.map(question), &leaves);
    }
    forest
}

/// Each case that is kept, with its weight.
fn thin<'a>(cases: Vec<Case<'a>>, random: &mut Xoshiro256PlusPlus) -> Vec<(Case<'a>, f32)> {
    let weigh = |case: Case<'a>| {
        if case.outcome || sigmoid(case.start.into()) > SAFE {
            Some((case, 1.0))
        } else {
            random.random_ratio(1, THINNING).then_some((case, THINNING as f32))
        }
    };
    cases.into_iter().filter_map(weigh).collect()
}

fn bin_columns(cases: &[(Case, f32)]) -> Vec<Column> {
    let width = cases.first().map_or(0, |(case, _)| case.values.len());
    let sample = |column: usize| cases.iter().take(BINNING_ROWS).map(|(case, _)| case.values[column]).collect();
    let mut columns: Vec<Column> = (0..width)
        .map(|column| Column { thresholds: thresholds(sample(column)), bins: Vec::with_capacity(cases.len()) })
        .collect();
    for (case, _) in cases {
        for (column, &value) in columns.iter_mut().zip(case.values) {
            column.bins.push(column.thresholds.partition_point(|&threshold| value > threshold) as u8);
        }
    }
    columns
}

/// Cuts the values into ranges of about equal size. A very common value takes one range, and leaves more for the rest.
fn thresholds(mut values: Vec<f32>) -> Vec<f32> {
    values.sort_unstable_by(f32::total_cmp);
    let mut thresholds = Vec::new();
    let mut rest = &values[..];
    for ranges in (2..=BINS).rev() {
        let Some(&value) = rest.get(rest.len() / ranges) else { break };
        let (below, through) = (rest.partition_point(|&v| v < value), rest.partition_point(|&v| v <= value));
        let end = if below > 0 && through - below > below { below } else { through };
        if end == rest.len() {
            break;
        }
        thresholds.push(rest[end - 1]);
        rest = &rest[end..];
    }
    thresholds
}

fn descend(reached: &mut [u8], bins: &[u8], bin: u8) {
    reached.iter_mut().zip(bins).for_each(|(leaf, &value)| *leaf = *leaf << 1 | u8::from(value > bin));
}

/// For each level in turn, the column on offer and the bin that gain most over all of its nodes. `slopes` starts at row `first`.
fn choose_splits(
    columns: &[Column],
    offers: &[Vec<usize>; DEPTH],
    first: usize,
    slopes: &[Slope],
    ridge: f32,
) -> [(usize, u8); DEPTH] {
    let mut reached = vec![0u8; slopes.len()];
    let mut histogram = [[Slope::default(); BINS]; LEAVES / 2];
    std::array::from_fn(|level| {
        let mut best = (f32::MIN, (offers[level][0], 0));
        for &index in &offers[level] {
            let column = &columns[index];
            histogram[..1 << level].fill([Slope::default(); BINS]);
            for ((&node, &bin), &slope) in reached.iter().zip(&column.bins[first..]).zip(slopes) {
                histogram[usize::from(node) % (LEAVES / 2)][usize::from(bin) % BINS] += slope;
            }
            for (bin, &gain) in gains(&histogram[..1 << level], ridge)[..column.thresholds.len()].iter().enumerate() {
                if gain > best.0 {
                    best = (gain, (index, bin as u8));
                }
            }
        }
        let (column, bin) = best.1;
        descend(&mut reached, &columns[column].bins[first..], bin);
        best.1
    })
}

/// The worth of splitting every node just above each bin.
fn gains(nodes: &[[Slope; BINS]], ridge: f32) -> [f32; BINS] {
    let worth = |gradient: f32, curvature: f32| gradient * gradient / (curvature + ridge);
    let mut gains = [0.0; BINS];
    for node in nodes {
        let mut total = Slope::default();
        let below = node.map(|slope| {
            total += slope;
            total
        });
        for (gain, below) in gains.iter_mut().zip(below) {
            *gain += worth(below.gradient, below.curvature)
                + worth(total.gradient - below.gradient, total.curvature - below.curvature);
        }
    }
    gains
}

#[cfg(test)]
mod tests {
    use super::*;

    const SETTINGS: Settings = Settings { trees: 60, rate: 0.2, ridge: 5.0, search_rows: 5000, column_share: 1.0 };

    /// The chances depend on two columns together, and the start is wrong, so that rows are thinned.
    #[test]
    fn learns_known_chances() {
        let chance = |row: &[f32; 3]| if (row[0] > 2.0) == (row[1] > 0.0) { 0.1 } else { 0.7 };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let rows: Vec<[f32; 3]> =
            (0..40_000).map(|_| [4, 2, 2].map(|end| random.random_range(0..end) as f32)).collect();
        let start = -3.6;
        let cases = rows.iter().map(|row| Case { values: row, start, outcome: random.random_bool(chance(row)) });
        let forest = boost(cases.collect(), &SETTINGS);
        let asked: Vec<&[f32]> = rows[..50].iter().map(|row| &row[..]).collect();
        for (row, log_odds) in rows.iter().zip(forest.log_odds(&asked)) {
            let found = sigmoid((start + log_odds).into());
            assert!((found - chance(row)).abs() < 0.05, "{found} for {row:?}");
        }
    }

    #[test]
    fn nothing_to_learn_gives_no_trees() {
        assert_eq!(boost(Vec::new(), &SETTINGS), Forest::default());
        assert_eq!(boost(vec![Case { values: &[1.0], start: 0.0, outcome: true }; 9], &SETTINGS), Forest::default());
    }
}
