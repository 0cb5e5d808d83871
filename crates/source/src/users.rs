//! Lists of administrators, bots and blocked users, for exports, which carry no groups.

use foldhash::HashMap;
use revtrust_core::History;
use revtrust_core::history::{AuthorClass, without_import_prefix};

use crate::names::canonical;

/// A line of a user list that cannot be a name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} cannot be a user name, because it holds {found:?}; a user list has one name a line")]
pub struct UserListError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character that no name may hold.
    pub found: char,
}

/// The class of each listed user.
#[derive(Clone, Debug, Default)]
pub struct UserLists {
    classes: Option<HashMap<String, AuthorClass>>,
}

/// Of two classes that both apply, the one that counts: a block outweighs any group, and a bot with an
/// administrator's rights is still a bot.
pub(crate) fn prevailing(one: AuthorClass, other: AuthorClass) -> AuthorClass {
    let order = [AuthorClass::Blocked, AuthorClass::Bot, AuthorClass::Admin];
    order.into_iter().find(|&class| class == one || class == other).unwrap_or(one)
}

impl UserLists {
    /// Adds a list with one name a line. Blank lines and `#` comments are skipped.
    pub fn add(&mut self, class: AuthorClass, list: &str) -> Result<(), UserListError> {
        let classes = self.classes.get_or_insert_default();
        for (at, line) in list.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            let name = listed_name(line).map_err(|found| UserListError { line: at + 1, found })?;
            if !name.is_empty() {
                classes.entry(name).and_modify(|known| *known = prevailing(*known, class)).or_insert(class);
            }
        }
        Ok(())
    }

    /// Classes the listed authors of a history.
    pub fn apply(&self, history: &mut History) {
        let Some(classes) = &self.classes else { return };
        history.provenance.classes_known = true;
        for author in history.authors.ids() {
            if let Some(&class) = classes.get(&key(without_import_prefix(history.authors.name(author)))) {
                history.authors.set_class(author, prevailing(class, history.authors.class(author)));
            }
        }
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
    // Names hold no colon, so whatever stands before one is the user namespace in some language.
    let is_address = |name| AuthorClass::of_name(name) == AuthorClass::Anonymous;
    Ok(key(name.split_once(':').filter(|_| !is_address(name)).map_or(name, |(_, name)| name)))
}

/// Wikis write IPv6 addresses in capitals.
fn key(name: &str) -> String {
    if name.contains(':') { name.to_uppercase() } else { canonical(name) }
}
