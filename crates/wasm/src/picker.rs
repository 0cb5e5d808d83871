//! One page out of export files, for the page.

use foldhash::HashMap;
use revtrust_source::export::{ExportReader, Keep, Step, is_latest_only, same_page};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Fallible, to_js};
use crate::byte_source::ByteSource;
use crate::chunks::{Chunks, latest_only};
use crate::history::PageHistory;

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
    reader: Option<ExportReader<'static>>,
    picked: Option<Chunks>,
    listed: HashMap<String, usize>,
}

#[wasm_bindgen]
impl PagePicker {
    /// Looks for the page with this title, or else takes the first.
    #[wasm_bindgen(constructor)]
    pub fn new(title: Option<String>) -> Self {
        Self { keep: title.map_or(Keep::First, Keep::Title), reader: None, picked: None, listed: HashMap::default() }
    }

    /// Turns to the next file.
    pub fn open(&mut self, source: ByteSource) -> Fallible<()> {
        self.reader = Some(source.open()?.keep(self.keep.clone()));
        Ok(())
    }

    /// Reads a few megabytes at most, and says whether the file has more.
    pub fn step(&mut self) -> Fallible<bool> {
        let Some(reader) = &mut self.reader else { return Ok(false) };
        match reader.step()? {
            Step::Working => {}
            Step::Skipped { page, revisions } => *self.listed.entry(page.title).or_default() += revisions,
            Step::Page(history) => {
                let chunk = Chunks::new(*history, reader);
                self.add(chunk)?;
            }
            Step::Done => self.reader = None,
        }
        Ok(self.reader.is_some())
    }

    /// Every page seen so far, in no order.
    pub fn pages(&self) -> Fallible<Vec<Ts<ListedPage>>> {
        self.listed.iter().map(|(title, &revisions)| to_js(&ListedPage { title: title.clone(), revisions })).collect()
    }

    /// A revision of the picked page that builds on one that is in none of the files.
    #[wasm_bindgen(js_name = afterGap)]
    pub fn after_gap(&self) -> Option<f64> {
        self.picked.as_ref()?.after_gap().map(|revision| revision as f64)
    }

    /// The picked page's history, if the files held it.
    pub fn take(&mut self) -> Fallible<Option<PageHistory>> {
        let Some(Chunks { history, .. }) = self.picked.take() else { return Ok(None) };
        // Among whole histories, such a page is one whose older revisions were deleted.
        let others_have_more = self.listed.iter().any(|(title, &count)| count > 1 && *title != history.page.title);
        if is_latest_only(&history) && !others_have_more {
            return Err(latest_only());
        }
        Ok(Some(history.into()))
    }
}

impl PagePicker {
    fn add(&mut self, chunk: Chunks) -> Fallible<()> {
        let page = &chunk.history.page;
        self.keep = Keep::Title(page.title.clone());
        *self.listed.entry(page.title.clone()).or_default() += chunk.history.revisions().len();
        match &mut self.picked {
            None => self.picked = Some(chunk),
            Some(picked) if same_page(&picked.history.page, page) => picked.join(chunk),
            Some(_) => return Err(JsError::new("it is from another wiki than the files before it; open it by itself")),
        }
        Ok(())
    }
}
