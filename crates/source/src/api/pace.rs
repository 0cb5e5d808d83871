//! When the next request may go.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::{Wait, WaitCause};
use crate::Wiki;

/// Wikimedia allows an address 200 requests a minute. The rest is left for the user's other tabs.
const REQUESTS_A_MINUTE: usize = 180;
const MINUTE_MS: f64 = 60_000.0;

/// The robot policy: under five requests a second, and five seconds' rest after one that took over a second.
const ROBOT_GAP_MS: f64 = 250.0;
const ROBOT_SLOW_MS: f64 = 1000.0;
const ROBOT_REST_MS: f64 = 5000.0;

/// Who is waiting for the result. It matters only on Wikimedia's sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A person: stay within the rate limit.
    Interactive,
    /// A script: also follow the robot policy, and yield when the database lags.
    Batch,
}

pub(super) struct Pacer {
    pub pace: Pace,
    /// When the latest requests to Wikimedia went.
    sent: VecDeque<f64>,
    /// For each operator, the time before which nothing may go.
    holds: HashMap<String, (f64, WaitCause)>,
    answered: HashSet<Wiki>,
}

/// Wikimedia counts requests to all of its wikis together.
fn operator(wiki: &Wiki) -> &str {
    if wiki.is_wikimedia() { "wikimedia" } else { wiki.api() }
}

impl Pacer {
    pub fn new(pace: Pace) -> Self {
        Self { pace, sent: VecDeque::new(), holds: HashMap::default(), answered: HashSet::default() }
    }

    pub fn wait(&self, wiki: &Wiki, now: f64) -> Option<Wait> {
        let &(until, cause) = self.holds.get(operator(wiki))?;
        (until > now).then_some(Wait { ms: until - now, cause })
    }

    pub fn hold(&mut self, wiki: &Wiki, until: f64, cause: WaitCause) {
        let hold = self.holds.entry(operator(wiki).to_owned()).or_insert((until, cause));
        if until > hold.0 {
            *hold = (until, cause);
        }
    }

    /// Counts a request, and holds back the next one as the wiki's policy asks.
    pub fn record(&mut self, wiki: &Wiki, sent: f64, now: f64) {
        if !wiki.is_wikimedia() {
            return;
        }
        self.sent.push_back(sent);
        if let Some(oldest) = (self.sent.len() == REQUESTS_A_MINUTE).then(|| self.sent.pop_front()).flatten() {
            self.hold(wiki, oldest + MINUTE_MS, WaitCause::Pace);
        }
        if self.pace == Pace::Batch {
            let until = if now - sent > ROBOT_SLOW_MS { now + ROBOT_REST_MS } else { sent + ROBOT_GAP_MS };
            self.hold(wiki, until, WaitCause::Pace);
        }
    }

    /// Whether the wiki has ever answered as one. Until it has, a failure is more likely a wrong address.
    pub fn has_answered(&self, wiki: &Wiki) -> bool {
        self.answered.contains(wiki)
    }

    pub fn note_answer(&mut self, wiki: &Wiki) {
        self.answered.insert(wiki.clone());
    }
}
