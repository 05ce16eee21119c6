//! Joins the bodies of the states into the one expression.
//!
//! ```text
//! (a == 1 || a == 2 || trap("no such state: %d", a))    only if there is no `main`
//! && (a - 1 || body of state 1)
//! && (a - 2 || body of state 2)
//! && main                                               only if there is one
//! ```

use std::sync::Arc;

use super::draft::Tables;
use super::layout::{LAST_RESERVED_NUMBER, Numbers};
use super::limits::push_within_limits;
use super::report::Attempt;
use crate::kernel::{
    BinaryOp, Format, HostCall, HostFunction, Logic, Node, NodeId, StateNumber, Tree,
};
use crate::source::Span;

/// A state's part of the one expression.
#[derive(Clone, Copy)]
pub struct Conjunct {
    pub number: StateNumber,
    pub body: NodeId,
    pub span: Span,
}

/// What a call does if no state has its number.
#[derive(Clone, Copy)]
pub enum OtherNumbers {
    /// It evaluates `main`, as does every state whose body is true.
    Main(NodeId),
    /// It faults.
    Fault,
    /// It faults, and if the number is `argc()` it says that the run started there by default.
    FaultAndExplainStart,
}

/// The conjuncts of the states that have a body, in the order of their numbers.
pub fn conjuncts(tables: &Tables, numbers: &Numbers) -> Vec<Conjunct> {
    let numbered = tables.states.iter().zip(&numbers.states);
    let mut conjuncts: Vec<_> = numbered
        .filter_map(|(state, &number)| {
            Some(Conjunct { number, body: state.body?, span: state.span })
        })
        .collect();
    conjuncts.sort_by_key(|conjunct| conjunct.number);
    conjuncts
}

/// The one expression of `states`, which are in the order of their numbers.
pub fn conjunction(tree: &mut Tree, states: &[Conjunct], others: OtherNumbers) -> Attempt<NodeId> {
    let mut conjuncts = Vec::new();
    if !matches!(others, OtherNumbers::Main(_)) {
        conjuncts.push(check_of_number(tree, states, others)?);
    }
    for &state in states {
        conjuncts.push(guarded(tree, state)?);
    }
    let mut span = Span::NOWHERE;
    if let OtherNumbers::Main(main) = others {
        conjuncts.push(main);
        span = tree.span(main);
    }
    join(tree, Logic::And, conjuncts, span)
}

/// `argc()`, which is the first state of a program without `start`.
pub fn argument_count(tree: &mut Tree) -> Attempt<NodeId> {
    let call = HostCall { function: HostFunction::Argc, format: None };
    push_within_limits(tree, Node::Host(call, [].into()), Span::NOWHERE)
}

/// `a - number || body`
fn guarded(tree: &mut Tree, Conjunct { number, body, span }: Conjunct) -> Attempt<NodeId> {
    let guard = compare_state(tree, BinaryOp::Sub, number, span)?;
    join(tree, Logic::Or, vec![guard, body], span)
}

/// `a == 1 || a == 2 || trap("no such state: %d", a)`
fn check_of_number(tree: &mut Tree, states: &[Conjunct], others: OtherNumbers) -> Attempt<NodeId> {
    let mut cases = Vec::new();
    for state in states {
        cases.push(compare_state(tree, BinaryOp::Eq, state.number, Span::NOWHERE)?);
    }
    if let OtherNumbers::FaultAndExplainStart = others {
        cases.push(fault_at_default_start(tree, states)?);
    }
    cases.push(trap(tree, "no such state: %d")?);
    join(tree, Logic::Or, cases, Span::NOWHERE)
}

/// `a == argc() && trap("no such state: %d; …", a)`
fn fault_at_default_start(tree: &mut Tree, states: &[Conjunct]) -> Attempt<NodeId> {
    let advice = match states.first() {
        Some(lowest) if lowest.number.0 <= LAST_RESERVED_NUMBER => "check the number of arguments",
        _ => "without arguments it needs a `do 1`",
    };
    let running = push_within_limits(tree, Node::State, Span::NOWHERE)?;
    let start = argument_count(tree)?;
    let is_start = Node::Binary(BinaryOp::Eq, running, start);
    let is_start = push_within_limits(tree, is_start, Span::NOWHERE)?;
    let message =
        format!("no such state: %d; with no `start`, a run starts in state argc(), so {advice}");
    let fault = trap(tree, &message)?;
    join(tree, Logic::And, vec![is_start, fault], Span::NOWHERE)
}

/// `trap(format, a)`
fn trap(tree: &mut Tree, format: &str) -> Attempt<NodeId> {
    let format = Format::parse(format.as_bytes()).expect("the formats in this file are valid");
    let call = HostCall { function: HostFunction::Trap, format: Some(Arc::new(format)) };
    let running = push_within_limits(tree, Node::State, Span::NOWHERE)?;
    push_within_limits(tree, Node::Host(call, [running].into()), Span::NOWHERE)
}

/// `a - number` or `a == number`.
pub fn compare_state(
    tree: &mut Tree,
    op: BinaryOp,
    number: StateNumber,
    span: Span,
) -> Attempt<NodeId> {
    let running = push_within_limits(tree, Node::State, span)?;
    let number = push_within_limits(tree, Node::Number(number.0), span)?;
    push_within_limits(tree, Node::Binary(op, running, number), span)
}

/// `operands` with `logic` between them. There must be at least one.
pub fn join(tree: &mut Tree, logic: Logic, operands: Vec<NodeId>, span: Span) -> Attempt<NodeId> {
    match operands[..] {
        [only] => Ok(only),
        _ => push_within_limits(tree, Node::Logic(logic, operands.into()), span),
    }
}
