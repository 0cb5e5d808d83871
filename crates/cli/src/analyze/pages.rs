//! The histories that the sources name, in their order.

use anyhow::{Context, Result, anyhow, bail};
use revtrust_core::History;
use revtrust_source::export::{HOW_TO_GET_HISTORY, Keep};
use revtrust_source::{Target, UserLists};
use unicode_normalization::UnicodeNormalization;

use super::Args;
use super::sources::Source;
use crate::console;
use crate::input::{self, Shelf};
use crate::wiki::Fetcher;

enum Pending {
    Shelved(usize),
    Remote(String, Target),
}

pub struct Pages<'a> {
    args: &'a Args,
    lists: UserLists,
    shelf: Shelf,
    pending: Vec<Pending>,
}

impl<'a> Pages<'a> {
    /// Reads all files, since chunks join across them. A bad source is reported, and the others go on.
    pub fn read(args: &'a Args) -> Result<Self> {
        let mut pages = Self { args, lists: args.lists.load()?, shelf: Shelf::new(args.at), pending: Vec::new() };
        let keep = args.page.as_ref().map_or(Keep::All, |title| Keep::Title(title.nfc().collect()));
        let go_on = |error| {
            console::fail(&error);
            Ok(())
        };
        let mut files_read = 0;
        for argument in &args.sources {
            let label = input::label(argument);
            let known = pages.shelf.places().end;
            let outcome =
                Source::of(argument, args.wiki.home()).context(label.clone()).and_then(|source| match source {
                    Source::File(path) => {
                        input::read_file(path, &keep, &mut pages.shelf, go_on).map(|()| files_read += 1)
                    }
                    Source::Wiki(target) => {
                        pages.pending.push(Pending::Remote(label, target));
                        Ok(())
                    }
                });
            pages.pending.extend((known..pages.shelf.places().end).map(Pending::Shelved));
            outcome.unwrap_or_else(|error| console::fail(&error));
        }
        if files_read > 0 {
            pages.check_files().unwrap_or_else(|error| console::fail(&error));
        }
        let Self { shelf, pending, .. } = &mut pages;
        pending.retain(|page| !matches!(page, &Pending::Shelved(place) if !shelf.offers(place)));
        Ok(pages)
    }

    /// Says why the files give nothing, if so.
    fn check_files(&mut self) -> Result<()> {
        let offered = self.shelf.places().filter(|&place| self.shelf.offers(place)).count();
        match (&self.args.page, self.args.at) {
            (Some(title), _) if self.shelf.places().is_empty() => bail!("the files have no page \"{title}\""),
            (_, Some(revision)) if offered == 0 => bail!("no page that was read has a revision {revision}"),
            _ => {}
        }
        let cut_off = self.shelf.withdraw_latest_only();
        match cut_off.as_slice() {
            [] if offered > 0 && self.shelf.has_one_revision_each() => {
                console::note(&format!(
                    "the export has one revision of each page. If there are more: {HOW_TO_GET_HISTORY}"
                ));
                Ok(())
            }
            [] => Ok(()),
            [title] => Err(anyhow!("the export holds only the current revision of \"{title}\". {HOW_TO_GET_HISTORY}")),
            all => {
                Err(anyhow!("the export holds only the current revisions of {} pages. {HOW_TO_GET_HISTORY}", all.len()))
            }
        }
    }

    pub fn len(&self) -> usize {
        self.pending.len()
    }

    /// Loads or fetches each page only when it is asked for.
    pub fn into_histories(self) -> impl Iterator<Item = Result<History>> {
        let Self { args, lists, mut shelf, pending } = self;
        let fetcher = Fetcher::new(&args.wiki, pending.len());
        pending.into_iter().map(move |page| {
            let mut history = match page {
                Pending::Remote(label, target) => fetcher.fetch(&label, &target, args.at).context(label)?,
                Pending::Shelved(place) if args.look_up_authors => {
                    fetcher.look_up_authors(shelf.take(place)?).context("cannot look up the authors")?
                }
                Pending::Shelved(place) => shelf.take(place)?,
            };
            lists.apply(&mut history);
            Ok(history)
        })
    }
}
