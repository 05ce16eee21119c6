//! The last chunk of a recording.

use super::wire::{Malformed, Reader, Writer, narrow};
use crate::host::shutdown::Shutdown;

// The numbers that stand in the format for what stopped a run.
const NOT_STOPPED: u64 = 0;
const INTERRUPTED: u64 = 1;
const TERMINATED: u64 = 2;
const HUNG_UP: u64 = 3;
const PIPE_CLOSED: u64 = 4;
const FAILED: u64 = 5;

/// How a run ended. Its last output can fail after the program has ended, so a run may have both a
/// status and a stop.
pub struct Ending {
    /// The status with which the program exited or faulted, if it did.
    pub status: Option<u8>,
    /// The CRC-32 of all the output.
    pub digest: u32,
    /// What stopped the run from outside, if anything did.
    pub stop: Option<Shutdown>,
}

impl Ending {
    pub(super) fn write(&self, out: &mut Writer) {
        out.optional(self.status.map(u64::from));
        out.number(self.digest.into());
        match &self.stop {
            None => out.number(NOT_STOPPED),
            Some(Shutdown::Interrupted) => out.number(INTERRUPTED),
            Some(Shutdown::Terminated(signal)) => {
                out.number(TERMINATED);
                out.number((*signal).into());
            }
            Some(Shutdown::HungUp) => out.number(HUNG_UP),
            Some(Shutdown::PipeClosed) => out.number(PIPE_CLOSED),
            Some(Shutdown::Failed(message)) => {
                out.number(FAILED);
                out.bytes(message);
            }
        }
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let status = reader.optional()?.map(narrow).transpose()?;
        let digest = narrow(reader.number()?)?;
        let stop = match reader.number()? {
            NOT_STOPPED => None,
            INTERRUPTED => Some(Shutdown::Interrupted),
            TERMINATED => Some(Shutdown::Terminated(read_signal(reader)?)),
            HUNG_UP => Some(Shutdown::HungUp),
            PIPE_CLOSED => Some(Shutdown::PipeClosed),
            FAILED => Some(Shutdown::Failed(reader.text()?)),
            _ => return Err(Malformed),
        };
        Ok(Self { status, digest, stop })
    }
}

/// A replay exits with 128 plus the signal's number, and that must fit in a byte.
fn read_signal(reader: &mut Reader) -> Result<u8, Malformed> {
    match reader.number()? {
        signal @ 1..128 => narrow(signal),
        _ => Err(Malformed),
    }
}
