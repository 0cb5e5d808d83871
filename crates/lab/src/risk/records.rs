//! Features that the shipped model does without: whole records of users and addresses, names, and the clock.
//!
//! On a log of one page they are page-local, and on a wiki's log they are wiki-wide.

use foldhash::HashMap;
use revtrust_core::history::AuthorClass;
use revtrust_core::risk::features::UNKNOWN;

use crate::wiki::{Counts, EditLog, Known, Timing};

pub(super) const WIDTH: usize = 28;
const DAY: u32 = 86_400;

/// A revert rate in which each edit counts for less with every later one.
#[derive(Clone, Copy, Default)]
struct Lately {
    edits: f32,
    bad: f32,
}

impl Lately {
    fn add(&mut self, fading: f32) {
        *self = Self { edits: self.edits * fading + 1.0, bad: self.bad * fading };
    }
}

#[derive(Clone, Copy, Default)]
struct User {
    first_time: Option<u32>,
    last_edit: Option<usize>,
    reverted_time: Option<u32>,
    articles: u32,
    reverts: u32,
    lately: Lately,
    /// For an IP address, its wide and its narrow network.
    networks: Option<[usize; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Network {
    counts: Counts,
    reverted_time: Option<u32>,
}

/// What a log has shown so far.
pub(super) struct Records<'a> {
    log: &'a EditLog,
    known: Known<'a>,
    users: Vec<User>,
    networks: Vec<Network>,
    /// For accounts, and for IP addresses.
    climate: [Lately; 2],
}

/// The first two and the first three parts of an address: /16 and /24, or /32 and /48 for IPv6.
fn networks_of(address: &str) -> Option<[&str; 2]> {
    let mut cuts = address.match_indices(['.', ':']).skip(1).map(|(end, _)| &address[..end]);
    Some([cuts.next()?, cuts.next()?])
}

fn rate(bad: f32, edits: f32) -> f32 {
    if edits > 0.0 { (bad + 0.3) / (edits + 1.0) } else { UNKNOWN }
}

impl<'a> Records<'a> {
    pub fn new(log: &'a EditLog) -> Self {
        let mut ids = HashMap::default();
        let mut id = |network| {
            let next = ids.len();
            *ids.entry(network).or_insert(next)
        };
        let users = log.users.ids().map(|user| {
            let networks =
                networks_of(log.users.name(user)).filter(|_| log.users.class(user) == AuthorClass::Anonymous);
            User { networks: networks.map(|networks| networks.map(&mut id)), ..User::default() }
        });
        Self {
            log,
            known: Known::new(log, Timing::Causal),
            users: users.collect(),
            networks: vec![Network::default(); ids.len()],
            climate: Default::default(),
        }
    }

    /// The features of the next edit in time.
    pub fn next(&mut self, edit: usize) -> [f32; WIDTH] {
        let row = self.row(edit);
        self.add(edit);
        row
    }

    fn row(&self, edit: usize) -> [f32; WIDTH] {
        let (log, now, id) = (self.log, self.log.edits[edit].time, self.log.pair(edit).user);
        let (user, name) = (self.users[id.index()], log.users.name(id));
        let [by_user, _, together] = self.known.about(edit);
        let [wide, narrow] = user.networks.map_or_else(Default::default, |ids| ids.map(|id| self.networks[id]));
        let climate = self.climate[usize::from(user.networks.is_some())];
        let since = |time: Option<u32>| time.map_or(f32::MAX, |time| (now - time) as f32);
        let rate_of = |counts: Counts| rate(counts.bad as f32, counts.edits as f32);
        let was_reverted = |edit: usize| log.edits[edit].reverted_by().is_some_and(|by| log.edits[by].time < now);
        let in_name = |test: fn(char) -> bool| user.networks.map_or(name.matches(test).count() as f32, |_| UNKNOWN);
        [
            by_user.edits as f32,
            by_user.bad as f32,
            (by_user.edits - by_user.bad) as f32,
            rate_of(by_user),
            rate(user.lately.bad, user.lately.edits),
            user.articles as f32,
            user.reverts as f32,
            since(user.first_time),
            since(user.last_edit.map(|last| log.edits[last].time)),
            since(user.reverted_time),
            user.last_edit.map_or(UNKNOWN, |last| was_reverted(last).into()),
            (by_user.edits - together.edits) as f32,
            rate_of(Counts { edits: by_user.edits - together.edits, bad: by_user.bad - together.bad }),
            wide.counts.edits as f32,
            rate_of(wide.counts),
            since(wide.reverted_time),
            narrow.counts.edits as f32,
            rate_of(narrow.counts),
            since(narrow.reverted_time),
            name.split_once('.').and_then(|(first, _)| first.parse::<u8>().ok()).map_or(UNKNOWN, f32::from),
            rate(climate.bad, climate.edits),
            in_name(|_| true),
            in_name(char::is_numeric),
            in_name(char::is_uppercase),
            in_name(|character| !character.is_alphanumeric()),
            (now % DAY) as f32,
            ((now / DAY + 3) % 7) as f32,
            (f64::from(now) / f64::from(DAY) % 365.2425) as f32,
        ]
    }

    /// Takes in the next edit in time.
    pub fn add(&mut self, edit: usize) {
        let (log, now, id) = (self.log, self.log.edits[edit].time, self.log.pair(edit).user);
        let [.., together] = self.known.step(edit);
        if !log.is_hidden(id) {
            let user = &mut self.users[id.index()];
            user.first_time.get_or_insert(now);
            user.last_edit = Some(edit);
            user.articles += u32::from(together.edits == 0);
            user.reverts += u32::from(log.undone_by(edit).next().is_some());
            user.lately.add(0.9);
            self.climate[usize::from(user.networks.is_some())].add(0.998);
            user.networks.iter().flatten().for_each(|&network| self.networks[network].counts.edits += 1);
        }
        for undone in log.undone_by(edit).map(|undone| log.pair(undone).user).filter(|&user| !log.is_hidden(user)) {
            let user = &mut self.users[undone.index()];
            user.reverted_time = Some(now);
            user.lately.bad += 1.0;
            self.climate[usize::from(user.networks.is_some())].bad += 1.0;
            for &network in user.networks.iter().flatten() {
                self.networks[network].counts.bad += 1;
                self.networks[network].reverted_time = Some(now);
            }
        }
    }
}
