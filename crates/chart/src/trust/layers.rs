//! The layers of a trust chart, from the interval at the back to the cursor in front.

use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBAColor, RGBColor};
use revtrust_core::order::sort_by_number;

use super::curve::Version;
use super::outline::Outline;
use super::{Along, Curve, LANES, Labels, View};
use crate::axis::Frame;
use crate::drawing::{Drawing, FONT_SIZE, Marker, Stroke};
use crate::legend::{self, Sample};
use crate::theme::Palette;

/// Major edits are marked on the curve itself while each has this many pixels; crowds keep to their lane.
const ROOM_ON_CURVE: f64 = 22.0;

/// How the curve at an index is drawn.
struct Look {
    colour: RGBColor,
    marker: Marker,
    line: Stroke,
    reverted: Stroke,
    band: RGBAColor,
}

impl Look {
    fn new(palette: &Palette, index: usize) -> Self {
        let colour = palette.series[index % palette.series.len()];
        let (line, reverted) = if index == 0 { (2.0, 0.4) } else { (1.25, 0.22) };
        Self {
            colour,
            marker: Marker::of_series(index),
            line: Stroke::solid(colour, line),
            reverted: Stroke::solid(colour.mix(reverted), 1.0),
            band: colour.mix(0.14),
        }
    }
}

/// Draws the title and the key, and gives their height.
pub(super) fn draw_key(drawing: &mut Drawing, first: &Curve, labels: &Labels) -> f64 {
    let palette = drawing.palette();
    let mut entries: Vec<(Sample, &str)> = (labels.curves.iter().enumerate())
        .map(|(index, name)| (Look::new(palette, index), name.as_str()))
        .map(|(look, name)| (Sample::MarkedLine(look.line, look.marker, look.colour), name))
        .collect();
    let look = Look::new(palette, 0);
    entries.push((Sample::Band(look.band), &labels.interval));
    let any = |test: fn(&Version) -> bool| first.versions.iter().any(test);
    let optional = [
        (any(|version| version.estimated), Sample::Line(look.line.dashed()), &labels.estimated),
        (any(|version| version.reverted), Sample::Line(look.reverted), &labels.reverted),
        (any(|version| version.major), Sample::Marker(Marker::Diamond, palette.muted), &labels.major),
        (any(|version| version.revert), Sample::Tick(palette.danger), &labels.revert),
    ];
    entries.extend(optional.iter().filter(|(present, ..)| *present).map(|&(_, sample, name)| (sample, name.as_str())));
    legend::draw(drawing, &labels.title, &entries)
}

pub(super) fn draw(drawing: &mut Drawing, curves: &[Curve], view: &View, frame: &Frame) {
    let palette = drawing.palette();
    // Vandalism would bury the trend, so the full line keeps to versions that stood and a faint one visits the rest.
    let stood: Vec<_> =
        curves.iter().map(|curve| Outline::new(curve, view.along, frame, |version| !version.reverted)).collect();
    drawing.area(stood[0].band(), Look::new(palette, 0).band);
    for (index, curve) in curves.iter().enumerate().rev() {
        drawing.line(Outline::new(curve, view.along, frame, |_| true).extremes(), Look::new(palette, index).reverted);
    }
    for (index, outline) in stood.iter().enumerate().rev() {
        let line = Look::new(palette, index).line;
        for (stretch, estimated) in outline.stretches() {
            if estimated {
                drawing.line(stretch.clone(), Stroke { colour: line.colour.mix(0.3), ..line });
            }
            drawing.line(stretch, if estimated { line.dashed() } else { line });
        }
    }
    draw_marks(drawing, &curves[0], view.along, frame);
    draw_ends(drawing, &stood, frame);
    draw_cursors(drawing, &curves[0], view, frame);
}

fn draw_marks(drawing: &mut Drawing, curve: &Curve, along: Along, frame: &Frame) {
    let palette = drawing.palette();
    let places = |test: fn(&Version) -> bool| -> Vec<_> {
        (curve.within(along, frame.x.values).filter(|&at| test(&curve.versions[at])))
            .map(|at| frame.place((curve.value(along, at), curve.versions[at].trust.mean.into())))
            .collect()
    };
    let lane = |share: f64| (frame.y.pixels[0] + LANES * share).round();

    let mut majors = places(|version| version.major);
    if majors.len() as f64 * ROOM_ON_CURVE <= frame.x.pixels[1] - frame.x.pixels[0] {
        for &place in &majors {
            drawing.raised_marker(Marker::Diamond, place, 2.5, palette.muted);
        }
    }
    majors.dedup_by(|next, drawn| next.0 - drawn.0 < 7.0);
    for (x, _) in majors {
        drawing.marker(Marker::Diamond, (x, lane(0.3)), 2.5, palette.muted);
    }

    // Reverts that share a tick darken it, so an edit war or a year of vandalism shows at any zoom.
    let reverts = places(|version| version.revert);
    let ticks: Vec<_> = reverts.chunk_by(|a, b| (a.0 / 3.0) as i32 == (b.0 / 3.0) as i32).collect();
    let most = ticks.iter().map(|tick| tick.len()).max().unwrap_or(1);
    for tick in ticks {
        let x = (tick[0].0 / 3.0).floor() * 3.0;
        let strength = 0.3 + 0.7 * (tick.len() as f64 / most as f64).sqrt();
        drawing.rectangle((x, lane(0.58)), (x + 2.0, lane(0.88)), palette.danger.mix(strength));
    }
}

/// Each curve's marker and figure at its last point in view.
fn draw_ends(drawing: &mut Drawing, outlines: &[Outline], frame: &Frame) {
    let mut ends: Vec<_> =
        outlines.iter().enumerate().filter_map(|(index, outline)| Some((index, outline.end()?))).collect();
    sort_by_number(&mut ends, |&(_, (_, y))| y);
    let mut free = f64::NEG_INFINITY;
    for (index, (x, y)) in ends {
        let look = Look::new(drawing.palette(), index);
        drawing.raised_marker(look.marker, (x, y), 3.5, look.colour);
        // A figure beside a curve that ends early would sit on the others.
        if x > frame.x.pixels[1] - 8.0 {
            let level = y.max(free);
            let figure = format!("{:.0}%", frame.y.value(y) * 100.0);
            drawing.text(&figure, (frame.x.pixels[1] + 8.0, level), HPos::Left, look.colour, true);
            free = level + FONT_SIZE + 2.0;
        }
    }
}

fn draw_cursors(drawing: &mut Drawing, curve: &Curve, view: &View, frame: &Frame) {
    let palette = drawing.palette();
    let (top, bottom) = (frame.y.pixels[1], frame.y.pixels[0] + LANES);
    if let Some(brush) = view.brush {
        let [from, to] = brush.map(|value| frame.x.pixel(value).clamp(frame.x.pixels[0], frame.x.pixels[1]));
        drawing.rectangle((from, top), (to, bottom), palette.ink.mix(0.1));
    }
    let shown = curve.within(view.along, frame.x.values);
    for (position, colour) in [(view.selected, palette.ink), (view.hover, palette.series[0])] {
        let Some(at) = position.filter(|at| shown.contains(at)) else { continue };
        let (x, y) = frame.place((curve.value(view.along, at), curve.versions[at].trust.mean.into()));
        drawing.rectangle((x - 0.5, top), (x + 0.5, bottom), colour.mix(0.55));
        drawing.raised_marker(Marker::Circle, (x, y), 5.0, colour);
        drawing.marker(Marker::Circle, (x, y), 2.5, palette.paper);
    }
}
