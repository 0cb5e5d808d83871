//! A curve's shape on screen, reduced to what the pixels can show. Painting then costs the same for any history.

use super::curve::Version;
use super::{Along, Curve};
use crate::axis::Frame;
use crate::drawing::Point;

/// The width, in CSS pixels, within which versions are merged.
const COLUMN: f64 = 2.0;

/// The versions that fall in one column of pixels. Heights are pixels, so the highest trust is the smallest.
#[derive(Clone, Copy)]
struct Column {
    x: f64,
    /// The mean of the version that the column leaves standing.
    last: f64,
    /// That version's interval.
    band: [f64; 2],
    /// The least and greatest heights of all the means.
    extremes: [f64; 2],
    /// No version here had its text read.
    estimated: bool,
}

pub(super) struct Outline {
    columns: Vec<Column>,
    /// By date a version holds its level until the next; by revision, straight lines join them.
    stepped: bool,
}

impl Outline {
    /// The outline of the versions that `keep` accepts, cut off at the frame's sides.
    pub fn new(curve: &Curve, along: Along, frame: &Frame, keep: impl Fn(&Version) -> bool) -> Self {
        let shown = curve.within(along, frame.x.values);
        let kept = |&at: &usize| keep(&curve.versions[at]);
        let before = (0..shown.start).rev().find(kept);
        let after = (shown.end..curve.versions.len()).find(kept);
        let mut columns: Vec<Column> = Vec::new();
        for at in before.into_iter().chain(shown.filter(kept)).chain(after) {
            let Version { trust, estimated, .. } = curve.versions[at];
            let height = |trust: f32| frame.y.pixel(f64::from(trust).max(frame.y.values[0]));
            let (x, last) = (frame.x.pixel(curve.value(along, at)), height(trust.mean));
            let mut column =
                Column { x, last, band: [trust.high, trust.low].map(height), extremes: [last; 2], estimated };
            if let Some(same) = columns.pop_if(|previous| (previous.x / COLUMN).floor() >= (x / COLUMN).floor()) {
                column.extremes = [same.extremes[0].min(last), same.extremes[1].max(last)];
                column.estimated &= same.estimated;
            }
            columns.push(column);
        }
        let mut outline = Self { columns, stepped: along == Along::Date };
        outline.cut_off(frame.x.pixels);
        outline
    }

    /// Moves the columns that lie beyond the sides onto them.
    fn cut_off(&mut self, [left, right]: [f64; 2]) {
        let stepped = self.stepped;
        let cut = |earlier: Column, later: Column, x: f64| {
            let share = if stepped { 0.0 } else { (x - earlier.x) / (later.x - earlier.x) };
            let mix = |a: f64, b: f64| a + (b - a) * share;
            let last = mix(earlier.last, later.last);
            Column {
                x,
                last,
                band: [0, 1].map(|i| mix(earlier.band[i], later.band[i])),
                extremes: [last; 2],
                ..earlier
            }
        };
        if let [first, second, ..] = &mut self.columns[..]
            && first.x < left
        {
            *first = cut(*first, *second, left);
        }
        if let [.., earlier, last] = &mut self.columns[..]
            && last.x > right
        {
            *last = cut(*earlier, *last, right);
        }
        self.columns.retain(|column| (left - 0.5..=right + 0.5).contains(&column.x));
    }

    /// A line that reaches every version's mean.
    pub fn extremes(&self) -> Vec<Point> {
        self.path(&self.columns, |column| [column.extremes[0], column.extremes[1], column.last])
    }

    /// The line through the means, in stretches, each with whether it is estimated.
    pub fn stretches(&self) -> impl Iterator<Item = (Vec<Point>, bool)> {
        let mut start = 0;
        self.columns.chunk_by(|a, b| a.estimated == b.estimated).map(move |stretch| {
            let with_next = start..self.columns.len().min(start + stretch.len() + 1);
            start += stretch.len();
            (self.path(&self.columns[with_next], |column| [column.last]), stretch[0].estimated)
        })
    }

    /// The edge of the interval.
    pub fn band(&self) -> Vec<Point> {
        let mut edge = self.path(&self.columns, |column| [column.band[0]]);
        edge.extend(self.path(&self.columns, |column| [column.band[1]]).into_iter().rev());
        edge
    }

    /// Where the line ends.
    pub fn end(&self) -> Option<Point> {
        self.columns.last().map(|column| (column.x, column.last))
    }

    fn path<const N: usize>(&self, columns: &[Column], heights: impl Fn(&Column) -> [f64; N]) -> Vec<Point> {
        let mut path: Vec<Point> = Vec::new();
        for column in columns {
            if let Some(&(_, level)) = path.last().filter(|_| self.stepped) {
                path.push((column.x, level));
            }
            path.extend(heights(column).map(|y| (column.x, y)));
        }
        path.dedup();
        path
    }
}
