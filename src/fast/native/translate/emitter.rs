//! The lowest layer of the translation: the context, the machine's stack, and the ways out of the
//! function.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData, Signature};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Variable};

use crate::fast::flow::{HostCallId, Slot};
use crate::fast::native::context::{Context, ExitCode, Window};
use crate::fast::vm::{Pc, VmStop};

/// Every access is aligned, and is to memory that exists.
pub const TRUSTED: MemFlagsData = MemFlagsData::trusted();
/// The size of a slot, and of a value on the stack, in bytes.
pub const WORD: i64 = size_of::<i64>() as i64;

/// A field of the context that native code changes.
#[derive(Clone, Copy)]
pub enum Counter {
    Fuel,
    Top,
    DepthBudget,
}

impl Counter {
    const ALL: [Self; 3] = [Self::Fuel, Self::Top, Self::DepthBudget];

    fn offset(self) -> usize {
        match self {
            Self::Fuel => offset_of!(Context, fuel),
            Self::Top => offset_of!(Context, top),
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

/// A side exit whose code is still to be written, at the end and away from the hot code.
struct SideExit {
    block: ir::Block,
    code: ExitCode,
    spills: Vec<Spill>,
}

/// Writes the IR of one function.
pub struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    /// The bytecode instruction that does what is being translated. A side exit goes there.
    pub pc: Pc,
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
            self.builder.switch_to_block(side_exit.block);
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

    // Memory.

    pub fn load(&mut self, from: Pointer) -> ir::Value {
        self.ins().load(I64, TRUSTED, from.base, from.offset)
    }

    pub fn store(&mut self, to: Pointer, value: ir::Value) {
        self.ins().store(TRUSTED, value, to.base, to.offset);
    }

    pub fn load_slot(&mut self, slot: Slot) -> ir::Value {
        let pointer = self.words_after(self.slots, slot.0);
        self.load(pointer)
    }

    pub fn store_slot(&mut self, slot: Slot, value: ir::Value) {
        let pointer = self.words_after(self.slots, slot.0);
        self.store(pointer, value);
    }

    /// The address of `slot`, as one value.
    pub fn slot_address(&mut self, slot: Slot) -> ir::Value {
        self.builder.ins().iadd_imm_s(self.slots, i64::from(slot.0) * WORD)
    }

    /// Where element `index` of the array that starts at `first` is.
    pub fn element(&mut self, first: Slot, index: ir::Value) -> Pointer {
        let base = self.item_address::<i64>(self.slots, index);
        self.words_after(base, first.0)
    }

    /// The address of item `index` in an array of `T` that starts at the address `first`.
    pub fn item_address<T>(&mut self, first: ir::Value, index: ir::Value) -> ir::Value {
        const { assert!(size_of::<T>().is_power_of_two()) };
        let bytes = self.ins().ishl_imm_u(index, i64::from(size_of::<T>().ilog2()));
        self.ins().iadd(first, bytes)
    }

    /// In a MASS of more than 2 GiB the distance may not fit in an offset, and is added instead.
    fn words_after(&mut self, base: ir::Value, words: u32) -> Pointer {
        let bytes = i64::from(words) * WORD;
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

    fn field(&self, offset: usize) -> Pointer {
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
            Some(register) => self.builder.def_var(register, value),
            None => self.store(self.field(counter.offset()), value),
        }
    }

    /// Adds `amount` to `counter`, and returns the sum.
    pub fn add(&mut self, counter: Counter, amount: i64) -> ir::Value {
        let before = self.get(counter);
        let after = self.ins().iadd_imm_s(before, amount);
        self.set(counter, after);
        after
    }

    /// Stores `counter` to the context, if it lives in a register.
    fn write_back(&mut self, counter: Counter) {
        if let Some(register) = self.registers[counter as usize] {
            let value = self.builder.use_var(register);
            self.store(self.field(counter.offset()), value);
        }
    }

    /// Makes a host call and returns its answer, or exits if there is none. The arguments stay on
    /// the stack.
    pub fn call_host(&mut self, call: HostCallId) -> ir::Value {
        let mut signature = Signature::new(self.target.default_call_conv);
        signature.params = vec![AbiParam::new(I64); 2];
        signature.returns = vec![AbiParam::new(I64)];
        let signature = self.builder.import_signature(signature);
        self.write_back(Counter::Top);
        let function = self.load(self.field(offset_of!(Context, call_host)));
        let arguments = [self.context, self.constant(call.0.into())];
        let instruction = self.ins().call_indirect(signature, function, &arguments);
        let answer = self.builder.inst_results(instruction)[0];
        let has_stopped = self.load(self.field(offset_of!(Context, host_has_stopped)));
        self.exit_if(has_stopped, VmStop::Host);
        answer
    }

    /// Makes a host call through the context's window at `offset`. If that has a byte left,
    /// `use_byte` is given its address and yields the answer. Otherwise the host is called.
    pub fn call_host_unless_buffered(
        &mut self,
        call: HostCallId,
        offset: usize,
        use_byte: impl FnOnce(&mut Self, ir::Value) -> ir::Value,
    ) -> ir::Value {
        let [buffered, unbuffered, done] = [(); 3].map(|()| self.builder.create_block());
        let next_field = self.field(offset + offset_of!(Window, next));
        let next = self.load(next_field);
        let end = self.load(self.field(offset + offset_of!(Window, end)));
        let is_used_up = self.ins().icmp(IntCC::Equal, next, end);
        self.ins().brif(is_used_up, unbuffered, [], buffered, []);

        self.builder.seal_block(unbuffered);
        self.builder.set_cold_block(unbuffered);
        self.builder.switch_to_block(unbuffered);
        let answer = self.call_host(call);
        let answered = self.builder.current_block().expect("a block is being filled");
        self.builder.set_cold_block(answered);
        self.ins().jump(done, &[answer.into()]);

        self.builder.seal_block(buffered);
        self.builder.switch_to_block(buffered);
        let after = self.ins().iadd_imm_s(next, 1);
        self.store(next_field, after);
        let answer = use_byte(self, next);
        self.ins().jump(done, &[answer.into()]);

        let answer = self.builder.append_block_param(done, I64);
        self.builder.seal_block(done);
        self.builder.switch_to_block(done);
        answer
    }

    // The stack.

    pub fn push(&mut self, value: ir::Value) {
        let top = self.get(Counter::Top);
        self.store(Pointer { base: top, offset: 0 }, value);
        self.add(Counter::Top, WORD);
    }

    pub fn pop(&mut self) -> ir::Value {
        let top = self.add(Counter::Top, -WORD);
        self.load(Pointer { base: top, offset: 0 })
    }

    /// Where the topmost word of the stack is.
    pub fn topmost_word(&mut self) -> Pointer {
        Pointer { base: self.get(Counter::Top), offset: -WORD as i32 }
    }

    /// Exits unless a stack that ends at `top` has room for all that a state can push.
    pub fn exit_unless_room_above(&mut self, top: ir::Value, stop: VmStop) {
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
        self.builder.seal_block(onward);
        self.builder.switch_to_block(onward);
        self.side_exits.push(SideExit { block, code: ExitCode::new(self.pc, stop), spills });
    }

    /// Ends the current block by leaving the function with a code that is known now.
    pub fn exit_with(&mut self, code: ExitCode) {
        let code = self.constant(code.bits() as i64);
        self.exit(code);
    }

    /// Ends the current block by leaving the function. `code` is an [`ExitCode`] or a bare [`Pc`].
    pub fn exit(&mut self, code: ir::Value) {
        self.builder.ins().jump(self.epilogue, &[code.into()]);
    }
}
