//! A file that stays in JavaScript's hands, so that its size does not count against the module's memory.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::Uint8Array;
use revtrust_source::export::{ExportError, ExportReader};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A file of any size, read a piece at a time.
    #[wasm_bindgen(typescript_type = "{ size: number; read(start: number, length: number): Uint8Array }")]
    pub type ByteSource;

    #[wasm_bindgen(method, getter)]
    fn size(this: &ByteSource) -> f64;

    #[wasm_bindgen(method, catch)]
    fn read(this: &ByteSource, start: f64, length: usize) -> Result<Uint8Array, js_sys::Error>;
}

impl ByteSource {
    /// Opens a plain, gzip, bzip2, xz or 7z export.
    pub(crate) fn open(self) -> Result<ExportReader<'static>, ExportError> {
        ExportReader::open(Cursor { source: self, position: 0 })
    }
}

struct Cursor {
    source: ByteSource,
    position: u64,
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let unreadable = |error: js_sys::Error| io::Error::other(String::from(error.message()));
        let piece = self.source.read(self.position as f64, buffer.len()).map_err(unreadable)?;
        let length = piece.length() as usize;
        piece.copy_to(&mut buffer[..length]);
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => (self.source.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
