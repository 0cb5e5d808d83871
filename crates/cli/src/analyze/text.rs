//! A report in plain words, the verdict first.

use std::io::{Result, Write};

use foldhash::HashMap;
use revtrust_core::history::{Depth, RevisionId};
use revtrust_core::report::{
    AuthorReport, Doubt, Interval, Level, Model, Reason, Report, RevisionReport, Surroundings,
};
use revtrust_core::trust::TRUSTWORTHY_ABOVE;
use revtrust_source::{Link, Wiki};

use crate::console::printable;
use crate::plural::count;

/// How many edits and passages are listed. JSON has all of them.
const LISTED: usize = 5;
const EXCERPT_CHARS: usize = 100;

type ById<'a> = HashMap<RevisionId, &'a RevisionReport>;

pub fn model_name(model: Model) -> &'static str {
    match model {
        Model::Survival => "survival",
        Model::Paper => "paper",
    }
}

pub fn write(report: &Report, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}: {}", printable(&report.title), headline(report.verdict.level))?;
    for reason in &report.verdict.reasons {
        writeln!(out, "  - {}", ground(reason))?;
    }
    let by_id: ById = report.revisions.iter().map(|it| (it.id, it)).collect();
    write_unreviewed(report, &by_id, out)?;
    write_passages(report, &by_id, out)?;
    write_trust(report, &by_id, out)?;
    write_history(report, out)?;
    if let Some(authors) = &report.authors {
        write_authors("Authors", authors, out)?;
    }
    if let Some(removed) = &report.removed {
        writeln!(out, "\nRemoved passages")?;
        for passage in removed {
            let [written, cut] = [passage.origin, passage.removed_by].map(|id| source_of_text(by_id[&id]));
            writeln!(out, "  {}\n    written in {written}; removed in {cut}", printable(&passage.text))?;
        }
    }
    if let Some(words) = &report.words {
        writeln!(out, "\nWords\n  {:>5}  {:>11}  word", "trust", "origin")?;
        for word in words {
            let origin = format!("{}{}", if word.or_earlier { "<=" } else { "" }, word.origin);
            writeln!(out, "  {:>5.2}  {origin:>11}  {}", word.trust, printable(&word.text))?;
        }
    }
    Ok(())
}

fn headline(level: Level) -> &'static str {
    match level {
        Level::RiskyEdit => "a recent edit may be reverted",
        Level::TooLittleReview => "too little review to judge",
        Level::Unsettled => "the text is still changing",
        Level::DoubtfulPassages => "settled, apart from some doubtful passages",
        Level::Settled => "settled: the text has survived review",
    }
}

fn ground(reason: &Reason) -> String {
    match *reason {
        Reason::RiskyEdit { revision, risk } => {
            format!("Nobody has reviewed edit {revision}, and its chance of being reverted is {}.", percent(risk))
        }
        Reason::TextCut { words } => {
            format!("Unreviewed edits cut {} that will probably come back.", count(words, "word"))
        }
        Reason::Unreviewed { edits: 1 } => "Nobody has reviewed the latest edit.".to_owned(),
        Reason::Unreviewed { edits } => format!("Nobody has reviewed the latest {edits} edits."),
        Reason::DoubtfulPassages { passages, words } => {
            format!("{} in {} may not last.", count(words, "word"), count(passages, "passage"))
        }
        Reason::EditWar { reverts, editors } => {
            format!(
                "Reverts were lately undone {}, in a dispute among {}.",
                count(reverts, "time"),
                count(editors, "editor")
            )
        }
        Reason::FewReviewers { reviewers } => format!("The typical word has had {}.", count(reviewers, "reviewer")),
        Reason::Reviewed { reviews, reviewers } => {
            format!("The typical word has survived {} by {}.", count(reviews, "review"), count(reviewers, "editor"))
        }
    }
}

fn write_unreviewed(report: &Report, by_id: &ById, out: &mut impl Write) -> Result<()> {
    let mut edits: Vec<_> = report.verdict.unreviewed.iter().rev().map(|id| by_id[id]).collect();
    edits.sort_by(|one, other| other.risk.total_cmp(&one.risk));
    write_heading("Unreviewed edits", edits.len(), out)?;
    for edit in edits.into_iter().take(LISTED) {
        writeln!(out, "  {}: +{} -{} words, risk {}", credit(edit), edit.inserted, edit.deleted, percent(edit.risk))?;
        if edit.flagged {
            let reasons: Vec<_> = edit.reasons.iter().map(|reason| reason.phrase()).collect();
            // The reasons describe an author's whole run of edits, since a rollback undoes all of it.
            let mut back = report.revisions.iter().rev().skip_while(|it| it.id != edit.id);
            let is_in_run = back.nth(1).is_some_and(|before| !edit.author.is_empty() && before.author == edit.author);
            let scope = if is_in_run { ", together with its author's edits just before" } else { "" };
            writeln!(out, "    may be reverted{scope}: {}", reasons.join("; "))?;
        }
    }
    Ok(())
}

fn write_passages(report: &Report, by_id: &ById, out: &mut impl Write) -> Result<()> {
    write_heading("Doubtful passages", report.verdict.passages.len(), out)?;
    for passage in report.verdict.passages.iter().take(LISTED) {
        let excerpt = printable(&passage.excerpt);
        let cut = excerpt.char_indices().nth(EXCERPT_CHARS).map_or(excerpt.len(), |(at, _)| at);
        let shown = match &passage.around {
            Some(Surroundings { before, after }) => printable(&format!("{before}»{excerpt}«{after}")),
            None => format!("{}{}", &excerpt[..cut], if cut < excerpt.len() { "…" } else { "" }),
        };
        writeln!(out, "  {:.2}  \"{shown}\"", passage.trust)?;
        let doubts = passage.doubts.iter().map(|doubt| match doubt {
            Doubt::Unreviewed => "not reviewed",
            Doubt::FewReviews => "few reviews",
            Doubt::RiskyEdit => "from a risky edit",
            Doubt::AuthorOftenUndone => "its author's edits here were often undone",
            Doubt::Disputed => "removed and put back",
        });
        let origin = source_of_text(by_id[&passage.origin]);
        writeln!(out, "        {}", [origin.as_str()].into_iter().chain(doubts).collect::<Vec<_>>().join("; "))?;
    }
    Ok(())
}

fn write_trust(report: &Report, by_id: &ById, out: &mut impl Write) -> Result<()> {
    let estimated = if report.estimated { ", estimated from sizes" } else { "" };
    let Interval { mean, low, high } = report.trust;
    writeln!(
        out,
        "\nTrust {mean:.3} (90% interval {low:.3} to {high:.3}), {} model{estimated}",
        model_name(report.model)
    )?;
    let meaning = match report.passes_paper_rule {
        Some(true) => format!("Above {TRUSTWORTHY_ABOVE}, so the paper's rule calls it trustworthy."),
        Some(false) => format!("Not above {TRUSTWORTHY_ABOVE}, so the paper's rule does not call it trustworthy."),
        None => "The share of its words expected to last 20 reviews. It measures scrutiny, not truth.".to_owned(),
    };
    writeln!(out, "  {meaning}")?;
    if let Some(better) = report.verdict.better_version.map(|id| by_id[&id]) {
        writeln!(out, "  A more trustworthy recent version: {}, trust {:.3}", credit(better), better.trust.mean)?;
        if let Some(wiki) = report.wiki.as_deref().and_then(|api| Wiki::at(api).ok()) {
            writeln!(out, "  {}", printable(&wiki.link(&Link::Version { revision: better.id })))?;
        }
    }
    Ok(())
}

fn write_history(report: &Report, out: &mut impl Write) -> Result<()> {
    let (figures, coverage) = (report.statistics, report.coverage);
    let [first, last] = [report.revisions.first(), report.revisions.last()]
        .map(|revision| revision.map(|it| it.timestamp.date_naive()).unwrap_or_default());
    let (revisions, words) = (count(figures.revisions, "revision"), count(figures.final_words, "word"));
    writeln!(out, "\nHistory: {revisions}, {first} to {last}; {words} in the last version")?;
    let [admin, registered, anonymous, blocked] =
        [figures.admin, figures.registered, figures.anonymous, figures.blocked].map(percent);
    if coverage.classes_known {
        writeln!(
            out,
            "  Edits by administrators {admin}, registered {registered}, anonymous {anonymous}, blocked {blocked}"
        )?;
    } else {
        writeln!(out, "  Edits by registered users {registered}, anonymous {anonymous}")?;
    }
    let [inserted, deleted] = [figures.insertion, figures.deletion].map(|share| share * 100.0);
    writeln!(out, "  The average edit inserts {inserted:.1}% of the text and deletes {deleted:.1}%")?;
    if coverage.not_fetched + coverage.hidden > 0 {
        let hidden =
            if coverage.hidden > 0 { format!(", {} hidden by the wiki", coverage.hidden) } else { String::new() };
        writeln!(
            out,
            "  {} read{hidden}; figures for the others are estimated from sizes",
            count(coverage.read, "text")
        )?;
    }
    if coverage.starts_late {
        let remedy =
            if report.depth == Some(Depth::Quick) { "--depth standard reads them" } else { "the file lacks them" };
        writeln!(out, "  The page has older revisions: {remedy}")?;
    }
    if !coverage.classes_known {
        writeln!(out, "  Administrators, bots and blocks are unknown: give user lists or --look-up-authors")?;
    }
    Ok(())
}

pub fn write_authors(heading: &str, authors: &[AuthorReport], out: &mut impl Write) -> Result<()> {
    writeln!(out, "\n{heading}\n  {:>7}  {:>6}  {:<19}  {:<10}  author", "words", "edits", "trust", "class")?;
    for AuthorReport { author, class, edits, words, trust: Interval { mean, low, high }, .. } in authors {
        let class = class.name();
        writeln!(out, "  {words:>7}  {edits:>6}  {mean:.2} ({low:.2} to {high:.2})  {class:<10}  {}", name(author))?;
    }
    Ok(())
}

fn write_heading(heading: &str, items: usize, out: &mut impl Write) -> Result<()> {
    match items {
        0 => Ok(()),
        1..=LISTED => writeln!(out, "\n{heading}"),
        _ => writeln!(out, "\n{heading}, the worst {LISTED} of {items}"),
    }
}

fn credit(revision: &RevisionReport) -> String {
    format!("edit {} by {} on {}", revision.id, name(&revision.author), revision.timestamp.date_naive())
}

/// A change is credited to the first text that shows it, so after a text that was not read it may be older.
fn source_of_text(revision: &RevisionReport) -> String {
    credit(revision) + if revision.estimated { ", or earlier" } else { "" }
}

fn name(author: &str) -> String {
    if author.is_empty() { "(hidden)".to_owned() } else { printable(author) }
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}
