//! A one-page wiki that answers the planner's queries as MediaWiki does, on a clock that never sleeps.

use std::collections::BTreeMap;

use chrono::DateTime;
use revtrust_core::History;
use revtrust_core::history::{AuthorClass, Depth, Revision, Sha1, Text};
use revtrust_source::api::{ApiError, Client, Job, Pace, Reply, Request, SharedHistory, Step, Wait};
use revtrust_source::{Target, Wanted, Wiki};
use serde_json::{Value, json};

pub type Parameters = BTreeMap<String, String>;

/// Sees each request before the wiki does, with how many came before it. It may change the wiki or answer instead.
pub type Interceptor = Box<dyn FnMut(&mut MemoryWiki, usize) -> Option<Result<Reply, String>>>;

pub struct MemoryWiki {
    pub address: Wiki,
    /// The page, with every text that is not hidden, and its authors' classes.
    pub page: History,
    /// A reply stops before its texts pass this size.
    pub reply_bytes: usize,
    /// A reply stops at this many revisions.
    pub reply_revisions: usize,
    pub latency_ms: f64,
    pub intercept: Option<Interceptor>,
    pub now: f64,
    /// Each request, with the time it was sent.
    pub requests: Vec<(f64, Parameters)>,
    pub waits: Vec<Wait>,
    pub bytes: usize,
}

pub fn ok(body: &Value) -> Reply {
    Reply { status: 200, retry_after: None, body: serde_json::to_vec(body).unwrap() }
}

pub fn parameters(request: &Request) -> Parameters {
    let form = request.body.as_deref().or(request.url.split_once('?').map(|(_, query)| query));
    form_urlencoded::parse(form.unwrap_or_default().as_bytes()).into_owned().collect()
}

impl MemoryWiki {
    pub fn new(mut page: History) -> Self {
        page.page.id = Some(7);
        Self {
            address: Wiki::at("http://wiki.test/api.php").unwrap(),
            page,
            reply_bytes: 12 << 20,
            reply_revisions: 500,
            latency_ms: 10.0,
            intercept: None,
            now: 0.0,
            requests: Vec::new(),
            waits: Vec::new(),
            bytes: 0,
        }
    }

    pub fn target(&self) -> Target {
        Target { wiki: self.address.clone(), page: Wanted::Title(self.page.page.title.clone()) }
    }

    /// Fetches the page from nothing.
    pub fn fetch(&mut self, depth: Depth) -> Result<History, ApiError> {
        let history = SharedHistory::default();
        self.run(Client::new(Pace::Interactive).fetch(&self.target(), depth, &history))?;
        Ok(history.take())
    }

    pub fn run<T>(&mut self, job: Job<T>) -> Result<T, ApiError> {
        self.run_for(usize::MAX, job).unwrap()
    }

    /// Drops the job once it wants more than this many requests.
    pub fn run_for<T>(&mut self, requests: usize, mut job: Job<T>) -> Option<Result<T, ApiError>> {
        self.requests.clear();
        loop {
            match job.next(self.now) {
                Step::Request(_) if self.requests.len() == requests => return None,
                Step::Request(request) => {
                    let reply = self.answer(&request);
                    self.bytes += reply.as_ref().map_or(0, |reply| reply.body.len());
                    self.now += self.latency_ms;
                    job.reply(self.now, reply);
                }
                Step::Wait(wait) => {
                    self.now += wait.ms;
                    self.waits.push(wait);
                }
                Step::Done(result) => return Some(result),
            }
        }
    }

    fn answer(&mut self, request: &Request) -> Result<Reply, String> {
        let asked = parameters(request);
        self.requests.push((self.now, asked.clone()));
        let mut intercept = self.intercept.take();
        let instead = intercept.as_mut().and_then(|intercept| intercept(self, self.requests.len() - 1));
        self.intercept = intercept;
        instead.unwrap_or_else(|| Ok(ok(&self.query(&asked))))
    }

    pub fn query(&self, asked: &Parameters) -> Value {
        let list = |name: &str| asked.get(name).map_or(Vec::new(), |values| values.split('|').collect());
        assert!(["revids", "ususers", "bkusers"].iter().all(|name| list(name).len() <= 50), "too many values");
        let Self { page: History { page, authors, .. }, .. } = self;
        let mut reply = json!({"query": {"general": {"lang": "en"}}});
        let found = json!([{"pageid": page.id, "ns": 0, "title": page.title}]);
        if asked.get("titles").is_some_and(|title| *title != page.title) {
            reply["query"]["pages"] = json!([{"ns": 0, "title": asked["titles"], "missing": true}]);
        } else if asked.contains_key("revids") {
            reply["query"]["pages"] = found;
            self.texts(list("revids").iter().map(|id| id.parse().unwrap()).collect(), &mut reply);
        } else if asked.contains_key("rvprop") {
            reply["query"]["pages"] = found;
            self.list(asked, &mut reply);
        }
        let class = |name: &str| authors.ids().find(|&id| authors.name(id) == name).map(|id| authors.class(id));
        let account = |name: &&str| match class(name) {
            None => json!({"name": name, "missing": true}),
            Some(AuthorClass::Blocked) => json!({"name": name, "userid": 1, "blockid": 1, "blockpartial": false}),
            Some(AuthorClass::Admin) => json!({"name": name, "userid": 1, "groups": ["sysop", "user"]}),
            Some(AuthorClass::Bot) => json!({"name": name, "userid": 1, "groups": ["bot", "user"]}),
            Some(_) => json!({"name": name, "userid": 1, "groups": ["user"]}),
        };
        reply["query"]["users"] = list("ususers").iter().map(account).collect();
        let blocked = list("bkusers").into_iter().filter(|name| class(name) == Some(AuthorClass::Blocked));
        reply["query"]["blocks"] = blocked.map(|name| json!({"user": name, "partial": false})).collect();
        reply
    }

    fn list(&self, asked: &Parameters, reply: &mut Value) {
        let revisions = self.page.revisions();
        let start = if let Some(token) = asked.get("rvcontinue") {
            token.split_once('|').map(|(time, id)| (time.parse().unwrap(), id.parse().unwrap())).unwrap()
        } else if let Some(id) = asked.get("rvstartid") {
            let start = &revisions[self.page.position(id.parse().unwrap()).unwrap()];
            (start.timestamp, start.id)
        } else {
            (
                asked.get("rvstart").map_or(i64::MAX, |it| DateTime::parse_from_rfc3339(it).unwrap().timestamp()),
                u64::MAX,
            )
        };
        let mut listed: Box<dyn Iterator<Item = &Revision>> = if asked.contains_key("rvdir") {
            Box::new(revisions.iter().filter(|it| (it.timestamp, it.id) >= start))
        } else {
            Box::new(revisions.iter().rev().filter(|it| (it.timestamp, it.id) <= start))
        };
        let limit = self.reply_revisions.min(asked["rvlimit"].parse().unwrap());
        reply["query"]["pages"][0]["revisions"] = listed.by_ref().take(limit).map(|it| self.metadata(it)).collect();
        if let Some(next) = listed.next() {
            reply["continue"] = json!({"rvcontinue": format!("{}|{}", next.timestamp, next.id), "continue": "||"});
        }
    }

    fn metadata(&self, revision: &Revision) -> Value {
        let time = DateTime::from_timestamp(revision.timestamp, 0).unwrap();
        let mut listed =
            json!({"revid": revision.id, "timestamp": time, "minor": revision.minor, "size": revision.size});
        match self.page.authors.name(revision.author) {
            "" => listed["userhidden"] = true.into(),
            name => listed["user"] = name.into(),
        }
        match &revision.comment {
            None => listed["commenthidden"] = true.into(),
            Some(comment) => listed["comment"] = comment.as_ref().into(),
        }
        match revision.text.id() {
            None => listed["sha1hidden"] = true.into(),
            Some(text) => listed["sha1"] = hex::encode(self.hash(text)).into(),
        }
        listed
    }

    /// Not SHA-1, but equal exactly for equal texts, barring a 128-bit collision.
    fn hash(&self, text: revtrust_core::history::TextId) -> Sha1 {
        use std::hash::BuildHasher;
        let hash = |seed, line: &str| foldhash::quality::FixedState::with_seed(seed).hash_one(line);
        let step = |sum: u128, line| {
            let line = self.page.texts.line(line);
            sum.wrapping_mul(0x1_0000_0000_0000_013B).wrapping_add(u128::from(hash(1, line)))
        };
        let mut bytes = [0; 20];
        bytes[4..].copy_from_slice(&self.page.texts.lines(text).into_iter().fold(1, step).to_be_bytes());
        bytes
    }

    fn texts(&self, mut ids: Vec<u64>, reply: &mut Value) {
        ids.sort_unstable();
        let (mut revisions, mut bytes) = (Vec::new(), 0);
        for id in ids {
            let Some(at) = self.page.position(id) else {
                reply["query"]["badrevids"][id.to_string()] = json!({"revid": id, "missing": true});
                continue;
            };
            bytes += self.page.revisions()[at].size.unwrap_or(0) as usize;
            if bytes > self.reply_bytes && !revisions.is_empty() {
                reply["continue"] = json!({"rvcontinue": id.to_string(), "continue": "||"});
                break;
            }
            let slot = match self.page.revisions()[at].text {
                Text::Present(text) => json!({"content": self.page.texts.text(text)}),
                Text::Hidden | Text::NotFetched => json!({"texthidden": true}),
            };
            revisions.push(json!({"revid": id, "slots": {"main": slot}}));
        }
        reply["query"]["pages"][0]["revisions"] = revisions.into();
    }
}
