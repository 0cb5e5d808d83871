//! Wikis, and where their scripts are.

use serde::{Deserialize, Serialize};

use crate::TargetError;
use crate::address::{Address, is_wikimedia};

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
        Ok(Self::of(&Address::parse(address.trim())?))
    }

    pub(crate) fn of(address: &Address) -> Self {
        Self(address.api())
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
