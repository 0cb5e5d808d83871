//! The title and the key above a chart.

use plotters::style::text_anchor::HPos;
use plotters::style::{RGBAColor, RGBColor};

use crate::drawing::{Drawing, Marker, Stroke, fit, text_width};

const MARGIN: f64 = 8.0;
const ROW: f64 = 20.0;
const SAMPLE: f64 = 22.0;
const GAP: f64 = 6.0;
const BETWEEN: f64 = 14.0;

/// A small copy of what an entry stands for.
#[derive(Clone, Copy)]
pub(crate) enum Sample {
    Line(Stroke),
    MarkedLine(Stroke, Marker, RGBColor),
    Marker(Marker, RGBColor),
    Band(RGBAColor),
    Tick(RGBColor),
}

/// Draws a title and a key, leaving out whatever has no words, and gives the height that they take.
pub(crate) fn draw(drawing: &mut Drawing, title: &str, entries: &[(Sample, &str)]) -> f64 {
    let room = drawing.surface.width - 2.0 * MARGIN;
    let mut bottom = 0.0;
    if !title.is_empty() {
        // Bold letters are wider.
        drawing.text(&fit(title, room / 1.15), (MARGIN, 16.0), HPos::Left, drawing.palette().ink, true);
        bottom = 28.0;
    }
    let mut used = f64::INFINITY;
    for &(sample, words) in entries.iter().filter(|(_, words)| !words.is_empty()) {
        let words = fit(words, room - SAMPLE - GAP);
        let sample_width = if matches!(sample, Sample::Marker(..) | Sample::Tick(_)) { SAMPLE / 2.0 } else { SAMPLE };
        let width = sample_width + GAP + text_width(&words);
        if used + width > room {
            (used, bottom) = (0.0, bottom + ROW);
        }
        let (left, y) = (MARGIN + used, bottom - ROW / 2.0);
        draw_sample(drawing, sample, left, left + sample_width, y);
        drawing.label(&words, (left + sample_width + GAP, y), HPos::Left);
        used += width + BETWEEN;
    }
    bottom
}

fn draw_sample(drawing: &mut Drawing, sample: Sample, left: f64, right: f64, y: f64) {
    let middle = left.midpoint(right).round();
    match sample {
        Sample::Line(stroke) => drawing.line([(left, y), (right, y)], stroke),
        Sample::MarkedLine(stroke, marker, colour) => {
            drawing.line([(left, y), (right, y)], stroke);
            drawing.marker(marker, (middle, y), 3.5, colour);
        }
        Sample::Marker(marker, colour) => drawing.marker(marker, (middle, y), 3.0, colour),
        Sample::Band(colour) => drawing.rectangle((left, y - 5.0), (right, y + 5.0), colour),
        Sample::Tick(colour) => drawing.rectangle((middle - 1.0, y - 4.0), (middle + 1.0, y + 4.0), colour),
    }
}
