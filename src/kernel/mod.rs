//! The kernel: the one expression that is all an engine knows.
//!
//! It is the waist of the project. A front end makes a [`Kernel`], an engine runs one, and neither
//! knows the other. `tree.rs` has the nodes, and `operators.rs` says what they compute.

#[cfg(feature = "c")]
mod bytes;
mod cycles;
mod declarations;
mod event;
mod fault;
mod fixed_states;
mod fold;
mod format;
mod host_call;
#[cfg(feature = "debug")]
mod lookup;
mod names;
mod numbers;
mod operators;
mod outcome;
mod print;
mod program;
mod records;
mod scopes;
mod tail_calls;
mod tree;

#[cfg(feature = "c")]
pub use bytes::ByteAddress;
pub use cycles::{Component, components};
pub use declarations::{Data, OptionKind, ProgramOption};
pub use event::Event;
pub use fault::{Fault, FaultCause, FaultSite, MAX_HELD_VALUES, Position};
pub use fixed_states::FixedStates;
#[cfg(feature = "debug")]
pub use fold::compared_with_state;
pub use fold::{Folder, GuardIndexes, Running, guarded_state};
pub use format::{Conversion, Field, Format, MAX_WIDTH, Piece, Width};
pub use host_call::{HostCall, HostFunction};
pub use names::{Language, LocalName, MacroName, Names, Owner, StateName, TestName};
pub use numbers::{Address, Layout, StateNumber};
pub use operators::{BinaryOp, Logic, Precedence, UnaryOp};
pub use outcome::Outcome;
pub use print::print;
#[cfg(feature = "debug")]
pub use print::{Printed, print_excerpt};
pub use program::Kernel;
pub use records::{FieldLayout, RecordIndex, RecordLayout, Shape};
pub use scopes::{Scope, ScopeId, Scopes};
pub use tail_calls::TailCalls;
pub use tree::{Effects, MAX_NESTING, MAX_NODES, Node, NodeId, Tree};
