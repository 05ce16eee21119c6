//! What a call of a state becomes.
//!
//! The kernel's `f` takes only a number, so arguments and results travel in the callee's locals.
//! With `do gcd(x, y) -> r`, the call `gcd(12, 18)` becomes
//!
//! ```text
//! (W(x, 12) || W(y, 18) || W(r, 0) || f(gcd)) & 0 | R(r)
//! ```
//!
//! An argument waits in a temporary if writing its parameter at once could go wrong. Inside `gcd`
//! itself, `gcd(y, x % y)` must not overwrite `x` before it has computed `x % y`:
//!
//! ```text
//! W(t, R(y)) | (W(y, R(x) % R(y)) || W(x, R(t)) || W(r, 0) || f(gcd)) & 0 | R(r)
//! ```

use rustc_hash::FxHashSet;

use super::builder::Builder;
use crate::kernel::{BinaryOp, Effects, Node, NodeId, Tree};
use crate::notation::draft::{LocalIndex, Number, Signature, StateKind};
use crate::notation::report::Attempt;
use crate::source::Span;

/// `f(number)`
pub fn call_by_number(builder: &mut Builder, mut number: NodeId, span: Span) -> Attempt<NodeId> {
    if let Some(Number::State(state)) = builder.draft.tree.number(number)
        && builder.draft.tables[state].kind == StateKind::Callback
    {
        builder.draft.tables[state].kind = StateKind::CalledInPlace;
    }
    let mut steps = Vec::new();
    // A `keep` around the call must not undo what its operand does to a local.
    if builder.draft.tree.has(number, Effects::WRITES | Effects::CALLS) {
        if names_local_or_state(builder, number) {
            number = builder.hold(number, &mut steps, span)?;
        } else {
            builder.plain_operands.insert(number);
        }
    }
    steps.push(builder.node(Node::Call(number), span)?);
    builder.sequence(steps, span)
}

/// Whether the expression at `root` names a local or a state. The operands of the calls in it are
/// not searched again, so nested calls take linear time.
fn names_local_or_state(builder: &Builder, root: NodeId) -> bool {
    let mut unvisited = vec![root];
    while let Some(node) = unvisited.pop() {
        match &builder.draft.tree[node] {
            Node::Number(Number::Local(_) | Number::State(_)) => return true,
            Node::Call(operand) if builder.plain_operands.contains(operand) => {}
            other => unvisited.extend(other.operands()),
        }
    }
    false
}

/// `name(arguments…)`
pub fn call_by_name(
    builder: &mut Builder,
    callee: &Signature,
    mut arguments: Vec<NodeId>,
    span: Span,
) -> Attempt<NodeId> {
    let tree = &builder.draft.tree;
    let waiting = if builder.draft.tables[callee.state].group == builder.group {
        waiting_in_recursive_call(tree, &arguments, &callee.parameters)
    } else {
        // A call in a later argument might be of the same state, and overwrite the parameters.
        arguments.iter().rposition(|&argument| tree.has(argument, Effects::CALLS)).unwrap_or(0)
    };
    let mut early_steps = Vec::new();
    for argument in &mut arguments[..waiting] {
        *argument = builder.hold_unless_number(*argument, &mut early_steps, span)?;
    }

    let mut steps = Vec::new();
    for position in (waiting..arguments.len()).chain(0..waiting) {
        steps.push(builder.write_local(callee.parameters[position], arguments[position], span)?);
    }
    let whole = enter(builder, callee, steps, span)?;

    if early_steps.is_empty() || callee.result.is_some() {
        builder.value_after(early_steps, whole, span)
    } else {
        early_steps.push(whole);
        builder.sequence(early_steps, span)
    }
}

/// The call proper. It goes on from `steps`, which write the parameters.
fn enter(
    builder: &mut Builder,
    callee: &Signature,
    mut steps: Vec<NodeId>,
    span: Span,
) -> Attempt<NodeId> {
    if let Some(result) = callee.result {
        let zero = builder.literal(0, span)?;
        steps.push(builder.write_local(result, zero, span)?);
    }
    let number = builder.number(Number::State(callee.state), span)?;
    let call = builder.node(Node::Call(number), span)?;
    steps.push(call);
    let mut whole = builder.sequence(steps, span)?;
    if let Some(result) = callee.result {
        let done = builder.discard(whole)?;
        let result = builder.read_local(result, span)?;
        whole = builder.node(Node::Binary(BinaryOp::Or, done, result), span)?;
    }
    if whole != call {
        builder.draft.tables.whole_calls.insert(call, whole);
    }
    Ok(whole)
}

/// How many of the first arguments must wait when a `do` calls itself. One must if a later one
/// reads its parameter. It also must if it has effects, which a `keep` around the call would undo.
fn waiting_in_recursive_call(
    tree: &Tree<Number>,
    arguments: &[NodeId],
    parameters: &[LocalIndex],
) -> usize {
    let mut read_later = FxHashSet::default();
    for (position, &argument) in arguments.iter().enumerate().rev() {
        if tree.has(argument, Effects::ACTS) || read_later.contains(&parameters[position]) {
            return position + 1;
        }
        for node in tree.subtree(argument) {
            if let Some(Number::Local(local)) = tree.number(node) {
                read_later.insert(local);
            }
        }
    }
    0
}
