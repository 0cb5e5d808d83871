//! A history as bytes, for the browser's cache and for offline copies.

use foldhash::HashMap;

use super::History;

/// The first byte of a stored history. Raise it with any change to the fields of [`History`].
const FORMAT: u8 = 1;

/// Why stored bytes are not a history.
#[derive(Debug, thiserror::Error)]
pub enum StoredHistoryError {
    /// Another release wrote them.
    #[error("the stored history has format {0}, and this release reads format {FORMAT}")]
    Format(u8),
    /// They are cut short or changed.
    #[error("the stored history is damaged")]
    Damaged,
}

impl History {
    /// Serialises the history compactly.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = postcard::to_extend(self, vec![FORMAT]).expect("a history holds only plain data");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`History::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StoredHistoryError> {
        match bytes.split_last_chunk() {
            Some((body, &checksum)) if crc32fast::hash(body) == u32::from_le_bytes(checksum) => match body {
                [FORMAT, history @ ..] => {
                    postcard::from_bytes(history).ok().filter(Self::is_whole).ok_or(StoredHistoryError::Damaged)
                }
                [format, ..] => Err(StoredHistoryError::Format(*format)),
                [] => Err(StoredHistoryError::Damaged),
            },
            _ => Err(StoredHistoryError::Damaged),
        }
    }

    /// Ids index into tables, and a right checksum does not show that this program wrote them.
    fn is_whole(&self) -> bool {
        let Self { authors, texts, revisions, .. } = self;
        let positions: HashMap<_, _> = revisions.iter().enumerate().map(|(at, it)| (it.id, at)).collect();
        authors.is_whole()
            && texts.is_whole()
            && positions.len() == revisions.len()
            && revisions.is_sorted_by_key(|it| (it.timestamp, it.id))
            && revisions
                .iter()
                .all(|it| it.author.index() < authors.len() && it.text.id().is_none_or(|id| texts.has(id)))
    }
}
