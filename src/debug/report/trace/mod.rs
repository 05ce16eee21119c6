//! A run as lines of text or of JSON, one for each event.

mod entry;
mod filter;
mod json;
mod text;
mod tracer;

pub use self::entry::EventKind;
pub use self::filter::Filter;
pub use self::tracer::{Format, Pause, Tracer};
