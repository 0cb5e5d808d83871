//! Titles and user names as MediaWiki compares them.

/// Turns underscores and runs of white space into single spaces, and drops the direction marks that copying adds.
pub(crate) fn tidy(name: &str) -> String {
    let is_plain = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'_');
    if name.split(' ').all(is_plain) {
        return name.to_owned();
    }
    let name = name.replace(|c| matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}'), "");
    let words = name.split(|c: char| c == '_' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A tidy name with its first letter in upper case.
pub fn canonical(name: &str) -> String {
    let name = tidy(name);
    let mut letters = name.chars();
    match letters.next().map(char::to_uppercase) {
        // MediaWiki leaves a letter whose capital is several, so "ß" and "SS" are two pages.
        Some(capital) if capital.len() == 1 => capital.chain(letters).collect(),
        _ => name,
    }
}

/// Whether a title as someone typed it names the page with this title. A first letter in lower case also matches
/// its capital.
pub fn same_title(typed: &str, title: &str) -> bool {
    tidy(typed) == title || canonical(typed) == title
}
