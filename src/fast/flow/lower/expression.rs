//! Lowers each kind of node, in one of three ways: for its truth ([`Lowering::condition`]), for its
//! value ([`Lowering::value`]), or for its effects alone ([`Lowering::effects`]).
//!
//! The value of `R(5)` is the slot of cell 5, with no operation to read it. That is right only
//! until something writes the cell, which [`Lowering::value_after`] looks out for.

use super::bounded::Bounded;
use super::builder::Builder;
use crate::fast::flow::code_map::HeldContent;
use crate::fast::flow::op::{Element, Op};
use crate::fast::flow::slot::{Slot, Value};
use crate::fast::flow::terminator::{Condition, Targets, Terminator};
use crate::kernel::{Address, BinaryOp, Effects, Folder, Kernel, Logic, Node, NodeId, UnaryOp};
use crate::source::with_stack;

/// A `keep` of up to this many cells saves each with an operation of its own, which is faster.
const MOST_SAVED_SINGLY: u32 = 16;
/// Once a program has this many operations, every `keep` of several cells saves them in bulk.
const HUGE_PROGRAM: usize = 1_000_000;

/// What the address of an `R` or a `W` turned out to be.
enum Target {
    /// It is known.
    Cell(Slot),
    /// It is `base + within(index, length)`, with this `within` node.
    InArray(Element, NodeId),
    /// It may be any cell of a range, which may be all the public ones.
    Computed(Element),
}

/// An operand whose value has to wait while a later one is evaluated.
#[derive(Clone, Copy)]
struct Pending {
    node: NodeId,
    value: Value,
    /// The operand's value is `value + offset`. For an element's address, this is the array's base.
    offset: u32,
}

/// Turns the nodes of the kernel into the graph of one state.
pub struct Lowering<'a, 'k> {
    pub kernel: &'k Kernel,
    /// The folder knows the value of `a`, if the state has a number.
    pub folder: &'a mut Folder<'k>,
    pub builder: Builder<'a>,
}

impl Lowering<'_, '_> {
    /// Ends the current block, and goes on to one of `targets` by the truth of `id`.
    pub fn condition(&mut self, id: NodeId, targets: Targets) {
        let targets = match self.folder.value(id) {
            Some(value) => [targets[usize::from(value != 0)]; 2],
            None => targets,
        };
        with_stack(|| self.branch_on(id, targets));
    }

    /// Ends the current block with `f(number)`, which is written at `at`.
    pub fn call(&mut self, number: NodeId, at: NodeId, then: Targets) {
        let number = self.value(number);
        self.builder.call(number, then, at);
    }

    fn branch_on(&mut self, id: NodeId, targets: Targets) {
        if self.builder.is_too_large() {
            return;
        }
        let [if_false, if_true] = targets;
        match self.kernel.tree[id] {
            Node::Logic(logic, _) => self.short_circuit(id, logic, targets),
            Node::Unary(UnaryOp::Not, operand) => self.condition(operand, [if_true, if_false]),
            Node::Call(number) => self.call(number, id, targets),
            _ if if_false == if_true => {
                self.effects(id);
                self.builder.terminate(Terminator::Jump(if_true), id);
            }
            Node::Binary(op, left, right) if op.is_a_test() => {
                let (x, y) = self.two_values(left, right, id);
                let condition = Condition::of(op, x, y).expect("the operator is a test");
                self.builder.terminate(Terminator::Branch(condition, targets), id);
            }
            _ => {
                let condition = Condition::is_true(self.value(id));
                self.builder.terminate(Terminator::Branch(condition, targets), id);
            }
        }
    }

    /// Each operand either decides the whole, or goes on to a new block for the next one.
    fn short_circuit(&mut self, id: NodeId, logic: Logic, targets: Targets) {
        let deciding = usize::from(logic.deciding_truth());
        for operand in self.folder.operands(id) {
            let next = self.builder.new_block();
            let mut operand_targets = [next; 2];
            operand_targets[deciding] = targets[deciding];
            self.condition(operand, operand_targets);
            self.builder.switch_to(next);
            if self.folder.always_decides(logic, operand) {
                return;
            }
        }
        self.builder.terminate(Terminator::Jump(targets[1 - deciding]), id);
    }

    /// Emits only what acts or can fault.
    fn effects(&mut self, id: NodeId) {
        let tree = &self.kernel.tree;
        with_stack(|| match tree[id] {
            Node::Number(_) | Node::State => {}
            Node::Unary(_, operand) => self.effects(operand),
            Node::Logic(..) | Node::Call(_) => {
                let next = self.builder.new_block();
                self.branch_on(id, [next, next]);
                self.builder.switch_to(next);
            }
            Node::Binary(op, _, right) if !self.folder.may_divide_by_zero(op, right) => {
                let (first, links) = tree.chain(id, |link| match tree[link] {
                    Node::Binary(op, _, right) => !self.folder.may_divide_by_zero(op, right),
                    _ => false,
                });
                self.effects(first);
                for link in links {
                    self.effects(link.right);
                }
            }
            Node::Keep { from, count, body } => {
                self.keep(from, count, id, |lowering| lowering.effects(body));
            }
            _ => _ = self.evaluate(id),
        });
    }

    fn value(&mut self, id: NodeId) -> Value {
        match self.folder.value(id) {
            Some(known) => {
                self.effects(id);
                Value::Const(known)
            }
            None => with_stack(|| self.evaluate(id)),
        }
    }

    /// Emits the operation of `id` itself, even if its value is known.
    fn evaluate(&mut self, id: NodeId) -> Value {
        match self.kernel.tree[id] {
            Node::Number(number) => Value::Const(number),
            Node::State => Value::Slot(Slot::running_state(self.kernel.layout)),
            Node::Read(address) => match self.target(address) {
                Target::Cell(cell) => Value::Slot(cell),
                Target::InArray(from, check) => self.load(from, check),
                Target::Computed(from) => self.load(from, id),
            },
            Node::Write(address, value) => {
                self.write(address, value, id);
                Value::Const(0)
            }
            Node::Within(index, length) => {
                let (index, length) = self.two_values(index, length, id);
                self.builder.emit(Op::Check { index, length }, id);
                index
            }
            Node::Keep { from, count, body } => self.keep(from, count, id, |lowering| {
                let value = lowering.value(body);
                lowering.read_now(value, id)
            }),
            Node::Unary(op, x) => {
                let x = self.value(x);
                self.builder.compute(|to| Op::Unary { to, op, x }, id)
            }
            Node::Binary(..) => self.binary_chain(id),
            Node::Logic(..) | Node::Call(_) => self.truth(id),
            Node::Host(ref call, ref arguments) => {
                for &node in arguments {
                    let value = self.value(node);
                    self.save(Pending { node, value, offset: 0 }, id);
                }
                self.builder.host_call(call, id)
            }
        }
    }

    /// This loops over a chain such as `x + y + z`, which may be too long to recurse over.
    fn binary_chain(&mut self, id: NodeId) -> Value {
        let (first, links) = self.kernel.tree.chain(id, |link| self.folder.value(link).is_none());
        let mut left = Pending { node: first, value: self.value(first), offset: 0 };
        for link in links {
            let (x, y) = self.value_after(left, link.right, link.node);
            let value = match (link.op, x, y) {
                // Blocks and calls hand over a number by adding it to a 0. That takes no operation,
                // which `kernel/tail_calls.rs` counts on.
                (BinaryOp::Add | BinaryOp::Or, Value::Const(0), other)
                | (BinaryOp::Add | BinaryOp::Or, other, Value::Const(0)) => other,
                (op, x, y) => self.builder.compute(|to| Op::Binary { to, op, x, y }, link.node),
            };
            left = Pending { node: link.node, value, offset: 0 };
        }
        left.value
    }

    /// The truth of `id`, as 0 or 1 in a temporary.
    fn truth(&mut self, id: NodeId) -> Value {
        if self.builder.is_too_large() {
            return Value::Const(0);
        }
        let to = self.builder.temporary();
        let targets = [self.builder.new_block(), self.builder.new_block()];
        let next = self.builder.new_block();
        self.branch_on(id, targets);
        for (block, truth) in targets.into_iter().zip([0, 1]) {
            self.builder.switch_to(block);
            self.builder.emit(Op::Move { to, from: Value::Const(truth) }, id);
            self.builder.terminate(Terminator::Jump(next), id);
        }
        self.builder.switch_to(next);
        Value::Slot(to)
    }

    /// Evaluates both operands of the operator `at`, from left to right.
    fn two_values(&mut self, left: NodeId, right: NodeId, at: NodeId) -> (Value, Value) {
        let pending = Pending { node: left, value: self.value(left), offset: 0 };
        self.value_after(pending, right, at)
    }

    /// Evaluates `next` while `pending` waits, safe from whatever `next` does. Gives both values.
    fn value_after(&mut self, pending: Pending, next: NodeId, at: NodeId) -> (Value, Value) {
        let tree = &self.kernel.tree;
        // A run can stop at a call or a host call. What it needs afterwards must then be on the
        // stack, or else follow from the text.
        if tree.has(next, Effects::CALLS | Effects::HOST) && !self.follows_from_text(pending) {
            self.save(pending, at);
            let next = self.value(next);
            let restored = self.builder.temporary();
            self.builder.pop(Op::Restore(restored), at);
            return (Value::Slot(restored), next);
        }
        let mut value = pending.value;
        if tree.has(next, Effects::WRITES) {
            value = self.read_now(value, at);
        }
        (value, self.value(next))
    }

    /// Whether folding alone gives the operand's value, so that it need not be held.
    fn follows_from_text(&mut self, pending: Pending) -> bool {
        matches!(pending.value, Value::Const(_)) && self.folder.value(pending.node).is_some()
    }

    fn save(&mut self, pending: Pending, at: NodeId) {
        let content = HeldContent::Operand { operator: at, offset: pending.offset };
        self.builder.push(Op::Save(pending.value), content, 1, at);
    }

    /// Copies a cell's value to a temporary, where no write can change it.
    fn read_now(&mut self, from: Value, at: NodeId) -> Value {
        match from {
            Value::Slot(slot) if !slot.is_temporary(self.kernel.layout) => {
                self.builder.compute(|to| Op::Move { to, from }, at)
            }
            _ => from,
        }
    }

    /// Evaluates the address of an `R` or a `W`.
    fn target(&mut self, address: NodeId) -> Target {
        if let Some(known) = self.folder.value(address)
            && let Ok(cell) = self.kernel.checked_address(address, known)
        {
            self.effects(address);
            return Target::Cell(Slot(cell.0));
        }
        let element = |base, length, index| Element { base, length, index, is_in_range: false };
        if let Some(access) = self.kernel.array_access(address) {
            let index = self.value(access.index);
            return Target::InArray(element(access.base.0, access.length, index), access.check);
        }
        let anywhere = Bounded { base: 0, length: self.kernel.layout.public, index: address };
        let Bounded { base, length, index } =
            Bounded::find(self.kernel, address).unwrap_or(anywhere);
        Target::Computed(element(base, length, self.value(index)))
    }

    fn load(&mut self, from: Element, at: NodeId) -> Value {
        self.builder.compute(|to| Op::Load { to, from }, at)
    }

    fn write(&mut self, address: NodeId, value: NodeId, at: NodeId) {
        match self.target(address) {
            Target::Cell(cell) => {
                let value = self.value(value);
                self.builder.assign(cell, value, at);
            }
            Target::InArray(element, within) => {
                // The `within` is part of the address, so it faults before the value does anything.
                let length = Value::Const(element.length.into());
                let check = self.builder.emit(Op::Check { index: element.index, length }, within);
                let pending = Pending { node: address, value: element.index, offset: element.base };
                let (index, from) = self.value_after(pending, value, at);
                // If the value did nothing that can be seen, the store's own check is soon enough.
                let store_checks =
                    check.is_none_or(|check| self.builder.remove_if_nothing_seen_since(check));
                let to = Element { index, is_in_range: !store_checks, ..element };
                self.builder.emit(Op::Store { to, from }, within);
            }
            Target::Computed(element) => {
                let pending = Pending { node: address, value: element.index, offset: element.base };
                let (index, from) = self.value_after(pending, value, at);
                self.builder.emit(Op::Store { to: Element { index, ..element }, from }, at);
            }
        }
    }

    /// Saves the `count` cells from `from` around what `body` emits.
    fn keep<T>(
        &mut self,
        from: i64,
        count: i64,
        at: NodeId,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if let Some(missing) = self.kernel.first_missing_cell(from, count) {
            // A load from an array of no cells always faults, and its message names the address.
            let index = Value::Const(missing);
            self.load(Element { base: 0, length: 0, index, is_in_range: false }, at);
            return body(self);
        }
        let first = from as u32;
        let count = count as u32;
        let is_huge = self.builder.program_size() >= HUGE_PROGRAM;
        let most_saved_singly = if is_huge { 1 } else { MOST_SAVED_SINGLY };
        if count > most_saved_singly {
            let save = Op::SaveCells { from: Slot(first), count };
            self.builder.push(save, HeldContent::Cells(Address(first)), count, at);
            let result = body(self);
            self.builder.pop(Op::RestoreCells { from: Slot(first), count }, at);
            return result;
        }
        for cell in first..first + count {
            let save = Op::Save(Value::Slot(Slot(cell)));
            self.builder.push(save, HeldContent::Cells(Address(cell)), 1, at);
        }
        let result = body(self);
        for cell in (first..first + count).rev() {
            self.builder.pop(Op::Restore(Slot(cell)), at);
        }
        result
    }
}
