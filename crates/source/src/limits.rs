//! Bounds on input. Each lies above anything that Wikipedia holds.

/// The XML of one revision, or of whatever stands between two. Wikipedia caps a text at 2 MiB, which escaping can
/// multiply by six.
pub const REVISION_BYTES: u64 = 16 << 20;

/// How deep XML elements nest. Exports reach five levels.
pub const NESTING: usize = 16;

/// Revisions of one page. Wikipedia's busiest noticeboard has about two million.
pub const REVISIONS: usize = 5_000_000;

/// Bytes in the distinct lines and summaries of one page. Lincoln's 885 MB of history has 7 MB.
pub const PAGE_BYTES: usize = 2000 << 20;

/// Unpacked bytes for each packed one. Long histories reach 1,000, and xz and 7z cannot pass about 7,000.
pub const PACKING_RATIO: u64 = 10_000;

/// Unpacked bytes that any file may have, whatever its ratio.
pub const FREE_UNPACKED_BYTES: u64 = 256 << 20;

/// Memory for unpacking xz and 7z, in KiB. The strongest presets need a little over 256 MiB.
pub const UNPACKER_KIB: u32 = 512 << 10;

/// Bytes in a user list or a trained model.
pub const WHOLE_FILE_BYTES: u64 = 64 << 20;

/// Bytes in one API reply. Wikipedia caps a result at 12 MiB before escaping it.
pub const REPLY_BYTES: u64 = 128 << 20;
