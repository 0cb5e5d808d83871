//! Gamma and Beta draws, which are nearly all of the paper's model's cost.
//!
//! This is Marsaglia and Tsang's method (2000). Their quick test for accepting a draw, which `rand_distr` uses, must
//! hold for every shape and so fails one time in twelve. The test here follows the shape, and from a shape of 10, the
//! least that the paper has, it fails one time in 300.

use rand::RngExt;
use rand_distr::{Distribution, StandardNormal};

use super::draws::Random;
use crate::report::BetaPrior;

/// A Gamma distribution with scale 1 and a shape of at least 1.
#[derive(Clone, Copy)]
pub(crate) struct Gamma {
    d: f64,
    c: f64,
}

impl Gamma {
    #[inline]
    pub fn new(shape: f64) -> Self {
        let d = shape - 1.0 / 3.0;
        Self { d, c: 1.0 / (9.0 * d).sqrt() }
    }

    #[expect(clippy::inline_always, reason = "a call would move the generator's state out of registers")]
    #[inline(always)]
    pub fn sample(self, random: &mut Random) -> f64 {
        loop {
            let normal: f64 = StandardNormal.sample(random);
            let (t, spare) = (self.c * normal, random.random::<f64>());
            // The remainder of the logarithm's series bounds the chance of rejection by 3dt⁴ / (4 min(1, 1 + t)).
            let floor = if t < 0.0 { 1.0 + t } else { 1.0 };
            if spare * floor > 0.75 * self.d * (t * t) * (t * t) || self.accepts(t, spare) {
                return self.d * (1.0 + t) * (1.0 + t) * (1.0 + t);
            }
        }
    }

    #[cold]
    fn accepts(self, t: f64, spare: f64) -> bool {
        t > -1.0 && libm::log1p(-spare) < 3.0 * self.d * (libm::log1p(t) - t + t * t / 2.0 - t * t * t / 3.0)
    }
}

/// A Beta distribution as a ratio of Gammas.
#[derive(Clone, Copy)]
pub(crate) struct Beta([(Gamma, Option<f64>); 2]);

impl Beta {
    pub fn new(BetaPrior { alpha, beta }: BetaPrior) -> Self {
        // A draw for a small shape is one for the shape plus 1, times a power of a uniform draw.
        Self([alpha, beta].map(|shape| {
            if shape < 1.0 { (Gamma::new(shape + 1.0), Some(1.0 / shape)) } else { (Gamma::new(shape), None) }
        }))
    }

    #[inline]
    pub fn sample(&self, random: &mut Random) -> f64 {
        let [(yes, yes_power), (no, no_power)] = self.0;
        let (yes, mut no) = (yes.sample(random), no.sample(random));
        if yes_power.is_some() || no_power.is_some() {
            // Tiny shapes would round both powers to zero, so only their ratio is taken.
            let mut log = |power: Option<f64>| power.map_or(0.0, |power| power * libm::log1p(-random.random::<f64>()));
            no *= libm::exp(log(no_power) - log(yes_power));
        }
        yes / (yes + no)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trust::draws::random;

    #[test]
    fn draws_follow_the_same_law_as_the_librarys() {
        const DRAWS: usize = 100_000;
        for (alpha, beta) in [(0.1, 0.25), (0.5, 3.0), (1.0, 1.0), (10.0, 10.0), (190.0, 10.0), (10.0, 1e7)] {
            let (ours, theirs) = (Beta::new(BetaPrior { alpha, beta }), rand_distr::Beta::new(alpha, beta).unwrap());
            let mut random = random(1);
            let mut reference: Vec<f64> = theirs.sample_iter(&mut random).take(DRAWS).collect();
            reference.sort_by(f64::total_cmp);
            let draws: Vec<f64> = (0..DRAWS).map(|_| ours.sample(&mut random)).collect();
            for share in [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99] {
                let quantile = reference[(share * DRAWS as f64) as usize];
                let below = draws.iter().filter(|&&draw| draw <= quantile).count() as f64 / DRAWS as f64;
                let error = (2.0 * share * (1.0 - share) / DRAWS as f64).sqrt();
                assert!(
                    (below - share).abs() < 4.0 * error,
                    "Beta({alpha}, {beta}) has {below} below its {share} quantile"
                );
            }
        }
    }
}
