//! Labels, counts and features of a whole wiki, on made-up histories.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use revtrust_core::History;
use revtrust_core::history::{Page, Revision, Tags, Text};
use revtrust_lab::risk::{PageLocal, TrainingSet};
use revtrust_lab::wiki::ablation::Features;
use revtrust_lab::wiki::{
    Agreement, Counts, EditLog, Known, LinkGraph, Links, Mix, RevertNetwork, Rule, Split, Timing, overlaps,
};

/// An edit's time, author, text and summary.
type Saved<'a> = (i64, &'a str, &'a str, &'a str);

fn page(title: &str, edits: &[Saved]) -> History {
    let mut history = History::new(Page { title: title.into(), ..Page::default() });
    let revision = |(&(timestamp, author, text, summary), id): (&Saved, u64)| Revision {
        comment: Some(summary.into()),
        tags: Tags { revert: summary == "tagged undo", reverted: summary == "tagged undone" },
        ..Revision::new(id, timestamp, history.authors.add(author), Text::Present(history.texts.add(text)))
    };
    let revisions: Vec<Revision> = edits.iter().zip(1..).map(revision).collect();
    history.extend(revisions);
    history
}

fn log_of(pages: &[History]) -> EditLog {
    let mut log = EditLog::new(Rule::Text);
    for history in pages {
        log.add(history);
    }
    log
}

/// Ben spoils both pages. His edit to the first is reverted only after he has edited the second.
fn two_pages() -> EditLog {
    log_of(&[
        page(
            "Tern",
            &[(1, "Ada", "a", ""), (3, "Ben", "b", ""), (4, "Ben", "c", ""), (6, "Ada", "a", ""), (8, "Ben", "d", "")],
        ),
        page(
            "Gull",
            &[(2, "Cy", "a", ""), (5, "Ben", "b", ""), (7, "Cy", "a", ""), (9, "Cy", "e", ""), (10, "Cy", "a", "")],
        ),
    ])
}

#[test]
fn the_comment_rule_marks_the_run_before_a_revert_word() {
    let reverted_by = |words: &str, summary| {
        let edits = [(1, "Ada", "a", ""), (2, "Ben", "b", ""), (3, "Ben", "c", ""), (4, "Cy", "d", summary)];
        Rule::Comments(words.parse().unwrap()).reverted_by(&page("Tern", &edits))
    };
    for summary in ["rv", "RV: unsourced", "[[Help:Undo|Reverted]] edits"] {
        assert_eq!(reverted_by("revert*,rv", summary), [None, Some(3), Some(3), None], "{summary}");
    }
    for summary in ["survey", "rvalue", "irreverted", ""] {
        assert_eq!(reverted_by("revert*,rv,,*", summary), [None; 4], "{summary}");
    }
    assert_eq!(reverted_by("rückgängig, 回退", "已回退此编辑")[2], Some(3));
}

#[test]
fn rules_are_compared_only_where_their_fields_exist() {
    let history = page(
        "Tern",
        &[
            (1, "Ada", "a", ""),
            (2, "Ben", "b", ""),
            (3, "Ada", "a", "rv"),
            (4, "Ben", "c", "tagged undone"),
            (5, "Cy", "d", "tagged undone"),
            (6, "Ada", "c", "tagged undo"),
        ],
    );
    assert_eq!(Rule::Tags.reverted_by(&history), [None, None, None, Some(5), Some(5), None]);
    let [mut tags, mut comments, _] = Agreement::of_all_rules(&"rv".parse().unwrap());
    for agreement in [&mut tags, &mut comments] {
        agreement.add(&history);
        agreement.add(&page("Gull", &[(1, "Ada", "a", ""), (2, "Ben", "b", ""), (3, "Ada", "a", "")]));
    }
    let cells = |it: &Agreement| {
        [it.counts.true_positives, it.counts.false_negatives, it.counts.false_positives, it.counts.true_negatives]
            .map(|count| count as u32)
    };
    assert_eq!((cells(&tags), cells(&comments)), ([1, 0, 1, 1], [1, 1, 0, 4]));
    assert!((tags.kappa() - 0.4).abs() < 1e-12);
}

#[test]
fn an_edit_counts_as_bad_only_once_it_is_reverted() {
    let log = two_pages();
    let bens_record = |timing| {
        let mut known = Known::new(&log, timing);
        let steps = log.by_time().into_iter().map(|edit| (log.pair(edit as usize).user, known.step(edit as usize)));
        let bens = steps.filter(|&(user, _)| log.users.name(user) == "Ben");
        bens.map(|(_, [user, _, here])| (user.bad, here.bad)).collect::<Vec<_>>()
    };
    assert_eq!(bens_record(Timing::Causal), [(0, 0), (0, 0), (0, 0), (3, 2)]);
    assert_eq!(bens_record(Timing::Hindsight), [(0, 0), (1, 1), (2, 0), (3, 2)]);
}

#[test]
fn a_revert_during_the_test_is_no_training_label() {
    let log = two_pages();
    let split = Split::new(&log, 0.5, 0.4, 1.0);
    assert_eq!([split.warm_up().len(), split.train().len(), split.test().len()], [1, 5, 4]);
    let labels: Vec<_> =
        split.train().map(|edit| (split.training_label(&log, edit), log.edits[edit].is_bad())).collect();
    assert_eq!(labels, [(false, false), (true, true), (true, true), (false, true), (false, false)]);
}

#[test]
fn the_networks_count_reverts_and_mixtures() {
    let log = two_pages();
    let network = RevertNetwork::new(&log);
    let edges: Vec<_> =
        network.edges.iter().map(|&(from, to, count)| (log.users.name(from), log.users.name(to), count)).collect();
    assert_eq!(edges, [("Ada", "Ben", 1), ("Cy", "Ben", 1)]);
    let known = Known::at_end(&log);
    assert_eq!(Mix::of(&known.users), Mix { good_only: 1, bad_only: 0, mixed: 2 });
    assert_eq!(overlaps(&log, &known), [Some(1), Some(1)]);
}

#[test]
fn links_follow_redirects_and_stay_among_the_articles() {
    let one = |title, text| page(title, &[(1, "Ada", text, "")]);
    let mut links = Links::default();
    let mut articles = vec![
        one("Tern", "[[sea_bird#Diet|birds]] [[Tern]] [[Missing]] [[Loop]]"),
        one("Sea bird", "#REDIRECT [[gull]]"),
        one("Loop", "#REDIRECT [[Loop]]"),
        one("Gull", "[[:tern]] and [[Tern|terns]]"),
    ];
    articles.retain(|history| links.admit(history));
    for history in &articles {
        links.add_wikitext(history);
    }
    assert_eq!(links.resolve(&log_of(&articles)).links().collect::<Vec<_>>(), [(0, 1), (1, 0)]);
}

#[test]
fn neighbours_are_averaged_in_each_direction() {
    let counts = [(10, 1), (20, 10), (40, 4), (0, 0)].map(|(edits, bad)| Counts { edits, bad });
    let place = LinkGraph::new(4, vec![(1, 0), (2, 0), (3, 0), (0, 2)]).places(&counts)[0];
    let found = [
        place.incoming.mean_edits(),
        place.incoming.mean_bad_rate,
        place.outgoing.mean_bad_rate,
        place.in_ratio(),
        place.balance(),
    ];
    assert_eq!(found.map(|value| (value * 1000.0).round() as u32), [20_000, 300, 100, 750, 600]);
}

/// Three pages, on which the third author's edits are usually reverted by the next one.
fn made_up_wiki(choices: &[(usize, usize, bool)]) -> Vec<History> {
    let texts: Vec<String> = (0..choices.len()).map(|number| format!("text {number}")).collect();
    let mut pages: [Vec<Saved>; 3] = Default::default();
    for ((&(page, author, is_revert), text), time) in choices.iter().zip(&texts).zip(0..) {
        let text = match pages[page][..] {
            [.., (_, _, earlier, _), (_, "192.0.2.1", ..)] if is_revert => earlier,
            _ => text,
        };
        pages[page].push((time, ["Ada", "Ben", "192.0.2.1", ""][author], text, "summary"));
    }
    pages.iter().zip(["Tern", "Gull", "Skua"]).map(|(edits, title)| page(title, edits)).collect()
}

fn choices(edits: std::ops::Range<usize>) -> impl Strategy<Value = Vec<(usize, usize, bool)>> {
    prop::collection::vec((0..3usize, 0..4usize, prop::bool::weighted(0.9)), edits)
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn later_edits_never_change_the_papers_features(choices in choices(30..80), cut in 11..30usize) {
        let rows = |choices: &[(usize, usize, bool)]| {
            let log = log_of(&made_up_wiki(choices));
            let split = Split::new(&log, 1.0 - 10.0 / choices.len() as f64, 0.0, 1.0);
            let mut features = Features::new(&log, &LinkGraph::new(3, vec![(0, 1), (1, 2)]), &split, Timing::Causal);
            split.train().map(|edit| features.next(edit).map(f32::to_bits)).collect::<Vec<_>>()
        };
        prop_assert_eq!(&rows(&choices[..cut])[..], &rows(&choices)[..cut - 10]);
    }
}

proptest! {
    #![proptest_config(cases(2))]

    #[test]
    fn fitting_is_reproducible_and_blind_to_a_page_left_out(choices in choices(300..301)) {
        let fit = |pages: &[History], left_out: &str| {
            let mut set = TrainingSet::default();
            for history in pages { set.add(history).unwrap(); }
            set.fit(|title| title == left_out).unwrap().version().to_owned()
        };
        let pages = made_up_wiki(&choices);
        prop_assert_eq!(fit(&pages, "Tern"), fit(&pages[1..], ""));
        prop_assert_ne!(fit(&pages, ""), fit(&pages[1..], ""));
    }

    /// Whether the anonymous author is reverted is a coin's toss, so a score near 1 would show a leak.
    #[test]
    fn trees_learn_who_is_reverted_and_no_more(
        choices in prop::collection::vec((0..3usize, 1..3usize, any::<bool>()), 3000),
    ) {
        let pages = made_up_wiki(&choices);
        let (log, mut local) = (log_of(&pages), PageLocal::default());
        for history in &pages { local.add(history); }
        for trial in local.compare(&log, &Split::new(&log, 0.6, 0.3, 1.0)).unwrap() {
            prop_assert!((0.68..0.88).contains(&trial.test.roc_auc()), "{}", trial.test.roc_auc());
        }
    }
}
