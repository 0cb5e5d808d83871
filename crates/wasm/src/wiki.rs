//! Wikis: their addresses, and the jobs whose requests JavaScript sends.

use revtrust_core::history::{Depth, RevisionId};
use revtrust_source::api::{self, AuthorRecord, Fetched, Latest, LinkPlace, Progress, Rendered, Reply, Request, Wait};
use revtrust_source::{Link, Target, Wanted, Wiki};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Fallible, from_js, to_js};
use crate::history::PageHistory;

/// The `api.php` of the wiki that a Wikipedia's language code, or any address on a wiki, names.
#[wasm_bindgen(js_name = parseWiki)]
pub fn parse_wiki(typed: &str) -> Fallible<String> {
    let wiki = if typed.contains(['.', ':', '/']) { Wiki::at(typed) } else { Wiki::wikipedia(typed) }?;
    Ok(wiki.api().to_owned())
}

/// The page that a title on the `home` wiki, or an address on any wiki, names.
#[wasm_bindgen(js_name = parseTarget)]
pub fn parse_target(typed: &str, home: &str) -> Fallible<Ts<Target>> {
    to_js(&Target::parse(typed, &Wiki::at(home)?)?)
}

/// Whether Wikimedia runs a wiki.
#[wasm_bindgen(js_name = isWikimedia)]
pub fn is_wikimedia(wiki: &str) -> bool {
    Wiki::at(wiki).is_ok_and(|wiki| wiki.is_wikimedia())
}

/// The address of somewhere on a wiki. There is none unless the wiki's own is an http or https address.
#[wasm_bindgen(js_name = wikiLink)]
pub fn wiki_link(wiki: &str, link: Ts<Link>) -> Fallible<Option<String>> {
    let link = from_js(&link)?;
    Ok(Wiki::at(wiki).ok().map(|wiki| wiki.link(&link)))
}

/// Something to ask of a wiki. The first six add to the history that the job is given.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum Question {
    Fetch {
        page: Wanted,
        at: Option<RevisionId>,
        depth: Depth,
    },
    Deepen(Depth),
    Verify,
    ClassAuthors,
    TextsAround(RevisionId),
    /// The exact edit that wrote the word at this byte offset of the last version.
    FindOrigin(u32),
    Suggest(String),
    Render(RevisionId),
    AuthorRecord(String),
    LinkPlace(String),
    Latest(Vec<String>),
    RecentChanges,
}

/// The answer to the question of the same kind.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum Answer {
    Fetch(Fetched),
    Deepen(()),
    /// Whether the history changed.
    Verify(bool),
    ClassAuthors(()),
    TextsAround(()),
    FindOrigin(RevisionId),
    Suggest(Vec<String>),
    Render(Rendered),
    AuthorRecord(AuthorRecord),
    LinkPlace(LinkPlace),
    Latest(Vec<Latest>),
    RecentChanges(Vec<Latest>),
}

/// What a job needs next.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Step {
    Request { request: Request, user_agent: &'static str, timeout_ms: u32 },
    Wait { wait: Wait },
    Done { answer: Answer },
    Failed { message: String, may_pass: bool, is_gone: bool },
}

/// Starts jobs. Keep one for all of them, since they share each wiki's rate limit.
#[wasm_bindgen]
pub struct Client(api::Client);

#[wasm_bindgen]
impl Client {
    /// A client for someone who is waiting for the answers.
    pub fn interactive() -> Client {
        Self(api::Client::new(api::Pace::Interactive))
    }

    /// Starts the job that answers a question.
    pub fn start(&self, wiki: &str, question: Ts<Question>, history: &PageHistory) -> Fallible<Job> {
        let (client, wiki, history) = (&self.0, Wiki::at(wiki)?, &history.0);
        Ok(Job(match from_js(&question)? {
            Question::Fetch { page, at, depth } => {
                client.fetch_at(&Target { wiki, page }, at, depth, history).map(Answer::Fetch)
            }
            Question::Deepen(depth) => client.deepen(&wiki, depth, history).map(Answer::Deepen),
            Question::Verify => client.verify(&wiki, history).map(Answer::Verify),
            Question::ClassAuthors => client.class_authors(&wiki, history).map(Answer::ClassAuthors),
            Question::TextsAround(id) => client.texts_around(&wiki, history, vec![id]).map(Answer::TextsAround),
            Question::FindOrigin(start) => client.find_origin(&wiki, history, start).map(Answer::FindOrigin),
            Question::Suggest(prefix) => client.suggest(&wiki, &prefix).map(Answer::Suggest),
            Question::Render(revision) => client.render(&wiki, revision).map(Answer::Render),
            Question::AuthorRecord(name) => client.author_record(&wiki, &name).map(Answer::AuthorRecord),
            Question::LinkPlace(title) => client.link_place(&wiki, &title).map(Answer::LinkPlace),
            Question::Latest(titles) => client.latest(&wiki, titles).map(Answer::Latest),
            Question::RecentChanges => client.recent_changes(&wiki).map(Answer::RecentChanges),
        }))
    }
}

/// A conversation with a wiki. Freeing it cancels it. Times are those of `Date.now()`.
#[wasm_bindgen]
pub struct Job(api::Job<Answer>);

#[wasm_bindgen]
impl Job {
    /// Says what to do next. It must not be called again once the job is done or has failed.
    pub fn next(&mut self, now: f64) -> Fallible<Ts<Step>> {
        to_js(&match self.0.next(now) {
            api::Step::Request(request) => {
                Step::Request { request, user_agent: api::USER_AGENT, timeout_ms: api::TIMEOUT_MS }
            }
            api::Step::Wait(wait) => Step::Wait { wait },
            api::Step::Done(Ok(answer)) => Step::Done { answer },
            api::Step::Done(Err(error)) => Step::Failed {
                message: error.to_string(),
                may_pass: error.may_pass(),
                is_gone: matches!(error, api::ApiError::Missing(_)),
            },
        })
    }

    /// Hands over the reply to the last request.
    pub fn reply(&mut self, now: f64, status: u16, retry_after: Option<String>, body: Vec<u8>) {
        self.0.reply(now, Ok(Reply { status, retry_after, body }));
    }

    /// Says why no reply came.
    pub fn fail(&mut self, now: f64, cause: String) {
        self.0.reply(now, Err(cause));
    }

    /// How far the job has come.
    pub fn progress(&self) -> Fallible<Ts<Progress>> {
        to_js(&self.0.progress())
    }
}
