//! What two slices have in common at their ends, found many bytes at a time. In wasm, `==` goes byte by byte.

use bytemuck::{NoUninit, cast_slice};
use wide::u8x32;

const BLOCK: usize = size_of::<u8x32>();

/// A bit for each byte that differs.
#[inline]
fn differences(one: &[u8; BLOCK], other: &[u8; BLOCK]) -> u32 {
    !u8x32::from(*one).simd_eq(u8x32::from(*other)).to_bitmask()
}

fn leading_bytes(one: &[u8], other: &[u8]) -> usize {
    let mut same = 0;
    for (one, other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
        match differences(one, other) {
            0 => same += BLOCK,
            bits => return same + bits.trailing_zeros() as usize,
        }
    }
    same + one[same..].iter().zip(&other[same..]).take_while(|(a, b)| a == b).count()
}

fn trailing_bytes(one: &[u8], other: &[u8]) -> usize {
    let mut same = 0;
    for (one, other) in one.as_rchunks().1.iter().rev().zip(other.as_rchunks().1.iter().rev()) {
        match differences(one, other) {
            0 => same += BLOCK,
            bits => return same + bits.leading_zeros() as usize,
        }
    }
    let rest = one[..one.len() - same].iter().rev().zip(other[..other.len() - same].iter().rev());
    same + rest.take_while(|(a, b)| a == b).count()
}

/// How many items two slices start with in common.
pub fn common_prefix<T: NoUninit + Eq>(one: &[T], other: &[T]) -> usize {
    leading_bytes(cast_slice(one), cast_slice(other)) / size_of::<T>()
}

/// How many items two slices end with in common.
pub(crate) fn common_suffix<T: NoUninit + Eq>(one: &[T], other: &[T]) -> usize {
    trailing_bytes(cast_slice(one), cast_slice(other)) / size_of::<T>()
}

/// The lengths of the common prefix, and of the common suffix of what follows it.
pub(crate) fn common_ends<T: NoUninit + Eq>(one: &[T], other: &[T]) -> (usize, usize) {
    let prefix = common_prefix(one, other);
    (prefix, common_suffix(&one[prefix..], &other[prefix..]))
}

#[inline]
pub(crate) fn are_equal<T: NoUninit + Eq>(one: &[T], other: &[T]) -> bool {
    if size_of_val(one) < BLOCK {
        one == other
    } else {
        one.len() == other.len() && common_prefix(one, other) == one.len()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn they_match_a_count_item_by_item(parts in [(); 4].map(|()| vec(prop_oneof![Just(0u32), Just(1 << 16)], 0..30))) {
            let [one, other] = [1, 2].map(|middle| [&parts[0][..], &parts[middle], &parts[3]].concat());
            let same = |(a, b): &(&u32, &u32)| a == b;
            prop_assert_eq!(common_prefix(&one, &other), one.iter().zip(&other).take_while(same).count());
            let backwards = one.iter().rev().zip(other.iter().rev());
            prop_assert_eq!(common_suffix(&one, &other), backwards.take_while(same).count());
        }
    }
}
