//! Where the links between articles come from: a list, or else their wikitext.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use revtrust_core::History;
use revtrust_lab::wiki::Links;

use crate::rows::{self, keyword};

#[derive(clap::Args)]
pub struct LinkArgs {
    /// Links as `from<TAB>to` lines, in place of those in the latest wikitext
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,
}

impl LinkArgs {
    /// The links in the list, or none without one.
    pub fn listed(&self) -> Result<Links> {
        let mut links = Links::default();
        if let Some(file) = &self.links {
            rows::read(file, |cells| {
                let [from, to, ..] = cells else { bail!("expected two titles with a tab between them") };
                let is_reversed = || matches!((&*keyword(from), &*keyword(to)), ("to", "from") | ("target", "source"));
                ensure!(links.added() > 0 || !is_reversed(), "the linking title must be in the first column");
                links.add(from, to);
                Ok(())
            })?;
        }
        Ok(links)
    }

    /// Adds an article's own links, unless a list stands in for them.
    pub fn add_unlisted(&self, article: &History, links: &mut Links) {
        if self.links.is_none() {
            links.add_wikitext(article);
        }
    }
}
