//! States are found, not declared: they are the numbers that the expression mentions.

use super::fold::{Folder, Running, compared_with_state};
use super::host_call::HostFunction;
use super::numbers::StateNumber;
use super::operators::Logic;
use super::program::Kernel;
use super::tree::{Effects, Node, NodeId, Tree};

/// The values of `a` for which the expression is analysed, or compiled, one at a time.
#[derive(Clone)]
pub struct FixedStates {
    /// The states that are taken one at a time, in ascending order.
    pub numbers: Vec<StateNumber>,
    /// What is known of `a` in all the other states. They are analysed as one, and share one copy
    /// of the compiled code, which is called the general copy.
    pub others: Running,
}

impl FixedStates {
    /// The numbers that `a` is compared with, and those that are called as constants.
    pub fn mentioned_in(kernel: &Kernel) -> Self {
        let tree = &kernel.tree;
        let mut numbers = Vec::new();
        let mut callees = vec![kernel.start];
        for id in tree.ids() {
            numbers.extend(compared_with_state(tree, id).map(|test| test.state));
            if let Node::Call(callee) = tree[id] {
                callees.push(callee);
            }
        }
        // A number that has no guard needs no code of its own if calling it can only be a fault.
        if !traps_at_once(tree, kernel.root, &mut Folder::new(tree, Running::Unmentioned)) {
            let mut folder = Folder::new(tree, Running::Any);
            let constants = callees.into_iter().filter_map(|callee| folder.value(callee));
            numbers.extend(constants.map(StateNumber));
        }
        numbers.sort_unstable();
        numbers.dedup();
        Self { numbers, others: Running::Unmentioned }
    }

    /// What is known of `a` in the code that runs for `state`.
    pub fn knowledge_of(&self, state: StateNumber) -> Running {
        match self.numbers.binary_search(&state) {
            Ok(_) => Running::State(state),
            Err(_) => self.others,
        }
    }
}

/// Whether evaluating `node` is sure to reach a `trap` before it calls anything. That is so for
/// `(a == 1 || a == 2 || trap("no such state")) && …` when `a` is neither.
fn traps_at_once(tree: &Tree, mut node: NodeId, folder: &mut Folder) -> bool {
    loop {
        let next = match &tree[node] {
            Node::Host(call, arguments) => {
                let calls = |&argument: &NodeId| tree.has(argument, Effects::CALLS);
                return call.function == HostFunction::Trap && !arguments.iter().any(calls);
            }
            Node::Logic(Logic::And, _) => folder.operands(node).first().copied(),
            Node::Logic(Logic::Or, _) => {
                let mut operands = folder.operands(node);
                let last = operands.pop();
                let is_false_without_calls = |operand: NodeId| {
                    !tree.has(operand, Effects::CALLS) && folder.value(operand) == Some(0)
                };
                if operands.into_iter().all(is_false_without_calls) { last } else { None }
            }
            _ => None,
        };
        match next {
            Some(next) => node = next,
            None => return false,
        }
    }
}
