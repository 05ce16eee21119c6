//! The lowest layer of the translation: the context, the machine's stack, and the ways out of the
//! function.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData, Signature};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Variable};

use super::sums::{adds_a_constant, as_constant, split_off_constant};
use crate::fast::flow::{HostCallId, Slot};
use crate::fast::native::context::{Context, ExitCode};
use crate::fast::vm::{Pc, VmStop};

/// Every access is aligned, and is to memory that exists.
pub const TRUSTED: MemFlagsData = MemFlagsData::trusted();
/// The size of a slot, and of a value on the stack, in bytes.
const WORD: i64 = size_of::<i64>() as i64;

/// A field of the context that native code changes.
#[derive(Clone, Copy)]
pub enum Counter {
    Fuel,
    /// The address of the running state's first value on the stack. On the way in and out of the
    /// function it is the top of the stack.
    Frame,
    /// How many more frames the stack can take before it is deeper than it has ever been.
    DepthBudget,
}

impl Counter {
    const ALL: [Self; 3] = [Self::Fuel, Self::Frame, Self::DepthBudget];

    fn offset(self) -> usize {
        match self {
            Self::Fuel => offset_of!(Context, fuel),
            Self::Frame => offset_of!(Context, top),
            Self::DepthBudget => offset_of!(Context, depth_budget),
        }
    }
}

/// An address in memory, in the form that a load or a store takes.
#[derive(Clone, Copy)]
pub struct Pointer {
    base: ir::Value,
    offset: i32,
}

/// A temporary that a side exit stores to its slot, so that a fault's message can quote it.
pub struct Spill {
    pub slot: Slot,
    pub value: ir::Value,
}

/// A cell whose value is in a variable, and may not be in the MASS.
#[derive(Clone, Copy)]
pub struct DirtyCell {
    pub cell: Slot,
    pub copy: Variable,
}

/// A side exit whose code is still to be written, at the end and away from the hot code.
struct SideExit {
    block: ir::Block,
    code: ExitCode,
    spills: Vec<Spill>,
    height: i64,
    dirty_cells: Vec<DirtyCell>,
}

/// Writes the IR of one function.
pub struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    /// The bytecode instruction that does what is being translated. A side exit goes there.
    pub pc: Pc,
    /// How many words are on the stack above the frame's address.
    pub height: i64,
    /// What every way out of the function has to store.
    pub dirty_cells: Vec<DirtyCell>,
    /// Whether Cranelift may add up the constants that are added to a variable one after another.
    pub folds_constants: bool,
    target: TargetFrontendConfig,
    /// The address of the [`Context`].
    context: ir::Value,
    /// The address of the first slot.
    slots: ir::Value,
    /// For each [`Counter`], its variable, if it lives in a register while the function runs.
    registers: [Option<Variable>; 3],
    /// The block that takes an [`ExitCode`], brings the context up to date and returns.
    epilogue: ir::Block,
    side_exits: Vec<SideExit>,
}

impl<'a> Emitter<'a> {
    /// Writes the prologue into the builder's current block, which loads the counters that are to
    /// be `in_registers`.
    pub fn new(
        mut builder: FunctionBuilder<'a>,
        target: TargetFrontendConfig,
        context: ir::Value,
        in_registers: &[Counter],
    ) -> Self {
        let slots = builder.ins().load(I64, TRUSTED, context, offset_of!(Context, slots) as i32);
        let mut emitter = Self {
            epilogue: builder.create_block(),
            builder,
            pc: Pc(0),
            height: 0,
            dirty_cells: Vec::new(),
            folds_constants: false,
            target,
            context,
            slots,
            registers: [None; 3],
            side_exits: Vec::new(),
        };
        for &counter in in_registers {
            let value = emitter.get(counter);
            emitter.registers[counter as usize] = Some(emitter.builder.declare_var(I64));
            emitter.set(counter, value);
        }
        emitter
    }

    /// Writes the side exits and the epilogue, which completes the function.
    pub fn finish(mut self) {
        let code = self.builder.append_block_param(self.epilogue, I64);
        for side_exit in std::mem::take(&mut self.side_exits) {
            self.builder.set_cold_block(side_exit.block);
            self.start_sealed(side_exit.block);
            self.height = side_exit.height;
            self.dirty_cells = side_exit.dirty_cells;
            for Spill { slot, value } in side_exit.spills {
                self.store_slot(slot, value);
            }
            self.exit_with(side_exit.code);
        }
        self.builder.switch_to_block(self.epilogue);
        for counter in Counter::ALL {
            self.write_back(counter);
        }
        self.ins().return_(&[code]);
        self.builder.seal_all_blocks();
        self.builder.finalize(self.target);
    }

    /// Appends an instruction to the current block.
    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    pub fn constant(&mut self, number: i64) -> ir::Value {
        self.ins().iconst(I64, number)
    }

    /// Moves to `block`, to which all edges have been made.
    pub fn start_sealed(&mut self, block: ir::Block) {
        self.builder.seal_block(block);
        self.builder.switch_to_block(block);
    }

    /// Gives `variable` a value that is to take the place of the old one in its register.
    ///
    /// Left to itself, Cranelift keeps the old value alive, which costs every round of a loop a move
    /// and a jump. It turns `(fuel - 1) - 1` into `fuel - 2` even across the end of the loop, and it
    /// computes a value only where that is used, once more in every side exit. But it does not look
    /// through a cast, and it does not move an instruction that has two results. So the value goes
    /// through a `bitcast`, and an `uadd_overflow` whose results nothing reads pins it here. Neither
    /// becomes any machine code.
    pub fn update(&mut self, variable: Variable, mut value: ir::Value) {
        let may_fold = self.folds_constants && adds_a_constant(&self.builder, value);
        if !may_fold && as_constant(&self.builder, value).is_none() {
            value = self.ins().bitcast(I64, MemFlagsData::new(), value);
            self.ins().uadd_overflow(value, value);
        }
        self.builder.def_var(variable, value);
    }

    // Memory.

    pub fn load(&mut self, from: Pointer) -> ir::Value {
        self.ins().load(I64, TRUSTED, from.base, from.offset)
    }

    pub fn store(&mut self, to: Pointer, value: ir::Value) {
        self.ins().store(TRUSTED, value, to.base, to.offset);
    }

    /// The 32-bit field at `offset` from `address`.
    pub fn load_u32(&mut self, address: ir::Value, offset: usize) -> ir::Value {
        self.ins().uload32(TRUSTED, address, offset as i32)
    }

    pub fn load_slot(&mut self, slot: Slot) -> ir::Value {
        let pointer = self.words_after(self.slots, slot.0.into());
        self.load(pointer)
    }

    pub fn store_slot(&mut self, slot: Slot, value: ir::Value) {
        let pointer = self.words_after(self.slots, slot.0.into());
        self.store(pointer, value);
    }

    /// Brings the MASS up to date. The cells still count as dirty.
    pub fn store_dirty_cells(&mut self) {
        for DirtyCell { cell, copy } in self.dirty_cells.clone() {
            let value = self.builder.use_var(copy);
            self.store_slot(cell, value);
        }
    }

    /// The address of `slot`, as one value.
    pub fn slot_address(&mut self, slot: Slot) -> ir::Value {
        self.builder.ins().iadd_imm_s(self.slots, i64::from(slot.0) * WORD)
    }

    /// Where element `index` of the array that starts at `first` is.
    pub fn element(&mut self, first: Slot, index: ir::Value) -> Pointer {
        let (rest, constant) = split_off_constant(&mut self.builder, index);
        let base = self.item_address::<i64>(self.slots, rest);
        self.words_after(base, constant.wrapping_add(first.0.into()))
    }

    /// The address of item `index` in an array of `T` that starts at the address `first`.
    pub fn item_address<T>(&mut self, first: ir::Value, index: ir::Value) -> ir::Value {
        const { assert!(size_of::<T>().is_power_of_two()) };
        let bytes = self.ins().ishl_imm_u(index, i64::from(size_of::<T>().ilog2()));
        self.ins().iadd(first, bytes)
    }

    /// In a MASS of more than 2 GiB the distance may not fit in an offset, and is added instead.
    fn words_after(&mut self, base: ir::Value, words: i64) -> Pointer {
        let bytes = words.wrapping_mul(WORD);
        match i32::try_from(bytes) {
            Ok(offset) => Pointer { base, offset },
            Err(_) => Pointer { base: self.ins().iadd_imm_s(base, bytes), offset: 0 },
        }
    }

    /// Copies `count` words between two addresses.
    pub fn copy_words(&mut self, to: ir::Value, from: ir::Value, count: u32) {
        let bytes = self.constant(i64::from(count) * WORD);
        self.builder.call_memcpy(self.target, to, from, bytes);
    }

    // The context.

    pub fn field(&self, offset: usize) -> Pointer {
        Pointer { base: self.context, offset: offset as i32 }
    }

    /// The address of item `index` in the table of `T` that the context has at `offset`.
    pub fn table_item<T>(&mut self, offset: usize, index: ir::Value) -> ir::Value {
        let first = self.load(self.field(offset));
        self.item_address::<T>(first, index)
    }

    pub fn get(&mut self, counter: Counter) -> ir::Value {
        match self.registers[counter as usize] {
            Some(register) => self.builder.use_var(register),
            None => self.load(self.field(counter.offset())),
        }
    }

    pub fn set(&mut self, counter: Counter, value: ir::Value) {
        match self.registers[counter as usize] {
            Some(register) => self.update(register, value),
            None => self.store(self.field(counter.offset()), value),
        }
    }

    /// Adds `amount` to `counter`, and returns the sum.
    pub fn add(&mut self, counter: Counter, amount: i64) -> ir::Value {
        let before = self.get(counter);
        let after = self.ins().iadd_imm_s(before, amount);
        self.set(counter, after);
        self.registers[counter as usize].map_or(after, |register| self.builder.use_var(register))
    }

    /// Stores `counter` to the context, if it lives in a register.
    fn write_back(&mut self, counter: Counter) {
        if let Some(register) = self.registers[counter as usize] {
            let value = self.builder.use_var(register);
            self.store(self.field(counter.offset()), value);
        }
    }

    /// Calls the host with the arguments that are on top of the stack, and returns its answer.
    pub fn call_host(&mut self, call: HostCallId) -> ir::Value {
        let mut signature = Signature::new(self.target.default_call_conv);
        signature.params = vec![AbiParam::new(I64); 3];
        signature.returns = vec![AbiParam::new(I64)];
        let signature = self.builder.import_signature(signature);
        for counter in Counter::ALL {
            self.write_back(counter);
        }
        let function = self.load(self.field(offset_of!(Context, call_host)));
        let arguments = [self.context, self.constant(call.0.into()), self.top()];
        let instruction = self.ins().call_indirect(signature, function, &arguments);
        for counter in Counter::ALL {
            if let Some(register) = self.registers[counter as usize] {
                let value = self.load(self.field(counter.offset()));
                self.builder.def_var(register, value);
            }
        }
        self.builder.inst_results(instruction)[0]
    }

    // The stack.

    pub fn push(&mut self, value: ir::Value) {
        self.height += 1;
        let pointer = self.topmost_word();
        self.store(pointer, value);
    }

    pub fn pop(&mut self) -> ir::Value {
        let pointer = self.topmost_word();
        self.height -= 1;
        self.load(pointer)
    }

    /// Where the topmost word of the stack is.
    pub fn topmost_word(&mut self) -> Pointer {
        let frame = self.get(Counter::Frame);
        self.words_after(frame, self.height - 1)
    }

    /// The address of the first free word.
    pub fn top(&mut self) -> ir::Value {
        let frame = self.get(Counter::Frame);
        self.builder.ins().iadd_imm_s(frame, self.height * WORD)
    }

    /// Moves the frame's address up by so many words.
    pub fn move_frame(&mut self, words: i64) {
        if words != 0 {
            self.add(Counter::Frame, words * WORD);
        }
    }

    /// Exits unless the stack, with `count` more words on it, has room for all that a state can push.
    pub fn exit_unless_room_after(&mut self, count: u32, stop: VmStop) {
        let frame = self.get(Counter::Frame);
        let top = self.builder.ins().iadd_imm_s(frame, (self.height + i64::from(count)) * WORD);
        let highest = self.load(self.field(offset_of!(Context, stack_limit)));
        let is_too_high = self.ins().icmp(IntCC::UnsignedGreaterThan, top, highest);
        self.exit_if(is_too_high, stop);
    }

    // The ways out.

    /// Adds a side exit to the current instruction, which is taken if `condition` is not 0.
    pub fn exit_if(&mut self, condition: ir::Value, stop: VmStop) {
        self.spill_and_exit_if(condition, stop, Vec::new());
    }

    /// Adds a side exit that first stores some temporaries.
    pub fn spill_and_exit_if(&mut self, condition: ir::Value, stop: VmStop, spills: Vec<Spill>) {
        let block = self.builder.create_block();
        let onward = self.builder.create_block();
        self.ins().brif(condition, block, [], onward, []);
        self.start_sealed(onward);
        self.side_exits.push(SideExit {
            block,
            code: ExitCode::new(self.pc, stop),
            spills,
            height: self.height,
            dirty_cells: self.dirty_cells.clone(),
        });
    }

    /// Ends the current block by leaving the function with a code that is known now.
    pub fn exit_with(&mut self, code: ExitCode) {
        let code = self.constant(code.bits() as i64);
        self.exit(code);
    }

    /// Ends the current block by leaving the function. `code` is an [`ExitCode`] or a bare [`Pc`].
    pub fn exit(&mut self, code: ir::Value) {
        self.store_dirty_cells();
        self.move_frame(self.height);
        self.builder.ins().jump(self.epilogue, &[code.into()]);
    }
}
