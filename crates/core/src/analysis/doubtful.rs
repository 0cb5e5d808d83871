//! The passages that are much less likely to last than the rest of the page.

use std::ops::Range;

use super::Analysis;
use super::surroundings::surroundings;
use super::version::{PlacedWord, Version, median};
use crate::order::sort_by_number;
use crate::report::{Doubt, DoubtfulPassage};
use crate::text::Kind;
use crate::trust::draws::round;
use crate::trust::survival::Group;

/// A word is doubtful below this trust, if it is also [`DOUBTFUL_ODDS`] times as likely to go as the typical word.
const DOUBTFUL_BELOW: f64 = 0.85;
const DOUBTFUL_ODDS: f64 = 2.5;
/// Text with this many reviews is not doubted, though it may be of a kind that is often rewritten, like a lead.
/// For templates and comments, whose words readers rarely see, one review is enough.
const ESTABLISHED_AT: u32 = 30;
/// One edit's words are one passage if no more than this many others lie between them.
const BRIDGED_WORDS: usize = 3;
const MOST_PASSAGES: usize = 200;
const EXCERPT_CHARACTERS: usize = 200;

impl Analysis {
    /// Least trusted first.
    pub(super) fn doubtful_passages(&self) -> Vec<DoubtfulPassage> {
        let groups = &self.survival.snapshot.groups;
        let odds = |trust: f64| (1.0 - trust) / trust;
        let Some(typical) = median(groups, |group| group.trust) else { return Vec::new() };
        let limit = DOUBTFUL_BELOW.min(1.0 / (1.0 + DOUBTFUL_ODDS * odds(typical.trust)));
        let is_doubtful = |group: &Group| {
            let is_machinery = matches!(group.kind, Kind::Template | Kind::Tag | Kind::Comment);
            group.age < if is_machinery { 1 } else { ESTABLISHED_AT } && group.trust < limit
        };
        // Most pages of a dump have no such passage, and then their words need not be placed.
        let Some(version) = groups.iter().any(is_doubtful).then(|| self.version()).flatten() else { return Vec::new() };
        let mut spans: Vec<Range<usize>> = Vec::new();
        for (at, word) in version.words.iter().enumerate().filter(|(_, word)| is_doubtful(self.group(word))) {
            let is_same_edit = |span: &Range<usize>| self.group(&version.words[span.start]).run == self.group(word).run;
            match spans.last_mut() {
                Some(span) if at - span.end <= BRIDGED_WORDS && is_same_edit(span) => span.end = at + 1,
                _ => spans.push(at..at + 1),
            }
        }
        let mut passages: Vec<_> =
            spans.into_iter().map(|span| self.doubtful_passage(version, &version.words[span])).collect();
        sort_by_number(&mut passages, |passage| passage.trust.into());
        passages.truncate(MOST_PASSAGES);
        passages
    }

    fn doubtful_passage(&self, version: &Version, words: &[PlacedWord]) -> DoubtfulPassage {
        let (first, bytes) = (&words[0], words[0].bytes.start..words[words.len() - 1].bytes.end);
        let (group, origin) = (self.group(first), first.token.origin());
        let own = || words.iter().filter(|word| self.group(word).run == group.run);
        let record = self.survival.records[self.history.revisions()[group.run].author.index()];
        let is_risky = self.risks[origin].is_flagged() || self.risks[group.run].is_flagged();
        let grounds = [
            (Doubt::Unreviewed, group.age == 0),
            (Doubt::FewReviews, group.age > 0),
            (Doubt::RiskyEdit, !group.vague && is_risky),
            (Doubt::AuthorOftenUndone, !group.vague && record.undone > record.kept),
            (Doubt::Disputed, own().any(|word| word.token.disputes() > 0)),
        ];
        DoubtfulPassage {
            start: bytes.start as u32,
            end: bytes.end as u32,
            excerpt: version.text[bytes.clone()].chars().take(EXCERPT_CHARACTERS).collect(),
            around: surroundings(&version.text, bytes),
            words: words.len() as u32,
            origin: self.id(origin),
            trust: round(self.mean_trust(own())),
            reviews: group.age,
            doubts: grounds.into_iter().filter(|(_, applies)| *applies).map(|(doubt, _)| doubt).collect(),
        }
    }
}
