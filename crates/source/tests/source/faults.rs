//! Pacing, retries and giving up.

use revtrust_core::history::Depth;
use revtrust_source::api::{ApiError, Client, Pace, Reply, SharedHistory, Wait, WaitCause};
use revtrust_source::{Target, Wanted, Wiki};
use serde_json::json;

use crate::made_up::{page, rows};
use crate::memory_wiki::{MemoryWiki, ok};

fn status(status: u16, retry_after: Option<&str>, body: &str) -> Reply {
    Reply { status, retry_after: retry_after.map(str::to_owned), body: body.into() }
}

fn error(code: &str) -> Reply {
    ok(&json!({"error": {"code": code, "info": "Something happened."}}))
}

/// A wiki that fails these requests in this way.
fn failing(when: impl Fn(usize) -> bool + 'static, how: Result<Reply, String>) -> MemoryWiki {
    let mut wiki = MemoryWiki::new(page(600));
    wiki.intercept = Some(Box::new(move |_, request| when(request).then(|| how.clone())));
    wiki
}

#[test]
fn passing_faults_leave_the_result_unchanged() {
    let expected = rows(&MemoryWiki::new(page(600)).fetch(Depth::Standard).unwrap());
    let faults = [
        (Ok(status(429, Some("12"), "Too many requests")), 12_000.0, WaitCause::RateLimit),
        (Ok(status(429, Some("Thu, 01 Jan 1970 00:00:30 GMT"), "")), 29_990.0, WaitCause::RateLimit),
        (Ok(status(429, Some("soon"), "")), 1000.0, WaitCause::RateLimit),
        (Ok(status(503, None, "<h1>Unavailable</h1>")), 1000.0, WaitCause::ServerError),
        (Ok(status(200, None, r#"{"query": {"pages": [{"pa"#)), 1000.0, WaitCause::ServerError),
        (Ok(status(200, None, "")), 1000.0, WaitCause::ServerError),
        (Ok(error("maxlag")), 1000.0, WaitCause::RateLimit),
        (Ok(error("internal_api_error_DBQueryError")), 1000.0, WaitCause::ServerError),
        (Err("connection reset".to_owned()), 1000.0, WaitCause::Unreachable),
    ];
    for (fault, ms, cause) in faults {
        let mut wiki = failing(|request| request % 3 != 2, fault);
        assert_eq!(rows(&wiki.fetch(Depth::Standard).unwrap()), expected);
        assert_eq!(wiki.waits[0], Wait { ms, cause });
    }
}

#[test]
fn a_rate_limit_that_the_browser_hides_is_outlasted() {
    let mut wiki = MemoryWiki::new(page(600));
    wiki.intercept = Some(Box::new(|wiki, request| (request > 0 && wiki.now < 60_000.0).then(|| Err("CORS".into()))));
    assert!(wiki.fetch(Depth::Quick).is_ok());
}

#[test]
fn lasting_faults_are_named_and_keep_what_came_before() {
    let api = || "http://wiki.test/api.php".to_owned();
    let faults = [
        (Ok(status(503, None, "")), ApiError::Failing("HTTP status 503".into())),
        (Ok(status(429, Some("3600"), "")), ApiError::RateLimited(3600)),
        (Ok(status(429, Some("20"), "")), ApiError::RateLimited(20)),
        (Ok(status(403, None, "")), ApiError::Refused("HTTP status 403".into())),
        (Ok(error("readapidenied")), ApiError::Refused("Something happened. (readapidenied)".into())),
        (Err("timed out".to_owned()), ApiError::Unreachable { api: api(), cause: "timed out".into() }),
    ];
    for (fault, expected) in faults {
        let mut wiki = failing(|request| request > 2, fault);
        let history = SharedHistory::default();
        let job = Client::new(Pace::Interactive).fetch(&wiki.target(), Depth::Standard, &history);
        assert_eq!(wiki.run(job), Err(expected));
        assert_eq!(history.borrow().text(599), wiki.page.text(599));
        assert_eq!(history.borrow().provenance.depth, None);
    }
}

#[test]
fn a_wrong_address_or_title_shows_within_seconds() {
    let mut wiki = failing(|_| true, Err("no such host".into()));
    assert!(matches!(wiki.fetch(Depth::Quick), Err(ApiError::Unreachable { .. })));
    assert!(wiki.now < 4000.0);
    for reply in [status(200, None, "<!DOCTYPE html>"), status(404, None, ""), status(200, None, "[1]")] {
        assert!(matches!(failing(|_| true, Ok(reply)).fetch(Depth::Quick), Err(ApiError::NotAnApi(_))));
    }
    let mut wiki = MemoryWiki::new(page(1));
    let target = Target { page: Wanted::Title("Gull".into()), ..wiki.target() };
    let error = wiki.run(Client::new(Pace::Batch).fetch(&target, Depth::Quick, &SharedHistory::default())).unwrap_err();
    assert_eq!(error.to_string(), "the page \"Gull\" does not exist on this wiki");
}

#[test]
fn an_api_at_the_root_is_found_from_an_articles_address() {
    let mut wiki = failing(|request| request == 0, Ok(status(404, None, "")));
    let target = Target::parse("http://wiki.test/wiki/Tern", &Wiki::wikipedia("en").unwrap()).unwrap();
    let fetched = wiki.run(Client::new(Pace::Batch).fetch(&target, Depth::Quick, &SharedHistory::default())).unwrap();
    assert_eq!(fetched.wiki.api(), "http://wiki.test/api.php");

    let job = Client::new(Pace::Batch).fetch(&target, Depth::Quick, &SharedHistory::default());
    let nowhere = failing(|_| true, Ok(status(404, None, ""))).run(job);
    assert_eq!(nowhere, Err(ApiError::NotAnApi("http://wiki.test/w/api.php".into())));
}

#[test]
fn a_wiki_that_repeats_itself_does_not_hold_the_job_for_ever() {
    let mut wiki = MemoryWiki::new(page(1600));
    wiki.intercept = Some(Box::new(|wiki, _| Some(Ok(ok(&wiki.query(&wiki.requests[0].1))))));
    assert!(wiki.fetch(Depth::Standard).is_err());
    assert!(wiki.requests.len() < 5);
}

/// When each of 400 requests went.
fn times(wiki: &Wiki, pace: Pace, latency_ms: f64) -> Vec<f64> {
    let mut server = MemoryWiki::new(page(1));
    server.latency_ms = latency_ms;
    server.run(Client::new(pace).latest(wiki, vec!["Gull".to_owned(); 400 * 50])).unwrap();
    server.requests.iter().map(|(time, _)| *time).collect()
}

#[test]
fn wikimedia_gets_its_rate_limit_and_in_batch_runs_its_robot_policy() {
    let wikipedia = Wiki::wikipedia("de").unwrap();
    let shortest = |times: &[f64], requests: usize| {
        times.windows(requests + 1).map(|window| window[requests] - window[0]).fold(f64::MAX, f64::min)
    };
    let interactive = times(&wikipedia, Pace::Interactive, 10.0);
    assert!(interactive[100] <= 1000.0 && shortest(&interactive, 180) >= 60_000.0);
    let batch = times(&wikipedia, Pace::Batch, 10.0);
    assert!(shortest(&batch, 4) >= 1000.0 && shortest(&batch, 180) >= 60_000.0);
    assert!(shortest(&times(&wikipedia, Pace::Batch, 1200.0), 1) >= 6200.0);
    assert!(times(&Wiki::at("http://127.0.0.1/api.php").unwrap(), Pace::Batch, 10.0)[399] < 4000.0);
}
