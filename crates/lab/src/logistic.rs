//! Logistic regression by Newton's method, with standard errors.

use nalgebra::{DMatrix, DVector};
use revtrust_core::risk::sigmoid;

/// A ridge on the standardised coefficients. It keeps the fit finite when columns are collinear or separate the cases.
const RIDGE: f64 = 1e-3;
const MOST_STEPS: usize = 100;
/// The fit stops when a step gains less log-likelihood than this for each unit of weight.
const TOLERANCE: f64 = 1e-10;

/// Rows to fit to.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    values: Vec<f32>,
    /// Each row's target and weight.
    outcomes: Vec<(f32, f32)>,
}

/// One fitted coefficient, in the units of its column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficient {
    /// The estimate.
    pub value: f64,
    /// Its standard error, if the rows are independent.
    pub error: f64,
}

/// A fitted model.
#[derive(Clone, Debug, PartialEq)]
pub struct Logistic {
    /// The log-odds when every column is zero.
    pub intercept: Coefficient,
    /// One for each column.
    pub slopes: Vec<Coefficient>,
}

/// Why no model could be fitted.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// There are no rows, or all have the same outcome.
    #[error("the training data needs cases of both outcomes")]
    OneOutcome,
    /// A value is infinite or NaN.
    #[error("the training data holds a value that is not a finite number")]
    NotFinite,
}

impl Examples {
    /// Adds a row that stands for `weight` cases, of which the share `target` turned out true. Rows are equally long.
    pub fn push(&mut self, row: &[f32], target: f32, weight: f32) {
        assert_eq!(self.values.len(), row.len() * self.outcomes.len(), "rows differ in length");
        self.values.extend_from_slice(row);
        self.outcomes.push((target, weight));
    }

    fn columns(&self) -> usize {
        self.values.len() / self.outcomes.len()
    }

    fn rows(&self) -> impl Iterator<Item = (&[f32], f64, f64)> {
        let columns = self.columns();
        (self.outcomes.iter().enumerate()).map(move |(row, &(target, weight))| {
            (&self.values[row * columns..][..columns], target.into(), weight.into())
        })
    }

    /// Each column's mean and standard deviation. A constant column gets a deviation of one.
    fn scales(&self, weight: f64) -> Vec<(f64, f64)> {
        let scale = |column: usize| {
            let values = || self.rows().map(|(row, _, weight)| (f64::from(row[column]), weight));
            let mean = values().map(|(value, weight)| value * weight).sum::<f64>() / weight;
            let variance = values().map(|(value, weight)| (value - mean).powi(2) * weight).sum::<f64>() / weight;
            (mean, if variance > 1e-18 { variance.sqrt() } else { 1.0 })
        };
        (0..self.columns()).map(scale).collect()
    }

    /// The penalised log-likelihood at `beta`, its gradient, and the lower triangle of its negated Hessian.
    fn surface(
        &self,
        scales: &[(f64, f64)],
        ridge: &DVector<f64>,
        beta: &DVector<f64>,
    ) -> (f64, DVector<f64>, DMatrix<f64>) {
        let mut likelihood = -beta.component_mul(ridge).dot(beta) / 2.0;
        let mut gradient = -beta.component_mul(ridge);
        let mut information = DMatrix::from_diagonal(ridge);
        let mut x = DVector::from_element(beta.len(), 1.0);
        for (row, target, weight) in self.rows() {
            for ((x, &value), (mean, deviation)) in x.as_mut_slice()[1..].iter_mut().zip(row).zip(scales) {
                *x = (f64::from(value) - mean) / deviation;
            }
            let log_odds = x.dot(beta);
            let p = sigmoid(log_odds);
            likelihood += weight * (target * log_odds - log_odds.max(0.0) + libm::log(p.max(1.0 - p)));
            gradient.axpy(weight * (target - p), &x, 1.0);
            information.syger(weight * p * (1.0 - p), &x, &x, 1.0);
        }
        (likelihood, gradient, information)
    }
}

impl Logistic {
    /// The maximum-likelihood fit.
    pub fn fit(examples: &Examples) -> Result<Self, FitError> {
        Self::fit_shrunk(examples, 0.0)
    }

    /// A fit that pulls the standardised slopes towards zero, by this much for each unit of weight.
    pub fn fit_shrunk(examples: &Examples, shrinkage: f64) -> Result<Self, FitError> {
        let outcomes = || examples.outcomes.iter().map(|&(target, weight)| (f64::from(target), f64::from(weight)));
        let weight: f64 = outcomes().map(|(_, weight)| weight).sum();
        let yes: f64 = outcomes().map(|(target, weight)| target * weight).sum();
        if yes <= 0.0 || yes >= weight {
            return Err(FitError::OneOutcome);
        }
        let scales = examples.scales(weight);
        let size = scales.len() + 1;
        let ridge = DVector::from_fn(size, |index, _| if index == 0 { RIDGE } else { RIDGE + shrinkage * weight });
        let mut beta = DVector::zeros(size);
        beta[0] = libm::log(yes / (weight - yes));
        let (mut best, mut step, mut covariance) =
            (f64::NEG_INFINITY, DVector::zeros(size), DMatrix::zeros(size, size));
        for _ in 0..MOST_STEPS {
            let trial = &beta + &step;
            let (likelihood, gradient, information) = examples.surface(&scales, &ridge, &trial);
            // Heavy-tailed columns, such as edit counts, make a full step overshoot.
            if likelihood < best {
                step /= 2.0;
                continue;
            }
            covariance = information.cholesky().ok_or(FitError::NotFinite)?.inverse();
            (best, beta, step) = (likelihood, trial, &covariance * &gradient);
            if gradient.dot(&step) < TOLERANCE * weight {
                beta += step;
                break;
            }
        }

        let mut unscale = DMatrix::identity(size, size);
        for (column, (mean, deviation)) in scales.iter().enumerate() {
            unscale[(column + 1, column + 1)] = 1.0 / deviation;
            unscale[(0, column + 1)] = -mean / deviation;
        }
        let (beta, covariance) = (&unscale * beta, &unscale * covariance * unscale.transpose());
        let coefficient = |index: usize| Coefficient { value: beta[index], error: covariance[(index, index)].sqrt() };
        Ok(Self { intercept: coefficient(0), slopes: (1..size).map(coefficient).collect() })
    }

    /// The log-odds for a row.
    pub fn log_odds(&self, row: &[f32]) -> f64 {
        self.intercept.value + self.slopes.iter().zip(row).map(|(slope, &x)| slope.value * f64::from(x)).sum::<f64>()
    }

    /// The probability for a row.
    pub fn predict(&self, row: &[f32]) -> f64 {
        sigmoid(self.log_odds(row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(rows: &[(&[f32], f32, f32)]) -> Result<Logistic, FitError> {
        let mut examples = Examples::default();
        for &(row, target, weight) in rows {
            examples.push(row, target, weight);
        }
        Logistic::fit(&examples)
    }

    /// A two-by-two table has a closed form: the log odds ratio, and Woolf's standard error.
    #[test]
    fn matches_the_closed_form_for_a_table() {
        let model = fit(&[(&[0.0], 0.2, 500.0), (&[1.0], 0.75, 400.0)]).unwrap();
        let found = [model.intercept.value, model.intercept.error, model.slopes[0].value, model.slopes[0].error];
        let variance: f64 = 1.0 / 100.0 + 1.0 / 400.0;
        let expected = [0.25f64.ln(), variance.sqrt(), 12f64.ln(), (variance + 1.0 / 300.0 + 1.0 / 100.0).sqrt()];
        for (found, expected) in found.into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
        }
    }

    #[test]
    fn survives_constant_repeated_and_separating_columns() {
        let model = fit(&[(&[0.0, 0.0, 7.0], 0.0, 10.0), (&[1.0, 1.0, 7.0], 1.0, 10.0)]).unwrap();
        assert!(model.predict(&[0.0, 0.0, 7.0]) < 0.01 && model.predict(&[1.0, 1.0, 7.0]) > 0.99);
    }

    #[test]
    fn refuses_what_cannot_be_fitted() {
        assert_eq!(fit(&[]), Err(FitError::OneOutcome));
        assert_eq!(fit(&[(&[0.0], 1.0, 1.0), (&[1.0], 1.0, 1.0)]), Err(FitError::OneOutcome));
        assert_eq!(fit(&[(&[0.0], 0.0, 1.0), (&[f32::NAN], 1.0, 1.0)]), Err(FitError::NotFinite));
    }
}
