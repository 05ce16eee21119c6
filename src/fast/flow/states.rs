//! States are found, not declared: each number that the program mentions gets the one expression
//! folded for it.

use super::lower::{Copies, Lowering};
use super::{CodeMap, Flow, State, StateId};
use crate::kernel::{Folder, Kernel, Node, Running, StateNumber, compared_with_state};

/// Code that no guard protects is folded and copied for every state. Past so many visits to nodes,
/// or so many copied operations, the remaining states share the general copy.
fn is_affordable(kernel: &Kernel, visits: usize, copies: usize) -> bool {
    visits <= 4_000_000 + 16 * kernel.tree.size() && copies <= 1_000_000
}

pub fn lower_all(kernel: &Kernel) -> Flow {
    let mut numbers = mentioned_numbers(kernel);
    let mut others = Running::Unmentioned;
    loop {
        match lower_states(kernel, &numbers, others) {
            Ok(flow) => return flow,
            Err(affordable) => numbers.truncate(affordable),
        }
        others = Running::Any;
    }
}

/// The numbers that `a` is compared with, and those that are called as constants.
fn mentioned_numbers(kernel: &Kernel) -> Vec<StateNumber> {
    let Kernel { tree, names, .. } = kernel;
    let mut numbers: Vec<_> =
        tree.ids().filter_map(|id| Some(compared_with_state(tree, id)?.0)).collect();
    // Without `main` any other number is a fault, which a computed call can give a position.
    if names.has_main {
        let called = tree
            .ids()
            .filter_map(|id| if let Node::Call(number) = tree[id] { Some(number) } else { None });
        let mut folder = Folder::new(tree, Running::Any);
        numbers.extend(
            called.chain([kernel.start]).filter_map(|number| folder.value(number).map(StateNumber)),
        );
    }
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// Gives each of `numbers` code of its own, or says how many of them can have it.
fn lower_states(kernel: &Kernel, numbers: &[StateNumber], others: Running) -> Result<Flow, usize> {
    let ids = (StateId::GENERAL.0 + 1..).map(StateId);
    let mut flow = Flow {
        layout: kernel.layout,
        states: Vec::new(),
        by_number: numbers.iter().copied().zip(ids).collect(),
        code_map: CodeMap::default(),
        host_calls: Vec::new(),
    };
    let mut folder = Folder::new(&kernel.tree, Running::Any);
    let mut copies = Copies::new(&kernel.tree);
    let mut add = |number, running| {
        folder.assume(running);
        let plain = Lowering::state(kernel, &mut folder, &mut flow, &mut copies, number);
        flow.states.push(State { number, plain, optimised: None });
        is_affordable(kernel, folder.work, copies.count)
    };
    add(None, Running::Any);
    add(None, others);
    for (done, &number) in numbers.iter().enumerate() {
        if !add(Some(number), Running::State(number)) && others != Running::Any {
            return Err(done);
        }
    }
    Ok(flow)
}
