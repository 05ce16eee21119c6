//! The translator of one function: its temporaries, and how a call of it begins and ends.

use super::builder::Builder;
use super::frame::Frame;
use super::output::Output;
use super::pointer::Pointer;
use super::statics::{STACK_BYTES, Statics};
use super::survey::Survey;
use crate::c::debug_info::{Registers, Storage};
use crate::c::token::TokenRange;
use crate::c::tree::{Below, ExpressionId, Function, GlobalId, Tree};
use crate::kernel::BinaryOp::{And, Lt, Sub};
use crate::kernel::{Address, LocalName, NodeId, Owner};
use crate::source::{Diagnostic, with_stack};

pub struct Translator<'a, 't> {
    pub tree: &'t Tree,
    pub survey: &'t Survey,
    pub statics: &'a Statics,
    pub output: &'a mut Output<'t>,
    pub registers: Registers,
    pub id: GlobalId,
    pub function: &'t Function,
    pub frame: Frame,
    /// How many of the function's cells are in use: those of its locals, then the temporaries.
    pub cells_in_use: u32,
    most_cells: u32,
    /// The first thing that could not be translated.
    pub error: Option<Diagnostic>,
}

impl<'a, 't> Translator<'a, 't> {
    pub fn new(
        tree: &'t Tree,
        survey: &'t Survey,
        statics: &'a Statics,
        output: &'a mut Output<'t>,
        id: GlobalId,
    ) -> Self {
        let function = tree.function(id).expect("the survey lists only functions as such");
        let frame = Frame::lay_out(tree, survey, id, function, output.next_cell);
        Self {
            tree,
            survey,
            statics,
            registers: output.info.registers,
            output,
            id,
            function,
            cells_in_use: frame.cells,
            most_cells: frame.cells,
            frame,
            error: None,
        }
    }

    /// Adds the function's states and names to the output.
    pub fn translate(mut self) -> Result<(), Diagnostic> {
        self.builder().is_in_prologue = true;
        let prologue = self.at(self.tree.globals[self.id].declared_at, Self::prologue);
        self.builder().is_in_prologue = false;
        self.translate_body(prologue);
        self.name_locals();
        self.output.next_cell.0 += self.most_cells;
        let info = &mut self.output.info;
        info.frame_pointers.extend(self.frame.pointer.map(|pointer| (self.id, pointer)));
        info.locals.extend(self.frame.storage);
        self.error.map_or(Ok(()), Err)
    }

    pub fn builder(&mut self) -> &mut Builder<'t> {
        &mut self.output.builder
    }

    pub fn owner(&self) -> Owner {
        Owner::Do(self.survey.state_of(self.id))
    }

    /// Lets `make` build nodes for the source at `tokens`, and then frees the temporaries it took.
    ///
    /// So what it returns must both write and read those. That is safe among the temporaries that
    /// were taken earlier, but a later one may be the same cell.
    pub fn at<T>(&mut self, tokens: TokenRange, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.builder().at.replace(tokens);
        let in_use = self.cells_in_use;
        let made = with_stack(|| make(self));
        self.cells_in_use = in_use;
        self.builder().at = outer;
        made
    }

    /// A cell that is free until the innermost [`Self::at`] ends.
    pub fn temporary(&mut self) -> Address {
        let cell = self.scratch();
        self.cells_in_use += 1;
        cell
    }

    /// A cell for a value that is read as soon as it is written, and so need not be reserved.
    pub fn scratch(&mut self) -> Address {
        self.most_cells = self.most_cells.max(self.cells_in_use + 1);
        Address(self.frame.first_cell.0 + self.cells_in_use)
    }

    /// Evaluates `value` into a temporary, by one more of `effects`, and returns a read of that.
    pub fn save(&mut self, value: NodeId, effects: &mut Vec<NodeId>) -> NodeId {
        let temporary = self.temporary();
        effects.push(self.builder().write(temporary, value));
        self.builder().read(temporary)
    }

    /// Makes `value` fit to be used more than once. A variable already is, and is read at each use.
    pub fn reusable(&mut self, value: NodeId, effects: &mut Vec<NodeId>) -> NodeId {
        if self.builder().is_simple(value) { value } else { self.save(value, effects) }
    }

    /// The address of the byte at `offset` in the frame.
    pub fn in_frame(&mut self, offset: u64) -> Pointer {
        let pointer = self.frame.pointer.expect("a function that uses the stack has a frame");
        Pointer::aligned(self.builder().read(pointer)).offset_by(offset as i64)
    }

    /// The effects that make the frame and take the arguments.
    fn prologue(&mut self) -> Vec<NodeId> {
        let stack_pointer = self.registers.stack_pointer();
        let mut effects = Vec::new();
        if self.id == self.survey.runtime.start {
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
                    let is_right = self.survey.is_called_as_defined(self.id);
                    let value =
                        if is_right { argument } else { self.builder().wrap(argument, integer) };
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
            self.copy(
                copy,
                Pointer::computed(address),
                self.size_of(self.tree.locals[parameter].ty),
                effects,
            );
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
        let Self { registers, .. } = *self;
        if self.frame.pointer.is_some() {
            let top = self.in_frame(self.frame.size).value(self.builder());
            return self.builder().write(registers.stack_pointer(), top);
        }
        if has_result || !self.survey.makes_calls(self.id) {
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
        let below = if self.survey.calls_alloca(self.id) { Below::Everything } else { below };
        let top = match below {
            Below::Everything => self.builder().read(stack_pointer),
            Below::Frame => self.in_frame(0).value(self.builder()),
            Below::Array(array) => self.value_of_local(array),
        };
        let builder = self.builder();
        let is_absurd = builder.binary(size, Lt, 0);
        effects.push(builder.fault_if(is_absurd, "an array cannot have %d bytes", &[size]));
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

    /// Names the locals that are cells.
    fn name_locals(&mut self) {
        let owner = self.owner();
        let names = &mut self.output.names;
        let first = names.locals.len();
        let parameters = self.function.parameters.iter().map(|&local| (local, true));
        let others = self.function.locals.iter().map(|&local| (local, false));
        for (id, is_parameter) in parameters.chain(others) {
            let Storage::Cell(address) = self.frame.storage[&id] else { continue };
            let local = &self.tree.locals[id];
            let name = local.name.as_deref().map(String::from);
            let scope = local.scope.written_at(&self.tree.tokens);
            names.locals.push(LocalName {
                name,
                address,
                owner,
                is_parameter,
                layout: None,
                scope,
            });
        }
        names.locals_by_owner.insert(owner, first..names.locals.len());
    }
}
