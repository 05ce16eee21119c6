//! Calls and returns. Within the function they are jumps; all others go through the trampoline.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};

use super::{TRUSTED, Translator, WORD};
use crate::fast::flow::{CallSiteId, Callee, Slot, StateId, Terminator, Value};
use crate::fast::vm::{Continuation, Entry, Header, Pc, Stop};

/// A return looks for this many of the state's own recursive calls before it leaves the function.
const MOST_OWN_SITES: usize = 8;

impl Translator<'_> {
    /// Pays for a call that needs `depth` more frames.
    pub(super) fn take_fuel(&mut self, depth: u8) {
        if depth > 0 {
            let headroom = self.get(self.headroom);
            let is_too_deep =
                self.builder.ins().icmp_imm_u(IntCC::UnsignedLessThan, headroom, i64::from(depth));
            self.stop_if(is_too_deep, Stop::BeforeCall, &[]);
        }
        let fuel = self.get(self.fuel);
        let is_empty = self.builder.ins().icmp_imm_s(IntCC::Equal, fuel, 0);
        self.stop_if(is_empty, Stop::BeforeCall, &[]);
        self.add(self.fuel, -1);
    }

    pub(super) fn call(&mut self, callee: Callee, site: CallSiteId) {
        let (about, entry, top) =
            (self.image.flow.code_map[site], self.entry_of(callee), self.get(self.top));
        self.stop_if_above_highest(top, Stop::BeforeCall);
        self.take_fuel(about.depth);
        self.add(self.headroom, -i64::from(about.depth));
        let header = self.constant(Header::new(site, about.forced).0);
        self.push(header);
        self.enter(callee, entry);
    }

    pub(super) fn tail_call(&mut self, callee: Callee, forced: Option<bool>) {
        let entry = self.entry_of(callee);
        self.take_fuel(0);
        forced.into_iter().for_each(|truth| self.force(truth));
        self.enter(callee, entry);
    }

    fn enter(&mut self, callee: Callee, entry: ir::Value) {
        if callee == Callee::State(self.state) {
            self.builder.ins().jump(self.blocks[0], []);
        } else {
            self.depart(entry);
        }
    }

    /// Where the callee's code starts. The interpreter gets a number that is not in the table.
    fn entry_of(&mut self, callee: Callee) -> ir::Value {
        let bytecode = &self.image.bytecode;
        if let Callee::State(state) = callee {
            return self.constant(bytecode.entries[state.index()].optimised.0.into());
        }
        let number = self.read(Value::Slot(Slot::callee(self.image.flow.layout)));
        let count = bytecode.small_states.len() as i64;
        let is_large =
            self.builder.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, number, count);
        self.stop_if(is_large, Stop::NeedsInterpreter, &[]);
        let state = self.item(&bytecode.small_states, number);
        let state = self.builder.ins().uload32(TRUSTED, state, 0);
        let is_general =
            self.builder.ins().icmp_imm_u(IntCC::Equal, state, i64::from(StateId::GENERAL.0));
        self.stop_if(is_general, Stop::NeedsInterpreter, &[]);
        let entry = self.item(&bytecode.entries, state);
        self.builder.ins().uload32(TRUSTED, entry, offset_of!(Entry, optimised) as i32)
    }

    /// The address of an item in one of the image's tables.
    fn item<T>(&mut self, table: &[T], index: ir::Value) -> ir::Value {
        let first = self.constant(table.as_ptr().expose_provenance() as i64);
        self.indexed(first, index, size_of::<T>())
    }

    pub(super) fn force(&mut self, truth: bool) {
        let top = self.get(self.top);
        let header = self.builder.ins().load(I64, TRUSTED, top, -WORD as i32);
        let is_forced = self.builder.ins().band_imm_u(header, Header::IS_FORCED);
        let forced = self.builder.ins().bor_imm_u(header, Header::forcing(Some(truth)));
        let header = self.builder.ins().select(is_forced, header, forced);
        self.builder.ins().store(TRUSTED, header, top, -WORD as i32);
    }

    pub(super) fn return_with(&mut self, truth: bool) {
        let returning = *self.returning.get_or_insert_with(|| {
            let block = self.builder.create_block();
            self.builder.append_block_param(block, I64);
            block
        });
        let truth = self.constant(truth.into());
        self.builder.ins().jump(returning, &[truth.into()]);
    }

    /// The code that all returns share.
    pub(super) fn finish_returning(&mut self) {
        let Some(block) = self.returning else { return };
        self.builder.switch_to_block(block);
        let (returned, header) = (self.builder.block_params(block)[0], self.pop());
        let site = self.builder.ins().ushr_imm_u(header, Header::SITE_SHIFT);

        let recursive = self.graph.blocks.iter().filter_map(|block| match block.terminator {
            Terminator::Call { callee, site, then } if callee == Callee::State(self.state) => {
                Some((site, then))
            }
            _ => None,
        });
        for (own, then) in recursive.take(MOST_OWN_SITES).collect::<Vec<_>>() {
            let (found, onward) = (self.builder.create_block(), self.builder.create_block());
            let is_own = self.builder.ins().icmp_imm_u(IntCC::Equal, site, i64::from(own.0));
            self.builder.ins().brif(is_own, found, [], onward, []);
            self.builder.switch_to_block(found);
            self.add(self.headroom, self.image.flow.code_map[own].depth.into());
            let [on_false, on_true] = then.map(|block| self.blocks[block.index()]);
            if on_false == on_true {
                self.builder.ins().jump(on_true, []);
            } else {
                let truth = self.truth_for(header, returned);
                self.builder.ins().brif(truth, on_true, [], on_false, []);
            }
            self.builder.switch_to_block(onward);
        }

        let continuation = self.item(&self.image.bytecode.continuations, site);
        let depth = self.builder.ins().uload32(
            TRUSTED,
            continuation,
            offset_of!(Continuation, depth) as i32,
        );
        let headroom = self.get(self.headroom);
        let headroom = self.builder.ins().iadd(headroom, depth);
        self.set(self.headroom, headroom);
        let truth = self.truth_for(header, returned);
        let then = self.indexed(continuation, truth, size_of::<Pc>());
        let pc = self.builder.ins().uload32(TRUSTED, then, offset_of!(Continuation, then) as i32);
        self.depart(pc);
    }

    /// The truth that the caller gets.
    fn truth_for(&mut self, header: ir::Value, returned: ir::Value) -> ir::Value {
        let is_forced = self.builder.ins().band_imm_u(header, Header::IS_FORCED);
        let forced = self.builder.ins().band_imm_u(header, 1);
        self.builder.ins().select(is_forced, forced, returned)
    }
}
