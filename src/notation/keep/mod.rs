//! Gives each call of a state its own locals, although they are fixed cells.
//!
//! A call that enters a running state again, by whatever way, overwrites that state's locals. So
//! the caller saves them: the call gets a `keep` for the locals that are needed after it.
//!
//! ```text
//! do down(n) { let x = 2 * n; n && down(n - 1); put(x); }
//!
//! before:  W(x, 2 * R(n)) || (R(n) && (W(n, R(n) - 1) || f(down))) & 0 || put(R(x))
//! after:   W(x, 2 * R(n)) || (R(n) && keep(x, 1, W(n, R(n) - 1) || f(down))) & 0 || put(R(x))
//! ```
//!
//! `n` is not kept, as nothing reads it afterwards. Each caller answers only for what happens
//! before it returns. So nothing is needed after a tail call, which gets no `keep` and stays one.
//!
//! | step | job |
//! |---|---|
//! | `groups` | sorts the code by the locals that it shares |
//! | `calls` | finds the calls that lie on a cycle of groups. Only those can re-enter one. |
//! | `fall_through` | finds the states that go on to `main`, which is a call that no one wrote |
//! | `liveness` | finds what is needed after each of these |
//! | `captures` | finds the locals that a callback reads while another group calls it |
//! | `insert` | makes the tree with the `keep`s |

mod address_set;
mod calls;
mod captures;
mod fall_through;
mod groups;
mod insert;
mod liveness;
mod needed;

pub use fall_through::protect_from_main;
pub use insert::KernelParts;

use self::address_set::AddressSet;
use self::captures::Captures;
use self::groups::{Callee, GroupCode};
use self::insert::Keeps;
use self::liveness::Needs;
use super::draft::Tables;
use super::layout::Numbers;
use crate::kernel::{NodeId, Tree};

/// Finds where `tree` needs a `keep`, and for which cells.
pub fn find_keeps(tree: &Tree, main: Option<NodeId>, tables: &Tables, numbers: &Numbers) -> Keeps {
    let (mut groups, homes) = groups::sort_into_groups(main, tables, numbers);
    calls::classify(tree, &mut groups, &homes, tables, numbers);
    if let Some(main) = main {
        fall_through::mark_bodies(tree, main, &mut groups);
    }
    let analyse = |(position, group)| liveness::analyse(tree, group, position);
    let needs: Vec<_> = groups.iter().enumerate().map(analyse).collect();
    let captures = Captures::find(&groups, &needs, &homes, tables, numbers);

    let mut keeps = Keeps::default();
    for (group, needs) in needs.iter().enumerate() {
        keep_around_calls(&mut keeps, &groups, group, needs, &captures);
        keep_around_main(&mut keeps, &groups[group], needs, &captures);
    }
    keeps
}

/// Adds the `keep`s around the calls that the group at `position` makes.
fn keep_around_calls(
    keeps: &mut Keeps,
    groups: &[GroupCode],
    position: usize,
    needs: &Needs,
    captures: &Captures,
) {
    let group = &groups[position];
    for (&node, needed) in &needs.after_calls {
        let call = group.calls[&node];
        let around = if call.callee == Callee::Entry(position) { call.whole } else { node };
        keeps.add(around, needed.locals.runs().iter().cloned());
        if !needed.runs_callbacks {
            continue;
        }
        // The group's own locals have been seen to.
        let mut left_out = vec![group.locals.clone()];
        if let Callee::Entry(entered) = call.callee
            && entered != position
        {
            // The parameters are written before the `f`, and the result is read after it.
            keeps.add(call.whole, captures.of_group(entered).runs().iter().cloned());
            left_out.push(groups[entered].locals.clone());
        }
        keeps.add(around, captures.only_read_in(group.component).runs_outside(&left_out));
    }
}

/// Adds what must be kept around `main` when a state of `group` goes on to it.
fn keep_around_main(keeps: &mut Keeps, group: &GroupCode, needs: &Needs, captures: &Captures) {
    for body in group.bodies.iter().filter(|body| body.may_lose_shared_result) {
        if let (Some(state), Some(address)) = (body.number, body.shared_result) {
            keeps.add_around_main(state, &AddressSet::default().with(address));
        }
    }
    for (state, needed) in &needs.after_main {
        let mut cells = needed.locals.clone();
        if needed.runs_callbacks {
            cells = cells.union(&captures.only_read_in(group.component));
        }
        keeps.add_around_main(*state, &cells);
    }
}
