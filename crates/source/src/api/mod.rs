//! Plans the requests to a wiki's API. The caller sends them, one at a time, and hands back the replies.
//!
//! ```no_run
//! # use revtrust_core::history::Depth;
//! # use revtrust_source::{Target, Wiki, api::*};
//! # fn now() -> f64 { 0.0 }
//! # fn sleep(_: f64) {}
//! # fn send(_: &Request) -> Result<Reply, String> { Err(String::new()) }
//! let target = Target::parse("Wisdom", &Wiki::wikipedia("en")?)?;
//! let history = SharedHistory::default();
//! let mut job = Client::new(Pace::Interactive).fetch(&target, Depth::Quick, &history);
//! let fetched = loop {
//!     match job.next(now()) {
//!         Step::Request(request) => {
//!             let reply = send(&request);
//!             job.reply(now(), reply);
//!         }
//!         Step::Wait(wait) => sleep(wait.ms),
//!         Step::Done(result) => break result?,
//!     }
//! };
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod author_record;
mod authors;
mod connection;
mod error;
mod fetch;
mod job;
mod links;
mod listing;
mod lookups;
mod origin;
mod pace;
mod plan;
mod reply;
mod texts;

use std::cell::RefCell;
use std::rc::Rc;

use revtrust_core::History;

pub use author_record::AuthorRecord;
pub use error::ApiError;
pub use fetch::Fetched;
pub use job::{Job, Progress, Reply, Request, Step, Wait, WaitCause};
pub use links::{Count, LinkPlace, Neighbour};
pub use lookups::{Latest, Rendered};
pub use pace::Pace;

use crate::Wiki;
use connection::Connection;
use pace::Pacer;

/// How requests identify themselves: in `User-Agent`, or in `Api-User-Agent` from a browser.
pub const USER_AGENT: &str = concat!("revtrust/", env!("CARGO_PKG_VERSION"));

/// How long to wait for a reply. Wikimedia's gateway gives up after 53 s, and the rest is for the download.
pub const TIMEOUT_MS: u32 = 120_000;

/// A history that a job fills. It can be read or stored between any two calls to the job.
pub type SharedHistory = Rc<RefCell<History>>;

/// Starts jobs. Keep one for all of them, since they share each wiki's rate limit.
#[derive(Clone)]
pub struct Client {
    pacer: Rc<RefCell<Pacer>>,
}

impl Client {
    /// A client that has sent nothing yet.
    pub fn new(pace: Pace) -> Self {
        Self { pacer: Rc::new(RefCell::new(Pacer::new(pace))) }
    }

    fn start<T, F>(&self, wiki: &Wiki, work: impl FnOnce(Connection) -> F) -> Job<T>
    where
        F: Future<Output = Result<T, ApiError>> + 'static,
    {
        Job::new(|mailbox| work(Connection { wiki: wiki.clone(), mailbox, pacer: Rc::clone(&self.pacer) }))
    }
}
