//! The expected values follow from the paper's equations by hand. JAGS checks whole histories elsewhere.

use revtrust_core::report::{BetaPrior, Model, Options, Report};
use revtrust_core::{Analysis, AnalysisError, Models};

use crate::made_up::{Draft, article};

fn options() -> Options {
    Options { model: Model::Paper, draws: 20_000, ..Options::default() }
}

fn paper(draft: &Draft) -> Report {
    draft.analysis().report(&options()).unwrap()
}

fn assert_means(report: &Report, expected: &[f32]) {
    let found: Vec<f32> = report.revisions.iter().map(|revision| revision.trust.mean).collect();
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.005), "{found:?}");
}

#[test]
fn an_empty_version_keeps_its_trust_and_a_restorer_replaces_it() {
    let text = article().text();
    let report = paper(&Draft::default().save("Keeper", &text).save("192.0.2.1", "").save("Ada", &text));
    assert_means(&report, &[0.95, 0.95, 23.0 / 33.0]);
    assert_eq!(report.passes_paper_rule, Some(false));
    let report = paper(&Draft::default().save("192.0.2.1", &text).save("Ada", "").save("Keeper", &text));
    assert_means(&report, &[0.6, 0.6, 0.95]);
    assert_eq!(report.passes_paper_rule, Some(true));
}

#[test]
fn an_insertion_mixes_in_its_authors_trust() {
    let report =
        paper(&Draft::default().save("192.0.2.1", "a b c").append("Keeper", " d").append("Sweeper", " e f g h"));
    let second = (3.0 * 0.6 + 0.95) / 4.0;
    assert_means(&report, &[0.6, second, f32::midpoint(second, 23.0 / 33.0)]);
    assert_eq!(report.revisions.iter().map(|revision| revision.major).collect::<Vec<_>>(), [false, true, true]);
    let table = report.statistics;
    assert_eq!(
        (table.admin, table.registered, table.final_words, table.insertion, table.deletion),
        (0.3333, 0.3333, 8, 0.375, 0.0)
    );
}

#[test]
fn a_density_is_that_of_the_versions_draws() {
    let draft = article().reviewed(5);
    for options in [options(), Options { model: Model::Survival, ..options() }] {
        let heights = draft.analysis().density(&options, 3).unwrap().heights;
        let bins = heights.len() as f32;
        let mean: f32 = heights.iter().enumerate().map(|(bin, height)| height * (bin as f32 + 0.5) / bins / bins).sum();
        assert!((mean - draft.analysis().report(&options).unwrap().revisions[3].trust.mean).abs() < 0.01);
    }
}

#[test]
fn a_kept_run_answers_as_a_fresh_one_would() {
    let draft = article().reviewed(150);
    let (kept, options) = (draft.analysis(), Options { draws: 200, ..options() });
    let mut doubting = options;
    doubting.priors.registered = BetaPrior { alpha: 10.0, beta: 30.0 };
    for options in [options, Options { seed: 2, ..options }, Options { draws: 300, ..options }, doubting, options] {
        assert_eq!(kept.report(&options), draft.analysis().report(&options));
        for at in [0, 63, 64, 150] {
            let cut = Analysis::new(draft.history().until(at), Models::shipped()).unwrap();
            assert_eq!(kept.density(&options, at), cut.density(&options, at));
        }
    }
    assert_eq!(kept.density(&options, 151), Err(AnalysisError::Position(151)));
}

#[test]
fn priors_can_be_changed_but_not_broken() {
    let mut options = options();
    options.priors.registered = BetaPrior { alpha: 10.0, beta: 30.0 };
    assert_means(&article().analysis().report(&options).unwrap(), &[0.25]);
    options.priors.blocked.beta = f64::NAN;
    assert_eq!(article().analysis().report(&options), Err(AnalysisError::Priors));
    assert_eq!(article().analysis().report(&Options { draws: 0, ..Options::default() }), Err(AnalysisError::Draws(0)));
}
