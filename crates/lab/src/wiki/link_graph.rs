//! The article link graph, and each article's place in it.

use super::{Counts, centrality};
use crate::logistic::{Examples, FitError, Logistic};

/// Each node's neighbours, in rising order.
#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Adjacency {
    pub fn new(nodes: usize, mut edges: Vec<(u32, u32)>) -> Self {
        edges.sort_unstable();
        edges.dedup();
        let starts = (0..=nodes as u32).map(|node| edges.partition_point(|&(from, _)| from < node)).collect();
        Self { starts, neighbours: edges.iter().map(|&(_, to)| to).collect() }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        self.neighbours[self.starts[node]..self.starts[node + 1]].iter().map(|&other| other as usize)
    }

    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.nodes()).flat_map(|from| self.of(from).map(move |to| (from as u32, to as u32)))
    }
}

/// Which articles link to which.
#[derive(Clone, Debug)]
pub struct LinkGraph {
    out: Adjacency,
    into: Adjacency,
}

/// The articles at the other end of an article's links in one direction. With none, the means are NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbours {
    /// How many there are.
    pub degree: u32,
    /// Their edits, in all.
    pub edits: u64,
    /// The mean of their revert rates, over those that have edits.
    pub mean_bad_rate: f64,
}

impl Neighbours {
    fn new(neighbours: impl Iterator<Item = usize>, counts: &[Counts]) -> Self {
        let (mut degree, mut edits, mut edited, mut rates) = (0, 0, 0.0, 0.0);
        for counts in neighbours.map(|neighbour| counts[neighbour]) {
            degree += 1;
            edits += u64::from(counts.edits);
            edited += f64::from(counts.edits > 0);
            rates += counts.bad_rate();
        }
        Self { degree, edits, mean_bad_rate: rates / edited }
    }

    /// The mean of their edits.
    pub fn mean_edits(&self) -> f64 {
        self.edits as f64 / f64::from(self.degree)
    }
}

/// One article's measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The articles that link to it.
    pub incoming: Neighbours,
    /// The articles that it links to.
    pub outgoing: Neighbours,
    /// PageRank, with damping 0.85. It sums to 1 over the articles.
    pub pagerank: f64,
    /// Kleinberg's hub score, summing to 1.
    pub hub: f64,
    /// Kleinberg's authority score, summing to 1.
    pub authority: f64,
    /// The share of pairs of its neighbours that are linked, ignoring direction.
    pub clustering: f64,
}

impl Place {
    /// The share of its links that are incoming, or NaN with none.
    pub fn in_ratio(&self) -> f64 {
        f64::from(self.incoming.degree) / f64::from(self.incoming.degree + self.outgoing.degree)
    }

    /// The same with each link weighted by the other article's edits.
    pub fn balance(&self) -> f64 {
        self.incoming.edits as f64 / (self.incoming.edits + self.outgoing.edits) as f64
    }
}

impl LinkGraph {
    /// From links between articles numbered below `articles`.
    pub fn new(articles: usize, mut links: Vec<(u32, u32)>) -> Self {
        links.retain(|(from, to)| from != to);
        let out = Adjacency::new(articles, links);
        Self { into: Adjacency::new(articles, out.edges().map(|(from, to)| (to, from)).collect()), out }
    }

    /// Every link, once.
    pub fn links(&self) -> impl Iterator<Item = (u32, u32)> {
        self.out.edges()
    }

    /// Every article's measures, given each one's edits.
    pub fn places(&self, counts: &[Counts]) -> Vec<Place> {
        let pagerank = centrality::pagerank(&self.out, &self.into);
        let (hubs, authorities) = centrality::hubs_and_authorities(&self.out, &self.into);
        let clustering = centrality::clustering(&self.out, &self.into);
        let place = |article| Place {
            incoming: Neighbours::new(self.into.of(article), counts),
            outgoing: Neighbours::new(self.out.of(article), counts),
            pagerank: pagerank[article],
            hub: hubs[article],
            authority: authorities[article],
            clustering: clustering[article],
        };
        (0..self.out.nodes()).map(place).collect()
    }
}

/// Each article's revert rate, less what a logistic regression on its edits and their logarithm predicts.
pub fn residuals(articles: &[Counts]) -> Result<Vec<f64>, FitError> {
    let row = |counts: &Counts| [counts.edits as f32, (counts.edits.max(1) as f32).ln()];
    let mut examples = Examples::default();
    for counts in articles {
        examples.push(&row(counts), counts.bad_rate() as f32, 1.0);
    }
    let model = Logistic::fit(&examples)?;
    Ok(articles.iter().map(|counts| counts.bad_rate() - model.predict(&row(counts))).collect())
}
