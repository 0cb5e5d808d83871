//! One analysis, kept so that it can answer questions.

use std::cell::OnceCell;

use revtrust_core::graph::RevertNetwork;
use revtrust_core::report::{
    AuthorPriors, AuthorReport, Density, DiffPiece, Found, Model, Options, Passage, RemovedPassage, Report, Word,
};
use revtrust_core::risk::TrackRecord;
use revtrust_core::{Analysis, Models};
use revtrust_source::csv;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::boundary::{Fallible, all_to_js, from_js, revision_id, to_js};
use crate::history::PageHistory;
use crate::timeline::Figures;

/// A page analysed up to one of its versions.
#[wasm_bindgen]
pub struct Article {
    pub(crate) analysis: Analysis,
    /// The default model's report.
    pub(crate) report: Report,
    pub(crate) words: Vec<Word>,
    /// Rating the authors takes a while, and the verdict does not wait for it.
    authors: OnceCell<Vec<AuthorReport>>,
}

#[wasm_bindgen]
impl Article {
    /// Analyses a history as it stands, or as it stood at a revision.
    #[wasm_bindgen(constructor)]
    pub fn new(history: &PageHistory, revision: Option<f64>) -> Fallible<Article> {
        let history = history.0.borrow();
        let history = match revision {
            Some(revision) => history.until(history.position(revision_id(revision)).ok_or_else(unlisted)?),
            None => history.clone(),
        };
        let analysis = Analysis::new(history, Models::shipped())?;
        let mut report = analysis.report(&Options { words: true, ..Options::default() })?;
        let words = report.words.take().unwrap_or_default();
        Ok(Self { analysis, report, words, authors: OnceCell::new() })
    }

    /// The verdict, and the default model's figures.
    pub fn figures(&self) -> Fallible<Ts<Figures>> {
        Figures::of(self.report.clone())
    }

    /// The figures of the paper's model.
    pub fn paper(&self, priors: Ts<AuthorPriors>) -> Fallible<Ts<Figures>> {
        let options = Options { model: Model::Paper, priors: from_js(&priors)?, ..Options::default() };
        Figures::of(self.analysis.report(&options)?)
    }

    /// The distribution of the trust of the version at a position.
    pub fn density(&self, options: Ts<Options>, position: usize) -> Fallible<Ts<Density>> {
        to_js(&self.analysis.density(&from_js(&options)?, position)?)
    }

    /// What an edit changed, if its text and the one before are known.
    pub fn diff(&self, revision: f64) -> Fallible<Option<Vec<Ts<DiffPiece>>>> {
        let position = self.analysis.history().position(revision_id(revision)).ok_or_else(unlisted)?;
        self.analysis.diff(position).as_deref().map(all_to_js).transpose()
    }

    /// The wikitext of the last version, if it is known.
    pub fn text(&self) -> Option<String> {
        self.analysis.text().map(str::to_owned)
    }

    /// What is known of the words between two byte offsets.
    pub fn passage(&self, start: usize, end: usize) -> Fallible<Option<Ts<Passage>>> {
        self.analysis.passage(start..end).as_ref().map(to_js).transpose()
    }

    /// Where some pasted text stands, or once stood.
    pub fn find(&self, text: &str) -> Fallible<Ts<Found>> {
        to_js(&self.analysis.find(text))
    }

    /// The passages that were removed last.
    pub fn removed(&self, most: usize) -> Fallible<Vec<Ts<RemovedPassage>>> {
        self.analysis.removed().iter().take(most).map(to_js).collect()
    }

    /// Those who wrote the last version, largest share first.
    pub fn contributors(&self) -> Fallible<Vec<Ts<AuthorReport>>> {
        self.authors().iter().filter(|author| author.words > 0).map(to_js).collect()
    }

    /// One author's record on this page.
    pub fn author(&self, name: &str) -> Fallible<Option<Ts<AuthorReport>>> {
        self.authors().iter().find(|author| author.author == name).map(to_js).transpose()
    }

    /// How well the risks of past edits held up.
    #[wasm_bindgen(js_name = trackRecord)]
    pub fn track_record(&self) -> Fallible<Ts<TrackRecord>> {
        to_js(&TrackRecord::new(self.analysis.risks(), self.analysis.reverts()))
    }

    /// Who reverted whom, among those most involved.
    #[wasm_bindgen(js_name = revertNetwork)]
    pub fn revert_network(&self, most_editors: usize) -> Fallible<Ts<RevertNetwork>> {
        to_js(&RevertNetwork::new(self.analysis.history(), self.analysis.reverts(), most_editors))
    }

    /// A report as the command line's JSON, in UTF-8.
    pub fn json(&self, options: Ts<Options>) -> Fallible<Vec<u8>> {
        Ok(serde_json::to_vec(&self.analysis.report(&from_js(&options)?)?)?)
    }

    /// A report's revisions as the command line's CSV, in UTF-8.
    pub fn csv(&self, options: Ts<Options>) -> Fallible<Vec<u8>> {
        let mut bytes = Vec::new();
        csv::write(&self.analysis.report(&from_js(&options)?)?, csv::Table::Revisions, true, &mut bytes)?;
        Ok(bytes)
    }
}

impl Article {
    fn authors(&self) -> &[AuthorReport] {
        self.authors.get_or_init(|| {
            let report = self.analysis.report(&Options { authors: true, ..Options::default() });
            report.expect("the default options are valid").authors.unwrap_or_default()
        })
    }
}

fn unlisted() -> JsError {
    JsError::new("the history has no such revision")
}
