//! Trust curves and other drawings, on any plotters backend.
//!
//! Each chart lays itself out on a [`Surface`] and gives a [`Drawing`], which plotters then paints on a canvas or
//! writes as SVG. Every word comes from the caller, so that it can be translated.

mod axis;
mod drawing;
mod figures;
mod legend;
mod network;
mod plot;
mod theme;
mod trust;

pub use axis::Scale;
pub use drawing::{Drawing, Surface};
pub use figures::{densities, priors};
pub use network::revert_network;
pub use plot::{Plot, PlotAxis, Series, Style};
pub use theme::Theme;
pub use trust::{Along, Curve, Labels, Spot, TrustChart, View};
