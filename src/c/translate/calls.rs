//! Calls of functions.
//!
//! The caller writes the argument cells, calls the state, and reads the result cell. A function's
//! locals are fixed cells, so a call that may lead back to its caller keeps them:
//!
//! ```text
//! n * fact(n - 1)
//! (keep(n, 1, W(argument, R(n) - 1) || f(fact) & 0) + R(result)) * R(n)
//! ```
//!
//! Arguments are evaluated from right to left, as gcc does it.

use super::pointer::Pointer;
use super::statics::FUNCTION_BASE;
use super::translator::Translator;
use super::walk::Callee;
use crate::c::tree::{ExpressionId, LocalId};
use crate::c::types::TypeId;
use crate::kernel::BinaryOp::{Eq, Gt, Le, Sub};
use crate::kernel::{Logic, Node, NodeId, StateNumber};

/// If pointers can point to no more functions than this, a call tests for each. The optimiser can
/// then inline them.
const MAX_TESTED_TARGETS: i64 = 12;

impl Translator<'_, '_> {
    /// The effect of a call. It leaves its value in the result cell.
    pub fn call(&mut self, callee: ExpressionId, arguments: &[ExpressionId]) -> NodeId {
        let in_use = self.cells_in_use;
        let target = Callee::of(self.tree, callee);
        let mut preparation = Vec::new();
        let call = match target {
            Callee::Function(function) => self.call_state(self.analysis.state_of(function)),
            Callee::ThroughPointer => {
                let address = self.value(callee);
                let address = self.save(address, &mut preparation);
                self.call_through_pointer(address)
            }
        };
        self.pass_arguments(arguments, &mut preparation);

        let needs_keep = self.analysis.may_reenter(self.id, target) && in_use > 0;
        // Native code passes in registers what is written last before a call, so the arguments
        // belong inside the `keep`. They stay outside if one may assign, which it would undo.
        let assigns = arguments.iter().chain([&callee]).any(|&it| self.analysis.may_assign(it));
        let (mut outside, mut inside) = if needs_keep && assigns {
            (preparation, Vec::new())
        } else {
            (Vec::new(), preparation)
        };
        inside.push(call);
        let mut body = self.builder().sequence(inside);
        if needs_keep {
            let from = self.frame.first_cell.0.into();
            body = self.builder().push(Node::Keep { from, count: in_use.into(), body });
        }
        outside.push(body);
        self.builder().sequence(outside)
    }

    /// The effect of calling `state`.
    pub fn call_state(&mut self, state: StateNumber) -> NodeId {
        let call = self.builder().call(state);
        self.builder().discard(call)
    }

    /// The value of type `ty` of the call that has just returned. A record is copied to `home`.
    pub fn result_of_call(
        &mut self,
        callee: ExpressionId,
        ty: TypeId,
        home: Option<LocalId>,
    ) -> NodeId {
        let result = self.registers.result();
        let result = self.builder().read(result);
        if let Some(home) = home {
            // A record is still in the callee's frame, which the next call will overwrite.
            let mut effects = Vec::new();
            let from = Pointer::computed(self.save(result, &mut effects));
            let to = self.address_of_local(home);
            self.copy(to, from, self.size_of(ty), &mut effects);
            let address = to.value(self.builder());
            return self.builder().after(effects, address);
        }
        if self.is_defined_to_return(callee, ty) {
            return result;
        }
        let integer = self.integer(ty);
        self.builder().wrap(result, integer)
    }

    /// Whether the callee's definition has the result type `ty`. With an implicit declaration or a
    /// cast pointer, the caller may expect another.
    fn is_defined_to_return(&self, callee: ExpressionId, ty: TypeId) -> bool {
        let Callee::Function(function) = Callee::of(self.tree, callee) else { return false };
        self.tree.signature(function).is_some_and(|signature| signature.result == ty)
    }

    /// Adds the effects that evaluate `arguments` and write them to the argument cells.
    fn pass_arguments(&mut self, arguments: &[ExpressionId], effects: &mut Vec<NodeId>) {
        let registers = self.registers;
        // A call in an argument overwrites the argument cells, so those to its right have to wait.
        let leftmost_call = arguments.iter().position(|&argument| self.analysis.may_call(argument));
        let mut waiting = Vec::new();
        for (position, &argument) in arguments.iter().enumerate().rev() {
            let value = self.value(argument);
            let must_wait = leftmost_call.is_some_and(|leftmost| position > leftmost);
            if self.is_safe_from_calls(argument, value) {
                waiting.push((position, value));
            } else if must_wait {
                waiting.push((position, self.save(value, effects)));
            } else {
                effects.push(self.builder().write(registers.argument(position), value));
            }
        }
        for (position, value) in waiting {
            effects.push(self.builder().write(registers.argument(position), value));
        }
    }

    /// Whether the argument is a number or a local in a cell. gcc reads those after the others.
    fn is_safe_from_calls(&mut self, argument: ExpressionId, value: NodeId) -> bool {
        self.builder().constant(value).is_some() || self.is_local_in_a_cell(argument)
    }

    /// The effect of calling the function at `address`, or of a fault if there is none.
    fn call_through_pointer(&mut self, address: NodeId) -> NodeId {
        let targets = self.analysis.pointer_targets as i64;
        let mut branches = Vec::new();
        if targets <= MAX_TESTED_TARGETS {
            for state in 1..=targets {
                let is_target = self.builder().binary(address, Eq, FUNCTION_BASE.0 + state);
                branches.push((is_target, self.call_state(StateNumber(state))));
            }
        } else {
            let builder = self.builder();
            let is_above = builder.binary(address, Gt, FUNCTION_BASE.0);
            let is_below = builder.binary(address, Le, FUNCTION_BASE.0 + targets);
            let is_target = builder.chain(Logic::And, [is_above, is_below]);
            let state = builder.binary(address, Sub, FUNCTION_BASE.0);
            let call = builder.push(Node::Call(state));
            branches.push((is_target, builder.discard(call)));
        }
        let builder = self.builder();
        let is_null = builder.binary(address, Eq, 0);
        branches.push((is_null, builder.fault("call through a null pointer", &[])));
        let wild = builder.fault("call through a wild pointer: no function is at 0x%x", &[address]);
        builder.choose(&branches, Some(wild))
    }
}
