//! Fits the survival model: first the authors' priors, then three logistic regressions.

use revtrust_core::Analysis;
use revtrust_core::report::BetaPrior;
use revtrust_core::trust::SurvivalModel;
use revtrust_core::trust::survival::{HORIZON, Linear, Record, Standing, unread_features};

use super::Fate;
use super::reliability::fit_prior;
use crate::logistic::{Examples, FitError, Logistic};

/// Successive versions hold nearly the same old words, so this many of a page are enough.
const VERSIONS: usize = 150;
/// Young words are few and change with every version, so they are sampled this many times as often.
const YOUNG_OVERSAMPLING: usize = 6;

/// A few great rewrites remove most words, so the rows hold far less evidence than their number suggests.
const SHRINKAGE: f64 = 0.015;

/// Fits to every version that has [`HORIZON`] reviews after it.
pub fn fit(pages: &[Analysis]) -> Result<SurvivalModel, FitError> {
    // The walks need a model, but features depend on its priors alone, and records on nothing of it.
    let mut model = SurvivalModel::shipped();
    let mut records: [Vec<Record>; Standing::ALL.len()] = Default::default();
    for page in pages {
        let authors = &page.history().authors;
        for (author, &record) in authors.ids().zip(page.records()).filter(|(_, record)| **record != Record::default()) {
            records[Standing::of(authors, author) as usize].push(record);
        }
    }
    model.reliability = records.each_ref().map(|records| {
        let BetaPrior { alpha, beta } = fit_prior(records);
        BetaPrior { alpha: round(alpha), beta: round(beta) }
    });

    let mut rows = Rows::default();
    for page in pages {
        rows.add(page, &model);
    }
    Ok(SurvivalModel {
        reliability: model.reliability,
        undoing: regress(&rows.undoing, 0.0)?,
        rewriting: regress(&rows.rewriting, SHRINKAGE)?,
        unread: regress(&rows.unread, SHRINKAGE)?,
    })
}

/// Further digits would differ between processors, and mean nothing.
fn round(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn regress(examples: &Examples, shrinkage: f64) -> Result<Linear, FitError> {
    let Logistic { intercept, slopes } = Logistic::fit_shrunk(examples, shrinkage)?;
    Ok(Linear {
        intercept: round(intercept.value) as f32,
        weights: slopes.iter().map(|slope| round(slope.value) as f32).collect(),
    })
}

#[derive(Default)]
struct Rows {
    undoing: Examples,
    rewriting: Examples,
    unread: Examples,
}

impl Rows {
    fn add(&mut self, page: &Analysis, model: &SurvivalModel) {
        let (mut fate, mut survey) = (Fate::new(page), page.survey(model));
        let judged = (0..page.history().revisions().len()).take_while(|&at| fate.horizon(at).is_some()).count();
        let stride = judged.div_ceil(VERSIONS * YOUNG_OVERSAMPLING);
        // A long history holds more evidence than a short one, but far from in proportion.
        let version_weight = stride as f32 / (judged as f32).sqrt();
        let mut versions = 0;
        for at in 0..judged {
            survey.advance();
            let Some(horizon) = fate.horizon(at).filter(|_| page.lineage().node(at).shown == at) else { continue };
            let open = survey.open();
            let undone: Vec<bool> = open.iter().map(|open| fate.is_undone(open.end, horizon)).collect();
            for (open, &undone) in open.iter().zip(&undone) {
                self.undoing.push(&open.features, u8::from(undone).into(), 1.0);
            }
            versions += 1;
            if versions % stride != 0 {
                continue;
            }
            let groups = survey.snapshot().groups;
            let Some(lasting) = fate.lasting(at, groups.iter().map(|group| group.words), horizon) else { continue };
            let words: u32 = groups.iter().map(|group| group.words).sum();
            let old_weight =
                if (versions / stride) % YOUNG_OVERSAMPLING == 0 { YOUNG_OVERSAMPLING as f32 } else { 0.0 };
            for (group, lasting) in groups.iter().zip(lasting) {
                let share = group.words as f32 / words as f32;
                let weight = version_weight * share * if group.age < HORIZON { 1.0 } else { old_weight };
                if weight > 0.0 && !group.open.is_some_and(|open| undone[open]) {
                    let lost = 1.0 - lasting as f32 / group.words as f32;
                    self.rewriting.push(&group.features, lost, weight);
                    self.unread.push(&unread_features(&group.features), lost, weight);
                }
            }
        }
    }
}
