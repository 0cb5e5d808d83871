use revtrust_core::report::DiffPiece::{Deleted, Inserted, Kept, Skipped};

use crate::made_up::{Draft, article, sentence};

fn terns() -> Draft {
    let first = "The [[Sterna paradisaea|Arctic tern]] flies far.<ref>Atlas of birds, page 9</ref> It breeds in the north.\nIt was once hunted for its feathers.";
    let draft = Draft::default().save("Founder", first).reviewed(4);
    let text =
        draft.text().replace("the north", "the frozen north").replace("It was once hunted for its feathers.", "");
    draft.save("192.0.2.9", text)
}

#[test]
fn rendered_text_is_found_across_links_and_references() {
    let found = terns().analysis().find("the arctic tern flies far.[1] It breeds in the frozen north").current;
    assert_eq!(found.len(), 1);
    let passage = &found[0];
    assert!(passage.text.contains("Arctic tern]] flies") && passage.text.ends_with("frozen north"), "{}", passage.text);
    assert_eq!((passage.shares[0].origin, passage.shares[1].origin, passage.shares[1].words), (1, 6, 1));
    assert_eq!((passage.weakest[0].text.as_str(), passage.reviews, passage.has_reference), ("frozen", 0, true));
}

#[test]
fn a_click_gives_one_word() {
    let analysis = terns().analysis();
    let at = analysis.text().unwrap().find("reeds").unwrap();
    let word = analysis.passage(at..at).unwrap();
    assert_eq!((word.text.as_str(), word.reviews, word.has_reference), ("breeds", 5, false));
    assert_eq!(analysis.passage(10_000..usize::MAX), None);
}

#[test]
fn the_same_search_finds_removed_text() {
    let analysis = terns().analysis();
    let found = analysis.find("once hunted for its");
    assert!(found.current.is_empty());
    assert_eq!(
        (found.removed[0].text.trim_end_matches('.'), found.removed[0].origin, found.removed[0].removed_by),
        ("It was once hunted for its feathers", 1, 6)
    );
    for nothing in ["", "…", "penguins cannot fly"] {
        assert!(analysis.find(nothing).current.is_empty() && analysis.find(nothing).removed.is_empty());
    }
}

#[test]
fn disputes_are_counted_but_blankings_are_not() {
    let whole = article().text();
    let draft = article()
        .save("Ben", whole.replace(&sentence(0), ""))
        .save("Ada", &whole)
        .save("192.0.2.1", "")
        .save("Ada", &whole);
    let disputes = |number| draft.analysis().find(&sentence(number)).current[0].disputes;
    assert_eq!((disputes(0), disputes(20)), (1, 0));
}

#[test]
fn a_diff_shows_each_change_with_a_little_context() {
    let analysis = Draft::of(&["Terns eat fish.\nSame.\nOld line", "Terns eat eels.\nSame."]).analysis();
    let expected = [
        Kept("Terns eat ".into()),
        Deleted("fish".into()),
        Inserted("eels".into()),
        Kept(".\n".into()),
        Skipped,
        Deleted("Old line\n".into()),
    ];
    assert_eq!(analysis.diff(1).unwrap(), expected);
    assert_eq!(analysis.diff(2), None);
}
