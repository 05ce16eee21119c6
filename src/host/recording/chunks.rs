//! The framing of a recording: a first line with the version, then chunks with checksums.
//!
//! ```text
//! MASS recording 1\n   kind length checksum   content checksum   kind length checksum   …
//!                      └─ header ─┘
//! ```
//!
//! A header has a checksum of its own, so a damaged length is not taken for a file that was cut
//! short. Each checksum covers all the earlier chunks too, so none can be lost or moved unnoticed.

use std::mem;

use crc32fast::Hasher;

const LATEST_VERSION: u64 = 2;
const SIGNATURE: &str = "MASS recording ";
/// Any number of this many digits fits in 64 bits.
const MAX_VERSION_DIGITS: usize = 19;
/// The longest that a first line can be. [`check_signature`] needs no more bytes than this.
#[cfg(feature = "cli")]
pub const SIGNATURE_LENGTH: usize = SIGNATURE.len() + MAX_VERSION_DIGITS + 1;
/// A header is one byte for the kind and four for the length.
const HEADER_LENGTH: usize = 5;

/// The versions of the format differ only in how they store the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Notation = 1,
    #[cfg(feature = "c")]
    C = 2,
}

/// Why some bytes are no recording that can be opened. Each completes a sentence about the file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is empty")]
    Empty,
    #[error("is not a MASS recording, or its first bytes are damaged")]
    Foreign,
    #[error(
        "is a recording of version {0}, from a newer mass; this one reads up to {LATEST_VERSION}"
    )]
    Newer(u64),
    #[cfg(not(feature = "c"))]
    #[error("is a recording of a C program, and this mass was built without the feature `c`")]
    NeedsC,
    #[error("is damaged: the part at byte {at} {fault}")]
    Damaged { at: usize, fault: &'static str },
    #[error("is cut short before the end of its program, so there is nothing to replay")]
    CutShort,
}

/// A chunk cannot be written, since its length does not fit in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a part of the recording is over the limit of 4 GiB")]
pub struct TooLarge;

/// What a chunk holds, with the letter that says so in the file.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Setup = b'S',
    Progress = b'P',
    Ending = b'E',
}

impl Kind {
    fn from_letter(letter: u8) -> Option<Self> {
        [Self::Setup, Self::Progress, Self::Ending].into_iter().find(|&kind| kind as u8 == letter)
    }
}

/// Frames chunks, after the first line.
#[derive(Clone)]
pub struct ChunkWriter {
    /// The bytes that have not been taken yet.
    bytes: Vec<u8>,
    /// This has seen every header and content so far.
    checksum: Hasher,
}

impl ChunkWriter {
    pub fn new(version: Version) -> Self {
        Self { bytes: format!("{SIGNATURE}{}\n", version as u8).into(), checksum: Hasher::new() }
    }

    /// Appends a whole chunk, or else nothing.
    pub fn write(&mut self, kind: Kind, content: &[u8]) -> Result<(), TooLarge> {
        let length = u32::try_from(content.len()).map_err(|_| TooLarge)?;
        let mut header = [kind as u8; HEADER_LENGTH];
        header[1..].copy_from_slice(&length.to_le_bytes());
        self.write_with_checksum(&header);
        self.write_with_checksum(content);
        Ok(())
    }

    fn write_with_checksum(&mut self, part: &[u8]) {
        self.checksum.update(part);
        self.bytes.extend_from_slice(part);
        self.bytes.extend(self.checksum.clone().finalize().to_le_bytes());
    }

    /// Takes the bytes that were written since the last time.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        mem::take(&mut self.bytes)
    }
}

/// Checks the first line of a recording, and returns its version and what follows it.
pub fn check_signature(bytes: &[u8]) -> Result<(Version, &[u8]), Unreadable> {
    let Some(rest) = bytes.strip_prefix(SIGNATURE.as_bytes()) else {
        return Err(match bytes {
            [] => Unreadable::Empty,
            _ if SIGNATURE.as_bytes().starts_with(bytes) => Unreadable::CutShort,
            _ => Unreadable::Foreign,
        });
    };
    let digit_count =
        rest.iter().take(MAX_VERSION_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, after_digits) = rest.split_at(digit_count);
    let version = digits.iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
    match after_digits {
        [] => Err(Unreadable::CutShort),
        [b'\n', ..] if version > LATEST_VERSION => Err(Unreadable::Newer(version)),
        [b'\n', chunks @ ..] if version == 1 => Ok((Version::Notation, chunks)),
        #[cfg(feature = "c")]
        [b'\n', chunks @ ..] if version == 2 => Ok((Version::C, chunks)),
        #[cfg(not(feature = "c"))]
        [b'\n', ..] if version == 2 => Err(Unreadable::NeedsC),
        _ => Err(Unreadable::Damaged { at: SIGNATURE.len(), fault: "is no version number" }),
    }
}

/// A whole chunk whose checksums are right.
pub struct Chunk<'a> {
    /// The offset of its header in the file.
    pub at: usize,
    pub kind: Kind,
    pub content: &'a [u8],
}

/// Takes a recording apart into its chunks.
pub struct ChunkReader<'a> {
    pub version: Version,
    rest: &'a [u8],
    file_length: usize,
    /// This has seen every header and content so far.
    checksum: Hasher,
}

impl<'a> ChunkReader<'a> {
    /// Checks the first line, and stands before the first chunk.
    pub fn new(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let (version, rest) = check_signature(bytes)?;
        Ok(Self { version, rest, file_length: bytes.len(), checksum: Hasher::new() })
    }

    /// The next chunk, or `None` once there is no whole one left.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk<'a>>, Unreadable> {
        let at = self.position();
        let header =
            self.take_checked(HEADER_LENGTH)?.and_then(<[u8]>::first_chunk::<HEADER_LENGTH>);
        let Some(&[letter, length @ ..]) = header else { return Ok(None) };
        let Some(kind) = Kind::from_letter(letter) else {
            return Err(Unreadable::Damaged { at, fault: "is of no known kind" });
        };
        let content = self.take_checked(u32::from_le_bytes(length) as usize)?;
        Ok(content.map(|content| Chunk { at, kind, content }))
    }

    /// Checks that nothing follows the chunks that were read.
    pub fn expect_end(&self) -> Result<(), Unreadable> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(Unreadable::Damaged { at: self.position(), fault: "lies after the end" })
        }
    }

    fn position(&self) -> usize {
        self.file_length - self.rest.len()
    }

    /// The next `length` bytes, if they and their checksum are all there.
    fn take_checked(&mut self, length: usize) -> Result<Option<&'a [u8]>, Unreadable> {
        let Some((part, rest)) = self.rest.split_at_checked(length) else { return Ok(None) };
        let Some((&checksum, rest)) = rest.split_first_chunk() else { return Ok(None) };
        self.checksum.update(part);
        if self.checksum.clone().finalize() != u32::from_le_bytes(checksum) {
            return Err(Unreadable::Damaged { at: self.position(), fault: "fails its checksum" });
        }
        self.rest = rest;
        Ok(Some(part))
    }
}
