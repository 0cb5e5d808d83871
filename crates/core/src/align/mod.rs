//! Finds the wikitext word behind each word of a rendered article.
//!
//! Only the wiki can expand its templates, so this works from the two texts alone. Rendering drops markup, adds words
//! of its own, gathers references at the end and reorders an infobox's values. A plain diff would lose whatever moved.

mod matcher;
mod source;

use serde::{Deserialize, Serialize};

use crate::text::words;

/// A rendered word and where it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct AlignedWord {
    /// The index of the rendered text that holds it.
    pub node: u32,
    /// Where it starts in that text, in UTF-16 units as the DOM counts them.
    pub start: u32,
    /// Where it ends.
    pub end: u32,
    /// Where its word starts in the wikitext, in UTF-8 bytes, as in [`Word::start`](crate::report::Word::start).
    pub source: u32,
}

/// Aligns the text nodes of a rendered article, in document order, with its wikitext.
///
/// The result is in the same order. It leaves out words that a template wrote, and uses no wikitext word twice.
pub fn align(wikitext: &str, rendered: &[impl AsRef<str>]) -> Vec<AlignedWord> {
    let (mut places, mut spellings) = (Vec::new(), Vec::new());
    for (node, text) in rendered.iter().map(AsRef::as_ref).enumerate() {
        let units = |text: &str| text.encode_utf16().count() as u32;
        let (mut byte, mut end) = (0, 0);
        for (at, word) in words(text) {
            let start = end + units(&text[byte..at]);
            (byte, end) = (at + word.len(), start + units(word));
            places.push((node as u32, start, end));
            spellings.push(word);
        }
    }
    let written = source::visible_words(wikitext);
    (places.into_iter().zip(matcher::pair(&spellings, &written)))
        .filter_map(|((node, start, end), partner)| {
            Some(AlignedWord { node, start, end, source: written[partner?].start as u32 })
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The wikitext with each aligned word replaced by its number among the aligned words.
    fn numbered(wikitext: &str, rendered: &[&str]) -> String {
        let aligned = align(wikitext, rendered);
        let mut shown = wikitext.to_owned();
        for (start, word) in words(wikitext).collect::<Vec<_>>().into_iter().rev() {
            if let Some(number) = aligned.iter().position(|word| word.source as usize == start) {
                shown.replace_range(start..start + word.len(), &number.to_string());
            }
        }
        shown
    }

    #[test]
    fn a_link_is_its_label_and_keeps_its_trail() {
        assert_eq!(
            numbered(
                "The [[grey seal|seal]] eats [[eel]]s, [[crab]]s&nbsp;daily.",
                &["The ", "seal", " eats ", "eels", ", ", "crabs", "\u{a0}daily."]
            ),
            "0 [[grey seal|1]] 2 [[3]]s, [[4]]s&nbsp;5."
        );
    }

    #[test]
    fn references_are_found_at_the_end_with_their_fields_reordered() {
        assert_eq!(
            numbered(
                "It fell.<ref name=Pell>{{cite|title=Old Wrecks|year=1962|last=Pell}}</ref> It rose.<ref>Pell 1970</ref>",
                &["It fell.", " It rose.", "Pell (1962). ", "Old Wrecks", "Pell 1970"],
            ),
            "0 1.<ref name=Pell>{{cite|title=6 7|year=5|last=4}}</ref> 2 3.<ref>8 9</ref>"
        );
    }

    #[test]
    fn a_reference_in_capitals_is_one_too() {
        assert_eq!(numbered("<REF>Pell</Ref> Pell", &["Pell", "Pell"]), "<REF>1</Ref> 0");
    }

    #[test]
    fn infobox_values_are_told_from_the_same_words_in_prose() {
        assert_eq!(
            numbered(
                "{{Infobox\n| height = 38 metres\n| lit = 1847\n| place = Ullanay\n}}\nLit in 1847, it is 38 metres tall.",
                &["place", "Ullanay", "lit", "1847", "height", "38 metres", "Lit in 1847, it is 38 metres tall."],
            ),
            "{{Infobox\n| height = 2 3\n| lit = 1\n| place = 0\n}}\n4 5 6, 7 8 9 10 11."
        );
    }

    #[test]
    fn what_is_never_shown_is_never_matched() {
        let wikitext = "<!-- red -->{|class=\"red\"\n|[http://red.example/red site]\n|}\n[[Category:Big red]]";
        assert_eq!(numbered(wikitext, &["red", "site", "red"]), wikitext.replace("site", "0"));
    }

    #[test]
    fn offsets_count_utf16_units_in_the_page_and_bytes_in_the_wikitext() {
        let places: Vec<_> =
            align("𠀀'''南'''", &["😀𠀀", "南"]).iter().map(|w| (w.node, w.start, w.end, w.source)).collect();
        assert_eq!(places, [(0, 2, 4, 0), (1, 0, 1, 7)]);
    }

    #[test]
    fn one_word_repeated_is_aligned_in_order() {
        let aligned = align(&"ha ".repeat(100_000), &["ha ".repeat(99_999)]);
        assert!(aligned.len() == 99_999 && aligned.iter().all(|word| word.source == word.start));
    }
}
