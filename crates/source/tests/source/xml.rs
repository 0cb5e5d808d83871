//! Small exports, written by hand.

pub fn export(revisions: &str) -> String {
    format!("<mediawiki xml:lang=\"en\">\n<page>\n<title>Arctic tern</title>\n{revisions}</page>\n</mediawiki>\n")
}

pub fn revision(id: usize, fields: &str) -> String {
    format!("<revision><id>{id}</id><timestamp>2020-01-01T00:00:00Z</timestamp>{fields}</revision>\n")
}
