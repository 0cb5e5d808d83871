//! Identifies the tokens of an edit's new lines, from the surest evidence to the weakest.

use std::ops::Range;

use super::anchors::{anchors, without_chance_runs};
use super::graveyard::{Graveyard, Restoration};
use super::moves::moved_runs;
use super::rewrite::{NO_TOKEN, Rewrite, Side};
use super::store::Store;
use crate::text::Symbol;
use crate::text::diff::{Hunk, Run, equal_runs};

/// Fewer words than this turn up elsewhere in an edit by chance.
const MOVE_WORDS: u32 = 4;
/// So many tokens on both sides, with no four words in common, are another text and not worth a diff.
const LONGEST_REWORDING: usize = 2000;

pub(super) struct Matcher<'a> {
    old: &'a mut Side,
    new: &'a mut Side,
    hunks: &'a [Hunk],
    store: &'a mut Store,
    graveyard: &'a Graveyard,
    /// What has been paired between the two sides.
    paired: Vec<Run>,
}

impl<'a> Matcher<'a> {
    pub fn new(rewrite: &'a mut Rewrite, store: &'a mut Store, graveyard: &'a Graveyard) -> Self {
        let Rewrite { old, new, hunks } = rewrite;
        Self { old, new, hunks, store, graveyard, paired: Vec::new() }
    }

    /// Fills in the new side's tokens. Those left as [`NO_TOKEN`] were written by this edit.
    pub fn run(mut self, diff: &[Vec<Run>]) {
        for runs in diff {
            for anchor in anchors(&self.old.symbols, &self.new.symbols, runs) {
                self.pair(anchor, 0);
            }
        }
        for run in moved_runs(self.old, self.new) {
            self.pair(run, MOVE_WORDS);
        }
        self.restore_between_neighbours();
        for gap in self.new.all_gaps().collect::<Vec<_>>() {
            for found in self.graveyard.passages(self.store, &self.new.symbols, gap) {
                self.restore(&found);
            }
        }
        if self.pair_rewordings() {
            self.restore_between_neighbours();
        }
    }

    fn is_old_free(&self, at: usize) -> bool {
        !self.old.matched[at] && (self.old.tokens[at] == NO_TOKEN || self.store.is_free(self.old.tokens[at]))
    }

    /// Pairs each part of a run that is still free on both sides and has enough words.
    fn pair(&mut self, run: Run, least_words: u32) {
        let mut done = 0;
        while done < run.len {
            let is_free = |&step: &usize| !self.new.matched[run.new + step] && self.is_old_free(run.old + step);
            let len = (done..run.len).take_while(is_free).count();
            let part = Run { old: run.old + done, new: run.new + done, len };
            if len > 0 && (least_words == 0 || self.new.words(part.new_range()) >= least_words) {
                let tokens = &self.old.tokens[part.old..part.old_end()];
                self.new.tokens[part.new_range()].copy_from_slice(tokens);
                tokens.iter().filter(|&&token| token != NO_TOKEN).for_each(|&token| self.store.claim(token));
                self.old.matched[part.old..part.old_end()].fill(true);
                self.new.matched[part.new_range()].fill(true);
                self.paired.push(part);
            }
            done += len + 1;
        }
    }

    fn restore(&mut self, found: &Restoration) {
        for (at, offset) in (found.new..).zip(found.stretch.tokens.clone()) {
            let token = self.store.line_tokens(found.stretch.line)[offset as usize];
            if !self.new.matched[at] && self.store.is_free(token) {
                self.store.claim(token);
                (self.new.tokens[at], self.new.matched[at]) = (token, true);
            }
        }
    }

    fn restore_between_neighbours(&mut self) {
        for mut gap in self.new.all_gaps().collect::<Vec<_>>() {
            gap.end -= usize::from(self.new.symbols[gap.end - 1] == Symbol::NEWLINE);
            if let Some(found) = self.graveyard.between_neighbours(self.store, self.new, gap) {
                self.restore(&found);
            }
        }
    }

    /// Diffs each gap against the old text that stood in its place. Returns whether anything matched.
    fn pair_rewordings(&mut self) -> bool {
        if self.new.all_gaps().next().is_none() || self.old.all_gaps().next().is_none() {
            return false;
        }
        let mut landmarks = std::mem::take(&mut self.paired);
        for hunk in self.hunks {
            landmarks.push(Run { old: hunk.old.start, new: hunk.new.start, len: 0 });
            landmarks.push(Run { old: hunk.old.end, new: hunk.new.end, len: 0 });
        }
        landmarks.sort_by_key(|run| (run.new, run.len));
        let old_gaps: Vec<Range<usize>> = self.hunks.iter().flat_map(|hunk| self.old.gaps(hunk.old.clone())).collect();
        for pair in landmarks.windows(2) {
            let between = pair[0].new_end()..pair[1].new;
            // After a move, the text that followed the left neighbour is not the text that preceded the right one.
            let following = old_gaps.binary_search_by_key(&pair[0].old_end(), |gap| gap.start).ok();
            let preceding = old_gaps.binary_search_by_key(&pair[1].old, |gap| gap.end).ok();
            for old_gap in following.into_iter().chain(preceding.filter(|_| preceding != following)) {
                let is_small = old_gaps[old_gap].len().min(between.len()) <= LONGEST_REWORDING;
                if is_small && self.new.matched.get(between.clone()).is_some_and(|matched| matched.contains(&false)) {
                    let hunk = Hunk { old: old_gaps[old_gap].clone(), new: between.clone() };
                    let runs = equal_runs(&self.old.symbols, &self.new.symbols, &hunk);
                    for run in without_chance_runs(&self.old.symbols, &self.new.symbols, &runs) {
                        self.pair(run, 0);
                    }
                }
            }
        }
        !self.paired.is_empty()
    }
}
