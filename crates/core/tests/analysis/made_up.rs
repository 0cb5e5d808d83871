//! Histories built edit by edit, and random ones.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use revtrust_core::history::{AuthorClass, Page, Revision, Text};
use revtrust_core::report::{Options, Report, Word};
use revtrust_core::{Analysis, History, Models};

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A history whose revision ids count from 1, a day apart.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// Each revision's author and text.
    pub edits: Vec<(String, String)>,
}

impl Draft {
    pub fn of(texts: &[&str]) -> Self {
        Self { edits: texts.iter().enumerate().map(|(at, &text)| (format!("Editor {at}"), text.to_owned())).collect() }
    }

    pub fn text(&self) -> String {
        self.edits.last().map(|(_, text)| text.clone()).unwrap_or_default()
    }

    pub fn save(mut self, author: &str, text: impl Into<String>) -> Self {
        self.edits.push((author.to_owned(), text.into()));
        self
    }

    pub fn append(self, author: &str, addition: &str) -> Self {
        let text = self.text() + addition;
        self.save(author, text)
    }

    /// Small edits at the end of the page, by each of these authors in turn.
    pub fn touched_by(self, authors: impl IntoIterator<Item = String>) -> Self {
        authors.into_iter().fold(self, |draft, author| {
            let category = format!("\n[[Category:Topic {}]]", draft.edits.len());
            draft.append(&author, &category)
        })
    }

    pub fn reviewed(self, reviews: usize) -> Self {
        self.touched_by((0..reviews).map(|review| format!("Reviewer {}", review % 9)))
    }

    /// "Keeper" is an administrator, and "Sweeper" a bot.
    pub fn history(&self) -> History {
        let mut history = History::new(Page { title: "Tern".into(), ..Page::default() });
        let revisions: Vec<Revision> = (self.edits.iter().zip(1..))
            .map(|((author, text), id)| Revision {
                comment: Some(if author.starts_with("192.") { "" } else { "copyedit" }.into()),
                ..Revision::new(
                    id,
                    1_500_000_000 + 86_400 * id as i64,
                    history.authors.add(author),
                    Text::Present(history.texts.add(text)),
                )
            })
            .collect();
        history.extend(revisions);
        for (name, class) in [("Keeper", AuthorClass::Admin), ("Sweeper", AuthorClass::Bot)] {
            let author = history.authors.add(name);
            history.authors.set_class(author, class);
        }
        history
    }

    pub fn analysis(&self) -> Analysis {
        analyse(self.history())
    }

    pub fn report(&self) -> Report {
        report(self.history())
    }

    pub fn words(&self) -> Vec<Word> {
        self.report().words.unwrap()
    }
}

pub fn analyse(history: History) -> Analysis {
    Analysis::new(history, Models::shipped()).unwrap()
}

pub fn report(history: History) -> Report {
    analyse(history).report(&Options { words: true, authors: true, removed: true, ..Options::default() }).unwrap()
}

/// The history with the texts of some revisions taken away.
pub fn without_texts(history: &History, lack: Text, is_missing: impl Fn(u64) -> bool) -> History {
    history.filter_map(|revision| {
        Some(Revision { text: if is_missing(revision.id) { lack } else { revision.text }, ..revision.clone() })
    })
}

/// A sentence of its own for each number, with the common words that all sentences share.
pub fn sentence(number: usize) -> String {
    format!("The bird{number} of the coast{number} is a visitor{number} to islands{number} in spring{number}.")
}

/// Twelve paragraphs of three sentences.
pub fn article() -> Draft {
    let paragraph = |at: usize| [0, 1, 2].map(|offset| sentence(3 * at + offset)).join(" ");
    Draft::default().save("Founder", (0..12).map(paragraph).collect::<Vec<_>>().join("\n\n"))
}

const AUTHORS: [&str; 8] = ["Founder", "Ada", "Ben", "Cy", "Keeper", "Sweeper", "192.0.2.1", "192.0.2.2"];

/// The article after up to `most` random insertions, deletions, moves, blankings and reverts.
pub fn any_history(most: usize) -> impl Strategy<Value = Draft> {
    let edit = (0..AUTHORS.len(), 0..10, any::<prop::sample::Index>(), any::<prop::sample::Index>(), 1..25usize);
    prop::collection::vec(edit, 0..most).prop_map(|edits| {
        edits.into_iter().fold(article(), |draft, (author, operation, here, there, length)| {
            let (text, new) = (draft.text(), sentence(100 + draft.edits.len()));
            let mut cells: Vec<&str> = text.split(' ').collect();
            let start = here.index(cells.len());
            let range = start..cells.len().min(start + length);
            match operation {
                0..=2 => cells.insert(start, &new),
                3 => _ = cells.splice(range, new.split(' ').take(length)),
                4 | 5 => _ = cells.drain(range),
                6 => {
                    let moved: Vec<&str> = cells.drain(range).collect();
                    let to = there.index(cells.len() + 1);
                    cells.splice(to..to, moved);
                }
                7 if length < 5 => cells.clear(),
                _ => cells = vec![&draft.edits[draft.edits.len().saturating_sub(length % 4 + 1)].1],
            }
            let text = cells.join(" ");
            draft.save(AUTHORS[author], text)
        })
    })
}

/// A random history that ends with a fresh sentence, so that its last version is new and not empty.
pub fn any_article(most: usize) -> impl Strategy<Value = Draft> {
    any_history(most).prop_map(|draft| draft.append("Dee", &format!("\n{}", sentence(999))))
}
