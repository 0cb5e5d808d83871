//! Random numbers, and summaries of a sampler's draws.

use rand::SeedableRng;

use crate::report::{Diagnostics, Interval};

/// Named, because `SmallRng` gives other numbers on wasm32.
pub(crate) type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// The share of draws below a 90% interval, and the share above it.
pub(crate) const TAIL: f64 = 0.05;
const DENSITY_BINS: usize = 200;

impl Interval {
    /// A very skewed distribution can have its mean in a tail, which would read as a mistake.
    pub(crate) fn around(mean: f64, low: f64, high: f64) -> Self {
        let mean = mean.clamp(0.0, 1.0);
        Self { mean: round(mean), low: round(low.clamp(0.0, mean)), high: round(high.clamp(mean, 1.0)) }
    }
}

/// Further digits are noise, and would double the size of a report.
pub(crate) fn round(value: f64) -> f32 {
    ((value * 1e4).round() / 1e4) as f32
}

pub(crate) fn mean(draws: &[f32]) -> f64 {
    sum_over(draws, draws, |draw, _| draw) / draws.len() as f64
}

/// Sums a function of each pair in several lanes, so that no addition waits for the one before.
#[inline]
fn sum_over(one: &[f32], other: &[f32], term: impl Fn(f64, f64) -> f64) -> f64 {
    const LANES: usize = 8;
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<LANES>(), other.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (one, other) in one.iter().zip(other) {
        (0..LANES).for_each(|lane| sums[lane] += term(one[lane].into(), other[lane].into()));
    }
    sums.into_iter().chain(one_rest.iter().zip(other_rest).map(|(&a, &b)| term(a.into(), b.into()))).sum()
}

/// The ends of the 90% interval of draws that are not negative.
pub(crate) fn central_range(draws: &[f32]) -> (f64, f64) {
    // Such floats are in the same order as their bits, and integers compare faster.
    let mut bits: Vec<u32> = draws.iter().map(|draw| draw.to_bits()).collect();
    let tail = (TAIL * bits.len() as f64) as usize;
    let (_, &mut low, rest) = bits.select_nth_unstable(tail);
    let high = (rest.len().checked_sub(tail + 1)).map_or(low, |rank| *rest.select_nth_unstable(rank).1);
    (f32::from_bits(low).into(), f32::from_bits(high).into())
}

/// The point in a range at which `is_below` stops holding, by halving the range until it is within `tolerance`.
pub(crate) fn bisect((mut low, mut high): (f64, f64), tolerance: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    while high - low > tolerance {
        let middle = f64::midpoint(low, high);
        *(if is_below(middle) { &mut low } else { &mut high }) = middle;
    }
    f64::midpoint(low, high)
}

pub(crate) fn interval(draws: &[f32]) -> Interval {
    let (low, high) = central_range(draws);
    Interval::around(mean(draws), low, high)
}

/// A Gaussian kernel estimate on 0..1, reflected at both ends, with Silverman's bandwidth.
pub(crate) fn density(draws: &[f32]) -> Vec<f32> {
    let bins = DENSITY_BINS as f64;
    let mut counts = [0.0; DENSITY_BINS];
    for &draw in draws {
        counts[((f64::from(draw) * bins) as usize).min(DENSITY_BINS - 1)] += 1.0;
    }
    let width = (0.9 * variance(draws).sqrt() * libm::pow(draws.len() as f64, -0.2) * bins).max(0.7);
    let kernel = |distance: f64| libm::exp(-0.5 * (distance / width).powi(2));
    let height = |bin: usize| {
        let at = bin as f64 + 0.5;
        let from = |(other, count): (usize, &f64)| {
            let other = other as f64 + 0.5;
            count * (kernel(at - other) + kernel(at + other) + kernel(2.0 * bins - at - other))
        };
        counts.iter().enumerate().map(from).sum::<f64>()
    };
    let heights: Vec<f64> = (0..DENSITY_BINS).map(height).collect();
    let area = heights.iter().sum::<f64>() / bins;
    heights.iter().map(|height| round(height / area)).collect()
}

fn variance(draws: &[f32]) -> f64 {
    autocovariance(draws, mean(draws), 0)
}

fn autocovariance(chain: &[f32], mean: f64, lag: usize) -> f64 {
    sum_over(&chain[..chain.len() - lag], &chain[lag..], |a, b| (a - mean) * (b - mean)) / chain.len() as f64
}

/// Split R-hat and effective sample size (Gelman and others, *Bayesian Data Analysis*, 3rd edition, section 11.5).
///
/// `draws` holds `chains` chains end to end.
pub(crate) fn diagnose(draws: &[f32], chains: usize) -> Diagnostics {
    let length = draws.len() / (2 * chains);
    let halves: Vec<(&[f32], f64)> = draws.chunks_exact(length).map(|half| (half, mean(half))).collect();
    let (n, m) = (length as f64, halves.len() as f64);
    let covariance = |lag| halves.iter().map(|&(half, mean)| autocovariance(half, mean, lag)).sum::<f64>() / m;
    let centre = halves.iter().map(|(_, mean)| mean).sum::<f64>() / m;
    let between = halves.iter().map(|(_, mean)| (mean - centre).powi(2)).sum::<f64>() / (m - 1.0);
    let within = covariance(0);
    let total = within + between;
    if within < 1e-18 {
        return Diagnostics { r_hat: 1.0, effective_draws: draws.len() as f32 };
    }
    // Geyer's rule: add correlations in pairs until a pair is only noise.
    let correlation = |lag| 1.0 - (within - covariance(lag)) / total;
    let pairs = (1..length - 1).step_by(2).map(|lag| correlation(lag) + correlation(lag + 1));
    let time = 1.0 + 2.0 * pairs.take_while(|&pair| pair > 0.0).sum::<f64>();
    Diagnostics {
        r_hat: round((total / (within * n / (n - 1.0))).sqrt()),
        effective_draws: (draws.len() as f64 / time).round() as f32,
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::report::BetaPrior;
    use crate::trust::gamma::Beta;

    fn beta_draws(alpha: f64, beta: f64) -> Vec<f32> {
        let (beta, mut random) = (Beta::new(BetaPrior { alpha, beta }), random(1));
        (0..40_000).map(|_| beta.sample(&mut random) as f32).collect()
    }

    #[test]
    fn summaries_match_a_known_distribution() {
        // Beta(2, 1) has density 2x, so its quantiles are square roots.
        let draws = beta_draws(2.0, 1.0);
        let Interval { mean, low, high } = interval(&draws);
        assert!(
            (mean - 2.0 / 3.0).abs() < 0.005 && (low - 0.05f32.sqrt()).abs() < 0.01 && (high - 0.9747).abs() < 0.005
        );
        assert!((density(&draws)[100] - 1.0).abs() < 0.08);
    }

    #[test]
    fn diagnostics_notice_slow_and_stuck_chains() {
        let independent = diagnose(&beta_draws(2.0, 2.0), 2);
        assert!(independent.r_hat < 1.01 && independent.effective_draws > 35_000.0);

        // An autoregression with coefficient 0.8 is worth one draw in nine.
        let (mut random, mut state) = (random(2), 0.0);
        let mut slow = vec![0.0; 90_000];
        slow.fill_with(|| {
            state = 0.8 * state + random.random::<f32>();
            state
        });
        assert!((diagnose(&slow, 2).effective_draws / 10_000.0 - 1.0).abs() < 0.15);

        let apart = [beta_draws(20.0, 10.0), beta_draws(10.0, 20.0)].concat();
        assert!(diagnose(&apart, 2).r_hat > 1.5);
    }
}
