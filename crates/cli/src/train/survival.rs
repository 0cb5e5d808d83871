//! `revtrust train survival`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use revtrust_core::Analysis;
use revtrust_core::trust::survival::SurvivalModelError;
use revtrust_lab::survival::{fit, is_judgeable};

use super::out::OutArgs;
use crate::input::{self, UserListArgs};
use crate::models::ModelArgs;
use crate::plural::count;
use crate::{console, models};

/// Fit the survival model, which gives each word its trust
#[derive(clap::Args)]
#[command(after_help = "Example:\n  revtrust train survival articles/*.xml.xz --bots bots.txt --out survival.json\n  \
    revtrust analyze Wisdom --survival-model survival.json")]
pub struct Args {
    /// Export files with text. Only pages with more than 20 reviews teach anything
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    out: OutArgs,
    /// The risk model that it will be used with, if not the shipped one
    #[arg(long, value_name = "FILE")]
    risk_model: Option<PathBuf>,
    #[command(flatten)]
    lists: UserListArgs,
}

pub fn run(args: &Args) -> Result<()> {
    args.out.check("survival", |bytes| !matches!(models::parse_survival(bytes), Err(SurvivalModelError::Shape(_))))?;
    let models = ModelArgs { risk_model: args.risk_model.clone(), survival_model: None }.load()?;
    let mut pages = Vec::new();
    for history in input::read_pages(&args.files, &args.lists)? {
        let history = history?;
        if is_judgeable(&history) {
            pages.push(Analysis::new(history, &models)?);
        }
    }
    let model =
        fit(&pages).ok().context("too little to fit to: it takes pages with text, reverts and more than 20 reviews")?;
    args.out.write(model.to_json())?;
    console::note(&format!("fitted to {}", count(pages.len(), "page")));
    Ok(())
}
