//! Tells which inner states are loops, and how they repeat.
//!
//! The compiler knows no `while`. To an exit, a loop is any `state(…)` that calls itself.

use crate::kernel::{BinaryOp, Effects, Logic, Node, NodeId, Tree, UnaryOp};
use crate::notation::draft::{Constant, Draft, Number, StateIndex};
use crate::source::with_stack;

/// What a round does after the rounds that it has called are over. The worst comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unwinding {
    /// It is false at once, as in all the prelude's loops.
    Immediate,
    /// If they were false it is false at once, as in `… && f(a)`.
    Direct,
    /// It may go on with something else, as in `{ f(a); put('x'); }`.
    Indirect,
    /// It uses their value, as in `1 + f(a)`, so no exit can pass.
    Blocked,
}

/// An inner state that calls itself.
pub struct Loop {
    pub unwinding: Unwinding,
    /// Its calls of itself, and the nodes between them and the body.
    pub around_repeats: Vec<NodeId>,
}

impl Loop {
    /// The inner state `state` as a loop, if it is one.
    pub fn of(draft: &Draft, state: StateIndex) -> Option<Self> {
        let tree = &draft.tree;
        let body = draft.tables[state].body?;
        let written_number = draft.tables[state].number.and_then(Constant::node);
        let mut search = Search {
            tree,
            number: written_number.and_then(|node| tree.number(node)),
            found: Self { unwinding: Unwinding::Immediate, around_repeats: Vec::new() },
        };
        search.visit(body, Ends { if_false: true, if_true: false }).then_some(search.found)
    }
}

/// The operand of `node & 0`, which is how a statement discards its value.
pub fn discarded(tree: &Tree<Number>, node: NodeId) -> Option<NodeId> {
    match tree[node] {
        Node::Binary(BinaryOp::And, operand, mask) if tree.is_literal(mask, 0) => Some(operand),
        _ => None,
    }
}

/// For each truth of a node, whether the state is then false with nothing more to do.
#[derive(Clone, Copy)]
struct Ends {
    if_false: bool,
    if_true: bool,
}

struct Search<'a> {
    tree: &'a Tree<Number>,
    /// The number that is written for the state.
    number: Option<Number>,
    found: Loop,
}

impl Search<'_> {
    /// Notes the state's calls of itself in `node`, and says whether there are any.
    fn visit(&mut self, node: NodeId, ends: Ends) -> bool {
        let repeats =
            self.tree.has(node, Effects::CALLS) && with_stack(|| self.visit_parts(node, ends));
        if repeats {
            self.found.around_repeats.push(node);
        }
        repeats
    }

    fn visit_parts(&mut self, node: NodeId, ends: Ends) -> bool {
        let tree = self.tree;
        match tree[node] {
            _ if self.is_repeat(node) => {
                let unwinding = match ends {
                    Ends { if_false: true, if_true: true } => Unwinding::Immediate,
                    Ends { if_false: true, if_true: false } => Unwinding::Direct,
                    Ends { if_false: false, .. } => Unwinding::Indirect,
                };
                self.found.unwinding = self.found.unwinding.max(unwinding);
                true
            }
            _ if let Some(operand) = discarded(tree, node) => {
                self.visit(operand, Ends { if_true: ends.if_false, ..ends })
            }
            Node::Unary(UnaryOp::Not, operand) => {
                self.visit(operand, Ends { if_false: ends.if_true, if_true: ends.if_false })
            }
            Node::Logic(logic, ref operands) => {
                let before_more = match logic {
                    Logic::And => Ends { if_true: false, ..ends },
                    Logic::Or => Ends { if_false: false, ..ends },
                };
                let mut repeats = false;
                for (position, &operand) in operands.iter().enumerate() {
                    let is_last = position + 1 == operands.len();
                    repeats |= self.visit(operand, if is_last { ends } else { before_more });
                }
                repeats
            }
            _ => {
                let repeats = tree.subtree(node).any(|part| self.is_repeat(part));
                if repeats {
                    self.found.unwinding = Unwinding::Blocked;
                }
                repeats
            }
        }
    }

    /// Whether `node` is `f(a)`, or a call of the number that is written for the state.
    fn is_repeat(&self, node: NodeId) -> bool {
        let Node::Call(callee) = self.tree[node] else { return false };
        match self.tree[callee] {
            Node::State => true,
            Node::Number(number) => self.number == Some(number),
            _ => false,
        }
    }
}
