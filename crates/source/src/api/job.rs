//! A conversation with a wiki, driven from outside.
//!
//! Plans are written as `async` functions so that they read from top to bottom. There is no runtime: a plan suspends
//! only to hand a request or a pause to its caller.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::{Deserialize, Serialize};

use super::ApiError;

/// One HTTP request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Request {
    /// Where to send it.
    pub url: String,
    /// A form to POST as `application/x-www-form-urlencoded`. Without one the method is GET.
    pub body: Option<String>,
}

/// An HTTP reply of any status.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The status code.
    pub status: u16,
    /// The `Retry-After` header.
    pub retry_after: Option<String>,
    /// The body, decompressed.
    pub body: Vec<u8>,
}

/// Why the next request has to wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum WaitCause {
    /// To stay within the wiki's limits.
    Pace,
    /// The wiki asked for a pause.
    RateLimit,
    /// The wiki failed, or its reply was cut short.
    ServerError,
    /// No reply came. A browser also reports this for a refusal that lacks CORS headers.
    Unreachable,
}

/// A pause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Wait {
    /// How long, in milliseconds.
    pub ms: f64,
    /// Why.
    pub cause: WaitCause,
}

/// What a job needs next.
#[derive(Debug)]
pub enum Step<T> {
    /// Send this, then call [`Job::reply`].
    Request(Request),
    /// Pause, then ask again. Asking early gives the time that is left.
    Wait(Wait),
    /// The job is over.
    Done(Result<T, ApiError>),
}

/// How far a job has come. Bytes are estimates of what crosses the network, compressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Progress {
    /// Requests sent, retries included.
    pub requests: u32,
    /// Bytes received.
    pub bytes: u64,
    /// Revisions listed so far.
    pub listed: u32,
    /// Texts received.
    pub texts_read: u32,
    /// Texts planned so far, those received included.
    pub texts_wanted: u32,
    /// Bytes in the planned texts that have not come yet.
    pub bytes_left: u64,
}

/// Where a plan and its caller leave things for each other.
#[derive(Default)]
pub(super) struct Mailbox {
    pub now: Cell<f64>,
    pub progress: RefCell<Progress>,
    /// Requests that succeeded.
    pub answers: Cell<u32>,
    wait: Cell<Option<Wait>>,
    request: RefCell<Option<Request>>,
    reply: Cell<Option<Result<Reply, String>>>,
}

impl Mailbox {
    pub async fn send(&self, request: Request) -> Result<Reply, String> {
        self.progress.borrow_mut().requests += 1;
        self.request.replace(Some(request));
        poll_fn(|_| self.reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    /// Suspends once, to pass on a pause.
    pub async fn pause(&self, wait: Wait) {
        let mut wait = Some(wait);
        poll_fn(|_| {
            self.wait.set(wait);
            wait.take().map_or(Poll::Ready(()), |_| Poll::Pending)
        })
        .await;
    }
}

/// Work that needs requests. Dropping it cancels it. Times are milliseconds since 1970.
pub struct Job<T> {
    plan: Pin<Box<dyn Future<Output = Result<T, ApiError>>>>,
    mailbox: Rc<Mailbox>,
}

impl<T> Job<T> {
    pub(super) fn new<F>(plan: impl FnOnce(Rc<Mailbox>) -> F) -> Self
    where
        F: Future<Output = Result<T, ApiError>> + 'static,
    {
        let mailbox = Rc::default();
        Self { plan: Box::pin(plan(Rc::clone(&mailbox))), mailbox }
    }

    /// Takes in the last reply and says what to do next. It must not be called again after [`Step::Done`].
    pub fn next(&mut self, now_ms: f64) -> Step<T> {
        self.mailbox.now.set(now_ms);
        if let Poll::Ready(result) = self.plan.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return Step::Done(result);
        }
        match self.mailbox.wait.take() {
            Some(wait) => Step::Wait(wait),
            None => Step::Request(self.mailbox.request.borrow().clone().expect("a plan suspends to wait or to ask")),
        }
    }

    /// Hands over the reply to the last request, or the reason why none came.
    pub fn reply(&mut self, now_ms: f64, reply: Result<Reply, String>) {
        self.mailbox.now.set(now_ms);
        self.mailbox.reply.set(Some(reply));
    }

    /// How far the job has come.
    pub fn progress(&self) -> Progress {
        *self.mailbox.progress.borrow()
    }

    /// The same job with its result converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U + 'static) -> Job<U>
    where
        T: 'static,
    {
        let Self { plan, mailbox } = self;
        Job { plan: Box::pin(async { plan.await.map(convert) }), mailbox }
    }
}
