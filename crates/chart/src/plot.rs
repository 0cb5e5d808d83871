//! Scatter and line plots of any figures.

use std::collections::BTreeSet;

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use crate::axis::{Axis, Frame, Scale};
use crate::drawing::{Drawing, Marker, Point, Stroke, Surface};
use crate::legend::{self, Sample};

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A marker at each point.
    Dots,
    /// A line through the points, in their order.
    Line,
    /// A line with the space under it shaded, as for a density.
    Area,
}

/// Points that belong together.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the key, or nothing.
    pub name: String,
    /// How it is drawn.
    pub style: Style,
    /// Its points. Those that an axis has no place for are left out.
    pub points: Vec<(f64, f64)>,
}

/// One axis of a plot. It covers the points.
#[derive(Clone, Debug, Default)]
pub struct PlotAxis {
    /// What it measures, or nothing.
    pub title: String,
    /// How it is spaced.
    pub scale: Scale,
}

impl PlotAxis {
    /// An axis with a title.
    pub fn new(title: impl Into<String>, scale: Scale) -> Self {
        Self { title: title.into(), scale }
    }

    fn holds(&self, value: f64) -> bool {
        value.is_finite() && (self.scale != Scale::Log || value > 0.0)
    }

    fn lay(&self, values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Axis {
        let bounds = values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [low, high] = bounds.unwrap_or([1.0; 2]);
        let values = match self.scale {
            Scale::Log => {
                let lowest = low.log10().floor();
                [lowest, high.log10().ceil().max(lowest + 1.0)].map(|power| 10_f64.powf(power))
            }
            Scale::Percent => [low.min(0.0), high.max(1.0)],
            Scale::Date => [low, high.max(low + 60.0)],
            Scale::Linear | Scale::Count => {
                let (low, high) = (low.min(0.0), high.max(0.0));
                [low, if high - low > 1e-12 { high + (high - low) * 0.04 } else { 1.0 }]
            }
        };
        Axis { scale: self.scale, values, pixels }
    }
}

/// Some series on a pair of axes.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    /// The heading, or nothing.
    pub title: String,
    /// The horizontal axis.
    pub x: PlotAxis,
    /// The vertical axis.
    pub y: PlotAxis,
    /// What is drawn, bottom layer first.
    pub series: Vec<Series>,
}

impl Plot {
    /// Lays the plot out.
    pub fn drawing(&self, surface: Surface) -> Drawing {
        let mut drawing = Drawing::new(surface);
        let palette = drawing.palette();
        let look = |index: usize| (Marker::of_series(index), palette.series[index % palette.series.len()]);
        let key: Vec<_> = (self.series.iter().enumerate())
            .map(|(index, series)| match (series.style, look(index)) {
                (Style::Dots, (marker, colour)) => (Sample::Marker(marker, colour), series.name.as_str()),
                (_, (marker, colour)) => {
                    (Sample::MarkedLine(Stroke::solid(colour, 2.0), marker, colour), &*series.name)
                }
            })
            .collect();
        let heading = legend::draw(&mut drawing, &self.title, &key);
        let frame = self.frame(&mut drawing, heading);

        for (index, series) in self.series.iter().enumerate() {
            let (marker, colour) = look(index);
            let points: Vec<Point> = self.placeable(series).map(|point| frame.place(point)).collect();
            if series.style == Style::Dots {
                // Points that share a pixel are drawn once, so that the size of a file has a bound.
                let pixels: BTreeSet<_> = points.iter().map(|&(x, y)| (x.round() as i32, y.round() as i32)).collect();
                let (radius, opacity) = if pixels.len() > 300 { (2.0, 0.45) } else { (3.0, 0.8) };
                for (x, y) in pixels {
                    drawing.marker(marker, (x.into(), y.into()), radius, colour.mix(opacity));
                }
            } else if let Some(&peak) = points.iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
                if series.style == Style::Area {
                    let feet = [points[points.len() - 1], points[0]].map(|(x, _)| (x, frame.y.pixels[0]));
                    drawing.area([&points[..], &feet].concat(), colour.mix(0.12));
                }
                drawing.line(points, Stroke::solid(colour, 2.0));
                drawing.raised_marker(marker, peak, 3.5, colour);
            }
        }
        drawing
    }

    fn placeable<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = Point> + 'a {
        series.points.iter().copied().filter(|&(x, y)| self.x.holds(x) && self.y.holds(y))
    }

    fn frame(&self, drawing: &mut Drawing, heading: f64) -> Frame {
        let Surface { width, height, .. } = drawing.surface;
        let room_for = |axis: &PlotAxis| if axis.title.is_empty() { 0.0 } else { 20.0 };
        let points = || self.series.iter().flat_map(|series| self.placeable(series));
        let y = self
            .y
            .lay(points().map(|(_, y)| y), [height - 28.0 - room_for(&self.x), heading + 12.0 + room_for(&self.y)]);
        let left = if (1.0..1000.0).contains(&y.values[1]) && self.y.scale == Scale::Linear { 36.0 } else { 60.0 };
        let frame = Frame { x: self.x.lay(points().map(|(x, _)| x), [left, width - 20.0]), y };
        frame.draw(drawing, 0.0);
        drawing.label(&self.y.title, (8.0, heading + 14.0), HPos::Left);
        drawing.label(&self.x.title, (left.midpoint(width - 20.0), height - 12.0), HPos::Center);
        frame
    }
}
