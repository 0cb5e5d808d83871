//! `revtrust evaluate`: measures the models against what happened.

mod risk;

use crate::table::Format;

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
    Risk(risk::Args),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let tables = match &args.experiment {
        Experiment::Risk(args) => risk::run(args)?,
    };
    Ok(tables.iter().try_for_each(|table| table.print(args.format))?)
}
