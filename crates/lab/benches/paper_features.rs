//! Times labels and the paper's features against parsing alone, and gives their peak memory on Linux.
//!
//! `cargo bench -p revtrust-lab --bench paper_features -- DUMP.xml LINKS.tsv COPIES`
//!
//! Each copy of the dump gets titles and users of its own, so that more copies stand for a larger wiki.
#![expect(clippy::print_stdout, reason = "a benchmark prints its results")]

use std::error::Error;
use std::fs::{self, File};
use std::hint::black_box;
use std::time::{Duration, Instant};

use revtrust_core::History;
use revtrust_core::history::Authors;
use revtrust_lab::wiki::ablation::Features;
use revtrust_lab::wiki::{EditLog, Links, Rule, Split, Timing};
use revtrust_source::export::ExportReader;

fn rename(history: &mut History, copy: usize) {
    history.page.title = format!("{} {copy}", history.page.title);
    let mut authors = Authors::default();
    for author in history.authors.ids() {
        // An import prefix keeps the class that the name shows.
        authors.add(&format!("{copy}>{}", history.authors.name(author)));
    }
    history.authors = authors;
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

fn peak_bytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [dump, list, copies] = &arguments[..] else {
        println!("give a plain export file, a plain link list and a number of copies");
        return Ok(());
    };
    let (mut parsing, mut features) = (Duration::ZERO, Duration::ZERO);
    let (mut log, mut links) = (EditLog::new(Rule::Text), Links::default());
    for copy in 0..copies.parse()? {
        let mut pages = ExportReader::open(File::open(dump)?)?;
        while let Some(mut history) = timed(&mut parsing, || pages.next()).transpose()? {
            rename(&mut history, copy);
            timed(&mut features, || log.add(&history));
        }
        for (from, to) in fs::read_to_string(list)?.lines().filter_map(|line| line.split_once('\t')) {
            let (from, to) = (format!("{from} {copy}"), format!("{to} {copy}"));
            timed(&mut features, || links.add(&from, &to));
        }
    }
    timed(&mut features, || {
        let split = Split::new(&log, 0.9, 0.1, 1.0);
        let mut rows = Features::new(&log, &links.resolve(&log), &split, Timing::Causal);
        for edit in split.train().chain(split.test()) {
            black_box(rows.next(edit));
        }
    });
    let (edits, ratio) = (log.edits.len(), features.div_duration_f64(parsing));
    println!(
        "{edits} edits: parsing {parsing:.2?}, labels and features {features:.2?}, which is {ratio:.2} times that"
    );
    if let Some(bytes) = peak_bytes() {
        println!("peak memory {:.0} MB, {:.0} bytes an edit", bytes / 1e6, bytes / edits as f64);
    }
    Ok(())
}
