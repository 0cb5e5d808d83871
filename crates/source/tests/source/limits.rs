//! Input past a limit is refused, though it may be endless.

use std::io::{self, Read};

use revtrust_source::export::{ExportError, ExportReader};

use crate::exports::read;
use crate::xml::{export, revision};

/// The error for a stream that starts like this and then repeats a piece for ever.
fn endless(start: &[u8], piece: &[u8]) -> ExportError {
    struct Cycle(Vec<u8>, usize);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&self.0[self.1..]).read(buffer).inspect(|read| self.1 = (self.1 + read) % self.0.len())
        }
    }
    let stream = start.chain(Cycle(piece.repeat(1 + 65_536 / piece.len()), 0));
    ExportReader::from_stream(stream).unwrap().find_map(Result::err).unwrap()
}

#[test]
fn no_token_or_gap_is_endless() {
    let in_page = "<mediawiki><page><title>A</title>";
    let cases = [
        (String::new(), " "),
        ("<mediawiki a=\"".into(), "a"),
        ("<mediawiki><!--".into(), "a"),
        ("<mediawiki>".into(), "<a>aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa</a>"),
        (format!("{in_page}<revision><text>"), "a\n"),
        (format!("{in_page}<revision><text><![CDATA["), "a"),
    ];
    for (start, piece) in cases {
        assert!(matches!(endless(start.as_bytes(), piece.as_bytes()), ExportError::RevisionTooLarge), "{start}");
    }
    assert!(matches!(endless(in_page.as_bytes(), b"<a>"), ExportError::TooDeep));
}

#[test]
fn a_bomb_of_valid_revisions_is_refused() {
    let pack = |xml: &str| {
        let mut packed = Vec::new();
        bzip2::read::BzEncoder::new(xml.as_bytes(), bzip2::Compression::best()).read_to_end(&mut packed).unwrap();
        packed
    };
    let piece = pack(&revision(1, &format!("<text>{}</text>", "a".repeat(12 << 20))));
    assert!(matches!(endless(&pack("<mediawiki><page><title>A</title>"), &piece), ExportError::Bomb));
}

#[test]
fn entities_are_never_expanded() {
    let body = export(&revision(1, "<text>&b;</text>"));
    let declared = format!("<!DOCTYPE mediawiki [<!ENTITY a \"aa\"><!ENTITY b \"&a;&a;\">]>{body}");
    assert!(matches!(read(declared), Err(ExportError::Doctype)));
    assert!(matches!(read(body), Err(ExportError::Malformed { .. })));
}

#[test]
fn the_largest_text_that_wikipedia_allows_is_read() {
    let text = format!("<text>{}</text>", "&quot;".repeat(2 << 20));
    let history = read(export(&(1..=4).map(|id| revision(id, &text)).collect::<String>())).unwrap().remove(0);
    assert_eq!(history.revisions()[3].size, Some(2 << 20));
}
