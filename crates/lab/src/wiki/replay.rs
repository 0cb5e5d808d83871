//! The temporal user-article graph: what was known of each user, article and pair at each moment.

use super::EditLog;

/// Some edits, and how many of them are known to be bad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// All edits.
    pub edits: u32,
    /// Those reverted.
    pub bad: u32,
}

impl Counts {
    /// The share of edits that were reverted, or zero with no edits.
    pub fn bad_rate(self) -> f64 {
        f64::from(self.bad) / f64::from(self.edits.max(1))
    }

    /// The share of edits that stand, or zero with no edits.
    pub fn good_rate(self) -> f64 {
        f64::from(self.edits - self.bad) / f64::from(self.edits.max(1))
    }
}

/// When an edit starts to count as bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// When it is reverted.
    Causal,
    /// As soon as it is saved, which leaks the future into later edits' features.
    Hindsight,
}

/// The counts after some of a log's edits.
#[derive(Clone, Debug)]
pub struct Known<'a> {
    log: &'a EditLog,
    timing: Timing,
    /// For each user.
    pub users: Vec<Counts>,
    /// For each article.
    pub articles: Vec<Counts>,
    /// For each pair.
    pub pairs: Vec<Counts>,
}

impl<'a> Known<'a> {
    /// Before any edit.
    pub fn new(log: &'a EditLog, timing: Timing) -> Self {
        let none = |rows| vec![Counts::default(); rows];
        Self {
            log,
            timing,
            users: none(log.users.len()),
            articles: none(log.titles.len()),
            pairs: none(log.pairs.len()),
        }
    }

    /// After every edit.
    pub fn at_end(log: &'a EditLog) -> Self {
        let mut known = Self::new(log, Timing::Hindsight);
        (0..log.edits.len()).for_each(|edit| known.add(edit));
        known
    }

    /// The counts so far for an edit's user, its article, and the two together.
    pub fn about(&self, edit: usize) -> [Counts; 3] {
        let pair = self.log.pair(edit);
        let pairs = self.pairs[self.log.edits[edit].pair as usize];
        [self.users[pair.user.index()], self.articles[pair.article as usize], pairs]
    }

    /// Takes in the next edit, and returns what was known [`about`](Self::about) it.
    pub fn step(&mut self, edit: usize) -> [Counts; 3] {
        let before = self.about(edit);
        self.add(edit);
        before
    }

    /// Takes in the next edit.
    pub fn add(&mut self, edit: usize) {
        let log = self.log;
        let is_bad = self.timing == Timing::Hindsight && log.edits[edit].is_bad();
        self.count(edit, Counts { edits: 1, bad: is_bad.into() });
        if self.timing == Timing::Causal {
            log.undone_by(edit).for_each(|undone| self.count(undone, Counts { edits: 0, bad: 1 }));
        }
    }

    fn count(&mut self, edit: usize, more: Counts) {
        let add =
            |counts: &mut Counts| *counts = Counts { edits: counts.edits + more.edits, bad: counts.bad + more.bad };
        let pair = self.log.pair(edit);
        add(&mut self.articles[pair.article as usize]);
        if !self.log.is_hidden(pair.user) {
            add(&mut self.users[pair.user.index()]);
            add(&mut self.pairs[self.log.edits[edit].pair as usize]);
        }
    }
}
