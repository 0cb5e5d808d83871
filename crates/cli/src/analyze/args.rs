//! The options of `analyze`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Result;
use revtrust_core::history::RevisionId;
use revtrust_core::report::{AuthorPriors, BetaPrior, Model, Options};

use super::output::Format;
use crate::input::UserListArgs;
use crate::models::ModelArgs;
use crate::wiki::WikiArgs;
use crate::{choice, console};

const EXAMPLES: &str = "\
Examples:
  revtrust analyze \"Arctic tern\" --depth quick
  revtrust analyze https://de.wikipedia.org/wiki/Ethik --plot ethik.svg
  revtrust analyze part1.xml part2.xml --admins admins.txt --words --format json
  revtrust analyze dump.xml.7z --page Ethics --model paper --format csv
  zstdcat dump.xml.zst | revtrust analyze - --format json > reports.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent option")]
pub struct Args {
    /// An export file (plain, .gz, .bz2, .xz or .7z), - for standard input, a title, or an article's address
    #[arg(required = true, value_name = "SOURCE", value_hint = clap::ValueHint::FilePath)]
    pub sources: Vec<PathBuf>,
    /// Only this page of the files
    #[arg(long, value_name = "TITLE")]
    pub page: Option<String>,
    /// Analyse the history as it stood at this revision
    #[arg(long, value_name = "REVID")]
    pub at: Option<RevisionId>,
    /// Pages to analyse at once; the output is the same [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    /// A verdict in words, one JSON object a line, or a table
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub format: Format,
    /// Add each word of the last version, with its origin and trust
    #[arg(long, help_heading = "Output")]
    pub words: bool,
    /// Add each author's share and trust, for each page and across all of them
    #[arg(long, help_heading = "Output")]
    pub authors: bool,
    /// Add the passages that were removed and have not come back
    #[arg(long, help_heading = "Output")]
    pub removed: bool,
    /// Draw the trust curve
    #[arg(long, value_name = "FILE.svg", value_parser = parse_svg_path, help_heading = "Output")]
    pub plot: Option<PathBuf>,

    /// The chance that words last 20 reviews, or the model of Zeng and others (2006)
    #[arg(long, default_value = "survival", value_parser = choice::one_of::<Model>(&["survival", "paper"]), help_heading = "Model")]
    model: Model,
    /// The sampler's seed
    #[arg(long, value_name = "N", default_value_t = Options::default().seed, help_heading = "Model")]
    seed: u64,
    /// How many draws the sampler keeps
    #[arg(long, value_name = "N", default_value_t = Options::default().draws, help_heading = "Model")]
    draws: u32,
    /// With --model paper, the Beta prior for admin, registered, anonymous or blocked authors, as in anonymous=15,10
    #[arg(long, value_name = "CLASS=A,B", value_parser = parse_prior, help_heading = "Model")]
    prior: Vec<(PriorOf, BetaPrior)>,
    #[command(flatten)]
    pub models: ModelArgs,

    #[command(flatten)]
    pub wiki: WikiArgs,
    /// Ask a file's wiki which of its authors are administrators, bots or blocked
    #[arg(long, help_heading = "Fetching")]
    pub look_up_authors: bool,
    #[command(flatten)]
    pub lists: UserListArgs,
}

type PriorOf = fn(&mut AuthorPriors) -> &mut BetaPrior;

fn parse_prior(text: &str) -> Result<(PriorOf, BetaPrior), &'static str> {
    let (class, shapes) = text.split_once('=').unwrap_or((text, ""));
    let prior_of: PriorOf = match class.trim() {
        "admin" => |priors| &mut priors.admin,
        "registered" => |priors| &mut priors.registered,
        "anonymous" => |priors| &mut priors.anonymous,
        "blocked" => |priors| &mut priors.blocked,
        _ => return Err("the class is admin, registered, anonymous or blocked"),
    };
    let shape = |text: &str| text.trim().parse().ok();
    let prior = shapes.split_once(',').and_then(|(a, b)| Some(BetaPrior { alpha: shape(a)?, beta: shape(b)? }));
    Ok((prior_of, prior.ok_or("give two numbers, as in anonymous=15,10")?))
}

/// `--plot dump.xml`, with the plot's name forgotten, must not overwrite the dump.
fn parse_svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(text.into()) } else { Err("the plot is an SVG file, so its name must end in .svg") }
}

impl Args {
    pub fn options(&self) -> Options {
        if !self.prior.is_empty() && self.model != Model::Paper {
            console::note("--prior changes nothing without --model paper");
        }
        let mut priors = AuthorPriors::default();
        for &(prior_of, prior) in &self.prior {
            *prior_of(&mut priors) = prior;
        }
        let &Self { model, seed, draws, words, authors, removed, .. } = self;
        Options { model, seed, draws, priors, words, authors, removed }
    }

    pub fn jobs(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }
}
