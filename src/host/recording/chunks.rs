//! The framing: a first line with the version, then checked chunks.
//!
//! A chunk's length has a checksum of its own, so a damaged length is not taken for a file that
//! was cut short. Each checksum covers all earlier chunks too, so none can be lost or moved.

use std::io::{self, ErrorKind, Write};

use crc32fast::Hasher;

use super::Unreadable;

pub const VERSION: u64 = 1;
const SIGNATURE: &str = "MASS recording ";
/// [`check_signature`] needs no more bytes than this.
pub const SIGNATURE_LENGTH: usize = SIGNATURE.len() + 20;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Setup = b'S',
    Progress = b'P',
    Ending = b'E',
}

pub struct ChunkWriter<W> {
    out: W,
    checksum: Hasher,
    /// A chunk goes out in one write, and the first line with the first chunk.
    buffer: Vec<u8>,
}

impl<W: Write> ChunkWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out, checksum: Hasher::new(), buffer: format!("{SIGNATURE}{VERSION}\n").into() }
    }

    pub fn write(&mut self, kind: Kind, content: &[u8]) -> io::Result<()> {
        let length = u32::try_from(content.len()).map_err(|_| ErrorKind::FileTooLarge)?;
        let [a, b, c, d] = length.to_le_bytes();
        for part in [&[kind as u8, a, b, c, d], content] {
            self.checksum.update(part);
            self.buffer.extend_from_slice(part);
            self.buffer.extend(self.checksum.clone().finalize().to_le_bytes());
        }
        let written = self.out.write_all(&self.buffer);
        self.buffer.clear();
        written
    }
}

/// A chunk's length does not fit in its four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a part of the recording is over the limit of 4 GiB")]
pub struct TooLarge;

impl ChunkWriter<Vec<u8>> {
    pub fn append(&mut self, kind: Kind, content: &[u8]) -> Result<(), TooLarge> {
        self.write(kind, content).map_err(|_| TooLarge)
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.out)
    }
}

/// Checks the first line, and returns what follows it.
pub fn check_signature(bytes: &[u8]) -> Result<&[u8], Unreadable> {
    let Some(rest) = bytes.strip_prefix(SIGNATURE.as_bytes()) else {
        return Err(match bytes {
            [] => Unreadable::Empty,
            _ if SIGNATURE.as_bytes().starts_with(bytes) => Unreadable::CutShort,
            _ => Unreadable::Foreign,
        });
    };
    let digits = rest.iter().take(19).take_while(|byte| byte.is_ascii_digit());
    let version = digits.clone().fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
    match (version, &rest[digits.count()..]) {
        (_, []) => Err(Unreadable::CutShort),
        (1..=VERSION, [b'\n', rest @ ..]) => Ok(rest),
        (1.., [b'\n', ..]) => Err(Unreadable::Newer(version)),
        _ => Err(Unreadable::Damaged { at: SIGNATURE.len(), fault: "is no version number" }),
    }
}

pub struct Chunk<'a> {
    /// Where in the file it starts.
    pub at: usize,
    pub kind: Kind,
    pub content: &'a [u8],
}

pub struct Chunks<'a> {
    rest: &'a [u8],
    file_length: usize,
    checksum: Hasher,
}

impl<'a> Chunks<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let rest = check_signature(bytes)?;
        Ok(Self { rest, file_length: bytes.len(), checksum: Hasher::new() })
    }

    /// `None` once there is no whole chunk left.
    pub fn next(&mut self) -> Result<Option<Chunk<'a>>, Unreadable> {
        let at = self.position();
        let Some(&[letter, a, b, c, d]) = self.checked(5)? else { return Ok(None) };
        let kind = [Kind::Setup, Kind::Progress, Kind::Ending]
            .into_iter()
            .find(|&kind| kind as u8 == letter)
            .ok_or(Unreadable::Damaged { at, fault: "is of no known kind" })?;
        let content = self.checked(u32::from_le_bytes([a, b, c, d]) as usize)?;
        Ok(content.map(|content| Chunk { at, kind, content }))
    }

    pub fn expect_no_more(&self) -> Result<(), Unreadable> {
        match self.rest {
            [] => Ok(()),
            _ => Err(Unreadable::Damaged { at: self.position(), fault: "lies after the end" }),
        }
    }

    fn position(&self) -> usize {
        self.file_length - self.rest.len()
    }

    /// The next `length` bytes, if they and their checksum are all there.
    fn checked(&mut self, length: usize) -> Result<Option<&'a [u8]>, Unreadable> {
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
