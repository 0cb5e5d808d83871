//! Boosted trees on metadata alone, with and without what the rest of the wiki shows, on a split by time.

use foldhash::HashMap;
use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Reverts};
use revtrust_core::risk::features::{Evidence, Stage, UNKNOWN};
use revtrust_core::risk::{START_LOG_ODDS, sigmoid};

use super::training::SETTINGS;
use crate::boost::{Case, boost};
use crate::logistic::FitError;
use crate::metrics::Predictions;
use crate::wiki::{Counts, EditLog, Known, Split, Timing};

const LOCAL: usize = Stage::Metadata.width();
const WIDE: usize = 29;
/// The wiki's recent revert rates move this far with each edit, so they span about 500.
const CLIMATE_STEP: f32 = 0.002;
const DAY: u32 = 86_400;

/// The shipped model's metadata features, for each edit of a log.
#[derive(Default)]
pub struct PageLocal(Vec<[f32; LOCAL]>);

/// One model's result.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The threshold with the best F1 on the training edits.
    pub threshold: f64,
    /// Its predictions for the test edits.
    pub test: Predictions,
}

impl PageLocal {
    /// Adds an article, as it is added to the log.
    pub fn add(&mut self, history: &History) {
        let reverts = Reverts::find(history);
        let row = |evidence: Evidence| std::array::from_fn(|column| evidence.values(Stage::Metadata)[column]);
        self.0.extend(Evidence::of(history, &reverts, None).map(row));
    }

    /// Fits and tests trees on the page-local features, and then on those and the wiki-wide ones.
    pub fn compare(self, log: &EditLog, split: &Split) -> Result<[Trial; 2], FitError> {
        let mut wiki = WikiWide::new(log);
        split.warm_up().for_each(|edit| wiki.add(edit));
        let mut values = Vec::with_capacity((split.train().len() + split.test().len()) * (LOCAL + WIDE));
        for edit in split.train().chain(split.test()) {
            values.extend(self.0[edit]);
            values.extend(wiki.row(edit));
            wiki.add(edit);
        }
        drop(self);
        let labels = split.train().map(|edit| split.training_label(log, edit));
        let labels: Vec<bool> = labels.chain(split.test().map(|edit| log.edits[edit].is_bad())).collect();
        let train = split.train().len();
        if labels[..train].iter().all(|&label| label == labels[0]) {
            return Err(FitError::OneOutcome);
        }
        Ok([LOCAL, LOCAL + WIDE].map(|width| {
            let rows: Vec<&[f32]> = values.chunks(LOCAL + WIDE).map(|row| &row[..width]).collect();
            let case = |(&values, &outcome)| Case { values, start: START_LOG_ODDS, outcome };
            let forest =
                boost(rows[..train].iter().zip(&labels).map(case).collect(), &SETTINGS[Stage::Metadata as usize]);
            let chances =
                forest.log_odds(&rows).into_iter().map(|log_odds| sigmoid((START_LOG_ODDS + log_odds).into()));
            let mut cases = chances.zip(labels.iter().copied());
            let threshold = cases.by_ref().take(train).collect::<Predictions>().best_threshold();
            Trial { threshold, test: cases.collect() }
        }))
    }
}

#[derive(Clone, Copy, Default)]
struct User {
    first_time: Option<u32>,
    last_edit: Option<usize>,
    last_reverted_time: Option<u32>,
    articles: u32,
    reverts: u32,
    /// Bad edits and all edits, each fading by a tenth with every later edit.
    lately: [f32; 2],
}

/// What the whole wiki has shown so far.
struct WikiWide<'a> {
    log: &'a EditLog,
    known: Known<'a>,
    users: Vec<User>,
    /// For each user with an IP address, its wide and its narrow network, as indices into `network_counts`.
    networks: Vec<Option<[usize; 2]>>,
    network_counts: Vec<Counts>,
    /// When an edit from each network was last reverted.
    network_reverted: Vec<Option<u32>>,
    /// The share of recent edits reverted, for named and for anonymous users.
    climate: [f32; 2],
}

/// The first two and the first three parts of an address: /16 and /24, or /32 and /48 for IPv6.
fn networks_of(address: &str) -> Option<[&str; 2]> {
    let mut cuts = address.match_indices(['.', ':']).skip(1).map(|(end, _)| &address[..end]);
    Some([cuts.next()?, cuts.next()?])
}

impl<'a> WikiWide<'a> {
    fn new(log: &'a EditLog) -> Self {
        let mut ids = HashMap::default();
        let mut id = |network| {
            let next = ids.len();
            *ids.entry(network).or_insert(next)
        };
        let networks = log.users.ids().map(|user| {
            let is_anonymous = log.users.class(user) == AuthorClass::Anonymous;
            Some(networks_of(log.users.name(user)).filter(|_| is_anonymous)?.map(&mut id))
        });
        Self {
            log,
            known: Known::new(log, Timing::Causal),
            users: vec![User::default(); log.users.len()],
            networks: networks.collect(),
            network_counts: vec![Counts::default(); ids.len()],
            network_reverted: vec![None; ids.len()],
            climate: [0.0; 2],
        }
    }

    fn row(&self, edit: usize) -> [f32; WIDE] {
        let (log, now, id) = (self.log, self.log.edits[edit].time, self.log.pair(edit).user.index());
        let user = self.users[id];
        let name = self.networks[id].is_none().then(|| log.users.name(log.pair(edit).user));
        let [by_user, on_article, together] = self.known.about(edit);
        let [wide, narrow] =
            self.networks[id].map_or_else(Default::default, |ids| ids.map(|id| self.network_counts[id]));
        let since = |time: Option<u32>| time.map_or(f32::MAX, |time| (now - time) as f32);
        let rate = |counts: Counts| {
            if counts.edits > 0 { (counts.bad as f32 + 0.3) / (counts.edits as f32 + 1.0) } else { UNKNOWN }
        };
        let last_was_reverted = |last: usize| log.edits[last].reverted_by().is_some_and(|by| log.edits[by].time < now);
        [
            by_user.edits as f32,
            by_user.bad as f32,
            (by_user.edits - by_user.bad) as f32,
            rate(by_user),
            user.articles as f32,
            user.reverts as f32,
            since(user.first_time),
            since(user.last_edit.map(|last| log.edits[last].time)),
            since(user.last_reverted_time),
            user.last_edit.map_or(UNKNOWN, |last| last_was_reverted(last).into()),
            (by_user.edits - together.edits) as f32,
            rate(Counts { edits: by_user.edits - together.edits, bad: by_user.bad - together.bad }),
            together.edits as f32,
            rate(together),
            on_article.edits as f32,
            rate(on_article),
            wide.edits as f32,
            rate(wide),
            narrow.edits as f32,
            rate(narrow),
            since(self.networks[id].and_then(|[wide, _]| self.network_reverted[wide])),
            since(self.networks[id].and_then(|[_, narrow]| self.network_reverted[narrow])),
            (user.lately[0] + 0.3) / (user.lately[1] + 1.0),
            self.climate[usize::from(self.networks[id].is_some())],
            name.map_or(UNKNOWN, |name| name.chars().count() as f32),
            name.map_or(UNKNOWN, |name| name.matches(char::is_numeric).count() as f32),
            (now % DAY) as f32,
            ((now / DAY + 3) % 7) as f32,
            (f64::from(now) / f64::from(DAY) % 365.2425) as f32,
        ]
    }

    fn add(&mut self, edit: usize) {
        let (log, now, id) = (self.log, self.log.edits[edit].time, self.log.pair(edit).user);
        if !log.is_hidden(id) {
            let [.., together] = self.known.about(edit);
            let user = &mut self.users[id.index()];
            user.first_time.get_or_insert(now);
            user.last_edit = Some(edit);
            user.lately = [user.lately[0] * 0.9, user.lately[1] * 0.9 + 1.0];
            user.articles += u32::from(together.edits == 0);
            user.reverts += u32::from(log.undone_by(edit).next().is_some());
        }
        self.networks[id.index()].iter().flatten().for_each(|&network| self.network_counts[network].edits += 1);
        self.climate[usize::from(self.networks[id.index()].is_some())] *= 1.0 - CLIMATE_STEP;
        for undone in log.undone_by(edit).map(|undone| log.pair(undone).user).filter(|&user| !log.is_hidden(user)) {
            self.users[undone.index()].last_reverted_time = Some(now);
            self.users[undone.index()].lately[0] += 1.0;
            self.climate[usize::from(self.networks[undone.index()].is_some())] += CLIMATE_STEP;
            for &network in self.networks[undone.index()].iter().flatten() {
                self.network_reverted[network] = Some(now);
            }
            self.networks[undone.index()].iter().flatten().for_each(|&network| self.network_counts[network].bad += 1);
        }
        self.known.add(edit);
    }
}
