//! Random edits to real text, made on cells that remember who wrote them.
//!
//! Half of an article is the page. New text comes from the other half, so that it shares the page's words and markup.

use std::ops::Range;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use revtrust_core::history::RevisionId;
use revtrust_core::text::words;

/// Fewer lines than this leave too little to edit and to draw on.
const FEWEST_LINES: usize = 10;

/// What last happened to a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Nothing, since the first version, though text around it may have been deleted.
    Untouched,
    /// It came with a new sentence or paragraph.
    Insert,
    /// It came with a change of a few words.
    Reword,
    /// Its sentence or paragraph was moved.
    Move,
    /// It was deleted and, some revisions later, put back.
    Restore,
    /// It was reworded, and that change alone was undone.
    PartialRevert,
}

impl Operation {
    /// Every operation, in declaration order.
    pub const ALL: [Self; 6] =
        [Self::Untouched, Self::Insert, Self::Reword, Self::Move, Self::Restore, Self::PartialRevert];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["untouched", "inserted", "reworded", "moved", "restored", "partly reverted"][self as usize]
    }
}

/// A made-up history of real text.
#[derive(Clone, Debug)]
pub struct Script {
    /// The text of each revision.
    pub(super) versions: Vec<String>,
    /// For each word of the last version: the revision that wrote it, counted from 1, and what last happened to it.
    pub(super) truth: Vec<(RevisionId, Operation)>,
}

/// Text between spaces, or a line break.
#[derive(Clone, Copy)]
struct Cell<'a> {
    text: &'a str,
    id: usize,
    origin: RevisionId,
    operation: Operation,
}

/// A change that can be undone: the cell before it, what it took out, and the ids that it put in.
struct Change<'a> {
    after: Option<usize>,
    removed: Vec<Cell<'a>>,
    added: Range<usize>,
}

struct Editor<'a> {
    random: Xoshiro256PlusPlus,
    page: Vec<Cell<'a>>,
    /// Lines that the page has not used yet.
    spare: Vec<Vec<&'a str>>,
    deletions: Vec<Change<'a>>,
    rewordings: Vec<Change<'a>>,
    revision: RevisionId,
    next_id: usize,
}

fn ends_sentence(text: &str) -> bool {
    text == "\n" || text.ends_with(['.', '!', '?']) || text.ends_with("</ref>")
}

impl Script {
    /// Makes `edits` revisions of one to three operations each. `None` if the article is too short.
    pub fn new(article: &str, edits: usize, seed: u64) -> Option<Self> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let lines = article.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
        let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        if lines.len() < FEWEST_LINES {
            return None;
        }
        let (first, mut spare): (Vec<_>, Vec<_>) = lines.into_iter().partition(|_| random.random());
        spare.shuffle(&mut random);
        let (page, deletions, rewordings) = (Vec::new(), Vec::new(), Vec::new());
        let mut editor = Editor { random, page, spare, deletions, rewordings, revision: 1, next_id: 0 };
        let first: Vec<&str> = first.into_iter().flat_map(|line| line.into_iter().chain(["\n"])).collect();
        editor.page = editor.write(&first, Operation::Untouched);

        let mut versions = vec![editor.text()];
        for _ in 0..edits {
            editor.revision += 1;
            (0..editor.random.random_range(1..=3)).for_each(|_| _ = editor.operate());
            versions.push(editor.text());
        }
        let truth = editor.page.iter().flat_map(|cell| words(cell.text).map(|_| (cell.origin, cell.operation)));
        Some(Self { versions, truth: truth.collect() })
    }
}

impl<'a> Editor<'a> {
    fn text(&self) -> String {
        let line = |cells: &[Cell]| cells.iter().map(|cell| cell.text).collect::<Vec<_>>().join(" ");
        self.page.split(|cell| cell.text == "\n").map(line).collect::<Vec<_>>().join("\n\n")
    }

    fn write(&mut self, texts: &[&'a str], operation: Operation) -> Vec<Cell<'a>> {
        let (origin, first) = (self.revision, self.next_id);
        self.next_id += texts.len();
        texts.iter().zip(first..).map(|(&text, id)| Cell { text, id, origin, operation }).collect()
    }

    /// `None` if the page offers no place for the operation drawn.
    fn operate(&mut self) -> Option<()> {
        let is_paragraph = self.random.random_bool(0.3);
        match self.random.random_range(0..10) {
            0 | 1 => {
                let texts = self.spare_text(is_paragraph)?;
                let (cells, at) = (self.write(&texts, Operation::Insert), self.passage(is_paragraph)?.start);
                self.place(at, cells, Operation::Insert);
            }
            2..=4 => self.reword()?,
            5 | 6 => {
                let passage = self.passage(is_paragraph)?;
                let change = self.replace(passage, &[]);
                self.deletions.push(change);
            }
            7 => {
                let (passage, to) = (self.passage(is_paragraph)?, self.passage(is_paragraph)?.start);
                let at = if to >= passage.end { to - passage.len() } else { to.min(passage.start) };
                let cells = self.page.drain(passage).collect();
                self.place(at, cells, Operation::Move);
            }
            8 => {
                let change = take_any(&mut self.deletions, &mut self.random)?;
                let at = self.after(change.after).or_else(|| Some(self.passage(true)?.start))?;
                self.place(at, change.removed, Operation::Restore);
            }
            _ => {
                let change = take_any(&mut self.rewordings, &mut self.random)?;
                let at = self.after(change.after)?;
                let standing = self.page.get(at..at + change.added.len())?;
                standing.iter().map(|cell| cell.id).eq(change.added.clone()).then_some(())?;
                self.page.drain(at..at + change.added.len());
                self.place(at, change.removed, Operation::PartialRevert);
            }
        }
        Some(())
    }

    /// Replaces up to four cells of a sentence with up to four others.
    fn reword(&mut self) -> Option<()> {
        let sentence = self.passage(false)?;
        let start = self.random.random_range(sentence.clone());
        let range = start..sentence.end.min(start + self.random.random_range(0..=4));
        let source = self.spare.choose(&mut self.random)?;
        let from = self.random.random_range(0..source.len());
        let texts = source[from..source.len().min(from + self.random.random_range(1..=4))].to_vec();
        let change = self.replace(range, &texts);
        self.rewordings.push(change);
        Some(())
    }

    fn replace(&mut self, range: Range<usize>, texts: &[&'a str]) -> Change<'a> {
        let (after, first) = (range.start.checked_sub(1).map(|before| self.page[before].id), self.next_id);
        let cells = self.write(texts, Operation::Reword);
        Change { after, removed: self.page.splice(range, cells).collect(), added: first..self.next_id }
    }

    fn place(&mut self, at: usize, cells: Vec<Cell<'a>>, operation: Operation) {
        self.page.splice(at..at, cells.into_iter().map(|cell| Cell { operation, ..cell }));
    }

    /// The place after a cell, if it is still in the page.
    fn after(&self, id: Option<usize>) -> Option<usize> {
        id.map_or(Some(0), |id| Some(self.page.iter().position(|cell| cell.id == id)? + 1))
    }

    /// A whole line with its break, or one sentence without it.
    fn passage(&mut self, is_paragraph: bool) -> Option<Range<usize>> {
        let is_end = |cell: &Cell| if is_paragraph { cell.text == "\n" } else { ends_sentence(cell.text) };
        let mut end = 0;
        let passages = self.page.split_inclusive(is_end).filter_map(|cells| {
            end += cells.len();
            let dropped = usize::from(!is_paragraph && cells[cells.len() - 1].text == "\n");
            (cells[0].text != "\n").then_some(end - cells.len()..end - dropped)
        });
        passages.collect::<Vec<_>>().choose(&mut self.random).cloned()
    }

    /// Uses up a spare line, or its first sentence.
    fn spare_text(&mut self, is_paragraph: bool) -> Option<Vec<&'a str>> {
        let mut line = self.spare.pop()?;
        if is_paragraph {
            line.push("\n");
        } else {
            let length = line.iter().position(|text| ends_sentence(text)).map_or(line.len(), |last| last + 1);
            self.spare.extend(Some(line.split_off(length)).filter(|rest| !rest.is_empty()));
        }
        Some(line)
    }
}

fn take_any<T>(items: &mut Vec<T>, random: &mut Xoshiro256PlusPlus) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(random.random_range(0..items.len())))
}
