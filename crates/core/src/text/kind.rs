//! What part of an article a token belongs to.

use super::Symbol;

/// A kind of wikitext. Editors replace each at a different rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Running text.
    Prose,
    /// Inside `<ref>`.
    Reference,
    /// Inside a template that opens on the same line.
    Template,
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
    let is_ref = move |at: usize| line.get(at) == Some(&Symbol::REF);
    let (mut templates, mut in_reference, mut in_comment) = (0u32, false, false);
    (0..line.len()).map(move |at| {
        let back = |steps: usize| at.wrapping_sub(steps);
        match byte(at) {
            b'<' if is_ref(at + 1) => in_reference = true,
            b'<' if byte(at + 1) == b'!' => in_comment = true,
            b'>' if byte(back(1)) == b'-' => in_comment = false,
            b'>' if byte(back(1)) == b'/' || (is_ref(back(1)) && byte(back(2)) == b'/') => in_reference = false,
            b'{' if byte(at + 1) == b'{' => templates += 1,
            b'}' if byte(back(1)) == b'}' => templates = templates.saturating_sub(1),
            _ => {}
        }
        if in_comment {
            Kind::Comment
        } else if in_reference {
            Kind::Reference
        } else if templates > 0 && background != Kind::Field {
            Kind::Template
        } else {
            background
        }
    })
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
        assert_eq!(of_words("* a <!-- b --> c"), [List, Comment, List]);
        assert_eq!(of_words("| a = {{b}}"), [Field, Field]);
        assert_eq!(of_words("[[a]]"), [Link]);
        assert_eq!(of_words("}} > a ]]"), [Prose]);
    }
}
