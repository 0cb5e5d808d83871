//! `revtrust evaluate`: measures the models against what happened.

mod ablation;
mod label_files;
mod labels;
mod origin;
mod quality;
mod risk;
mod survival;

use std::path::{Path, PathBuf};

use crate::table::{Format, Table};

const TOO_LITTLE_LEFT: &str = "without the file being scored, too little is left to fit to; add files with --train";

/// Measure the models against what happened, and rerun the papers' experiments
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    experiment: Experiment,
    /// How to print the tables
    #[arg(long, global = true, value_enum, default_value = "text")]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Experiment {
    Survival(survival::Args),
    Origin(origin::Args),
    Quality(quality::Args),
    Risk(risk::Args),
    Ablation(ablation::Args),
    Labels(labels::Args),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let tables = match &args.experiment {
        Experiment::Survival(args) => survival::run(args)?,
        Experiment::Quality(args) => quality::run(args)?,
        Experiment::Origin(args) => origin::run(args)?,
        Experiment::Risk(args) => risk::run(args)?,
        Experiment::Ablation(args) => ablation::run(args)?,
        Experiment::Labels(args) => labels::run(args)?,
    };
    Ok(tables.iter().try_for_each(|table| table.print(args.format))?)
}

fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or(file.as_os_str()).display().to_string()
}

/// Fills a table with each file's count of cases and its measures, and then their mean over the files that have cases.
fn by_file<const N: usize>(
    mut table: Table,
    files: &[PathBuf],
    rows: impl Iterator<Item = (usize, [f64; N])>,
) -> Table {
    let mut push = |name: String, (cases, measures): (usize, [f64; N])| {
        table.push([name.into(), cases.into()].into_iter().chain(measures.map(Into::into)).collect());
    };
    let mut rows: Vec<_> = rows.collect();
    for (file, &row) in files.iter().zip(&rows) {
        push(file_name(file), row);
    }
    rows.retain(|&(cases, _)| cases > 0);
    if rows.len() > 1 {
        let mean = |column: usize| rows.iter().map(|(_, measures)| measures[column]).sum::<f64>() / rows.len() as f64;
        push("mean of files".to_owned(), (rows.iter().map(|(cases, _)| cases).sum(), std::array::from_fn(mean)));
    }
    table
}
