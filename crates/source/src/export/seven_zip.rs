//! A 7z archive as a stream. `sevenz_rust2` only pushes data into a callback, which a reader that pauses cannot use,
//! so it reads the index and the one packed block is unpacked here.

use std::io::{self, Read, Seek, SeekFrom};

use crc32fast::Hasher;
use lzma_rust2::{Lzma2Reader, LzmaReader};
use sevenz_rust2::{Archive, EncoderMethod, Error, Password, SIGNATURE_HEADER_SIZE};

use super::ExportError;
use crate::limits;

const UNSUPPORTED: ExportError =
    ExportError::Archive("the 7z archive is encrypted, split into blocks or not packed with LZMA");

/// The archive's files, end to end.
pub(super) fn unpack<'a>(mut file: impl Read + Seek + 'a) -> Result<Box<dyn Read + 'a>, ExportError> {
    check_length(&mut file)?;
    let archive = Archive::read_with_memory_limit(&mut file, &Password::empty(), limits::UNPACKER_KIB as usize)
        .map_err(|error| match error {
            Error::MaxMemLimited { .. } => ExportError::UnpackerMemory,
            Error::PasswordRequired | Error::UnsupportedCompressionMethod(_) => UNSUPPORTED,
            _ => ExportError::Unreadable("the 7z archive's index is broken".to_owned()),
        })?;
    let [block] = archive.blocks.as_slice() else { return Err(UNSUPPORTED) };
    let [coder] = block.coders.as_slice() else { return Err(UNSUPPORTED) };
    file.seek(SeekFrom::Start(SIGNATURE_HEADER_SIZE.saturating_add(archive.pack_pos())))?;

    let size = block.get_unpack_size();
    // No match can reach back further than the data is long.
    let window = |declared: u64| match declared.min(size.max(4096)) {
        bytes if bytes >> 10 > limits::UNPACKER_KIB.into() => Err(ExportError::UnpackerMemory),
        bytes => Ok(bytes as u32),
    };
    let unpacked: Box<dyn Read + 'a> = match (coder.encoder_method_id(), coder.properties()) {
        (EncoderMethod::ID_COPY, _) => Box::new(file),
        (EncoderMethod::ID_LZMA, &[properties, a, b, c, d]) => {
            let window = window(u32::from_le_bytes([a, b, c, d]).into())?;
            Box::new(LzmaReader::new_with_props(file, size, properties, window, None)?)
        }
        (EncoderMethod::ID_LZMA2, &[bits @ ..=40]) => {
            Box::new(Lzma2Reader::new(file, window(u64::from(2 | bits & 1) << (bits / 2 + 11))?, None))
        }
        _ => return Err(UNSUPPORTED),
    };

    let mut entries = archive.files.iter().filter(|entry| entry.has_stream);
    let expected = entries.try_fold(Hasher::new(), |mut whole, entry| {
        whole.combine(&Hasher::new_with_initial_len(entry.crc as u32, entry.size.min(size)));
        entry.has_crc.then_some(whole)
    });
    Ok(Box::new(Checked {
        unpacked: unpacked.take(size),
        found: Hasher::new(),
        expected: expected.map(Hasher::finalize),
    }))
}

/// The index is at the end, so a broken-off download would otherwise be reported as a broken index.
fn check_length(file: &mut (impl Read + Seek)) -> Result<(), ExportError> {
    let mut header = [0; SIGNATURE_HEADER_SIZE as usize];
    file.read_exact(&mut header)?;
    let field = |at: usize| u64::from_le_bytes(header[at..at + 8].try_into().expect("eight bytes"));
    if file.seek(SeekFrom::End(0))? - SIGNATURE_HEADER_SIZE < field(12).saturating_add(field(20)) {
        return Err(ExportError::Truncated);
    }
    Ok(file.rewind()?)
}

struct Checked<R> {
    unpacked: R,
    found: Hasher,
    expected: Option<u32>,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.unpacked.read(buffer)?;
        self.found.update(&buffer[..read]);
        if read == 0 && !buffer.is_empty() && self.expected.is_some_and(|crc| crc != self.found.clone().finalize()) {
            return Err(io::Error::other("the 7z checksum does not match"));
        }
        Ok(read)
    }
}
