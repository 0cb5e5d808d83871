//! `revtrust evaluate survival`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use revtrust_core::{Analysis, History, Models};
use revtrust_lab::risk::TrainingSet;
use revtrust_lab::survival::{LEAST_TRUSTED, Score, Scores, fit, is_judgeable};

use super::{TOO_LITTLE_LEFT, by_file};
use crate::input::{self, UserListArgs};
use crate::models::ModelArgs;
use crate::table::Table;

/// Score word trust against which words really lasted 20 reviews
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  revtrust evaluate survival kswiki.xml.xz\n  \
    revtrust evaluate survival --refit --train stubs.xml.gz articles/*.xml.xz")]
pub struct Args {
    /// Export files to score, each with whole histories and their text
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// For each file, fit both the risk and the survival model to the others, without any article that this one has
    #[arg(long, conflicts_with_all = ["risk_model", "survival_model"])]
    refit: bool,
    /// A further file to fit to
    #[arg(long, value_name = "FILE", requires = "refit")]
    train: Vec<PathBuf>,
    #[command(flatten)]
    models: ModelArgs,
    #[command(flatten)]
    lists: UserListArgs,
}

pub fn run(args: &Args) -> Result<Vec<Table>> {
    let mut risks = TrainingSet::default();
    let mut read = |files: &[PathBuf]| {
        let mut judgeable = Vec::new();
        for history in input::read_pages(files, &args.lists)? {
            let history = history?;
            if args.refit {
                risks.add(&history)?;
            }
            judgeable.extend(is_judgeable(&history).then(|| Arc::new(history)));
        }
        anyhow::Ok(judgeable)
    };
    let further = read(&args.train)?;
    let files: Vec<Vec<Arc<History>>> = args.files.chunks(1).map(read).collect::<Result<_>>()?;
    ensure!(files.iter().any(|pages| !pages.is_empty()), "no page has a text with 20 reviews after it");

    let score_file = |pages: &Vec<Arc<History>>| {
        let mut models = args.models.load()?;
        if args.refit {
            let titles: HashSet<&str> = pages.iter().map(|history| history.page.title.as_str()).collect();
            models.risk = risks.fit(|title| titles.contains(title)).ok().context(TOO_LITTLE_LEFT)?;
            let others = further.iter().chain(files.iter().flatten());
            let others = analyse(others.filter(|history| !titles.contains(history.page.title.as_str())), &models)?;
            models.survival = fit(&others).ok().context(TOO_LITTLE_LEFT)?;
        }
        let mut scores = Scores::default();
        for page in analyse(pages.iter(), &models)? {
            scores.add(&page, &models.survival);
        }
        Ok(scores)
    };
    let scores: Vec<Scores> = files.iter().map(score_file).collect::<Result<_>>()?;
    let (files, each) = (&args.files, |part: fn(&Scores) -> &Score| scores.iter().map(part));
    Ok(vec![
        words("Which words last 20 reviews: every word counts the same", files, each(|scores| &scores.by_word)),
        words("Every version counts the same", files, each(|scores| &scores.by_version)),
        words("Every word counts the same, without reverted versions", files, each(|scores| &scores.unreverted)),
        versions(files, each(|scores| &scores.by_word)),
        deletions(files, each(|scores| &scores.by_word)),
    ])
}

fn analyse<'a>(pages: impl Iterator<Item = &'a Arc<History>>, models: &Models) -> Result<Vec<Analysis>> {
    pages.map(|history| Ok(Analysis::new(history.clone(), models)?)).collect()
}

fn words<'a>(title: &str, files: &[PathBuf], scores: impl Iterator<Item = &'a Score>) -> Table {
    let columns = [
        "file",
        "versions",
        "lasted",
        "mean trust",
        "AUC",
        "by age",
        "AUC within a version",
        "within, by age",
        "calibration",
        "Brier skill",
    ];
    let measure = |score: &Score| {
        let (words, [within, within_by_age]) = (score.words(), score.auc_within_versions());
        let (calibration, skill) = (words.calibration_error(), words.brier_skill());
        let measures = [
            words.base_rate(),
            words.mean(),
            words.roc_auc(),
            score.age_auc(),
            within,
            within_by_age,
            calibration,
            skill,
        ];
        (score.versions(), measures)
    };
    by_file(Table::new(title, &columns), files, scores.map(measure))
}

fn versions<'a>(files: &[PathBuf], scores: impl Iterator<Item = &'a Score>) -> Table {
    let columns = ["file", "versions", "mean error", "of a constant", "within the 90% interval"];
    let measure =
        |score: &Score| (score.versions(), [score.share_error(), score.constant_share_error(), score.coverage()]);
    by_file(Table::new("The share of a version that lasts", &columns), files, scores.map(measure))
}

fn deletions<'a>(files: &[PathBuf], scores: impl Iterator<Item = &'a Score>) -> Table {
    let title = format!("The next revision's deletions that fall in the lowest {:.1}% of words", LEAST_TRUSTED * 100.0);
    let measure = |score: &Score| (score.versions(), score.deletions_in_least_trusted());
    by_file(Table::new(title, &["file", "versions", "by trust", "by age"]), files, scores.map(measure))
}
