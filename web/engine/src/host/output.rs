//! Output that the worker has not fetched yet.

use std::mem;

use mass::Stream;
use serde::{Serialize, Serializer};

use crate::boundary::variant_name;

/// Once so much output waits, the program does too.
const CAPACITY: usize = 64 << 10;

/// Consecutive output to one stream.
#[derive(Serialize)]
pub struct Chunk {
    #[serde(serialize_with = "stream_name")]
    pub stream: Stream,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

fn stream_name<S: Serializer>(stream: &Stream, serializer: S) -> Result<S::Ok, S::Error> {
    variant_name(stream).serialize(serializer)
}

pub struct Output {
    is_terminal: bool,
    chunks: Vec<Chunk>,
    length: usize,
}

impl Output {
    pub fn new(is_terminal: bool) -> Self {
        Self { is_terminal, chunks: Vec::new(), length: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.length >= CAPACITY
    }

    /// On a terminal both streams are one, and `\n` becomes `\r\n` as its driver would make it.
    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        let stream = if self.is_terminal { Stream::Output } else { stream };
        let chunk = match self.chunks.last_mut() {
            Some(last) if last.stream == stream => last,
            _ => self.chunks.push_mut(Chunk { stream, bytes: Vec::new() }),
        };
        self.length += bytes.len();
        for &byte in bytes {
            if byte == b'\n' && self.is_terminal {
                chunk.bytes.push(b'\r');
            }
            chunk.bytes.push(byte);
        }
    }

    pub fn take(&mut self) -> Vec<Chunk> {
        self.length = 0;
        mem::take(&mut self.chunks)
    }
}
