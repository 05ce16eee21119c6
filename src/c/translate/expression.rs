//! An expression is translated for what is wanted of it: its value, its low bytes or its effect.

use super::arithmetic::{can_overflow, works_on_low_bytes};
use super::assignment::Wanted;
use super::conversion::conversion_is_free;
use super::translator::Translator;
use crate::c::tree::{Expression, ExpressionId, ExpressionKind};
use crate::c::types::{Integer, Type};
use crate::kernel::{Address, BinaryOp, Node, NodeId, UnaryOp};
use crate::source::with_stack;

impl Translator<'_, '_> {
    /// The value of `id`, extended to 64 bits. That of a record is its address.
    pub fn value(&mut self, id: ExpressionId) -> NodeId {
        let expression = &self.tree.expressions[id];
        if self.tree.types[expression.ty] == Type::Void {
            return self.effect(id);
        }
        self.at(expression.tokens, |this| this.value_of(id, expression))
    }

    fn value_of(&mut self, id: ExpressionId, expression: &Expression) -> NodeId {
        use ExpressionKind::*;
        let ty = expression.ty;
        let integer = self.integer(ty);
        match expression.kind {
            Number(number) => self.builder().number(number),
            Global(_) | Local(_) | Dereference(_) | Member { .. } => {
                let place = self.place(id);
                self.load(place, ty)
            }
            AddressOf(place) => self.address_of(place).value(self.builder()),

            Cast(operand) => self.cast(operand, integer),
            Unary(UnaryOp::Not, operand) => {
                let operand = self.value(operand);
                self.builder().unary(UnaryOp::Not, operand)
            }
            Binary(op, left, right) if !can_overflow(op) => {
                self.binary(op, left, right, Self::value)
            }
            Unary(..) | Binary(..) => {
                let low_bytes = self.low_bytes(id);
                self.builder().wrap(low_bytes, integer)
            }
            Logic(logic, ref operands) => {
                let operands = operands.iter().map(|&operand| self.value(operand)).collect();
                self.builder().short_circuit(logic, operands)
            }
            Conditional { .. } => {
                // The cell holds nothing while a branch is evaluated, so the branches may use it too.
                let cell = self.scratch();
                let choice = self.evaluate_into(cell, id);
                let value = self.builder().read(cell);
                self.builder().after([choice], value)
            }
            Comma(ref operands) => {
                let (&last, earlier) = operands.split_last().expect("a comma has operands");
                let effect = self.effects(earlier);
                let value = self.value(last);
                self.builder().after([effect], value)
            }

            Assign { target, value } => self.assign(target, value, Wanted::Value),
            Update(update) => self.update(update, Wanted::Value),
            Initialise(ref initialise) => self.initialise(initialise),

            Call { callee, ref arguments, result } => {
                let call = self.call(callee, arguments);
                let value = self.result_of_call(callee, ty, result);
                self.builder().after([call], value)
            }
            Host(ref call, ref arguments) => {
                let arguments = arguments.iter().map(|&argument| self.value(argument)).collect();
                self.builder().push(Node::Host(call.clone(), arguments))
            }
            Allocate { size, below } => self.allocate(size, below),
            Statements { body, value } => {
                let effect = self.statements_as_effect(body);
                let value = match value {
                    Some(value) => self.value(value),
                    None => self.builder().number(0),
                };
                self.builder().after([effect], value)
            }
            Unsupported(_) => unreachable!("the analysis refuses what is unsupported"),
        }
    }

    /// A value whose low bytes are those of `id`, as many as its type has. It saves the wrapping of
    /// each step in `x * y + z`.
    pub fn low_bytes(&mut self, id: ExpressionId) -> NodeId {
        use ExpressionKind::*;
        let expression = &self.tree.expressions[id];
        self.at(expression.tokens, |this| match expression.kind {
            Global(_) | Local(_) | Dereference(_) | Member { .. } => {
                let place = this.place(id);
                this.load_low_bytes(place, expression.ty)
            }
            Cast(operand) if this.only_drops_bytes(operand, this.integer(expression.ty)) => {
                this.low_bytes(operand)
            }
            Unary(op, operand) if op != UnaryOp::Not => {
                let operand = this.low_bytes(operand);
                this.builder().unary(op, operand)
            }
            Binary(op, left, right) if works_on_low_bytes(op) => {
                this.binary(op, left, right, Self::low_bytes)
            }
            _ => this.value(id),
        })
    }

    /// The effect of evaluating `id`.
    pub fn effect(&mut self, id: ExpressionId) -> NodeId {
        use ExpressionKind::*;
        let expression = &self.tree.expressions[id];
        self.at(expression.tokens, |this| match expression.kind {
            Cast(operand) => this.effect(operand),
            Dereference(pointer) if this.tree.types[expression.ty] == Type::Void => {
                this.effect(pointer)
            }
            Conditional { .. } => this.conditional(id, &Self::effect),
            Comma(ref operands) => this.effects(operands),
            Assign { target, value } => this.assign(target, value, Wanted::Effect),
            Update(update) => this.update(update, Wanted::Effect),
            Initialise(ref initialise) => this.initialise(initialise),
            Call { callee, ref arguments, .. } => this.call(callee, arguments),
            _ => {
                let value = this.value_of(id, expression);
                this.builder().discard(value)
            }
        })
    }

    pub fn effects(&mut self, ids: &[ExpressionId]) -> NodeId {
        let effects: Vec<_> = ids.iter().map(|&id| self.effect(id)).collect();
        self.builder().sequence(effects)
    }

    fn cast(&mut self, operand: ExpressionId, to: Integer) -> NodeId {
        let from = self.integer(self.tree.expressions[operand].ty);
        let is_wrapped_anyway = self.only_drops_bytes(operand, to) && !conversion_is_free(from, to);
        let value = if is_wrapped_anyway { self.low_bytes(operand) } else { self.value(operand) };
        self.builder().convert(value, from, to)
    }

    /// Whether converting `operand` needs no more than its low bytes.
    fn only_drops_bytes(&self, operand: ExpressionId, to: Integer) -> bool {
        to != Integer::Bool && to.size() <= self.integer(self.tree.expressions[operand].ty).size()
    }

    /// `left op right`, not yet wrapped. `translate` makes each operand.
    fn binary(
        &mut self,
        op: BinaryOp,
        left: ExpressionId,
        right: ExpressionId,
        translate: fn(&mut Self, ExpressionId) -> NodeId,
    ) -> NodeId {
        use BinaryOp::*;
        let integer = self.integer(self.tree.expressions[left].ty);
        let left_node = translate(self, left);
        let mut right_node = translate(self, right);

        // Where C leaves it open, gcc reads a variable after the other operand has had its effects.
        let mut effects = Vec::new();
        if self.builder().has_side_effects(right_node) {
            if matches!(op, Add | Mul | And | Or | Xor | Eq | Ne)
                && self.cell_of_variable(left).is_some()
            {
                return self.operate(right_node, op, left_node, integer);
            }
            if self.is_local_in_a_cell(left) {
                right_node = self.save(right_node, &mut effects);
            }
        }
        let result = self.operate(left_node, op, right_node, integer);
        self.builder().after(effects, result)
    }

    /// The effect of writing the value of `id` to `cell`.
    pub fn evaluate_into(&mut self, cell: Address, id: ExpressionId) -> NodeId {
        if let ExpressionKind::Conditional { .. } = self.tree.expressions[id].kind {
            return with_stack(|| {
                self.conditional(id, &|this, branch| this.evaluate_into(cell, branch))
            });
        }
        let value = self.value(id);
        self.builder().write(cell, value)
    }

    /// The effect that `translate` makes of the branch that is chosen. A chain `p ? x : q ? y : z`
    /// is one choice, so it nests no deeper however long it is.
    fn conditional(
        &mut self,
        mut id: ExpressionId,
        translate: &dyn Fn(&mut Self, ExpressionId) -> NodeId,
    ) -> NodeId {
        let mut branches = Vec::new();
        while let ExpressionKind::Conditional { test, then, otherwise } =
            self.tree.expressions[id].kind
        {
            branches.push((self.value(test), translate(self, then)));
            id = otherwise;
        }
        let otherwise = translate(self, id);
        self.builder().choose(&branches, Some(otherwise))
    }
}
