//! Who reverted whom, across a wiki.

use revtrust_core::history::AuthorId;

use super::EditLog;

/// One user's place in the network. A revert of several edits by one user counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reverter {
    /// Times that this user reverted someone else.
    pub reverts: u32,
    /// Times that someone else reverted this user.
    pub reverted: u32,
    /// How many users this one reverted.
    pub out_degree: u32,
    /// How many users reverted this one.
    pub in_degree: u32,
}

/// The revert network, without self-reverts and hidden names.
#[derive(Clone, Debug)]
pub struct RevertNetwork {
    /// Who reverted, who was reverted, and how many times.
    pub edges: Vec<(AuthorId, AuthorId, u32)>,
    /// One for each of the log's users.
    pub users: Vec<Reverter>,
}

impl RevertNetwork {
    /// Builds the network.
    pub fn new(log: &EditLog) -> Self {
        let mut reverts = Vec::new();
        for edit in 0..log.edits.len() {
            let mut undone: Vec<AuthorId> = log.undone_by(edit).map(|undone| log.pair(undone).user).collect();
            undone.sort_unstable();
            undone.dedup();
            reverts.extend(undone.into_iter().map(|to| (log.pair(edit).user, to)));
        }
        reverts.retain(|&(from, to)| from != to && !log.is_hidden(from) && !log.is_hidden(to));
        reverts.sort_unstable();
        let edges: Vec<_> =
            reverts.chunk_by(PartialEq::eq).map(|same| (same[0].0, same[0].1, same.len() as u32)).collect();
        let mut users = vec![Reverter::default(); log.users.len()];
        for &(from, to, count) in &edges {
            users[from.index()].reverts += count;
            users[from.index()].out_degree += 1;
            users[to.index()].reverted += count;
            users[to.index()].in_degree += 1;
        }
        Self { edges, users }
    }

    /// The power law of how often a reverted user was reverted.
    pub fn power_law(&self) -> Option<PowerLaw> {
        PowerLaw::fit(self.users.iter().map(|user| user.reverted))
    }
}

/// The zeta distribution: a count k, from 1 up, has a chance proportional to k to the power of minus the exponent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PowerLaw {
    /// The exponent, above 1.
    pub exponent: f64,
}

impl PowerLaw {
    /// The maximum-likelihood fit to the counts above zero. There is none unless some count is above one.
    pub fn fit(counts: impl Iterator<Item = u32>) -> Option<Self> {
        let logs: Vec<f64> = counts.filter(|&count| count > 0).map(|count| f64::from(count).ln()).collect();
        let mean = logs.iter().sum::<f64>() / logs.len() as f64;
        let loss = |exponent: f64| exponent * mean + zeta(exponent).ln();
        // The loss is convex, so a third of the range can be ruled out at each step.
        let (low, high) = (0..80).fold((1.0, 40.0), |(low, high): (f64, f64), _| {
            let third = (high - low) / 3.0;
            if loss(low + third) < loss(high - third) { (low, high - third) } else { (low + third, high) }
        });
        (mean > 0.0).then(|| Self { exponent: low.midpoint(high) })
    }

    /// The chance of a count.
    pub fn chance(self, count: f64) -> f64 {
        count.powf(-self.exponent) / zeta(self.exponent)
    }
}

/// Riemann's function, by Euler-Maclaurin summation.
fn zeta(s: f64) -> f64 {
    const TERMS: u8 = 50;
    let n = f64::from(TERMS);
    (1..TERMS).map(|k| f64::from(k).powf(-s)).sum::<f64>() + n.powf(-s) * (n / (s - 1.0) + 0.5 + s / (12.0 * n))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zeta_has_eulers_value() {
        assert!((zeta(2.0) - std::f64::consts::PI.powi(2) / 6.0).abs() < 1e-8);
    }

    #[test]
    fn recovers_a_known_exponent() {
        let counts = (1..300u32).flat_map(|k| std::iter::repeat_n(k, (2e5 / f64::from(k).powi(3)).round() as usize));
        let exponent = PowerLaw::fit(counts).unwrap().exponent;
        assert!((exponent - 3.0).abs() < 0.01, "{exponent}");
        assert_eq!(PowerLaw::fit([0, 1, 1].into_iter()), None);
        assert_eq!(PowerLaw::fit(std::iter::empty()), None);
    }
}
