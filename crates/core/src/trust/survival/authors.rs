//! Trust in an author: the chance that the next contribution is not reverted.

use std::collections::BTreeMap;

use super::ledger::Record;
use super::{Standing, SurvivalModel};
use crate::report::{AuthorReport, Interval, Options};
use crate::trust::draws::{central_range, random};
use crate::trust::gamma::Beta;

/// Sets each author's trust from the class and the record, and puts the largest share of the text first.
pub(crate) fn rate_authors(authors: &mut [AuthorReport], model: &SurvivalModel, options: &Options) {
    // Most authors have one of a few short records.
    let mut known: BTreeMap<[u64; 2], Interval> = BTreeMap::new();
    for author in authors.iter_mut() {
        let prior = model.reliability[Standing::new(&author.author, author.class) as usize];
        let posterior = Record { kept: author.kept, undone: author.undone }.update(prior);
        author.trust = *known.entry([posterior.alpha, posterior.beta].map(f64::to_bits)).or_insert_with(|| {
            let (beta, mut random) = (Beta::new(posterior), random(options.seed));
            let draws: Vec<f32> = (0..options.draws).map(|_| beta.sample(&mut random) as f32).collect();
            let (low, high) = central_range(&draws);
            Interval::around(posterior.mean(), low, high)
        });
    }
    authors.sort_by(|a, b| b.words.cmp(&a.words).then_with(|| a.author.cmp(&b.author)));
}

/// Authors' records, summed over pages of one wiki.
#[derive(Clone, Debug, Default)]
pub struct AuthorPool(BTreeMap<String, AuthorReport>);

impl AuthorPool {
    /// Adds the authors of one page's report.
    pub fn add(&mut self, authors: &[AuthorReport]) {
        for author in authors {
            if let Some(sum) = self.0.get_mut(&author.author) {
                sum.edits += author.edits;
                sum.words += author.words;
                sum.kept += author.kept;
                sum.undone += author.undone;
            } else {
                self.0.insert(author.author.clone(), author.clone());
            }
        }
    }

    /// Each author's trust across all the pages, largest share of the text first.
    pub fn finish(self, model: &SurvivalModel, options: &Options) -> Vec<AuthorReport> {
        let mut authors: Vec<AuthorReport> = self.0.into_values().collect();
        rate_authors(&mut authors, model, options);
        authors
    }
}
