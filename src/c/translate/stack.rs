//! A function's use of the C stack: its prologue, its epilogue, and what it allocates between them.

use super::pointer::Pointer;
use super::statics::STACK_BYTES;
use super::translator::Translator;
use crate::c::debug_info::Storage;
use crate::c::tree::{Below, ExpressionId};
use crate::kernel::BinaryOp::{And, Lt, Sub};
use crate::kernel::NodeId;

impl Translator<'_, '_> {
    /// The address of the byte at `offset` in the frame.
    pub fn in_frame(&mut self, offset: u64) -> Pointer {
        let pointer = self.frame.pointer.expect("a function that uses the stack has a frame");
        Pointer::aligned(self.builder().read(pointer)).offset_by(offset as i64)
    }

    /// The effects that make the frame and take the arguments.
    pub fn prologue(&mut self) -> Vec<NodeId> {
        let stack_pointer = self.registers.stack_pointer();
        let mut effects = Vec::new();
        if self.id == self.analysis.runtime.start {
            let top = self.statics.stack.end.0;
            effects.push(self.builder().write(stack_pointer, top));
        }
        if let Some(frame_pointer) = self.frame.pointer {
            let size = self.frame.size as i64;
            let top = self.builder().read(stack_pointer);
            let bottom = self.builder().binary(top, Sub, size);
            effects.push(self.builder().write(frame_pointer, bottom));
            let bottom = self.builder().read(frame_pointer);
            effects.push(self.move_stack_pointer(bottom));
        }
        self.take_arguments(&mut effects);
        effects
    }

    fn take_arguments(&mut self, effects: &mut Vec<NodeId>) {
        let registers = self.registers;
        let parameters = &self.function.parameters;
        let mut records = Vec::new();
        for (position, &parameter) in parameters.iter().enumerate() {
            let argument = self.builder().read(registers.argument(position));
            match self.tree.types.scalar(self.tree.locals[parameter].ty) {
                Some(integer) => {
                    let is_converted = self.analysis.is_called_as_defined(self.id);
                    let value = if is_converted {
                        argument
                    } else {
                        self.builder().wrap(argument, integer)
                    };
                    effects.push(self.fill_slot(self.frame.storage[&parameter], value));
                }
                // Copying a record may be a call, which would overwrite the other arguments.
                None => records.push((parameter, self.save(argument, effects))),
            }
        }
        for (position, offset) in (parameters.len()..).zip(self.frame.variadic_slots.clone()) {
            let argument = self.builder().read(registers.argument(position));
            effects.push(self.fill_slot(Storage::Frame(offset), argument));
        }
        for (parameter, address) in records {
            let copy = self.address_of_local(parameter);
            let size = self.size_of(self.tree.locals[parameter].ty);
            self.copy(copy, Pointer::computed(address), size, effects);
        }
    }

    /// A parameter in the frame gets all eight bytes of its slot, whatever its type.
    fn fill_slot(&mut self, slot: Storage, value: NodeId) -> NodeId {
        match slot {
            Storage::Cell(cell) => self.builder().write(cell, value),
            Storage::Frame(offset) => {
                let pointer = self.in_frame(offset);
                self.builder().store(pointer, 8, value)
            }
        }
    }

    /// The effect that ends a call, after any result has been written.
    pub fn epilogue(&mut self, has_result: bool) -> NodeId {
        let registers = self.registers;
        if self.frame.pointer.is_some() {
            let top = self.in_frame(self.frame.size).value(self.builder());
            return self.builder().write(registers.stack_pointer(), top);
        }
        if has_result || !self.analysis.makes_calls(self.id) {
            return self.builder().number(0);
        }
        // With nothing to do after it, a last call would be a tail call, and its caller would be
        // missing from the stack.
        let result = self.builder().read(registers.result());
        self.builder().write(registers.result(), result)
    }

    /// The address of `size` new bytes on the stack.
    pub fn allocate(&mut self, size: ExpressionId, below: Below) -> NodeId {
        let stack_pointer = self.registers.stack_pointer();
        let mut effects = Vec::new();
        let size = self.value(size);
        let size = self.reusable(size, &mut effects);
        // What `alloca` gives lasts for the whole call, so an array cannot take its old place then.
        let below = if self.analysis.calls_alloca(self.id) { Below::Everything } else { below };
        let top = match below {
            Below::Everything => self.builder().read(stack_pointer),
            Below::Frame => self.in_frame(0).value(self.builder()),
            Below::Array(array) => self.value_of_local(array),
        };
        let builder = self.builder();
        let is_negative = builder.binary(size, Lt, 0);
        effects.push(builder.fault_if(is_negative, "an array cannot have %d bytes", &[size]));
        let bottom = builder.binary(top, Sub, size);
        let bottom = builder.binary(bottom, And, -8);
        effects.push(self.move_stack_pointer(bottom));
        let address = self.builder().read(stack_pointer);
        self.builder().after(effects, address)
    }

    fn move_stack_pointer(&mut self, bottom: NodeId) -> NodeId {
        let stack_pointer = self.registers.stack_pointer();
        let limit = self.statics.stack.start;
        let builder = self.builder();
        let overflows = builder.binary(bottom, Lt, limit.0);
        let message = format!("stack overflow: the C stack's {} MiB are full", STACK_BYTES >> 20);
        let check = builder.fault_if(overflows, &message, &[]);
        let write = builder.write(stack_pointer, bottom);
        builder.sequence([check, write])
    }
}
