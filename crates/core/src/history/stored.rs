//! A history as bytes, for the browser's cache and for offline copies.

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
        // Ids index into tables unchecked by the format, so damage must be caught before it is decoded.
        match bytes.split_last_chunk() {
            Some((body, &checksum)) if crc32fast::hash(body) == u32::from_le_bytes(checksum) => match body {
                [FORMAT, history @ ..] => postcard::from_bytes(history).map_err(|_| StoredHistoryError::Damaged),
                [format, ..] => Err(StoredHistoryError::Format(*format)),
                [] => Err(StoredHistoryError::Damaged),
            },
            _ => Err(StoredHistoryError::Damaged),
        }
    }
}
