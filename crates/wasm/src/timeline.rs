//! A report's revisions on their way from the worker to the page. As objects, 50,000 of them would stall it.

use js_sys::Uint8Array;
use revtrust_chart::Curve;
use revtrust_core::report::{Report, RevisionReport};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Fallible, revision_id, to_js, to_js_as_json};

/// A report that is cheap to post between threads.
#[derive(Serialize, Tsify)]
pub struct Figures {
    /// The report, without revisions, words or authors.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Report")]
    report: JsValue,
    /// Its revisions, for a `Timeline`.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    revisions: Uint8Array,
}

impl Figures {
    /// Takes a report that has no words or authors.
    pub fn of(report: Report) -> Fallible<Ts<Self>> {
        let bytes = postcard::to_allocvec(&(&report.revisions, Curve::new(&report)))?;
        let report = Report { revisions: Vec::new(), ..report };
        to_js(&Self { report: to_js_as_json(&report)?.into(), revisions: bytes.as_slice().into() })
    }
}

/// Every revision of a report, oldest first. A position is an index into it.
#[wasm_bindgen]
pub struct Timeline {
    revisions: Vec<RevisionReport>,
    pub(crate) curve: Curve,
}

#[wasm_bindgen]
impl Timeline {
    /// Unpacks the `revisions` of some `Figures`.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Fallible<Timeline> {
        let (revisions, curve) = postcard::from_bytes(bytes)?;
        Ok(Self { revisions, curve })
    }

    /// How many revisions there are.
    #[wasm_bindgen(getter)]
    pub fn length(&self) -> usize {
        self.revisions.len()
    }

    /// The revision at a position.
    pub fn at(&self, position: usize) -> Fallible<Ts<RevisionReport>> {
        to_js(self.revisions.get(position).ok_or_else(|| JsError::new("the position is past the last revision"))?)
    }

    /// The position of a revision.
    pub fn position(&self, revision: f64) -> Option<usize> {
        self.revisions.iter().rposition(|listed| listed.id == revision_id(revision))
    }
}
