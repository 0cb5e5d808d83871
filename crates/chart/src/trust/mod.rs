//! Trust over a page's history: Figure 5 of Zeng and others (2006), made to be explored.

mod curve;
mod layers;
mod outline;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::axis::{Axis, Frame, Scale};
use crate::drawing::{Drawing, Surface};
pub use curve::Curve;

/// Room for the labels of the trust axis, and for each curve's last figure.
const SIDES: [f64; 2] = [46.0, 44.0];
/// The height of the lanes under the curves, where edits are marked.
const LANES: f64 = 28.0;
/// How near, in pixels, the pointer must be to pick a version by its height as well.
const REACH: f64 = 6.0;

/// What the horizontal axis measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Along {
    /// Seconds since 1970.
    #[default]
    Date,
    /// A version's position plus one.
    Revision,
}

/// A chart's words. An empty one is left out, and so is that of anything the page's history lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(default)]
pub struct Labels {
    /// The heading.
    pub title: String,
    /// The curves' names, in their order.
    pub curves: Vec<String>,
    /// Names the band around the first curve.
    pub interval: String,
    /// Names the thin line through versions that were reverted.
    pub reverted: String,
    /// Names the dashed stretches.
    pub estimated: String,
    /// Names the marks of major edits.
    pub major: String,
    /// Names the marks of reverts.
    pub revert: String,
}

/// Which part of a chart is shown, and how. Ranges are in the units of [`Along`]; positions are the first curve's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(default)]
pub struct View {
    /// What the horizontal axis measures.
    pub along: Along,
    /// The range shown, or all.
    pub zoom: Option<[f64; 2]>,
    /// A range that is being dragged out.
    pub brush: Option<[f64; 2]>,
    /// The version under the pointer or the keyboard's cursor.
    pub hover: Option<usize>,
    /// The version that was picked.
    pub selected: Option<usize>,
    /// The title and the key.
    pub labels: Labels,
}

/// Where one version of the first curve is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Spot {
    /// Its position in the history.
    pub position: usize,
    /// Its value on the horizontal axis.
    pub value: f64,
    /// CSS pixels from the left.
    pub x: f64,
    /// CSS pixels from the top.
    pub y: f64,
}

/// Curves on one pair of axes. The first has the interval and the marks, and answers to the pointer.
#[derive(Clone, Debug)]
pub struct TrustChart {
    curves: Vec<Curve>,
}

impl TrustChart {
    /// A chart of one curve, with any others (the other model, another page) behind it.
    pub fn new(first: Curve, others: impl IntoIterator<Item = Curve>) -> Self {
        Self { curves: std::iter::once(first).chain(others).collect() }
    }

    /// Adds a curve behind the others.
    pub fn add(&mut self, curve: Curve) {
        self.curves.push(curve);
    }

    /// The range that shows everything.
    pub fn extent(&self, along: Along) -> [f64; 2] {
        let ends =
            |curve: &Curve| Some([curve.value(along, curve.versions.len().checked_sub(1)?), curve.value(along, 0)]);
        let [to, from] =
            self.curves.iter().filter_map(ends).reduce(|a, b| [a[0].max(b[0]), a[1].min(b[1])]).unwrap_or_default();
        widen([from, to], along)
    }

    /// Lays the chart out.
    pub fn drawing(&self, view: &View, surface: Surface) -> Drawing {
        let (mut drawing, frame) = self.begin(view, surface);
        frame.draw(&mut drawing, LANES);
        layers::draw(&mut drawing, &self.curves, view, &frame);
        drawing
    }

    /// The value on the horizontal axis under a pixel, kept within the range shown.
    pub fn value_at(&self, view: &View, surface: Surface, x: f64) -> f64 {
        let axis = self.horizontal(view, surface);
        axis.value(x).clamp(axis.values[0], axis.values[1])
    }

    /// Where a version is, even if that is outside the range shown.
    pub fn spot(&self, view: &View, surface: Surface, position: usize) -> Option<Spot> {
        let (_, frame) = self.begin(view, surface);
        (position < self.curves[0].versions.len()).then(|| self.spot_in(&frame, view.along, position))
    }

    /// The version that a pointer means. Where many share a pixel, its height picks among them.
    pub fn hit(&self, view: &View, surface: Surface, x: f64, y: f64) -> Option<Spot> {
        let (_, frame) = self.begin(view, surface);
        let spots = self.curves[0].within(view.along, frame.x.values).map(|at| self.spot_in(&frame, view.along, at));
        let distance = |spot: &Spot| {
            let across = (spot.x - x).abs();
            (across.max(REACH), across + (spot.y - y).abs() / 4.0)
        };
        // Of equals the latest wins, since it is the one that stood.
        spots.rev().min_by(|a, b| distance(a).partial_cmp(&distance(b)).unwrap_or(std::cmp::Ordering::Equal))
    }

    fn spot_in(&self, frame: &Frame, along: Along, position: usize) -> Spot {
        let value = self.curves[0].value(along, position);
        let (x, y) = frame.place((value, self.curves[0].versions[position].trust.mean.into()));
        Spot { position, value, x, y }
    }

    /// Draws the key, whose height decides where the frame is.
    fn begin(&self, view: &View, surface: Surface) -> (Drawing, Frame) {
        let mut drawing = Drawing::new(surface);
        let top = layers::draw_key(&mut drawing, &self.curves[0], &view.labels) + 14.0;
        let x = self.horizontal(view, surface);
        let bottom = (surface.height - LANES - 26.0).max(top + 1.0);
        let y = Axis { scale: Scale::Percent, values: [self.floor(view.along, x.values), 1.0], pixels: [bottom, top] };
        (drawing, Frame { x, y })
    }

    fn horizontal(&self, view: &View, surface: Surface) -> Axis {
        let zoom = view.zoom.filter(|range| range.iter().all(|value| value.is_finite()));
        Axis {
            scale: if view.along == Along::Date { Scale::Date } else { Scale::Count },
            values: zoom.map_or_else(|| self.extent(view.along), |[a, b]| widen([a.min(b), a.max(b)], view.along)),
            pixels: [SIDES[0], (surface.width - SIDES[1]).max(SIDES[0] + 1.0)],
        }
    }

    /// The foot of the trust axis: a round figure under all that is shown, and never so high that small changes loom.
    fn floor(&self, along: Along, range: [f64; 2]) -> f64 {
        let lowest = self.curves.iter().enumerate().flat_map(|(index, curve)| {
            let shown = curve.within(along, range);
            let with_earlier = &curve.versions[shown.start.saturating_sub(1)..shown.end];
            (with_earlier.iter()).map(move |version| match (index, version.reverted) {
                (0, false) => version.trust.low,
                _ => version.trust.mean,
            })
        });
        (f64::from(lowest.fold(0.8, f32::min)) * 5.0).floor() / 5.0
    }
}

/// Gives a range at least the width that its axis can label.
fn widen([from, to]: [f64; 2], along: Along) -> [f64; 2] {
    let least = if along == Along::Date { 120.0 } else { 1.0 };
    let lacking = (least - (to - from)).max(0.0);
    [from - lacking / 2.0, to + lacking / 2.0]
}
