//! The one definition of a word.

use unicode_segmentation::UnicodeSegmentation;

/// The words of a text, each with its byte offset.
///
/// A word is a Unicode (UAX #29) segment with a letter or digit in it. In scripts without spaces it is one grapheme
/// cluster, since finding their words would take dictionaries far larger than the whole program.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    tokens(text).filter(|(_, token)| is_word(token))
}

/// The words and the marks between them, each with its byte offset. White space is left out.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let offset = |token: &str| token.as_ptr().addr() - text.as_ptr().addr();
    chunks(text).flat_map(split_chunk).map(move |token| (offset(token), token))
}

pub(crate) fn is_word(token: &str) -> bool {
    token.chars().any(char::is_alphanumeric)
}

/// Cuts text at white space and around most ASCII marks, where no word can go on. That leaves the far slower
/// segmenter little to do.
pub(super) fn chunks(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let length = match rest.as_bytes() {
            [] => return None,
            // Anything but ASCII may combine with the mark before it.
            [first, ..0x80, ..] if ROLES[usize::from(*first)] != Role::Letter => 1,
            bytes => (1..bytes.len()).find(|&at| ends_chunk(bytes, at)).unwrap_or(bytes.len()),
        };
        let chunk;
        (chunk, rest) = rest.split_at(length);
        Some(chunk)
    })
}

/// Whether a token always starts at this byte, unless it is white space, and nothing from there on changes those before.
pub(super) fn is_break(byte: u8) -> bool {
    ROLES[usize::from(byte)] == Role::Break
}

/// What UAX #29 lets a byte do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It may be part of a word.
    Letter,
    /// It is part of a word only between two letters or digits.
    Joiner,
    Break,
}

static ROLES: [Role; 256] = {
    let (mut roles, mut byte) = ([Role::Letter; 256], 0u8);
    while byte.is_ascii() {
        roles[byte as usize] = match byte {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' => Role::Letter,
            b'.' | b',' | b':' | b';' | b'\'' | b'"' => Role::Joiner,
            _ => Role::Break,
        };
        byte += 1;
    }
    roles
};

#[inline]
fn ends_chunk(bytes: &[u8], at: usize) -> bool {
    let is_letter = |byte: &u8| ROLES[usize::from(*byte)] == Role::Letter;
    match ROLES[usize::from(bytes[at])] {
        Role::Letter => false,
        // A Hebrew word may end in an apostrophe.
        Role::Joiner => !bytes.get(at + 1).is_some_and(is_letter) && (bytes[at] != b'\'' || bytes[at - 1].is_ascii()),
        Role::Break => true,
    }
}

/// Splits text that holds no ASCII white space.
pub(super) fn split_chunk(mut rest: &str) -> impl Iterator<Item = &str> {
    let stretches = std::iter::from_fn(move || {
        let length = match rest.find(is_unspaced) {
            Some(0) => rest.graphemes(true).next()?.len(),
            Some(length) => length,
            None => rest.len(),
        };
        let stretch = rest.get(..length).filter(|stretch| !stretch.is_empty())?;
        rest = &rest[length..];
        Some(stretch)
    });
    stretches
        .flat_map(|stretch| {
            let (whole, spaced) = if stretch.starts_with(is_unspaced) { (Some(stretch), "") } else { (None, stretch) };
            whole.into_iter().chain(spaced.split_word_bounds())
        })
        .filter(|token| !token.chars().all(char::is_whitespace))
}

/// Thai, Lao, Burmese, Khmer, the Tai scripts, kana and Han.
pub(super) fn is_unspaced(character: char) -> bool {
    character >= '\u{0E00}'
        && matches!(character,
        '\u{0E00}'..='\u{0EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{1950}'..='\u{19FF}'
        | '\u{1A20}'..='\u{1AAF}' | '\u{3040}'..='\u{30FF}' | '\u{31F0}'..='\u{31FF}' | '\u{3400}'..='\u{9FFF}'
        | '\u{A9E0}'..='\u{A9FF}' | '\u{AA60}'..='\u{AADF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF66}'..='\u{FF9F}'
        | '\u{20000}'..='\u{3FFFF}')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;
    use crate::text::AWKWARD_TEXT;

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn cutting_into_chunks_changes_no_token(text in AWKWARD_TEXT
        ) {
            let segmented: Vec<&str> = text.split_ascii_whitespace().flat_map(split_chunk).collect();
            prop_assert_eq!(tokens(&text).map(|(_, token)| token).collect::<Vec<_>>(), segmented);
        }
    }

    fn split(text: &str) -> String {
        words(text).map(|(start, word)| &text[start..start + word.len()]).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn markup_is_not_a_word() {
        assert_eq!(split("'''It's''' [[a b|3.5]]\u{a0}km.<ref>x</ref>"), "It's/a/b/3.5/km/ref/x/ref");
    }

    #[test]
    fn unspaced_scripts_split_into_grapheme_clusters() {
        assert_eq!(split("南昌是city，人口5萬。"), "南/昌/是/city/人/口/5/萬");
        assert_eq!(split("カタカナとひら"), "カ/タ/カ/ナ/と/ひ/ら");
        assert_eq!(split("น้ำดี"), "น้ำ/ดี");
        assert_eq!(split("ລາວ"), "ລ/າ/ວ");
        assert_eq!(split("ភាសា"), "ភា/សា");
        assert_eq!(split("မြန်"), "မြ/န်");
    }

    #[test]
    fn spaced_scripts_keep_their_words() {
        assert_eq!(split("שלום עולם، مرحبا بكم 한국어 낱말 हिन्दी"), "שלום/עולם/مرحبا/بكم/한국어/낱말/हिन्दी");
    }
}
