//! What the three kinds of chunk hold, and in which order.

use crc32fast::Hasher;

use super::sources::Sources;
use super::wire::{Malformed, Reader, Writer, narrow};
use crate::host::Shutdown;

/// All that is fixed before the first call.
pub struct Setup {
    /// The release that made the recording.
    pub release: String,
    pub sources: Sources,
    /// Argument 0.
    pub name: Vec<u8>,
    pub arguments: Vec<Vec<u8>>,
    pub options: Vec<(String, Vec<u8>)>,
    pub seed: u64,
    pub fuel: Option<u64>,
    pub max_depth: u64,
    pub max_memory: u64,
    pub no_sleep: bool,
}

impl Setup {
    pub fn write(&self, out: &mut Writer) {
        out.bytes(&self.release);
        self.sources.write(out);
        out.bytes(&self.name);
        out.list(self.arguments.iter(), Writer::bytes);
        out.list(self.options.iter(), |out, (flag, value)| {
            out.bytes(flag);
            out.bytes(value);
        });
        out.number(self.seed);
        out.optional(self.fuel);
        out.number(self.max_depth);
        out.number(self.max_memory);
        out.number(self.no_sleep.into());
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self {
            release: reader.text()?,
            sources: Sources::read(reader)?,
            name: reader.bytes()?.into(),
            arguments: reader.list(|it| Ok(it.bytes()?.into()))?,
            options: reader.list(|it| Ok((it.text()?, it.bytes()?.into())))?,
            seed: reader.number()?,
            fuel: reader.optional()?,
            max_depth: reader.number()?,
            max_memory: reader.number()?,
            no_sleep: reader.switch()?,
        })
    }
}

/// How far a run has got: up to the next call or the next host call, whichever comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// The writes and questions that the host has completed.
    pub host_calls: u64,
    /// Not known in the middle of a host call, and not needed there.
    pub calls: Option<u64>,
}

impl Progress {
    pub const NONE: Self = Self { host_calls: 0, calls: Some(0) };

    pub fn write(self, out: &mut Writer) {
        out.number(self.host_calls);
        out.optional(self.calls);
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self { host_calls: reader.number()?, calls: reader.optional()? })
    }
}

/// How a run ended. The last output can fail after the program has ended, so both may be there.
pub struct Ending {
    /// The status with which the program ended, if it did.
    pub status: Option<u8>,
    /// Of all the output.
    pub digest: u32,
    /// What stopped the run from outside.
    pub stop: Option<Shutdown>,
}

impl Ending {
    pub fn write(&self, out: &mut Writer) {
        out.optional(self.status.map(u64::from));
        out.number(self.digest.into());
        match &self.stop {
            None => out.number(0),
            Some(Shutdown::Interrupted) => out.number(1),
            Some(Shutdown::Terminated(signal)) => {
                out.number(2);
                out.number((*signal).into());
            }
            Some(Shutdown::HungUp) => out.number(3),
            Some(Shutdown::PipeClosed) => out.number(4),
            Some(Shutdown::Failed(message)) => {
                out.number(5);
                out.bytes(message);
            }
        }
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let status = reader.optional()?.map(narrow).transpose()?;
        let digest = narrow(reader.number()?)?;
        let stop = match reader.number()? {
            0 => None,
            1 => Some(Shutdown::Interrupted),
            2 => match reader.number()? {
                signal @ 1..128 => Some(Shutdown::Terminated(signal as u8)),
                _ => return Err(Malformed),
            },
            3 => Some(Shutdown::HungUp),
            4 => Some(Shutdown::PipeClosed),
            5 => Some(Shutdown::Failed(reader.text()?)),
            _ => return Err(Malformed),
        };
        Ok(Self { status, digest, stop })
    }
}

/// What a run has done with its host, in brief. A replay that does otherwise is found out by it.
#[derive(Clone, Default)]
pub struct Tally {
    pub host_calls: u64,
    output: Hasher,
}

impl Tally {
    pub fn count_write(&mut self, bytes: &[u8]) {
        self.host_calls += 1;
        self.output.update(bytes);
    }

    pub fn digest(&self) -> u32 {
        self.output.clone().finalize()
    }
}
