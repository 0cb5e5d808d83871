use proptest::prelude::*;
use revtrust_core::Models;
use revtrust_core::history::Text;
use revtrust_core::text::words;

use crate::invariants::check_analysis;
use crate::made_up::{Draft, any_history, article, cases, report, sentence, without_texts};

/// The last version's words, with the origin after each run of them.
fn origins(texts: &[&str]) -> String {
    let words = Draft::of(texts).words();
    let run = |run: &[revtrust_core::report::Word]| {
        format!("{}<{}>", run.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "), run[0].origin)
    };
    words.chunk_by(|a, b| a.origin == b.origin).map(run).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_rewording_changes_only_its_words() {
    assert_eq!(
        origins(&["The quick brown fox sleeps.", "The slow brown dog sleeps."]),
        "The<1> slow<2> brown<1> dog<2> sleeps<1>"
    );
    assert_eq!(
        origins(&["Terns eat fish.", "[[Tern]]s '''eat''' [[Herring|fish]]."]),
        "Tern s<2> eat<1> Herring<2> fish<1>"
    );
}

#[test]
fn a_sentence_inserted_before_its_like_is_whole() {
    let found = origins(&["It rains. The gull stays.", "It rains. The tern leaves. The gull stays."]);
    assert_eq!(found, "It rains<1> The tern leaves<2> The gull stays<1>");
}

#[test]
fn common_words_do_not_inherit_by_chance() {
    let found = origins(&[
        "Terns dive. The colony nested beside the harbour throughout several summers.",
        "Terns dive. The government published numerous reports about the matter afterwards.",
    ]);
    assert_eq!(found, "Terns dive<1> The government published numerous reports about the matter afterwards<2>");
    assert_eq!(
        origins(&["Terns dive near one of the piers.", "Gulls.", "Gulls. Puffins are one of the auks."]),
        "Gulls<2> Puffins are one of the auks<3>"
    );
}

#[test]
fn moved_text_keeps_its_origin_even_when_reworded() {
    let [a, b, c] = [
        "Terns migrate further than any other bird.",
        "Gulls stay near the coast all year.",
        "Puffins nest in burrows on cliffs.",
    ];
    let found = origins(&[
        a,
        &format!("{a} {b}"),
        &format!("{a} {b}\n\n{c}"),
        &format!("{c} {}\n\n{a}", b.replace("all", "each")),
    ]);
    let expected = "Puffins nest in burrows on cliffs<3> Gulls stay near the coast<2> each<4> year<2> Terns migrate further than any other bird<1>";
    assert_eq!(found, expected);
}

#[test]
fn text_restored_after_many_revisions_keeps_its_origin() {
    let draft = article();
    let shorter = draft.text().replace(&sentence(4), "").replace("bird20", "fowl");
    let draft = draft.save("Cutter", shorter).reviewed(40);
    let restored = draft
        .text()
        .replace(&sentence(30), &format!("{} {} Truly.", sentence(30), sentence(4)))
        .replace("fowl", "bird20");
    let words = draft.save("Restorer", restored).words();
    let new: Vec<&str> = words.iter().filter(|word| word.origin == 43).map(|word| word.text.as_str()).collect();
    assert_eq!(new, ["Truly"]);
}

#[test]
fn a_copy_is_new_text() {
    let line = "Terns migrate further than any other bird.";
    assert_eq!(
        origins(&[line, &format!("{line}\n{line}")]),
        "Terns migrate further than any other bird<1> Terns migrate further than any other bird<2>"
    );
}

#[test]
fn either_of_two_copies_can_be_deleted() {
    let (page, edited) = ("Terns migrate far.\nGulls stay at home.", "Terns migrate far.\nGulls stay near home.");
    for both in [format!("{page}\nEnd\n{page}"), format!("{page}\nEnd\n{edited}")] {
        let found = origins(&[page, &format!("{page}\nEnd\n{page}"), &format!("{both}\n"), &format!("End\n{edited}")]);
        assert!(
            found.starts_with("End<2> Terns migrate far Gulls stay<1> near<") && found.ends_with("home<1>"),
            "{found}"
        );
    }
}

#[test]
fn infoboxes_references_tables_and_broken_markup_are_covered() {
    let found = origins(&[
        "{{Bird\n| span = 80\n}}\nA.<ref>Atlas</ref>\n{|\n| <5 || 7\n[[{{<!--",
        "{{Bird\n| span = 85\n}}\nA.<ref>Atlas, 2020</ref>\n{|\n| <5 || 9\n[[{{<!-- end",
    ]);
    assert_eq!(found, "Bird span<1> 85<2> A ref Atlas<1> 2020<2> ref 5<1> 9 end<2>");
}

#[test]
fn every_script_is_traced() {
    assert_eq!(origins(&["燕鷗係海鳥。", "燕鷗係白色海鳥。"]), "燕 鷗 係<1> 白 色<2> 海 鳥<1>");
    assert_eq!(origins(&["アジサシは鳥です。", "アジサシは海鳥です。"]), "ア ジ サ シ は<1> 海<2> 鳥 で す<1>");
    assert_eq!(origins(&["นกบิน", "นกขาวบิน"]), "น ก<1> ข า ว<2> บิ น<1>");
    assert_eq!(origins(&["الخرشنة طائر.", "الخرشنة طائر بحري."]), "الخرشنة طائر<1> بحري<2>");
}

#[test]
fn removed_passages_name_their_writer_and_remover() {
    let draft = Draft::of(&[
        "Terns dive.",
        "Terns dive. They eat [[sand eel]]s daily.",
        "Terns dive. Gulls steal.",
        "Terns dive. Gulls steal. Truly.",
    ]);
    let removed = draft.report().removed.unwrap();
    let found: Vec<_> = removed
        .iter()
        .map(|passage| (passage.text.trim_end_matches('.'), passage.origin, passage.removed_by))
        .collect();
    assert_eq!(found, [("They eat [[sand eel]]s daily", 2, 3)]);
}

#[test]
fn a_huge_page_whose_halves_change_places_counts_one_half_as_moved() {
    let half = |from: usize| (from..from + 30_000).map(|number| format!("w{number}")).collect::<Vec<_>>();
    let [first, second] = [0, 30_000].map(|from| half(from).chunks(50).map(|line| line.join(" ")).collect::<Vec<_>>());
    for glue in ["\n", " "] {
        let [first, second] = [&first, &second].map(|lines| lines.join(glue));
        let draft = Draft::of(&[&format!("{first}{glue}{second}"), &format!("{second}{glue}{first}")]);
        let report = draft.report();
        assert_eq!((report.revisions[1].inserted, report.revisions[1].deleted), (30_000, 30_000));
        assert!(report.words.unwrap().iter().all(|word| word.origin == 1));
    }
}

#[test]
fn hidden_text_is_not_a_blanking() {
    let history = article().append("Ada", " Secret.").append("Ben", " Open.").history();
    let report = report(without_texts(&history, Text::Hidden, |id| id == 2));
    assert!(report.revisions.iter().all(|revision| revision.deleted == 0));
    assert_eq!(report.revisions.iter().map(|revision| revision.estimated).collect::<Vec<_>>(), [false, true, true]);
    let words = report.words.unwrap();
    assert_eq!((words[0].origin, words[0].or_earlier), (1, false));
    assert!(words.last().is_some_and(|word| word.origin == 3 && word.or_earlier));
}

fn common_subsequence(old: &[&str], new: &[&str]) -> usize {
    let mut row = vec![0; new.len() + 1];
    for word in old {
        let above = row.clone();
        for (at, other) in new.iter().enumerate() {
            row[at + 1] = if word == other { above[at] + 1 } else { row[at].max(above[at + 1]) };
        }
    }
    row[new.len()]
}

fn wikitext() -> impl Strategy<Value = String> {
    let parts = [
        "the",
        "of",
        "tern ",
        "long words here again ",
        " ",
        "\n",
        ".",
        "[[",
        "]]",
        "{{",
        "}}",
        "<ref>",
        "==",
        "鷗",
        "น้ำ",
        "\u{301}",
        "\u{a0}",
        "\r",
    ];
    prop::collection::vec(prop::sample::select(parts.to_vec()), 0..60).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn counts_are_those_of_a_longest_common_subsequence(old in "([a-e] ){0,40}", new in "([a-e] ){0,40}") {
        let revision = Draft::of(&[&old, &new]).report().revisions.remove(1);
        let (old, new): (Vec<_>, Vec<_>) = (old.split_whitespace().collect(), new.split_whitespace().collect());
        let kept = common_subsequence(&old, &new);
        prop_assert_eq!((revision.inserted as usize, revision.deleted as usize), (new.len() - kept, old.len() - kept));
    }

    #[test]
    fn any_texts_give_a_whole_and_finite_report(
        texts in prop::collection::vec(wikitext(), 1..12),
        missing in prop::collection::vec(prop::bool::weighted(0.2), 12),
    ) {
        let draft = Draft::of(&texts.iter().map(String::as_str).collect::<Vec<_>>());
        let history = without_texts(&draft.history(), Text::NotFetched, |id| missing[id as usize - 1]);
        check_analysis(history, Models::shipped());
    }

    #[test]
    fn a_words_origin_holds_that_word(draft in any_history(30)) {
        for word in draft.words() {
            let (_, text) = &draft.edits[word.origin as usize - 1];
            prop_assert!(words(text).any(|(_, written)| written == word.text), "{word:?}");
        }
    }
}
