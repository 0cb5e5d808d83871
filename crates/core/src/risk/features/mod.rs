//! What was known about each edit when it was saved, as numbers.

mod change;
mod content;
mod feature;
mod metadata;
mod summary;
mod vocabulary;

use crate::history::{History, Reverts};
use crate::origin::Trace;
pub use feature::UNKNOWN;
pub(crate) use feature::{Feature, Row};

/// Features look back over this many edits. It is under the 500 that one request lists, so the newest edits get the
/// same risk from that request as from the whole history.
pub const RECENT_EDITS: usize = 400;

/// A part of the evidence. Each has its own trees, which correct those before and are skipped where it is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Authors, times, sizes and reverts, which every source has.
    Metadata,
    /// The edit summary and the minor mark.
    Summary,
    /// The change to the text.
    Content,
}

impl Stage {
    /// Every stage, in order, so that `stage as usize` indexes it.
    pub const ALL: [Self; 3] = [Self::Metadata, Self::Summary, Self::Content];

    /// How many leading values of a row this stage reads.
    pub const fn width(self) -> usize {
        match self {
            Self::Metadata => Feature::Minor as usize,
            Self::Summary => Feature::InsertedWords as usize,
            Self::Content => Feature::COUNT,
        }
    }
}

/// What the model is told about one edit.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    pub(crate) row: Row,
}

impl Evidence {
    /// The evidence for each position in turn. Without a trace there is none about content.
    pub fn of<'a>(
        history: &'a History,
        reverts: &'a Reverts,
        trace: Option<&'a Trace>,
    ) -> impl ExactSizeIterator<Item = Self> + 'a {
        let mut metadata = metadata::Reader::new(history, reverts);
        let mut summary = summary::Reader::new(history);
        let mut content = trace.map(|trace| content::Reader::new(history, reverts, trace));
        (0..history.revisions().len()).map(move |at| {
            let mut row = Row([UNKNOWN; Feature::COUNT]);
            let run_start = metadata.read(at, &mut row);
            summary.read(at, run_start, &mut row);
            if let Some(content) = &mut content {
                content.read(at, run_start, &mut row);
            }
            Self { row }
        })
    }

    /// Whether this part of the evidence is there.
    pub fn has(&self, stage: Stage) -> bool {
        let first = [Feature::Anonymous, Feature::Minor, Feature::InsertedWords][stage as usize];
        self.row[first] > UNKNOWN
    }

    /// The values that a stage reads.
    pub fn values(&self, stage: Stage) -> &[f32] {
        &self.row.0[..stage.width()]
    }
}
