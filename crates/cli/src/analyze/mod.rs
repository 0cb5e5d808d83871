//! `revtrust analyze`: one report for each page.

mod args;
mod output;
mod pages;
pub mod sources;
mod text;
pub mod workers;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use revtrust_chart::{Curve, Labels, Surface, TrustChart, View};
use revtrust_core::report::{AuthorReport, Report};
use revtrust_core::trust::AuthorPool;
use revtrust_core::{Analysis, History};

use crate::console;
pub use args::Args;
use output::Output;
use pages::Pages;

/// What is kept of a page's report once it has been put into its format.
struct Finished {
    bytes: Vec<u8>,
    authors: Option<Vec<AuthorReport>>,
}

pub fn run(args: &Args) -> Result<()> {
    let (options, models, output) = (args.options(), args.models.load()?, Output::new(args)?);
    options.check()?;
    let pages = Pages::read(args)?;
    let count = pages.len();
    ensure!(args.plot.is_none() || count <= 1, "--plot draws one page, and there are {count}; choose one with --page");

    let analyze = |history: History| -> Result<Finished> {
        let title = history.page.title.clone();
        let report = Analysis::new(history, &models)
            .and_then(|it| it.report(&options))
            .with_context(|| format!("\"{title}\""))?;
        if let Some(Err(error)) = args.plot.as_ref().map(|path| plot(&report, path)) {
            console::fail(&error);
        }
        Ok(Finished { bytes: output.page(&report)?, authors: report.authors })
    };

    let mut out = io::stdout();
    let (mut pool, mut written) = (AuthorPool::default(), 0);
    // On a terminal the reports themselves show the progress.
    let progress = (count > 1 && !io::stdout().is_terminal())
        .then(|| console::progress("analysing", "{pos} of {len} pages"))
        .inspect(|progress| progress.set_length(count as u64));
    let write = |finished: Result<Finished>| -> Result<()> {
        if let Some(progress) = &progress {
            progress.inc(1);
        }
        match finished {
            Ok(Finished { bytes, authors }) => {
                out.write_all(output.before_page(written).as_bytes())?;
                out.write_all(&bytes)?;
                pool.add(&authors.unwrap_or_default());
                written += 1;
            }
            Err(error) => console::fail(&error),
        }
        Ok(())
    };
    workers::map_in_order(pages.into_histories(), args.jobs().min(count), |history| analyze(history?), write)?;

    if args.authors && written > 1 {
        out.write_all(&output.pooled(&pool.finish(&models.survival), written)?)?;
    }
    Ok(out.flush()?)
}

fn plot(report: &Report, path: &Path) -> Result<()> {
    let labels = Labels {
        title: console::printable(&report.title),
        curves: vec![format!("Trust, {} model", text::model_name(report.model))],
        interval: "90% interval".into(),
        reverted: "Reverted versions".into(),
        estimated: "Estimated from sizes".into(),
        major: "Major edit".into(),
        revert: "Revert".into(),
    };
    let drawing =
        TrustChart::new(Curve::new(report), []).drawing(&View { labels, ..View::default() }, Surface::default());
    std::fs::write(path, drawing.svg()).with_context(|| format!("cannot write {}", path.display()))
}
