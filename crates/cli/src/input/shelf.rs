//! Holds chunks until every file has been read, since the last page of the last file may belong with the first.
//!
//! A history is a small fraction of its XML. All but the latest wait serialised in a temporary file, so memory holds
//! one page and the titles, however large the dump.

use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;

use anyhow::{Context, Result};
use foldhash::HashMap;
use revtrust_core::History;
use revtrust_core::history::{Page, RevisionId};
use revtrust_source::export::{Seam, is_latest_only, join_chunk, open_seam, same_page};
use tempfile::SpooledTempFile;

use crate::console;

/// Up to this many bytes wait in memory, so that small inputs need no temporary file.
const MEMORY_BYTES: usize = 16 << 20;

const NO_ROOM: &str = "cannot keep pages in a temporary file; set TMPDIR to a folder with room";

#[derive(Default)]
struct Entry {
    page: Page,
    /// Each chunk's offset and length in the file.
    chunks: Vec<(u64, usize)>,
    /// The page's only revision, while it has no other.
    only_revision: Option<RevisionId>,
    seams: Vec<Seam>,
    is_latest_only: bool,
    has_cut: bool,
    is_withdrawn: bool,
}

/// The pages read so far. Each has a *place*, in order of first appearance.
pub struct Shelf {
    entries: Vec<Entry>,
    by_title: HashMap<String, Vec<usize>>,
    latest: Option<(usize, History)>,
    cut: Option<RevisionId>,
    file: SpooledTempFile,
    length: u64,
}

impl Shelf {
    /// With a `cut`, only the page with that revision is offered, as it stood then.
    pub fn new(cut: Option<RevisionId>) -> Self {
        let file = SpooledTempFile::new(MEMORY_BYTES);
        Self { entries: Vec::new(), by_title: HashMap::default(), latest: None, cut, file, length: 0 }
    }

    pub fn add(&mut self, chunk: History, seam: Option<Seam>) -> Result<()> {
        let places = self.places();
        let place = self.entry(&chunk.page);
        let entry = &mut self.entries[place];
        let only = (chunk.revisions().len() == 1).then(|| chunk.revisions()[0].id);
        entry.only_revision = only.filter(|_| !places.contains(&place) || only == entry.only_revision);
        entry.is_latest_only = entry.only_revision.is_some() && is_latest_only(&chunk);
        entry.seams.extend(seam);
        entry.has_cut |= self.cut.is_some_and(|cut| chunk.position(cut).is_some());
        if let Some((place, earlier)) = self.latest.replace((place, chunk)) {
            let bytes = earlier.to_bytes();
            self.file.write_all(&bytes).context(NO_ROOM)?;
            self.entries[place].chunks.push((self.length, bytes.len()));
            self.length += bytes.len() as u64;
        }
        Ok(())
    }

    /// Leaves out a page that a chunk is missing from, so that a part never passes for the whole.
    pub fn withdraw(&mut self, page: &Page) {
        let place = self.entry(page);
        self.entries[place].is_withdrawn = true;
    }

    /// Whether no page has more than one revision, as in an export of current versions.
    pub fn has_one_revision_each(&self) -> bool {
        self.entries.iter().all(|entry| entry.only_revision.is_some())
    }

    /// In an export of current versions, leaves out the pages that are known to have more, and gives their titles.
    pub fn withdraw_latest_only(&mut self) -> Vec<String> {
        if !self.has_one_revision_each() {
            return Vec::new();
        }
        let withdraw = |entry: &mut Entry| {
            entry.is_withdrawn = true;
            entry.page.title.clone()
        };
        self.entries.iter_mut().filter(|entry| entry.is_latest_only).map(withdraw).collect()
    }

    pub fn places(&self) -> Range<usize> {
        0..self.entries.len()
    }

    pub fn offers(&self, place: usize) -> bool {
        !self.entries[place].is_withdrawn && (self.cut.is_none() || self.entries[place].has_cut)
    }

    /// The page at a place that is offered, with its chunks joined. It can be taken once.
    pub fn take(&mut self, place: usize) -> Result<History> {
        let latest = self.latest.take_if(|(latest, _)| *latest == place).map(|(_, chunk)| Ok(chunk));
        let stored = std::mem::take(&mut self.entries[place].chunks);
        // A join costs as much as both sides, so only parts of like size are joined until the end.
        let mut parts: Vec<History> = Vec::new();
        for chunk in stored.into_iter().map(|(offset, length)| self.load(offset, length)).chain(latest) {
            let mut part = chunk?;
            while let Some(earlier) = parts.pop_if(|it| it.revisions().len() <= 2 * part.revisions().len()) {
                part = joined(earlier, &part);
            }
            parts.push(part);
        }
        let whole = parts.into_iter().reduce(|earlier, later| joined(earlier, &later));
        let history = whole.expect("only a withdrawn page has no chunk");
        note_gaps(&history, &self.entries[place].seams);
        Ok(match self.cut.and_then(|cut| history.position(cut)) {
            Some(at) => history.until(at),
            None => history,
        })
    }

    fn entry(&mut self, page: &Page) -> usize {
        let namesakes = self.by_title.entry(page.title.clone()).or_default();
        if let Some(&at) = namesakes.iter().find(|&&at| same_page(&self.entries[at].page, page)) {
            let known = &mut self.entries[at].page;
            if known.wiki.is_none() && page.wiki.is_some() {
                known.clone_from(page);
            }
            return at;
        }
        namesakes.push(self.entries.len());
        self.entries.push(Entry { page: page.clone(), ..Entry::default() });
        self.entries.len() - 1
    }

    fn load(&mut self, offset: u64, length: usize) -> Result<History> {
        let mut bytes = vec![0; length];
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(&mut bytes)?;
        Ok(History::from_bytes(&bytes)?)
    }
}

fn joined(mut earlier: History, later: &History) -> History {
    join_chunk(&mut earlier, later);
    earlier
}

/// A history that starts late says so in its report. A hole in the middle would not show.
fn note_gaps(history: &History, seams: &[Seam]) {
    if let Some((parent, first)) = open_seam(history, seams) {
        let title = &history.page.title;
        console::note(&format!(
            "a chunk of \"{title}\" may be missing: revision {first} builds on {parent}, which is in none of the files"
        ));
    }
}
