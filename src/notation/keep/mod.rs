//! Gives each call of a state its own locals, although they are fixed cells.
//!
//! A call that enters its own state again, by whatever way, overwrites that state's locals. So the
//! caller saves them: the call gets a `keep` for the locals that are needed after it.
//!
//! ```text
//! do down(n) { let twice = 2 * n; n && down(n - 1); print("%d", twice); }
//!
//! before:  W(twice, 2 * R(n)) || (R(n) && (W(n, R(n) - 1) || f(down))) & 0 || print(…)
//! after:   W(twice, 2 * R(n)) || (R(n) && keep(twice, 1, W(n, R(n) - 1) || f(down))) & 0 || print(…)
//! ```
//!
//! `n` is not kept, as nothing reads it afterwards. Nothing at all is needed after a tail call, so
//! it gets no `keep` and stays a tail call. There are three steps:
//!
//! 1. `groups` sorts the code by the locals that it shares, and finds the calls between the groups.
//!    A call may re-enter its own group if it lies on a cycle of calls.
//! 2. `liveness` finds the locals that are needed after each such call.
//! 3. `insert` makes the tree with the `keep`s.

mod address_set;
mod cycles;
mod groups;
mod insert;
mod liveness;

pub use insert::Code;

use self::groups::Groups;
use self::insert::Keeps;
use super::draft::Tables;
use super::layout::Numbers;
use crate::kernel::{NodeId, Tree};

/// The nodes of `tree` that need a `keep`, with the cells that each must keep.
pub fn find_keeps(tree: &Tree, main: Option<NodeId>, tables: &Tables, numbers: &Numbers) -> Keeps {
    let groups = Groups::new(tree, main, tables, numbers);
    let mut keeps = Keeps::default();
    for group in groups.all() {
        if group.may_be_reentered() {
            for (node, needed) in liveness::needed_after_calls(tree, group) {
                keeps.add(node, needed.runs().iter().cloned());
            }
        }
    }
    keeps
}
