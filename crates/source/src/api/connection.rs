//! One request, with its pacing and retries.

use std::cell::RefCell;
use std::rc::Rc;

use chrono::DateTime;
use serde_json::Value;

use super::job::Mailbox;
use super::pace::Pacer;
use super::reply::text;
use super::{ApiError, Pace, Reply, Request, WaitCause};
use crate::{Wiki, limits};

/// Doubling pauses from one second, this many retries outlast a rate limit's minute even when a browser hides the 429.
const RETRIES: u32 = 6;
/// Retries for an address that has never answered, so that a mistake shows within seconds.
const FIRST_CONTACT_RETRIES: u32 = 2;
/// A longer `Retry-After` ends the job, which says when to come back.
const LONGEST_WAIT_MS: f64 = 600_000.0;
/// Longer queries go as a form, because servers cap the length of an address.
const LONGEST_QUERY: usize = 4000;
/// About how much gzip shrinks wikitext in JSON.
pub(super) const COMPRESSION: u64 = 3;

/// The parameters of an API request.
#[derive(Clone)]
pub(super) struct Query(Vec<(String, String)>);

impl Query {
    pub fn new(fixed: &[(&str, &str)]) -> Self {
        let mut query = Self(Vec::new());
        query.set_all(&[("action", "query"), ("format", "json"), ("formatversion", "2"), ("origin", "*")]);
        query.set_all(fixed);
        query
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.0.retain(|(known, _)| known != name);
        self.0.push((name.to_owned(), value.to_owned()));
    }

    pub fn set_all(&mut self, pairs: &[(&str, &str)]) {
        for (name, value) in pairs {
            self.set(name, value);
        }
    }

    /// The query for the rest of a reply, if there is more.
    pub fn continued(&self, reply: &Value) -> Option<Self> {
        let mut next = self.clone();
        for (name, value) in reply["continue"].as_object()? {
            next.set(name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        }
        Some(next)
    }
}

/// A failed attempt.
enum Failure {
    Final(ApiError),
    Passing(WaitCause, ApiError),
}

/// A plan's line to one wiki.
#[derive(Clone)]
pub(super) struct Connection {
    pub wiki: Wiki,
    pub mailbox: Rc<Mailbox>,
    pub pacer: Rc<RefCell<Pacer>>,
}

impl Connection {
    /// Asks the Action API.
    pub async fn ask(&self, query: &Query) -> Result<Value, ApiError> {
        let mut form = form_urlencoded::Serializer::new(String::new());
        form.extend_pairs(&query.0);
        if self.pacer.borrow().pace == Pace::Batch {
            form.append_pair("maxlag", "5");
        }
        let (api, form) = (self.wiki.api(), form.finish());
        self.send(if form.len() <= LONGEST_QUERY {
            Request { url: format!("{api}?{form}"), body: None }
        } else {
            // MediaWiki looks for `origin` in the address.
            Request { url: format!("{api}?origin=*"), body: Some(form) }
        })
        .await
    }

    /// Sends a request until it is answered with JSON, or there is no more hope of that.
    async fn send(&self, request: Request) -> Result<Value, ApiError> {
        let mut retries = 0;
        loop {
            let outcome = self.send_once(request.clone()).await;
            let now = self.mailbox.now.get();
            let asked_for = outcome.as_ref().ok().and_then(|reply| retry_after_ms(reply.retry_after.as_deref()?, now));
            let (cause, error) = match self.judge(outcome) {
                Ok(reply) => {
                    self.mailbox.answers.update(|answers| answers + 1);
                    return Ok(reply);
                }
                Err(Failure::Final(error)) => return Err(error),
                Err(Failure::Passing(cause, error)) => (cause, error),
            };
            let is_first_contact = cause == WaitCause::Unreachable && !self.pacer.borrow().has_answered(&self.wiki);
            // Wikimedia asks for five seconds or more where it names no time.
            let first_pause = if self.wiki.is_wikimedia() && !is_first_contact { 5000.0 } else { 1000.0 };
            let back_off = f64::min(first_pause * f64::from(1 << retries), 60_000.0);
            let pause = asked_for.map_or(back_off, |asked| asked.max(1000.0));
            let is_hopeless = retries >= if is_first_contact { FIRST_CONTACT_RETRIES } else { RETRIES };
            if pause > LONGEST_WAIT_MS || (is_hopeless && cause == WaitCause::RateLimit) {
                return Err(ApiError::RateLimited((pause / 1000.0).ceil() as u32));
            } else if is_hopeless {
                return Err(error);
            }
            self.pacer.borrow_mut().hold(&self.wiki, now + pause, cause);
            retries += 1;
        }
    }

    /// Sends a request that the job can do without.
    pub async fn try_once(&self, request: Request) -> Option<Value> {
        self.judge(self.send_once(request).await).ok()
    }

    async fn send_once(&self, request: Request) -> Result<Reply, String> {
        let wait = || self.pacer.borrow().wait(&self.wiki, self.mailbox.now.get());
        while let Some(wait) = wait() {
            self.mailbox.pause(wait).await;
        }
        let sent = self.mailbox.now.get();
        let outcome = self.mailbox.send(request).await;
        self.pacer.borrow_mut().record(&self.wiki, sent, self.mailbox.now.get());
        outcome.inspect(|reply| self.mailbox.progress.borrow_mut().bytes += reply.body.len() as u64 / COMPRESSION)
    }

    fn judge(&self, outcome: Result<Reply, String>) -> Result<Value, Failure> {
        let failing = |problem: String| Failure::Passing(WaitCause::ServerError, ApiError::Failing(problem));
        let limited = Failure::Passing(WaitCause::RateLimit, ApiError::RateLimited(0));
        let reply = outcome.map_err(|cause| {
            Failure::Passing(WaitCause::Unreachable, ApiError::Unreachable { api: self.wiki.api().to_owned(), cause })
        })?;
        let status = format!("HTTP status {}", reply.status);
        match reply.status {
            200 => {}
            429 => return Err(limited),
            408 | 500.. => return Err(failing(status)),
            404 | 405 | 410 => return Err(Failure::Final(self.not_an_api())),
            _ => return Err(Failure::Final(ApiError::Refused(status))),
        }
        if reply.body.len() as u64 > limits::REPLY_BYTES {
            return Err(Failure::Final(ApiError::ReplyTooLarge));
        }
        // A stray byte-order mark in a wiki's settings file ends up before every reply.
        let body = reply.body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&reply.body);
        let value: Value = match serde_json::from_slice(body) {
            Ok(value) => value,
            Err(error) if error.is_eof() => return Err(failing("its replies are cut short".to_owned())),
            Err(_) if self.pacer.borrow().has_answered(&self.wiki) => {
                return Err(failing("its replies are not JSON".to_owned()));
            }
            Err(_) => return Err(Failure::Final(self.not_an_api())),
        };
        self.pacer.borrow_mut().note_answer(&self.wiki);
        let (code, info) = (text(&value["error"]["code"]), text(&value["error"]["info"]));
        let problem = format!("{} ({code:.80})", info.chars().take(300).collect::<String>());
        match code {
            "" => Ok(value),
            "maxlag" | "ratelimited" => Err(limited),
            _ if code == "readonly" || code.starts_with("internal_api_error") || code.contains("timeout") => {
                Err(failing(problem))
            }
            _ => Err(Failure::Final(ApiError::Refused(problem))),
        }
    }

    pub fn not_an_api(&self) -> ApiError {
        ApiError::NotAnApi(self.wiki.api().to_owned())
    }
}

/// `Retry-After` holds seconds or a date.
fn retry_after_ms(header: &str, now: f64) -> Option<f64> {
    let seconds = header.trim().parse::<u32>().map(|seconds| f64::from(seconds) * 1000.0);
    seconds.ok().or_else(|| Some(DateTime::parse_from_rfc2822(header).ok()?.timestamp_millis() as f64 - now))
}
