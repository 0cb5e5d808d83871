//! The texts of a page's revisions, with each distinct line stored once.

use serde::{Deserialize, Serialize};

use crate::intern::{Interner, Sequences};

/// Names a line in one [`Texts`]. Ids are dense, and equal exactly when the lines are.
pub type LineId = u32;

/// Names a text in one [`Texts`]. Two ids are equal exactly when the texts are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextId(pub(crate) u32);

/// Every text of a page. A text is its lines joined by `\n`, so the empty text has one empty line.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Texts {
    lines: Interner<String>,
    texts: Sequences,
}

impl Texts {
    /// Stores a whole text.
    pub fn add(&mut self, text: &str) -> TextId {
        let lines: Vec<LineId> = text.split('\n').map(|line| self.add_line(line)).collect();
        self.add_lines(&lines)
    }

    /// Stores one line, which holds no `\n`, for a reader that knows which lines changed.
    pub fn add_line(&mut self, line: &str) -> LineId {
        self.lines.intern(line)
    }

    /// Stores the text made of these lines.
    pub fn add_lines(&mut self, lines: &[LineId]) -> TextId {
        TextId(self.texts.intern(lines))
    }

    /// One line, without its `\n`.
    pub fn line(&self, line: LineId) -> &str {
        self.lines.get(line)
    }

    /// The lines of a text, in order.
    pub fn lines(&self, text: TextId) -> Vec<LineId> {
        self.texts.items(text.0)
    }

    /// Rebuilds a text.
    pub fn text(&self, text: TextId) -> String {
        self.lines(text).iter().map(|&line| self.line(line)).collect::<Vec<_>>().join("\n")
    }

    /// A text's length in UTF-8 bytes.
    pub fn size(&self, text: TextId) -> usize {
        self.texts.blocks(text.0).map(|lines| self.bytes(lines) + lines.len()).sum::<usize>().saturating_sub(1)
    }

    /// The bytes in these lines, without their line breaks.
    pub(crate) fn bytes(&self, lines: &[LineId]) -> usize {
        lines.iter().map(|&line| self.lines.len_of(line)).sum()
    }

    /// The bytes held in distinct lines, which is most of the memory in use.
    pub fn stored_bytes(&self) -> usize {
        self.lines.total_len()
    }

    pub(crate) fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.lines.is_whole(|line| !line.contains('\n')) && self.texts.is_whole(self.lines.len())
    }

    pub(super) fn has(&self, text: TextId) -> bool {
        (text.0 as usize) < self.texts.len()
    }
}

/// Copies texts out of one store, reading each of its lines once.
pub(super) struct Copier<'a> {
    from: &'a Texts,
    lines: Vec<Option<LineId>>,
}

impl<'a> Copier<'a> {
    pub fn new(from: &'a Texts) -> Self {
        Self { from, lines: vec![None; from.line_count()] }
    }

    pub fn copy(&mut self, text: TextId, to: &mut Texts) -> TextId {
        let mut lines = self.from.lines(text);
        for line in &mut lines {
            let old = *line;
            *line = *self.lines[old as usize].get_or_insert_with(|| to.add_line(self.from.line(old)));
        }
        to.add_lines(&lines)
    }
}
