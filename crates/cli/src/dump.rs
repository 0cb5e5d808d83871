//! A wiki's articles as one labelled log with its link graph, for `graph` and the paper's experiments.

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use revtrust_core::History;
use revtrust_lab::wiki::{EditLog, LinkGraph, Links, RevertWords, Rule};
use revtrust_source::export::unpacked_lines;

use crate::analyze::sources::Source;
use crate::wiki::{Fetcher, WikiArgs};
use crate::{console, input};

#[derive(clap::Args)]
#[command(mut_arg("look_up_authors", |unused| unused.hide(true)))]
pub struct ArticleArgs {
    /// Export files of one wiki, or titles and addresses to fetch. Only the API has revert tags
    #[arg(required = true, value_name = "SOURCE", value_hint = clap::ValueHint::FilePath)]
    sources: Vec<PathBuf>,
    /// The words that mark a summary as a revert's; a final * allows any ending
    #[arg(long, value_name = "WORD,...", default_value = "revert*,rv")]
    pub revert_words: RevertWords,
    #[command(flatten)]
    wiki: WikiArgs,
}

#[derive(clap::Args)]
pub struct DumpArgs {
    /// How to tell that an edit was reverted
    #[arg(long, value_enum, default_value = "text")]
    labels: Labels,
    /// Links as `from<TAB>to` lines, in place of those in the latest wikitext
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,
    #[command(flatten)]
    pub articles: ArticleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Labels {
    /// A later revision restores the text from before it
    Text,
    /// MediaWiki tagged it
    Tags,
    /// The next author's summary has one of --revert-words, as in the paper
    Comments,
}

impl ArticleArgs {
    /// Gives each article in turn. Redirects go to `links` instead, and other namespaces are passed over.
    pub fn read(&self, links: &mut Links, mut each: impl FnMut(&History, &mut Links)) -> Result<()> {
        let (mut files, mut targets) = (Vec::new(), Vec::new());
        for argument in &self.sources {
            match Source::of(argument, self.wiki.home()).with_context(|| input::label(argument))? {
                Source::File(path) => files.push(path.to_owned()),
                Source::Wiki(target) => targets.push((input::label(argument), target)),
            }
        }
        let fetcher = Fetcher::new(&self.wiki, targets.len());
        let fetched = targets.into_iter().map(|(label, target)| fetcher.fetch(&label, &target, None).context(label));
        let mut has_articles = false;
        for history in input::read_pages(&files, &input::UserListArgs::default())?.chain(fetched) {
            let history = history?;
            if history.page.namespace == 0 && !links.add_redirect(&history) {
                has_articles = true;
                each(&history, links);
            }
        }
        ensure!(has_articles, "the sources hold no article, only redirects or pages of other namespaces");
        Ok(())
    }
}

impl DumpArgs {
    /// Reads everything, showing each article to `each` as it joins the log.
    pub fn load(&self, mut each: impl FnMut(&History)) -> Result<(EditLog, LinkGraph)> {
        let (rule, lack) = match self.labels {
            Labels::Text => (Rule::Text, "neither texts nor hashes; try --labels comments"),
            Labels::Tags => (Rule::Tags, "no revert tags, which only the API gives, for edits since 2020"),
            Labels::Comments => (Rule::Comments(self.articles.revert_words.clone()), "no edit summaries"),
        };
        let (mut log, mut links) = (EditLog::new(rule), Links::default());
        if let Some(file) = &self.links {
            read_links(file, &mut links).with_context(|| input::label(file))?;
        }
        self.articles.read(&mut links, |history, links| {
            log.add(history);
            if self.links.is_none() {
                links.add_wikitext(history);
            }
            each(history);
        })?;
        ensure!(log.is_labelled(), "cannot tell which edits were reverted: the sources have {lack}");

        let added = links.added();
        let graph = links.resolve(&log);
        console::note(&match graph.links().count() {
            0 => "no link joins two of these articles; for a dump without text, give a list with --links".to_owned(),
            kept => format!(
                "kept {kept} of {added} links: those between these articles, once each. They are from the latest \
                 versions, so they look ahead of every earlier edit"
            ),
        });
        Ok((log, graph))
    }
}

pub fn read_links(file: &Path, links: &mut Links) -> Result<()> {
    for (number, line) in (1..).zip(unpacked_lines(File::open(file)?)?) {
        let line = line.with_context(|| format!("line {number}"))?;
        for row in line.split('\r').map(str::trim).filter(|row| !row.is_empty()) {
            let mut titles = row.split('\t');
            let Some((from, to)) = titles.next().zip(titles.next()) else {
                bail!("line {number} is not two titles with a tab between them");
            };
            let is_all_quoted = from.starts_with('"') && to.starts_with('"');
            links.add(&unquoted(from, is_all_quoted), &unquoted(to, is_all_quoted));
        }
    }
    Ok(())
}

/// Takes off the quotes that a spreadsheet adds. A CSV reader would also take those of a title such as `"Heroes"`.
fn unquoted(title: &str, is_all_quoted: bool) -> Cow<'_, str> {
    let inner = title.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inner = inner.filter(|inner| is_all_quoted || inner.contains([',', '"']));
    inner.map_or(title.into(), |inner| inner.replace("\"\"", "\"").into())
}
