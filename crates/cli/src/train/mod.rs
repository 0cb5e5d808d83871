//! `revtrust train`: fits a model to export files.

mod risk;

#[derive(clap::Subcommand)]
pub enum Command {
    Risk(risk::Args),
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Risk(args) => risk::run(args),
    }
}
