//! Results as tables, for people or for scripts.

use std::io::{self, Write};

use serde_json::{Map, Value, json};
use tabwriter::TabWriter;

use crate::console::printable;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns
    Text,
    /// One object a line for each table
    Json,
}

pub struct Table {
    title: String,
    columns: Vec<&'static str>,
    rows: Vec<Vec<Value>>,
}

/// Adds a row to a [`Table`], from strings and numbers. NaN and `None` leave a cell empty.
macro_rules! row {
    ($table:expr, $($cell:expr),+ $(,)?) => {
        $table.push(vec![$(serde_json::Value::from($cell)),+])
    };
}
pub(crate) use row;

impl Table {
    pub fn new(title: impl Into<String>, columns: &[&'static str]) -> Self {
        Self { title: title.into(), columns: columns.to_vec(), rows: Vec::new() }
    }

    pub fn push(&mut self, row: Vec<Value>) {
        assert_eq!(row.len(), self.columns.len(), "a row of \"{}\" has the wrong length", self.title);
        self.rows.push(row);
    }

    pub fn print(&self, format: Format) -> io::Result<()> {
        match format {
            Format::Text => {
                let mut out = TabWriter::new(io::stdout());
                writeln!(out, "{}\n{}", printable(&self.title), self.columns.join("\t"))?;
                for row in &self.rows {
                    writeln!(out, "{}", row.iter().map(cell_text).collect::<Vec<_>>().join("\t"))?;
                }
                writeln!(out)?;
                out.flush()
            }
            Format::Json => {
                let object = |row: &Vec<Value>| self.columns.iter().map(|&name| name.into()).zip(row.clone()).collect();
                let rows: Vec<Map<_, _>> = self.rows.iter().map(object).collect();
                writeln!(io::stdout(), "{}", json!({ "table": self.title, "rows": rows }))
            }
        }
    }
}

fn cell_text(cell: &Value) -> String {
    match (cell, cell.as_f64().filter(|_| cell.is_f64())) {
        (_, Some(number)) if number != 0.0 && number.abs() < 0.0005 => format!("{number:.1e}"),
        (_, Some(number)) => format!("{number:.3}"),
        (Value::String(text), _) => printable(text),
        (Value::Null, _) => "-".to_owned(),
        _ => cell.to_string(),
    }
}
