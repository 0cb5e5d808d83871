//! Reading export files that stay in JavaScript's hands.

use std::io::{self, Read, Seek, SeekFrom};

use foldhash::HashMap;
use js_sys::Uint8Array;
use revtrust_core::History;
use revtrust_source::export::{
    ExportReader, HOW_TO_GET_HISTORY, Keep, Seam, Step, is_latest_only, join_chunk, open_seam, same_page,
};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Fallible, to_js};
use crate::history::PageHistory;

#[wasm_bindgen]
extern "C" {
    /// A file of any size, read a piece at a time.
    #[wasm_bindgen(typescript_type = "{ size: number; read(start: number, length: number): Uint8Array }")]
    pub type ByteSource;

    #[wasm_bindgen(method, getter)]
    fn size(this: &ByteSource) -> f64;

    #[wasm_bindgen(method, catch)]
    fn read(this: &ByteSource, start: f64, length: usize) -> Result<Uint8Array, js_sys::Error>;
}

struct Cursor {
    source: ByteSource,
    position: u64,
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let unreadable = |error: js_sys::Error| io::Error::other(String::from(error.message()));
        let piece = self.source.read(self.position as f64, buffer.len()).map_err(unreadable)?;
        let length = piece.length() as usize;
        piece.copy_to(&mut buffer[..length]);
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => (self.source.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A page that the files hold.
#[derive(Serialize, Tsify)]
pub struct ListedPage {
    title: String,
    revisions: usize,
}

/// Picks one page's history out of any number of export files, and lists the other pages.
#[wasm_bindgen]
pub struct PagePicker {
    keep: Keep,
    history: Option<History>,
    seams: Vec<Seam>,
    listed: HashMap<String, usize>,
}

#[wasm_bindgen]
impl PagePicker {
    /// Looks for the page with this title, or else takes the first.
    #[wasm_bindgen(constructor)]
    pub fn new(title: Option<String>) -> Self {
        Self {
            keep: title.map_or(Keep::First, Keep::Title),
            history: None,
            seams: Vec::new(),
            listed: HashMap::default(),
        }
    }

    /// Reads a plain, gzip, bzip2, xz or 7z file.
    pub fn read(&mut self, source: ByteSource) -> Fallible<()> {
        let mut reader = ExportReader::open(Cursor { source, position: 0 })?.keep(self.keep.clone());
        loop {
            match reader.step()? {
                Step::Working => {}
                Step::Skipped { page, revisions } => *self.listed.entry(page.title).or_default() += revisions,
                Step::Page(chunk) => {
                    self.seams.extend(reader.continues_from().map(|parent| (parent, chunk.revisions()[0].id)));
                    self.add(*chunk)?;
                }
                Step::Done => return Ok(()),
            }
        }
    }

    fn add(&mut self, chunk: History) -> Fallible<()> {
        self.keep = Keep::Title(chunk.page.title.clone());
        *self.listed.entry(chunk.page.title.clone()).or_default() += chunk.revisions().len();
        match &mut self.history {
            None => self.history = Some(chunk),
            Some(history) if same_page(&history.page, &chunk.page) => join_chunk(history, &chunk),
            Some(_) => return Err(JsError::new("it is from another wiki than the files before it; open it by itself")),
        }
        Ok(())
    }

    /// Every page seen so far, in no order.
    pub fn pages(&self) -> Fallible<Vec<Ts<ListedPage>>> {
        self.listed.iter().map(|(title, &revisions)| to_js(&ListedPage { title: title.clone(), revisions })).collect()
    }

    /// A revision of the picked page that builds on one that is in none of the files.
    #[wasm_bindgen(js_name = afterGap)]
    pub fn after_gap(&self) -> Option<f64> {
        open_seam(self.history.as_ref()?, &self.seams).map(|(_, first)| first as f64)
    }

    /// The picked page's history, if the files held it.
    pub fn take(&mut self) -> Fallible<Option<PageHistory>> {
        refuse_latest_only(self.history.as_slice())?;
        Ok(self.history.take().map(PageHistory::from))
    }
}

/// Refuses an export of current revisions, which has no history to analyse.
pub fn refuse_latest_only(pages: &[History]) -> Fallible<()> {
    if pages.iter().any(is_latest_only) && pages.iter().all(|page| page.revisions().len() == 1) {
        return Err(JsError::new(&format!("the export holds only the current revision. {HOW_TO_GET_HISTORY}")));
    }
    Ok(())
}
