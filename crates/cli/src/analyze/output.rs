//! Puts reports into the chosen format.

use anyhow::{Result, bail};
use revtrust_core::report::{AuthorReport, REPORT_FORMAT, Report};
use revtrust_source::csv::{self, Table};
use serde::Serialize;

use super::{Args, text};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

pub enum Output {
    Text,
    Json,
    Csv(Table),
}

/// The last line of JSON output, with `--authors` and several pages.
#[derive(Serialize)]
struct Pooled<'a> {
    format: u32,
    pages: usize,
    authors: &'a [AuthorReport],
}

impl Output {
    pub fn new(args: &Args) -> Result<Self> {
        Ok(match (args.format, args.words, args.authors, args.removed) {
            (Format::Text, ..) => Self::Text,
            (Format::Json, ..) => Self::Json,
            (Format::Csv, false, false, false) => Self::Csv(Table::Revisions),
            (Format::Csv, true, false, false) => Self::Csv(Table::Words),
            (Format::Csv, false, true, false) => Self::Csv(Table::Authors),
            (Format::Csv, false, false, true) => Self::Csv(Table::Removed),
            (Format::Csv, ..) => bail!("a CSV file holds one table; give only one of --words, --authors and --removed"),
        })
    }

    /// What goes before a page, after this many others.
    pub fn before_page(&self, written: usize) -> String {
        match self {
            Self::Csv(table) if written == 0 => format!("{}\n", table.header()),
            Self::Text if written > 0 => "\n\n".to_owned(),
            _ => String::new(),
        }
    }

    pub fn page(&self, report: &Report) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Text => text::write(report, &mut bytes)?,
            Self::Json => bytes = json_line(report)?,
            Self::Csv(table) => csv::write(report, *table, false, &mut bytes)?,
        }
        Ok(bytes)
    }

    pub fn pooled(&self, authors: &[AuthorReport], pages: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Text => text::write_authors(&format!("\nAuthors across all {pages} pages"), authors, &mut bytes)?,
            Self::Json => bytes = json_line(&Pooled { format: REPORT_FORMAT, pages, authors })?,
            Self::Csv(_) => csv::write_pooled(authors, &mut bytes)?,
        }
        Ok(bytes)
    }
}

fn json_line(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_string(value)?;
    // JSON lets these control characters through, and some terminals obey them.
    if memchr::memchr(0xC2, line.as_bytes()).is_some() {
        while let Some(control) = line.chars().find(|c| ('\u{80}'..='\u{9f}').contains(c)) {
            line = line.replace(control, &format!("\\u{:04x}", u32::from(control)));
        }
    }
    line.push('\n');
    Ok(line.into_bytes())
}
