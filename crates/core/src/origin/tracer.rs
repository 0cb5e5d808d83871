//! Walks a history once, turning each text into traced lines.

use super::copies::Copies;
use super::graveyard::Graveyard;
use super::matcher::Matcher;
use super::rewrite::{NO_TOKEN, Rewrite};
use super::store::{State, TracedLine};
use super::{Edit, Stretch, TooManyWords, Trace, TracedLineId};
use crate::common_ends::common_ends;
use crate::history::{History, LineId, Reverts, TextId, Texts};
use crate::text::diff::{Hunk, changed_lines, is_filled};
use crate::text::{Lexicon, count_words, evidence, kinds};

/// A removed line lighter than this, such as `* the`, may be typed again by chance.
const RESTORED_LINE_EVIDENCE: u32 = 5;
/// Removing this many words and over half of the page is a blanking.
const BLANKING_WORDS: u32 = 50;

pub(super) fn trace(history: &History, reverts: &Reverts, most_spellings: usize) -> Result<Trace, TooManyWords> {
    let mut tracer = Tracer {
        texts: &history.texts,
        trace: Trace { lexicon: Lexicon::for_bytes(history.texts.stored_bytes()), ..Trace::default() },
        graveyard: Graveyard::default(),
        copies: Copies::new(history.texts.line_count()),
        rewrite: Rewrite::default(),
        is_filled: (0..history.texts.line_count() as LineId).map(|line| is_filled(history.texts.line(line))).collect(),
        base: None,
        text_lines: Vec::new(),
        lines: Vec::new(),
        last_removed: vec![None; history.texts.line_count()],
        in_page: Vec::new(),
    };
    tracer.trace.edits.reserve(history.revisions().len());
    for (at, revision) in history.revisions().iter().enumerate() {
        let edit = revision.text.id().map(|text| tracer.step(at, text, reverts.same_as(at)));
        if edit.is_none() {
            tracer.trace.changes.push(&[]);
            tracer.trace.changes.push(&[]);
        }
        tracer.trace.edits.push(edit);
        if tracer.trace.lexicon.spellings() > most_spellings {
            return Err(TooManyWords);
        }
    }
    Ok(tracer.trace)
}

struct Tracer<'a> {
    texts: &'a Texts,
    /// For each line of text.
    is_filled: Vec<bool>,
    trace: Trace,
    graveyard: Graveyard,
    copies: Copies,
    rewrite: Rewrite,
    /// The position of the latest text, then its lines as text and as traced lines.
    base: Option<usize>,
    text_lines: Vec<LineId>,
    lines: Vec<TracedLineId>,
    /// For each line of text, the traced line that last left the page with it.
    last_removed: Vec<Option<TracedLineId>>,
    /// Scratch marks on traced lines, all false between steps.
    in_page: Vec<bool>,
}

impl Tracer<'_> {
    #[inline(never)]
    fn step(&mut self, at: usize, text: TextId, same_as: Option<usize>) -> Edit {
        let mut text_lines = self.texts.lines(text);
        text_lines.retain(|&line| self.is_filled[line as usize]);
        let base = self.base.and_then(|base| self.trace.edit(base));
        let words_before = base.map_or(0, |base| base.words);
        let undone = base.filter(|base| base.base.is_some() && base.base == same_as);
        let mirrored = undone.map(|undone| (undone.deleted, undone.inserted));
        let known = same_as.and_then(|earlier| self.trace.edit(earlier)).map(|edit| edit.version);
        let first_token = self.trace.token_count() as u32;

        let mut hunks = Vec::new();
        if mirrored.is_none() {
            hunks = changed_lines(self.texts, &self.text_lines, &text_lines);
        }
        self.lay_out(&hunks, &text_lines);
        let whole = if known.is_none() { self.reuse_whole_lines(&text_lines) } else { Vec::new() };
        let diff = self.rewrite.plain_diff();
        let (inserted, deleted) = mirrored.unwrap_or_else(|| self.rewrite.count_changes(&diff));

        let lines = if let Some(version) = known {
            self.trace.versions.items(version)
        } else {
            Matcher::new(&mut self.rewrite, &mut self.trace.store, &self.graveyard).run(&diff);
            self.assemble(at, &hunks, &text_lines, &whole)
        };
        let (gone, come) = self.exchange(&lines);
        if known.is_some() {
            for &line in &gone {
                self.loosen(line);
            }
            for &line in &come {
                self.trace.store.claim_line(line);
            }
        }
        let is_blanking = deleted.saturating_sub(inserted) >= BLANKING_WORDS.max(words_before / 2);
        let (removed, removed_words) = self.bury(at, &gone, if is_blanking { State::Blanked } else { State::Dead });
        self.trace.changes.push(&gone);
        self.trace.changes.push(&come);

        let written = first_token..self.trace.token_count() as u32;
        let edit = Edit {
            base: self.base,
            words: words_before + inserted - deleted,
            inserted,
            deleted,
            written_words: written.clone().filter(|&token| self.trace.token(token).is_word()).count() as u32,
            restored_words: std::mem::take(&mut self.trace.store.restored_words),
            removed_words,
            written,
            removed,
            version: known.unwrap_or_else(|| self.trace.versions.intern(&lines)),
        };
        (self.base, self.text_lines, self.lines) = (Some(at), text_lines, lines);
        edit
    }

    fn lay_out(&mut self, hunks: &[Hunk], text_lines: &[LineId]) {
        let Rewrite { old, new, hunks: token_hunks } = &mut self.rewrite;
        let Trace { store, lexicon, .. } = &mut self.trace;
        old.clear();
        new.clear();
        token_hunks.clear();
        let symbols = |line: TracedLineId| store.line_tokens(line).iter().map(|&token| store.symbol(token));
        for hunk in hunks {
            let starts = (old.symbols.len(), new.symbols.len());
            let first_old = old.lines.len();
            for place in hunk.old.clone() {
                old.symbols.extend(symbols(self.lines[place]));
                old.tokens.extend_from_slice(store.line_tokens(self.lines[place]));
                old.end_line(place);
            }
            let mut counterparts = old.lines[first_old..].iter();
            for place in hunk.new.clone() {
                let text = self.texts.line(text_lines[place]);
                match (self.last_removed[text_lines[place] as usize], counterparts.next()) {
                    (Some(line), _) => new.symbols.extend(symbols(line)),
                    (None, Some((old_place, range))) => {
                        let known = (self.texts.line(self.text_lines[*old_place]), &old.symbols[range.clone()]);
                        lexicon.retokenize(text, known, &mut new.symbols);
                    }
                    (None, None) => lexicon.tokenize(text, &mut new.symbols),
                }
                new.end_line(place);
            }
            token_hunks.push(Hunk { old: starts.0..old.symbols.len(), new: starts.1..new.symbols.len() });
        }
    }

    fn loosen(&mut self, line: TracedLineId) {
        self.trace.store.loosen_line(line);
        self.last_removed[self.trace.line_text(line) as usize] = Some(line);
    }

    /// For each new line, the traced line that it moves or restores unchanged.
    fn reuse_whole_lines(&mut self, text_lines: &[LineId]) -> Vec<Option<TracedLineId>> {
        for at in (0..self.rewrite.old.lines.len()).rev() {
            self.loosen(self.lines[self.rewrite.old.lines[at].0]);
        }
        let (new, store) = (&mut self.rewrite.new, &mut self.trace.store);
        let reuse = |(place, range): &(usize, std::ops::Range<usize>)| {
            let line = self.last_removed[text_lines[*place] as usize]?;
            let (tokens, symbols) = (store.line_tokens(line), &new.symbols[range.clone()]);
            let is_moved = tokens.iter().all(|&token| store.state(token) == State::Loose);
            let is_restored =
                || evidence(symbols) >= RESTORED_LINE_EVIDENCE && tokens.iter().all(|&token| store.is_free(token));
            if count_words(symbols) == 0 || !(is_moved || is_restored()) {
                return None;
            }
            new.tokens[range.clone()].copy_from_slice(tokens);
            new.matched[range.start..=range.end].fill(true);
            store.claim_line(line);
            Some(line)
        };
        new.lines.iter().map(reuse).collect()
    }

    /// Writes the tokens that nothing matched, and lists the new version's lines.
    fn assemble(
        &mut self,
        at: usize,
        hunks: &[Hunk],
        text_lines: &[LineId],
        whole: &[Option<TracedLineId>],
    ) -> Vec<TracedLineId> {
        let (new, store) = (&mut self.rewrite.new, &mut self.trace.store);
        let mut made = new.lines.iter().zip(whole).map(|((place, range), whole)| {
            whole.unwrap_or_else(|| {
                let (symbols, tokens) = (&new.symbols[range.clone()], &mut new.tokens[range.clone()]);
                let unwritten = tokens.iter().rposition(|&token| token == NO_TOKEN).map_or(0, |last| last + 1);
                for ((token, &symbol), kind) in tokens[..unwritten].iter_mut().zip(symbols).zip(kinds(symbols)) {
                    if *token == NO_TOKEN {
                        *token = store.write(symbol, kind, at as u32);
                    }
                }
                let line = store.add_line(TracedLine { text: text_lines[*place], origin: at as u32 }, tokens);
                self.copies.note(store, line);
                line
            })
        });
        let mut lines = Vec::with_capacity(text_lines.len());
        let mut kept_from = 0;
        for hunk in hunks {
            lines.extend_from_slice(&self.lines[kept_from..hunk.old.start]);
            lines.extend(made.by_ref().take(hunk.new.len()));
            kept_from = hunk.old.end;
        }
        lines.extend_from_slice(&self.lines[kept_from..]);

        self.copies.hand_over(store, &self.rewrite.old.tokens, &mut lines);
        lines
    }

    /// The traced lines that leave the page and those that enter it.
    fn exchange(&mut self, lines: &[TracedLineId]) -> (Vec<TracedLineId>, Vec<TracedLineId>) {
        let (prefix, suffix) = common_ends(&self.lines, lines);
        let (before, after) = (&self.lines[prefix..self.lines.len() - suffix], &lines[prefix..lines.len() - suffix]);
        self.in_page.resize(self.trace.line_count(), false);
        let mut difference = |these: &[TracedLineId], those: &[TracedLineId]| {
            for &line in those {
                self.in_page[line as usize] = true;
            }
            let mut only = these.to_vec();
            only.retain(|&line| !self.in_page[line as usize]);
            for &line in those {
                self.in_page[line as usize] = false;
            }
            only
        };
        (difference(before, after), difference(after, before))
    }

    fn bury(&mut self, at: usize, gone: &[TracedLineId], state: State) -> (Vec<Stretch>, u32) {
        let (mut stretches, mut words) = (Vec::new(), 0);
        for &line in gone {
            let found = |start, end| stretches.push(Stretch { line, tokens: start..end });
            words += self.trace.store.remove_loose(line, at as u32, state, found);
        }
        for stretch in &stretches {
            self.graveyard.bury(&mut self.trace.store, stretch);
        }
        (stretches, words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::{Revision, Text};

    #[test]
    fn a_page_with_too_many_spellings_is_refused() {
        let mut history = History::default();
        let author = history.authors.add("Ada");
        let texts = ["one two", "two three one"].map(|text| Text::Present(history.texts.add(text)));
        history.extend((1..).zip(texts).map(|(id, text)| Revision::new(id, 0, author, text)));
        let is_traced = |most| trace(&history, &Reverts::find(&history), most).is_ok();
        assert_eq!([2, 3].map(is_traced), [false, true]);
    }
}
