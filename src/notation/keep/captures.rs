//! Finds the locals that a callback needs while another group is calling it.
//!
//! A callback reads the locals of the call that made it. Whoever was handed the callback may enter
//! its maker again before calling it, and the maker can do nothing about that:
//!
//! ```text
//! do maker(x) { x && later(state(put(x))); }
//! do later(g) { maker(0); f(g); }
//!
//! before:  (W(x, 0) || f(maker)) & 0 || f(R(g)) & 0
//! after:   keep(x, 1, W(x, 0) || f(maker)) & 0 || f(R(g)) & 0
//! ```
//!
//! So a call on a cycle keeps the captured locals of every group on that cycle, if a later call of
//! the same caller may run a callback. That `keep` would also undo what a callback assigns. A local
//! to which one does is therefore kept only around a direct call of its maker.

use rustc_hash::FxHashMap;

use super::address_set::AddressSet;
use super::groups::{Callee, GroupCode, Home, Homes, MAIN};
use super::liveness::Needs;
use crate::kernel::Component;
use crate::notation::draft::{Group, StateIndex, StateKind, Tables};
use crate::notation::layout::Numbers;

/// The locals that callbacks read, and that may be overwritten while their maker is under way.
#[derive(Default)]
pub struct Captures {
    /// By the position of the group that they belong to.
    by_group: FxHashMap<usize, AddressSet>,
    /// Those to which no callback assigns, for all the groups of a component together.
    only_read: FxHashMap<Component, AddressSet>,
}

impl Captures {
    /// `needs` has an entry for each of `groups`.
    pub fn find(
        groups: &[GroupCode],
        needs: &[Needs],
        homes: &Homes,
        tables: &Tables,
        numbers: &Numbers,
    ) -> Self {
        let mut captures = Self::default();
        if needs.iter().all(|needs| needs.read_by_callbacks.is_empty()) {
            return captures;
        }
        let home = |group: Group, state: Option<StateIndex>| match state {
            Some(state) => Some(homes[&numbers.states[state.0]]),
            None if group == Group::Main => Some(Home { group: MAIN, body: 0 }),
            // The code of `start` is over before any state is called.
            None => None,
        };

        let callbacks: Vec<_> = groups.iter().map(enclosing_callbacks).collect();
        let callback_at = |home: Option<Home>| home.and_then(|it| callbacks[it.group][it.body]);
        let mut is_assigned_by_callback = vec![false; tables.locals.len()];
        for assignment in &tables.assignments {
            let local = &tables[assignment.local];
            let declared_in = callback_at(home(local.group, local.state));
            let assigned_in = callback_at(home(local.group, assignment.state));
            is_assigned_by_callback[assignment.local.0] |= declared_in != assigned_in;
        }

        let waiting: Vec<_> = groups.iter().map(bodies_that_wait).collect();
        for (index, local) in tables.locals.iter().enumerate() {
            let Some(Home { group, body }) = home(local.group, local.state) else { continue };
            let address = numbers.locals[index].0;
            if !waiting[group][body] || !needs[group].read_by_callbacks.contains(address) {
                continue;
            }
            let of_group = captures.by_group.entry(group).or_default();
            *of_group = of_group.with(address);
            if !is_assigned_by_callback[index] {
                let only_read = captures.only_read.entry(groups[group].component).or_default();
                *only_read = only_read.with(address);
            }
        }
        captures
    }

    /// The captured locals of the group at `position`.
    pub fn of_group(&self, position: usize) -> AddressSet {
        self.by_group.get(&position).cloned().unwrap_or_default()
    }

    /// The captured locals of all the groups in `component`, less those that a callback assigns.
    pub fn only_read_in(&self, component: Component) -> AddressSet {
        self.only_read.get(&component).cloned().unwrap_or_default()
    }
}

/// For each body, the position of the nearest one that escapes: itself, or one around it.
fn enclosing_callbacks(group: &GroupCode) -> Vec<Option<usize>> {
    let mut nearest = Vec::with_capacity(group.bodies.len());
    for (position, body) in group.bodies.iter().enumerate() {
        let around = body.outer.and_then(|outer| nearest[outer]);
        nearest.push(if body.escapes { Some(position) } else { around });
    }
    nearest
}

/// For each body, whether other groups may run a callback while its locals exist. If none may, the
/// callback runs only after its maker has returned, and nothing is promised of those locals.
fn bodies_that_wait(group: &GroupCode) -> Vec<bool> {
    let mut waits: Vec<_> = group.bodies.iter().map(|body| body.falls_through).collect();
    for call in group.calls.values() {
        waits[call.body] |= match call.callee {
            // An inner state that escapes might be written anywhere in the group.
            Callee::Inner(inner) => inner != call.body && group.bodies[inner].escapes,
            other => other.may_reenter(),
        };
    }
    for (position, body) in group.bodies.iter().enumerate().rev() {
        if let (StateKind::CalledInPlace, Some(outer)) = (body.kind, body.outer) {
            waits[outer] |= waits[position];
        }
    }
    waits
}
