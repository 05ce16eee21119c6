//! Recordings as bytes: all that a run depends on, so that it can be run again.
//!
//! A run is deterministic, given its program, its settings and the answers of its host. So a
//! recording holds those and none of the output. [`RecordingWriter`] makes the bytes,
//! [`Recording`] reads them, and its [`Player`] is the host of a replay. Nothing here does any input
//! or output.
//!
//! `docs/recordings.md` is the format, and every release must read every earlier version of it.
//!
//! | file | its part of the format |
//! |---|---|
//! | `chunks` | the first line, and the chunks with their checksums |
//! | `wire` | the numbers, strings and lists inside a chunk |
//! | `setup`, `sources`, `notation_sources`, `c_sources` | the `S` chunk |
//! | `progress`, `answers` | the `P` chunks |
//! | `ending` | the `E` chunk |

mod answers;
#[cfg(feature = "c")]
mod c_sources;
mod chunks;
mod ending;
mod notation_sources;
mod player;
mod progress;
mod reader;
mod setup;
mod sources;
mod wire;
mod writer;

pub use self::chunks::Unreadable;
#[cfg(feature = "cli")]
pub use self::chunks::{SIGNATURE_LENGTH, TooLarge, check_signature};
pub use self::notation_sources::NotationSources;
pub use self::player::Player;
pub use self::reader::Recording;
pub use self::setup::Setup;
pub use self::sources::Sources;
pub use self::wire::{Reader, Writer};
pub use self::writer::RecordingWriter;
