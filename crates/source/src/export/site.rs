//! What an export says about its wiki.

use revtrust_core::history::Page;

use super::ExportError;
use super::xml::{Name, Xml};
use crate::Wiki;

pub(super) struct Site {
    language: Option<String>,
    wiki: Option<Wiki>,
    namespaces: foldhash::HashMap<String, i32>,
}

impl Site {
    pub fn new(language: Option<String>) -> Self {
        Self { language, wiki: None, namespaces: foldhash::HashMap::default() }
    }

    /// Reads `<siteinfo>`.
    pub fn read(&mut self, xml: &mut Xml) -> Result<(), ExportError> {
        while let Some(name) = xml.child()? {
            match name {
                Name::Base => self.wiki = Wiki::at(&xml.text()?).ok(),
                Name::Namespaces => {
                    while xml.child()?.is_some() {
                        let number = xml.attribute("key").and_then(|key| key.parse().ok()).unwrap_or(0);
                        self.namespaces.insert(xml.text()?.trim().to_owned(), number);
                    }
                }
                _ => xml.skip()?,
            }
        }
        Ok(())
    }

    /// A page of this wiki. Before schema 0.6 only the title shows its namespace.
    pub fn page(&self, title: String) -> Page {
        let namespace = title.split_once(':').and_then(|(prefix, _)| self.namespaces.get(prefix)).copied().unwrap_or(0);
        let wiki = self.wiki.as_ref().map(|wiki| wiki.api().to_owned());
        Page { title, namespace, id: None, wiki, language: self.language.clone() }
    }
}
