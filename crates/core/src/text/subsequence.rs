//! A longest common subsequence, by whichever of `similar`'s algorithms suits the two sides.
//!
//! Myers' is quick when the sides differ little, as after most edits. Hunt and Szymanski's is quick when they share
//! little, as when a page is replaced. Both are exact, except that the second falls back on a bounded search when huge
//! sides share so much that an exact one would take too long.

use std::convert::Infallible;
use std::hash::Hash;

use similar::algorithms::{DiffHook, hunt, myers};

use super::diff::Run;

/// Myers' cost grows with the square of the differences, and reordered items make more of them than a count shows.
const MYERS_MOST_DIFFERENCES: u32 = 64;
const MYERS_MOST_ITEMS: usize = 4096;

/// Items are told apart roughly, by this many bits of a hash.
const BUCKET_BITS: u32 = 10;

fn bucket(item: impl Into<u32>) -> usize {
    (item.into().wrapping_mul(0x9E37_79B1) >> (32 - BUCKET_BITS)) as usize
}

struct Hook<F>(F);

impl<F: FnMut(Run)> DiffHook for Hook<F> {
    type Error = Infallible;

    fn equal(&mut self, old: usize, new: usize, len: usize) -> Result<(), Infallible> {
        self.0(Run { old, new, len });
        Ok(())
    }
}

/// Reports the subsequence in order. Runs that touch may be reported apart.
pub(super) fn common_subsequence<T: Copy + Eq + Hash + Into<u32>>(old: &[T], new: &[T], mut found: impl FnMut(Run)) {
    if old.is_empty() || new.is_empty() {
        return;
    }
    let count = |items: &[T]| {
        let mut counts = [0u16; 1 << BUCKET_BITS];
        for &item in items {
            counts[bucket(item)] = counts[bucket(item)].saturating_add(1);
        }
        counts
    };
    let (in_old, in_new) = (count(old), count(new));
    // An item that the other side lacks cannot be in the subsequence, and would only slow the search.
    let shared = |items: &[T], in_other: &[u16]| -> (Vec<usize>, Vec<T>) {
        items.iter().copied().enumerate().filter(|&(_, item)| in_other[bucket(item)] > 0).unzip()
    };
    let ((old_places, old), (new_places, new)) = (shared(old, &in_new), shared(new, &in_old));
    let differences =
        in_old.iter().zip(&in_new).map(|(&a, &b)| if a.min(b) > 0 { u32::from(a.abs_diff(b)) } else { 0 });

    let mut hook = Hook(|run: Run| {
        for step in 0..run.len {
            found(Run { old: old_places[run.old + step], new: new_places[run.new + step], len: 1 });
        }
    });
    let Ok(()) = if old.len() + new.len() <= MYERS_MOST_ITEMS && differences.sum::<u32>() <= MYERS_MOST_DIFFERENCES {
        myers::diff_deadline_raw(&mut hook, &old[..], 0..old.len(), &new[..], 0..new.len(), None)
    } else {
        hunt::diff(&mut hook, &old[..], 0..old.len(), &new[..], 0..new.len())
    };
}
