//! Sends the planner's requests.

use std::cell::{Cell, OnceCell, RefCell};
use std::io::{self, IsTerminal, Read};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use revtrust_core::History;
use revtrust_core::history::{Depth, RevisionId};
use revtrust_source::api::{self, Client, Job, Pace, Reply, Request, SharedHistory, Step, WaitCause};
use revtrust_source::{Target, Wiki, limits};
use ureq::Agent;

use crate::plural::count;
use crate::{choice, console};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[command(next_help_heading = "Fetching")]
pub struct WikiArgs {
    /// The Wikipedia that titles belong to
    #[arg(long, value_name = "CODE", default_value = "en", value_parser = Wiki::wikipedia)]
    lang: Wiki,
    /// The api.php of any MediaWiki, instead
    #[arg(long, value_name = "URL", value_parser = Wiki::at)]
    api: Option<Wiki>,
    /// How much to fetch: the newest 1,000 revisions, all that lasted, or every text
    #[arg(long, default_value = "standard", value_parser = choice::one_of::<Depth>(&["quick", "standard", "complete"]))]
    depth: Depth,
    /// An e-mail or web address for the wiki's operators. Wikimedia allows 20 times as many requests with one
    #[arg(long, value_name = "ADDRESS", env = "REVTRUST_CONTACT", value_parser = parse_contact)]
    contact: Option<String>,
}

fn parse_contact(contact: &str) -> Result<String, &'static str> {
    let fits_header = contact.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
    if fits_header { Ok(contact.to_owned()) } else { Err("only printable ASCII fits in a User-Agent header") }
}

impl WikiArgs {
    /// The wiki that a bare title belongs to.
    pub fn home(&self) -> &Wiki {
        self.api.as_ref().unwrap_or(&self.lang)
    }
}

/// A line to any wiki.
pub struct Fetcher<'a> {
    args: &'a WikiArgs,
    client: Client,
    agent: OnceCell<Agent>,
    has_asked_for_contact: Cell<bool>,
}

impl<'a> Fetcher<'a> {
    /// A run counts as a batch unless someone at a terminal waits for one page.
    pub fn new(args: &'a WikiArgs, pages: usize) -> Self {
        let pace = if pages == 1 && io::stderr().is_terminal() { Pace::Interactive } else { Pace::Batch };
        Self { args, client: Client::new(pace), agent: OnceCell::new(), has_asked_for_contact: Cell::new(false) }
    }

    pub fn fetch(&self, label: &str, target: &Target, at: Option<RevisionId>) -> Result<History> {
        let history = SharedHistory::default();
        self.run(label, &target.wiki, self.client.fetch_at(target, at, self.args.depth, &history))?;
        Ok(history.take())
    }

    /// Classes the authors of a page from a file. A file is not trusted to choose any host but Wikimedia's.
    pub fn look_up_authors(&self, history: History) -> Result<History> {
        let own = history.page.wiki.as_deref().and_then(|api| Wiki::at(api).ok()).filter(Wiki::is_wikimedia);
        let wiki =
            self.args.api.clone().or(own).context("the file is not from a Wikimedia wiki; name its wiki with --api")?;
        let (title, history) = (history.page.title.clone(), Rc::new(RefCell::new(history)));
        self.run(&title, &wiki, self.client.class_authors(&wiki, &history))?;
        Ok(history.take())
    }

    fn run<T>(&self, label: &str, wiki: &Wiki, mut job: Job<T>) -> Result<T> {
        if wiki.is_wikimedia() && self.args.contact.is_none() && !self.has_asked_for_contact.replace(true) {
            console::note("Wikimedia allows 10 requests a minute without a contact address, and 200 with --contact");
        }
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() * 1000.0;
        let line = console::progress(label, "{msg}");
        loop {
            match job.next(now()) {
                Step::Request(request) => {
                    let api::Progress { listed, texts_read, texts_wanted, bytes_left, .. } = job.progress();
                    let megabytes = bytes_left.div_ceil(1_000_000);
                    line.set_message(format!(
                        "{}, {texts_read} of {}, {megabytes} MB to go",
                        count(listed, "revision"),
                        count(texts_wanted, "text")
                    ));
                    let reply = self.send(&request).map_err(|error| error.to_string());
                    job.reply(now(), reply);
                }
                Step::Wait(wait) => {
                    let seconds = (wait.ms / 1000.0).ceil();
                    let why = match wait.cause {
                        WaitCause::Pace => "keeping to the wiki's limits",
                        WaitCause::RateLimit => "the wiki asks for a pause",
                        WaitCause::ServerError => "the wiki failed",
                        WaitCause::Unreachable => "no reply",
                    };
                    // A terminal counts down. A log gets one line for each pause that was not planned.
                    line.set_message(format!("{why}; going on in {seconds} s"));
                    if line.is_hidden() && wait.cause != WaitCause::Pace {
                        console::note(&format!("{label}: {}", line.message()));
                    }
                    let ms = if line.is_hidden() { wait.ms } else { wait.ms.min(1000.0) };
                    std::thread::sleep(Duration::from_millis(ms.ceil() as u64));
                }
                Step::Done(result) => return Ok(result?),
            }
        }
    }

    fn send(&self, request: &Request) -> Result<Reply> {
        let agent = self.agent.get_or_init(|| {
            #[allow(deprecated, reason = "requests hold nothing secret, so post-quantum key exchange is no loss")]
            rustls::crypto::ring::default_provider().install_default().ok();
            let contact = self.args.contact.as_ref().map_or_else(String::new, |contact| format!(" ({contact})"));
            Agent::config_builder()
                .user_agent(format!("{}{contact}", api::USER_AGENT))
                .http_status_as_error(false)
                .timeout_connect(Some(CONNECT_TIMEOUT))
                .timeout_global(Some(Duration::from_millis(api::TIMEOUT_MS.into())))
                .build()
                .new_agent()
        });
        let response = match &request.body {
            Some(form) => agent.post(&request.url).content_type("application/x-www-form-urlencoded").send(form)?,
            None => agent.get(&request.url).call()?,
        };
        let retry_after = response.headers().get("retry-after").and_then(|it| Some(it.to_str().ok()?.to_owned()));
        let mut reply = Reply { status: response.status().as_u16(), retry_after, body: Vec::new() };
        response.into_body().into_reader().take(limits::REPLY_BYTES + 1).read_to_end(&mut reply.body)?;
        Ok(reply)
    }
}
