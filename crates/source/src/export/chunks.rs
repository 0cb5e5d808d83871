//! Special:Export stops at 1,000 revisions, so a long history comes in chunks.

use foldhash::HashSet;
use revtrust_core::History;
use revtrust_core::history::{Page, RevisionId};

/// What to tell someone whose export has no history in it.
pub const HOW_TO_GET_HISTORY: &str = "On Special:Export, untick \"Include only the current revision\"; among dumps, \
    take a pages-meta-history file; or give the article's title or address instead.";

/// Whether two addresses of `api.php` are one wiki's. Old exports name it with http, and newer ones with https.
pub fn same_api(one: &str, other: &str) -> bool {
    one.trim_start_matches(char::is_alphabetic) == other.trim_start_matches(char::is_alphabetic)
}

/// Whether two chunks belong to one page. A file that does not name its wiki may be from any.
pub fn same_page(one: &Page, other: &Page) -> bool {
    let agree = |one: &Option<String>, other: &Option<String>| one.is_none() || other.is_none() || one == other;
    let same_wiki = match (&one.wiki, &other.wiki) {
        (Some(one), Some(other)) => same_api(one, other),
        _ => agree(&one.language, &other.language),
    };
    one.title == other.title && same_wiki
}

/// Adds another chunk of the same page. Chunks may overlap and come in any order.
pub fn join_chunk(history: &mut History, chunk: &History) {
    history.join(chunk);
    history.provenance.starts_late &= chunk.provenance.starts_late;
    let page = &mut history.page;
    page.id = page.id.max(chunk.page.id);
    page.wiki = page.wiki.take().max(chunk.page.wiki.clone());
    page.language = page.language.take().max(chunk.page.language.clone());
}

/// Where a chunk starts: the revision that it continues from, and its own first one.
pub type Seam = (RevisionId, RevisionId);

/// The first seam inside a joined history that nothing leads up to, which shows that a chunk may be missing.
pub fn open_seam(history: &History, seams: &[Seam]) -> Option<Seam> {
    let mut inner = seams.iter().filter(|&&(_, first)| first != history.revisions()[0].id).peekable();
    inner.peek()?;
    let known: HashSet<RevisionId> = history.revisions().iter().map(|revision| revision.id).collect();
    inner.find(|(parent, _)| !known.contains(parent)).copied()
}

/// Whether a history is one revision of a page that is known to have more.
pub fn is_latest_only(history: &History) -> bool {
    history.revisions().len() == 1 && history.provenance.starts_late
}
