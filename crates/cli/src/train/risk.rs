//! `revtrust train risk`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use revtrust_lab::risk::TrainingSet;
use revtrust_source::same_title;

use crate::{console, input};

/// Fit the model of revert risk
#[derive(clap::Args)]
#[command(after_help = "Example:\n  revtrust train risk nlwiki-pages-meta-history1.xml.7z --out nlwiki.risk\n  \
    revtrust analyze Amsterdam --lang nl --risk-model nlwiki.risk")]
pub struct Args {
    /// Export files. Those without text teach only what metadata shows
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// An article to leave out of every file
    #[arg(long, value_name = "TITLE")]
    leave_out: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut set = TrainingSet::default();
    for history in input::read_pages(&args.files, &input::UserListArgs::default())? {
        set.add(&history?);
    }
    for typed in &args.leave_out {
        ensure!(set.titles().any(|title| same_title(typed, title)), "no file has the article \"{typed}\" to leave out");
    }
    let model = set.fit(|title| args.leave_out.iter().any(|typed| same_title(typed, title)))?;
    fs::write(&args.out, model.to_bytes()).with_context(|| format!("cannot write {}", args.out.display()))?;
    console::note(&format!("read {} edits and wrote model {}", set.edits(), model.version()));
    Ok(())
}
