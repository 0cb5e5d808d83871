//! Figures 3 and 4 of Zeng and others (2006). The caller may add a title and name the axes.

use revtrust_core::report::{AuthorPriors, Density};

use crate::{Plot, PlotAxis, Scale, Series, Style};

const PRIOR_POINTS: usize = 400;

/// Figure 3: the priors of administrators and of registered, anonymous and blocked users, named in that order.
pub fn priors(priors: &AuthorPriors, names: [&str; 4]) -> Plot {
    let classes = [priors.admin, priors.registered, priors.anonymous, priors.blocked];
    let heights =
        |index: usize| bin_middles(PRIOR_POINTS).map(|trust| (trust, classes[index].density(trust))).collect();
    plot(names.iter().enumerate().map(|(index, &name)| (name, heights(index))))
}

/// Figure 4: the distributions of some versions' trust, each with its name.
pub fn densities(versions: &[(&str, &Density)]) -> Plot {
    let heights = |density: &Density| {
        bin_middles(density.heights.len()).zip(density.heights.iter().map(|&height| f64::from(height))).collect()
    };
    plot(versions.iter().map(|&(name, density)| (name, heights(density))))
}

fn bin_middles(bins: usize) -> impl Iterator<Item = f64> {
    (0..bins).map(move |bin| (bin as f64 + 0.5) / bins as f64)
}

fn plot<'a>(curves: impl Iterator<Item = (&'a str, Vec<(f64, f64)>)>) -> Plot {
    Plot {
        x: PlotAxis::new("", Scale::Percent),
        series: curves.map(|(name, points)| Series { name: name.to_owned(), style: Style::Area, points }).collect(),
        ..Plot::default()
    }
}
