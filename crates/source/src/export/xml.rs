//! Walks the elements of an export. `quick_xml` parses the markup; character data is taken raw, because most of it
//! repeats the revision before and never needs decoding.

use std::borrow::Cow;
use std::io::BufRead;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::escape::{escape, unescape};
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use super::ExportError;
use super::input::Input;
use crate::limits;

/// The local names that matter. Their XML namespace differs with each version of the schema.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Name {
    Mediawiki,
    Siteinfo,
    Base,
    Namespaces,
    Page,
    Title,
    Ns,
    Id,
    Revision,
    Parentid,
    Timestamp,
    Contributor,
    Author,
    Minor,
    Comment,
    Text,
    Sha1,
    Html,
    Other,
}

impl Name {
    fn of(name: &str) -> Self {
        match name {
            "mediawiki" => Self::Mediawiki,
            "siteinfo" => Self::Siteinfo,
            "base" => Self::Base,
            "namespaces" => Self::Namespaces,
            "page" => Self::Page,
            "title" => Self::Title,
            "ns" => Self::Ns,
            "id" => Self::Id,
            "revision" => Self::Revision,
            "parentid" => Self::Parentid,
            "timestamp" => Self::Timestamp,
            "contributor" => Self::Contributor,
            "username" | "ip" => Self::Author,
            "minor" => Self::Minor,
            "comment" => Self::Comment,
            "text" => Self::Text,
            "sha1" => Self::Sha1,
            "html" | "HTML" => Self::Html,
            _ => Self::Other,
        }
    }
}

enum Markup {
    Open(Name),
    Close,
    /// A comment, a CDATA section or a processing instruction.
    Aside,
    End,
}

const WEB_PAGE: ExportError =
    ExportError::NotAnExport("it is a web page; save the file that Special:Export offers for download");

/// A cursor over elements. After [`Xml::child`], take that element's content or children, or skip it.
pub(super) struct Xml<'a> {
    reader: Reader<Input<'a>>,
    markup: Vec<u8>,
    attributes: String,
    /// Character data, still escaped, with line ends normalised.
    raw: Vec<u8>,
    /// The current element closed itself.
    is_empty: bool,
    depth: usize,
    roots: usize,
    /// The markup itself was broken, so no later element can be found.
    is_lost: bool,
}

impl<'a> Xml<'a> {
    pub fn new(input: Input<'a>) -> Self {
        let reader = Reader::from_reader(input);
        Self {
            reader,
            markup: vec![],
            attributes: String::new(),
            raw: vec![],
            is_empty: false,
            depth: 0,
            roots: 0,
            is_lost: false,
        }
    }

    pub fn input(&self) -> &Input<'a> {
        self.reader.get_ref()
    }

    pub fn renew_allowance(&mut self) {
        self.reader.get_mut().renew_allowance();
    }

    pub fn malformed(&self, problem: impl Into<String>) -> ExportError {
        ExportError::Malformed { position: self.input().position(), problem: problem.into() }
    }

    /// Enters the next root and gives its language, or `None` at the end of the file.
    #[expect(clippy::option_option, reason = "a root need not name its language")]
    pub fn root(&mut self) -> Result<Option<Option<String>>, ExportError> {
        loop {
            self.raw.clear();
            let start = self.reader.get_mut().fill_buf()?;
            if self.roots == 0 && matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
                return Err(ExportError::NotUtf8(0));
            }
            self.read_characters()?;
            let is_blank = |text: &str| text.chars().all(|c| c.is_whitespace() || "\u{feff}\u{1a}".contains(c));
            if !str::from_utf8(&self.raw).is_ok_and(is_blank) {
                return Err(self.foreign(ExportError::NotAnExport("it is not XML")));
            }
            match self.read_markup()? {
                Markup::Open(Name::Mediawiki) => {
                    self.roots += 1;
                    return Ok(Some(self.attribute("xml:lang").filter(|code| !code.is_empty()).map(Cow::into_owned)));
                }
                Markup::Open(Name::Html) => return Err(self.foreign(WEB_PAGE)),
                Markup::Open(_) | Markup::Close => {
                    return Err(self.foreign(ExportError::NotAnExport("its root element is not <mediawiki>")));
                }
                Markup::Aside => {}
                Markup::End if self.roots == 0 => return Err(ExportError::NotAnExport("it holds no XML element")),
                Markup::End => return Ok(None),
            }
        }
    }

    fn foreign(&self, at_start: ExportError) -> ExportError {
        if self.roots == 0 { at_start } else { self.malformed("something else follows </mediawiki>") }
    }

    /// Enters the next child of the current element, or leaves that element and gives `None`.
    pub fn child(&mut self) -> Result<Option<Name>, ExportError> {
        loop {
            self.raw.clear();
            if !self.is_empty {
                self.read_characters()?;
            }
            match self.read_markup()? {
                Markup::Open(name) => return Ok(Some(name)),
                Markup::Close => return Ok(None),
                Markup::Aside => {}
                Markup::End => return Err(ExportError::Truncated),
            }
        }
    }

    /// Leaves the current element unread.
    pub fn skip(&mut self) -> Result<(), ExportError> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    /// Leaves elements unread until this many are open, and says whether that worked.
    pub fn leave_until(&mut self, depth: usize) -> bool {
        while !self.is_lost && self.depth > depth {
            self.is_lost = self.skip().is_err();
        }
        !self.is_lost
    }

    /// An attribute of the element just entered, still escaped.
    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut attributes = Attributes::new(&self.attributes, 0);
        attributes.with_checks(false).map_while(Result::ok).find(|it| it.key.0 == name).map(|it| it.value)
    }

    /// The current element's content, still escaped. The caller may swap the buffer for another.
    pub fn raw(&mut self) -> Result<&mut Vec<u8>, ExportError> {
        self.raw.clear();
        loop {
            if !self.is_empty {
                self.read_characters()?;
            }
            match self.read_markup()? {
                Markup::Close => return Ok(&mut self.raw),
                Markup::Aside => {}
                Markup::Open(_) => return Err(self.malformed("an element stands where only text belongs")),
                Markup::End => return Err(ExportError::Truncated),
            }
        }
    }

    /// The current element's content.
    pub fn text(&mut self) -> Result<Cow<'_, str>, ExportError> {
        self.raw()?;
        decode(&self.raw, self.input().position())
    }

    /// The current element's content as a value. `what` names it in an error.
    pub fn parsed<T: FromStr>(&mut self, what: &str) -> Result<T, ExportError> {
        let text = self.text()?;
        let value =
            text.trim().parse().map_err(|_| format!("{:?} is not a {what}", text.chars().take(40).collect::<String>()));
        value.map_err(|problem| self.malformed(problem))
    }

    /// Appends everything up to the next `<` to `raw`. XML reads CRLF and a lone CR as LF.
    fn read_characters(&mut self) -> Result<(), ExportError> {
        let input = self.reader.get_mut();
        loop {
            let available = input.fill_buf()?;
            if matches!(available, [] | [b'<', ..]) {
                return Ok(());
            }
            let length = memchr::memchr2(b'<', b'\r', available).unwrap_or(available.len());
            let at_return = available.get(length) == Some(&b'\r');
            self.raw.extend_from_slice(&available[..length]);
            input.consume(length + usize::from(at_return));
            if at_return && !input.fill_buf()?.starts_with(b"\n") {
                self.raw.push(b'\n');
            }
        }
    }

    fn read_markup(&mut self) -> Result<Markup, ExportError> {
        if std::mem::take(&mut self.is_empty) {
            self.depth -= 1;
            return Ok(Markup::Close);
        }
        self.markup.clear();
        let event = match self.reader.read_event_into(&mut self.markup) {
            Ok(event) => event,
            Err(error) => {
                self.is_lost = true;
                return Err(self.explain(&error));
            }
        };
        Ok(match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                self.is_empty = matches!(event, Event::Empty(_));
                self.depth += 1;
                if self.depth > limits::NESTING {
                    return Err(ExportError::TooDeep);
                }
                tag.attributes_raw().clone_into(&mut self.attributes);
                Markup::Open(Name::of(tag.local_name().into_inner()))
            }
            Event::End(_) => {
                self.depth -= 1;
                Markup::Close
            }
            Event::CData(data) => {
                self.raw.extend(escape(data.xml10_content()).bytes());
                Markup::Aside
            }
            Event::DocType(name) if name.trim().eq_ignore_ascii_case("html") => return Err(WEB_PAGE),
            Event::DocType(_) => return Err(ExportError::Doctype),
            Event::Eof => Markup::End,
            _ => Markup::Aside,
        })
    }

    fn explain(&self, error: &Error) -> ExportError {
        match error {
            Error::Io(error) => error.as_ref().into(),
            Error::Encoding(_) => ExportError::NotUtf8(self.input().position()),
            // Every other syntax error is markup left open at the end of the file.
            Error::Syntax(error) if *error != SyntaxError::InvalidBangMarkup => ExportError::Truncated,
            _ => self.malformed(error.to_string().chars().take(200).collect::<String>()),
        }
    }
}

/// Validates and unescapes character data that ends near `position`.
pub(super) fn decode(raw: &[u8], position: u64) -> Result<Cow<'_, str>, ExportError> {
    let text = str::from_utf8(raw).map_err(|_| ExportError::NotUtf8(position))?;
    unescape(text)
        .map_err(|_| ExportError::Malformed { position, problem: "an & starts no entity that XML defines".into() })
}
