//! Wikis, and the page that a typed title or a pasted address names.

use percent_encoding::percent_decode_str;
use revtrust_core::history::RevisionId;
use serde::{Deserialize, Serialize};

use crate::names::tidy;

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

/// MediaWiki's limit, in bytes, with room for a namespace.
const LONGEST_TITLE: usize = 320;

/// Why typed text names no page or wiki.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    /// Nothing was typed.
    #[error("the title is empty")]
    Empty,
    /// The title has a character that MediaWiki forbids.
    #[error("a title cannot hold {0:?}")]
    Forbidden(char),
    /// The title is longer than MediaWiki allows.
    #[error("the title is longer than any that a wiki allows")]
    TooLong,
    /// The address is not a web address.
    #[error("{0:?} is not an http or https address")]
    NotWeb(String),
    /// The address leads to no page.
    #[error("the address names no article; copy it from the article's own page")]
    NoPage,
    /// The language code cannot be part of a host name.
    #[error("{0:?} is not a language code such as en, de or zh-yue")]
    Language(String),
}

/// A MediaWiki site, named by the address of its `api.php`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Wiki(String);

impl Wiki {
    /// The Wikipedia in a language.
    pub fn wikipedia(language: &str) -> Result<Self, TargetError> {
        let code = language.trim().to_ascii_lowercase();
        if code.split('-').all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_lowercase())) {
            Ok(Self(format!("https://{code}.wikipedia.org/w/api.php")))
        } else {
            Err(TargetError::Language(language.to_owned()))
        }
    }

    /// The wiki that an address belongs to: that of its `api.php`, or of any of its pages.
    pub fn at(address: &str) -> Result<Self, TargetError> {
        Ok(Address::parse(address.trim())?.wiki())
    }

    /// The address of its `api.php`.
    pub fn api(&self) -> &str {
        &self.0
    }

    /// The address of another script beside `api.php`.
    pub(crate) fn script(&self, name: &str) -> String {
        format!("{}{name}", self.0.strip_suffix("api.php").unwrap_or(&self.0))
    }

    /// Where else the API may be. An address such as `/wiki/Title` does not show it: most wikis use `/w/api.php`,
    /// and the rest `/api.php`.
    pub(crate) fn next_guess(&self) -> Option<Self> {
        let site = self.0.strip_suffix("/w/api.php").filter(|_| !self.is_wikimedia())?;
        Some(Self(format!("{site}/api.php")))
    }

    /// Whether Wikimedia runs it.
    pub fn is_wikimedia(&self) -> bool {
        Address::parse(&self.0).is_ok_and(|address| is_wikimedia(&address.host))
    }
}

fn is_wikimedia(host: &str) -> bool {
    let is_under = |domain: &&str| host.strip_suffix(*domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'));
    WIKIMEDIA_DOMAINS.iter().any(is_under)
}

/// How a page is named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum Wanted {
    /// By its title. Redirects are followed.
    Title(String),
    /// By its number.
    PageId(u64),
    /// As it stood at one revision.
    Revision(RevisionId),
    /// As it stood at the revision after this one.
    After(RevisionId),
    /// As it stands now, by any of its revisions.
    PageOf(RevisionId),
}

/// A page of a wiki, now or as it once stood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Target {
    /// The wiki.
    pub wiki: Wiki,
    /// The page.
    pub page: Wanted,
}

impl Target {
    /// Reads a title on the `home` wiki, or the address of an article, old version, diff or history on any wiki.
    pub fn parse(typed: &str, home: &Wiki) -> Result<Self, TargetError> {
        let typed = typed.trim();
        let typed = typed.strip_prefix('<').and_then(|inner| inner.strip_suffix('>')).unwrap_or(typed);
        if !Self::is_address(typed) {
            let title = typed.strip_prefix("[[").and_then(|inner| inner.strip_suffix("]]")).unwrap_or(typed);
            return Ok(Self { wiki: home.clone(), page: titled(&decode(title))? });
        }
        let address = Address::parse(typed)?;
        // The home wiki's API is known, where another's is guessed from the path.
        let is_home = Address::parse(home.api()).is_ok_and(|home| {
            home.host == address.host && (address.script_folder().is_none_or(|it| Some(it) == home.script_folder()))
        });
        Ok(Self { page: address.page()?, wiki: if is_home { home.clone() } else { address.wiki() } })
    }

    /// Whether typed text is a web address. Browsers often drop the scheme when showing one.
    pub fn is_address(typed: &str) -> bool {
        typed.split_once('/').is_some_and(|(start, rest)| {
            let has_scheme = start.strip_suffix(':').is_some_and(|it| it.bytes().all(|b| b.is_ascii_alphabetic()));
            (rest.starts_with('/') && (has_scheme || start.is_empty())) || is_wikimedia(&start.to_ascii_lowercase())
        })
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8().map_or_else(|_| text.to_owned(), Into::into)
}

fn titled(title: &str) -> Result<Wanted, TargetError> {
    let title = tidy(title.split('#').next().unwrap_or_default());
    if let Some(found) = title.chars().find(|&c| c.is_control() || "<>[]{}|".contains(c)) {
        return Err(TargetError::Forbidden(found));
    }
    match title.len() {
        0 => Err(TargetError::Empty),
        1..=LONGEST_TITLE => Ok(special_page(&title).unwrap_or(Wanted::Title(title))),
        _ => Err(TargetError::TooLong),
    }
}

/// Special pages that stand for an article's version, diff or history.
fn special_page(title: &str) -> Option<Wanted> {
    let (name, rest) = title.strip_prefix("Special:")?.split_once('/')?;
    let number = || rest.rsplit(['/', '.']).next()?.parse().ok();
    match name.to_ascii_lowercase().as_str() {
        "diff" | "mobilediff" | "permanentlink" | "permalink" => number().map(Wanted::Revision),
        "redirect" if rest.starts_with("revision/") => number().map(Wanted::Revision),
        "redirect" if rest.starts_with("page/") => number().map(Wanted::PageId),
        "history" | "pagehistory" => Some(Wanted::Title(rest.to_owned())),
        _ => None,
    }
}

/// The parts of a web address. The `url` crate would add its Unicode tables to the page's first load.
struct Address<'a> {
    scheme: String,
    host: String,
    path: &'a str,
    query: &'a str,
}

impl<'a> Address<'a> {
    fn parse(address: &'a str) -> Result<Self, TargetError> {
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
    fn script_folder(&self) -> Option<&'a str> {
        ["/index.php", "/api.php"].iter().find_map(|script| Some(self.path.split_once(script)?.0))
    }

    fn wiki(&self) -> Wiki {
        if is_wikimedia(&self.host) {
            let host = self.host.replace(".m.", ".");
            let host = host.strip_prefix("m.").map_or(host.clone(), |domain| format!("www.{domain}"));
            return Wiki(format!("https://{host}/w/api.php"));
        }
        let folder = match (self.script_folder(), self.path.split_once("/wiki/")) {
            (Some(folder), _) => folder.to_owned(),
            (None, Some((before, _))) => format!("{before}/w"),
            (None, None) => self.path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned(),
        };
        Wiki(format!("{}://{}{folder}/api.php", self.scheme, self.host))
    }

    fn page(&self) -> Result<Wanted, TargetError> {
        let parameter = |wanted: &str| {
            form_urlencoded::parse(self.query.as_bytes()).find(|(name, _)| name == wanted).map(|(_, value)| value)
        };
        let number = |name| parameter(name)?.parse::<u64>().ok().filter(|&number| number > 0);
        // A diff page shows the newer of its two versions.
        let step = parameter("diff").or_else(|| parameter("direction"));
        match (number("diff"), number("oldid"), step.as_deref(), number("curid")) {
            (Some(newer), ..) => return Ok(Wanted::Revision(newer)),
            (_, Some(old), Some("next"), _) => return Ok(Wanted::After(old)),
            (_, Some(old), Some("cur" | "0"), _) => return Ok(Wanted::PageOf(old)),
            (_, Some(old), ..) => return Ok(Wanted::Revision(old)),
            (.., Some(page)) => return Ok(Wanted::PageId(page)),
            _ => {}
        }
        let title = parameter("title").map_or_else(|| decode(self.title_in_path()), Into::into);
        titled(&title).map_err(|error| if error == TargetError::Empty { TargetError::NoPage } else { error })
    }

    fn title_in_path(&self) -> &'a str {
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
