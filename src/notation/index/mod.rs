//! The table of a program's definitions and uses, for editors.
//!
//! It covers all the source, also what the expansion never visits and what has errors. It has no
//! rules of its own for what a name means: it asks `resolve`, as the expansion does.
//!
//! | file | job |
//! |---|---|
//! | `table` | the result, as plain data |
//! | `definitions` | lists what the items define, and the code that they hold |
//! | `visible` | lists what a name could be at one place |
//! | `notes` | looks one name up, and notes what it means |
//! | `walk` | goes through the code, to each name |
//! | `build` | loads a program, and runs those in turn |

mod build;
mod definitions;
mod notes;
mod table;
mod visible;
mod walk;

pub use build::{Index, Probe};
pub use table::{Definition, DefinitionKind, MacroUse, Operand, Table, Target, Visible};
