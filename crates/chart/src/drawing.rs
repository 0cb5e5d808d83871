//! A laid-out picture, and its painting by plotters.
//!
//! Layout comes first and apart, in CSS pixels, so that it is the same on every backend and at every pixel ratio. It
//! also spares the page plotters' text measuring, which makes the browser lay out the document for each label.

use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde::{Deserialize, Serialize};

use crate::theme::{Palette, Theme};

pub(crate) type Point = (f64, f64);

pub(crate) const FONT_SIZE: f64 = 12.0;
const FONT_FAMILY: &str = "system-ui, sans-serif";
/// plotters takes whole coordinates, so SVG is painted this much larger and scaled back by its view box.
const SVG_RATIO: f64 = 4.0;
/// plotters' SVG backend divides font sizes by this.
const SVG_FONT_SHRINK: f64 = 1.24;

/// The space that a chart has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Surface {
    /// In CSS pixels.
    pub width: f64,
    /// In CSS pixels.
    pub height: f64,
    /// Its colours.
    pub theme: Theme,
}

impl Default for Surface {
    /// A size that suits a file.
    fn default() -> Self {
        Self { width: 900.0, height: 440.0, theme: Theme::Light }
    }
}

/// The shape that tells series and marks apart without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Circle,
    Square,
    Triangle,
    TriangleDown,
    Diamond,
}

impl Marker {
    pub fn of_series(index: usize) -> Self {
        [Self::Circle, Self::Square, Self::Triangle, Self::TriangleDown][index % 4]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub colour: RGBAColor,
    pub width: f64,
    pub dashed: bool,
}

impl Stroke {
    pub fn solid(colour: impl Into<RGBAColor>, width: f64) -> Self {
        Self { colour: colour.into(), width, dashed: false }
    }

    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

#[derive(Clone)]
enum Shape {
    Line(Vec<Point>, Stroke),
    Area(Vec<Point>, RGBAColor),
    Disc(Point, f64, RGBAColor),
    Text { text: String, at: Point, align: HPos, colour: RGBColor, bold: bool },
}

/// A finished chart.
#[derive(Clone)]
pub struct Drawing {
    pub(crate) surface: Surface,
    shapes: Vec<Shape>,
}

impl Drawing {
    /// Paints on a backend that has `pixel_ratio` of its pixels to each CSS pixel.
    pub fn paint<B: DrawingBackend>(
        &self,
        backend: B,
        pixel_ratio: f64,
    ) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
        self.paint_scaled(backend, pixel_ratio, FONT_SIZE * pixel_ratio)
    }

    /// The drawing as an SVG document.
    pub fn svg(&self) -> String {
        let Surface { width, height, .. } = self.surface;
        let size = ((width * SVG_RATIO) as u32, (height * SVG_RATIO) as u32);
        let mut svg = String::new();
        self.paint_scaled(SVGBackend::with_string(&mut svg, size), SVG_RATIO, FONT_SIZE * SVG_RATIO * SVG_FONT_SHRINK)
            .expect("writing to a string cannot fail");
        let painted = format!(r#"width="{}" height="{}""#, size.0, size.1);
        svg.replacen(&painted, &format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#), 1)
    }

    fn paint_scaled<B: DrawingBackend>(
        &self,
        backend: B,
        ratio: f64,
        font_size: f64,
    ) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
        let length = |css: f64| ((css * ratio).round() as u32).max(1);
        let pixel = |&(x, y): &Point| ((x * ratio).round() as i32, (y * ratio).round() as i32);
        let pixels = |points: &[Point]| points.iter().map(pixel).collect::<Vec<_>>();
        let area = backend.into_drawing_area();
        area.fill(&self.palette().paper)?;
        for shape in &self.shapes {
            match shape {
                Shape::Line(points, Stroke { colour, width, dashed }) => {
                    let style = colour.stroke_width(length(*width));
                    if *dashed {
                        area.draw(&DashedPathElement::new(pixels(points), length(4.0), length(3.0), style))?;
                    } else {
                        area.draw(&PathElement::new(pixels(points), style))?;
                    }
                }
                Shape::Area(points, colour) => area.draw(&Polygon::new(pixels(points), colour))?,
                Shape::Disc(at, radius, colour) => {
                    area.draw(&Circle::new(pixel(at), length(*radius), colour.filled()))?;
                }
                Shape::Text { text, at, align, colour, bold } => {
                    let weight = if *bold { FontStyle::Bold } else { FontStyle::Normal };
                    let font = FontDesc::new(FontFamily::Name(FONT_FAMILY), font_size, weight);
                    area.draw_text(text, &font.color(colour).pos(Pos::new(*align, VPos::Center)), pixel(at))?;
                }
            }
        }
        area.present()
    }

    pub(crate) fn new(surface: Surface) -> Self {
        Self { surface, shapes: Vec::new() }
    }

    pub(crate) fn palette(&self) -> &'static Palette {
        self.surface.theme.palette()
    }

    pub(crate) fn line(&mut self, points: impl Into<Vec<Point>>, stroke: Stroke) {
        self.shapes.push(Shape::Line(points.into(), stroke));
    }

    pub(crate) fn area(&mut self, outline: impl Into<Vec<Point>>, colour: impl Into<RGBAColor>) {
        self.shapes.push(Shape::Area(outline.into(), colour.into()));
    }

    /// A filled box. Thin ones make sharper rules than lines do, which straddle pixels.
    pub(crate) fn rectangle(&mut self, (left, top): Point, (right, bottom): Point, colour: impl Into<RGBAColor>) {
        self.area([(left, top), (right, top), (right, bottom), (left, bottom)], colour);
    }

    pub(crate) fn marker(&mut self, marker: Marker, at: Point, radius: f64, colour: impl Into<RGBAColor>) {
        let corners: &[Point] = match marker {
            Marker::Circle => return self.shapes.push(Shape::Disc(at, radius, colour.into())),
            Marker::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Marker::Triangle => &[(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
            Marker::TriangleDown => &[(0.0, 1.3), (1.2, -0.9), (-1.2, -0.9)],
            Marker::Diamond => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
        };
        self.area(corners.iter().map(|(x, y)| (at.0 + x * radius, at.1 + y * radius)).collect::<Vec<_>>(), colour);
    }

    /// A marker with a rim of background, to stand clear of the lines under it.
    pub(crate) fn raised_marker(&mut self, marker: Marker, at: Point, radius: f64, colour: RGBColor) {
        self.marker(marker, at, radius + 1.5, self.palette().paper);
        self.marker(marker, at, radius, colour);
    }

    /// Quiet text, centred on `at` vertically.
    pub(crate) fn label(&mut self, text: &str, at: Point, align: HPos) {
        self.text(text, at, align, self.palette().muted, false);
    }

    pub(crate) fn text(&mut self, text: &str, at: Point, align: HPos, colour: RGBColor, bold: bool) {
        // Names come from wikis and files, and XML has no way to write these characters.
        let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
        self.shapes.push(Shape::Text { text, at, align, colour, bold });
    }
}

/// A generous guess at a text's width, since the reader's font is unknown.
pub(crate) fn text_width(text: &str) -> f64 {
    text.chars().map(letter_width).sum()
}

/// The text, cut short with an ellipsis where it is wider than `width`.
pub(crate) fn fit(text: &str, width: f64) -> String {
    if text_width(text) <= width {
        return text.to_owned();
    }
    let mut used = letter_width('…');
    let fits = |&letter: &char| {
        used += letter_width(letter);
        used <= width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

fn letter_width(letter: char) -> f64 {
    FONT_SIZE
        * match letter {
            ' ' | '.' | ',' | '\'' | ':' | 'i' | 'j' | 'l' | 'I' => 0.31,
            'f' | 'r' | 't' | '-' | '(' | ')' => 0.4,
            'm' | 'w' | 'M' | 'W' | '%' | '…' | '\u{2e80}'.. => 1.0,
            _ if letter.is_uppercase() => 0.71,
            _ => 0.62,
        }
}
