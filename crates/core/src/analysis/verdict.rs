//! Picks out what a reader should know first.
//!
//! Three bad words barely move an average over a long article, so the verdict looks at unreviewed edits first, then at
//! passages, and only then at the figure.

use foldhash::HashSet;

use super::Analysis;
use super::version::median;
use crate::history::{Recurrence, Text};
use crate::report::{Interval, Level, Reason, Verdict};
use crate::trust::draws::round;

/// With fewer reviewers than this, text survives because nobody has looked.
const ENOUGH_REVIEWERS: u32 = 3;
/// Below this trust, the page as a whole is unsettled.
const UNSETTLED_BELOW: f32 = 0.7;

/// An edit war is this many reverts of reverts within the latest revisions and days.
const WAR_REVERTS: u32 = 3;
const WAR_REVISIONS: usize = 30;
const WAR_SECONDS: i64 = 14 * 24 * 3600;

/// A cut that will probably be undone is worth a mention from this many words.
const NOTABLE_CUT: u32 = 20;
/// How many versions back a better one is looked for, and by how much it must be better.
const RECENT_VERSIONS: usize = 20;
const CLEARLY_BETTER: f32 = 0.05;
/// Versions this close in trust are equally good, so the newest of them is chosen.
const EQUALLY_GOOD: f32 = 0.02;

struct Unreviewed {
    /// The edit that made the change.
    made: usize,
    /// The revision to undo: the same one, or the one that put the change back after a revert.
    standing: usize,
}

impl Analysis {
    pub(super) fn verdict(&self, trust: Interval) -> Verdict {
        let unreviewed = self.unreviewed();
        let risky: Vec<&Unreviewed> = unreviewed.iter().filter(|edit| self.risks[edit.made].is_flagged()).collect();
        let passages = self.doubtful_passages();
        let (reviews, reviewers) = self.typical_review();
        let (war, cut) = (self.edit_war(), self.survival.snapshot.likely_cut());

        let mut reasons: Vec<Reason> = (risky.iter().rev())
            .map(|edit| Reason::RiskyEdit {
                revision: self.id(edit.standing),
                risk: round(self.risks[edit.made].probability.into()),
            })
            .collect();
        reasons.extend((cut >= NOTABLE_CUT).then_some(Reason::TextCut { words: cut }));
        let level = if !reasons.is_empty() {
            Level::RiskyEdit
        } else if reviewers < ENOUGH_REVIEWERS {
            Level::TooLittleReview
        } else if war.is_some() || trust.mean < UNSETTLED_BELOW {
            Level::Unsettled
        } else if passages.is_empty() {
            Level::Settled
        } else {
            Level::DoubtfulPassages
        };
        reasons.extend(war);
        reasons.extend((reviewers < ENOUGH_REVIEWERS).then_some(Reason::FewReviewers { reviewers }));
        if !passages.is_empty() {
            let words = passages.iter().map(|passage| passage.words).sum();
            reasons.push(Reason::DoubtfulPassages { passages: passages.len() as u32, words });
        }
        if level != Level::RiskyEdit && !unreviewed.is_empty() {
            reasons.push(Reason::Unreviewed { edits: unreviewed.len() as u32 });
        }
        reasons.extend((reviewers >= ENOUGH_REVIEWERS).then_some(Reason::Reviewed { reviews, reviewers }));

        let suspect = risky.first().copied().or(unreviewed.first().filter(|_| level == Level::RiskyEdit));
        Verdict {
            level,
            reasons,
            unreviewed: unreviewed.iter().map(|edit| self.id(edit.standing)).collect(),
            passages,
            better_version: self.better_version(suspect.map(|edit| edit.made)).map(|at| self.id(at)),
        }
    }

    /// The edits that stand and that nobody has reviewed, oldest first. An edit that is itself flagged is no review.
    fn unreviewed(&self) -> Vec<Unreviewed> {
        let revisions = self.history.revisions();
        let stands = |&at: &usize| !revisions[at].tags.reverted || self.reverts.is_reverted(at);
        let (mut edits, mut reviewer) = (Vec::new(), None);
        for at in self.lineage.path(self.last()).filter(stands) {
            let (is_review, author) = (self.lineage.node(at).is_review(), revisions[at].author);
            if reviewer.is_none_or(|reviewer| reviewer == author) {
                edits.push(at);
                reviewer = reviewer.or((is_review && !self.risks[at].is_flagged()).then_some(author));
            } else if is_review {
                break;
            }
        }
        edits.reverse();
        let reinstated = |made: usize| {
            let holds = |at: usize| self.lineage.path(at).find(|&edit| edit <= made) == Some(made);
            let undone = self.reverts.reverted_by(made)?;
            (undone + 1..=self.last()).rfind(|&at| self.reverts.is_revert(at) && holds(at) && !holds(at - 1))
        };
        edits.into_iter().map(|made| Unreviewed { made, standing: reinstated(made).unwrap_or(made) }).collect()
    }

    /// The reviews that the median word has survived, and how many people other than its author made them.
    fn typical_review(&self) -> (u32, u32) {
        let snapshot = &self.survival.snapshot;
        let run = median(&snapshot.groups, |group| f64::from(group.age)).map_or_else(
            || {
                // Without the text, the typical word dates from when the page reached half of its size.
                let half = self.counts[self.last()].words.div_ceil(2).max(1);
                let since = self.lineage.path(self.last()).take_while(|&at| self.counts[at].words >= half).last();
                since.unwrap_or(self.last())
            },
            |group| group.run,
        );
        let author = self.history.revisions()[run].author;
        let since = snapshot.reviewers.len().saturating_sub(self.lineage.node(run).reviews as usize);
        let others = || snapshot.reviewers[..since].iter().filter(|&&reviewer| reviewer != author);
        (others().count() as u32, others().collect::<HashSet<_>>().len() as u32)
    }

    fn edit_war(&self) -> Option<Reason> {
        let revisions = self.history.revisions();
        let is_recent = |&at: &usize| revisions[self.last()].timestamp - revisions[at].timestamp <= WAR_SECONDS;
        let (mut reverts, mut editors) = (0, HashSet::default());
        for at in (0..revisions.len()).rev().take(WAR_REVISIONS).take_while(is_recent) {
            let Recurrence::Revert(restored) = self.reverts.recurrence(at) else { continue };
            let is_opposed =
                |&undone: &usize| self.reverts.is_revert(undone) && revisions[undone].author != revisions[at].author;
            if let Some(undone) = (restored + 1..at).find(is_opposed) {
                reverts += 1;
                editors.extend([revisions[at].author, revisions[undone].author]);
            }
        }
        (reverts >= WAR_REVERTS).then_some(Reason::EditWar { reverts, editors: editors.len() as u32 })
    }

    /// The most trustworthy recent version. With a `suspect` edit, it is one from before that edit.
    fn better_version(&self, suspect: Option<usize>) -> Option<usize> {
        let trust = |at: usize| self.survival.curve[at].mean;
        let before = self.lineage.path(suspect.unwrap_or(self.last())).skip(1).take(RECENT_VERSIONS);
        // An old stub or redirect may be stable, but it is no use to a reader.
        let reference = suspect.map_or(self.counts[self.last()].words, |at| self.counts[at].words_before());
        let is_useful = |&at: &usize| {
            self.counts[at].words >= reference / 2
                && !self.risks[at].is_flagged()
                && self.history.revisions()[at].text != Text::Hidden
        };
        let candidates: Vec<usize> = before.filter(is_useful).collect();
        let best = candidates.iter().map(|&at| trust(at)).reduce(f32::max)?;
        let newest = candidates.into_iter().find(|&at| trust(at) >= best - EQUALLY_GOOD)?;
        (suspect.is_some() || trust(newest) >= trust(self.last()) + CLEARLY_BETTER).then_some(newest)
    }
}
