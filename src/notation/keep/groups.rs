//! Sorts the code by the locals that it shares.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::kernel::{Component, NodeId, StateNumber};
use crate::notation::draft::{Group, StateKind, Tables};
use crate::notation::layout::Numbers;

/// The position of `main` among the groups. It has one even if the program has no `main`.
pub const MAIN: usize = 0;

/// The code that shares one set of locals: a `do` or `main`, and the states written inside it.
#[derive(Default)]
pub struct GroupCode {
    /// Each comes after the one that it is written in.
    pub bodies: Vec<Body>,
    /// The addresses of its locals.
    pub locals: Range<u32>,
    /// Groups that may call each other in a cycle have the same one.
    pub component: Component,
    /// Every `f` in the bodies.
    pub calls: FxHashMap<NodeId, Call>,
}

/// The body of a state, or `main`.
pub struct Body {
    pub root: NodeId,
    /// `main` has none.
    pub number: Option<StateNumber>,
    /// `main` counts as a `do`.
    pub kind: StateKind,
    /// The position of the body that it is written in.
    pub outer: Option<usize>,
    /// The address of its result, if its callers read it there.
    pub result: Option<u32>,
    /// The address at which they read it otherwise, which is no group's local.
    pub shared_result: Option<u32>,
    /// Whether it may go on to a `main` that may overwrite that cell, and a caller reads it.
    pub may_lose_shared_result: bool,
    /// Whether it is a callback, or is written inside one.
    pub is_in_callback: bool,
    /// Whether it is an inner state whose number other groups can know, so that they can call it.
    pub escapes: bool,
    /// Whether it may be true, and then go on to a `main` that may overwrite the group's locals.
    pub falls_through: bool,
    /// If it falls through, whether any caller uses its result.
    pub is_result_used: bool,
}

/// An `f`.
#[derive(Clone, Copy)]
pub struct Call {
    /// The position of the body that makes it.
    pub body: usize,
    pub callee: Callee,
    /// The `f` with the writes of the parameters and the read of the result, if there are any.
    pub whole: NodeId,
}

/// What a call does to its caller's locals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    /// It shares them: it is the caller's own body at this position.
    Inner(usize),
    /// It leaves them alone, since nothing that it calls leads back.
    Outside,
    /// It enters the group at this position anew, which is the caller's or may lead back to it.
    Entry(usize),
    /// It is an inner state of another group, and may lead back.
    ForeignInner,
    /// Its number is computed, so it may lead anywhere.
    Computed,
}

impl Callee {
    /// Whether the call may overwrite the caller's locals, and may run the caller's callbacks.
    pub fn may_reenter(self) -> bool {
        !matches!(self, Self::Inner(_) | Self::Outside)
    }
}

/// Where a body is.
#[derive(Clone, Copy)]
pub struct Home {
    pub group: usize,
    pub body: usize,
}

/// The home of each state.
pub type Homes = FxHashMap<StateNumber, Home>;

/// The groups with their bodies and their locals. What depends on calls is left to later steps.
pub fn sort_into_groups(
    main: Option<NodeId>,
    tables: &Tables,
    numbers: &Numbers,
) -> (Vec<GroupCode>, Homes) {
    let mut groups = vec![GroupCode::default()];
    groups[MAIN].bodies.extend(main.map(body_of_main));
    let mut positions = FxHashMap::from_iter([(Group::Main, MAIN)]);
    let mut homes = Homes::default();

    for (index, &number) in tables.state_indexes().zip(&numbers.states) {
        let state = &tables[index];
        let Some(root) = state.body else { continue };
        let group = *positions.entry(state.group).or_insert_with(|| {
            groups.push(GroupCode::default());
            groups.len() - 1
        });
        let bodies = &mut groups[group].bodies;
        let outer = match state.parent {
            Some(parent) => Some(homes[&numbers.states[parent.0]].body),
            None if group == MAIN => Some(0),
            None => None,
        };
        let shared_result = tables.returns_in.get(&index);
        let result = match (state.kind, state.group) {
            (StateKind::Do, Group::Do(id)) if shared_result.is_none() => {
                tables.signatures[&id].result
            }
            _ => None,
        };
        let is_callback = state.kind == StateKind::Callback;
        let is_numbered_inner = state.kind != StateKind::Do && state.number.is_some();
        homes.insert(number, Home { group, body: bodies.len() });
        bodies.push(Body {
            root,
            number: Some(number),
            kind: state.kind,
            outer,
            result: result.map(|local| numbers.locals[local.0].0),
            shared_result: shared_result.map(|local| numbers.locals[local.0].0),
            may_lose_shared_result: false,
            is_in_callback: is_callback || outer.is_some_and(|outer| bodies[outer].is_in_callback),
            escapes: is_callback || is_numbered_inner,
            falls_through: false,
            is_result_used: false,
        });
    }

    for (local, address) in tables.locals.iter().zip(&numbers.locals) {
        // A group's locals are neighbours, in the order of their declarations.
        let Some(&group) = positions.get(&local.group) else { continue };
        let locals = &mut groups[group].locals;
        *locals = address.0 - locals.len() as u32..address.0 + 1;
    }
    (groups, homes)
}

fn body_of_main(root: NodeId) -> Body {
    Body {
        root,
        number: None,
        kind: StateKind::Do,
        outer: None,
        result: None,
        shared_result: None,
        may_lose_shared_result: false,
        is_in_callback: false,
        escapes: false,
        falls_through: false,
        is_result_used: false,
    }
}
