//! What part of an article a token belongs to.

use super::Symbol;

/// In tokens.
const LONGEST_TAG: usize = 12;

/// A kind of wikitext. Editors replace each at a different rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Running text.
    Prose,
    /// Inside `<ref>`, or a template for short citations.
    Reference,
    /// Inside a template that opens on the same line.
    Template,
    /// Inside a short template that is bare or dated, as `{{citation needed}}` and its kin are in every language.
    Tag,
    /// A line of an infobox or a table.
    Field,
    /// A section heading.
    Heading,
    /// An item of a list, or an indented quotation.
    List,
    /// A line that is one link: a category, an image or another language.
    Link,
    /// Inside an HTML comment.
    Comment,
}

impl Kind {
    /// How many kinds there are.
    pub const COUNT: usize = Self::Comment as usize + 1;

    /// Every kind, in declaration order, so that `kind as usize` indexes it.
    pub const ALL: [Self; Self::COUNT] = {
        use Kind::{Comment, Field, Heading, Link, List, Prose, Reference, Tag, Template};
        [Prose, Reference, Template, Tag, Field, Heading, List, Link, Comment]
    };
}

/// The kind of each token of one line. Nothing carries over between lines, so broken markup spoils one line at most.
pub(crate) fn kinds(line: &[Symbol]) -> impl Iterator<Item = Kind> {
    let byte = move |at: usize| line.get(at).map_or(0, |symbol| symbol.byte());
    let background = match (byte(0), byte(1)) {
        (b'=', _) => Kind::Heading,
        (b'|' | b'!', _) | (b'{', b'|') => Kind::Field,
        (b'*' | b'#' | b':' | b';', _) => Kind::List,
        (b'[', b'[') if byte(line.len() - 1) == b']' => Kind::Link,
        _ => Kind::Prose,
    };
    let is_ref = move |at: usize| line.get(at).is_some_and(|symbol| symbol.cites());
    let mut template_kind = Kind::Template;
    let (mut templates, mut in_reference, mut in_comment) = (0u32, false, false);
    (0..line.len()).map(move |at| {
        let back = |steps: usize| at.wrapping_sub(steps);
        match byte(at) {
            b'<' if is_ref(at + 1) => in_reference = true,
            b'<' if byte(at + 1) == b'!' => in_comment = true,
            b'>' if byte(back(1)) == b'-' => in_comment = false,
            b'>' if byte(back(1)) == b'/' || (is_ref(back(1)) && byte(back(2)) == b'/') => in_reference = false,
            b'{' if byte(at + 1) == b'{' => {
                if templates == 0 {
                    template_kind = kind_of_template(&line[..at], &line[at + 2..]);
                }
                templates += 1;
            }
            b'}' if byte(back(1)) == b'}' => templates = templates.saturating_sub(1),
            _ => {}
        }
        if in_comment {
            Kind::Comment
        } else if in_reference {
            Kind::Reference
        } else if templates > 0 && (background != Kind::Field || template_kind == Kind::Reference) {
            template_kind
        } else {
            background
        }
    })
}

/// The opening braces lie between `before` and `inside`.
fn kind_of_template(before: &[Symbol], inside: &[Symbol]) -> Kind {
    let has = |symbols: &[Symbol], byte: u8| symbols.iter().any(|symbol| symbol.byte() == byte);
    let length = inside.iter().take(LONGEST_TAG).position(|symbol| symbol.byte() == b'}');
    // A bare template in the middle of a sentence is more often a dash or a space than a tag.
    let follows_sentence = before.last().is_some_and(|last| last.ends_sentence() || last.byte() == b'>');
    let is_dated =
        |tag: &[Symbol]| !before.is_empty() && has(tag, b'=') && tag.last().is_some_and(|last| last.is_year());
    match length.map(|length| &inside[..length]) {
        _ if inside.first().is_some_and(|name| name.cites()) => Kind::Reference,
        Some(tag) if is_dated(tag) || (follows_sentence && !has(tag, b'|')) => Kind::Tag,
        _ => Kind::Template,
    }
}

#[cfg(test)]
mod tests {
    use super::Kind::*;
    use super::*;
    use crate::text::Lexicon;

    fn of_words(line: &str) -> Vec<Kind> {
        let mut symbols = Vec::new();
        Lexicon::default().tokenize(line, &mut symbols);
        kinds(&symbols).zip(&symbols).filter(|(_, symbol)| symbol.is_word()).map(|(kind, _)| kind).collect()
    }

    #[test]
    fn markup_sets_the_kind() {
        assert_eq!(of_words("a<ref>{{b}}</ref> c"), [Prose, Reference, Reference, Reference, Prose]);
        assert_eq!(
            of_words("<ref name=x/> a {{b|{{c}}}} d"),
            [Reference, Reference, Reference, Prose, Template, Template, Prose]
        );
        assert_eq!(
            of_words("a.{{cn}} {{cn|date=May 2020}}{{Sfn|b|2001}}"),
            [Prose, Tag, Tag, Tag, Tag, Tag, Reference, Reference, Reference]
        );
        assert_eq!(of_words("{{a|date=2020}} 5{{nbsp}}km"), [Template, Template, Template, Prose, Template, Prose]);
        assert_eq!(of_words("* a <!-- b --> c"), [List, Comment, List]);
        assert_eq!(of_words("| a = {{b}}"), [Field, Field]);
        assert_eq!(of_words("[[a]]"), [Link]);
        assert_eq!(of_words("}} > a ]]"), [Prose]);
    }
}
