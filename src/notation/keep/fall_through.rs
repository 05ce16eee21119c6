//! Protects locals from `main`, which runs after every body that is true.
//!
//! That makes `main` a call at the end of each such state, and it may re-enter the state's group
//! like any call. Here it would overwrite the result that `id` is about to return:
//!
//! ```text
//! do id(x) -> r { r = x; 1 }
//! main { !done && { done = 1; id(5); } }
//! ```
//!
//! The `keep` has to go around `main`, as there is no `f` to put it around. But in other states the
//! tail calls of `main` must stay tail calls. So the kernel gets `main` twice, and `a` chooses:
//!
//! ```text
//! before:  (a - id || body) && main
//! after:   (a - id || body) && (a - id || keep(r, 1, main)) && (a == id || main)
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::{GroupCode, MAIN};
use super::insert::Keeps;
use crate::kernel::{
    BinaryOp, Effects, Folder, Logic, MAX_NODES, Node, NodeId, Running, Scopes, Tree,
};
use crate::notation::conjunction::{compare_state, join};
use crate::notation::limits::push_within_limits;
use crate::notation::report::Attempt;
use crate::source::Span;

/// `main` is searched once for each state. After this many visits to nodes, it is taken to do harm
/// in all the states that are left.
const MOST_VISITS: usize = 4 * MAX_NODES;

/// Sets `falls_through` for each body, and what it says of the body's result.
pub fn mark_bodies(tree: &Tree, main: NodeId, groups: &mut [GroupCode]) {
    let component = groups[MAIN].component;
    let used_results = used_results(tree, groups);
    let mut folder = Folder::new(tree, Running::Any);
    for (position, group) in groups.iter_mut().enumerate() {
        // Any state that `main` calls may overwrite the shared result, on a cycle or not.
        if let Some(body) = group.bodies.first_mut()
            && let (Some(number), Some(address)) = (body.number, body.shared_result)
        {
            folder.assume(Running::State(number));
            body.may_lose_shared_result = used_results.contains(&address.into())
                && folder.value(body.root) != Some(0)
                && may_do(tree, &mut folder, main, Effects::CALLS);
        }
        if group.component != component {
            continue;
        }
        // `main` overwrites its own locals by itself, and those of others by calling them.
        let harm = if position == MAIN { Effects::WRITES | Effects::CALLS } else { Effects::CALLS };
        for body in &mut group.bodies {
            let Some(number) = body.number else { continue };
            folder.assume(Running::State(number));
            body.falls_through =
                folder.value(body.root) != Some(0) && may_do(tree, &mut folder, main, harm);
            body.is_result_used = body.result.is_some_and(|at| used_results.contains(&at.into()));
        }
    }
}

/// The addresses of the results that some caller uses. A result that every caller discards needs no
/// `keep` around `main`, so `main { step(); }` can repeat for ever although `step` has a result.
fn used_results(tree: &Tree, groups: &[GroupCode]) -> FxHashSet<i64> {
    let wholes: FxHashSet<_> =
        groups.iter().flat_map(|group| group.calls.values()).map(|call| call.whole).collect();
    let bodies = groups.iter().flat_map(|group| &group.bodies);
    let mut unvisited: Vec<_> = bodies.map(|body| (body.root, Value::Used)).collect();
    let mut used = FxHashSet::default();
    while let Some((node, value)) = unvisited.pop() {
        if !tree.has(node, Effects::CALLS) {
            continue;
        }
        match tree[node] {
            Node::Binary(BinaryOp::And, operand, mask) if tree.number(mask) == Some(0) => {
                unvisited.push((operand, Value::Discarded));
            }
            Node::Binary(BinaryOp::Or, left, right) => {
                // A whole call is `… | R(result)`.
                if value == Value::Used
                    && wholes.contains(&node)
                    && let Node::Read(result) = tree[right]
                {
                    used.extend(tree.number(result));
                }
                unvisited.extend([(left, value), (right, value)]);
            }
            Node::Logic(_, ref operands) if let [others @ .., last] = &operands[..] => {
                unvisited.extend(others.iter().map(|&operand| (operand, Value::Used)));
                unvisited.push((*last, value));
            }
            ref other => unvisited.extend(other.operands().map(|operand| (operand, Value::Used))),
        }
    }
    used
}

/// What becomes of a node's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    Used,
    Discarded,
}

/// Whether evaluating `root` may come to a write or a call that is among `effects`, given what
/// `folder` knows of `a`.
fn may_do(tree: &Tree, folder: &mut Folder, root: NodeId, effects: Effects) -> bool {
    let mut unvisited = vec![root];
    while let Some(node) = unvisited.pop() {
        if !tree.has(node, effects) {
            continue;
        }
        folder.work += 1;
        match tree[node] {
            _ if folder.work > MOST_VISITS => return true,
            Node::Call(_) | Node::Write(..) => return true,
            Node::Logic(logic, _) => {
                for operand in folder.operands(node) {
                    unvisited.push(operand);
                    let truth = folder.value(operand).map(|value| value != 0);
                    if truth == Some(logic.deciding_truth()) {
                        break;
                    }
                }
            }
            ref other => unvisited.extend(other.operands()),
        }
    }
    false
}

/// What to use in place of `main`: itself if no state needs a `keep` around it, and else the choice
/// between a copy that has the `keep` and the original.
pub fn protect_from_main(
    tree: &mut Tree,
    scopes: &mut Scopes,
    keeps: &mut Keeps,
    main: NodeId,
) -> Attempt<NodeId> {
    if keeps.states_before_main.is_empty() {
        return Ok(main);
    }
    let span = tree.span(main);
    let copy = copy_code(tree, scopes, keeps, main)?;
    keeps.add(copy, keeps.around_main.runs().to_vec());

    keeps.states_before_main.sort_unstable();
    let mut is_another = Vec::new();
    let mut is_protected = Vec::new();
    for &state in &keeps.states_before_main {
        is_another.push(compare_state(tree, BinaryOp::Sub, state, Span::NOWHERE)?);
        is_protected.push(compare_state(tree, BinaryOp::Eq, state, Span::NOWHERE)?);
    }
    let guard = join(tree, Logic::And, is_another, Span::NOWHERE)?;
    let with_keep = join(tree, Logic::Or, vec![guard, copy], span)?;
    let without_keep = join(tree, Logic::Or, [is_protected, vec![main]].concat(), span)?;
    join(tree, Logic::And, vec![with_keep, without_keep], span)
}

/// Copies the expression at `root`, with the scopes and the `keep`s of its nodes.
fn copy_code(
    tree: &mut Tree,
    scopes: &mut Scopes,
    keeps: &mut Keeps,
    root: NodeId,
) -> Attempt<NodeId> {
    let originals: Vec<_> = tree.subtree(root).collect();
    let mut copies = FxHashMap::default();
    for &original in originals.iter().rev() {
        let node = tree[original].clone().map_operands(|operand| copies[&operand]);
        let copy = push_within_limits(tree, node, tree.span(original))?;
        scopes.assign(copy, scopes.of(original));
        keeps.copy(original, copy);
        copies.insert(original, copy);
    }
    Ok(copies[&root])
}
