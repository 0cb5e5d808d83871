//! Who reverted whom. Editors stand in two bowed columns, which keeps every name legible at any width.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;
use revtrust_core::graph::{RevertEdge, RevertNetwork, RevertNode};
use revtrust_core::order::sort_by_number;

use crate::drawing::{Drawing, Marker, Point, Stroke, Surface, fit, text_width};

const MARGIN: f64 = 16.0;
const ARROW: f64 = 7.0;
const CURVE_STEPS: u32 = 32;

/// Draws an arrow from each editor to those whom they reverted, thicker for more reverts.
///
/// Those who mostly revert are circles, mainly on the left, and those mostly reverted are squares. Two editors who
/// reverted each other have a pair of red arrows. Each column needs about 20 pixels of height for an editor.
pub fn revert_network(network: &RevertNetwork, surface: Surface) -> Drawing {
    let mut drawing = Drawing::new(surface);
    let palette = drawing.palette();
    let RevertNetwork { nodes, edges, .. } = network;
    let widest = nodes.iter().map(|node| text_width(&node.author)).fold(0.0, f64::max);
    let name_room = widest.min(surface.width * 0.28);
    let places = place(network, surface, name_room + MARGIN);
    let most = nodes.iter().map(|node| node.reverts + node.reverted).max().unwrap_or(1).max(1);
    let radius = |node: &RevertNode| 3.0 + 5.0 * (f64::from(node.reverts + node.reverted) / f64::from(most)).sqrt();

    let is_mutual = |edge: &RevertEdge| edges.iter().any(|other| (other.from, other.to) == (edge.to, edge.from));
    let (mutual, one_way): (Vec<&RevertEdge>, _) = edges.iter().partition(|edge| is_mutual(edge));
    for (edges, colour) in [(one_way, palette.muted.mix(0.45)), (mutual, palette.danger.mix(0.9))] {
        for edge in edges {
            let (from, to) = (edge.from as usize, edge.to as usize);
            let stroke = Stroke::solid(colour, f64::from(edge.count).sqrt().min(4.0));
            arrow(&mut drawing, places[from], places[to], radius(&nodes[to]) + 3.0, stroke);
        }
    }
    for (node, &(x, y)) in nodes.iter().zip(&places) {
        let series = usize::from(node.reverted > node.reverts);
        drawing.raised_marker(Marker::of_series(series), (x, y), radius(node), palette.series[series]);
        let (side, align) = if x < surface.width / 2.0 { (-1.0, HPos::Right) } else { (1.0, HPos::Left) };
        drawing.text(&fit(&node.author, name_room), (x + side * 13.0, y), align, palette.ink, false);
    }
    drawing
}

fn place(RevertNetwork { nodes, edges, .. }: &RevertNetwork, surface: Surface, side_room: f64) -> Vec<Point> {
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    sort_by_number(&mut order, |&node| (nodes[node].reverted > nodes[node].reverts).into());
    let reverters = nodes.iter().filter(|node| node.reverted <= node.reverts).count();
    // Neither column may be so crowded that its names overlap.
    let fitting = ((surface.height / 20.0) as usize).max(nodes.len().div_ceil(2));
    let (left, right) = order.split_at_mut(reverters.clamp(nodes.len().saturating_sub(fitting), fitting));

    // Each of the reverted stands level with those who reverted them, so that fewer arrows cross.
    let level = |node: usize| {
        let rows = (edges.iter().filter(|edge| edge.to as usize == node))
            .filter_map(|edge| left.iter().position(|&other| other == edge.from as usize));
        let (sum, count) = rows.fold((0, 0), |(sum, count), row| (sum + row, count + 1));
        sum * 100 / count.max(1)
    };
    sort_by_number(right, |&node| level(node) as f64);

    let reach = (surface.width / 2.0 - side_room).min(surface.height * 0.7);
    let mut places = vec![(0.0, 0.0); nodes.len()];
    for (side, column) in [(-1.0, left), (1.0, right)] {
        for (row, &node) in column.iter().enumerate() {
            let down = (row as f64 + 0.5) / column.len() as f64;
            let bow = 1.0 - 1.4 * (down - 0.5).powi(2);
            places[node] = (surface.width / 2.0 + side * reach * bow, 4.0 + down * (surface.height - 8.0));
        }
    }
    places
}

/// An arrow that bends to its own left, so that one going the other way stays apart, and stops `clearance` short.
fn arrow(drawing: &mut Drawing, from: Point, to: Point, clearance: f64, stroke: Stroke) {
    let distance = |a: Point, b: Point| (a.0 - b.0).hypot(a.1 - b.1);
    let between = |a: Point, b: Point, share: f64| (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share);
    let middle = between(from, to, 0.5);
    // Within a column, arrows also bow towards the centre, away from the names.
    let centre = drawing.surface.width / 2.0;
    let inwards = if (from.0 < centre) == (to.0 < centre) { (centre - middle.0) * 0.7 } else { 0.0 };
    let control = (middle.0 + inwards + (to.1 - from.1) * 0.08, middle.1 - (to.0 - from.0) * 0.08);
    let short_of = |gap: f64| between(to, control, gap / distance(to, control).max(1.0));
    let (tip, base) = (short_of(clearance), short_of(clearance + ARROW + stroke.width));

    let at = |share: f64| between(between(from, control, share), between(control, base, share), share);
    drawing
        .line((0..=CURVE_STEPS).map(|step| at(f64::from(step) / f64::from(CURVE_STEPS))).collect::<Vec<_>>(), stroke);
    let across = ((tip.1 - base.1) * 0.42, (base.0 - tip.0) * 0.42);
    drawing.area([tip, (base.0 + across.0, base.1 + across.1), (base.0 - across.0, base.1 - across.1)], stroke.colour);
}
