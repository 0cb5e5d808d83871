//! The page that a typed title or a pasted address names.

use percent_encoding::percent_decode_str;
use revtrust_core::history::RevisionId;
use serde::{Deserialize, Serialize};

use crate::Wiki;
use crate::address::{Address, is_wikimedia};
use crate::names::tidy;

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
        Ok(Self { page: page_at(&address)?, wiki: if is_home { home.clone() } else { Wiki::of(&address) } })
    }

    /// Whether typed text is a web address. Browsers often drop the scheme when showing one.
    pub fn is_address(typed: &str) -> bool {
        typed.split_once('/').is_some_and(|(start, rest)| {
            let has_scheme = start.strip_suffix(':').is_some_and(|it| it.bytes().all(|b| b.is_ascii_alphabetic()));
            (rest.starts_with('/') && (has_scheme || start.is_empty())) || is_wikimedia(&start.to_ascii_lowercase())
        })
    }
}

fn page_at(address: &Address) -> Result<Wanted, TargetError> {
    let number = |name| address.parameter(name)?.parse::<u64>().ok().filter(|&number| number > 0);
    // A diff page shows the newer of its two versions.
    let step = address.parameter("diff").or_else(|| address.parameter("direction"));
    match (number("diff"), number("oldid"), step.as_deref(), number("curid")) {
        (Some(newer), ..) => return Ok(Wanted::Revision(newer)),
        (_, Some(old), Some("next"), _) => return Ok(Wanted::After(old)),
        (_, Some(old), Some("cur" | "0"), _) => return Ok(Wanted::PageOf(old)),
        (_, Some(old), ..) => return Ok(Wanted::Revision(old)),
        (.., Some(page)) => return Ok(Wanted::PageId(page)),
        _ => {}
    }
    let title = address.parameter("title").map_or_else(|| decode(address.title_in_path()), Into::into);
    titled(&title).map_err(|error| if error == TargetError::Empty { TargetError::NoPage } else { error })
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
        "history" | "pagehistory" => Some(tidy(rest)).filter(|title| !title.is_empty()).map(Wanted::Title),
        _ => None,
    }
}
