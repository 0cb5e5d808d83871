//! Export files as people have them.

use std::fmt::Write as _;
use std::io::{Cursor, Read, Write};

use revtrust_core::History;
use revtrust_core::history::Text;
use revtrust_source::export::{ExportError, ExportReader, Keep, Step, is_latest_only, join_chunk, same_page};
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, EncoderMethod};

use crate::made_up::{page, rows};
use crate::xml::{export, revision};

/// These revisions of a history, as XML.
fn written(history: &History, positions: impl Iterator<Item = usize>) -> String {
    export(&positions.fold(String::new(), |mut xml, at| {
        let it = &history.revisions()[at];
        let time = chrono::DateTime::from_timestamp(it.timestamp, 0).unwrap().to_rfc3339();
        let (author, text) = (history.authors.name(it.author), history.text(at).unwrap());
        let (minor, comment) = (if it.minor { "<minor/>" } else { "" }, it.comment.as_deref().unwrap());
        writeln!(xml, "<revision><id>{}</id><timestamp>{time}</timestamp>", it.id).unwrap();
        writeln!(xml, "<contributor><username>{author}</username><id>3</id></contributor>{minor}").unwrap();
        writeln!(xml, "<comment>{comment}</comment><text xml:space=\"preserve\">{text}</text></revision>").unwrap();
        xml
    }))
}

pub fn read(file: impl AsRef<[u8]>) -> Result<Vec<History>, ExportError> {
    ExportReader::open(Cursor::new(file))?.collect()
}

/// The made-up page without its authors' classes, which exports lack.
fn sample() -> (History, String) {
    let mut history = page(40);
    let keeper = history.authors.add("Keeper");
    history.authors.set_class(keeper, revtrust_core::history::AuthorClass::Registered);
    let xml = written(&history, 0..40);
    (history, xml)
}

pub fn packed(xml: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(xml).unwrap();
    let mut bzip2 = Vec::new();
    // Dumps are several streams, end to end.
    for part in xml.chunks(xml.len() / 2 + 1) {
        bzip2::read::BzEncoder::new(part, bzip2::Compression::fast()).read_to_end(&mut bzip2).unwrap();
    }
    let mut xz = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    xz.write_all(xml).unwrap();
    let seven_zip = |method: EncoderMethod| {
        let mut archive = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
        archive.set_content_methods(vec![method.into()]);
        archive.push_archive_entry(ArchiveEntry::new_file("tern.xml"), Some(xml)).unwrap();
        archive.finish().unwrap().into_inner()
    };
    vec![
        ("plain", xml.to_vec()),
        ("gzip", gzip.finish().unwrap()),
        ("bzip2", bzip2),
        ("xz", xz.finish().unwrap()),
        ("7z, LZMA", seven_zip(EncoderMethod::LZMA)),
        ("7z, LZMA2", seven_zip(EncoderMethod::LZMA2)),
    ]
}

#[test]
fn every_packing_reads_alike_and_names_its_truncation() {
    let (history, xml) = sample();
    for (kind, file) in packed(xml.as_bytes()) {
        assert_eq!(rows(&read(&file).unwrap()[0]), rows(&history), "{kind}");
        for length in (12..file.len() - 2).step_by(file.len() / 60) {
            let error = read(&file[..length]).unwrap_err();
            assert!(matches!(error, ExportError::Truncated), "{kind} cut at {length} of {}: {error}", file.len());
        }
    }
}

#[test]
fn a_changed_byte_in_a_packed_file_never_gives_another_history() {
    let (history, xml) = sample();
    for (kind, file) in packed(xml.as_bytes()).into_iter().skip(1) {
        for at in (0..file.len()).step_by(7) {
            let mut damaged = file.clone();
            damaged[at] ^= 0x10;
            assert!(read(damaged).map_or(true, |pages| rows(&pages[0]) == rows(&history)), "{kind} at {at}");
        }
    }
}

#[test]
fn every_way_of_saving_reads_alike() {
    let (history, xml) = sample();
    let utf_16: Vec<u8> = format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}<?xml version=\"1.0\"?>\n<!-- saved by hand -->{xml}"),
        xml.replace('\n', "\r\n"),
        xml.replace('\n', "\r"),
        xml.replace("><", ">\n\t<").replace("<id>", "<id>\n ").replace("</username>", " \n</username>"),
        xml.replace('<', "<ns0:").replace("<ns0:/", "</ns0:"),
        xml.replace("\">", "\"><![CDATA[").replacen("<![CDATA[", "", 1).replace("</text>", "]]></text>"),
        xml.replace("\n w", "&#10;&#x20;w"),
        xml.replace("Writer ", "Writer_").replace("Arctic tern", "Arctic_tern"),
        written(&history, (0..40).rev()),
        written(&history, (0..25).chain(15..40)),
    ];
    for (number, variant) in variants.map(String::into_bytes).into_iter().chain([utf_16]).enumerate() {
        let pages = read(variant).unwrap();
        assert_eq!(
            (pages[0].page.title.as_str(), rows(&pages[0])),
            ("Arctic tern", rows(&history)),
            "variant {number}"
        );
    }
}

#[test]
fn chunks_join_in_any_order_but_only_within_a_wiki() {
    let (history, _) = sample();
    let chunks = read([30..40, 0..12, 10..31].map(|part| written(&history, part)).concat()).unwrap();
    let mut joined = chunks[0].clone();
    for chunk in &chunks[1..] {
        assert!(same_page(&joined.page, &chunk.page));
        join_chunk(&mut joined, chunk);
    }
    assert_eq!(rows(&joined), rows(&history));

    let from = |base: &str| {
        let site = format!("<siteinfo><base>{base}/wiki/Main_Page</base></siteinfo><page>");
        read(export(&revision(1, "")).replace("<page>", &site)).unwrap().remove(0).page
    };
    assert!(same_page(&from("http://en.wikipedia.org"), &from("https://en.wikipedia.org")));
    assert!(same_page(&from("http://birds.example"), &from("https://birds.example")));
    assert!(!same_page(&from("https://en.wikipedia.org"), &from("https://simple.wikipedia.org")));
}

#[test]
fn only_a_text_known_to_be_empty_is_a_blanking() {
    let lost = "<text/><sha1>61o9wqbehiqpmke7163b1675fic2cri</sha1>";
    let cases = [
        ("<text xml:space=\"preserve\"/>", "blank", Some(0)),
        ("<text bytes=\"0\"></text><sha1>phoiac9h4m842xq45sp7s6u21eteeq1</sha1>", "blank", Some(0)),
        ("<text bytes=\"-1\" deleted=\"deleted\"/><sha1/>", "hidden", None),
        ("<text bytes=\"90\" deleted=\"deleted\"/>", "hidden", Some(90)),
        ("<text bytes=\"90\" id=\"4\"/>", "absent", Some(90)),
        ("<text id=\"4\"/>", "absent", None),
        (lost, "absent", None),
        ("<content><role>data</role><text>another slot</text></content>", "absent", None),
    ];
    for (fields, kind, size) in cases {
        let history = read(export(&revision(1, fields))).unwrap().remove(0);
        let found = match history.revisions()[0].text {
            Text::Present(_) if history.text(0).unwrap().is_empty() => "blank",
            Text::Present(_) => "text",
            Text::Hidden => "hidden",
            Text::NotFetched => "absent",
        };
        assert_eq!((found, history.revisions()[0].size), (kind, size), "{fields}");
    }
}

#[test]
fn a_stub_of_a_revision_never_overrules_its_text() {
    let [whole, stub] = ["<text>Terns</text>", "<text bytes=\"9\" id=\"4\"/>"].map(|text| revision(1, text));
    for both in [format!("{whole}{stub}"), format!("{stub}{whole}")] {
        let history = read(export(&both)).unwrap().remove(0);
        assert_eq!((history.text(0).as_deref(), history.revisions()[0].size), (Some("Terns"), Some(5)));
    }
}

#[test]
fn a_text_found_by_its_hash_brings_its_size() {
    let hash = "<sha1>61o9wqbehiqpmke7163b1675fic2cri</sha1>";
    for stub in ["<text id=\"4\"/>", "<text bytes=\"9\" id=\"4\"/>"] {
        let both = revision(1, &format!("<text>Terns</text>{hash}")) + &revision(2, &format!("{stub}{hash}"));
        let history = read(export(&both)).unwrap().remove(0);
        assert_eq!((history.text(1).as_deref(), history.revisions()[1].size), (Some("Terns"), Some(5)));
    }
}

#[test]
fn hashes_match_the_apis_and_hidden_fields_are_unknown() {
    let fields = "<contributor deleted=\"deleted\"/><comment deleted=\"deleted\"/><parentid>8</parentid>\
        <text/><sha1>phoiac9h4m842xq45sp7s6u21eteeq1</sha1>";
    let history = read(export(&revision(9, fields))).unwrap().remove(0);
    let only = &history.revisions()[0];
    assert_eq!(hex::encode(only.sha1.unwrap()), "da39a3ee5e6b4b0d3255bfef95601890afd80709");
    assert_eq!((history.authors.name(only.author), &only.comment), ("", &None));
    assert!(is_latest_only(&history));
}

#[test]
fn other_pages_are_counted_and_old_schemas_show_their_namespace() {
    let site =
        "<siteinfo><namespaces><namespace key=\"0\"/><namespace key=\"1\">Talk</namespace></namespaces></siteinfo>";
    let talk = format!("{site}<page><title>Talk:Gull</title>{}{}</page><page>", revision(2, ""), revision(3, ""));
    let xml = export(&revision(1, "")).replace("<page>", &talk);
    let mut reader = ExportReader::from_stream(xml.as_bytes()).unwrap().keep(Keep::Title("arctic_tern".into()));
    assert!(matches!(reader.step(), Ok(Step::Skipped { page, revisions: 2 }) if page.namespace == 1));
    assert!(matches!(reader.step(), Ok(Step::Page(history)) if history.page.title == "Arctic tern"));
    assert!(matches!(reader.step(), Ok(Step::Done)));
    assert_eq!(reader.bytes_read(), xml.len() as u64);
}

#[test]
fn what_is_no_export_is_named() {
    let cases = [
        (String::new(), "the file is empty"),
        ("Ada\nBea\n".into(), "it is not XML"),
        ("<!DOCTYPE html><html>".into(), "it is a web page"),
        ("<rss></rss>".into(), "its root element is not <mediawiki>"),
        ("PK\x03\x04".into(), "zip archive"),
        (export(""), "holds no revisions"),
        (export(&revision(1, "")) + "Warning: out of memory", "something else follows"),
        (export("<revision><id>one</id></revision>"), "\"one\" is not a revision id"),
        (export("<revision><id>1</id></revision>"), "a revision has no timestamp"),
        (export(&revision(1, "<text>a <b>b</b></text>")), "an element stands where only text belongs"),
        (export(&revision(1, "<text>a</text><text/>")), "a revision has two texts"),
        (export(&revision(1, "<text>a & b</text>")), "an & starts no entity"),
    ];
    for (file, cause) in cases {
        let message = read(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let latin_1: Vec<u8> = export(&revision(1, "<text>café</text>")).chars().map(|c| c as u8).collect();
    assert!(matches!(read(latin_1), Err(ExportError::NotUtf8(_))));
}
