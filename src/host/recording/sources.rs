//! The program of a recording, in either language. The language decides the format's version.

#[cfg(feature = "c")]
use std::sync::Arc;

#[cfg(feature = "c")]
use super::c_sources;
use super::chunks::Version;
use super::notation_sources::NotationSources;
use super::wire::{Malformed, Reader, Writer};
#[cfg(feature = "c")]
use crate::source::CInputs;

/// All that a program needs to compile again, without any of its files.
#[derive(Clone)]
pub enum Sources {
    Notation(NotationSources),
    #[cfg(feature = "c")]
    C(Arc<CInputs>),
}

impl Sources {
    pub(super) fn version(&self) -> Version {
        match self {
            Self::Notation(_) => Version::Notation,
            #[cfg(feature = "c")]
            Self::C(_) => Version::C,
        }
    }

    pub(super) fn write(&self, out: &mut Writer) {
        match self {
            Self::Notation(sources) => sources.write(out),
            #[cfg(feature = "c")]
            Self::C(inputs) => c_sources::write(inputs, out),
        }
    }

    pub(super) fn read(reader: &mut Reader, version: Version) -> Result<Self, Malformed> {
        match version {
            Version::Notation => NotationSources::read(reader).map(Self::Notation),
            #[cfg(feature = "c")]
            Version::C => c_sources::read(reader).map(Arc::new).map(Self::C),
        }
    }
}
