//! Who reverted whom on one page.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::history::{AuthorClass, AuthorId, History, Reverts};
use crate::order::sort_by_number;

/// The editors most involved in a page's reverts, and the reverts among them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct RevertNetwork {
    /// The editors, most involved first.
    pub nodes: Vec<RevertNode>,
    /// The reverts among them.
    pub edges: Vec<RevertEdge>,
    /// How many more editors reverted someone or were reverted.
    pub omitted: u32,
}

/// One editor. The counts include editors who are left out of the network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct RevertNode {
    /// The name.
    pub author: String,
    /// The editor's class.
    pub class: AuthorClass,
    /// Times that this editor reverted someone else.
    pub reverts: u32,
    /// Times that someone else reverted this editor.
    pub reverted: u32,
}

/// The reverts of one editor by another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct RevertEdge {
    /// Who reverted, as an index into the nodes.
    pub from: u32,
    /// Who was reverted.
    pub to: u32,
    /// How many times. A revert of several edits by one editor counts once.
    pub count: u32,
}

impl RevertNetwork {
    /// The network of at most `most_nodes` editors, taking the pairs that reverted each other most, then the pairs of
    /// the busiest editors. Self-reverts and hidden names are left out.
    pub fn new(history: &History, reverts: &Reverts, most_nodes: usize) -> Self {
        let pairs = count_pairs(history, reverts);
        let mut totals = vec![(0, 0); history.authors.len()];
        for (&(from, to), count) in &pairs {
            totals[from.index()].0 += count;
            totals[to.index()].1 += count;
        }
        let involvement = |author: AuthorId| totals[author.index()].0 + totals[author.index()].1;

        let mut ranked: Vec<_> = pairs.iter().collect();
        ranked.sort_by_cached_key(|&(&(from, to), count)| {
            let both_ways = count + pairs.get(&(to, from)).unwrap_or(&0);
            (Reverse((both_ways, involvement(from) + involvement(to))), [from, to].map(|id| history.authors.name(id)))
        });
        let mut shown = Vec::new();
        for &(&(from, to), _) in &ranked {
            let missing: Vec<_> = [from, to].into_iter().filter(|author| !shown.contains(author)).collect();
            if shown.len() + missing.len() <= most_nodes {
                shown.extend(missing);
            }
        }
        sort_by_number(&mut shown, |&author| -f64::from(involvement(author)));

        let index = |author| shown.iter().position(|&other| other == author).map(|index| index as u32);
        let node = |&author: &AuthorId| RevertNode {
            author: history.authors.name(author).to_owned(),
            class: history.authors.class(author),
            reverts: totals[author.index()].0,
            reverted: totals[author.index()].1,
        };
        Self {
            nodes: shown.iter().map(node).collect(),
            edges: (ranked.iter())
                .filter_map(|&(&(from, to), &count)| Some(RevertEdge { from: index(from)?, to: index(to)?, count }))
                .collect(),
            omitted: (history.authors.ids().filter(|&author| involvement(author) > 0).count() - shown.len()) as u32,
        }
    }
}

fn count_pairs(history: &History, reverts: &Reverts) -> BTreeMap<(AuthorId, AuthorId), u32> {
    let author = |at: usize| history.revisions()[at].author;
    let mut undone: Vec<(usize, AuthorId)> =
        (0..history.revisions().len()).filter_map(|at| Some((reverts.reverted_by(at)?, author(at)))).collect();
    undone.sort_unstable();
    undone.dedup();
    let mut pairs = BTreeMap::new();
    for (from, to) in undone.into_iter().map(|(by, to)| (author(by), to)) {
        if from != to && [from, to].iter().all(|&author| !history.authors.name(author).is_empty()) {
            *pairs.entry((from, to)).or_default() += 1;
        }
    }
    pairs
}
