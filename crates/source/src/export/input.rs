//! Unpacks a file, and stops it from growing past the limits.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::rc::Rc;

use super::{ExportError, seven_zip};
use crate::limits;

/// Small enough to stay in the processor's cache beside the two texts being compared.
const BUFFER_BYTES: usize = 128 << 10;

const SEVEN_ZIP: &[u8] = b"7z\xBC\xAF\x27\x1C";

/// Counts the bytes taken from a file.
struct Counted<R> {
    file: R,
    count: Rc<Cell<u64>>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&read| self.count.set(self.count.get() + read as u64))
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// The unpacked bytes of a file.
pub(super) struct Input<'a> {
    unpacked: BufReader<Box<dyn Read + 'a>>,
    packed_bytes: Rc<Cell<u64>>,
    position: u64,
    /// Reading fails past this position. The XML parser would otherwise buffer a token of any length.
    allowed: u64,
}

fn read_magic(file: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut magic = Vec::new();
    file.take(SEVEN_ZIP.len() as u64).read_to_end(&mut magic)?;
    Ok(magic)
}

#[cfg(not(target_arch = "wasm32"))]
fn xz(file: impl BufRead) -> io::Result<impl Read> {
    use liblzma::stream::{CONCATENATED, Stream};
    let stream = Stream::new_stream_decoder(u64::from(limits::UNPACKER_KIB) << 10, CONCATENATED)?;
    Ok(liblzma::bufread::XzDecoder::new_stream(file, stream))
}

#[cfg(target_arch = "wasm32")]
#[expect(clippy::unnecessary_wraps, reason = "the native one can fail")]
fn xz(file: impl BufRead) -> io::Result<impl Read> {
    Ok(lzma_rust2::XzReader::new_mem_limit(file, true, limits::UNPACKER_KIB))
}

impl<'a> Input<'a> {
    pub fn open(mut file: impl Read + Seek + 'a) -> Result<Self, ExportError> {
        let magic = read_magic(&mut file)?;
        // A pipe with a name opens like a file, and cannot seek.
        if magic != SEVEN_ZIP || file.rewind().is_err() {
            return Self::from_stream(Cursor::new(magic).chain(file));
        }
        let count = Rc::default();
        Ok(Self::new(seven_zip::unpack(BufReader::new(Counted { file, count: Rc::clone(&count) }))?, count))
    }

    pub fn from_stream(mut stream: impl Read + 'a) -> Result<Self, ExportError> {
        let magic = read_magic(&mut stream)?;
        let count = Rc::default();
        let file: Box<dyn Read + 'a> =
            Box::new(Counted { file: Cursor::new(magic.clone()).chain(stream), count: Rc::clone(&count) });
        let unpacked: Box<dyn Read + 'a> = match magic.as_slice() {
            [0x1F, 0x8B, ..] => Box::new(flate2::read::MultiGzDecoder::new(file)),
            [b'B', b'Z', b'h', ..] => Box::new(bzip2::read::MultiBzDecoder::new(file)),
            b"\xFD7zXZ\0" => Box::new(xz(BufReader::new(file))?),
            SEVEN_ZIP => return Err(ExportError::Archive("a 7z archive cannot be read from a pipe")),
            [b'P', b'K', 3, 4, ..] => return Err(ExportError::Archive("this is a zip archive")),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => return Err(ExportError::Archive("this is a zstd file")),
            [] => return Err(ExportError::NotAnExport("the file is empty")),
            _ => file,
        };
        Ok(Self::new(unpacked, count))
    }

    fn new(unpacked: Box<dyn Read + 'a>, packed_bytes: Rc<Cell<u64>>) -> Self {
        // PowerShell's `>` and some editors save UTF-16.
        #[cfg(not(target_arch = "wasm32"))]
        let unpacked: Box<dyn Read + 'a> = Box::new(
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(unpacked),
        );
        let unpacked = BufReader::with_capacity(BUFFER_BYTES, unpacked);
        Self { unpacked, packed_bytes, position: 0, allowed: limits::REVISION_BYTES }
    }

    pub fn packed_bytes(&self) -> u64 {
        self.packed_bytes.get()
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Allows the bytes of one more revision.
    pub fn renew_allowance(&mut self) {
        self.allowed = self.position + limits::REVISION_BYTES;
    }

    #[cold]
    fn check_limits(&self) -> io::Result<()> {
        if self.position > self.allowed {
            Err(io::Error::other(ExportError::RevisionTooLarge))
        } else if self.position > limits::FREE_UNPACKED_BYTES
            && self.position / limits::PACKING_RATIO > self.packed_bytes()
        {
            Err(io::Error::other(ExportError::Bomb))
        } else {
            Ok(())
        }
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&read| self.consume(read))
    }
}

impl BufRead for Input<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.unpacked.buffer().is_empty() {
            self.check_limits()?;
        }
        self.unpacked.fill_buf()
    }

    #[inline]
    fn consume(&mut self, bytes: usize) {
        self.position += bytes as u64;
        self.unpacked.consume(bytes);
    }
}

/// The lines of any text file, unpacked and limited as an export is.
pub fn unpacked_lines<'a>(
    file: impl Read + Seek + 'a,
) -> Result<impl Iterator<Item = io::Result<String>> + 'a, ExportError> {
    let mut input = Input::open(file)?;
    Ok(std::iter::from_fn(move || {
        input.renew_allowance();
        input.by_ref().lines().next()
    }))
}
