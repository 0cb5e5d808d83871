use proptest::prelude::*;
use revtrust_core::history::Text;
use revtrust_core::report::{Options, Report, Word};
use revtrust_core::trust::survival::SurvivalModelError;
use revtrust_core::trust::{AuthorPool, SurvivalModel};
use revtrust_core::{Analysis, Models};

use crate::made_up::{Draft, any_article, any_history, article, cases, report, sentence, without_texts};

fn origins(report: &Report) -> Vec<u64> {
    report.words.iter().flatten().map(|word| word.origin).collect()
}

fn mean_trust(words: &[Word], origin: u64) -> f32 {
    let trusts: Vec<f32> = words.iter().filter(|word| word.origin == origin).map(|word| word.trust).collect();
    trusts.iter().sum::<f32>() / trusts.len() as f32
}

/// The draft with a paragraph put in at the top, and that revision's id.
fn with_paragraph(draft: Draft, author: &str) -> (Draft, u64) {
    let text = format!("Skuas chase other seabirds until they drop their catch.\n\n{}", draft.text());
    let id = draft.edits.len() as u64 + 1;
    (draft.save(author, text), id)
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn a_revert_gives_back_origins_and_trust(draft in any_article(40), damage in prop::collection::vec("[a-z ]{0,30}", 1..6)) {
        let (before, text) = (draft.report(), draft.text());
        let damaged = damage.iter().enumerate().fold(draft, |draft, (at, junk)| draft.save("192.0.2.9", format!("{junk}{at}")));
        let after = damaged.save("Keeper", text).report();
        prop_assert_eq!(origins(&after), origins(&before));
        prop_assert!((after.trust.mean - before.trust.mean).abs() <= 0.01);
        prop_assert_eq!(after.revisions.last().unwrap().trust, before.revisions.last().unwrap().trust);
    }

    #[test]
    fn a_null_edit_changes_nothing(draft in any_history(40)) {
        let (before, text) = (draft.report(), draft.text());
        let after = draft.save("Passer-by", text).report();
        prop_assert_eq!((after.trust, after.words, after.verdict.passages), (before.trust, before.words, before.verdict.passages));
    }

    #[test]
    fn own_edits_and_bots_are_not_reviews(draft in any_article(30), authors in prop::collection::vec(prop::sample::select(vec!["Eve", "Sweeper", "TidyBot"]), 1..30)) {
        let (draft, id) = with_paragraph(draft, "Eve");
        let before = mean_trust(&draft.words(), id);
        let draft = draft.touched_by(authors.into_iter().map(String::from));
        prop_assert_eq!(draft.analysis().passage(0..20).unwrap().reviews, 0);
        let after = draft.report();
        prop_assert!(after.verdict.unreviewed.contains(&id));
        prop_assert!(mean_trust(&after.words.unwrap(), id) <= before + 0.01);
    }

    #[test]
    fn blanking_lowers_trust(draft in any_article(40), author in prop::sample::select(vec!["192.0.2.9", "Eve", "Keeper", "Sweeper"])) {
        let before = draft.report().trust.mean;
        prop_assert!(draft.save(author, "").report().trust.mean < before);
    }

    #[test]
    fn reviewed_text_beats_the_same_text_unreviewed(draft in any_article(30), author in prop::sample::select(vec!["192.0.2.9", "Eve", "Keeper"]), reviews in 1..40usize) {
        let (draft, id) = with_paragraph(draft, author);
        let unreviewed = mean_trust(&draft.words(), id);
        prop_assert!(mean_trust(&draft.reviewed(reviews).words(), id) > unreviewed);
    }

    #[test]
    fn a_fresh_anonymous_insertion_is_among_the_least_trusted_words(reviews in 40..80usize, place in 0..36usize) {
        let draft = article().reviewed(reviews);
        let text = draft.text().replace(&sentence(place), &format!("{} It is said to sing.", sentence(place)));
        let mut words = draft.save("192.0.2.9", text).words();
        words.sort_by(|a, b| a.trust.total_cmp(&b.trust));
        prop_assert_eq!(words[..10].iter().filter(|word| word.origin == reviews as u64 + 2).count(), 5);
    }

    #[test]
    fn cutting_a_history_changes_no_earlier_point(draft in any_history(60), cut in any::<prop::sample::Index>(), gaps in 2..9u64) {
        let history = without_texts(&draft.history(), Text::NotFetched, |id| id % gaps == 0 && gaps < 6);
        let at = cut.index(draft.edits.len());
        let (whole, part) = (report(history.clone()), report(history.until(at)));
        for (whole, part) in whole.revisions.iter().zip(&part.revisions) {
            prop_assert_eq!(whole.trust, part.trust);
        }
        prop_assert!((part.trust.mean - whole.revisions[at].trust.mean).abs() < 0.015, "the sampler and the curve disagree");
    }

    #[test]
    fn default_draws_mix_well(draft in any_history(60)) {
        let diagnostics = draft.report().diagnostics;
        prop_assert!(diagnostics.effective_draws >= 400.0 && diagnostics.r_hat < 1.05, "{diagnostics:?}");
    }
}

#[test]
fn cutting_most_of_a_page_lowers_trust_though_what_is_left_is_old() {
    let draft = article().reviewed(60);
    let (before, opening) = (draft.report().trust.mean, draft.text()[..400].to_owned());
    assert!(draft.save("192.0.2.9", opening).report().trust.mean < before - 0.2);
}

#[test]
fn rejected_text_does_not_age_while_it_is_out_of_the_page() {
    let (clean, junk) = (article().reviewed(30), "\nTerns are made entirely of cheese and string.");
    let draft =
        clean.clone().append("192.0.2.9", junk).save("Keeper", clean.text()).reviewed(40).append("192.0.2.8", junk);
    let passage = draft.analysis().find("made entirely of cheese").current.remove(0);
    assert_eq!((passage.shares[0].origin, passage.reviews), (32, 0));
}

#[test]
fn sizes_alone_give_an_estimate_near_the_texts() {
    let history = article().reviewed(60).history();
    let estimate = report(without_texts(&history, Text::NotFetched, |_| true));
    assert!(estimate.estimated && estimate.revisions.iter().all(|revision| revision.estimated));
    assert!((estimate.trust.mean - report(history).trust.mean).abs() < 0.05);
}

#[test]
fn authors_earn_trust_within_a_page_and_across_pages() {
    let page = (0..4).fold(article(), |draft, round| {
        let draft = draft.append("Ada", &format!("\n{}", sentence(50 + round)));
        let clean = draft.text();
        draft.append("Ben", &format!(" junk{round}")).save("Keeper", clean).reviewed(3)
    });
    let authors = page.reviewed(20).report().authors.unwrap();
    let find = |authors: &[revtrust_core::report::AuthorReport], name: &str| {
        authors.iter().find(|it| it.author == name).unwrap().clone()
    };
    let (ada, ben) = (find(&authors, "Ada"), find(&authors, "Ben"));
    assert_eq!((ada.kept, ada.undone, ada.words, ben.kept, ben.undone, ben.words), (4.0, 0.0, 48, 0.0, 4.0, 0));
    assert!(ada.trust.low > ben.trust.high);

    let mut pool = AuthorPool::default();
    pool.add(&authors);
    pool.add(&authors);
    let pooled = find(&pool.finish(&Models::shipped().survival), "Ada");
    assert!(pooled.edits == 8 && pooled.trust.mean > ada.trust.mean && pooled.trust.low > ada.trust.low);
}

#[test]
fn a_model_file_of_format_1_opens_and_is_used() {
    let survival = SurvivalModel::from_json(include_str!("data/survival-1.json")).unwrap();
    assert_eq!(SurvivalModel::from_json(&survival.to_json()).unwrap(), survival);
    let models = Models { survival, ..Models::shipped().clone() };
    let report = Analysis::new(article().history(), &models).unwrap().report(&Options::default()).unwrap();
    // The file gives every word odds of 1 to 3 of being rewritten, and next to no chance of a revert.
    assert!((report.trust.mean - 0.75).abs() < 1e-3);
    assert_ne!(report.model_version, article().report().model_version);
}

#[test]
fn a_bad_model_file_names_its_fault() {
    let fault = |from, to| {
        SurvivalModel::from_json(&include_str!("data/survival-1.json").replace(from, to)).unwrap_err().to_string()
    };
    assert!(fault("\"format\": 1", "\"format\": 2").contains("has format 2"));
    assert!(matches!(SurvivalModel::from_json(r#"{"format": 2}"#), Err(SurvivalModelError::Format(2))));
    assert!(fault("\"youth\"", "\"colour\"").contains("colour"));
    assert!(fault("\"alpha\": 3", "\"alpha\": -3").contains("reliability"));
}

#[test]
fn an_old_report_opens() {
    let report: Report = serde_json::from_str(include_str!("data/report-1.json")).unwrap();
    let words = report.words.unwrap();
    assert_eq!((report.format, report.revisions.len(), words[2].text.as_str(), words[2].origin), (1, 2, "deep", 2));
}

#[test]
fn the_same_seed_gives_the_same_report() {
    let draft: Draft = article().reviewed(10);
    let with_seed = |seed| draft.analysis().report(&Options { seed, ..Options::default() }).unwrap();
    assert_eq!(with_seed(7), with_seed(7));
    assert_ne!(with_seed(7).trust, with_seed(8).trust);
}
