//! One page's history, as its chunks turn up in export files.

use revtrust_core::History;
use revtrust_core::history::RevisionId;
use revtrust_source::export::{ExportReader, HOW_TO_GET_HISTORY, Seam, join_chunk, open_seam};
use wasm_bindgen::JsError;

pub struct Chunks {
    pub history: History,
    seams: Vec<Seam>,
}

impl Chunks {
    /// The chunk that `reader` has just given.
    pub fn new(history: History, reader: &ExportReader) -> Self {
        Self { history, seams: reader.seam().into_iter().collect() }
    }

    pub fn join(&mut self, other: Self) {
        join_chunk(&mut self.history, &other.history);
        self.seams.extend(other.seams);
    }

    /// A revision that builds on one that is in none of the chunks.
    pub fn after_gap(&self) -> Option<RevisionId> {
        open_seam(&self.history, &self.seams).map(|(_, first)| first)
    }
}

/// The refusal of an export of current revisions, which has no history to analyse.
pub fn latest_only() -> JsError {
    JsError::new(&format!("the export holds only the current revision. {HOW_TO_GET_HISTORY}"))
}
