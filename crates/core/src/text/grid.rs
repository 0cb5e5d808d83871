//! A longest common subsequence from the whole table of prefixes, with a bit for each cell.
//!
//! One addition fills 128 cells (Crochemore, Iliopoulos, Pinzon and Reid, 2001). Wikitext repeats its brackets so often
//! that this is many times as quick as the methods whose cost follows the matches, which are all that `similar` has.

type Cells = u128;
const WIDTH: usize = Cells::BITS as usize;

/// The side of the largest square table, which takes 32 MiB and a few milliseconds.
pub(super) const SIDE: usize = 1 << 14;

pub(super) fn fits((old, new): (usize, usize)) -> bool {
    old.next_multiple_of(WIDTH).saturating_mul(new) <= SIDE * SIDE
}

/// The places of the subsequence on both sides, in order. Items are numbers below `kinds`.
pub(super) fn subsequence(old: &[u32], new: &[u32], kinds: usize) -> Vec<(usize, usize)> {
    // For each strip of `old` and each prefix of `new`, a bit is clear where an old item lengthens the subsequence.
    let mut table: Vec<Cells> = Vec::with_capacity(old.len().div_ceil(WIDTH) * new.len());
    let mut places: Vec<Cells> = vec![0; kinds];
    let mut carries = vec![false; new.len()];
    for strip in old.chunks(WIDTH) {
        strip.iter().enumerate().for_each(|(bit, &item)| places[item as usize] |= 1 << bit);
        let mut row = Cells::MAX;
        table.extend(new.iter().zip(&mut carries).map(|(&item, carry)| {
            let matches = row & places[item as usize];
            let sum;
            (sum, *carry) = row.carrying_add(matches, *carry);
            row = sum | (row ^ matches);
            row
        }));
        for &item in strip {
            places[item as usize] = 0;
        }
    }

    let mut pairs = Vec::new();
    let (mut from, mut to) = (old.len(), new.len());
    while let (Some(last_old), Some(last_new)) = (from.checked_sub(1), to.checked_sub(1)) {
        if old[last_old] == new[last_new] {
            pairs.push((last_old, last_new));
            (from, to) = (last_old, last_new);
        } else if table[last_old / WIDTH * new.len() + last_new] >> (last_old % WIDTH) & 1 == 1 {
            from = last_old;
        } else {
            to = last_new;
        }
    }
    pairs.reverse();
    pairs
}
