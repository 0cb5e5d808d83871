//! Three ways to tell which edits were reverted.

use std::convert::Infallible;
use std::str::FromStr;

use revtrust_core::History;
use revtrust_core::history::Reverts;

use crate::metrics::Confusion;

/// The words that mark an edit summary as a revert's, parsed from a list such as `revert*,rv`.
#[derive(Clone, Debug)]
pub struct RevertWords(Vec<String>);

impl FromStr for RevertWords {
    type Err = Infallible;

    fn from_str(list: &str) -> Result<Self, Infallible> {
        let words = list.split(',').map(|word| word.trim().to_lowercase());
        Ok(Self(words.filter(|word| !word.trim_end_matches('*').is_empty()).collect()))
    }
}

impl RevertWords {
    /// Whether the summary has one of the words, in either case. A final `*` allows any ending.
    ///
    /// Only letters that have a case continue a word, so a word also matches within unspaced scripts.
    fn are_in(&self, summary: &str) -> bool {
        let summary = summary.to_lowercase();
        self.0.iter().any(|word| {
            let stem = word.trim_end_matches('*');
            summary.match_indices(stem).any(|(at, _)| {
                let goes_on = summary[at + stem.len()..].starts_with(char::is_lowercase);
                !summary[..at].ends_with(char::is_lowercase) && (word.ends_with('*') || !goes_on)
            })
        })
    }
}

/// How edits are labelled as reverted.
#[derive(Clone, Debug)]
pub enum Rule {
    /// A later revision has the same text as an earlier one.
    Text,
    /// MediaWiki tagged it. Only the API has tags.
    Tags,
    /// The paper's rule: a summary with one of these words reverts the run of edits just before it.
    Comments(RevertWords),
}

impl Rule {
    /// For each position, the position of the revert that undid it.
    pub fn reverted_by(&self, history: &History) -> Vec<Option<usize>> {
        let revisions = history.revisions();
        let mut reverted_by = vec![None; revisions.len()];
        match self {
            Self::Text => {
                let reverts = Reverts::find(history);
                reverted_by.iter_mut().enumerate().for_each(|(at, by)| *by = reverts.reverted_by(at));
            }
            Self::Tags => {
                let mut next_revert = None;
                for (at, revision) in revisions.iter().enumerate().rev() {
                    reverted_by[at] = next_revert.filter(|_| revision.tags.reverted);
                    next_revert = revision.tags.revert.then_some(at).or(next_revert);
                }
            }
            Self::Comments(words) => {
                for at in 1..revisions.len() {
                    if revisions[at].comment.as_deref().is_some_and(|summary| words.are_in(summary)) {
                        let is_in_run = |&earlier: &usize| revisions[earlier].author == revisions[at - 1].author;
                        for earlier in (0..at).rev().take_while(is_in_run) {
                            if reverted_by[earlier].is_some() {
                                break;
                            }
                            reverted_by[earlier] = Some(at);
                        }
                    }
                }
            }
        }
        reverted_by
    }

    /// The first position from which the history has the field that this rule reads.
    pub(super) fn readable_from(&self, history: &History) -> Option<usize> {
        let mut revisions = history.revisions().iter();
        match self {
            Self::Text => revisions.any(|it| it.sha1.is_some() || it.text.id().is_some()).then_some(0),
            // MediaWiki began to tag reverted edits in 2020, and did not go back.
            Self::Tags => revisions.position(|it| it.tags.reverted),
            Self::Comments(_) => {
                revisions.any(|it| it.comment.as_deref().is_some_and(|it| !it.is_empty())).then_some(0)
            }
        }
    }

    /// The rule's name.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Tags => "tags",
            Self::Comments(_) => "comments",
        }
    }
}

/// How far two rules agree, over the edits that have the fields for both.
#[derive(Clone, Debug)]
pub struct Agreement {
    /// The rule that is taken as the truth, and the one compared with it.
    pub rules: [Rule; 2],
    /// The edits that each rule calls reverted.
    pub counts: Confusion,
}

impl Agreement {
    /// One for each pair of rules, with no edits yet.
    pub fn of_all_rules(words: &RevertWords) -> [Self; 3] {
        let comments = || Rule::Comments(words.clone());
        [[Rule::Text, Rule::Tags], [Rule::Text, comments()], [Rule::Tags, comments()]]
            .map(|rules| Self { rules, counts: Confusion::default() })
    }

    /// Counts a page's edits.
    pub fn add(&mut self, history: &History) {
        let [Some(first), Some(second)] = self.rules.each_ref().map(|rule| rule.readable_from(history)) else { return };
        let [truth, other] = self.rules.each_ref().map(|rule| rule.reverted_by(history));
        for (truth, other) in truth.iter().zip(&other).skip(first.max(second)) {
            *match (truth, other) {
                (Some(_), Some(_)) => &mut self.counts.true_positives,
                (None, Some(_)) => &mut self.counts.false_positives,
                (Some(_), None) => &mut self.counts.false_negatives,
                (None, None) => &mut self.counts.true_negatives,
            } += 1.0;
        }
    }

    /// Cohen's kappa: 1 is full agreement, and 0 is what chance would give.
    pub fn kappa(&self) -> f64 {
        let Confusion {
            true_positives: both,
            false_positives: second,
            false_negatives: first,
            true_negatives: neither,
        } = self.counts;
        2.0 * (both * neither - first * second)
            / ((both + second) * (second + neither) + (both + first) * (first + neither))
    }
}
