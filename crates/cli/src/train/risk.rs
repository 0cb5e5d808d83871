//! `revtrust train risk`.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use revtrust_core::risk::{RiskModel, RiskModelError};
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
    ensure!(!holds_something_else(&args.out), "{} is not a risk model, so it is left as it is", args.out.display());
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

/// `--out *.xml`, with the model's name forgotten, must not overwrite the first dump.
fn holds_something_else(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok_and(|bytes| bytes > 0)
        && RiskModel::from_bytes(&start) == Err(RiskModelError::NotAModel)
}
