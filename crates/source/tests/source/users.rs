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
fn an_address_matches_in_any_spelling() {
    let list = "2001:db8::1\n2001:0DB8:0:0:0:0:0:0002\n192.0.2.1\u{200e}";
    let found = classes(&[(Blocked, list)], &["2001:DB8:0:0:0:0:0:1", "2001:db8::2", "192.0.2.1", "2001:db8::3"]);
    assert_eq!(found, [Blocked, Blocked, Blocked, Anonymous]);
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
        ("Ada, Bea, Cy", 1, ','),
        ("- Ada\n- Bea", 1, '-'),
        ("1. Ada\n2. Bea", 1, '.'),
        ("https://birds.example/wiki/User:Ada\nhttps://birds.example/wiki/User:Bea", 1, '/'),
    ] {
        assert_eq!(UserLists::default().add(Admin, list), Err(UserListError { line, found }));
    }
}
