//! What each reason means in terms of features.
//!
//! A reason is given only if its words are true of the edit, and the risk would be lower were they not.

use super::RiskReason;
use super::features::{Feature as F, Row, UNKNOWN};

const DAY: f32 = 86_400.0;

/// One reason: whether it holds, and how the edit would look without it.
pub(super) struct Cause {
    pub reason: RiskReason,
    pub holds: fn(&Row) -> bool,
    pub remove: fn(&mut Row),
}

fn lower<const N: usize>(row: &mut Row, limits: [(F, f32); N]) {
    row.set(limits.map(|(feature, limit)| (feature, row[feature].min(limit))));
}

/// Unknown values stay unknown.
fn raise<const N: usize>(row: &mut Row, limits: [(F, f32); N]) {
    row.set(
        limits
            .map(|(feature, limit)| (feature, if row[feature] > UNKNOWN { row[feature].max(limit) } else { UNKNOWN })),
    );
}

/// A large change is only sampled, and then nothing can be said of what it lacks.
fn is_read_in_full(row: &Row) -> bool {
    row[F::Imbalance] > UNKNOWN
}

/// Whether the edit takes others' changes back, or its author's own, without bringing back one that was reverted.
pub(super) fn is_repair(row: &Row) -> bool {
    let restores_version =
        row[F::RevertDepth] > UNKNOWN && (row[F::RestoresReverted] <= 0.0 || row[F::SelfRevert] > 0.0);
    let restores_words = row[F::RepairedShare] >= 0.9 && row[F::InsertedWords] >= row[F::RemovedWords];
    restores_version || restores_words
}

pub(super) const CAUSES: [Cause; 17] = [
    Cause {
        reason: RiskReason::Anonymous,
        holds: |row| row[F::Anonymous] > 0.0,
        remove: |row| {
            let (anonymous, named) = (row[F::PeersRevertedAll], row[F::OthersRevertedAll]);
            row.set([(F::Anonymous, 0.0), (F::OthersRevertedAll, anonymous)]);
            row.set([F::PeersReverted32, F::PeersReverted128, F::PeersRevertedAll].map(|rate| (rate, named)));
        },
    },
    Cause {
        reason: RiskReason::NewToPage,
        holds: |row| row[F::AuthorKept] + row[F::AuthorReverted] + row[F::AuthorSelfReverted] <= 0.0,
        remove: |row| {
            row.set([(F::AuthorKept, 5.0), (F::AuthorRevertedShare, 0.0), (F::AuthorLastReverted, 0.0)]);
            row.set([(F::SecondsSinceAuthor, 7.0 * DAY), (F::EditsSinceAuthor, 10.0), (F::AuthorTenure, 90.0 * DAY)]);
        },
    },
    Cause {
        reason: RiskReason::AuthorRevertedBefore,
        holds: |row| row[F::AuthorReverted] > 0.0,
        remove: |row| {
            row[F::AuthorKept] += row[F::AuthorReverted];
            row.set([F::AuthorReverted, F::AuthorRevertedShare, F::AuthorLastReverted].map(|count| (count, 0.0)));
        },
    },
    Cause {
        reason: RiskReason::PageOftenReverted,
        holds: |row| row[F::RevertedAll].max(row[F::Reverted32]) >= 0.2,
        remove: |row| {
            let usual = if row[F::Anonymous] > 0.0 { 0.25 } else { 0.05 };
            lower(row, [F::PeersReverted32, F::PeersReverted128, F::PeersRevertedAll].map(|rate| (rate, usual)));
            lower(row, [F::Reverted8, F::Reverted32, F::RevertedAll, F::NewcomersRevertedAll].map(|rate| (rate, 0.1)));
        },
    },
    Cause {
        reason: RiskReason::FollowsDoubtfulEdit,
        holds: |row| {
            row[F::UnvettedBefore] > 0.0
                && row[F::PreviousAnonymous] + row[F::PreviousAuthorReverted] > 0.0
                && row[F::Pause] < DAY
        },
        remove: |row| {
            row.set([F::UnvettedBefore, F::PreviousAnonymous, F::PreviousAuthorReverted].map(|count| (count, 0.0)));
            row.set([(F::PreviousAuthorKept, 5.0), (F::PreviousGrowth, 20.0)]);
            raise(row, [(F::PreviousSummaryLength, 20.0)]);
        },
    },
    Cause {
        reason: RiskReason::RepeatsRevertedEdit,
        holds: |row| row[F::RestoresReverted] > 0.0,
        remove: |row| {
            row.set([F::RestoresReverted, F::GrowthLikeReverted, F::PreviousRevert].map(|flag| (flag, 0.0)));
        },
    },
    Cause {
        reason: RiskReason::QuickSuccession,
        holds: |row| {
            (0.0..120.0).contains(&if row[F::RunLength] > 0.0 {
                row[F::RunSeconds] / row[F::RunLength]
            } else {
                row[F::Pause]
            })
        },
        remove: |row| {
            row[F::RunSeconds] = row[F::RunLength] * 900.0;
            raise(row, [(F::Pause, 3600.0)]);
        },
    },
    Cause {
        reason: RiskReason::NoSummary,
        holds: |row| (0.0..1.0).contains(&row[F::SummaryLength]),
        remove: |row| {
            row.set([
                (F::SummaryLength, 30.0),
                (F::SummaryWords, 4.0),
                (F::SummaryCapitals, 0.04),
                (F::SummaryMarks, 0.04),
            ]);
        },
    },
    Cause {
        reason: RiskReason::LargeRemoval,
        holds: |row| {
            let is_large = row[F::RunGrowth] <= -500.0 || row[F::RelativeGrowth] <= -0.25;
            (is_large && row[F::Growth] > UNKNOWN && row[F::RunGrowth] > UNKNOWN) || row[F::RemovedWords] >= 80.0
        },
        remove: |row| {
            raise(row, [(F::Growth, -2.0), (F::RunGrowth, -2.0), (F::RelativeGrowth, 0.0), (F::SizeOverUsual, 1.0)]);
            raise(row, [(F::LinesAdded, 0.0)]);
            lower(
                row,
                [(F::RemovedWords, 1.0), (F::RemovedPlaces, 1.0), (F::RemovedMarkup, 0.0), (F::RemovedHeading, 0.0)],
            );
        },
    },
    Cause {
        reason: RiskReason::LargeAddition,
        holds: |row| row[F::RunGrowth] >= 1000.0,
        remove: |row| {
            lower(
                row,
                [(F::Growth, 200.0), (F::RunGrowth, 200.0), (F::RelativeGrowth, 0.01), (F::SizeOverUsual, 1.01)],
            );
            lower(row, [(F::InsertedWords, 30.0), (F::StrangeWords, 8.0), (F::LinesAdded, 1.0)]);
        },
    },
    Cause {
        reason: RiskReason::RemovesEstablishedText,
        holds: |row| row[F::RemovedOld] >= 0.5,
        remove: |row| {
            row.set([(F::RemovedOld, 0.0), (F::RemovedYoungest, 5.0), (F::RemovedFamiliarity, 0.0)]);
            lower(row, [(F::LineAge, 5.0)]);
        },
    },
    Cause {
        reason: RiskReason::PlainText,
        holds: |row| {
            let has_markup = row[F::InsertedLinks] + row[F::InsertedTags] + row[F::InsertedAddresses] > 0.0;
            let adds_prose = row[F::InsertedWords] >= row[F::RemovedWords] + 3.0 && row[F::InsertedProse] > 0.5;
            adds_prose && !has_markup && is_read_in_full(row)
        },
        remove: |row| {
            row.set([(F::InsertedLinks, 4.0), (F::InsertedTags, 4.0), (F::InsertedMarkupShare, 0.25)]);
            row.set([(F::InsertedCited, 0.4), (F::InsertedProse, 0.6), (F::OpenEnds, 0.0)]);
            row[F::RemovedMarkup] -= 16.0;
        },
    },
    Cause {
        reason: RiskReason::UnusualWords,
        holds: |row| row[F::StrangeShare] >= 0.25 && row[F::InsertedCited] < 0.25,
        remove: |row| {
            lower(
                row,
                [(F::StrangeShare, 0.1), (F::StrangeShortWords, 0.0), (F::StrangeWords, row[F::InsertedWords] / 10.0)],
            );
            raise(row, [(F::Familiarity, 4.0)]);
        },
    },
    Cause {
        reason: RiskReason::UnusualCharacters,
        holds: |row| {
            let shouts = row[F::CapitalWords] > 0.0 && row[F::Capitals] > 0.5;
            shouts || row[F::Exclamations] > 0.0 || row[F::LongestRepeat] >= 4.0
        },
        remove: |row| {
            lower(row, [(F::Capitals, 0.05), (F::CapitalWords, 0.0), (F::Exclamations, 0.0)]);
            lower(row, [(F::LongestRepeat, 2.0), (F::LongestWord, 12.0), (F::MeanWordLength, 8.0)]);
        },
    },
    Cause {
        reason: RiskReason::BreaksMarkup,
        holds: |row| is_read_in_full(row) && (row[F::Imbalance] > 0.0 || row[F::RemovedMarkup] >= 4.0),
        remove: |row| lower(row, [(F::Imbalance, 0.0), (F::RemovedMarkup, 0.0), (F::RemovedHeading, 0.0)]),
    },
    Cause {
        reason: RiskReason::ChangesNumbers,
        holds: |row| row[F::NumbersChanged] > 0.0 && row[F::InsertedNumbers] >= 0.5,
        // The edit that it is compared with corrects the spelling of a word.
        remove: |row| {
            row.set([F::NumbersChanged, F::InsertedNumbers, F::RemovedFamiliarity].map(|count| (count, 0.0)));
            row.set([(F::MeanWordLength, 7.0), (F::LongestWord, 7.0), (F::Capitals, 0.0), (F::Likeness, 0.85)]);
        },
    },
    Cause {
        reason: RiskReason::ExternalLink,
        holds: |row| row[F::InsertedAddresses] > 0.0 && row[F::InsertedCited] <= 0.0,
        // The edit that it is compared with cites the address in a reference.
        remove: |row| {
            row.set([(F::InsertedCited, 1.0), (F::InsertedTags, 4.0)]);
            row.set([F::InsertedProse, F::InsertedList, F::LinesAdded, F::AtLineStart].map(|share| (share, 0.0)));
        },
    },
];
