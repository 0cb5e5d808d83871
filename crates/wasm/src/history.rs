//! A history that JavaScript can fill, store and analyse.

use std::cell::RefCell;
use std::rc::Rc;

use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Depth, Reverts, Revision, Text};
use revtrust_source::UserLists;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Fallible, from_js, revision_id, to_js};

/// The users of one class, which exports do not give.
#[derive(Deserialize, Tsify)]
pub struct UserList {
    class: AuthorClass,
    /// One name a line.
    names: String,
}

pub fn user_lists(lists: &[Ts<UserList>]) -> Fallible<UserLists> {
    let mut joined = UserLists::default();
    for list in lists {
        let UserList { class, names } = from_js(list)?;
        joined.add(class, &names)?;
    }
    Ok(joined)
}

/// How far the fetching of a history has come.
#[derive(Serialize, Tsify)]
pub struct Extent {
    title: String,
    revisions: usize,
    /// The deepest fetch that finished.
    depth: Option<Depth>,
}

/// One page's revisions, authors and texts.
#[wasm_bindgen]
#[derive(Default)]
pub struct PageHistory(pub(crate) Rc<RefCell<History>>);

impl From<History> for PageHistory {
    fn from(history: History) -> Self {
        Self(Rc::new(RefCell::new(history)))
    }
}

#[wasm_bindgen]
impl PageHistory {
    /// An empty history, for a fetch to fill.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads what `toBytes` or `toPublicBytes` wrote. Gives nothing for damaged bytes or those of another release.
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> Option<PageHistory> {
        History::from_bytes(bytes).ok().map(Self::from)
    }

    /// The history in compact form.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.borrow().to_bytes()
    }

    /// The same, fit to be passed on: without the texts and summaries of reverted edits.
    #[wasm_bindgen(js_name = toPublicBytes)]
    pub fn to_public_bytes(&self) -> Vec<u8> {
        let history = self.0.borrow();
        let reverts = Reverts::find(&history);
        let mut undone = (0..history.revisions().len()).map(|at| reverts.is_reverted(at));
        let public = history.filter_map(|revision| {
            let mut revision = revision.clone();
            if undone.next()? || revision.tags.reverted {
                let text = if revision.text == Text::Hidden { Text::Hidden } else { Text::NotFetched };
                revision = Revision { text, comment: None, ..revision };
            }
            Some(revision)
        });
        public.to_bytes()
    }

    /// How much it holds.
    pub fn extent(&self) -> Fallible<Ts<Extent>> {
        let history = self.0.borrow();
        let (title, revisions) = (history.page.title.clone(), history.revisions().len());
        to_js(&Extent { title, revisions, depth: history.provenance.depth })
    }

    /// Whether it lists a revision.
    pub fn lists(&self, revision: f64) -> bool {
        self.0.borrow().position(revision_id(revision)).is_some()
    }

    /// Whether a revision's text, or that of the one before, has yet to be fetched.
    #[wasm_bindgen(js_name = lacksTextsAround)]
    pub fn lacks_texts_around(&self, revision: f64) -> bool {
        let history = self.0.borrow();
        history.position(revision_id(revision)).is_some_and(|at| {
            history.revisions()[at.saturating_sub(1)..=at].iter().any(|revision| revision.text == Text::NotFetched)
        })
    }

    /// Classes the authors that the lists name.
    #[wasm_bindgen(js_name = classAuthors)]
    pub fn class_authors(&self, lists: Vec<Ts<UserList>>) -> Fallible<()> {
        user_lists(&lists)?.apply(&mut self.0.borrow_mut());
        Ok(())
    }
}
