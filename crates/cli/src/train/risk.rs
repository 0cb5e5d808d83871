//! `revtrust train risk`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use revtrust_core::risk::{RiskModel, RiskModelError};
use revtrust_lab::risk::TrainingSet;
use revtrust_source::same_title;

use super::out::OutArgs;
use crate::plural::count;
use crate::{console, input};

/// Fit the model of revert risk
#[derive(clap::Args)]
#[command(after_help = "Example:\n  revtrust train risk nlwiki-pages-meta-history1.xml.7z --out nlwiki.risk\n  \
    revtrust analyze Amsterdam --lang nl --risk-model nlwiki.risk")]
pub struct Args {
    /// Export files. Those without text teach only what metadata shows
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    out: OutArgs,
    /// An article to leave out of every file
    #[arg(long, value_name = "TITLE")]
    leave_out: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    args.out.check("risk", |bytes| RiskModel::from_bytes(bytes) != Err(RiskModelError::NotAModel))?;
    let mut set = TrainingSet::default();
    for history in input::read_pages(&args.files, &input::UserListArgs::default())? {
        set.add(&history?)?;
    }
    for typed in &args.leave_out {
        ensure!(set.titles().any(|title| same_title(typed, title)), "no file has the article \"{typed}\" to leave out");
    }
    let model = set.fit(|title| args.leave_out.iter().any(|typed| same_title(typed, title)))?;
    args.out.write(model.to_bytes())?;
    console::note(&format!("read {} and wrote model {}", count(set.edits(), "edit"), model.version()));
    Ok(())
}
