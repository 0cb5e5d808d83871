//! `revtrust`: trust, word origin and revert risk for wiki pages, from dumps or a live wiki.

mod analyze;
mod choice;
mod console;
mod dump;
mod evaluate;
mod graph;
mod input;
mod links;
mod models;
mod plural;
mod rows;
mod table;
mod train;
mod wiki;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// How far to trust a Wikipedia article, from its revision history alone
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report how far to trust each page of some exports, titles or addresses
    #[command(visible_alias = "analyse")]
    Analyze(Box<analyze::Args>),
    Graph(graph::Args),
    /// Fit a model to export files
    #[command(subcommand)]
    Train(train::Command),
    Evaluate(evaluate::Args),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  revtrust completions bash > ~/.local/share/bash-completion/completions/revtrust"
    )]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Analyze(args) => analyze::run(&args),
        Command::Graph(args) => graph::run(&args),
        Command::Train(command) => train::run(&command),
        Command::Evaluate(args) => evaluate::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "revtrust", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn main() -> ExitCode {
    if let Err(error) = run(Cli::parse().command) {
        // Whoever closed the pipe, as `head` does, has all that they wanted. Node's pipes are sockets, and reset.
        let is_closed_pipe =
            |error: &io::Error| matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset);
        if !error.chain().any(|cause| cause.downcast_ref().is_some_and(is_closed_pipe)) {
            console::fail(&error);
        }
    }
    console::exit_code()
}
