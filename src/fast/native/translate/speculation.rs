//! Translates a choice: it does the operations of all the ways, and picks among their results.
//!
//! Until the ways have met, their writes are only noted. A load is known to be in range only on its
//! own way, so here an index outside the array is replaced by 0.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};

use super::choice::{Next, Way};
use super::operations::Operations;
use super::slots::Writes;
use crate::fast::flow::{Element, Op, Slot, Value};

impl Operations<'_, '_> {
    /// Translates the ways of a choice, up to where they meet.
    pub fn choose(&mut self, way: &Way) {
        for (slot, value) in self.speculate(way, Writes::new()) {
            self.slots.write(self.emitter, slot, value);
        }
    }

    /// Does `way` after the writes `before`, and returns all that is written by its end.
    fn speculate(&mut self, way: &Way, before: Writes) -> Writes {
        self.slots.speculated = before;
        for &(op, _) in way.ops {
            let (to, value) = match op {
                Op::Move { to, from } => (to, self.read(from)),
                Op::Unary { to, op, x } => (to, self.unary(op, x)),
                Op::Binary { to, op, x, y } => (to, self.binary(op, x, y)),
                Op::Load { to, from } => (to, self.load_any_element(from)),
                _ => unreachable!("a way has only operations that set a slot"),
            };
            self.slots.speculated.insert(to, value);
        }
        match &way.next {
            Next::Join => self.take_writes(),
            Next::Way(next) => {
                let so_far = self.take_writes();
                self.speculate(next, so_far)
            }
            Next::Test(condition, ways) => {
                let holds = self.condition(*condition);
                let so_far = self.take_writes();
                let [if_false, if_true] =
                    ways.each_ref().map(|way| self.speculate(way, so_far.clone()));
                self.merge(holds, &if_false, &if_true)
            }
        }
    }

    fn take_writes(&mut self) -> Writes {
        std::mem::take(&mut self.slots.speculated)
    }

    /// The writes of whichever way `holds` chooses. On a way that does not write it, a slot keeps the
    /// value that it had before the choice.
    fn merge(&mut self, holds: ir::Value, if_false: &Writes, if_true: &Writes) -> Writes {
        let mut merged = Writes::new();
        for &slot in if_false.keys().chain(if_true.keys()) {
            let is_on_both = if_false.contains_key(&slot) && if_true.contains_key(&slot);
            if merged.contains_key(&slot) || (!is_on_both && self.slots.ends_with_its_block(slot)) {
                continue;
            }
            let [on_false, on_true] = [if_false, if_true].map(|writes| {
                writes.get(&slot).copied().unwrap_or_else(|| self.read(Value::Slot(slot)))
            });
            merged.insert(slot, self.emitter.ins().select(holds, on_true, on_false));
        }
        merged
    }

    /// Loads `element` if its index is in range, and otherwise the first of its array.
    fn load_any_element(&mut self, element: Element) -> ir::Value {
        self.slots.store_back(self.emitter, element.cells());
        let index = self.read(element.index);
        let length = i64::from(element.length);
        let is_inside = self.emitter.ins().icmp_imm_u(IntCC::UnsignedLessThan, index, length);
        let first = self.emitter.constant(0);
        let index = self.emitter.ins().select(is_inside, index, first);
        let pointer = self.emitter.element(Slot(element.base), index);
        let mut value = self.emitter.load(pointer);

        // The way may have written this very element under its own name.
        for (cell, &written) in self.slots.speculated.range(element.cells()) {
            let position = i64::from(cell.0 - element.base);
            let is_same = self.emitter.ins().icmp_imm_u(IntCC::Equal, index, position);
            value = self.emitter.ins().select(is_same, written, value);
        }
        value
    }
}
