//! What may happen to one version within the horizon, and the closed-form estimate of its trust.
//!
//! A word with hazard `h` escapes rewriting with probability `exp(-h·rate)`. Rewriting comes in bursts, so the page's
//! coming `rate` is uncertain: it is exponential with mean 1, which makes the word's overall chance `1 / (1 + h)`.

use crate::history::AuthorId;
use crate::report::{BetaPrior, Interval};
use crate::trust::draws::{TAIL, bisect};

/// Hazards are binned at 1 and 1.5 times each power of two, which are the leading bits of a float.
const BIN_SHIFT: u32 = 22;
const BINS: usize = 40;
const LEAST_HAZARD: f32 = 1.0 / 4096.0;
const FIRST_BIN: u32 = LEAST_HAZARD.to_bits() >> BIN_SHIFT;

/// The lasting share is tabulated at this many rates, from [`LEAST_RATE`] upwards, spaced as the bins are.
const RATES: usize = 22;
const LEAST_RATE: f64 = 1.0 / 128.0;

fn bin_hazard(bin: usize) -> f32 {
    f32::from_bits((FIRST_BIN + bin as u32) << BIN_SHIFT)
}

/// The words of a version by their hazard, so that nothing later depends on the size of the page.
#[derive(Clone, Debug)]
pub(super) struct Hazards {
    bins: [f32; BINS],
    words: f32,
    lasting: f64,
}

impl Default for Hazards {
    fn default() -> Self {
        Self { bins: [0.0; BINS], words: 0.0, lasting: 0.0 }
    }
}

impl Hazards {
    /// Returns how many of these words should escape rewriting.
    pub fn add(&mut self, words: f32, hazard: f32) -> f32 {
        let bits = hazard.clamp(LEAST_HAZARD, bin_hazard(BINS - 2)).to_bits();
        let bin = ((bits >> BIN_SHIFT) - FIRST_BIN) as usize;
        let upper = words * (bits & ((1 << BIN_SHIFT) - 1)) as f32 / (1 << BIN_SHIFT) as f32;
        self.bins[bin] += words - upper;
        self.bins[bin + 1] += upper;
        let lasting = words / (1.0 + hazard);
        self.words += words;
        self.lasting += f64::from(lasting);
        lasting
    }

    pub fn lasting_words(&self) -> f64 {
        self.lasting
    }

    /// The share that escapes rewriting, on average over the rate. An empty page has nothing to trust.
    pub fn lasting_share(&self) -> f64 {
        if self.words > 0.0 { self.lasting / f64::from(self.words) } else { 0.0 }
    }

    pub fn by_rate(&self) -> ShareByRate {
        let mut shares = [0.0; RATES + 1];
        for (bin, &words) in self.bins.iter().enumerate().filter(|(_, words)| **words > 0.0) {
            let share = f64::from(words / self.words);
            shares[0] += share;
            for (sum, escape) in shares[1..].iter_mut().zip(&TABLES.escapes[bin]) {
                *sum += share * escape;
            }
        }
        ShareByRate(shares)
    }
}

struct Tables {
    /// Zero, then the tabulated rates.
    rates: [f64; RATES + 1],
    /// One over the gap from each rate to the next.
    inverse_steps: [f64; RATES],
    /// The chance that the rate is above each.
    above: [f64; RATES + 1],
    escapes: [[f64; RATES]; BINS],
}

static TABLES: std::sync::LazyLock<Tables> = std::sync::LazyLock::new(|| {
    let rate = |step: usize| f64::from(bin_hazard(step) / LEAST_HAZARD) * LEAST_RATE;
    let rates: [f64; RATES + 1] = std::array::from_fn(|at| at.checked_sub(1).map_or(0.0, rate));
    let escapes = |bin| std::array::from_fn(|step| libm::exp(-f64::from(bin_hazard(bin)) * rate(step)));
    let inverse_steps = std::array::from_fn(|at| 1.0 / (rates[at + 1] - rates[at]));
    Tables { rates, inverse_steps, above: rates.map(|rate| libm::exp(-rate)), escapes: std::array::from_fn(escapes) }
});

/// The share of a version that escapes rewriting, as it falls with the rate. It is linear between the tabulated rates.
pub(super) struct ShareByRate([f64; RATES + 1]);

impl ShareByRate {
    #[inline]
    pub fn at(&self, rate: f64) -> f64 {
        // The leading bits of a float give its step, as they give a hazard's bin.
        let leading = |rate: f64| ((rate as f32).to_bits() >> BIN_SHIFT) as usize;
        let step = (leading(rate) + 1).saturating_sub(leading(LEAST_RATE)).min(RATES - 1);
        let Tables { rates, inverse_steps, .. } = &*TABLES;
        self.0[step] + (self.0[step + 1] - self.0[step]) * ((rate - rates[step]) * inverse_steps[step]).min(1.0)
    }

    /// The chance that no more than this share escapes.
    fn chance_below(&self, share: f64) -> f64 {
        let (shares, above) = (&self.0, &TABLES.above);
        match shares.iter().filter(|&&tabulated| tabulated > share).count() {
            0 => above[0],
            passed if passed > RATES => above[RATES],
            passed => {
                let along = (share - shares[passed - 1]) / (shares[passed] - shares[passed - 1]);
                above[passed - 1] + (above[passed] - above[passed - 1]) * along
            }
        }
    }
}

/// A contribution that may yet be reverted, and what the version would lose by that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stake {
    pub author: AuthorId,
    /// The author's reliability from settled contributions alone.
    pub reliability: BetaPrior,
    /// How many times likelier its risk and its reviews so far are if it is unsound.
    pub evidence: f64,
    /// Its share of the words that escape rewriting.
    pub own: f64,
    /// The share by which the version would be diluted if the words that it cut came back.
    pub cut: f64,
}

impl Stake {
    /// The chance that it is unsound, given counts of the author's other open contributions.
    pub fn doubt(&self, sound: f64, unsound: f64) -> f64 {
        let odds = self.evidence * (self.reliability.beta + unsound);
        odds / (odds + self.reliability.alpha + sound)
    }
}

/// The exact doubts of one author's stakes, by a forward and a backward pass over the count of unsound ones.
fn joint_doubts(stakes: &[Stake]) -> Vec<f64> {
    // The weight of a stake being sound and being unsound, after this many unsound ones among those before it.
    let weights = |at: usize, unsound: usize| {
        let Stake { reliability: BetaPrior { alpha, beta }, evidence, .. } = stakes[at];
        let scale = (alpha + beta + at as f64) * (1.0 + evidence);
        ((alpha + (at - unsound) as f64) / scale, evidence * (beta + unsound as f64) / scale)
    };
    let width = stakes.len() + 1;
    let mut forward = vec![0.0; width * width];
    forward[0] = 1.0;
    for (at, unsound) in (0..stakes.len()).flat_map(|at| (0..=at).map(move |unsound| (at, unsound))) {
        let (reached, (if_sound, if_unsound)) = (forward[at * width + unsound], weights(at, unsound));
        forward[(at + 1) * width + unsound] += reached * if_sound;
        forward[(at + 1) * width + unsound + 1] += reached * if_unsound;
    }
    let total: f64 = forward[stakes.len() * width..].iter().sum();
    let (mut backward, mut doubts) = (vec![1.0; width], vec![0.0; stakes.len()]);
    for at in (0..stakes.len()).rev() {
        for unsound in 0..=at {
            let (if_sound, if_unsound) = weights(at, unsound);
            doubts[at] += forward[at * width + unsound] * if_unsound * backward[unsound + 1] / total;
            backward[unsound] = if_sound * backward[unsound] + if_unsound * backward[unsound + 1];
        }
    }
    doubts
}

#[derive(Clone, Debug)]
pub(super) struct Outlook {
    pub hazards: Hazards,
    /// Newest first.
    pub stakes: Vec<Stake>,
    /// Each stake's chance of being unsound.
    pub doubts: Vec<f64>,
}

impl Outlook {
    pub fn new(stakes: Vec<Stake>) -> Self {
        let mut doubts: Vec<f64> = stakes.iter().map(|stake| stake.doubt(0.0, 0.0)).collect();
        for (first, stake) in stakes.iter().enumerate() {
            let mut same_author = (0..stakes.len()).filter(|&other| stakes[other].author == stake.author);
            if same_author.next() == Some(first) && same_author.clone().next().is_some() {
                let places: Vec<usize> = [first].into_iter().chain(same_author).collect();
                let together: Vec<Stake> = places.iter().map(|&place| stakes[place]).collect();
                places.into_iter().zip(joint_doubts(&together)).for_each(|(place, doubt)| doubts[place] = doubt);
            }
        }
        Self { hazards: Hazards::default(), stakes, doubts }
    }

    /// The expected share that reverts leave, if each stake is unsound with these chances.
    pub fn standing_share(&self, doubts: impl IntoIterator<Item = f64>) -> f64 {
        let (mut undiluted, mut lost) = (1.0, 0.0);
        for (stake, doubt) in self.stakes.iter().zip(doubts) {
            if stake.cut > 0.0 {
                let dilution = 1.0 - doubt * stake.cut;
                lost += stake.own * doubt * (1.0 - stake.cut) / dilution.max(f64::MIN_POSITIVE);
                undiluted *= dilution;
            } else {
                lost += stake.own * doubt;
            }
        }
        undiluted * (1.0 - lost).max(0.0)
    }

    /// The trust and its interval without sampling. Only the weightiest stake is treated as all or nothing.
    pub fn estimate(&self) -> Interval {
        let doubts = &self.doubts;
        let mean = self.hazards.lasting_share() * self.standing_share(doubts.iter().copied());
        let weight = |&at: &usize| doubts[at] * (self.stakes[at].own + self.stakes[at].cut);
        let weightiest = (0..doubts.len()).max_by(|a, b| weight(a).total_cmp(&weight(b)));
        let given = |outcome: f64| {
            let doubt = |(at, &doubt): (usize, &f64)| if Some(at) == weightiest { outcome } else { doubt };
            self.standing_share(doubts.iter().enumerate().map(doubt)).max(1e-9)
        };
        let (doubt, if_sound, if_unsound) = (weightiest.map_or(0.0, |at| doubts[at]), given(0.0), given(1.0));
        let shares = self.hazards.by_rate();
        let chance_below = |share: f64| {
            (1.0 - doubt) * shares.chance_below(share / if_sound) + doubt * shares.chance_below(share / if_unsound)
        };
        let quantile = |chance: f64| {
            // The mixture's quantile lies between those of its two parts.
            let alone = shares.at(-libm::log(chance));
            bisect((alone * if_unsound, alone * if_sound), 5e-4, |share| chance_below(share) < chance)
        };
        Interval::around(mean, quantile(TAIL), quantile(1.0 - TAIL))
    }
}
