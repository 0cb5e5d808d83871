//! Measures word origin on real text under scripted edits, whose true origins are known.

mod script;

use std::fmt::Write;

use chrono::DateTime;
use quick_xml::escape::escape;
use revtrust_core::History;
use revtrust_core::history::{Reverts, Revision, RevisionId, Text};
use revtrust_core::origin::{Token, Trace};
use revtrust_core::text::words;
pub use script::{Operation, Script};

/// A script's revisions are an hour apart, and each has an author of its own.
const HOUR: i64 = 3600;

impl Script {
    /// The script as a history. A revision's id is its position plus one.
    fn history(&self) -> History {
        let mut history = History::default();
        let revisions: Vec<Revision> = (self.versions.iter().zip(1..))
            .map(|(text, id)| {
                let author = history.authors.add(&format!("Editor {id}"));
                Revision::new(id, id as i64 * HOUR, author, Text::Present(history.texts.add(text)))
            })
            .collect();
        history.extend(revisions);
        history
    }

    /// The origin that revtrust gives each word of the last version.
    pub fn traced_origins(&self) -> Vec<RevisionId> {
        let history = self.history();
        let trace = Trace::new(&history, &Reverts::find(&history)).expect("a script draws its words from one text");
        let tokens = trace.version_tokens(self.versions.len() - 1).map(|token| trace.token(token));
        tokens.filter(|token| token.is_word()).map(|token| Token::origin(token) as RevisionId + 1).collect()
    }

    /// The same, from another tool's tokens and their origins. A word takes the origin of its first letter.
    ///
    /// `None` if the tokens do not spell the last version, as when the tool skipped it.
    pub fn origins_from<'a>(&self, tokens: impl Iterator<Item = (&'a str, RevisionId)>) -> Option<Vec<RevisionId>> {
        let letters = |text: &str| text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).count();
        let by_letter: Vec<_> = tokens.flat_map(|(text, origin)| std::iter::repeat_n(origin, letters(text))).collect();
        let mut next = 0;
        let origin = |(_, word)| {
            let first = next;
            next += letters(word);
            by_letter.get(first).copied()
        };
        let origins = words(self.versions.last()?).map(origin).collect::<Option<_>>()?;
        (next == by_letter.len()).then_some(origins)
    }
}

/// The scripts as an export for another tool, with each one's index as its title.
pub fn export(scripts: &[Script]) -> String {
    let mut xml = String::from(
        r#"<mediawiki><siteinfo><dbname>scripts</dbname><namespaces><namespace key="0"/></namespaces></siteinfo>"#,
    );
    for (title, script) in scripts.iter().enumerate() {
        let _ = write!(xml, "<page><title>{title}</title><ns>0</ns><id>{}</id>", title + 1);
        for (text, id) in script.versions.iter().zip(1..) {
            let time = DateTime::from_timestamp(id * HOUR, 0).unwrap_or_default();
            let _ = write!(
                xml,
                "<revision><id>{id}</id><timestamp>{time:?}</timestamp>\
                 <contributor><username>Editor {id}</username><id>{id}</id></contributor><text>{}</text></revision>",
                escape(text)
            );
        }
        xml += "</page>";
    }
    xml + "</mediawiki>"
}

/// Words and wrong origins, by the operation that last touched the word.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    /// For each of [`Operation::ALL`].
    pub words: [u32; Operation::ALL.len()],
    /// For each of [`Operation::ALL`].
    pub wrong: [u32; Operation::ALL.len()],
}

impl Errors {
    /// Compares the origins found for a script's last version with the true ones.
    pub fn add(&mut self, script: &Script, found: &[RevisionId]) {
        assert_eq!(script.truth.len(), found.len(), "each word needs an origin");
        for (&(origin, operation), &found) in script.truth.iter().zip(found) {
            self.words[operation as usize] += 1;
            self.wrong[operation as usize] += u32::from(origin != found);
        }
    }
}
