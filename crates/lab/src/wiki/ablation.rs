//! The paper's experiment: logistic regression on its baseline features, with and without each network's.

use std::ops::Range;

use revtrust_core::history::AuthorClass;

use super::{EditLog, Known, LinkGraph, Place, Split, Timing, Trial};
use crate::logistic::{Examples, FitError, Logistic};
use crate::metrics::Predictions;

/// The paper's features. Counts and scores span many powers of ten, so they enter as logarithms.
pub const FEATURES: [&str; 21] = [
    "anonymous",
    "log user's bad edits",
    "log user's edits",
    "user's bad share",
    "log article's bad edits",
    "log article's edits",
    "article's bad share",
    "log out-neighbours' mean edits",
    "log in-neighbours' mean edits",
    "out-neighbours' bad rate",
    "in-neighbours' bad rate",
    "in-degree ratio",
    "log PageRank",
    "log hub score",
    "log authority score",
    "log in-degree",
    "log out-degree",
    "log total degree",
    "clustering",
    "good-edit probability",
    "bad-edit probability",
];
const BASELINE: Range<usize> = 0..7;
const NEIGHBOURS: Range<usize> = 7..12;
const CENTRALITY: Range<usize> = 12..19;
const USER_ARTICLE: Range<usize> = 19..21;

/// Each model's name, and what it adds to the baseline.
const MODELS: [(&str, Range<usize>); 5] = [
    ("baseline", BASELINE.end..BASELINE.end),
    ("+ link neighbours", NEIGHBOURS),
    ("+ link centrality", CENTRALITY),
    ("+ user-article history", USER_ARTICLE),
    ("all", BASELINE.end..FEATURES.len()),
];

/// Gives the paper's features for each edit after the warm-up.
#[derive(Clone)]
pub struct Features<'a> {
    log: &'a EditLog,
    known: Known<'a>,
    /// Each article's link features. Its neighbours' edits are counted at the end of the warm-up.
    links: Vec<[f32; CENTRALITY.end - NEIGHBOURS.start]>,
}

impl<'a> Features<'a> {
    /// Replays the warm-up.
    pub fn new(log: &'a EditLog, graph: &LinkGraph, split: &Split, timing: Timing) -> Self {
        let mut known = Known::new(log, timing);
        split.warm_up().for_each(|edit| known.add(edit));
        let articles = log.titles.len() as f64;
        let row = |place: &Place| {
            let (incoming, outgoing) = (f64::from(place.incoming.degree), f64::from(place.outgoing.degree));
            [
                place.outgoing.mean_edits().ln_1p(),
                place.incoming.mean_edits().ln_1p(),
                place.outgoing.mean_bad_rate,
                place.incoming.mean_bad_rate,
                place.in_ratio(),
                (place.pagerank * articles).ln(),
                (place.hub * articles).ln_1p(),
                (place.authority * articles).ln_1p(),
                incoming.ln_1p(),
                outgoing.ln_1p(),
                (incoming + outgoing).ln_1p(),
                place.clustering,
            ]
            .map(|value| if value.is_nan() { 0.0 } else { value as f32 })
        };
        Self { log, links: graph.places(&known.articles).iter().map(row).collect(), known }
    }

    /// The features of the next edit in time, in the order of [`FEATURES`].
    pub fn next(&mut self, edit: usize) -> [f32; FEATURES.len()] {
        let pair = self.log.pair(edit);
        let [user, article, together] = self.known.step(edit);
        let log = |count: u32| (count as f32 + 1.0).ln();
        let mut row = [0.0; FEATURES.len()];
        row[BASELINE].copy_from_slice(&[
            (self.log.users.class(pair.user) == AuthorClass::Anonymous).into(),
            log(user.bad),
            log(user.edits),
            user.bad_rate() as f32,
            log(article.bad),
            log(article.edits),
            article.bad_rate() as f32,
        ]);
        row[NEIGHBOURS.start..CENTRALITY.end].copy_from_slice(&self.links[pair.article as usize]);
        row[USER_ARTICLE].copy_from_slice(&[together.good_rate() as f32, together.bad_rate() as f32]);
        row
    }
}

/// One row of the ablation.
#[derive(Clone, Debug)]
pub struct Regression {
    /// How it did.
    pub trial: Trial,
    /// The names of the model's slopes.
    pub features: Vec<&'static str>,
    /// The fitted model.
    pub model: Logistic,
}

/// Fits and tests each model. Without links, those that use them are left out.
pub fn run(log: &EditLog, graph: &LinkGraph, split: &Split, timing: Timing) -> Result<Vec<Regression>, FitError> {
    let mut features = Features::new(log, graph, split, timing);
    let train: Vec<_> = split.train().map(|edit| (features.next(edit), split.training_label(log, edit))).collect();
    let test: Vec<_> = split.test().map(|edit| (features.next(edit), log.edits[edit].is_bad())).collect();
    let has_links = graph.links().next().is_some();
    let fit = |(name, added): (&'static str, Range<usize>)| {
        let columns: Vec<usize> = BASELINE.chain(added).collect();
        let select = |row: &[f32]| columns.iter().map(|&column| row[column]).collect::<Vec<_>>();
        let mut examples = Examples::default();
        for (row, is_bad) in &train {
            examples.push(&select(row), (*is_bad).into(), 1.0);
        }
        let model = Logistic::fit(&examples)?;
        drop(examples);
        let predict = |rows: &[([f32; FEATURES.len()], bool)]| -> Predictions {
            rows.iter().map(|(row, is_bad)| (model.predict(&select(row)), *is_bad)).collect()
        };
        let trial = Trial { name, threshold: predict(&train).best_threshold(), test: predict(&test) };
        Ok(Regression { trial, features: columns.iter().map(|&column| FEATURES[column]).collect(), model })
    };
    MODELS.into_iter().filter(|(_, added)| has_links || added.is_empty() || *added == USER_ARTICLE).map(fit).collect()
}
