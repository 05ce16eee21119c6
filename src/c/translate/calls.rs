//! Calls of functions.
//!
//! The caller writes the argument cells, calls the state, and reads the result cell. A function's
//! locals are fixed cells, so a call that may lead back to its caller keeps them:
//!
//! ```text
//! n * fact(n - 1)      (W(argument, R(n) - 1) || keep(n, 1, f(fact)) & 0) + R(result)
//! ```
//!
//! Arguments are evaluated from right to left, as gcc does it.

use super::function::Translator;
use super::pointer::Pointer;
use super::statics::FUNCTIONS;
use super::survey::Callee;
use crate::c::tree::{ExpressionId, LocalId};
use crate::c::types::{Type, TypeId};
use crate::kernel::BinaryOp::{Eq, Gt, Le, Sub};
use crate::kernel::{Logic, Node, NodeId};

impl Translator<'_, '_> {
    /// The effect of a call. It leaves its value in the result cell.
    pub fn call(&mut self, callee: ExpressionId, arguments: &[ExpressionId]) -> NodeId {
        let in_use_outside = self.cells_in_use;
        let target = Callee::of(self.tree, callee);
        let mut effects = Vec::new();
        let state = match target {
            Callee::Function(function) => {
                let state = self.survey.state_of(function);
                self.builder().number(state.0)
            }
            Callee::ThroughPointer => self.state_pointed_to(callee, &mut effects),
        };
        self.pass_arguments(arguments, &mut effects);

        let mut call = self.builder().push(Node::Call(state));
        if self.survey.may_reenter(self.id, target) && in_use_outside > 0 {
            let from = self.frame.first_cell.0.into();
            call =
                self.builder().push(Node::Keep { from, count: in_use_outside.into(), body: call });
        }
        effects.push(self.builder().discard(call));
        self.builder().sequence(effects)
    }

    /// The value of the call that has just returned, as its type `ty` has it.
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

    /// A caller may be wrong about that, through an implicit declaration or a cast pointer.
    fn is_defined_to_return(&self, callee: ExpressionId, ty: TypeId) -> bool {
        let Callee::Function(function) = Callee::of(self.tree, callee) else { return false };
        matches!(&self.tree.types[self.tree.globals[function].ty], Type::Function(it) if it.result == ty)
    }

    fn pass_arguments(&mut self, arguments: &[ExpressionId], effects: &mut Vec<NodeId>) {
        let registers = self.registers;
        // A call in an argument overwrites the argument cells, so those to its right have to wait.
        let leftmost_call = arguments.iter().position(|&argument| self.survey.may_call(argument));
        let mut waiting = Vec::new();
        for (position, &argument) in arguments.iter().enumerate().rev() {
            let mut value = self.value(argument);
            let must_wait = leftmost_call.is_some_and(|leftmost| position > leftmost);
            if self.is_constant_or_register(argument, value) {
                waiting.push((position, value));
            } else if must_wait {
                value = self.save(value, effects);
                waiting.push((position, value));
            } else {
                effects.push(self.builder().write(registers.argument(position), value));
            }
        }
        for (position, value) in waiting {
            effects.push(self.builder().write(registers.argument(position), value));
        }
    }

    /// No call can change such an argument, and gcc reads it last.
    fn is_constant_or_register(&mut self, argument: ExpressionId, value: NodeId) -> bool {
        self.builder().constant(value).is_some() || self.is_local_in_a_cell(argument)
    }

    /// The state of the function that `pointer` points to. `effects` fault if there is none.
    fn state_pointed_to(&mut self, pointer: ExpressionId, effects: &mut Vec<NodeId>) -> NodeId {
        let last = FUNCTIONS.0 + self.survey.pointer_targets as i64;
        let address = self.value(pointer);
        let address = self.save(address, effects);
        let builder = self.builder();
        let is_below = builder.binary(address, Le, FUNCTIONS.0);
        let is_above = builder.binary(address, Gt, last);
        let is_wild = builder.chain(Logic::Or, [is_below, is_above]);
        let is_null = builder.binary(address, Eq, 0);
        let null = builder.fault_if(is_null, "call through a null pointer", &[]);
        let wild = builder.fault("call through a wild pointer: no function is at 0x%x", &[address]);
        let fault = builder.sequence([null, wild]);
        effects.push(builder.chain(Logic::And, [is_wild, fault]));
        builder.binary(address, Sub, FUNCTIONS.0)
    }
}
