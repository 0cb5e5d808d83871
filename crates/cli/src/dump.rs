//! A wiki's articles as one labelled log with its link graph, for `graph` and the paper's experiments.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use revtrust_core::History;
use revtrust_lab::wiki::{EditLog, LinkGraph, Links, RevertWords, Rule};
use revtrust_source::export::same_api;

use crate::analyze::sources::Source;
use crate::links::LinkArgs;
use crate::plural::count;
use crate::wiki::{Fetcher, WikiArgs};
use crate::{console, input};

#[derive(clap::Args)]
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
    #[command(flatten)]
    links: LinkArgs,
    #[command(flatten)]
    pub articles: ArticleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Labels {
    /// A later revision restores the text from before it
    Text,
    /// MediaWiki tagged it
    Tags,
    /// The summary after its author's run of edits has one of --revert-words, as in the paper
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
        // A title may lead to a page that another source has given. Files alone give each page once.
        let mut titles = (!targets.is_empty()).then(HashSet::default);
        let fetcher = Fetcher::new(&self.wiki, targets.len());
        let fetched = targets.into_iter().map(|(label, target)| fetcher.fetch(&label, &target, None).context(label));
        let (mut has_articles, mut wiki) = (false, None);
        for history in input::read_pages(&files, &input::UserListArgs::default())?.chain(fetched) {
            let history = history?;
            check_wiki(&mut wiki, &history)?;
            let is_repeat = titles.as_mut().is_some_and(|titles| !titles.insert(history.page.title.clone()));
            if !is_repeat && links.admit(&history) {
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
        let (mut log, mut links) = (EditLog::new(rule), self.links.listed()?);
        self.articles.read(&mut links, |history, links| {
            log.add(history);
            self.links.add_unlisted(history, links);
            each(history);
        })?;
        ensure!(log.is_labelled(), "cannot tell which edits were reverted: the sources have {lack}");

        let added = links.added();
        let graph = links.resolve(&log);
        console::note(&match graph.links().count() {
            0 => "no link joins two of these articles; for a dump without text, give a list with --links".to_owned(),
            kept => format!(
                "kept {kept} of {}: those between these articles, once each. They are from the latest \
                 versions, so they look ahead of every earlier edit",
                count(added, "link")
            ),
        });
        Ok((log, graph))
    }
}

/// Names and titles mean nothing across wikis. `first` is the first wiki that any page named.
fn check_wiki(first: &mut Option<String>, history: &History) -> Result<()> {
    let Some(other) = &history.page.wiki else { return Ok(()) };
    let first = first.get_or_insert_with(|| other.clone());
    ensure!(same_api(first, other), "the sources are from two wikis, {first} and {other}; give those of one");
    Ok(())
}
