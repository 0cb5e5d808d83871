//! PageRank, hubs and authorities, and clustering.

use super::link_graph::Adjacency;

const DAMPING: f64 = 0.85;
/// Power iteration stops when the scores, which sum to 1, move less than this in all.
const TOLERANCE: f64 = 1e-10;
const MOST_STEPS: usize = 1000;

/// Repeats a step from equal scores until they settle.
fn settle(nodes: usize, step: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
    let mut scores = vec![1.0 / nodes as f64; nodes];
    for _ in 0..MOST_STEPS {
        let next = step(&scores);
        let moved: f64 = next.iter().zip(&scores).map(|(next, score)| (next - score).abs()).sum();
        scores = next;
        if moved < TOLERANCE {
            break;
        }
    }
    scores
}

fn sum_neighbours(edges: &Adjacency, scores: &[f64]) -> Vec<f64> {
    (0..edges.nodes()).map(|node| edges.of(node).fold(0.0, |sum, other| sum + scores[other])).collect()
}

fn normalised(mut scores: Vec<f64>) -> Vec<f64> {
    let total = scores.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    for score in &mut scores {
        *score /= total;
    }
    scores
}

/// A page with no links passes its rank to all pages alike.
pub(super) fn pagerank(out: &Adjacency, into: &Adjacency) -> Vec<f64> {
    settle(out.nodes(), |ranks| {
        let for_each_link = |(node, rank): (usize, &f64)| DAMPING * rank / out.of(node).len().max(1) as f64;
        let mut next = sum_neighbours(into, &ranks.iter().enumerate().map(for_each_link).collect::<Vec<_>>());
        let spread = (1.0 - next.iter().sum::<f64>()) / next.len() as f64;
        for rank in &mut next {
            *rank += spread;
        }
        next
    })
}

pub(super) fn hubs_and_authorities(out: &Adjacency, into: &Adjacency) -> (Vec<f64>, Vec<f64>) {
    let hubs = settle(out.nodes(), |hubs| normalised(sum_neighbours(out, &sum_neighbours(into, hubs))));
    let authorities = normalised(sum_neighbours(into, &hubs));
    (hubs, authorities)
}

/// Each triangle is found once, along edges that lead to higher degrees, so that a hub's long list is seldom walked.
pub(super) fn clustering(out: &Adjacency, into: &Adjacency) -> Vec<f64> {
    let nodes = out.nodes();
    let both_ways = Adjacency::new(nodes, out.edges().chain(into.edges()).collect());
    let rank = |node: u32| (both_ways.of(node as usize).len(), node);
    let upward = Adjacency::new(nodes, both_ways.edges().filter(|&(from, to)| rank(from) < rank(to)).collect());
    let mut triangles = vec![0u64; nodes];
    let mut above = vec![usize::MAX; nodes];
    for first in 0..nodes {
        upward.of(first).for_each(|other| above[other] = first);
        for second in upward.of(first) {
            for third in upward.of(second).filter(|&third| above[third] == first) {
                for corner in [first, second, third] {
                    triangles[corner] += 1;
                }
            }
        }
    }
    let share = |(node, triangles): (usize, u64)| {
        let degree = both_ways.of(node).len().max(2) as f64;
        2.0 * triangles as f64 / (degree * (degree - 1.0))
    };
    triangles.into_iter().enumerate().map(share).collect()
}
