//! A report for every page of some export files, for the npm package.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use revtrust_core::report::{Options, Report};
use revtrust_core::{Analysis, Models};
use revtrust_source::UserLists;
use revtrust_source::export::{ExportReader, Step, is_latest_only, same_page};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::boundary::{Fallible, from_js, to_js_as_json};
use crate::byte_source::ByteSource;
use crate::chunks::{Chunks, latest_only};
use crate::history::{UserList, user_lists};

/// A file that opens with this many pages of one revision each is taken for an export of current revisions.
const SAMPLED_PAGES: usize = 1000;

/// Reads files and analyses their pages, in order of first appearance.
#[wasm_bindgen]
pub struct Batch {
    options: Options,
    users: UserLists,
    reader: Option<ExportReader<'static>>,
    waiting: VecDeque<Chunks>,
    order: Order,
    /// It is known that the files are not an export of current revisions.
    has_histories: bool,
    is_finished: bool,
}

/// Where a page's next chunk may turn up, which decides how long the page must be held.
enum Order {
    /// Anywhere. Each title has the places of its pages among those waiting.
    Any(HashMap<String, Vec<usize>>),
    /// Straight after the last. Pages that have ended leave a hash, so that one that comes back is noticed.
    Adjacent(HashSet<u64>),
}

#[wasm_bindgen]
impl Batch {
    /// Where a page's chunks are `adjacent`, each page can be reported and dropped as soon as the next one is read.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Ts<Options>, users: Vec<Ts<UserList>>, adjacent: bool) -> Fallible<Batch> {
        let options = from_js(&options)?;
        options.check()?;
        Ok(Self {
            options,
            users: user_lists(&users)?,
            reader: None,
            waiting: VecDeque::new(),
            order: if adjacent { Order::Adjacent(HashSet::default()) } else { Order::Any(HashMap::default()) },
            has_histories: false,
            is_finished: false,
        })
    }

    /// Turns to the next file.
    pub fn open(&mut self, source: ByteSource) -> Fallible<()> {
        self.reader = Some(source.open()?);
        Ok(())
    }

    /// Reads to the end of a page at most, and says whether the file has more.
    pub fn step(&mut self) -> Fallible<bool> {
        let Some(reader) = &mut self.reader else { return Ok(false) };
        match reader.step()? {
            Step::Working | Step::Skipped { .. } => {}
            Step::Page(history) => {
                let chunk = Chunks::new(*history, reader);
                self.add(chunk)?;
            }
            Step::Done => self.reader = None,
        }
        Ok(self.reader.is_some())
    }

    /// Says that no file follows.
    pub fn finish(&mut self) -> Fallible<()> {
        self.is_finished = true;
        self.expect_histories()
    }

    /// A revision of the next page that builds on one that is in none of the files.
    #[wasm_bindgen(js_name = afterGap)]
    pub fn after_gap(&self) -> Option<f64> {
        self.waiting.front().filter(|_| self.is_ready())?.after_gap().map(|revision| revision as f64)
    }

    /// The report of the next page, if all of its chunks have been read.
    pub fn take(&mut self) -> Fallible<Option<Ts<Report>>> {
        let is_ready = self.is_ready();
        let Some(Chunks { mut history, .. }) = self.waiting.pop_front_if(|_| is_ready) else { return Ok(None) };
        self.users.apply(&mut history);
        to_js_as_json(&Analysis::new(history, Models::shipped())?.report(&self.options)?).map(Some)
    }
}

impl Batch {
    fn is_ready(&self) -> bool {
        self.is_finished || matches!(self.order, Order::Adjacent(_)) && self.has_histories && self.waiting.len() > 1
    }

    fn add(&mut self, chunk: Chunks) -> Fallible<()> {
        let place = self.place_of(&chunk)?;
        match self.waiting.get_mut(place) {
            Some(earlier) => earlier.join(chunk),
            None => self.waiting.push_back(chunk),
        }
        self.has_histories |= self.waiting[place].history.revisions().len() > 1;
        if matches!(self.order, Order::Adjacent(_)) && self.waiting.len() > SAMPLED_PAGES {
            self.expect_histories()?;
        }
        Ok(())
    }

    /// The place of the chunk's page among those waiting, which for a new page is after the last.
    fn place_of(&mut self, chunk: &Chunks) -> Fallible<usize> {
        let (page, end) = (&chunk.history.page, self.waiting.len());
        let is_same = |&place: &usize| same_page(&self.waiting[place].history.page, page);
        match &mut self.order {
            Order::Any(places) => {
                let namesakes = places.entry(page.title.clone()).or_default();
                Ok(namesakes.iter().copied().find(is_same).unwrap_or_else(|| {
                    namesakes.push(end);
                    end
                }))
            }
            Order::Adjacent(seen) => match end.checked_sub(1).filter(is_same) {
                Some(last) => Ok(last),
                // The id counts, because a dump holds a title twice if a page was moved there while it was made.
                None if seen.insert(FixedState::default().hash_one((&page.wiki, &page.title, page.id))) => Ok(end),
                None => Err(JsError::new(&format!(
                    "other pages stand between the chunks of \"{}\", so a report of it covers only a part. Put its \
                     chunks side by side, or use analyze, which joins them in any order",
                    page.title
                ))),
            },
        }
    }

    fn expect_histories(&mut self) -> Fallible<()> {
        if !self.has_histories && self.waiting.iter().any(|page| is_latest_only(&page.history)) {
            return Err(latest_only());
        }
        self.has_histories = true;
        Ok(())
    }
}
