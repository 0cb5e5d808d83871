//! Which texts each depth needs. The choice rests on metadata alone, so a fetch that is interrupted, or goes one depth
//! at a time, ends with the same texts as one that does not.

use foldhash::HashSet;
use revtrust_core::History;
use revtrust_core::history::{Depth, Recurrence, Reverts, Revision, Text};

use super::texts::batch_length;

/// The revisions that `quick` lists. With half as many, it misjudges the age of old text by enough to move trust by
/// more than 0.02.
pub(super) const QUICK_REVISIONS: usize = 1000;

/// The most texts that `quick` reads, and the most requests that it spends on them.
const QUICK_TEXTS: usize = 200;
const QUICK_BATCHES: usize = 4;

/// The newest revisions, whose texts are all read: their risk and diffs are on show.
const RECENT: usize = 20;

/// The newest edits that still stand, which are read too. After a burst of vandalism the unreviewed ones lie far back.
const STANDING: usize = 20;

/// A change in size that means a sentence or more.
const PASSAGE_BYTES: i64 = 250;

/// How many revisions after a revert may count as an answer to it.
const SOON: usize = 4;

/// The positions whose texts a depth needs, those that matter most first.
pub(super) fn wanted(revisions: &[Revision], depth: Depth) -> Vec<usize> {
    let start = revisions.len().saturating_sub(QUICK_REVISIONS);
    let mut wanted: Vec<usize> = quick(&revisions[start..]).into_iter().map(|at| start + at).collect();
    match depth {
        Depth::Quick => {}
        Depth::Standard => wanted.extend(Outline::new(revisions).lasting()),
        Depth::Complete => wanted.extend((0..revisions.len()).rev()),
    }
    wanted
}

/// Of these positions, one for each distinct text that is still to be fetched.
pub(super) fn missing(revisions: &[Revision], mut positions: Vec<usize>) -> Vec<usize> {
    positions.retain(|&at| revisions[at].text == Text::NotFetched);
    distinct(revisions, positions)
}

fn distinct(revisions: &[Revision], mut positions: Vec<usize>) -> Vec<usize> {
    let mut seen = HashSet::default();
    positions.retain(|&at| revisions[at].text != Text::Hidden && seen.insert(revisions[at].sha1.ok_or(at)));
    positions
}

/// The newest texts, then as many lasting ones as the budget allows.
fn quick(revisions: &[Revision]) -> Vec<usize> {
    let recent = (0..revisions.len()).rev().take(RECENT);
    let outline = Outline::new(revisions);
    let standing = outline.standing().take(STANDING).flat_map(|at| [at, at.saturating_sub(1)]);
    let candidates = distinct(revisions, recent.chain(standing).chain(outline.lasting()).collect());
    let fits = |positions: &[usize]| {
        let sizes: Vec<_> = positions.iter().map(|&at| revisions[at].size.unwrap_or(0)).collect();
        (0..QUICK_BATCHES).fold(0, |done, _| done + batch_length(sizes[done..].iter().copied())) == sizes.len()
    };
    let most = candidates.len().min(QUICK_TEXTS);
    (1..=most).rev().map(|count| thinned(&candidates, count)).find(|positions| fits(positions)).unwrap_or_default()
}

/// The first two thirds of `count` unbroken, and the rest spread over what remains, up to its end.
fn thinned(candidates: &[usize], count: usize) -> Vec<usize> {
    let (dense, rest) = candidates.split_at(count - count / 3);
    dense.iter().copied().chain(spread(rest, count / 3)).collect()
}

/// Up to `count` evenly spaced items, the last included.
pub(super) fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    let count = count.min(items.len());
    (1..=count).map(move |step| items[step * items.len() / count - 1])
}

/// What hashes, sizes and names show of a history.
struct Outline<'a> {
    revisions: &'a [Revision],
    reverts: Reverts,
}

impl<'a> Outline<'a> {
    fn new(revisions: &'a [Revision]) -> Self {
        let mut by_hash = History::default();
        by_hash.extend(revisions.iter().map(|it| Revision { text: Text::NotFetched, comment: None, ..*it }));
        Self { revisions, reverts: Reverts::find(&by_hash) }
    }

    /// Newest first, the edits that made a new text and were not reverted.
    fn standing(&self) -> impl Iterator<Item = usize> {
        (0..self.revisions.len()).rev().filter(|&at| self.stands(at))
    }

    fn stands(&self, at: usize) -> bool {
        self.reverts.recurrence(at) == Recurrence::New && !self.reverts.is_reverted(at)
    }

    /// Newest first, the revisions that wrote text which may still be in the page.
    fn lasting(&self) -> impl Iterator<Item = usize> {
        (0..self.revisions.len()).rev().filter(|&at| self.lasts(at))
    }

    fn lasts(&self, at: usize) -> bool {
        let Some(next) = self.revisions.get(at + 1) else { return true };
        let ends_run = next.author != self.revisions[at].author || next.text == Text::Hidden;
        let is_restoration = |at| matches!(self.reverts.recurrence(at), Recurrence::Restoration(_));
        let wrote = match self.reverts.reverted_by(at) {
            Some(revert) => ends_run && self.growth(at) > 0 && self.is_put_back(revert),
            // A cut is often the first half of a move, and what it took out comes back later under another name.
            None => ends_run || self.reverts.is_reverted(at + 1) || self.growth(at + 1) < -PASSAGE_BYTES,
        };
        wrote || is_restoration(at) || is_restoration(at + 1)
    }

    /// Whether a new text soon regains half of what a revert took out, and so may bring back its words.
    fn is_put_back(&self, revert: usize) -> bool {
        let cut = -self.growth(revert);
        let regains = |at: usize| self.stands(at) && 2 * self.growth(at) > cut;
        cut > PASSAGE_BYTES && (revert + 1..self.revisions.len()).take(SOON).any(regains)
    }

    fn growth(&self, at: usize) -> i64 {
        let size = |at: usize| i64::from(self.revisions[at].size.unwrap_or(0));
        size(at) - at.checked_sub(1).map_or(0, size)
    }
}
