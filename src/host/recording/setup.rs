//! The first chunk of a recording.

use super::chunks::Version;
use super::sources::Sources;
use super::wire::{Malformed, Reader, Writer};

/// All that is fixed before a run's first call. The fields are stored in this order.
#[derive(Clone)]
pub struct Setup {
    /// The release of `mass` that made the recording.
    pub release: String,
    pub sources: Sources,
    /// Argument 0, the program's name.
    pub name: Vec<u8>,
    /// The arguments from 1 on.
    pub arguments: Vec<Vec<u8>>,
    /// The program's own options: each flag without its `--`, and its value as it was typed.
    pub options: Vec<(String, Vec<u8>)>,
    pub seed: u64,
    /// The limit that `--fuel` set, if any.
    pub fuel: Option<u64>,
    pub max_depth: u64,
    pub max_memory: u64,
    /// Whether the run skipped its waits. If so, a replay skips them too.
    pub no_sleep: bool,
}

impl Setup {
    pub(super) fn write(&self, out: &mut Writer) {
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
        out.switch(self.no_sleep);
    }

    pub(super) fn read(reader: &mut Reader, version: Version) -> Result<Self, Malformed> {
        Ok(Self {
            release: reader.text()?,
            sources: Sources::read(reader, version)?,
            name: reader.bytes()?.into(),
            arguments: reader.list(|reader| Ok(reader.bytes()?.into()))?,
            options: reader.list(|reader| Ok((reader.text()?, reader.bytes()?.into())))?,
            seed: reader.number()?,
            fuel: reader.optional()?,
            max_depth: reader.number()?,
            max_memory: reader.number()?,
            no_sleep: reader.switch()?,
        })
    }
}
