//! User lists as people save them.

use revtrust_core::History;
use revtrust_core::history::AuthorClass::{self, Admin, Anonymous, Blocked, Bot, Registered};
use revtrust_source::{UserListError, UserLists};

fn classes(lists: &[(AuthorClass, &str)], names: &[&str]) -> Vec<AuthorClass> {
    let mut all = UserLists::default();
    for (class, list) in lists {
        all.add(*class, list).unwrap();
    }
    let mut history = History::default();
    let authors: Vec<_> = names.iter().map(|name| history.authors.add(name)).collect();
    all.apply(&mut history);
    assert!(history.provenance.classes_known);
    authors.into_iter().map(|author| history.authors.class(author)).collect()
}

#[test]
fn every_spelling_of_a_list_gives_the_same_classes() {
    let lists = [
        "Ada Byron\nÉmile, Jr",
        "\u{feff}Ada Byron\r\n\r\nÉmile, Jr\r\n",
        "Ada Byron\rÉmile, Jr\r",
        "  ada_Byron\t\n# checked in May\némile,\u{a0}Jr # retired",
        "User:Ada Byron\nBenutzer: Émile, Jr",
        "\"Ada Byron\"\n\"Émile, Jr\"",
    ];
    for list in lists {
        let found = classes(&[(Admin, list)], &["Ada Byron", "Émile, Jr", "Ada byron", "192.0.2.1"]);
        assert_eq!(found, [Admin, Admin, Registered, Anonymous], "{list:?}");
    }
}

#[test]
fn old_names_may_hold_a_colon_or_a_slash() {
    let found = classes(&[(Admin, "Ada\nSea:Bird\nAda/Helper")], &["Sea:Bird", "Bird", "Ada/Helper"]);
    assert_eq!(found, [Admin, Registered, Admin]);
}

#[test]
fn a_block_outweighs_a_group_in_any_order() {
    let mut lists =
        [(Admin, "A\nB\nC"), (Bot, "B\nC"), (Blocked, "C\nUser:2001:db8:0:0:0:0:0:1\n2001:DB8:0:0:0:0:0:2")];
    for _ in 0..3 {
        let found = classes(&lists, &["A", "B", "C", "2001:DB8:0:0:0:0:0:1", "2001:DB8:0:0:0:0:0:2"]);
        assert_eq!(found, [Admin, Bot, Blocked, Blocked, Blocked]);
        lists.rotate_left(1);
    }
}

#[test]
fn a_file_that_is_no_list_is_refused_with_its_line() {
    for (list, line, found) in [
        ("<mediawiki>", 1, '<'),
        ("\nname,since\nAda,2019", 2, ','),
        ("* Ada\n* Bea", 1, '*'),
        ("Ada\r\nBea\t2019", 2, '\t'),
        ("[\"Ada\"]", 1, '['),
    ] {
        assert_eq!(UserLists::default().add(Admin, list), Err(UserListError { line, found }));
    }
}
