//! Turns tokens into integers, so that diffs never touch strings.

use super::segment::{chunks, is_break, is_unspaced, is_word, split_chunk};
use crate::common_ends::common_ends;
use crate::intern::{Interner, Slices};

/// A token's spelling. The low bits hold what the matcher asks about it, which saves a look-up for each token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub(crate) struct Symbol(u32);

const WEIGHT_BITS: u32 = 0b1111;
const ROLE_BITS: u32 = 0b11_0000;
const STOP: u32 = 0b01_0000;
const CITATION: u32 = 0b10_0000;
const YEAR: u32 = 0b11_0000;
const ID_SHIFT: u32 = 6;
/// Ids below this are the ASCII characters themselves.
const FIRST_INTERNED: u32 = 128;
/// Under half of the ids, since it is checked only after each text.
pub(crate) const MOST_SPELLINGS: usize = 30_000_000;

impl Symbol {
    pub const NEWLINE: Self = Self::ascii(b'\n');

    const fn ascii(byte: u8) -> Self {
        let stop = if matches!(byte, b'.' | b'!' | b'?') { STOP } else { 0 };
        Self((byte as u32) << ID_SHIFT | stop | byte.is_ascii_alphanumeric() as u32)
    }

    fn interned(id: u32, token: &str) -> Self {
        let letters = token.chars().map(|letter| if is_unspaced(letter) { 2 } else { 1 }).sum::<u32>();
        let weight = if is_word(token) { letters.min(WEIGHT_BITS) } else { 0 };
        Self((id + FIRST_INTERNED) << ID_SHIFT | role(token) | weight)
    }

    /// The token's one ASCII character, or 0.
    pub fn byte(self) -> u8 {
        let id = self.0 >> ID_SHIFT;
        if id < FIRST_INTERNED { id as u8 } else { 0 }
    }

    /// How unlikely the token is to recur by chance. In any language common words are short, so this is its length.
    pub fn weight(self) -> u32 {
        self.0 & WEIGHT_BITS
    }

    pub fn is_word(self) -> bool {
        self.weight() > 0
    }

    pub fn ends_sentence(self) -> bool {
        self.0 & ROLE_BITS == STOP
    }

    /// Whether it names the reference tag, or a template for short citations.
    pub fn cites(self) -> bool {
        self.0 & ROLE_BITS == CITATION
    }

    pub fn is_year(self) -> bool {
        self.0 & ROLE_BITS == YEAR
    }

    /// A position for tables with a row for each spelling.
    pub fn index(self) -> usize {
        (self.0 >> ID_SHIFT) as usize
    }
}

impl From<Symbol> for u32 {
    fn from(symbol: Symbol) -> Self {
        symbol.0
    }
}

pub(crate) fn count_words(symbols: &[Symbol]) -> u32 {
    symbols.iter().map(|symbol| u32::from(symbol.is_word())).sum()
}

/// The summed [`Symbol::weight`].
pub(crate) fn evidence(symbols: &[Symbol]) -> u32 {
    symbols.iter().map(|symbol| symbol.weight()).sum()
}

fn role(token: &str) -> u32 {
    let is_named = |name: &&str| token.eq_ignore_ascii_case(name);
    if token.starts_with(['。', '！', '？', '।', '؟', '۔', '។', '။', '።']) {
        STOP
    } else if ["ref", "sfn", "sfnp", "sfnm", "harv", "harvnb", "harvp"].iter().any(is_named) {
        CITATION
    } else if token.len() == 4 && token.bytes().all(|byte| byte.is_ascii_digit()) {
        YEAR
    } else {
        0
    }
}

/// The spellings met in one page.
#[derive(Debug, Default)]
pub(crate) struct Lexicon {
    spellings: Interner<String>,
    symbols: Vec<Symbol>,
    /// Segmenting is slow and an edited line repeats nearly all of its chunks, so each chunk is split once.
    chunks: Interner<String>,
    chunk_symbols: Slices<Vec<Symbol>>,
}

impl Lexicon {
    /// With room for the spellings that a small page of this size has. Growing would be much of such a page's cost.
    pub fn for_bytes(bytes: usize) -> Self {
        let (mut lexicon, spellings) = (Self::default(), (bytes / 16).min(1024));
        lexicon.spellings.reserve(spellings);
        lexicon.symbols.reserve(spellings);
        lexicon.chunks.reserve(spellings / 2);
        lexicon
    }

    /// Appends one symbol for each of the text's [`tokens`](super::tokens).
    pub fn tokenize(&mut self, text: &str, symbols: &mut Vec<Symbol>) {
        for chunk in chunks(text) {
            if matches!(chunk.as_bytes(), [b'!'..=b'~']) || chunk.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                symbols.push(self.symbol(chunk));
                continue;
            }
            let id = self.chunks.intern(chunk);
            if id as usize == self.chunk_symbols.len() {
                let start = symbols.len();
                symbols.extend(split_chunk(chunk).map(|token| self.symbol(token)));
                self.chunk_symbols.push(&symbols[start..]);
            } else {
                symbols.extend(self.chunk_symbols.get(id).iter().copied());
            }
        }
    }

    /// The same for a text that may be an edited form of `known`, whose symbols are taken over for the ends they share.
    pub fn retokenize(&mut self, text: &str, (known, known_symbols): (&str, &[Symbol]), symbols: &mut Vec<Symbol>) {
        let bytes = text.as_bytes();
        let (prefix, suffix) = common_ends(bytes, known.as_bytes());
        let prefix = bytes[..prefix].iter().rposition(|&byte| is_break(byte)).unwrap_or(0);
        let suffix = suffix - bytes[bytes.len() - suffix..].iter().position(|&byte| is_break(byte)).unwrap_or(suffix);
        // Counting the tokens of the changed part and of the shorter end gives those of the longer.
        let changed = &known[prefix..known.len() - suffix];
        if changed.len() >= prefix.max(suffix) {
            return self.tokenize(text, symbols);
        }
        let mut count = |part: &str| {
            let start = symbols.len();
            self.tokenize(part, symbols);
            symbols.drain(start..).len()
        };
        let shared = known_symbols.len() - count(changed);
        let leading =
            if prefix <= suffix { count(&text[..prefix]) } else { shared - count(&text[text.len() - suffix..]) };
        symbols.extend_from_slice(&known_symbols[..leading]);
        self.tokenize(&text[prefix..text.len() - suffix], symbols);
        symbols.extend_from_slice(&known_symbols[known_symbols.len() - (shared - leading)..]);
    }

    #[inline]
    pub fn symbol(&mut self, token: &str) -> Symbol {
        if let &[byte] = token.as_bytes() {
            return Symbol::ascii(byte);
        }
        let id = self.spellings.intern(token);
        if id as usize == self.symbols.len() {
            self.symbols.push(Symbol::interned(id, token));
        }
        self.symbols[id as usize]
    }

    pub fn spellings(&self) -> usize {
        self.symbols.len()
    }

    pub fn spelling(&self, symbol: Symbol) -> &str {
        static ASCII: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| ('\0'..='\x7F').collect());
        let id = symbol.0 >> ID_SHIFT;
        match id.checked_sub(FIRST_INTERNED) {
            Some(interned) => self.spellings.get(interned),
            None => &ASCII[id as usize..=id as usize],
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;
    use crate::text::{AWKWARD_TEXT, tokens};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn an_edited_line_gets_the_symbols_of_its_tokens(parts in [AWKWARD_TEXT; 4]) {
            let [known, text] = [1, 2].map(|middle| format!("{}{}{}", parts[0], parts[middle], parts[3]));
            let (mut lexicon, mut known_symbols, mut symbols) = (Lexicon::default(), Vec::new(), Vec::new());
            lexicon.tokenize(&known, &mut known_symbols);
            lexicon.retokenize(&text, (&known, &known_symbols), &mut symbols);
            let spelt: Vec<&str> = symbols.iter().map(|&symbol| lexicon.spelling(symbol)).collect();
            prop_assert_eq!(spelt, tokens(&text).map(|(_, token)| token).collect::<Vec<_>>());
        }
    }
}
