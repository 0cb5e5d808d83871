//! Times the risk model alone, with its reasons: `cargo bench -p revtrust-lab --bench assess -- FILE...`
#![expect(clippy::print_stdout, reason = "a benchmark prints its results")]

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::time::{Duration, Instant};

use revtrust_core::history::Reverts;
use revtrust_core::origin::Trace;
use revtrust_core::risk::RiskModel;
use revtrust_source::export::ExportReader;

fn best_time<T>(work: impl Fn() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..20).map(time).min().unwrap_or_default()
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("loading the weights: {:.2?}", best_time(RiskModel::shipped));
    let model = RiskModel::shipped();
    for file in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let (mut edits, mut total) = (0, Duration::ZERO);
        for history in ExportReader::open(File::open(&file)?)? {
            let history = history?;
            let reverts = Reverts::find(&history);
            let trace = Trace::new(&history, &reverts)?;
            edits += history.revisions().len();
            total += best_time(|| model.assess(&history, &reverts, &trace));
        }
        println!("{file}: {edits} edits in {total:.1?}");
    }
    Ok(())
}
