//! Reads Special:Export and dump files of schema 0.3 to 0.11, page by page.

mod chunks;
mod error;
mod input;
mod lines;
mod revision;
mod seven_zip;
mod site;
mod xml;

use std::io::{Read, Seek};

use revtrust_core::History;
use revtrust_core::history::{Page, Revision, RevisionId};

pub use chunks::{HOW_TO_GET_HISTORY, Seam, is_latest_only, join_chunk, open_seam, same_api, same_page};
pub use error::ExportError;
use input::Input;
pub use input::unpacked_lines;
use lines::LineMatcher;
use site::Site;
use xml::{Name, Xml};

use crate::limits;
use crate::names::{same_title, tidy};

/// Unpacked bytes that one step reads, which takes a few milliseconds.
const STEP_BYTES: u64 = 4 << 20;

/// Inside `<mediawiki>` and `<page>`.
const PAGE_DEPTH: usize = 2;

/// Which pages to build histories for. The others are only counted, which is quicker.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// Every page.
    #[default]
    All,
    /// Those with the title of the first page.
    First,
    /// Those with this title.
    Title(String),
}

/// What one step of reading gave.
#[derive(Debug)]
pub enum Step {
    /// The page is not finished yet.
    Working,
    /// One `<page>` element, which may be a chunk of a longer history: see [`join_chunk`].
    Page(Box<History>),
    /// A page that was not kept.
    Skipped {
        /// Which page.
        page: Page,
        /// How many revisions it has here.
        revisions: usize,
    },
    /// The file has ended.
    Done,
}

/// Reads an export in short steps. As an iterator it gives the kept pages, and ends after an error.
pub struct ExportReader<'a> {
    xml: Xml<'a>,
    keep: Keep,
    site: Option<Site>,
    page: Option<OpenPage>,
    lines: LineMatcher,
    pages: usize,
    seam: Option<Seam>,
    failed: bool,
}

#[derive(Default)]
struct OpenPage {
    history: History,
    revisions: Vec<Revision>,
    kept: bool,
    is_abandoned: bool,
    count: usize,
    comment_bytes: usize,
    /// Some revision has no parent, so the page's creation is here, or the schema does not say.
    has_first: bool,
    /// The time, id and parent of the oldest revision.
    oldest: Option<(i64, RevisionId, Option<RevisionId>)>,
}

impl<'a> ExportReader<'a> {
    /// Reads a plain, gzip, bzip2, xz or 7z file, told apart by their first bytes.
    pub fn open(file: impl Read + Seek + 'a) -> Result<Self, ExportError> {
        Input::open(file).map(Self::new)
    }

    /// Reads any of those but 7z, which needs seeking.
    pub fn from_stream(stream: impl Read + 'a) -> Result<Self, ExportError> {
        Input::from_stream(stream).map(Self::new)
    }

    fn new(input: Input<'a>) -> Self {
        let (xml, lines) = (Xml::new(input), LineMatcher::default());
        Self { xml, keep: Keep::All, site: None, page: None, lines, pages: 0, seam: None, failed: false }
    }

    /// Chooses the pages to keep.
    #[must_use]
    pub fn keep(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// How many bytes of the file have been read, before unpacking.
    pub fn bytes_read(&self) -> u64 {
        self.xml.input().packed_bytes()
    }

    /// The page being read. After an error, the page that it cut short.
    pub fn current_page(&self) -> Option<&Page> {
        self.page.as_ref().map(|open| &open.history.page)
    }

    /// Where the last [`Step::Page`] starts, unless that is the page's creation. Imports and undeletions leave wrong
    /// parents, so a chunk whose parent is in no other chunk only suggests that one is missing.
    pub fn seam(&self) -> Option<Seam> {
        self.seam
    }

    /// After an error, gives up the current page. Returns whether reading can go on with the next, as it can when
    /// the fault lies in a value and not in the markup or the file.
    pub fn abandon_page(&mut self, error: &ExportError) -> bool {
        let (Some(open), ExportError::Malformed { .. } | ExportError::NotUtf8(_)) = (&mut self.page, error) else {
            return false;
        };
        *open = OpenPage { is_abandoned: true, ..OpenPage::default() };
        self.pages += 1;
        self.xml.leave_until(PAGE_DEPTH)
    }

    /// Reads to the end of a page, or a few megabytes of it.
    pub fn step(&mut self) -> Result<Step, ExportError> {
        let pause = self.xml.input().position() + STEP_BYTES;
        while self.xml.input().position() < pause {
            let finished = match (self.site.is_some(), self.page.is_some()) {
                (false, _) => self.read_root()?,
                (true, false) => self.read_in_root().map(|()| None)?,
                (true, true) => self.read_in_page()?,
            };
            if let Some(step) = finished {
                return Ok(step);
            }
        }
        Ok(Step::Working)
    }

    /// Files joined with `cat` have several roots.
    fn read_root(&mut self) -> Result<Option<Step>, ExportError> {
        match self.xml.root()? {
            Some(language) => self.site = Some(Site::new(language)),
            None if self.pages == 0 => return Err(ExportError::NoPages),
            None => return Ok(Some(Step::Done)),
        }
        Ok(None)
    }

    fn read_in_root(&mut self) -> Result<(), ExportError> {
        match (self.xml.child()?, &mut self.site) {
            (None, _) => self.site = None,
            (Some(Name::Siteinfo), Some(site)) => site.read(&mut self.xml)?,
            (Some(Name::Page), _) => {
                self.page = Some(OpenPage::default());
                self.lines.forget();
            }
            _ => self.xml.skip()?,
        }
        Ok(())
    }

    fn read_in_page(&mut self) -> Result<Option<Step>, ExportError> {
        let (Some(site), Some(open)) = (&self.site, &mut self.page) else { return Ok(None) };
        match self.xml.child()? {
            Some(Name::Title) => {
                let page = site.page(tidy(&self.xml.text()?));
                if self.keep == Keep::First {
                    self.keep = Keep::Title(page.title.clone());
                }
                open.kept = !matches!(&self.keep, Keep::Title(wanted) if !same_title(wanted, &page.title));
                open.history.page = page;
            }
            Some(Name::Ns) => open.history.page.namespace = self.xml.parsed("namespace")?,
            Some(Name::Id) => open.history.page.id = Some(self.xml.parsed("page id")?),
            Some(Name::Revision) => open.read_revision(&mut self.xml, &mut self.lines)?,
            Some(_) => self.xml.skip()?,
            None => {
                self.seam = open.oldest.filter(|_| !open.has_first).and_then(|(_, id, parent)| Some((parent?, id)));
                let finished = self.page.take().and_then(OpenPage::finish);
                self.pages += usize::from(finished.is_some());
                return Ok(finished);
            }
        }
        Ok(None)
    }
}

impl OpenPage {
    fn read_revision(&mut self, xml: &mut Xml, lines: &mut LineMatcher) -> Result<(), ExportError> {
        if self.history.page.title.is_empty() && !self.is_abandoned {
            return Err(xml.malformed("a page has no title"));
        }
        if self.kept {
            let (revision, parent) = revision::read(xml, lines, &mut self.history)?;
            self.has_first |= parent.is_none();
            self.oldest = self.oldest.into_iter().chain([(revision.timestamp, revision.id, parent)]).min();
            self.comment_bytes += revision.comment.as_deref().map_or(0, str::len);
            self.revisions.push(revision);
        } else {
            xml.skip()?;
        }
        xml.renew_allowance();
        self.count += 1;
        if self.count > limits::REVISIONS {
            return Err(ExportError::TooManyRevisions);
        }
        if self.history.texts.stored_bytes() + self.comment_bytes > limits::PAGE_BYTES {
            return Err(ExportError::PageTooLarge);
        }
        Ok(())
    }

    /// Special:Export gives a page with no revisions when asked for a chunk past the end.
    fn finish(mut self) -> Option<Step> {
        if self.count == 0 || self.is_abandoned {
            return None;
        }
        if !self.kept {
            return Some(Step::Skipped { page: self.history.page, revisions: self.count });
        }
        self.history.provenance.starts_late = !self.has_first;
        self.history.extend(self.revisions);
        Some(Step::Page(Box::new(self.history)))
    }
}

impl Iterator for ExportReader<'_> {
    type Item = Result<History, ExportError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.failed {
            match self.step() {
                Ok(Step::Page(history)) => return Some(Ok(*history)),
                Ok(Step::Working | Step::Skipped { .. }) => {}
                Ok(Step::Done) => break,
                Err(error) => {
                    self.failed = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}
