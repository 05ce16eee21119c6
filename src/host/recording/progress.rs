//! How far a run has got, and what it has done on the way.

use crc32fast::Hasher;

use super::wire::{Malformed, Reader, Writer};

/// A point in a run. A replay goes up to the first call or host call beyond these counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// The writes and questions that the host has completed.
    pub host_calls: u64,
    /// The calls of `f`. In the middle of a host call this is not known, and the other count is
    /// enough to stop a replay there.
    pub calls: Option<u64>,
}

impl Progress {
    /// The point before the first call.
    pub const START: Self = Self { host_calls: 0, calls: Some(0) };

    pub fn write(self, out: &mut Writer) {
        out.number(self.host_calls);
        out.optional(self.calls);
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self { host_calls: reader.number()?, calls: reader.optional()? })
    }
}

/// What a run has done with its host, in brief. A replay that goes another way has another tally.
#[derive(Clone, Default)]
pub struct Tally {
    host_calls: u64,
    /// This has seen all the output, of both streams.
    output: Hasher,
}

impl Tally {
    pub(super) fn count_write(&mut self, bytes: &[u8]) {
        self.host_calls += 1;
        self.output.update(bytes);
    }

    pub(super) fn count_answer(&mut self) {
        self.host_calls += 1;
    }

    /// The writes and questions that the host has completed.
    pub(super) fn host_calls(&self) -> u64 {
        self.host_calls
    }

    /// The CRC-32 of the output so far.
    pub(super) fn digest(&self) -> u32 {
        self.output.clone().finalize()
    }
}
