//! Features from authors, times, sizes and the reverts seen so far.

use super::feature::share;
use super::{Feature as F, RECENT_EDITS, Row, UNKNOWN};
use crate::history::{AuthorClass, AuthorId, History, REVERT_RADIUS, Recurrence, Reverts};

/// What has become of an edit so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Standing,
    Reverted,
    Withdrawn,
}

/// The kinds of author whose revert rates are kept apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Anonymous,
    /// Has an account, and no kept edit here before this run.
    Newcomer,
    Regular,
}

struct Author {
    class: AuthorClass,
    is_bot: bool,
    latest: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Record {
    kept: f32,
    reverted: f32,
}

struct Past {
    author: AuthorId,
    size: f32,
    growth: f32,
    group: Group,
    fate: Fate,
    run_start: usize,
    /// The author's last edit before this run.
    before_run: Option<usize>,
    /// The first position with this text.
    original: usize,
    record: Record,
    /// Consecutive edits up to this one whose authors had no kept edit here.
    unvetted: usize,
}

/// Runs begun, and those of them reverted, for each [`Group`].
type Tally = [[u32; 2]; 3];

pub(super) struct Reader<'a> {
    history: &'a History,
    reverts: &'a Reverts,
    authors: Vec<Author>,
    past: Vec<Past>,
    /// The tally of everything before each position.
    tallies: Vec<Tally>,
    last_revert: Option<usize>,
    last_anonymous: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(history: &'a History, reverts: &'a Reverts) -> Self {
        let author = |id| Author {
            class: AuthorClass::of_name(history.authors.name(id)),
            is_bot: history.authors.is_named_like_bot(id),
            latest: None,
        };
        Self {
            history,
            reverts,
            authors: history.authors.ids().map(author).collect(),
            past: Vec::with_capacity(history.revisions().len()),
            tallies: vec![Tally::default()],
            last_revert: None,
            last_anonymous: None,
        }
    }

    /// Fills in the next position's features, and returns where its run starts.
    #[inline(never)]
    pub fn read(&mut self, at: usize, row: &mut Row) -> usize {
        let revision = &self.history.revisions()[at];
        let author = &self.authors[revision.author.index()];
        // Hidden names may be different people, so they have neither runs nor records.
        let latest = author.latest.filter(|_| author.class != AuthorClass::Unknown);
        let (run_start, before_run) = match latest {
            Some(latest) if latest + 1 == at => (self.past[latest].run_start, self.past[latest].before_run),
            _ => (at, latest),
        };
        let record = self.read_author(at, before_run, row);
        // An edit of unknown size is taken to have changed nothing.
        let size = revision.size.map_or(self.past.last().map_or(0.0, |last| last.size), |size| size as f32);
        let is_new = self.reverts.recurrence(at) == Recurrence::New;
        let edit = Past {
            author: revision.author,
            size,
            growth: self.growth(at, size),
            group: match author.class {
                AuthorClass::Anonymous => Group::Anonymous,
                _ if record.kept == 0.0 => Group::Newcomer,
                _ => Group::Regular,
            },
            fate: Fate::Standing,
            run_start,
            before_run,
            original: self.reverts.same_as(at).map_or(at, |earlier| self.past[earlier].original),
            record,
            unvetted: if is_new && record.kept == 0.0 {
                self.past.last().map_or(0, |last| last.unvetted) + 1
            } else {
                0
            },
        };
        row.set([(F::Anonymous, (edit.group == Group::Anonymous).into()), (F::BotName, author.is_bot.into())]);
        self.read_edit(at, &edit, row);
        self.read_previous(&edit, row);
        self.read_page(at, &edit, row);
        self.remember(at, edit);
        run_start
    }

    /// The bytes gained since just before a position.
    fn growth(&self, from: usize, size: f32) -> f32 {
        from.checked_sub(1).map_or(UNKNOWN, |before| size - self.past[before].size)
    }

    fn seconds(&self, from: usize, to: usize) -> f32 {
        let revisions = self.history.revisions();
        revisions[to].timestamp.saturating_sub(revisions[from].timestamp) as f32
    }

    fn seconds_since(&self, earlier: Option<usize>, at: usize) -> f32 {
        earlier.filter(|earlier| at - earlier <= RECENT_EDITS).map_or(f32::MAX, |earlier| self.seconds(earlier, at))
    }

    fn read_author(&self, at: usize, before_run: Option<usize>, row: &mut Row) -> Record {
        let step_back = |&earlier: &usize| {
            let edit = &self.past[earlier];
            if edit.run_start < earlier { Some(earlier - 1) } else { edit.before_run }
        };
        let (mut record, mut withdrawn, mut reverts, mut first) = (Record::default(), 0.0, 0.0, None);
        for earlier in std::iter::successors(before_run, step_back).take_while(|earlier| at - earlier <= RECENT_EDITS) {
            match self.past[earlier].fate {
                Fate::Standing => record.kept += 1.0,
                Fate::Reverted => record.reverted += 1.0,
                Fate::Withdrawn => withdrawn += 1.0,
            }
            reverts += f32::from(self.reverts.is_revert(earlier));
            first = Some(earlier);
        }
        row.set([
            (F::AuthorKept, record.kept),
            (F::AuthorReverted, record.reverted),
            (F::AuthorRevertedShare, share(record.reverted, record.kept + record.reverted)),
            (F::AuthorSelfReverted, withdrawn),
            (F::AuthorReverts, reverts),
            (F::SecondsSinceAuthor, self.seconds_since(before_run, at)),
        ]);
        if let Some((first, last)) = first.zip(before_run) {
            row.set([
                (F::AuthorLastReverted, (self.past[last].fate == Fate::Reverted).into()),
                (F::EditsSinceAuthor, (at - last) as f32),
                (F::AuthorTenure, self.seconds(first, at)),
            ]);
        }
        record
    }

    fn read_edit(&self, at: usize, edit: &Past, row: &mut Row) {
        let nearby = &self.past[at.saturating_sub(REVERT_RADIUS)..];
        let is_like = |other: &Past| {
            other.fate == Fate::Reverted && (other.growth - edit.growth).abs() <= edit.growth.abs() / 20.0
        };
        let restored = self.reverts.same_as(at).filter(|earlier| at - earlier <= RECENT_EDITS);
        row.set([
            (F::Growth, edit.growth),
            (F::RunGrowth, self.growth(edit.run_start, edit.size)),
            (F::RunLength, (at - edit.run_start) as f32),
            (F::RunSeconds, self.seconds(edit.run_start, at)),
            (F::RevertDepth, restored.map_or(UNKNOWN, |earlier| (at - earlier - 1) as f32)),
            (F::GrowthLikeReverted, (edit.growth.abs() > 4.0 && nearby.iter().any(is_like)).into()),
        ]);
        if let Some(earlier) = restored {
            row.set([
                (F::SelfRevert, (earlier + 1 >= edit.run_start).into()),
                (F::RestoresReverted, (self.past[edit.original].fate == Fate::Reverted).into()),
            ]);
        }
        if let Some(&Past { size: before, .. }) = self.past.last() {
            let standing = nearby.iter().filter(|other| other.fate == Fate::Standing).map(|other| other.size);
            let (sum, count) = standing.fold((0.0, 0.0), |(sum, count), size| (sum + size, count + 1.0));
            let usual = if count > 0.0 { sum / count } else { before };
            row.set([
                (F::Size, before),
                (F::RelativeGrowth, edit.growth / (before + 1.0)),
                (F::SizeOverUsual, edit.size / (usual + 1.0)),
            ]);
            if let Some(earlier) = edit.run_start.checked_sub(1).map(|previous| self.past[previous].run_start) {
                let (gap, left) =
                    (self.growth(earlier, self.past[edit.run_start - 1].size), self.growth(earlier, edit.size));
                if gap > UNKNOWN {
                    row[F::SizeGapClosed] = (left.abs() + 1.0) / (gap.abs() + 1.0);
                }
            }
        }
    }

    fn read_previous(&self, edit: &Past, row: &mut Row) {
        let Some(at) = edit.run_start.checked_sub(1) else { return };
        let previous = &self.past[at];
        row.set([
            (F::Pause, self.seconds(at, edit.run_start)),
            (F::PreviousPause, self.seconds_since(previous.run_start.checked_sub(1), at)),
            (F::PreviousAnonymous, (previous.group == Group::Anonymous).into()),
            (F::PreviousRevert, self.reverts.is_revert(at).into()),
            (F::PreviousGrowth, self.growth(previous.run_start, previous.size)),
            (F::PreviousAuthorKept, previous.record.kept),
            (F::PreviousAuthorReverted, previous.record.reverted),
            (F::UnvettedBefore, previous.unvetted.min(REVERT_RADIUS) as f32),
        ]);
    }

    fn read_page(&self, at: usize, edit: &Past, row: &mut Row) {
        use Group::{Anonymous, Newcomer, Regular};
        const ALL: &[Group] = &[Anonymous, Newcomer, Regular];
        let count = |edits: usize, groups: &[Group], column: usize| {
            let (now, then) = (&self.tallies[at], &self.tallies[at.saturating_sub(edits)]);
            groups.iter().map(|&group| now[group as usize][column] - then[group as usize][column]).sum::<u32>() as f32
        };
        // Two imagined runs, a tenth of them reverted, steady the rates of a short history.
        let rate = |edits, groups| (count(edits, groups, 1) + 0.2) / (count(edits, groups, 0) + 2.0);
        let anonymous = |edits| share(count(edits, &[Anonymous], 0), count(edits, ALL, 0));
        let pace = |edits: usize| share(self.seconds(at.saturating_sub(edits), at), at.min(edits) as f32);
        let (peers, others): (&[Group], &[Group]) =
            if edit.group == Anonymous { (&ALL[..1], &ALL[1..]) } else { (&ALL[1..], &ALL[..1]) };
        row.set([
            (F::PageEdits, at.min(RECENT_EDITS) as f32),
            (F::Pace8, pace(8)),
            (F::PaceAll, pace(RECENT_EDITS)),
            (F::Reverted8, rate(8, ALL)),
            (F::Reverted32, rate(32, ALL)),
            (F::RevertedAll, rate(RECENT_EDITS, ALL)),
            (F::PeersReverted32, rate(32, peers)),
            (F::PeersReverted128, rate(128, peers)),
            (F::PeersRevertedAll, rate(RECENT_EDITS, peers)),
            (F::NewcomersRevertedAll, rate(RECENT_EDITS, &[Newcomer])),
            (F::OthersRevertedAll, rate(RECENT_EDITS, others)),
            (F::Anonymous32, anonymous(32)),
            (F::AnonymousAll, anonymous(RECENT_EDITS)),
            (F::SecondsSinceRevert, self.seconds_since(self.last_revert, at)),
            (F::SecondsSinceAnonymous, self.seconds_since(self.last_anonymous, at)),
        ]);
    }

    fn remember(&mut self, at: usize, edit: Past) {
        if let Recurrence::Revert(restored) = self.reverts.recurrence(at) {
            self.last_revert = Some(at);
            for (undone, earlier) in self.past.iter_mut().enumerate().skip(restored + 1) {
                if earlier.fate != Fate::Standing {
                    continue;
                }
                earlier.fate = if earlier.author == edit.author { Fate::Withdrawn } else { Fate::Reverted };
                if earlier.run_start == undone && !self.reverts.is_revert(undone) {
                    self.tallies[undone + 1..].iter_mut().for_each(|tally| tally[earlier.group as usize][1] += 1);
                }
            }
        }
        if edit.group == Group::Anonymous {
            self.last_anonymous = Some(at);
        }
        let mut tally = self.tallies[at];
        tally[edit.group as usize][0] += u32::from(edit.run_start == at && !self.reverts.is_revert(at));
        self.tallies.push(tally);
        self.authors[edit.author.index()].latest = Some(at);
        self.past.push(edit);
    }
}
