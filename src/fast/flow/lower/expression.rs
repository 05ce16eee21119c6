//! Each kind of node, lowered for its value, for its truth, or for its effects alone.

use super::Lowering;
use crate::fast::flow::{
    BlockId, Condition, Element, HostCallId, Op, Slot, Targets, Terminator, Test, Value,
};
use crate::kernel::{Address, BinaryOp, Effects, Node, NodeId, UnaryOp};
use crate::source::with_stack;

const MOST_SAVED_SINGLY: u32 = 16;
/// In operations.
const HUGE_PROGRAM: usize = 1_000_000;

/// What an address turned out to be, and the node to blame if it is out of range.
enum Target {
    Cell(Slot),
    Element(Element, NodeId),
}

impl Lowering<'_, '_> {
    /// Ends the current block, going on to one of `targets` by the truth of `id`.
    pub(super) fn condition(&mut self, id: NodeId, targets: Targets) {
        let targets = match self.folder.value(id) {
            Some(value) => [targets[usize::from(value != 0)]; 2],
            None => targets,
        };
        with_stack(|| self.branch_on(id, targets));
    }

    fn branch_on(&mut self, id: NodeId, targets @ [on_false, on_true]: Targets) {
        if self.flow.is_too_large() {
            return;
        }
        let terminator = match self.tree[id] {
            Node::Logic(logic, _) => {
                let deciding = usize::from(logic.deciding_truth());
                for operand in self.folder.operands(id) {
                    let mut onward = [self.new_block(); 2];
                    onward[deciding] = targets[deciding];
                    self.condition(operand, onward);
                    self.block = onward[1 - deciding];
                    if self
                        .folder
                        .value(operand)
                        .is_some_and(|value| (value != 0) == logic.deciding_truth())
                    {
                        return;
                    }
                }
                Terminator::Jump(targets[1 - deciding])
            }
            Node::Unary(UnaryOp::Not, operand) => {
                return self.condition(operand, [on_true, on_false]);
            }
            Node::Call(number) => return self.call(number, id, targets),
            _ if on_false == on_true => {
                self.effects(id);
                Terminator::Jump(on_true)
            }
            Node::Binary(op, x, y) if let Some(test) = Test::of(op) => {
                let x = self.value(x);
                let (x, y) = self.value_after(x, y, id);
                Terminator::Branch(Condition::new(test, x, y), targets)
            }
            _ => Terminator::Branch(Condition::is_true(self.value(id)), targets),
        };
        self.terminator(terminator, id);
    }

    fn effects(&mut self, id: NodeId) {
        with_stack(|| match self.tree[id] {
            Node::Number(_) | Node::State => {}
            Node::Unary(_, operand) => self.effects(operand),
            Node::Logic(..) | Node::Call(_) => {
                let next = self.new_block();
                self.branch_on(id, [next, next]);
                self.block = next;
            }
            Node::Binary(op, _, divisor)
                if op.divides() && self.folder.value(divisor).unwrap_or(0) == 0 =>
            {
                self.evaluate(id);
            }
            Node::Binary(..) => {
                let (tree, folder) = (self.tree, &mut self.folder);
                let (first, links) = tree.chain(id, |link| match tree[link] {
                    Node::Binary(op, _, divisor) => {
                        !op.divides() || folder.value(divisor).unwrap_or(0) != 0
                    }
                    _ => false,
                });
                self.effects(first);
                links.iter().for_each(|link| self.effects(link.right));
            }
            Node::Keep { from, count, body } => {
                self.keep(from, count, id, |this| this.effects(body))
            }
            Node::Read(_) | Node::Write(..) | Node::Within(..) | Node::Host(..) => {
                self.evaluate(id);
            }
        });
    }

    /// The value of `id`. If that is a cell it has not been read yet: see `value_after`.
    pub(super) fn value(&mut self, id: NodeId) -> Value {
        match self.folder.value(id) {
            Some(known) => {
                self.effects(id);
                Value::Const(known)
            }
            None => with_stack(|| self.evaluate(id)),
        }
    }

    fn evaluate(&mut self, id: NodeId) -> Value {
        let tree = self.tree;
        match tree[id] {
            Node::Number(number) => Value::Const(number),
            Node::State => Value::Slot(Slot::running_state(self.flow.layout)),
            Node::Read(address) => match self.target(address, id) {
                Target::Cell(cell) => Value::Slot(cell),
                Target::Element(from, blamed) => self.compute(|to| Op::Load { to, from }, blamed),
            },
            Node::Write(address, value) => {
                self.write(address, value, id);
                Value::Const(0)
            }
            Node::Within(index, length) => {
                let index = self.value(index);
                let (index, length) = self.value_after(index, length, id);
                self.emit(Op::Check { index, length }, id);
                index
            }
            Node::Keep { from, count, body } => self.keep(from, count, id, |this| {
                let value = this.value(body);
                this.read_now(value, id)
            }),
            Node::Unary(op, x) => {
                let x = self.value(x);
                self.compute(|to| Op::Unary { to, op, x }, id)
            }
            Node::Binary(..) => self.chain(id),
            Node::Logic(..) | Node::Call(_) => self.truth(id),
            Node::Host(ref call, ref arguments) => {
                let held = self.held;
                for &argument in arguments {
                    let value = self.value(argument);
                    self.push(Op::Save(value), None, 1, id);
                }
                let id_of_call = HostCallId(self.flow.host_calls.len() as u32);
                self.flow.host_calls.push(call.clone());
                let answer = self.compute(|to| Op::Host { to, call: id_of_call }, id);
                self.held = held;
                answer
            }
        }
    }

    fn chain(&mut self, id: NodeId) -> Value {
        let (first, links) = self.tree.chain(id, |link| self.folder.value(link).is_none());
        let mut left = self.value(first);
        for link in links {
            left = match (link.op, self.value_after(left, link.right, link.node)) {
                (
                    BinaryOp::Add | BinaryOp::Or,
                    (Value::Const(0), other) | (other, Value::Const(0)),
                ) => other,
                (op, (x, y)) => self.compute(|to| Op::Binary { to, op, x, y }, link.node),
            };
        }
        left
    }

    /// 0 or 1 in a temporary.
    fn truth(&mut self, id: NodeId) -> Value {
        if self.flow.is_too_large() {
            return Value::Const(0);
        }
        let (to, targets, next) =
            (self.temporary(), [self.new_block(), self.new_block()], self.new_block());
        self.branch_on(id, targets);
        for (block, truth) in targets.into_iter().zip(0..) {
            self.block = block;
            self.emit(Op::Move { to, from: Value::Const(truth) }, id);
            self.terminator(Terminator::Jump(next), id);
        }
        self.block = next;
        Value::Slot(to)
    }

    /// Evaluates `next` while `pending` waits, safe from what `next` does. Yields both.
    fn value_after(&mut self, pending: Value, next: NodeId, at: NodeId) -> (Value, Value) {
        if matches!(pending, Value::Slot(_)) && self.tree.has(next, Effects::CALLS | Effects::HOST)
        {
            self.push(Op::Save(pending), None, 1, at);
            let (next, to) = (self.value(next), self.temporary());
            self.pop(Op::Restore(to), at);
            return (Value::Slot(to), next);
        }
        let pending =
            if self.tree.has(next, Effects::WRITES) { self.read_now(pending, at) } else { pending };
        (pending, self.value(next))
    }

    fn read_now(&mut self, from: Value, at: NodeId) -> Value {
        match from {
            Value::Slot(slot) if !slot.is_temporary(self.flow.layout) => {
                self.compute(|to| Op::Move { to, from }, at)
            }
            _ => from,
        }
    }

    /// Evaluates the address of the `R` or `W` at `access`.
    fn target(&mut self, address: NodeId, access: NodeId) -> Target {
        let (tree, layout) = (self.tree, self.flow.layout);
        let reach = if tree.number(address).is_some() { layout.total } else { layout.public };
        if let Some(cell) =
            self.folder.value(address).filter(|cell| (0..reach.into()).contains(cell))
        {
            self.effects(address);
            return Target::Cell(Slot(cell as u32));
        }
        if let Node::Binary(BinaryOp::Add, base, checked) = tree[address]
            && let Node::Within(index, length) = tree[checked]
            && let [Some(base @ 0..), Some(length @ 0..)] = [tree.number(base), tree.number(length)]
            && base.saturating_add(length) <= layout.public.into()
        {
            let index = self.value(index);
            return Target::Element(
                Element { base: base as u32, length: length as u32, index, is_in_range: false },
                checked,
            );
        }
        Target::Element(self.anywhere(address), access)
    }

    fn anywhere(&mut self, address: NodeId) -> Element {
        Element {
            base: 0,
            length: self.flow.layout.public,
            index: self.value(address),
            is_in_range: false,
        }
    }

    fn write(&mut self, address: NodeId, value: NodeId, at: NodeId) {
        match self.target(address, at) {
            Target::Cell(cell) => {
                let from = self.value(value);
                if !self.redirect_last(from, cell) {
                    return self.emit(Op::Move { to: cell, from }, at);
                }
                let origin = self.origin(at);
                self.graph[self.block].ops.last_mut().into_iter().for_each(|last| last.1 = origin);
            }
            Target::Element(mut to, blamed) => {
                // `within` is part of the address, so it comes before anything that the value does.
                let check = (blamed != at).then(|| {
                    self.emit(
                        Op::Check { index: to.index, length: Value::Const(to.length.into()) },
                        blamed,
                    );
                    (self.block, self.graph[self.block].ops.len())
                });
                let from;
                (to.index, from) = self.value_after(to.index, value, at);
                to.is_in_range =
                    check.is_some_and(|(block, next)| !self.drop_if_unseen(block, next));
                self.emit(Op::Store { to, from }, blamed);
            }
        }
    }

    /// Drops the operation before number `next` of `block`, if nothing that could be seen has
    /// happened since.
    fn drop_if_unseen(&mut self, block: BlockId, next: usize) -> bool {
        let (layout, ops) = (self.flow.layout, &mut self.graph[block].ops);
        let is_unseen = block == self.block
            && next > 0
            && ops[next..].iter().all(|(op, _)| op.is_unseen(layout));
        if is_unseen {
            ops.remove(next - 1);
        }
        is_unseen
    }

    /// Has the last operation put its result straight into `cell`, if that is `value` and the
    /// operation cannot fault.
    fn redirect_last(&mut self, value: Value, cell: Slot) -> bool {
        let to = match self.graph[self.block].ops.last_mut() {
            Some((Op::Unary { to, .. }, _)) => to,
            Some((Op::Binary { to, op, .. }, _)) if !op.divides() => to,
            _ => return false,
        };
        let is_result = value == Value::Slot(*to) && to.is_temporary(self.flow.layout);
        if is_result {
            *to = cell;
        }
        is_result
    }

    fn keep<T>(
        &mut self,
        from: i64,
        count: i64,
        at: NodeId,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let total = i64::from(self.flow.layout.total);
        if count > 0 && (from < 0 || from > total - count) {
            let index = Value::Const(if from < 0 { from } else { from.max(total) });
            self.compute(
                |to| Op::Load {
                    to,
                    from: Element { base: 0, length: 0, index, is_in_range: false },
                },
                at,
            );
            return body(self);
        }
        let (first, count) = (from as u32, count as u32);
        // Singly is faster, but in a huge program that much code would not fit.
        let most_singly =
            if self.flow.code_map.points.len() < HUGE_PROGRAM { MOST_SAVED_SINGLY } else { 1 };
        if count > most_singly {
            self.push(Op::SaveCells { from: Slot(first), count }, Some(Address(first)), count, at);
            let result = body(self);
            self.pop(Op::RestoreCells { from: Slot(first), count }, at);
            return result;
        }
        (first..first + count).for_each(|cell| {
            self.push(Op::Save(Value::Slot(Slot(cell))), Some(Address(cell)), 1, at)
        });
        let result = body(self);
        (first..first + count).rev().for_each(|cell| self.pop(Op::Restore(Slot(cell)), at));
        result
    }
}
