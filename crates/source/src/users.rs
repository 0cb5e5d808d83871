//! Lists of administrators, bots and blocked users, for exports, which carry no groups.

use std::net::IpAddr;

use foldhash::HashMap;
use revtrust_core::History;
use revtrust_core::history::{AuthorClass, without_import_prefix};

use crate::names::canonical;

/// A line of a user list that cannot be a name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} holds {found:?}; a user list has one name a line, and nothing else")]
pub struct UserListError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character that gives it away.
    pub found: char,
}

/// The class of each listed user.
#[derive(Clone, Debug, Default)]
pub struct UserLists {
    classes: Option<HashMap<Key, AuthorClass>>,
}

/// Of two classes that both apply, the one that counts: a block outweighs any group, and a bot with an
/// administrator's rights is still a bot.
pub(crate) fn prevailing(one: AuthorClass, other: AuthorClass) -> AuthorClass {
    let order = [AuthorClass::Blocked, AuthorClass::Bot, AuthorClass::Admin];
    order.into_iter().find(|&class| class == one || class == other).unwrap_or(one)
}

impl UserLists {
    /// Adds a list with one name a line. Blank lines and `#` comments are skipped. Returns how many names it has.
    pub fn add(&mut self, class: AuthorClass, list: &str) -> Result<usize, UserListError> {
        let classes = self.classes.get_or_insert_default();
        let names = listed_names(list)?;
        // A few old names hold a colon. Where most lines do, it ends the user namespace in some language.
        let is_prefixed = 2 * names.iter().filter_map(|name| split_prefix(name)).count() > names.len();
        for name in &names {
            let bare = split_prefix(name).filter(|(prefix, _)| is_prefixed || prefix.eq_ignore_ascii_case("user"));
            for name in [name.as_str()].into_iter().chain(bare.map(|(_, name)| name)) {
                classes.entry(key(name)).and_modify(|known| *known = prevailing(*known, class)).or_insert(class);
            }
        }
        Ok(names.len())
    }

    /// Classes the listed authors of a history.
    pub fn apply(&self, history: &mut History) {
        let Some(classes) = &self.classes else { return };
        history.provenance.classes_known = true;
        for author in history.authors.ids() {
            let name = without_import_prefix(history.authors.name(author));
            if let Some(&class) = classes.get(&key(name)).filter(|_| !name.is_empty()) {
                history.authors.set_class(author, prevailing(class, history.authors.class(author)));
            }
        }
    }
}

fn listed_names(list: &str) -> Result<Vec<String>, UserListError> {
    let mut names = Vec::new();
    for (line, text) in (1..).zip(list.replace("\r\n", "\n").split(['\n', '\r'])) {
        let name = listed_name(text).map_err(|found| UserListError { line, found })?;
        names.extend((!name.is_empty()).then_some((line, name)));
    }
    // A name may hold any of these marks, but where most lines do they are columns, bullets, numbers or links.
    for found in [',', ';', '*', '•', '-', '.', '/'] {
        let lines: Vec<usize> = names.iter().filter(|(_, name)| has_mark(name, found)).map(|&(line, _)| line).collect();
        let is_one_row = matches!(&names[..], [(_, only)] if only.matches([',', ';']).count() > 1);
        if 2 * lines.len() > names.len() && (lines.len() > 1 || is_one_row) {
            return Err(UserListError { line: lines[0], found });
        }
    }
    Ok(names.into_iter().map(|(_, name)| name).collect())
}

fn has_mark(line: &str, mark: char) -> bool {
    match mark {
        '-' => line.starts_with("- "),
        '.' => line.split_once(". ").is_some_and(|(number, _)| number.parse::<u32>().is_ok()),
        '/' => line.contains("://"),
        _ => line.contains(mark),
    }
}

/// The name on a line, or the character that shows it to be something else.
fn listed_name(line: &str) -> Result<String, char> {
    let line = line.split('#').next().unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    // A spreadsheet quotes names that hold a comma or a quote.
    let unquoted =
        line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).map(|name| name.replace("\"\"", "\""));
    let name = without_import_prefix(unquoted.as_deref().unwrap_or(line));
    if let Some(found) = line.chars().find(|&c| c.is_control() || "<[]{}|\u{fffd}".contains(c)) {
        return Err(found);
    }
    Ok(name.to_owned())
}

fn split_prefix(name: &str) -> Option<(&str, &str)> {
    name.split_once(':').filter(|_| name.parse::<IpAddr>().is_err())
}

/// An IPv6 address has many spellings, and wikis write the longest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    Address(IpAddr),
    Account(String),
}

fn key(name: &str) -> Key {
    let name = canonical(name);
    name.parse().map_or(Key::Account(name), Key::Address)
}
