//! Finds what each call may do to its caller's locals.
//!
//! The groups are the vertices of a graph, and the calls are its edges. A call can re-enter its
//! caller only if the two lie on a cycle. A computed call may lead anywhere, and any state may go
//! on to `main`.

use super::groups::{Call, Callee, GroupCode, Home, Homes, MAIN};
use crate::kernel::{Effects, Folder, Node, NodeId, Running, StateNumber, Tree, components};
use crate::notation::draft::{StateKind, Tables};
use crate::notation::layout::Numbers;

/// An `f` whose effect on its caller is not yet known. One with a few possible callees is found
/// once for each.
struct Found {
    node: NodeId,
    /// The position of the body that makes it.
    body: usize,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    State(Home),
    /// No state has the number.
    Main,
    Computed,
}

/// Fills in the `calls` and the `component` of each group.
pub fn classify(
    tree: &Tree,
    groups: &mut [GroupCode],
    homes: &Homes,
    tables: &Tables,
    numbers: &Numbers,
) {
    let found: Vec<_> =
        groups.iter().map(|group| calls_in(tree, group, homes, tables, numbers)).collect();

    // One more vertex stands for wherever a computed number leads.
    let anywhere = groups.len();
    let vertex = |call: &Found| match call.target {
        Target::State(home) => home.group,
        Target::Main => MAIN,
        Target::Computed => anywhere,
    };
    let edges_of = |calls: &Vec<Found>| calls.iter().map(vertex).chain([MAIN]).collect();
    let edges: Vec<_> = found.iter().map(edges_of).chain([(0..anywhere).collect()]).collect();
    let components = components(&edges);

    for (caller, calls) in found.into_iter().enumerate() {
        groups[caller].component = components[caller];
        for call in calls {
            let is_inner = |home: Home| groups[home.group].bodies[home.body].kind != StateKind::Do;
            let callee = match call.target {
                _ if components[vertex(&call)] != components[caller] => Callee::Outside,
                Target::Computed => Callee::Computed,
                Target::Main => Callee::Entry(MAIN),
                Target::State(home) if !is_inner(home) => Callee::Entry(home.group),
                Target::State(home) if home.group == caller => Callee::Inner(home.body),
                Target::State(_) => Callee::ForeignInner,
            };
            let whole = tables.whole_calls.get(&call.node).copied().unwrap_or(call.node);
            let calls = &mut groups[caller].calls;
            let known = calls.entry(call.node).or_insert(Call { body: call.body, callee, whole });
            if known.callee != callee {
                known.callee = Callee::Computed;
            }
        }
        // A number that has got out can come back only by a computed call.
        if components[caller] == components[anywhere] {
            for body in &mut groups[caller].bodies {
                body.escapes |=
                    body.kind == StateKind::CalledInPlace && tells_its_number(tree, body.root);
            }
        }
    }
}

/// Every `f` in the bodies of `group`.
fn calls_in(
    tree: &Tree,
    group: &GroupCode,
    homes: &Homes,
    tables: &Tables,
    numbers: &Numbers,
) -> Vec<Found> {
    let target = |number: Option<i64>| match number.map(StateNumber) {
        Some(number) => homes.get(&number).copied().map_or(Target::Main, Target::State),
        None => Target::Computed,
    };
    let mut calls = Vec::new();
    for (position, body) in group.bodies.iter().enumerate() {
        let mut folder = Folder::new(tree, body.number.map_or(Running::Any, Running::State));
        let mut unvisited = vec![body.root];
        while let Some(node) = unvisited.pop() {
            if let Node::Call(number) = tree[node] {
                let found = |number| Found { node, body: position, target: target(number) };
                match tables.possible_callees.get(&node) {
                    Some(callees) => calls.extend(callees.iter().map(|&it| found(numbers.get(it)))),
                    None => calls.push(found(folder.value(number))),
                }
            }
            unvisited.extend(tree[node].operands().filter(|&it| tree.has(it, Effects::CALLS)));
        }
    }
    calls
}

/// Whether a state's body uses `a` in a way that could let its number out. Calling it, testing it
/// and printing it cannot.
fn tells_its_number(tree: &Tree, body: NodeId) -> bool {
    let is_a = |node: NodeId| matches!(tree[node], Node::State);
    let may_pass_it_on = |&node: &NodeId| match tree[node] {
        Node::Call(_) | Node::Logic(..) | Node::Host(..) => false,
        Node::Binary(op, ..) => !op.compares(),
        _ => true,
    };
    let mut others = tree.subtree(body).filter(may_pass_it_on);
    others.any(|node| tree[node].operands().any(is_a))
}
