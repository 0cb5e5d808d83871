//! `revtrust graph`: a wiki's three networks, as tables, GraphML and plots.

mod files;
mod networks;
mod plots;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use revtrust_lab::wiki::{EditLog, Known, LinkGraph, Mix, Place, RevertNetwork, overlaps, residuals};

use crate::dump::DumpArgs;
use crate::table::{Format, Table, row};

/// Write a wiki's link, revert and user-article networks as CSV and GraphML, with plots
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  revtrust graph dump.xml.7z --out networks\n  \
    revtrust graph stubs.xml.gz --links links.tsv --out networks")]
pub struct Args {
    /// The folder to write into
    #[arg(long, short, value_name = "DIR", default_value = "revtrust-graph")]
    out: PathBuf,
    /// How to print the summary
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    dump: DumpArgs,
}

/// Every measure, as of the last edit.
struct Measures<'a> {
    log: &'a EditLog,
    links: &'a LinkGraph,
    known: Known<'a>,
    places: Vec<Place>,
    /// NaN when no edit was reverted.
    residuals: Vec<f64>,
    overlaps: Vec<Option<u32>>,
    reverts: RevertNetwork,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(!args.out.is_file(), "--out names a folder, and {} is a file", args.out.display());
    let (log, links) = args.dump.load(|_| {})?;
    let known = Known::at_end(&log);
    let measures = Measures {
        log: &log,
        links: &links,
        places: links.places(&known.articles),
        residuals: residuals(&known.articles).unwrap_or_else(|_| vec![f64::NAN; log.titles.len()]),
        overlaps: overlaps(&log, &known),
        reverts: RevertNetwork::new(&log),
        known,
    };
    let write = || {
        fs::create_dir_all(&args.out)?;
        networks::write(&measures, &args.out)?;
        plots::write(&measures, &args.out)
    };
    write().with_context(|| format!("cannot write into {}", args.out.display()))?;
    Ok(summary(&measures).print(args.format)?)
}

fn summary(measures: &Measures) -> Table {
    let Measures { log, known, reverts, .. } = measures;
    let mut table = Table::new("Networks", &["measure", "value"]);
    row!(table, "edits", log.edits.len());
    row!(table, "reverted edits", log.edits.iter().filter(|edit| edit.is_bad()).count());
    row!(table, "links", measures.links.links().count());
    row!(table, "user-article pairs", known.pairs.iter().filter(|pair| pair.edits > 0).count());
    for (name, mix) in [("users", Mix::of(&known.users)), ("articles", Mix::of(&known.articles))] {
        row!(table, name, mix.good_only + mix.bad_only + mix.mixed);
        row!(table, format!("{name} with only good edits"), mix.good_only);
        row!(table, format!("{name} with only bad edits"), mix.bad_only);
        row!(table, format!("{name} with both"), mix.mixed);
    }
    let overlaps = || measures.overlaps.iter().flatten();
    for limit in [1, 5, 10, 20] {
        let share = overlaps().filter(|&&overlap| overlap < limit).count() as f64 / overlaps().count() as f64;
        row!(table, format!("share of those with an overlap under {limit}"), share);
    }
    row!(table, "users who reverted another", reverts.users.iter().filter(|user| user.reverts > 0).count());
    row!(table, "users reverted by another", reverts.users.iter().filter(|user| user.reverted > 0).count());
    row!(table, "revert edges", reverts.edges.len());
    row!(table, "power-law exponent of times reverted", reverts.power_law().map(|law| law.exponent));
    table
}
