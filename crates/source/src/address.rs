//! Web addresses, as wikis lay them out.

use std::borrow::Cow;

use crate::TargetError;

/// Wikimedia's sites all keep their API at `/w/api.php` and share its usage policy.
const WIKIMEDIA_DOMAINS: [&str; 12] = [
    "wikipedia.org",
    "wiktionary.org",
    "wikibooks.org",
    "wikinews.org",
    "wikiquote.org",
    "wikisource.org",
    "wikiversity.org",
    "wikivoyage.org",
    "wikimedia.org",
    "wikidata.org",
    "wikifunctions.org",
    "mediawiki.org",
];

pub(crate) fn is_wikimedia(host: &str) -> bool {
    let is_under = |domain: &&str| host.strip_suffix(*domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'));
    WIKIMEDIA_DOMAINS.iter().any(is_under)
}

/// The parts of a web address. The `url` crate would add its Unicode tables to the page's first load.
pub(crate) struct Address<'a> {
    scheme: String,
    pub host: String,
    path: &'a str,
    query: &'a str,
}

impl<'a> Address<'a> {
    pub fn parse(address: &'a str) -> Result<Self, TargetError> {
        let whole = address.split('#').next().unwrap_or_default();
        let (location, query) = whole.split_once('?').unwrap_or((whole, ""));
        let (scheme, rest) = location
            .split_once("://")
            .filter(|(scheme, _)| !scheme.contains('/'))
            .unwrap_or(("https", location.trim_start_matches('/')));
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (scheme, host) = (scheme.to_ascii_lowercase(), host.to_lowercase());
        let is_host = !host.is_empty() && host.chars().all(|c| c.is_alphanumeric() || "-._:[]".contains(c));
        if !is_host || !matches!(scheme.as_str(), "http" | "https") {
            return Err(TargetError::NotWeb(address.to_owned()));
        }
        Ok(Self { scheme, host, path, query })
    }

    /// The folder of `index.php` and `api.php`, when the path shows it.
    pub fn script_folder(&self) -> Option<&'a str> {
        ["/index.php", "/api.php"].iter().find_map(|script| Some(self.path.split_once(script)?.0))
    }

    /// The address of the `api.php` that goes with this one, guessed where the path does not show it.
    pub fn api(&self) -> String {
        if is_wikimedia(&self.host) {
            // A mobile site has an `m` after the language, or in place of `www`.
            let labels = self.host.split('.').enumerate().filter(|&(at, label)| at == 0 || label != "m");
            let host: Vec<&str> = labels.map(|(_, label)| if label == "m" { "www" } else { label }).collect();
            return format!("https://{}/w/api.php", host.join("."));
        }
        let folder = match (self.script_folder(), self.path.split_once("/wiki/")) {
            (Some(folder), _) => folder.to_owned(),
            (None, Some((before, _))) => format!("{before}/w"),
            (None, None) => self.path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned(),
        };
        format!("{}://{}{folder}/api.php", self.scheme, self.host)
    }

    /// The value of a parameter in the query.
    pub fn parameter(&self, wanted: &str) -> Option<Cow<'a, str>> {
        form_urlencoded::parse(self.query.as_bytes()).find(|(name, _)| name == wanted).map(|(_, value)| value)
    }

    /// The part of the path that names a page, still encoded.
    pub fn title_in_path(&self) -> &'a str {
        let path = self.path.trim_start_matches('/');
        // Wikimedia has one folder before the title: `wiki`, or a script variant such as `zh-tw`.
        let title = match self.path.split_once("/index.php") {
            Some((_, rest)) => return rest.trim_start_matches('/'),
            None if is_wikimedia(&self.host) => path.split_once('/'),
            None => self.path.split_once("/wiki/").or_else(|| self.path.rsplit_once('/')),
        };
        title.map_or("", |(_, title)| title)
    }
}
