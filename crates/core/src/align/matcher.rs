//! Pairs two sequences of words whose stretches may have moved, surest evidence first.
//!
//! A phrase that occurs once on each side is an anchor wherever it stands, and grows while its neighbours agree. Long
//! phrases go first, so prose takes its own words before a caption or an infobox can. What is left is sought near the
//! partners of the words around it. Every pass is linear.

use foldhash::HashMap;

use super::source::Written;
use crate::intern::Interner;

/// Lengths of the phrases that are tried as anchors.
const PHRASES: [usize; 4] = [8, 5, 3, 2];
/// How many wikitext words from a neighbour's partner a word is sought, pass by pass. The last spans a citation.
const REACHES: [usize; 3] = [3, 12, 48];
/// How many rendered words from a paired word still count as beside it.
const NEIGHBOURHOOD: usize = 8;

/// For each rendered word, the index of its written word.
pub(super) fn pair(rendered: &[&str], written: &[Written]) -> Vec<Option<usize>> {
    let mut spellings = Interner::<String>::default();
    let mut matcher = Matcher {
        rendered,
        written,
        ids: [
            rendered.iter().map(|word| spellings.intern(word)).collect(),
            written.iter().map(|word| spellings.intern(word.spelling)).collect(),
        ],
        partners: vec![None; rendered.len()],
        taken: vec![false; written.len()],
    };
    for length in PHRASES {
        matcher.anchor(length, |rendered, written| (rendered, written) == (1, 1));
    }
    matcher.fill(REACHES[0]);
    // Whatever is repeated equally often on both sides is taken to have kept its order.
    for length in PHRASES.into_iter().chain([1]) {
        matcher.anchor(length, |rendered, written| rendered == written);
    }
    for reach in REACHES {
        matcher.fill(reach);
    }
    matcher.anchor(PHRASES[0], |_, _| true);
    matcher.partners
}

struct Matcher<'a> {
    rendered: &'a [&'a str],
    written: &'a [Written<'a>],
    /// The spellings of the rendered words and of the written ones, as integers.
    ids: [Vec<u32>; 2],
    partners: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Matcher<'_> {
    /// Pairs the free occurrences of each phrase in order, where `accept` likes their numbers on the two sides.
    fn anchor(&mut self, length: usize, accept: fn(usize, usize) -> bool) {
        let mut places: HashMap<&[u32], [Vec<usize>; 2]> = HashMap::default();
        for (at, phrase) in self.ids[0].windows(length).enumerate() {
            if self.partners[at..at + length].iter().all(Option::is_none) {
                places.entry(phrase).or_default()[0].push(at);
            }
        }
        for (at, phrase) in self.ids[1].windows(length).enumerate() {
            if let Some([_, written]) = places.get_mut(phrase).filter(|_| !self.taken[at..at + length].contains(&true))
            {
                written.push(at);
            }
        }
        let mut anchors: Vec<(usize, usize)> = (places.into_values())
            .filter(|[rendered, written]| accept(rendered.len(), written.len()))
            .flat_map(|[rendered, written]| rendered.into_iter().zip(written))
            .collect();
        anchors.sort_unstable();
        for (rendered, written) in anchors {
            // An earlier anchor may have grown over this one.
            if (0..length).all(|step| self.fits(rendered + step, written + step)) {
                self.grow(rendered, written);
            }
        }
    }

    /// Pairs two words, and those on either side for as long as they agree.
    fn grow(&mut self, rendered: usize, written: usize) {
        let before = (1..=rendered.min(written)).take_while(|step| self.fits(rendered - step, written - step)).count();
        let after = (1..self.partners.len()).take_while(|step| self.fits(rendered + step, written + step)).count();
        for (rendered, written) in (rendered - before..=rendered + after).zip(written - before..) {
            self.partners[rendered] = Some(written);
            self.taken[written] = true;
        }
    }

    /// Whether two words are free and the same, allowing for the letters that a link takes in.
    fn fits(&self, rendered: usize, written: usize) -> bool {
        self.partners.get(rendered) == Some(&None)
            && self.taken.get(written) == Some(&false)
            && (self.ids[0][rendered] == self.ids[1][written]
                || (self.written[written].at_link_edge
                    && is_extended(self.rendered[rendered], self.written[written].spelling)))
    }

    /// Pairs each free word with the nearest that fits, within `reach` of where its neighbours would put it.
    fn fill(&mut self, reach: usize) {
        for at in 0..self.partners.len() {
            if self.partners[at].is_some() {
                continue;
            }
            let neighbour = |side: isize| {
                (1..=NEIGHBOURHOOD).find_map(|gap| {
                    let partner = (*self.partners.get(at.checked_add_signed(side * gap as isize)?)?)?;
                    Some((gap, partner))
                })
            };
            let this = &*self;
            let candidates = [neighbour(-1), neighbour(1)].into_iter().flatten().flat_map(|(gap, partner)| {
                let near =
                    (partner.saturating_sub(reach)..=partner + reach).filter(move |&written| this.fits(at, written));
                // A citation's fields are shuffled among themselves, never with another's.
                let near =
                    near.filter(move |&written| this.written[written].reference == this.written[partner].reference);
                near.map(move |written| (gap + written.abs_diff(partner), written))
            });
            if let Some((_, written)) = candidates.min() {
                self.grow(at, written);
            }
        }
    }
}

/// Whether a rendered word is a link's word with a short ending or prefix, as `[[seal]]s` gives.
fn is_extended(rendered: &str, linked: &str) -> bool {
    let added = rendered.strip_prefix(linked).or_else(|| rendered.strip_suffix(linked));
    added.is_some_and(|added| {
        added.chars().count() <= linked.chars().count() + 1 && added.chars().all(char::is_alphabetic)
    })
}
