//! How far `quick` and `standard` agree with `complete`, on real histories cut at many points.
//!
//!     cargo bench -p revtrust-source --bench depths -- [CUTS] FILE...
//!
//! The planner runs as it does against a wiki, with the wiki held in memory.
#![expect(clippy::print_stdout, reason = "the table is the result")]

#[path = "../tests/source/memory_wiki.rs"]
mod memory_wiki;

use std::collections::HashMap;
use std::error::Error;
use std::fs::File;

use memory_wiki::MemoryWiki;
use revtrust_core::history::{Depth, RevisionId};
use revtrust_core::report::{DoubtfulPassage, Options, Report};
use revtrust_core::{Analysis, History, Models};
use revtrust_source::export::ExportReader;

const DEFAULT_CUTS: usize = 40;
const MOST_DOUBTFUL: usize = 20;

/// One depth beside `complete`, at one cut.
struct Agreement {
    requests: usize,
    /// As a share of every revision's text.
    bytes: f64,
    has_flag: bool,
    same_flags: bool,
    same_level: bool,
    passages: usize,
    passages_found: usize,
    trust_gap: f64,
    same_author: f64,
}

fn report(history: History) -> Result<Report, Box<dyn Error>> {
    Ok(Analysis::new(history, Models::shipped())?.report(&Options { words: true, ..Options::default() })?)
}

fn flagged(report: &Report) -> Vec<RevisionId> {
    let is_flagged = |id: &RevisionId| report.revisions.iter().rev().any(|it| it.id == *id && it.flagged);
    report.verdict.unreviewed.iter().copied().filter(is_flagged).collect()
}

fn word_authors(report: &Report) -> Vec<&str> {
    let authors: HashMap<RevisionId, &str> = report.revisions.iter().map(|it| (it.id, it.author.as_str())).collect();
    report.words.iter().flatten().map(|word| authors[&word.origin]).collect()
}

fn compare(page: &History, complete: &Report, depth: Depth) -> Result<Agreement, Box<dyn Error>> {
    let mut wiki = MemoryWiki::new(page.clone());
    let partial = report(wiki.fetch(depth)?)?;
    let every_text: u64 = page.revisions().iter().filter_map(|it| it.size).map(u64::from).sum();
    let doubtful = &complete.verdict.passages[..complete.verdict.passages.len().min(MOST_DOUBTFUL)];
    let is_found = |wanted: &&DoubtfulPassage| {
        partial.verdict.passages.iter().any(|it| it.start < wanted.end && wanted.start < it.end)
    };
    let (authors, true_authors) = (word_authors(&partial), word_authors(complete));
    let wrong = authors.iter().zip(&true_authors).filter(|(one, other)| one != other).count();
    Ok(Agreement {
        requests: wiki.requests.len(),
        bytes: wiki.bytes as f64 / every_text as f64,
        has_flag: !flagged(complete).is_empty(),
        same_flags: flagged(&partial) == flagged(complete),
        same_level: partial.verdict.level == complete.verdict.level,
        passages: doubtful.len(),
        passages_found: doubtful.iter().filter(is_found).count(),
        trust_gap: f64::from(partial.trust.mean - complete.trust.mean).abs(),
        same_author: 1.0 - wrong as f64 / authors.len().max(1) as f64,
    })
}

/// `ends` are the cuts at which a history is whole.
fn print_row(name: &str, cuts: &[&Agreement], ends: &[&Agreement], tolerance: f64) {
    let mean =
        |of: &[&Agreement], value: fn(&Agreement) -> f64| of.iter().map(|it| value(it)).sum::<f64>() / of.len() as f64;
    let count = |is: &dyn Fn(&Agreement) -> bool| cuts.iter().filter(|it| is(it)).count();
    let (found, wanted) = cuts.iter().fold((0, 0), |sum, it| (sum.0 + it.passages_found, sum.1 + it.passages));
    println!(
        "| {name} | {} | {} | {:.1}% | {} ({}) | {} | {:.1}% of {wanted} | {:.4}, {:.4} | {} | {:.1}%, {:.1}% |",
        cuts.len(),
        cuts.iter().map(|it| it.requests).max().unwrap_or(0),
        100.0 * mean(ends, |it| it.bytes),
        count(&|it| it.same_flags),
        count(&|it| it.has_flag),
        count(&|it| it.same_level),
        100.0 * found as f64 / wanted.max(1) as f64,
        mean(cuts, |it| it.trust_gap),
        cuts.iter().map(|it| it.trust_gap).fold(0.0, f64::max),
        count(&|it| it.trust_gap <= tolerance),
        100.0 * mean(ends, |it| it.same_author),
        100.0 * mean(cuts, |it| it.same_author),
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut files: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let cuts =
        files.first().and_then(|first| first.parse().ok()).inspect(|_| drop(files.remove(0))).unwrap_or(DEFAULT_CUTS);
    let depths = [(Depth::Quick, 0.02), (Depth::Standard, 0.01)];
    let mut pages: Vec<(String, Vec<[Agreement; 2]>)> = Vec::new();
    for file in files {
        for history in ExportReader::open(File::open(file)?)? {
            let history = history?;
            let at_cut = |cut: usize| {
                let page = history.until((history.revisions().len() * cut).div_ceil(cuts) - 1);
                // `complete` gives exactly the page, as the tests show.
                let complete = report(page.clone())?;
                Ok([compare(&page, &complete, depths[0].0)?, compare(&page, &complete, depths[1].0)?])
            };
            pages.push((history.page.title.clone(), (1..=cuts).map(at_cut).collect::<Result<_, Box<dyn Error>>>()?));
        }
    }
    for (at, (depth, tolerance)) in depths.into_iter().enumerate() {
        println!(
            "\n| {depth:?} | Cuts | Most requests | Bytes | Same flags (cuts with any) | Same headline | Passages found \
             | Trust gap: mean, worst | Within {tolerance} | Same author: whole, all cuts |\n{}|",
            "|---".repeat(10)
        );
        let (mut all, mut ends) = (Vec::new(), Vec::new());
        for (title, cuts) in &pages {
            let cuts: Vec<&Agreement> = cuts.iter().map(|both| &both[at]).collect();
            print_row(title, &cuts, &cuts[cuts.len() - 1..], tolerance);
            ends.extend(cuts.last());
            all.extend(cuts);
        }
        print_row("All", &all, &ends, tolerance);
    }
    Ok(())
}
