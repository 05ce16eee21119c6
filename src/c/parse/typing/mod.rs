//! The rules of C's types and names. Nothing here reads a token but to report an error.
//!
//! | file | job |
//! |---|---|
//! | `typer` | the state that all the rules share |
//! | `scopes`, `names`, `declarations` | what each name means |
//! | `derived_types`, `layout` | new types and their sizes |
//! | `conversions`, `places`, `operators`, `assignments`, `calls` | expressions |
//! | `constants` | the values of constant expressions |
//! | `initialisers`, `objects` | the first values of objects |
//! | `jumps` | labels and cases |

mod assignments;
mod calls;
mod constants;
mod conversions;
mod declarations;
mod derived_types;
mod initialisers;
mod jumps;
mod layout;
mod names;
mod objects;
mod operators;
mod places;
mod scopes;
mod typer;

pub use assignments::Fixity;
pub use declarations::StorageClass;
pub use initialisers::{Initialiser, Path, Slot};
pub use jumps::Jumps;
pub use layout::{MemberDeclaration, Placement};
pub use typer::{Name, Result, Typer};
