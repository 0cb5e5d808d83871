//! Trust in an author: the chance that the next contribution is not reverted.

use std::collections::BTreeMap;

use special::Beta;

use super::ledger::Record;
use super::{Standing, SurvivalModel};
use crate::report::{AuthorReport, BetaPrior, Interval};
use crate::trust::draws::{TAIL, bisect};

/// Sets each author's trust from the class and the record, and puts the largest share of the text first.
pub(crate) fn rate_authors(authors: &mut [AuthorReport], model: &SurvivalModel) {
    // Most authors have one of a few short records.
    let mut known: BTreeMap<[u64; 2], Interval> = BTreeMap::new();
    for author in authors.iter_mut() {
        let prior = model.reliability[Standing::new(&author.author, author.class) as usize];
        let posterior = Record { kept: author.kept, undone: author.undone }.update(prior);
        author.trust = *known.entry([posterior.alpha, posterior.beta].map(f64::to_bits)).or_insert_with(|| {
            Interval::around(posterior.mean(), quantile(posterior, TAIL), quantile(posterior, 1.0 - TAIL))
        });
    }
    authors.sort_by(|a, b| b.words.cmp(&a.words).then_with(|| a.author.cmp(&b.author)));
}

/// To the four digits of a report. The library's own inverse has no bound on its steps.
fn quantile(BetaPrior { alpha, beta }: BetaPrior, chance: f64) -> f64 {
    let log_scale = alpha.ln_beta(beta);
    bisect((0.0, 1.0), 5e-5, |share| share.inc_beta(alpha, beta, log_scale) < chance)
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
    pub fn finish(self, model: &SurvivalModel) -> Vec<AuthorReport> {
        let mut authors: Vec<AuthorReport> = self.0.into_values().collect();
        rate_authors(&mut authors, model);
        authors
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_closed_forms_at_every_scale() {
        let is_near =
            |alpha, beta, chance, expected: f64| (quantile(BetaPrior { alpha, beta }, chance) - expected).abs() < 5e-5;
        for chance in [TAIL, 1.0 - TAIL] {
            for shape in [1e-3, 0.1, 2.0, 300.0, 1e9] {
                assert!(is_near(shape, 1.0, chance, chance.powf(1.0 / shape)), "alpha {shape}");
                assert!(is_near(1.0, shape, chance, 1.0 - (1.0 - chance).powf(1.0 / shape)), "beta {shape}");
            }
            assert!(is_near(1e9, 1e9, chance, 0.5));
        }
    }
}
