//! Links between titles, from wikitext or a list, before they are resolved to articles.

use foldhash::HashMap;
use revtrust_core::History;
use revtrust_source::canonical;

use super::{EditLog, LinkGraph};

/// Redirects are followed this far, which also ends a loop.
const MOST_HOPS: usize = 4;

/// Titles, with the links and redirects between them.
#[derive(Debug, Default)]
pub struct Links {
    ids: HashMap<Box<str>, u32>,
    pairs: Vec<(u32, u32)>,
    redirects: HashMap<u32, u32>,
}

impl Links {
    /// Adds one link.
    pub fn add(&mut self, from: &str, to: &str) {
        let link = (self.id(from), self.id(to));
        self.pairs.push(link);
    }

    /// Whether a page is an article: in the main namespace, and no redirect. It notes where a redirect leads.
    pub fn admit(&mut self, history: &History) -> bool {
        if history.page.namespace != 0 {
            return false;
        }
        let text = latest_text(history).unwrap_or_default();
        let Some(target) = redirect_target(&text) else { return true };
        let (from, to) = (self.id(&history.page.title), self.id(target));
        self.redirects.insert(from, to);
        false
    }

    /// Adds the links in a page's latest text.
    pub fn add_wikitext(&mut self, history: &History) {
        let from = self.id(&history.page.title);
        for target in targets(&without_hidden_parts(&latest_text(history).unwrap_or_default())) {
            let to = self.id(target);
            self.pairs.push((from, to));
        }
    }

    /// How many links were added, whether or not they lead to an article.
    pub fn added(&self) -> usize {
        self.pairs.len()
    }

    /// The graph of the log's articles. Links to other pages and to the same page are dropped, and repeats count once.
    pub fn resolve(mut self, log: &EditLog) -> LinkGraph {
        let ids: Vec<u32> = log.titles.iter().map(|title| self.id(title)).collect();
        let mut articles = vec![None; self.ids.len()];
        (0..).zip(ids).for_each(|(article, id)| articles[id as usize] = Some(article));
        let article = |id: u32| {
            let hops = std::iter::successors(Some(id), |id| self.redirects.get(id).copied());
            hops.take(MOST_HOPS + 1).find_map(|id| articles[id as usize])
        };
        let links = self.pairs.iter().filter_map(|&(from, to)| articles[from as usize].zip(article(to)));
        LinkGraph::new(log.titles.len(), links.collect())
    }

    fn id(&mut self, title: &str) -> u32 {
        let page = title.split('#').next().unwrap_or_default().trim_start_matches([' ', ':']);
        let next = self.ids.len() as u32;
        *self.ids.entry(canonical(page).into()).or_insert(next)
    }
}

fn latest_text(history: &History) -> Option<String> {
    (0..history.revisions().len()).rev().find_map(|at| history.text(at))
}

/// Every language has its own word for `#REDIRECT`, so any one word will do.
fn redirect_target(text: &str) -> Option<&str> {
    let text = text.trim_start().strip_prefix('#')?;
    let (word, _) = text.split_once("[[")?;
    let word = word.trim_end().trim_end_matches(':').trim_end();
    let is_one_word = word.starts_with(char::is_alphabetic) && !word.contains(char::is_whitespace);
    targets(text).next().filter(|_| is_one_word)
}

/// The text without comments and `<nowiki>` stretches, whose brackets are not links.
fn without_hidden_parts(text: &str) -> String {
    [("<!--", "-->"), ("<nowiki>", "</nowiki>")].into_iter().fold(text.to_owned(), |text, (open, close)| {
        let mut parts = text.split(open);
        parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once(close)?.1))).collect()
    })
}

fn targets(text: &str) -> impl Iterator<Item = &str> {
    text.split("[[").skip(1).filter_map(|link| {
        let (target, rest) = link.split_at(link.find(['|', ']', '\n', '{', '<'])?);
        (rest.starts_with('|') || rest.starts_with("]]")).then_some(target)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_links_in_wikitext() {
        let text =
            "[[a]]s [[File:f|see [[b|c]]]] <!-- [[d]] --> <nowiki>[[e]]</nowiki> [[{{f}}]] [[g] [[h\n]] [[i#j]] [[k";
        assert_eq!(targets(&without_hidden_parts(text)).collect::<Vec<_>>(), ["a", "File:f", "b", "i#j"]);
    }

    #[test]
    fn tells_redirects_from_numbered_lists() {
        let redirects = ["#REDIRECT [[a]]", "\n#alih:[[a|b]]", "#重定向 [[a]] [[b]]"];
        assert_eq!(redirects.map(redirect_target), [Some("a"); 3]);
        assert_eq!(["# [[a]]", "#[[a]]", "#see also [[a]]", "x #REDIRECT [[a]]"].map(redirect_target), [None; 4]);
    }
}
