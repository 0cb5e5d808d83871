//! `revtrust train survival`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use revtrust_core::Analysis;
use revtrust_lab::survival::{NOTHING_TO_FIT, fit, is_judgeable};

use crate::console;
use crate::input::{self, UserListArgs};
use crate::models::ModelArgs;

/// Fit the survival model, which gives each word its trust
#[derive(clap::Args)]
#[command(after_help = "Example:\n  revtrust train survival articles/*.xml.xz --bots bots.txt --out survival.json\n  \
    revtrust analyze Wisdom --survival-model survival.json")]
pub struct Args {
    /// Export files with text. Only pages with more than 20 reviews teach anything
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// The risk model that it will be used with, if not the shipped one
    #[arg(long, value_name = "FILE")]
    risk_model: Option<PathBuf>,
    #[command(flatten)]
    lists: UserListArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let models = ModelArgs { risk_model: args.risk_model.clone(), survival_model: None }.load()?;
    let mut pages = Vec::new();
    for history in input::read_pages(&args.files, &args.lists)? {
        let history = history?;
        if is_judgeable(&history) {
            pages.push(Analysis::new(history, &models)?);
        }
    }
    let model = fit(&pages).context(NOTHING_TO_FIT)?;
    fs::write(&args.out, model.to_json()).with_context(|| format!("cannot write {}", args.out.display()))?;
    console::note(&format!("fitted to {} pages", pages.len()));
    Ok(())
}
