//! What holds for any input. The property tests and the targets in `fuzz/` share these checks.

use revtrust_core::align::align;
use revtrust_core::graph::RevertNetwork;
use revtrust_core::report::{Interval, Model, Options, Report};
use revtrust_core::risk::TrackRecord;
use revtrust_core::text::{tokens, words};
use revtrust_core::{Analysis, History, Models};

const FEWEST_DRAWS: u32 = 20;

/// Every question about a history has an answer, in which the counts add up and every figure is in range.
pub fn check_analysis(history: History, models: &Models) -> Report {
    let analysis = Analysis::new(history, models).unwrap();
    let texts: Vec<_> = (0..analysis.history().revisions().len()).map(|at| analysis.history().text(at)).collect();
    check_trace(&analysis, &texts);
    check_questions(&analysis, &texts);
    let [_, report] = [Model::Paper, Model::Survival].map(|model| {
        let options =
            Options { model, draws: FEWEST_DRAWS, words: true, authors: true, removed: true, ..Options::default() };
        let report = analysis.report(&options).unwrap();
        check_counts(&report, &texts);
        check_figures(&report);
        // Smoothing takes longer than all the rest on a small history, so only some get it.
        if report.statistics.final_words % 16 == 1 {
            let density = analysis.density(&options, texts.len() / 2).unwrap();
            assert!(density.heights.iter().all(|height| height.is_finite() && *height >= 0.0));
        }
        report
    });
    report
}

fn check_trace(analysis: &Analysis, texts: &[Option<String>]) {
    let trace = analysis.trace();
    for (at, text) in texts.iter().enumerate() {
        let has_base = if at == 0 { !analysis.history().provenance.starts_late } else { texts[at - 1].is_some() };
        assert_eq!(analysis.diff(at).is_some(), text.is_some() && has_base);
        let mut traced: Vec<_> = trace.version_tokens(at).collect();
        let spelt = traced.iter().map(|&token| trace.spelling(token));
        assert!(text.as_ref().is_none_or(|text| tokens(text).map(|(_, token)| token).eq(spelt)));
        assert!(traced.iter().all(|&token| trace.token(token).origin() <= at), "a token comes from the future");
        traced.sort_unstable();
        assert!(traced.windows(2).all(|pair| pair[0] != pair[1]), "a token stands in two places");
    }
}

fn check_questions(analysis: &Analysis, texts: &[Option<String>]) {
    let last = analysis.text().unwrap_or_default();
    let found = analysis.find(texts[texts.len() / 2].as_deref().unwrap_or_default());
    for passage in found.current.into_iter().chain(analysis.passage(last.len() / 3..last.len() / 2)) {
        assert_eq!(passage.text, last[passage.start as usize..passage.end as usize]);
        assert!((0.0..=1.0).contains(&passage.trust));
    }
    let network = RevertNetwork::new(analysis.history(), analysis.reverts(), 4);
    assert!(network.edges.iter().all(|edge| (edge.from.max(edge.to) as usize) < network.nodes.len()));
    assert!(TrackRecord::new(analysis.risks(), analysis.reverts()).auc.is_none_or(f64::is_finite));
}

fn check_counts(report: &Report, texts: &[Option<String>]) {
    assert_eq!(report.revisions.len(), texts.len());
    let mut size = 0;
    for (revision, text) in report.revisions.iter().zip(texts) {
        size = size + u64::from(revision.inserted) - u64::from(revision.deleted);
        assert_eq!(u64::from(revision.size), size);
        assert!(text.as_ref().is_none_or(|text| size as usize == words(text).count()));
    }
    let coverage = report.coverage;
    assert_eq!((coverage.read + coverage.hidden + coverage.not_fetched) as usize, texts.len());
    let authors = || report.authors.iter().flatten();
    assert_eq!(authors().map(|author| author.edits as usize).sum::<usize>(), texts.len());
    if let Some(last) = &texts[texts.len() - 1] {
        assert!(words(last).eq(report.words.iter().flatten().map(|word| (word.start as usize, word.text.as_str()))));
        // Words from a long gap in the history are nobody's.
        let credited: u64 = authors().map(|author| u64::from(author.words)).sum();
        let has_gap = coverage.starts_late || texts.contains(&None);
        assert!(credited == size || (has_gap && credited < size));
    }
    let verdict = &report.verdict;
    let mut named = (verdict.unreviewed.iter().copied().chain(verdict.better_version))
        .chain(verdict.passages.iter().map(|passage| passage.origin))
        .chain(report.words.iter().flatten().map(|word| word.origin))
        .chain(report.removed.iter().flatten().flat_map(|passage| [passage.origin, passage.removed_by]));
    assert!(named.all(|id| report.revisions.iter().any(|revision| revision.id == id)));
}

fn check_figures(report: &Report) {
    let intervals = report.revisions.iter().map(|revision| revision.trust);
    let intervals = intervals.chain(report.authors.iter().flatten().map(|author| author.trust));
    for Interval { mean, low, high } in intervals.chain([report.trust]) {
        assert!([0.0, low, mean, high, 1.0].is_sorted(), "{mean} within {low} to {high}");
    }
    let mut shares = (report.revisions.iter().map(|revision| revision.risk))
        .chain(report.words.iter().flatten().map(|word| word.trust))
        .chain(report.verdict.passages.iter().map(|passage| passage.trust));
    assert!(shares.all(|share| (0.0..=1.0).contains(&share)));
    // JSON writes NaN and infinity as null, which does not read back as a number.
    assert_eq!(&serde_json::from_str::<Report>(&serde_json::to_string(report).unwrap()).unwrap(), report);
}

/// Aligned words are in reading order, and each has a word of the wikitext to itself.
pub fn check_alignment(wikitext: &str, rendered: &[impl AsRef<str>]) {
    let aligned = align(wikitext, rendered);
    assert!(aligned.is_sorted_by(|one, next| (one.node, one.end) <= (next.node, next.start)));
    let mut starts: Vec<usize> = words(wikitext).map(|(start, _)| start).collect();
    for word in aligned {
        assert!(word.start < word.end);
        assert!(word.end as usize <= rendered[word.node as usize].as_ref().encode_utf16().count());
        let unused = starts.iter().position(|&start| start == word.source as usize);
        starts.swap_remove(unused.expect("a word that is not yet used"));
    }
}
