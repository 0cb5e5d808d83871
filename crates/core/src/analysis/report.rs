//! Samples a model and gathers the findings into a report.

use std::sync::Arc;

use chrono::DateTime;

use super::version::PlacedWord;
use super::{Analysis, AnalysisError};
use crate::counts::Counts;
use crate::history::{AuthorClass, Text};
use crate::report::{
    AuthorReport, Coverage, Density, Interval, Model, Options, REPORT_FORMAT, Report, RevisionReport, Statistics, Word,
};
use crate::trust::draws::{density, round};
use crate::trust::survival::rate_authors;
use crate::trust::{TRUSTWORTHY_ABOVE, paper};

pub(super) const FEWEST_DRAWS: u32 = 20;
pub(super) const MOST_DRAWS: u32 = 1_000_000;

impl Options {
    /// Whether the sampler can run with these options.
    pub fn check(&self) -> Result<(), AnalysisError> {
        if !(FEWEST_DRAWS..=MOST_DRAWS).contains(&self.draws) {
            Err(AnalysisError::Draws(self.draws))
        } else if AuthorClass::ALL.iter().all(|&class| self.priors.of(class).is_proper()) {
            Ok(())
        } else {
            Err(AnalysisError::Priors)
        }
    }
}

impl Analysis {
    /// The page's trust under one model, with the verdict and every revision.
    pub fn report(&self, options: &Options) -> Result<Report, AnalysisError> {
        options.check()?;
        let posterior = self.survival.snapshot.sample(options);
        let sampled;
        let (curve, trust, diagnostics, model_version) = match options.model {
            Model::Survival => {
                (&self.survival.curve, posterior.trust, posterior.diagnostics, self.survival_version.as_str())
            }
            Model::Paper => {
                sampled = self.sample_paper(options);
                (&sampled.curve, sampled.curve[self.last()], sampled.diagnostics, paper::VERSION)
            }
        };
        let page = &self.history.page;
        Ok(Report {
            format: REPORT_FORMAT,
            title: page.title.clone(),
            wiki: page.wiki.clone(),
            language: page.language.clone(),
            model: options.model,
            model_version: model_version.to_owned(),
            depth: self.history.provenance.depth,
            seed: options.seed,
            draws: options.draws,
            trust,
            estimated: self.trace.edit(self.last()).is_none(),
            coverage: self.coverage(),
            diagnostics,
            verdict: self.verdict(posterior.trust),
            statistics: self.statistics(),
            passes_paper_rule: (options.model == Model::Paper).then_some(trust.mean > TRUSTWORTHY_ABOVE),
            revisions: curve.iter().enumerate().map(|(at, &trust)| self.revision(at, trust)).collect(),
            words: options.words.then(|| self.words(options)),
            authors: options.authors.then(|| self.authors(&posterior.doubts)),
            removed: options.removed.then(|| self.removed()),
        })
    }

    /// The distribution of one version's trust.
    pub fn density(&self, options: &Options, at: usize) -> Result<Density, AnalysisError> {
        options.check()?;
        let draws = match options.model {
            _ if at > self.last() => return Err(AnalysisError::Position(at)),
            Model::Paper => self.sample_paper(options).draws(&self.history, &self.counts, at),
            Model::Survival if at == self.last() => self.survival.snapshot.sample(options).draws,
            Model::Survival => {
                let mut survey = self.survey(&self.survival_model);
                (0..=self.lineage.node(at).shown).for_each(|_| survey.advance());
                survey.snapshot().sample(options).draws
            }
        };
        Ok(Density { revision: self.id(at), heights: density(&draws) })
    }

    /// A page asks for the curve, then for densities and exports, so the latest run is kept.
    fn sample_paper(&self, options: &Options) -> Arc<paper::Sampled> {
        let mut latest = self.paper.lock().expect("sampling does not panic");
        latest.take_if(|sampled| !sampled.answers(options));
        Arc::clone(latest.get_or_insert_with(|| Arc::new(paper::Sampled::new(&self.history, &self.counts, options))))
    }

    fn revision(&self, at: usize, trust: Interval) -> RevisionReport {
        let (revision, counts, risk) = (&self.history.revisions()[at], self.counts[at], &self.risks[at]);
        RevisionReport {
            id: revision.id,
            timestamp: DateTime::from_timestamp(revision.timestamp, 0).unwrap_or_default(),
            author: self.history.authors.name(revision.author).to_owned(),
            class: self.history.authors.class(revision.author),
            comment: revision.comment.as_deref().map(str::to_owned),
            size: counts.words,
            inserted: counts.inserted,
            deleted: counts.deleted,
            major: at > 0 && counts.is_major(),
            revert: self.reverts.is_revert(at) || revision.tags.revert,
            reverted: self.reverts.is_reverted(at) || revision.tags.reverted,
            estimated: counts.estimated,
            trust,
            risk: round(risk.probability.into()),
            flagged: risk.is_flagged(),
            reasons: risk.reasons.clone(),
        }
    }

    fn coverage(&self) -> Coverage {
        let revisions = self.history.revisions();
        let count = |text: Text| revisions.iter().filter(|revision| revision.text == text).count() as u32;
        let (hidden, not_fetched) = (count(Text::Hidden), count(Text::NotFetched));
        Coverage {
            read: revisions.len() as u32 - hidden - not_fetched,
            hidden,
            not_fetched,
            starts_late: self.history.provenance.starts_late,
            classes_known: self.history.provenance.classes_known,
        }
    }

    /// Creating the page is not counted as an insertion.
    fn statistics(&self) -> Statistics {
        let revisions = self.history.revisions();
        let mut edits = [0u32; AuthorClass::ALL.len()];
        for revision in revisions {
            edits[self.history.authors.class(revision.author) as usize] += 1;
        }
        let share = |classes: &[AuthorClass]| {
            round(classes.iter().map(|&class| f64::from(edits[class as usize])).sum::<f64>() / revisions.len() as f64)
        };
        let later = &self.counts[1..];
        let mean = |share: fn(Counts) -> f64| {
            round(later.iter().fold(0.0, |sum, &counts| sum + share(counts)) / later.len().max(1) as f64)
        };
        Statistics {
            revisions: revisions.len() as u32,
            admin: share(&[AuthorClass::Admin]),
            registered: share(&[AuthorClass::Registered, AuthorClass::Bot, AuthorClass::Unknown]),
            anonymous: share(&[AuthorClass::Anonymous]),
            blocked: share(&[AuthorClass::Blocked]),
            final_words: self.counts[self.last()].words,
            insertion: mean(Counts::inserted_share),
            deletion: mean(Counts::deleted_share),
        }
    }

    fn words(&self, options: &Options) -> Vec<Word> {
        let Some(version) = self.version() else { return Vec::new() };
        let report = |word: &PlacedWord| {
            let trust = match options.model {
                Model::Survival => self.group(word).trust,
                // The paper rates no word. It takes an author's trust as the trustworthy share of what they write.
                Model::Paper => {
                    let author = self.history.revisions()[word.token.origin()].author;
                    options.priors.of(self.history.authors.class(author)).mean()
                }
            };
            self.report_word(version, word, trust)
        };
        version.words.iter().map(report).collect()
    }

    fn authors(&self, doubts: &[f64]) -> Vec<AuthorReport> {
        let (known, revisions) = (&self.history.authors, self.history.revisions());
        let mut authors: Vec<AuthorReport> = (known.ids().zip(&self.survival.records))
            .map(|(id, record)| AuthorReport {
                author: known.name(id).to_owned(),
                class: known.class(id),
                edits: 0,
                words: 0,
                kept: record.kept,
                undone: record.undone,
                trust: Interval::around(0.0, 0.0, 0.0),
            })
            .collect();
        for revision in revisions {
            authors[revision.author.index()].edits += 1;
        }
        for word in self.version().iter().flat_map(|version| &version.words) {
            // Words that turn up after a long stretch of missing texts are nobody's in particular.
            authors[revisions[word.token.origin()].author.index()].words += u32::from(!self.group(word).vague);
        }
        for (author, &doubt) in self.survival.snapshot.open_authors().zip(doubts) {
            authors[author.index()].kept += round(1.0 - doubt);
            authors[author.index()].undone += round(doubt);
        }
        authors.retain(|author| author.edits > 0);
        rate_authors(&mut authors, &self.survival_model);
        authors
    }
}
