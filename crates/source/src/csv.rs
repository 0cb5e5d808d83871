//! Reports as CSV, for the page and the command line.

use std::io::{self, Write};

use chrono::SecondsFormat;
use revtrust_core::report::{AuthorReport, Interval, Report};
use serde::{Deserialize, Serialize};

/// What the rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Table {
    /// Every revision.
    Revisions,
    /// The words of the last version, if the report has them.
    Words,
    /// The authors, if the report has them.
    Authors,
    /// The removed passages, if the report has them.
    Removed,
}

impl Table {
    /// The first line of the file, without its line end.
    pub fn header(self) -> &'static str {
        match self {
            Self::Revisions => {
                "title,id,timestamp,author,class,comment,size,inserted,deleted,major,revert,reverted,estimated,\
                 trust,trust_low,trust_high,risk,reasons"
            }
            Self::Words => "title,text,start,origin,or_earlier,trust",
            Self::Authors => "title,author,class,edits,words,kept,undone,trust,trust_low,trust_high",
            Self::Removed => "title,text,origin,removed_by",
        }
    }
}

/// Text from a wiki as a cell that a spreadsheet will not run as a formula.
pub fn cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Control characters could also command a terminal that shows the file.
    let text = text.replace(|c: char| c.is_control() && !c.is_ascii_whitespace(), "\u{fffd}");
    if is_formula { format!("'{text}") } else { text }
}

/// Writes one table of a report. Several reports make one file if only the first has the header.
pub fn write(report: &Report, table: Table, with_header: bool, out: impl Write) -> io::Result<()> {
    let mut rows = Rows::new(&report.title, out);
    if with_header {
        writeln!(rows.out, "{}", table.header())?;
    }
    match table {
        Table::Revisions => rows.write(report.revisions.iter().map(|it| {
            let time = it.timestamp.to_rfc3339_opts(SecondsFormat::Secs, true);
            let comment = cell(it.comment.as_deref().unwrap_or_default());
            let reasons: Vec<_> = it.reasons.iter().map(|reason| reason.phrase()).collect();
            let mut row = vec![it.id.to_string(), time, cell(&it.author), it.class.name().to_owned(), comment];
            row.extend([it.size, it.inserted, it.deleted].map(|count| count.to_string()));
            row.extend([it.major, it.revert, it.reverted, it.estimated].map(|flag| flag.to_string()));
            row.extend(interval(it.trust));
            row.extend([it.risk.to_string(), reasons.join("; ")]);
            row
        })),
        Table::Words => rows.write(report.words.iter().flatten().map(|it| {
            let (start, origin) = (it.start.to_string(), it.origin.to_string());
            vec![cell(&it.text), start, origin, it.or_earlier.to_string(), it.trust.to_string()]
        })),
        Table::Authors => rows.write(report.authors.iter().flatten().map(author)),
        Table::Removed => rows.write(
            (report.removed.iter().flatten())
                .map(|it| vec![cell(&it.text), it.origin.to_string(), it.removed_by.to_string()]),
        ),
    }
}

/// Continues a table of authors with their figures across all pages, under an empty title.
pub fn write_pooled(authors: &[AuthorReport], out: impl Write) -> io::Result<()> {
    Rows::new("", out).write(authors.iter().map(author))
}

fn interval(trust: Interval) -> [String; 3] {
    [trust.mean, trust.low, trust.high].map(|value| value.to_string())
}

fn author(it: &AuthorReport) -> Vec<String> {
    let mut row = vec![cell(&it.author), it.class.name().to_owned(), it.edits.to_string(), it.words.to_string()];
    row.extend([it.kept.to_string(), it.undone.to_string()]);
    row.extend(interval(it.trust));
    row
}

struct Rows<W> {
    title: String,
    out: W,
}

impl<W: Write> Rows<W> {
    fn new(title: &str, out: W) -> Self {
        Self { title: cell(title), out }
    }

    fn write(self, rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
        // A spreadsheet set to split at semicolons would otherwise start a new cell inside a summary.
        let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(self.out);
        for row in rows {
            writer.write_record([&self.title].into_iter().chain(&row))?;
        }
        writer.flush()
    }
}
