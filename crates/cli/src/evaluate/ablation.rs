//! `revtrust evaluate ablation`.

use anyhow::{Context, Result, ensure};
use revtrust_core::history::AuthorClass;
use revtrust_lab::risk::PageLocal;
use revtrust_lab::wiki::ablation::{self, Regression};
use revtrust_lab::wiki::{Split, Timing, Trial};

use crate::dump::DumpArgs;
use crate::table::{Table, row};

/// Rerun "Predicting Reverts from WikiGraph Properties": the baseline, and what each network adds to it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  revtrust evaluate ablation dump.xml.7z\n  \
    revtrust evaluate ablation stubs.xml.gz --links links.tsv --labels comments --train 0.086 --test 0.009")]
pub struct Args {
    /// The share of all edits to test on: the latest
    #[arg(long, value_name = "SHARE", default_value = "0.1", value_parser = parse_share)]
    test: f64,
    /// The share just before those, to train on. Earlier edits only warm the features up
    #[arg(long, value_name = "SHARE", default_value = "0.4", value_parser = parse_share)]
    train: f64,
    /// End the test here, to try things out without seeing the latest edits
    #[arg(long, value_name = "SHARE", default_value = "1", value_parser = parse_share)]
    until: f64,
    /// Count an edit as bad before it is reverted, to see what that leak is worth
    #[arg(long, conflicts_with = "trees")]
    hindsight: bool,
    /// Also fit boosted trees to the metadata, page-local and wiki-wide. This takes about 700 bytes an edit
    #[arg(long)]
    trees: bool,
    #[command(flatten)]
    dump: DumpArgs,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&share| share > 0.0 && share <= 1.0).ok_or("a share is above 0 and at most 1")
}

pub fn run(args: &Args) -> Result<Vec<Table>> {
    ensure!(args.train + args.test <= args.until + 1e-9, "--train and --test add up to more than {}", args.until);
    let mut page_local = args.trees.then(PageLocal::default);
    let (log, graph) = args.dump.load(|history| page_local.iter_mut().for_each(|features| features.add(history)))?;
    let split = Split::new(&log, args.train, args.test, args.until);
    ensure!(split.test().len() > 0, "--test leaves no edit to test on, out of {}", log.edits.len());
    let timing = if args.hindsight { Timing::Hindsight } else { Timing::Causal };
    let regressions = ablation::run(&log, &graph, &split, timing).context("cannot fit to the training edits")?;

    let mut parts = Table::new("Split by time", &["part", "edits", "reverted"]);
    let mut part = |name: &str, edits: &mut dyn Iterator<Item = usize>| {
        let (all, bad) =
            edits.fold((0u32, 0u32), |(all, bad), edit| (all + 1, bad + u32::from(log.edits[edit].is_bad())));
        row!(parts, name, all, f64::from(bad) / f64::from(all));
    };
    part("warm-up", &mut split.warm_up());
    part("train", &mut split.train());
    part("test", &mut split.test());

    let columns = ["model", "threshold", "TP", "FP", "FN", "TN", "F1", "ROC AUC", "PR AUC", "calibration"];
    let mut results = Table::new("Test edits, at the threshold with the best F1 in training", &columns);
    let is_anonymous = |edit| log.users.class(log.pair(edit).user) == AuthorClass::Anonymous;
    let rule = split.test().map(|edit| (is_anonymous(edit), log.edits[edit].is_bad()));
    add_result(&mut results, &Trial { name: "the editor is anonymous", threshold: 1.0, test: rule.collect() });
    let trees = page_local.map(|features| features.compare(&log, &split)).transpose()?;
    for trial in regressions.iter().map(|regression| &regression.trial).chain(trees.iter().flatten()) {
        add_result(&mut results, trial);
    }
    Ok(vec![parts, coefficients(&regressions), results])
}

fn add_result(table: &mut Table, &Trial { name, threshold, ref test }: &Trial) {
    let cut = test.confusion(threshold);
    let [tp, fp, missed, tn] =
        [cut.true_positives, cut.false_positives, cut.false_negatives, cut.true_negatives].map(|count| count as u64);
    row!(table, name, threshold, tp, fp, missed, tn, cut.f1(), test.roc_auc(), test.pr_auc(), test.calibration_error());
}

fn coefficients(regressions: &[Regression]) -> Table {
    let mut table = Table::new("Logistic regression", &["model", "feature", "coefficient", "standard error"]);
    for Regression { trial, features, model } in regressions {
        for (&feature, coefficient) in
            [(&"intercept", &model.intercept)].into_iter().chain(features.iter().zip(&model.slopes))
        {
            row!(table, trial.name, feature, coefficient.value, coefficient.error);
        }
    }
    table
}
