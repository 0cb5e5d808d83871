//! What stands around a short passage. A word such as "900" or "br" says nothing by itself.

use std::ops::Range;

use crate::report::Surroundings;

/// A passage and its surroundings make up about this many characters, which a list shows without cutting them.
const ROOM: usize = 56;

/// The words on either side of some bytes, within their line. A long passage needs none.
pub(super) fn surroundings(text: &str, bytes: Range<usize>) -> Option<Surroundings> {
    let length = text[bytes.clone()].chars().take(ROOM).count();
    if length > ROOM / 2 {
        return None;
    }
    let room = (ROOM - length) / 2;
    Some(Surroundings {
        before: outwards(&mut text[..bytes.start].chars().rev(), room).into_iter().rev().collect(),
        after: outwards(&mut text[bytes.end..].chars(), room).into_iter().collect(),
    })
}

/// As much of the line as fits, and an ellipsis if more is left. Where the script has spaces, it stops at one.
fn outwards(characters: &mut dyn Iterator<Item = char>, room: usize) -> Vec<char> {
    let mut kept: Vec<char> = characters.take_while(|&character| character != '\n').take(room + 1).collect();
    if kept.len() > room {
        let space = kept.iter().rposition(|character| character.is_whitespace()).filter(|&at| at > 0);
        kept.truncate(space.unwrap_or(room));
        kept.push('…');
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, word: &str) -> Option<String> {
        let start = text.find(word).unwrap();
        surroundings(text, start..start + word.len()).map(|Surroundings { before, after }| format!("{before}*{after}"))
    }

    #[test]
    fn whole_words_of_the_same_line_are_kept() {
        let line = "The light on the northern headland was lit in 1847. At 900 metres it is the tallest on that coast.";
        assert_eq!(shown(line, "900").unwrap(), "…was lit in 1847. At * metres it is the tallest…");
        assert_eq!(shown("Above\nAt 900 metres\nBelow", "900").unwrap(), "At * metres");
        assert_eq!(shown(line, "The light on the northern headland"), None);
    }

    #[test]
    fn scripts_without_spaces_are_cut_between_characters() {
        let text = format!("{}鷗{}", "燕".repeat(40), "鳥".repeat(3));
        assert_eq!(shown(&text, "鷗").unwrap(), format!("…{}*鳥鳥鳥", "燕".repeat(27)));
    }
}
