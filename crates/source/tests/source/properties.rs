//! Seeded random input for every parser.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use revtrust_core::history::Depth;
use serde_json::json;

use crate::exports::packed;
use crate::invariants::{Damage, check_export, check_fetch, check_target, check_texts_read_exactly, check_user_list};
use crate::xml::{export, revision};

/// Strings made of these pieces.
fn made_of(pieces: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

const TEXT: &[&str] =
    &["\n", "\n", "a", "b", "<", "&", "é", " ", "a line that is longer than one block of the comparison, by a little"];
const MARKUP: &[&str] = &[
    "<",
    ">",
    "/>",
    "</",
    "&",
    "&#0;",
    "&#10;",
    "\r",
    "\"",
    "<![CDATA[",
    "]]>",
    "<!--",
    "<!",
    "<?",
    "<page>",
    "</page>",
    "<revision>",
    "</revision>",
    "<title>B</title>",
    "<text/>",
    "<id>-1</id>",
    "99999999999999999999",
    "\u{feff}",
    "é",
];
const ADDRESS: &[&str] = &[
    "https://",
    "//",
    "en.m.wikipedia.org",
    "a.example",
    "/wiki/",
    "/index.php",
    "/",
    "?",
    "&",
    "oldid=",
    "diff=",
    "1",
    "%",
    "%7C",
    "%ff",
    "#",
    "Special:Diff/",
    "Special:History/",
    "é",
    "ß",
    ":",
    "[[",
    "]]",
    "\"",
    "\n",
    "_",
    "@",
    "|",
];

static FILES: std::sync::LazyLock<Vec<(&str, Vec<u8>)>> = std::sync::LazyLock::new(|| {
    let fields = "<contributor><ip>::1</ip></contributor><comment>c</comment><text bytes=\"9\">a&amp;\nb\nc</text>";
    packed(export(&(1..4).map(|id| revision(id, fields)).collect::<String>()).as_bytes())
});

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edited_texts_are_read_exactly(
        edits in prop::collection::vec((any::<Index>(), 0..200usize, made_of(TEXT, 30)), 1..25),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        trickle in 1..300usize,
    ) {
        let mut texts = vec![String::new()];
        for (at, deleted, inserted) in edits {
            let mut text = texts[texts.len() - 1].clone();
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + deleted), &inserted);
            texts.push(text);
        }
        check_texts_read_exactly(&texts, line_end, trickle);
    }

    #[test]
    fn a_damaged_file_gives_an_error_or_whole_pages(
        file in any::<Index>(),
        splices in prop::collection::vec((any::<Index>(), 0..12usize, made_of(MARKUP, 3)), 0..3),
        changes in prop::collection::vec((any::<Index>(), any::<u8>()), 0..3),
    ) {
        // Half of the cases take the plain file, where the damage reaches the parser.
        let mut bytes = FILES.get(file.index(2 * FILES.len())).unwrap_or(&FILES[0]).1.clone();
        for (at, deleted, inserted) in splices {
            let start = at.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + deleted), inserted.bytes());
        }
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        check_export(&bytes);
    }

    #[test]
    fn typed_text_gives_an_error_or_one_title_on_a_web_address(typed in made_of(ADDRESS, 9)) {
        check_user_list(&typed);
        check_target(&typed);
    }

    #[test]
    fn a_damaged_reply_ends_in_an_error_or_a_history(
        from in 0..6usize,
        lasting: bool,
        path in prop::collection::vec(any::<u8>(), 0..8),
        with in select(vec![json!(null), json!(true), json!(-1), json!(u64::MAX), json!(3), json!(""), json!([]), json!({})]),
    ) {
        check_fetch(Depth::Complete, vec![Damage { from, lasting, path, with }]);
    }
}
