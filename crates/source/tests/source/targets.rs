//! What people type and paste.

use revtrust_source::Wanted::{After, PageId, PageOf, Revision, Title};
use revtrust_source::{Link, Target, TargetError, Wanted, Wiki, same_title};

fn parse(typed: &str) -> Result<(String, Wanted), TargetError> {
    let home = Wiki::at("http://127.0.0.1:8000/api.php").unwrap();
    Target::parse(typed, &home).map(|target| (target.wiki.api().to_owned(), target.page))
}

#[test]
fn titles_stay_on_the_home_wiki() {
    let titles = [
        (" arctic__tern\u{200e} ", "arctic tern"),
        ("[[AC/DC]]", "AC/DC"),
        ("Tern#Diet", "Tern"),
        ("Caf%C3%A9", "Café"),
        ("100% Love", "100% Love"),
        ("C++", "C++"),
        ("Who?", "Who?"),
        ("Amazon.com/Prime", "Amazon.com/Prime"),
        ("http://127.0.0.1:8000/wiki/Tern", "Tern"),
    ];
    for (typed, title) in titles {
        assert_eq!(parse(typed), Ok(("http://127.0.0.1:8000/api.php".into(), Title(title.into()))));
    }
}

#[test]
fn addresses_name_their_wiki_and_version() {
    let german = [
        ("https://de.wikipedia.org/wiki/K%C3%BCste_(Meer)#Arten", Title("Küste (Meer)".into())),
        ("HTTP://DE.M.Wikipedia.org/wiki/AC/DC?wprov=sfla1", Title("AC/DC".into())),
        ("de.wikipedia.org/wiki/C++", Title("C++".into())),
        ("<https://de.wikipedia.org/zh-tw/燕鷗>", Title("燕鷗".into())),
        ("//de.wikipedia.org/w/index.php?title=C%2B%2B+x&action=history", Title("C++ x".into())),
        ("https://de.wikipedia.org/?curid=12", PageId(12)),
        ("https://de.wikipedia.org/wiki/Tern?oldid=5", Revision(5)),
        ("https://de.wikipedia.org/w/index.php?title=Tern&diff=prev&oldid=5", Revision(5)),
        ("https://de.wikipedia.org/w/index.php?diff=9&oldid=5", Revision(9)),
        ("https://de.wikipedia.org/w/index.php?diff=next&oldid=5", After(5)),
        ("https://de.wikipedia.org/w/index.php?diff=cur&oldid=5", PageOf(5)),
        ("https://de.wikipedia.org/w/index.php?title=Tern&diff=0&oldid=0", Title("Tern".into())),
        ("https://de.wikipedia.org/wiki/Special:Diff/5/9", Revision(9)),
        ("https://de.m.wikipedia.org/wiki/Special:MobileDiff/5...9", Revision(9)),
        ("https://de.wikipedia.org/wiki/Special:PermanentLink/5", Revision(5)),
        ("https://de.wikipedia.org/wiki/Special:History/_Tern", Title("Tern".into())),
    ];
    for (typed, page) in german {
        assert_eq!(parse(typed), Ok(("https://de.wikipedia.org/w/api.php".into(), page)), "{typed}");
    }
    let others = [
        ("https://birds.example/wiki/Tern", "https://birds.example/w/api.php"),
        ("https://birds.example/mw/index.php/Tern", "https://birds.example/mw/api.php"),
        ("http://birds.example:81/index.php?title=Tern", "http://birds.example:81/api.php"),
        ("https://birds.example/Tern", "https://birds.example/api.php"),
        ("https://de.m.m.wikipedia.org/wiki/Tern", "https://de.wikipedia.org/w/api.php"),
        ("https://m.mediawiki.org/wiki/Tern", "https://www.mediawiki.org/w/api.php"),
    ];
    for (typed, api) in others {
        assert_eq!(parse(typed), Ok((api.into(), Title("Tern".into()))));
    }
}

#[test]
fn what_names_nothing_is_refused() {
    assert_eq!(parse(" _ "), Err(TargetError::Empty));
    assert_eq!(parse("Tern|Gull"), Err(TargetError::Forbidden('|')));
    assert_eq!(parse("Tern%7CGull"), Err(TargetError::Forbidden('|')));
    assert_eq!(parse(&"x".repeat(400)), Err(TargetError::TooLong));
    assert_eq!(parse("https://en.wikipedia.org/"), Err(TargetError::NoPage));
    for typed in ["javascript://x/%0Aalert(1)", "file:///home/a.xml", "https://en.wikipedia.org@birds.example/wiki/A"] {
        assert!(matches!(parse(typed), Err(TargetError::NotWeb(_))), "{typed}");
    }
    assert!(Wiki::wikipedia("birds.example/").is_err());
    assert!(!Wiki::at("https://notwikipedia.org/w/api.php").unwrap().is_wikimedia());
}

#[test]
fn only_a_first_letter_with_one_capital_changes_case() {
    assert!(same_title("élan_vital", "Élan vital") && same_title("ß", "ß"));
    assert!(!same_title("ß", "SS") && !same_title("arctic Tern", "Arctic tern"));
}

#[test]
fn links_keep_a_title_in_its_parameter() {
    let link = Link::Undo { revision: 9, previous: 5, title: "A&action=delete".into() };
    assert_eq!(
        Wiki::wikipedia("en").unwrap().link(&link),
        "https://en.wikipedia.org/w/index.php?title=A%26action%3Ddelete&action=edit&undoafter=5&undo=9"
    );
}
