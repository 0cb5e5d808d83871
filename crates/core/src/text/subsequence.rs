//! A longest common subsequence, by whichever method suits the two sides.
//!
//! Myers' algorithm is quick when the sides differ little, as after most edits. The [`grid`] costs the same however they
//! differ, as when a page is replaced. Both are exact. Sides too long for the grid are first cut into parts.

use std::convert::Infallible;

use foldhash::{HashMap, HashMapExt};
use similar::algorithms::{DiffHook, myers};

use super::diff::{Hunk, Run, equal_runs};
use super::{grid, mix};
use crate::common_ends::are_equal;

/// Myers' cost grows with the square of the differences, and reordered items make more of them than a count shows.
const MYERS_MOST_DIFFERENCES: u32 = 16;
const MYERS_MOST_ITEMS: usize = 128;

/// A landmark is this many items in a row.
const LANDMARK_ITEMS: usize = 4;
/// One place in `1 << LANDMARK_BITS` is a landmark.
const LANDMARK_BITS: u32 = 5;

/// The items of one side that the other has too, numbered from zero. The rest would only slow the search.
struct Shared {
    items: Vec<u32>,
    places: Vec<u32>,
}

impl Shared {
    #[inline]
    fn new<T: Copy + Into<u32>>(side: &[T], number: impl Fn(u32) -> Option<u32>) -> Self {
        let (mut items, mut places) = (Vec::with_capacity(side.len()), Vec::with_capacity(side.len()));
        for (place, &item) in side.iter().enumerate() {
            if let Some(number) = number(item.into()) {
                items.push(number);
                places.push(place as u32);
            }
        }
        Self { items, places }
    }
}

/// Reports the place of each item of the subsequence on both sides, in order.
pub(super) fn common_subsequence<T: Copy + Into<u32>>(old: &[T], new: &[T], found: &mut dyn FnMut(usize, usize)) {
    let is_old_shorter = old.len() <= new.len();
    let (short, long) = if is_old_shorter { (old, new) } else { (new, old) };
    if short.is_empty() {
        return;
    }
    let mut numbers = HashMap::with_capacity(short.len().min(4096));
    // When a page is replaced nearly every look-up fails, and this says so sooner.
    let mut may_have = [false; 256];
    let sign = |item: u32| (mix(0, item) >> 56) as usize;
    let short: Vec<u32> = (short.iter().map(|&item| item.into()))
        .map(|item| {
            let next = numbers.len() as u32;
            may_have[sign(item)] = true;
            *numbers.entry(item).or_insert(next)
        })
        .collect();
    let long = Shared::new(long, |item| may_have[sign(item)].then(|| numbers.get(&item).copied())?);
    let mut surplus = vec![0i32; numbers.len()];
    long.items.iter().for_each(|&item| surplus[item as usize] += 1);
    let short = Shared::new(&short, |item| (surplus[item as usize] > 0).then_some(item));
    short.items.iter().for_each(|&item| surplus[item as usize] -= 1);
    let differences: u32 = surplus.iter().map(|surplus| surplus.unsigned_abs()).sum();

    let (old, new) = if is_old_shorter { (short, long) } else { (long, short) };
    let mut found = |from: usize, to: usize| found(old.places[from] as usize, new.places[to] as usize);
    let (old, new) = (&old.items[..], &new.items[..]);
    if are_equal(old, new) {
        (0..old.len()).for_each(|at| found(at, at));
    } else if old.len() + new.len() <= MYERS_MOST_ITEMS && differences <= MYERS_MOST_DIFFERENCES {
        let Ok(()) = myers::diff_deadline_raw(&mut Hook(&mut found), old, 0..old.len(), new, 0..new.len(), None);
    } else if grid::fits((old.len(), new.len())) {
        for (from, to) in grid::subsequence(old, new, numbers.len()) {
            found(from, to);
        }
    } else {
        in_parts(old, new, &mut found);
    }
}

struct Hook<'a>(&'a mut dyn FnMut(usize, usize));

impl DiffHook for Hook<'_> {
    type Error = Infallible;

    fn equal(&mut self, old: usize, new: usize, len: usize) -> Result<(), Infallible> {
        (0..len).for_each(|step| self.0(old + step, new + step));
        Ok(())
    }
}

/// Cuts both sides where a diff of their landmarks agrees, and evenly where those lie too far apart. The result may
/// fall short of the longest.
fn in_parts(old: &[u32], new: &[u32], found: &mut dyn FnMut(usize, usize)) {
    let ((old_places, old_marks), (new_places, new_marks)) = (landmarks(old), landmarks(new));
    let (mut cuts, mut follows) = (vec![(0, 0)], None);
    common_subsequence(&old_marks, &new_marks, &mut |from, to| {
        // One landmark may agree by chance, but hardly two in a row.
        if follows.replace((from + 1, to + 1)) == Some((from, to)) {
            cuts.push((old_places[from], new_places[to]));
        }
    });
    cuts.push((old.len(), new.len()));
    for &[(from, to), (old_end, new_end)] in cuts.array_windows() {
        let size = |parts: usize| ((old_end - from).div_ceil(parts), (new_end - to).div_ceil(parts));
        let mut parts = 1;
        while !grid::fits(size(parts)) {
            parts += 1;
        }
        for part in 0..parts {
            let range =
                |start: usize, size: usize, end| (start + part * size).min(end)..(start + (part + 1) * size).min(end);
            let hunk = Hunk { old: range(from, size(parts).0, old_end), new: range(to, size(parts).1, new_end) };
            for Run { old, new, len } in equal_runs(old, new, &hunk) {
                (0..len).for_each(|step| found(old + step, new + step));
            }
        }
    }
}

/// Places chosen by their content, so that both sides choose the same ones, and a hash of what stands at each.
fn landmarks(items: &[u32]) -> (Vec<usize>, Vec<u32>) {
    let (mut places, mut hashes) = (Vec::new(), Vec::new());
    for (at, window) in items.windows(LANDMARK_ITEMS).enumerate() {
        let hash = window.iter().fold(1, |hash, &item| mix(hash, item));
        if hash >> (64 - LANDMARK_BITS) == 0 && at >= places.last().unwrap_or(&0) + LANDMARK_ITEMS {
            places.push(at);
            hashes.push((hash >> 24) as u32);
        }
    }
    (places, hashes)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use rand::RngExt;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::seeded;
    use crate::trust::draws::random;

    /// Checks that what is reported is a common subsequence.
    fn length(old: &[u32], new: &[u32]) -> usize {
        let mut pairs = Vec::new();
        common_subsequence(old, new, &mut |from, to| pairs.push((from, to)));
        assert!(pairs.iter().all(|&(from, to)| old[from] == new[to]));
        assert!(pairs.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
        pairs.len()
    }

    fn textbook_length(old: &[u32], new: &[u32]) -> usize {
        let mut above = vec![0; new.len() + 1];
        for a in old {
            let mut row = vec![0];
            for (at, b) in new.iter().enumerate() {
                row.push(if a == b { above[at] + 1 } else { above[at + 1].max(row[at]) });
            }
            above = row;
        }
        above[new.len()]
    }

    fn sides() -> impl Strategy<Value = (Vec<u32>, Vec<u32>)> {
        (1..60u32, prop_oneof![Just(30), Just(400)])
            .prop_flat_map(|(kinds, longest)| (vec(0..kinds, 0..longest), vec(0..kinds, 0..longest)))
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn it_is_as_long_as_the_textbooks((old, new) in sides()) {
            prop_assert_eq!(length(&old, &new), textbook_length(&old, &new));
        }
    }

    fn long_text() -> Vec<u32> {
        let mut random = random(1);
        (0..4 * grid::SIDE).map(|_| 5000f64.powf(random.random()) as u32).collect()
    }

    #[test]
    fn sides_too_long_for_the_grid_keep_all_that_the_edits_left() {
        let old = long_text();
        let mut new: Vec<u32> = old.chunks(50).flat_map(|part| &part[1..]).copied().collect();
        let moved = grid::SIDE / 2;
        new.rotate_left(moved);
        assert_eq!(length(&old, &new), new.len() - moved);
    }

    #[test]
    fn long_sides_without_landmarks_in_common_still_get_a_subsequence() {
        let (old, mut new) = (long_text(), long_text());
        new.shuffle(&mut random(2));
        let (start, whole) = (length(&old[..grid::SIDE], &new[..grid::SIDE]), length(&old, &new));
        assert!(whole as f64 > 3.8 * start as f64, "{whole} is not about four times {start}");

        let repeats = |period: usize| (0..4 * grid::SIDE).map(|at| u32::from(at % period == 0)).collect::<Vec<_>>();
        assert!(length(&repeats(9000), &repeats(7000)) > 4 * grid::SIDE - 40);
    }
}
