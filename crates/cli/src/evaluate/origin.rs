//! `revtrust evaluate origin`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use revtrust_core::history::RevisionId;
use revtrust_lab::origin::{Errors, Operation, Script, export};
use serde::Deserialize;

use crate::console;
use crate::input::{self, UserListArgs};
use crate::plural::count;
use crate::table::{Table, row};

/// Score word origin on real text under random edits whose true origins are known
#[derive(clap::Args)]
#[command(after_help = "Example:\n  revtrust evaluate origin articles/*.xml.xz --wikiwho wikiwho-cli")]
pub struct Args {
    /// Export files. The last version of each page supplies the text
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many histories to make from each page
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=1000))]
    histories: u64,
    /// How many revisions to make in each
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=5000))]
    edits: u16,
    /// Chooses the edits
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also score this `wikiwho-cli` program on the same histories
    #[arg(long, value_name = "PROGRAM")]
    wikiwho: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Vec<Table>> {
    let mut scripts = Vec::new();
    for history in input::read_pages(&args.files, &UserListArgs::default())? {
        let history = history?;
        let text = (0..history.revisions().len()).rev().find_map(|at| history.text(at)).unwrap_or_default();
        let seeds = (0..args.histories).map(|index| args.seed.wrapping_mul(args.histories).wrapping_add(index));
        scripts.extend(seeds.filter_map(|seed| Script::new(&text, args.edits.into(), seed)));
    }
    ensure!(!scripts.is_empty(), "no page has a text long enough to edit");
    let run_peer = |program: &PathBuf| wikiwho(program, &scripts).with_context(|| program.display().to_string());
    let peer = args.wikiwho.as_ref().map(run_peer).transpose()?;

    let (mut ours, mut theirs, mut skipped) = (Errors::default(), Errors::default(), 0);
    for (index, script) in scripts.iter().enumerate() {
        match peer.as_ref().map(|peer| &peer[index]) {
            Some(None) => {
                skipped += 1;
                continue;
            }
            Some(Some(origins)) => theirs.add(script, origins),
            None => {}
        }
        ours.add(script, &script.traced_origins());
    }
    if skipped > 0 {
        console::note(&format!("left out {} whose last version wikiwho did not give", count(skipped, "history")));
    }

    let mut table = Table::new("Words with the wrong origin, in percent", &["words", "count", "revtrust", "wikiwho"]);
    let each = Operation::ALL.iter().map(|operation| (operation.name(), std::slice::from_ref(operation)));
    for (name, operations) in each.chain([("all", &Operation::ALL[..])]) {
        let sum = |counts: &[u32]| operations.iter().map(|&operation| counts[operation as usize]).sum::<u32>();
        let percent = |errors: &Errors| 100.0 * f64::from(sum(&errors.wrong)) / f64::from(sum(&errors.words));
        row!(table, name, sum(&ours.words), percent(&ours), percent(&theirs));
    }
    Ok(vec![table])
}

#[derive(Deserialize)]
struct PeerPage {
    article_title: String,
    all_tokens: Vec<PeerToken>,
}

#[derive(Deserialize)]
struct PeerToken {
    str: String,
    o_rev_id: RevisionId,
}

/// The peer's origins for each script's last version.
fn wikiwho(program: &Path, scripts: &[Script]) -> Result<Vec<Option<Vec<RevisionId>>>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("scripts.xml");
    fs::write(&file, export(scripts))?;
    let output = Command::new(program).arg(&file).arg("--quiet").output()?;
    ensure!(output.status.success(), "it failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    let mut origins = vec![None; scripts.len()];
    for page in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<PeerPage>() {
        let page = page?;
        let index = page.article_title.parse().ok().filter(|&index| index < scripts.len());
        let index: usize = index.context("it reported a page that it was not given")?;
        origins[index] = scripts[index].origins_from(page.all_tokens.iter().map(|token| (&*token.str, token.o_rev_id)));
    }
    Ok(origins)
}
