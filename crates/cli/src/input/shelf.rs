//! Holds chunks until every file has been read, since the last page of the last file may belong with the first.
//!
//! A history is a small fraction of its XML. All but the latest wait serialised in a temporary file, so memory holds
//! one page and the titles, however large the dump.

use std::io::{Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result};
use foldhash::HashMap;
use revtrust_core::History;
use revtrust_core::history::Page;
use revtrust_source::export::{is_latest_only, join_chunk, same_page};
use tempfile::SpooledTempFile;

/// Up to this many bytes wait in memory, so that small inputs need no temporary file.
const MEMORY_BYTES: usize = 16 << 20;

const NO_ROOM: &str = "cannot keep pages in a temporary file; set TMPDIR to a folder with room";

struct Entry {
    page: Page,
    /// Each chunk's offset and length in the file.
    chunks: Vec<(u64, usize)>,
    revisions: usize,
    is_latest_only: bool,
    is_withdrawn: bool,
}

/// The pages read so far, in order of first appearance.
pub struct Shelf {
    entries: Vec<Entry>,
    by_title: HashMap<String, Vec<usize>>,
    latest: Option<(usize, History)>,
    file: SpooledTempFile,
    length: u64,
}

impl Default for Shelf {
    fn default() -> Self {
        let file = SpooledTempFile::new(MEMORY_BYTES);
        Self { entries: Vec::new(), by_title: HashMap::default(), latest: None, file, length: 0 }
    }
}

impl Shelf {
    pub fn add(&mut self, chunk: History) -> Result<()> {
        let at = self.entry(&chunk.page);
        self.entries[at].revisions += chunk.revisions().len();
        self.entries[at].is_latest_only |= is_latest_only(&chunk);
        if let Some((at, earlier)) = self.latest.replace((at, chunk)) {
            let bytes = earlier.to_bytes();
            self.file.write_all(&bytes).context(NO_ROOM)?;
            self.entries[at].chunks.push((self.length, bytes.len()));
            self.length += bytes.len() as u64;
        }
        Ok(())
    }

    /// Leaves out a page that a chunk is missing from, so that a part never passes for the whole.
    pub fn withdraw(&mut self, page: &Page) {
        let at = self.entry(page);
        self.entries[at].is_withdrawn = true;
    }

    /// How many pages there are.
    pub fn len(&self) -> usize {
        self.entries.iter().filter(|entry| !entry.is_withdrawn).count()
    }

    /// Whether this was an export of current revisions: one for each page, though some page is known to have more.
    pub fn is_latest_only(&self) -> bool {
        self.entries.iter().all(|entry| entry.revisions == 1) && self.entries.iter().any(|entry| entry.is_latest_only)
    }

    pub fn into_pages(mut self) -> impl Iterator<Item = Result<History>> {
        let entries = std::mem::take(&mut self.entries).into_iter().enumerate();
        entries.filter(|(_, entry)| !entry.is_withdrawn).map(move |(at, entry)| self.join(at, &entry))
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
        let page = page.clone();
        self.entries.push(Entry { page, chunks: Vec::new(), revisions: 0, is_latest_only: false, is_withdrawn: false });
        self.entries.len() - 1
    }

    fn join(&mut self, at: usize, entry: &Entry) -> Result<History> {
        let latest = self.latest.take_if(|(latest, _)| *latest == at).map(|(_, chunk)| Ok(chunk));
        let mut chunks = entry.chunks.iter().map(|&(offset, length)| self.load(offset, length)).chain(latest);
        let mut history = chunks.next().expect("only a withdrawn page has no chunk")?;
        for chunk in chunks {
            join_chunk(&mut history, &chunk?);
        }
        Ok(history)
    }

    fn load(&mut self, offset: u64, length: usize) -> Result<History> {
        let mut bytes = vec![0; length];
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(&mut bytes)?;
        Ok(History::from_bytes(&bytes)?)
    }
}
