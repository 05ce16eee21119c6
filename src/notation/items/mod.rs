//! The items of all modules, and the table that finds them by name.

mod collect;
mod item;
mod table;

pub use collect::collect;
pub use item::{CellId, CellItem, DoId, FieldId, MacroId, Named, RecordId};
pub use table::{Items, Key, Written};
