//! Finds the calls that may re-enter their own group, and keeps that group's locals around them.

use rustc_hash::FxHashMap;

use super::liveness::{self, Callee, Member};
use super::states::{Group, StateId, StateKind};
use super::{Expanded, Expander};
use crate::kernel::{Effects, Folder, Node, NodeId, Running, StateNumber};
use crate::source::with_stack;

/// An `f` in the code of some group.
struct Call {
    node: NodeId,
    /// `None` if the number is computed.
    number: Option<StateNumber>,
}

impl Expander<'_> {
    pub(super) fn keep_locals(&mut self, main: Option<NodeId>) -> Expanded<()> {
        let states = (0..self.states.all.len()).map(StateId);
        let by_number: FxHashMap<_, _> =
            states.map(|state| (self.states.number(state), state)).collect();
        let members = self.members(main);
        let calls: Vec<Vec<Call>> = members.iter().map(|group| self.calls_in(group)).collect();

        // A vertex for each group, and one that stands for whatever a computed number may reach.
        let anywhere = members.len();
        let vertex = |call: &Call| match call.number.map(|number| by_number.get(&number)) {
            Some(Some(state)) => self.states.all[state.0].group.index(),
            Some(None) => Group::Main.index(),
            None => anywhere,
        };
        // Any state may go on to `main`, the last conjunct.
        let edges_from =
            |calls: &Vec<Call>| calls.iter().map(vertex).chain([Group::Main.index()]).collect();
        let edges: Vec<Vec<usize>> =
            calls.iter().map(edges_from).chain([(0..anywhere).collect()]).collect();
        let cycle = Cycles::find(&edges);

        let mut locals = vec![0..0; members.len()];
        for local in &self.locals.all {
            let range = &mut locals[local.group.index()];
            *range = local.address.0 - range.len() as u32..local.address.0 + 1;
        }

        let mut keeps = Vec::new();
        for (group, (members, calls)) in members.iter().zip(&calls).enumerate() {
            let callee = |call: &Call| match call.number.and_then(|number| by_number.get(&number)) {
                Some(&state)
                    if vertex(call) == group && self.states.all[state.0].kind != StateKind::Do =>
                {
                    Callee::Inner(state)
                }
                _ if cycle[vertex(call)] == cycle[group] => {
                    Callee::Reentrant { is_computed: call.number.is_none() }
                }
                _ => Callee::Outside,
            };
            let callees: FxHashMap<_, _> =
                calls.iter().map(|call| (call.node, callee(call))).collect();
            if callees.values().any(|callee| matches!(callee, Callee::Reentrant { .. })) {
                keeps.extend(liveness::needed_after_calls(
                    &self.tree,
                    members,
                    &callees,
                    &self.states.recursive_calls,
                    locals[group].clone(),
                ));
            }
        }
        for (node, needed) in keeps {
            for run in needed.runs() {
                self.tree.wrap_in_keep(node, run.start.into(), run.len() as i64);
                self.check_size(self.tree.span(node))?;
            }
        }
        Ok(())
    }

    /// The bodies of each group, by its index.
    fn members(&self, main: Option<NodeId>) -> Vec<Vec<Member>> {
        let mut groups: Vec<Vec<Member>> =
            (0..self.items.states.len() + 2).map(|_| Vec::new()).collect();
        let plain = |body| Member {
            state: None,
            body,
            result: None,
            is_callback: false,
            is_in_callback: false,
        };
        groups[Group::Main.index()].extend(main.map(plain));
        // A state comes after the one that it is written in.
        let mut in_callback = Vec::new();
        for (id, state) in self.states.all.iter().enumerate() {
            let (is_in_callback, result) = match (state.kind, state.group) {
                (StateKind::Do, Group::Do(id)) => {
                    (false, self.states.declared[id.0].as_ref().and_then(|it| it.result))
                }
                (StateKind::CalledInPlace { parent }, _) => {
                    (parent.is_some_and(|parent| in_callback[parent.0]), None)
                }
                _ => (true, None),
            };
            in_callback.push(is_in_callback);
            groups[state.group.index()].extend(state.body.map(|body| Member {
                state: Some(StateId(id)),
                body,
                result: result.map(|local| self.locals[local].address),
                is_callback: state.kind == StateKind::Callback,
                is_in_callback,
            }));
        }
        groups
    }

    fn calls_in(&self, members: &[Member]) -> Vec<Call> {
        let mut calls = Vec::new();
        for member in members {
            let running = member
                .state
                .map_or(Running::Any, |state| Running::State(self.states.number(state)));
            let mut folder = Folder::new(&self.tree, running);
            let mut unvisited = vec![member.body];
            while let Some(node) = unvisited.pop() {
                if let Node::Call(number) = self.tree[node] {
                    calls.push(Call { node, number: folder.value(number).map(StateNumber) });
                }
                unvisited.extend(
                    self.tree[node]
                        .operands()
                        .filter(|&operand| self.tree.has(operand, Effects::CALLS)),
                );
            }
        }
        calls
    }
}

/// Tarjan's search for strongly connected components.
struct Cycles<'a> {
    edges: &'a [Vec<usize>],
    /// The place in `open` of each vertex that has been reached.
    place: Vec<Option<usize>>,
    open: Vec<usize>,
    component: Vec<Option<usize>>,
}

impl<'a> Cycles<'a> {
    /// For each vertex, a label that it shares with those on a cycle with it.
    fn find(edges: &'a [Vec<usize>]) -> Vec<Option<usize>> {
        let unknown = vec![None; edges.len()];
        let mut search =
            Self { edges, place: unknown.clone(), open: Vec::new(), component: unknown };
        for vertex in 0..edges.len() {
            search.earliest_reached(vertex);
        }
        search.component
    }

    fn earliest_reached(&mut self, vertex: usize) -> usize {
        match (self.component[vertex], self.place[vertex]) {
            (Some(_), _) => return usize::MAX,
            (None, Some(place)) => return place,
            (None, None) => {}
        }
        let place = self.open.len();
        self.place[vertex] = Some(place);
        self.open.push(vertex);
        let reached =
            self.edges[vertex].iter().map(|&next| with_stack(|| self.earliest_reached(next)));
        let earliest = reached.fold(place, usize::min);
        if earliest == place {
            self.open.drain(place..).for_each(|member| self.component[member] = Some(vertex));
        }
        earliest
    }
}
