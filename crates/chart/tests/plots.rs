//! The plots and the network, as SVG.

use revtrust_chart::{Plot, PlotAxis, Scale, Series, Style, Surface, priors, revert_network};
use revtrust_core::graph::{RevertEdge, RevertNetwork, RevertNode};
use revtrust_core::history::AuthorClass;
use revtrust_core::report::AuthorPriors;

fn log_log(points: Vec<(f64, f64)>) -> String {
    let axis = PlotAxis::new("Degree", Scale::Log);
    let series = vec![Series { name: String::new(), style: Style::Dots, points }];
    Plot { title: String::new(), x: axis.clone(), y: axis, series }.drawing(Surface::default()).svg()
}

#[test]
fn a_log_axis_leaves_out_what_it_cannot_place() {
    let svg = log_log(vec![(1.0, 1000.0), (0.0, 5.0), (f64::NAN, 5.0), (5.0, f64::INFINITY), (90.0, 1.0)]);
    assert_eq!(svg.matches("<circle").count(), 2);
    assert!(svg.contains("\n1000\n") && svg.contains("\n100\n"));
    assert_eq!(log_log(Vec::new()).matches("<circle").count(), 0);
}

#[test]
fn points_in_one_pixel_are_drawn_once() {
    assert_eq!(log_log(vec![(3.0, 3.0); 100_000]).matches("<circle").count(), 1);
}

#[test]
fn each_prior_is_a_density_that_peaks_at_its_mode() {
    let plot = priors(&AuthorPriors::default(), ["Administrators", "Registered", "Anonymous", "Blocked"]);
    for (series, mode) in plot.series.iter().zip([189.0 / 198.0, 22.0 / 31.0, 14.0 / 23.0, 9.0 / 198.0]) {
        let area = series.points.iter().map(|(_, height)| height).sum::<f64>() / series.points.len() as f64;
        let (peak, _) = series.points.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        assert!((area - 1.0).abs() < 1e-3 && (peak - mode).abs() < 0.005, "{}: {area}, {peak}", series.name);
    }
}

#[test]
fn the_network_names_everyone_and_cuts_long_names() {
    let node = |author: &str, reverts, reverted| RevertNode {
        author: author.to_owned(),
        class: AuthorClass::Registered,
        reverts,
        reverted,
    };
    let network = RevertNetwork {
        nodes: vec![node("Pretend Puffin", 3, 0), node("192.0.2.1", 0, 2), node(&"Long".repeat(60), 0, 1)],
        edges: vec![RevertEdge { from: 0, to: 1, count: 2 }, RevertEdge { from: 0, to: 2, count: 1 }],
        omitted: 0,
    };
    let svg = revert_network(&network, Surface::default()).svg();
    assert!(svg.contains("\nPretend Puffin\n") && svg.contains("\n192.0.2.1\n") && svg.contains("…\n"));
    assert_eq!(svg.matches("<polyline").count(), 2);
}
