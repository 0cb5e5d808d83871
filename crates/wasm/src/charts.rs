//! Charts, on a canvas or as SVG.

use plotters_canvas::CanvasBackend;
use revtrust_chart::{Drawing, Spot, Surface, TrustChart, View};
use revtrust_core::graph::RevertNetwork;
use revtrust_core::report::{AuthorPriors, Density};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::boundary::{Fallible, from_js, to_js};
use crate::timeline::Timeline;

/// The size and theme of a chart that is saved as a file.
#[wasm_bindgen(js_name = fileSurface)]
pub fn file_surface() -> Fallible<Ts<Surface>> {
    to_js(&Surface::default())
}

/// A chart that has been laid out.
#[wasm_bindgen]
pub struct Picture(Drawing);

#[wasm_bindgen]
impl Picture {
    /// Paints on a canvas that has `pixel_ratio` of its pixels to each CSS pixel.
    pub fn paint(&self, canvas: HtmlCanvasElement, pixel_ratio: f64) -> Fallible<()> {
        let backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(|| JsError::new("no 2D canvas"))?;
        Ok(self.0.paint(backend, pixel_ratio)?)
    }

    /// The chart as an SVG document.
    pub fn svg(&self) -> String {
        self.0.svg()
    }

    /// The author priors, with names for administrators and for registered, anonymous and blocked users.
    pub fn priors(priors: Ts<AuthorPriors>, names: Vec<String>, surface: Ts<Surface>) -> Fallible<Picture> {
        let names = std::array::from_fn(|at| names.get(at).map_or("", String::as_str));
        Ok(Self(revtrust_chart::priors(&from_js(&priors)?, names).drawing(from_js(&surface)?)))
    }

    /// The distributions of some versions' trust, with a name for each.
    pub fn densities(densities: Vec<Ts<Density>>, names: Vec<String>, surface: Ts<Surface>) -> Fallible<Picture> {
        let densities = densities.iter().map(from_js).collect::<Fallible<Vec<_>>>()?;
        let named: Vec<_> = names.iter().map(String::as_str).zip(&densities).collect();
        Ok(Self(revtrust_chart::densities(&named).drawing(from_js(&surface)?)))
    }

    /// Who reverted whom.
    #[wasm_bindgen(js_name = revertNetwork)]
    pub fn revert_network(network: Ts<RevertNetwork>, surface: Ts<Surface>) -> Fallible<Picture> {
        Ok(Self(revtrust_chart::revert_network(&from_js(&network)?, from_js(&surface)?)))
    }
}

/// Trust over time. The first curve has the interval and the marks, and positions are its own.
#[wasm_bindgen]
pub struct Curves(TrustChart);

#[wasm_bindgen]
impl Curves {
    /// A chart of one curve.
    #[wasm_bindgen(constructor)]
    pub fn new(first: &Timeline) -> Self {
        Self(TrustChart::new(first.curve.clone(), []))
    }

    /// Adds a curve behind the others.
    pub fn add(&mut self, other: &Timeline) {
        self.0.add(other.curve.clone());
    }

    /// Lays the chart out.
    pub fn picture(&self, view: Ts<View>, surface: Ts<Surface>) -> Fallible<Picture> {
        Ok(Picture(self.0.drawing(&from_js(&view)?, from_js(&surface)?)))
    }

    /// The first and the last value of the horizontal axis, when nothing is zoomed.
    pub fn extent(&self, view: Ts<View>) -> Fallible<Vec<f64>> {
        Ok(self.0.extent(from_js(&view)?.along).into())
    }

    /// The value of the horizontal axis under a pixel.
    #[wasm_bindgen(js_name = valueAt)]
    pub fn value_at(&self, view: Ts<View>, surface: Ts<Surface>, x: f64) -> Fallible<f64> {
        Ok(self.0.value_at(&from_js(&view)?, from_js(&surface)?, x))
    }

    /// Where the version at a position is.
    pub fn spot(&self, view: Ts<View>, surface: Ts<Surface>, position: usize) -> Fallible<Option<Ts<Spot>>> {
        self.0.spot(&from_js(&view)?, from_js(&surface)?, position).as_ref().map(to_js).transpose()
    }

    /// The version that a pointer means.
    pub fn hit(&self, view: Ts<View>, surface: Ts<Surface>, x: f64, y: f64) -> Fallible<Option<Ts<Spot>>> {
        self.0.hit(&from_js(&view)?, from_js(&surface)?, x, y).as_ref().map(to_js).transpose()
    }
}
