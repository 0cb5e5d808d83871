//! Made-up histories, and a plain form to compare histories in.

use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Page, Revision, Text};

/// A growing page. Every fifth edit is vandalism that the next reverts, and some authors save twice in a row.
/// Two revisions share each timestamp, and revision `id` writes the word `w{id}`.
pub fn page(revisions: u64) -> History {
    let mut history = History::new(Page { title: "Tern".into(), ..Page::default() });
    let mut lines = vec![String::new(); 12];
    let mut all = Vec::new();
    for id in 1..=revisions {
        let (author, text) = match id % 5 {
            3 => (format!("10.0.{}.{}", id / 250, id % 250), format!("{}\nrubbish {id}", lines.join("\n"))),
            4 => ("Keeper".to_owned(), lines.join("\n")),
            _ => {
                let line = &mut lines[(id % 12) as usize];
                *line = format!("{line} w{id}");
                (format!("Writer {}", id / 2), lines.join("\n"))
            }
        };
        all.push(revision(&mut history, id, &author, &text));
    }
    history.extend(all);
    let keeper = history.authors.add("Keeper");
    history.authors.set_class(keeper, AuthorClass::Admin);
    history
}

pub fn revision(history: &mut History, id: u64, author: &str, text: &str) -> Revision {
    let (author, text) = (history.authors.add(author), Text::Present(history.texts.add(text)));
    Revision {
        minor: id.is_multiple_of(7),
        comment: Some(format!("edit {id}").into()),
        ..Revision::new(id, 1_000_000_000 + 60 * (id / 2) as i64, author, text)
    }
}

/// One line for each revision, with all that an analysis can see of it.
pub fn rows(history: &History) -> Vec<String> {
    let row = |(at, it): (usize, &Revision)| {
        let author = (history.authors.name(it.author), history.authors.class(it.author));
        let text = history.text(at).ok_or(it.text == Text::Hidden);
        format!("{} {} {author:?} {} {:?} {:?} {text:?}", it.id, it.timestamp, it.minor, it.comment, it.size)
    };
    history.revisions().iter().enumerate().map(row).collect()
}
