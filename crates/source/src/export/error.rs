//! Why a file cannot be read as an export.

use std::io;

use crate::limits;

/// Why a file cannot be read as an export. The messages follow the file's name and a colon.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The file is something else.
    #[error("not a MediaWiki XML export: {0}")]
    NotAnExport(&'static str),
    /// The export is well formed, with nothing in it.
    #[error("the export holds no revisions; check the title that was given to Special:Export")]
    NoPages,
    /// The file stops early.
    #[error("the file is truncated: it ends before the export does; download it again")]
    Truncated,
    /// The XML is broken, or lacks something that every export has.
    #[error("the export is damaged near byte {position} of its XML: {problem}")]
    Malformed {
        /// Where, after unpacking.
        position: u64,
        /// What is wrong.
        problem: String,
    },
    /// The text is in another encoding.
    #[error("the file is not valid UTF-8 near byte {0} of its XML; save it as UTF-8, as the wiki gave it")]
    NotUtf8(u64),
    /// The file declares a document type, where entities could be defined.
    #[error("the file has a DOCTYPE declaration, which exports never have; XML entities are not expanded")]
    Doctype,
    /// The archive is of a kind that is not unpacked here.
    #[error("{0}; unpack it first")]
    Archive(&'static str),
    /// See [`limits::REVISION_BYTES`].
    #[error("one revision or element passes the limit of {} MiB", limits::REVISION_BYTES >> 20)]
    RevisionTooLarge,
    /// See [`limits::NESTING`].
    #[error("elements nest deeper than the limit of {}", limits::NESTING)]
    TooDeep,
    /// See [`limits::REVISIONS`].
    #[error("a page passes the limit of {} revisions", limits::REVISIONS)]
    TooManyRevisions,
    /// See [`limits::PAGE_BYTES`].
    #[error("a page passes the limit of {} MiB of distinct text", limits::PAGE_BYTES >> 20)]
    PageTooLarge,
    /// See [`limits::PACKING_RATIO`].
    #[error("the file unpacks to more than the limit of {} times its size", limits::PACKING_RATIO)]
    Bomb,
    /// See [`limits::UNPACKER_KIB`].
    #[error("unpacking the file needs more memory than the limit of {} MiB", limits::UNPACKER_KIB >> 10)]
    UnpackerMemory,
    /// Reading or unpacking failed.
    #[error("the file is damaged or unreadable: {0}")]
    Unreadable(String),
}

impl From<&io::Error> for ExportError {
    fn from(error: &io::Error) -> Self {
        #[cfg(not(target_arch = "wasm32"))]
        if error.get_ref().and_then(|inner| inner.downcast_ref()) == Some(&liblzma::stream::Error::MemLimit) {
            return Self::UnpackerMemory;
        }
        match (error.get_ref().and_then(|inner| inner.downcast_ref()), error.kind()) {
            (Some(Self::Bomb), _) => Self::Bomb,
            (Some(Self::RevisionTooLarge), _) => Self::RevisionTooLarge,
            (_, io::ErrorKind::UnexpectedEof) => Self::Truncated,
            (_, io::ErrorKind::OutOfMemory) => Self::UnpackerMemory,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

impl From<io::Error> for ExportError {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}
