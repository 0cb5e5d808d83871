//! Which version each edit built on, and which edits are reviews.
//!
//! A revert returns the page to an earlier version, so the versions form a tree. What counts for a version is the
//! path from it to the root: the edits that had not been reverted when it was saved.

use crate::history::{History, Recurrence, Reverts};

/// One revision's place in the tree. All fields but `reviews` are positions.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The revision whose version this one shows: itself, unless it is a revert or a null edit.
    pub shown: usize,
    /// The version that it changed.
    pub parent: Option<usize>,
    /// The first edit of its contribution: one author's run of edits, which bots' edits do not interrupt.
    pub run: usize,
    /// The first edit of the latest review on its path, which may be its own run.
    pub review: Option<usize>,
    /// How many reviews its path holds.
    pub reviews: u32,
}

impl Node {
    /// Whether its run is a review: not a bot's, and not the return of an earlier text.
    pub fn is_review(self) -> bool {
        self.review == Some(self.run)
    }
}

/// The tree of a page's versions, from metadata alone.
#[derive(Clone, Debug)]
pub struct Lineage(Vec<Node>);

impl Lineage {
    /// Places each revision by what was known when it was saved.
    pub fn new(history: &History, reverts: &Reverts) -> Self {
        let revisions = history.revisions();
        let automated: Vec<bool> = history.authors.ids().map(|id| history.authors.is_automated(id)).collect();
        let mut nodes: Vec<Node> = Vec::with_capacity(revisions.len());
        for (at, revision) in revisions.iter().enumerate() {
            let before = nodes.last().copied();
            let (review, reviews) = before.map_or((None, 0), |before| (before.review, before.reviews));
            let aside = Node { shown: at, parent: before.map(|before| before.shown), run: at, review, reviews };
            let continued = |run: Option<usize>| run.filter(|&run| revisions[run].author == revision.author);
            let recurrence = reverts.recurrence(at);
            nodes.push(match recurrence {
                Recurrence::Null => nodes[at - 1],
                Recurrence::Revert(earlier) => nodes[earlier],
                _ if recurrence != Recurrence::New || revision.tags.revert || automated[revision.author.index()] => {
                    Node { run: continued(before.map(|before| before.run)).unwrap_or(at), ..aside }
                }
                _ => match continued(review) {
                    Some(run) => Node { run, ..aside },
                    None => Node { review: Some(at), reviews: reviews + 1, ..aside },
                },
            });
        }
        Self(nodes)
    }

    /// The node of the version on show at this position.
    pub fn node(&self, at: usize) -> Node {
        self.0[at]
    }

    /// The edits that made the version on show at this position, newest first.
    pub fn path(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.0[at].shown), |&at| self.0[at].parent)
    }
}
