//! Sorts the code by the locals that it shares, and finds what each call may do to them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cycles::components;
use crate::kernel::{Effects, Folder, Node, NodeId, Running, StateNumber, Tree};
use crate::notation::draft::{Group, StateKind, Tables};
use crate::notation::layout::Numbers;

/// The position of `main` among the groups. It has one even if the program has no `main`.
const MAIN: usize = 0;

/// The code of every group.
pub struct Groups {
    groups: Vec<GroupCode>,
}

/// The code that shares one set of locals: a `do` or `main`, and the states written inside it.
#[derive(Default)]
pub struct GroupCode {
    /// Each comes after the one that it is written in.
    pub bodies: Vec<Body>,
    /// The addresses of its locals.
    pub locals: Range<u32>,
    /// What each `f` in the bodies does to those locals.
    pub callees: FxHashMap<NodeId, Callee>,
    /// For each call of the `do` by its own name, from the whole call to the `f` in it. Such a call
    /// overwrites the parameters before the `f`, so a `keep` must go around the whole.
    pub recursive_calls: FxHashMap<NodeId, NodeId>,
}

/// The body of a state, or `main`.
pub struct Body {
    pub root: NodeId,
    /// What is known of `a` in it.
    running: Running,
    /// `main` counts as a `do`.
    pub kind: StateKind,
    /// Whether it is a callback, or is written inside one.
    pub is_in_callback: bool,
    /// The address of its result.
    pub result: Option<u32>,
}

/// What a call does to its caller's locals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    /// It shares them: it is the caller's own body at this position.
    Inner(usize),
    /// It may enter the caller's group anew, and overwrite them.
    Reentrant,
    /// Its number is computed, so it may do that too.
    Computed,
    /// It leaves them alone.
    Outside,
}

/// Where a state's body is.
#[derive(Clone, Copy)]
struct Home {
    group: usize,
    body: usize,
}

/// An `f`, and where it leads.
struct Call {
    node: NodeId,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    State(Home),
    /// No state has the number.
    Main,
    Computed,
}

impl GroupCode {
    /// Whether any of its calls may overwrite its locals.
    pub fn may_be_reentered(&self) -> bool {
        self.callees.values().any(|callee| matches!(callee, Callee::Reentrant | Callee::Computed))
    }
}

impl Groups {
    /// The groups of a draft whose tree, with its numbers filled in, is `tree`.
    pub fn new(tree: &Tree, main: Option<NodeId>, tables: &Tables, numbers: &Numbers) -> Self {
        let mut groups = vec![GroupCode::default()];
        let mut positions = FxHashMap::from_iter([(Group::Main, MAIN)]);
        if let Some(root) = main {
            groups[MAIN].bodies.push(Body {
                root,
                running: Running::Any,
                kind: StateKind::Do,
                is_in_callback: false,
                result: None,
            });
        }
        let mut homes = FxHashMap::default();
        for (state, &number) in tables.states.iter().zip(&numbers.states) {
            let Some(root) = state.body else { continue };
            let group = *positions.entry(state.group).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), GroupCode::default);
            let bodies = &mut groups[group].bodies;
            let outer = state.parent.map(|parent| homes[&numbers.states[parent.0]]);
            let is_in_callback = state.kind == StateKind::Callback
                || outer.is_some_and(|outer: Home| bodies[outer.body].is_in_callback);
            let result = match (state.kind, state.group) {
                (StateKind::Do, Group::Do(id)) => tables.signatures[&id].result,
                _ => None,
            };
            homes.insert(number, Home { group, body: bodies.len() });
            bodies.push(Body {
                root,
                running: Running::State(number),
                kind: state.kind,
                is_in_callback,
                result: result.map(|local| numbers.locals[local.0].0),
            });
        }
        for (local, address) in tables.locals.iter().zip(&numbers.locals) {
            // A group's locals are neighbours, in the order of their declarations.
            let Some(&group) = positions.get(&local.group) else { continue };
            let locals = &mut groups[group].locals;
            *locals = address.0 - locals.len() as u32..address.0 + 1;
        }

        let mut all = Self { groups };
        all.classify_calls(tree, &homes, &tables.whole_calls);
        all
    }

    /// Every group.
    pub fn all(&self) -> &[GroupCode] {
        &self.groups
    }

    fn classify_calls(
        &mut self,
        tree: &Tree,
        homes: &FxHashMap<StateNumber, Home>,
        whole_calls: &FxHashMap<NodeId, NodeId>,
    ) {
        let calls: Vec<_> = self.groups.iter().map(|group| calls_in(tree, group, homes)).collect();

        // The graph has a vertex for each group, and one for wherever a computed number leads.
        let anywhere = self.groups.len();
        let vertex = |call: &Call| match call.target {
            Target::State(home) => home.group,
            Target::Main => MAIN,
            Target::Computed => anywhere,
        };
        // Any state may go on to `main`, the last conjunct.
        let edges_of = |calls: &Vec<Call>| calls.iter().map(vertex).chain([MAIN]).collect();
        let edges: Vec<_> = calls.iter().map(edges_of).chain([(0..anywhere).collect()]).collect();
        let components = components(&edges);

        for (position, (group, calls)) in self.groups.iter_mut().zip(calls).enumerate() {
            for call in calls {
                let callee = match call.target {
                    Target::Computed => Callee::Computed,
                    Target::State(home) if home.group == position => {
                        if let Some(&whole) = whole_calls.get(&call.node) {
                            group.recursive_calls.insert(whole, call.node);
                        }
                        match group.bodies[home.body].kind {
                            StateKind::Do => Callee::Reentrant,
                            _ => Callee::Inner(home.body),
                        }
                    }
                    _ if components[vertex(&call)] == components[position] => Callee::Reentrant,
                    _ => Callee::Outside,
                };
                group.callees.insert(call.node, callee);
            }
        }
    }
}

/// Every `f` in the bodies of `group`.
fn calls_in(tree: &Tree, group: &GroupCode, homes: &FxHashMap<StateNumber, Home>) -> Vec<Call> {
    let mut calls = Vec::new();
    for body in &group.bodies {
        let mut folder = Folder::new(tree, body.running);
        let mut unvisited = vec![body.root];
        while let Some(node) = unvisited.pop() {
            if let Node::Call(number) = tree[node] {
                let target = match folder.value(number).map(StateNumber) {
                    Some(number) => homes.get(&number).copied().map_or(Target::Main, Target::State),
                    None => Target::Computed,
                };
                calls.push(Call { node, target });
            }
            unvisited.extend(tree[node].operands().filter(|&it| tree.has(it, Effects::CALLS)));
        }
    }
    calls
}
