//! The columns that the model reads. Stored models refer to them by number, so any change here needs a new format.

use std::ops::{Index, IndexMut};

/// Stands for a value that is not known or does not apply. It sorts below all others.
pub const UNKNOWN: f32 = f32::MIN;

/// One column. A *run* is one author's consecutive edits, up to this one. Counts cover the recent edits only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    // The author, and the author's edits before this run.
    Anonymous,
    BotName,
    AuthorKept,
    AuthorReverted,
    AuthorRevertedShare,
    AuthorLastReverted,
    AuthorSelfReverted,
    AuthorReverts,
    SecondsSinceAuthor,
    EditsSinceAuthor,
    AuthorTenure,
    // The edit and its run. Growth is in bytes.
    Growth,
    RelativeGrowth,
    RunGrowth,
    RunLength,
    RunSeconds,
    Size,
    SizeOverUsual,
    SizeGapClosed,
    RevertDepth,
    SelfRevert,
    RestoresReverted,
    GrowthLikeReverted,
    // What the run follows.
    Pause,
    PreviousPause,
    PreviousAnonymous,
    PreviousRevert,
    PreviousGrowth,
    PreviousAuthorKept,
    PreviousAuthorReverted,
    UnvettedBefore,
    // The page over its last 8, 32, 128 or all recent edits. Peers are anonymous or not, as the author is.
    PageEdits,
    Pace8,
    PaceAll,
    Reverted8,
    Reverted32,
    RevertedAll,
    PeersReverted32,
    PeersReverted128,
    PeersRevertedAll,
    NewcomersRevertedAll,
    OthersRevertedAll,
    Anonymous32,
    AnonymousAll,
    SecondsSinceRevert,
    SecondsSinceAnonymous,
    // The summary, without its section name.
    Minor,
    SummaryLength,
    SummaryWords,
    SummarySection,
    SummaryLink,
    SummaryCapitals,
    SummaryMarks,
    SummaryRepeated,
    PreviousSummaryLength,
    // What the run did to the text.
    InsertedWords,
    RemovedWords,
    RepairedShare,
    InsertedPlaces,
    RemovedPlaces,
    LinesChanged,
    LinesAdded,
    LineWords,
    LineAge,
    LinesAbove,
    LinesBelow,
    InsertedProse,
    InsertedCited,
    InsertedHeading,
    InsertedList,
    InsertedLinkLine,
    RemovedProse,
    RemovedHeading,
    RemovedOld,
    RemovedOwn,
    RemovedYoungest,
    InsertedLinks,
    InsertedTags,
    InsertedMarkupShare,
    InsertedAddresses,
    RemovedMarkup,
    Imbalance,
    InsertedNumbers,
    NumbersChanged,
    Capitals,
    CapitalWords,
    Capitalised,
    Exclamations,
    Punctuation,
    Quotes,
    LongestRepeat,
    LongestWord,
    MeanWordLength,
    RepeatedWords,
    StrangeWords,
    StrangeShare,
    StrangeShortWords,
    Familiarity,
    RemovedFamiliarity,
    Likeness,
    OpenEnds,
    AtLineStart,
    AtLineEnd,
}

impl Feature {
    pub const COUNT: usize = Self::AtLineEnd as usize + 1;
}

/// A value for every feature.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row(pub [f32; Feature::COUNT]);

impl Row {
    pub fn set<const N: usize>(&mut self, values: [(Feature, f32); N]) {
        for (feature, value) in values {
            self[feature] = value;
        }
    }
}

impl Index<Feature> for Row {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Row {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}

/// A ratio, unknown when there is nothing to divide by.
pub(crate) fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { UNKNOWN }
}
