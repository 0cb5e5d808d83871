//! The passages that are much less likely to last than the rest of the page.

use super::Analysis;
use super::version::{PlacedWord, Version, median};
use crate::report::{Doubt, DoubtfulPassage};
use crate::trust::draws::round;
use crate::trust::survival::{Group, HORIZON};

/// A word is doubtful below this trust, if it is also [`DOUBTFUL_ODDS`] times as likely to go as the typical word.
const DOUBTFUL_BELOW: f64 = 0.85;
const DOUBTFUL_ODDS: f64 = 2.5;
const MOST_PASSAGES: usize = 200;
const EXCERPT_CHARACTERS: usize = 200;

impl Analysis {
    /// Least trusted first.
    pub(super) fn doubtful_passages(&self, doubts: &[f64]) -> Vec<DoubtfulPassage> {
        let groups = &self.survival.snapshot.groups;
        let odds = |trust: f64| (1.0 - trust) / trust;
        let Some(typical) = median(groups, |group| group.trust(doubts)) else { return Vec::new() };
        let limit = DOUBTFUL_BELOW.min(1.0 / (1.0 + DOUBTFUL_ODDS * odds(typical.trust(doubts))));
        let is_doubtful = |group: &Group| group.trust(doubts) < limit;
        // Most pages of a dump have no such passage, and then their words need not be placed.
        let Some(version) = groups.iter().any(is_doubtful).then(|| self.version()).flatten() else { return Vec::new() };
        let key = |word: &PlacedWord| (self.group(word).run, is_doubtful(self.group(word)));
        let mut passages: Vec<DoubtfulPassage> =
            (version.words.chunk_by(|a, b| a.group == b.group || key(a) == key(b)))
                .filter(|words| key(&words[0]).1)
                .map(|words| self.doubtful_passage(version, words, doubts))
                .collect();
        passages.sort_by(|a, b| a.trust.total_cmp(&b.trust));
        passages.truncate(MOST_PASSAGES);
        passages
    }

    fn doubtful_passage(&self, version: &Version, words: &[PlacedWord], doubts: &[f64]) -> DoubtfulPassage {
        let (first, bytes) = (&words[0], words[0].bytes.start..words[words.len() - 1].bytes.end);
        let (group, origin) = (self.group(first), first.token.origin());
        let record = self.survival.records[self.history.revisions()[group.run].author.index()];
        let is_risky = self.risks[origin].is_flagged() || self.risks[group.run].is_flagged();
        let grounds = [
            (Doubt::Unreviewed, group.age == 0),
            (Doubt::FewReviews, (1..HORIZON).contains(&group.age)),
            (Doubt::RiskyEdit, !group.vague && is_risky),
            (Doubt::AuthorOftenUndone, !group.vague && record.undone > record.kept),
            (Doubt::Disputed, words.iter().any(|word| word.token.disputes() > 0)),
            (Doubt::OftenRewritten, group.age >= HORIZON),
        ];
        DoubtfulPassage {
            start: bytes.start as u32,
            end: bytes.end as u32,
            excerpt: version.text[bytes].chars().take(EXCERPT_CHARACTERS).collect(),
            words: words.len() as u32,
            origin: self.id(origin),
            trust: round(self.mean_trust(words, doubts)),
            reviews: group.age,
            doubts: grounds.into_iter().filter(|(_, applies)| *applies).map(|(doubt, _)| doubt).collect(),
        }
    }
}
