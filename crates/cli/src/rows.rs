//! Files with tabs between their cells: links, classes and labels.

use std::borrow::Cow;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use revtrust_source::export::{ExportError, unpacked_lines};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::input;

/// Gives `each` the cells of every row that is not blank, without empty cells at its end. The file may be compressed.
/// An error names the file and the line.
pub fn read(file: &Path, each: impl FnMut(&[&str]) -> Result<()>) -> Result<()> {
    read_unnamed(file, each).with_context(|| input::label(file))
}

fn read_unnamed(file: &Path, mut each: impl FnMut(&[&str]) -> Result<()>) -> Result<()> {
    let lines = unpacked_lines(File::open(file)?).map_err(|error| match error {
        ExportError::NotAnExport(cause) => anyhow!(cause),
        other => other.into(),
    })?;
    let mut number = 0;
    for line in lines {
        let line = line.with_context(|| format!("line {}", number + 1))?;
        // Wikis compose accents, and some editors do not.
        let line = if is_nfc(&line) { line } else { line.nfc().collect() };
        for row in line.split('\r').map(str::trim) {
            number += 1;
            if !row.is_empty() {
                let cells = cells(row);
                each(&cells.iter().map(AsRef::as_ref).collect::<Vec<_>>()).with_context(|| format!("line {number}"))?;
            }
        }
    }
    Ok(())
}

/// Takes off the quotes that a spreadsheet adds, around every text or only where it must. A CSV reader would also take
/// those of a title such as `"Heroes"`.
fn cells(row: &str) -> Vec<Cow<'_, str>> {
    let cells = || row.split('\t').map(str::trim);
    let is_all_quoted = cells().take(2).all(|cell| cell.starts_with('"'));
    let unquoted = cells().map(|cell| {
        let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let inner = inner.filter(|inner| is_all_quoted || inner.contains([',', '"']));
        inner.map_or(cell.into(), |inner| inner.trim().replace("\"\"", "\"").into())
    });
    let mut cells: Vec<Cow<str>> = unquoted.collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// A cell that holds a word such as a class, in one spelling. Unlike a title, it never has quotes of its own.
pub fn keyword(cell: &str) -> String {
    cell.trim_matches('"').to_lowercase()
}
