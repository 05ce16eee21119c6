//! The rules of C's types and names. Nothing here reads a token but to report an error.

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

pub use declarations::StorageClass;
pub use initialisers::{Initialiser, Path, Slot};
pub use jumps::Jumps;
pub use layout::MemberDeclaration;
pub use typer::{Name, Result, Typer};
