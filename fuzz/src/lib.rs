//! What the fuzz targets share. The checks are those of the property tests, and are kept beside them.
#![expect(missing_docs, reason = "the test modules are public only for the targets")]

#[path = "../../crates/core/tests/analysis/invariants.rs"]
pub mod core_invariants;
#[path = "../../crates/source/tests/source/made_up.rs"]
pub mod made_up;
#[path = "../../crates/source/tests/source/memory_wiki.rs"]
pub mod memory_wiki;
#[path = "../../crates/source/tests/source/invariants.rs"]
pub mod source_invariants;
#[path = "../../crates/source/tests/source/xml.rs"]
mod xml;

use revtrust_core::{History, Models};
use revtrust_source::csv::{self, Table};

/// Makes a program of a check on bytes. Built without `cargo fuzz`, it checks the files that its arguments name.
#[macro_export]
macro_rules! target {
    ($check:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $check(bytes));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            std::env::args_os().skip(1).try_for_each(|file| std::fs::read(file).map(|bytes| $check(&bytes)))
        }
    };
}

/// A history can be stored, and unless it is empty, analysed and written as tables.
pub fn check_history(history: History) {
    assert_eq!(made_up::rows(&History::from_bytes(&history.to_bytes()).unwrap()), made_up::rows(&history));
    if !history.revisions().is_empty() {
        let report = core_invariants::check_analysis(history, Models::shipped());
        for table in [Table::Revisions, Table::Words, Table::Authors, Table::Removed] {
            csv::write(&report, table, true, std::io::sink()).unwrap();
        }
    }
}

/// A file with its last four bytes made the checksum of those from `start` on, which mutation alone would never pass.
pub fn resealed(file: &[u8], start: usize) -> Vec<u8> {
    let mut file = file.to_vec();
    if let Some((covered, checksum)) = file.get_mut(start..).and_then(<[u8]>::split_last_chunk_mut) {
        *checksum = crc32fast::hash(covered).to_le_bytes();
    }
    file
}
