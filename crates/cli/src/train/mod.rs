//! `revtrust train`: fits a model to export files.

mod out;
mod risk;
mod survival;

#[derive(clap::Subcommand)]
pub enum Command {
    Risk(risk::Args),
    Survival(survival::Args),
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Risk(args) => risk::run(args),
        Command::Survival(args) => survival::run(args),
    }
}
