//! Writes rows as CSV, and nodes and edges as GraphML.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use quick_xml::escape::escape;

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a str),
    Count(u32),
    /// NaN is written as no value.
    Number(f64),
}

/// A column's name, and how to get its cell from a row.
pub type Column<'a, Row> = (&'static str, &'a dyn Fn(Row) -> Cell<'a>);

pub fn write_csv<Row: Copy>(path: &Path, columns: &[Column<Row>], rows: impl Iterator<Item = Row>) -> io::Result<()> {
    let mut out = csv::Writer::from_path(path)?;
    out.write_record(columns.iter().map(|(name, _)| name))?;
    for row in rows {
        for (_, cell) in columns {
            match cell(row) {
                Cell::Text(text) => out.write_field(revtrust_source::csv::cell(text)),
                Cell::Count(count) => out.write_field(count.to_string()),
                Cell::Number(number) if number.is_nan() => out.write_field(""),
                Cell::Number(number) => out.write_field((number as f32).to_string()),
            }?;
        }
        out.write_record(None::<&[u8]>)?;
    }
    out.flush()
}

/// Some nodes or edges, with their attributes.
pub struct Elements<'a, Row, Rows: Iterator<Item = Row> + Clone> {
    pub columns: &'a [Column<'a, Row>],
    pub rows: Rows,
}

impl<Row: Copy, Rows: Iterator<Item = Row> + Clone> Elements<'_, Row, Rows> {
    fn write_keys(&self, out: &mut impl Write, tag: &str) -> io::Result<()> {
        let Some(first) = self.rows.clone().next() else { return Ok(()) };
        self.columns.iter().try_for_each(|(name, cell)| {
            let kind = match cell(first) {
                Cell::Text(_) => "string",
                Cell::Count(_) => "long",
                Cell::Number(_) => "double",
            };
            writeln!(out, r#"<key id="{name}" for="{tag}" attr.name="{name}" attr.type="{kind}"/>"#)
        })
    }

    fn write_all(self, out: &mut impl Write, tag: &str, identity: impl Fn(Row) -> String) -> io::Result<()> {
        for row in self.rows {
            write!(out, "<{tag} {}>", identity(row))?;
            for (name, cell) in self.columns {
                let value = match cell(row) {
                    Cell::Text(text) => escape(crate::console::printable(text)).into_owned(),
                    Cell::Count(count) => count.to_string(),
                    Cell::Number(number) if number.is_nan() => continue,
                    Cell::Number(number) => (number as f32).to_string(),
                };
                write!(out, r#"<data key="{name}">{value}</data>"#)?;
            }
            writeln!(out, "</{tag}>")?;
        }
        Ok(())
    }
}

/// Nodes are known by their numbers, and `ends` gives the two of an edge. `direction` is `directed` or `undirected`.
pub fn write_graphml<Edge: Copy>(
    path: &Path,
    direction: &str,
    nodes: Elements<usize, impl Iterator<Item = usize> + Clone>,
    edges: Elements<Edge, impl Iterator<Item = Edge> + Clone>,
    ends: impl Fn(Edge) -> [usize; 2],
) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    nodes.write_keys(&mut out, "node")?;
    edges.write_keys(&mut out, "edge")?;
    writeln!(out, r#"<graph edgedefault="{direction}">"#)?;
    nodes.write_all(&mut out, "node", |node| format!(r#"id="n{node}""#))?;
    edges.write_all(&mut out, "edge", |edge| {
        let [from, to] = ends(edge);
        format!(r#"source="n{from}" target="n{to}""#)
    })?;
    writeln!(out, "</graph>\n</graphml>")?;
    out.flush()
}
