//! Each edit's risk beside what became of it.

use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Reverts, RevisionId};
use revtrust_core::origin::{TooManyWords, Trace};
use revtrust_core::risk::RiskModel;

/// An account is established once it has made this many edits to the page.
const ESTABLISHED_EDITS: u32 = 3;

/// Who made an edit, as far as the page's history showed at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    /// An IP address or a temporary account.
    Anonymous,
    /// An account with fewer than three earlier edits to the page.
    New,
    /// Any other account.
    Established,
}

/// One edit, scored.
#[derive(Clone, Copy, Debug)]
pub struct Scored {
    /// The wiki's number for it.
    pub id: RevisionId,
    /// Who made it.
    pub editor: Editor,
    /// Its risk.
    pub risk: f32,
    /// Its risk if no text had been read.
    pub risk_without_text: f32,
    /// Whether it was flagged.
    pub is_flagged: bool,
    /// Whether it was reverted, by identical text.
    pub is_reverted: bool,
}

/// Scores an article's edits. Pages in other namespaces give none.
pub fn score(model: &RiskModel, history: &History) -> Result<Vec<Scored>, TooManyWords> {
    if history.page.namespace != 0 {
        return Ok(Vec::new());
    }
    let reverts = Reverts::find(history);
    let risks = model.assess(history, &reverts, &Trace::new(history, &reverts)?);
    let without_text = model.assess_without_text(history, &reverts);
    let mut edits = vec![0; history.authors.len()];
    let scored = history.revisions().iter().enumerate().map(|(at, revision)| {
        let edits = &mut edits[revision.author.index()];
        *edits += 1;
        Scored {
            id: revision.id,
            editor: match AuthorClass::of_name(history.authors.name(revision.author)) {
                AuthorClass::Anonymous => Editor::Anonymous,
                AuthorClass::Registered if *edits > ESTABLISHED_EDITS => Editor::Established,
                _ => Editor::New,
            },
            risk: risks[at].probability,
            risk_without_text: without_text[at].probability,
            is_flagged: risks[at].is_flagged(),
            is_reverted: reverts.is_reverted(at),
        }
    });
    Ok(scored.collect())
}
