//! `revtrust evaluate risk`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use foldhash::{HashMap, HashSet};
use revtrust_core::History;
use revtrust_core::history::RevisionId;
use revtrust_core::risk::RiskModel;
use revtrust_lab::metrics::Predictions;
use revtrust_lab::risk::{Editor, Scored, TrainingSet, score};

use super::label_files::read_vandalism;
use super::{TOO_LITTLE_LEFT, by_file, file_name};
use crate::input::{self, UserListArgs};
use crate::models;
use crate::table::{Table, row};

/// Score the model of revert risk on export files
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  revtrust evaluate risk kswiki.xml.xz\n  \
    revtrust evaluate risk --refit --train stubs.xml.gz articles/*.xml.xz")]
pub struct Args {
    /// Export files to score, each with whole histories
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Score a model from `revtrust train risk`, not the shipped one
    #[arg(long, value_name = "FILE", conflicts_with = "refit")]
    risk_model: Option<PathBuf>,
    /// For each file, fit a model to the others, without any article that this one has
    #[arg(long)]
    refit: bool,
    /// A further file to fit to
    #[arg(long, value_name = "FILE", requires = "refit")]
    train: Vec<PathBuf>,
    /// Also score against vandalism labels, as lines of `revision id<TAB>good|bad`
    #[arg(long, value_name = "FILE")]
    vandalism: Vec<PathBuf>,
}

fn pages(file: &Path) -> Result<impl Iterator<Item = Result<History>> + use<>> {
    input::read_pages(&[file.to_owned()], &UserListArgs::default())
}

pub fn run(args: &Args) -> Result<Vec<Table>> {
    let labels: Vec<_> = args.vandalism.iter().map(|file| read_vandalism(file)).collect::<Result<_>>()?;
    let scored = if args.refit {
        score_left_out(args)?
    } else {
        let model = args.risk_model.as_deref().map_or_else(|| Ok(RiskModel::shipped()), models::read_risk)?;
        let score_file = |file: &PathBuf| {
            pages(file)?.try_fold(Vec::new(), |mut edits, history| {
                edits.extend(score(&model, &history?)?);
                Ok(edits)
            })
        };
        args.files.iter().map(score_file).collect::<Result<_>>()?
    };
    ensure!(scored.iter().any(|edits| !edits.is_empty()), "the files hold no page of the main namespace");
    let mut tables = vec![accuracy(&args.files, &scored), fairness(&scored)];
    if !labels.is_empty() {
        tables.push(vandalism(&args.vandalism, &labels, &scored)?);
    }
    Ok(tables)
}

fn score_left_out(args: &Args) -> Result<Vec<Vec<Scored>>> {
    let mut set = TrainingSet::default();
    for history in input::read_pages(&args.train, &UserListArgs::default())? {
        set.add(&history?)?;
    }
    let files: Vec<Vec<History>> = args.files.iter().map(|file| pages(file)?.collect()).collect::<Result<_>>()?;
    files.iter().flatten().try_for_each(|history| set.add(history))?;
    let score_file = |histories: &Vec<History>| {
        let titles: HashSet<&str> = histories.iter().map(|history| history.page.title.as_str()).collect();
        let model = set.fit(|title| titles.contains(title)).ok().context(TOO_LITTLE_LEFT)?;
        let scored: Vec<_> = histories.iter().map(|history| score(&model, history)).collect::<Result<_, _>>()?;
        Ok(scored.into_iter().flatten().collect())
    };
    files.iter().map(score_file).collect()
}

fn predictions<'a>(edits: impl IntoIterator<Item = &'a Scored>) -> Predictions {
    edits.into_iter().map(|edit| (edit.risk, edit.is_reverted)).collect()
}

fn accuracy(files: &[PathBuf], scored: &[Vec<Scored>]) -> Table {
    let columns =
        ["file", "edits", "reverted", "mean risk", "ROC AUC", "anonymous AUC", "no-text AUC", "PR AUC", "calibration"];
    let measure = |edits: &Vec<Scored>| {
        let all = predictions(edits);
        let anonymous = predictions(edits.iter().filter(|edit| edit.editor == Editor::Anonymous));
        let without_text: Predictions = edits.iter().map(|edit| (edit.risk_without_text, edit.is_reverted)).collect();
        let aucs = [&all, &anonymous, &without_text].map(Predictions::roc_auc);
        [all.base_rate(), all.mean(), aucs[0], aucs[1], aucs[2], all.pr_auc(), all.calibration_error()]
    };
    by_file(Table::new("Revert risk", &columns), files, scored.iter().map(|edits| (edits.len(), measure(edits))))
}

fn fairness(scored: &[Vec<Scored>]) -> Table {
    let columns =
        ["editors", "edits", "reverted", "mean risk", "flagged", "precision", "recall", "false-positive rate"];
    let mut table = Table::new("Flags by kind of editor", &columns);
    let editors = [("anonymous", Editor::Anonymous), ("new", Editor::New), ("established", Editor::Established)];
    for (name, editor) in editors {
        let edits = || scored.iter().flatten().filter(|edit| edit.editor == editor);
        let risks = predictions(edits());
        let flags: Predictions = edits().map(|edit| (edit.is_flagged, edit.is_reverted)).collect();
        let cut = flags.confusion(1.0);
        let (precision, recall, false_alarms) = (cut.precision(), cut.recall(), cut.false_positive_rate());
        row!(
            table,
            name,
            edits().count(),
            risks.base_rate(),
            risks.mean(),
            flags.mean(),
            precision,
            recall,
            false_alarms
        );
    }
    table
}

fn vandalism(files: &[PathBuf], labels: &[HashMap<RevisionId, bool>], scored: &[Vec<Scored>]) -> Result<Table> {
    let mut table = Table::new("Vandalism labels", &["labels", "edits", "bad", "ROC AUC", "PR AUC"]);
    for (file, labels) in files.iter().zip(labels) {
        let labelled = scored.iter().flatten().filter_map(|edit| Some((edit.risk, *labels.get(&edit.id)?)));
        let cases: Predictions = labelled.collect();
        ensure!(cases.cases() > 0.0, "{} labels no revision in the export files", input::label(file));
        row!(table, file_name(file), cases.cases() as u64, cases.base_rate(), cases.roc_auc(), cases.pr_auc());
    }
    Ok(table)
}
