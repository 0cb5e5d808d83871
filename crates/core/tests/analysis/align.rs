use proptest::prelude::*;

use crate::invariants::check_alignment;
use crate::made_up::cases;

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn any_markup_gives_distinct_words_of_the_wikitext(
        wikitext in r#"(a|é|南|ref| |\n|\[\[|\]\]|\{\{|\}\}|\||=|"|<|>|/|<!--|-->|&|;|:|\[http://){0,60}"#,
        rendered in prop::collection::vec("(a|é|南|ref| ){0,12}", 0..5),
    ) {
        check_alignment(&wikitext, &rendered);
    }
}
