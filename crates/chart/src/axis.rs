//! Axes: where values fall, and which of them get a label.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use crate::drawing::{Drawing, Point, text_width};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const MONTH: i64 = 30 * DAY;

/// How an axis spaces and writes its values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// Evenly.
    #[default]
    Linear,
    /// By powers of ten. Values of zero or less are left out.
    Log,
    /// Evenly, with labels at whole numbers only.
    Count,
    /// Evenly, with shares written as percentages.
    Percent,
    /// Seconds since 1970, written as ISO dates, which read the same in every language.
    Date,
}

/// A range of values laid along a range of pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub scale: Scale,
    pub values: [f64; 2],
    pub pixels: [f64; 2],
}

impl Axis {
    pub fn pixel(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.scale == Scale::Log { value.ln() } else { value };
        rescale(warp(value), self.values.map(warp), self.pixels)
    }

    /// The inverse of `pixel`, for evenly spaced scales.
    pub fn value(&self, pixel: f64) -> f64 {
        rescale(pixel, self.pixels, self.values)
    }

    /// Round values with their labels, at least `spacing` pixels apart.
    fn ticks(&self, spacing: f64) -> Vec<(f64, String)> {
        let [low, high] = self.values;
        let most = (((self.pixels[1] - self.pixels[0]).abs() / spacing) as usize + 1).clamp(2, 20);
        let round = || RangedCoordf64::from(low..high).key_points(most).into_iter();
        match self.scale {
            Scale::Linear => round().map(|value| (value, number(value))).collect(),
            Scale::Percent => round().map(|value| (value, format!("{}%", number(value * 100.0)))).collect(),
            Scale::Count => round()
                .filter(|value| (value - value.round()).abs() < 1e-6)
                .map(|value| (value, number(value)))
                .collect(),
            Scale::Log => {
                let powers = low.log10().round() as i32..=high.log10().round() as i32;
                let step = powers.clone().count().div_ceil(most);
                powers.step_by(step).map(|power| 10_f64.powi(power)).map(|value| (value, number(value))).collect()
            }
            Scale::Date => date_ticks(low.ceil() as i64, high as i64, most as i64),
        }
    }
}

/// The two axes of a chart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub x: Axis,
    pub y: Axis,
}

impl Frame {
    pub fn place(&self, (x, y): Point) -> Point {
        (self.x.pixel(x), self.y.pixel(y))
    }

    /// Draws the grid and the labels. Those of the x axis go `gap` pixels below the frame.
    pub fn draw(&self, drawing: &mut Drawing, gap: f64) {
        let palette = drawing.palette();
        let ([left, right], [bottom, top]) = (self.x.pixels, self.y.pixels);
        for (value, label) in self.y.ticks(36.0) {
            let y = self.y.pixel(value).round();
            drawing.rectangle((left, y), (right, y + 1.0), palette.grid);
            drawing.label(&label, (left - 8.0, y), HPos::Right);
        }
        let baseline = (bottom + gap).round();
        for (value, label) in self.x.ticks(if self.x.scale == Scale::Date { 84.0 } else { 64.0 }) {
            let x = self.x.pixel(value).round();
            drawing.rectangle((x, top), (x + 1.0, baseline), palette.grid.mix(0.55));
            drawing.rectangle((x, baseline), (x + 1.0, baseline + 5.0), palette.muted.mix(0.5));
            let inside = x.min(drawing.surface.width - text_width(&label) / 2.0);
            drawing.label(&label, (inside, baseline + 15.0), HPos::Center);
        }
        drawing.rectangle((left, baseline), (right, baseline + 1.0), palette.muted.mix(0.5));
    }
}

fn rescale(value: f64, from: [f64; 2], to: [f64; 2]) -> f64 {
    to[0] + (value - from[0]) / (from[1] - from[0]) * (to[1] - to[0])
}

/// A tick's value, without the noise that stepping in floating point leaves.
fn number(value: f64) -> String {
    match value.abs() {
        ..1e-12 => "0".to_owned(),
        ..1e-4 | 1e6.. => format!("{value:.2e}").replace(".00e", "e").replace("0e", "e"),
        _ => format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

/// At most `most` starts of years, months, days, hours or minutes.
fn date_ticks(from: i64, to: i64, most: i64) -> Vec<(f64, String)> {
    let date = |seconds| DateTime::from_timestamp(seconds, 0).unwrap_or_default();
    let fits = |step: i64| (to - from) / step < most;
    let short_steps =
        [1, 5, 15, 30].map(|n| n * MINUTE).into_iter().chain([1, 3, 6, 12, 24, 48, 168, 336].map(|n| n * HOUR));
    if let Some(step) = short_steps.into_iter().find(|&step| fits(step)) {
        let label = |(index, seconds): (usize, i64)| {
            let written = date(seconds).naive_utc().to_string();
            let part = match (index, seconds % DAY) {
                (_, 0) => 0..10,
                (0, _) => 5..16,
                _ => 11..16,
            };
            (seconds as f64, written.get(part).unwrap_or_default().to_owned())
        };
        return ((from + step - 1).div_euclid(step)..=to.div_euclid(step))
            .map(|n| n * step)
            .enumerate()
            .map(label)
            .collect();
    }
    let step = [1, 2, 3, 6, 12, 24, 60, 120].into_iter().find(|&months| fits(months * MONTH));
    let step = step.unwrap_or(((to - from) / MONTH / most / 120 + 1) * 120) as i32;
    let month_of = |seconds| date(seconds).year() * 12 + date(seconds).month0() as i32;
    (month_of(from) / step..=month_of(to) / step)
        .filter_map(|n| {
            let (year, month) = (n * step / 12, (n * step).rem_euclid(12) as u32 + 1);
            let seconds = NaiveDate::from_ymd_opt(year, month, 1)?.and_time(NaiveTime::MIN).and_utc().timestamp();
            let label = if step < 12 { format!("{year}-{month:02}") } else { year.to_string() };
            (from..=to).contains(&seconds).then_some((seconds as f64, label))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: [f64; 2]) -> String {
        let ticks = Axis { scale, values, pixels: [0.0, 400.0] }.ticks(80.0);
        ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn numbers_are_round() {
        assert_eq!(labels(Scale::Linear, [-0.1, 0.35]), "-0.1 | 0 | 0.1 | 0.2 | 0.3");
        assert_eq!(labels(Scale::Percent, [0.6, 1.0]), "60% | 70% | 80% | 90% | 100%");
        assert_eq!(labels(Scale::Count, [0.5, 2.5]), "1 | 2");
        assert_eq!(labels(Scale::Log, [1e-6, 1e3]), "1e-6 | 0.0001 | 0.01 | 1 | 100");
    }

    #[test]
    fn dates_fall_on_calendar_boundaries() {
        let noon = 1_614_859_200; // 2021-03-04 12:00
        let over = |seconds: i64| labels(Scale::Date, [noon as f64, (noon + seconds) as f64]);
        assert_eq!(over(3000 * DAY), "2022 | 2024 | 2026 | 2028");
        assert_eq!(over(400 * DAY), "2021-04 | 2021-07 | 2021-10 | 2022-01 | 2022-04");
        assert_eq!(over(3 * DAY), "2021-03-05 | 2021-03-06 | 2021-03-07");
        assert_eq!(over(20 * HOUR), "03-04 12:00 | 18:00 | 2021-03-05 | 06:00");
    }
}
