//! Sorting that costs the page little to download.

/// A stable sort by a number, lowest first.
///
/// Each use of the standard library's sorts compiles to its own copy of the algorithm, about 7 KB of wasm. Sorting
/// cached keys of one type shares a single copy.
pub fn sort_by_number<T>(items: &mut [T], mut number: impl FnMut(&T) -> f64) {
    items.sort_by_cached_key(|item| {
        // Flipping the other bits of a negative float makes the integers rise as the floats do.
        let bits = number(item).to_bits().cast_signed();
        if bits < 0 { bits ^ i64::MAX } else { bits }
    });
}

#[cfg(test)]
mod tests {
    use super::sort_by_number;

    #[test]
    fn sorts_across_zero_and_keeps_ties_in_order() {
        let mut items = [(2.5, 'a'), (-1.0, 'b'), (0.0, 'c'), (-7.0, 'd'), (2.5, 'e'), (-1.0, 'f'), (0.1, 'g')];
        sort_by_number(&mut items, |item| item.0);
        assert_eq!(items.map(|item| item.1), ['d', 'b', 'f', 'c', 'g', 'a', 'e']);
    }
}
