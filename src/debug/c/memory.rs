//! The MASS as C's memory.

use std::ops::Range;

use crate::c::types::{BitField, Integer};
use crate::debug::bits::Bits;
use crate::kernel::{Address, ByteAddress, Kernel, Logic, Node, NodeId};
use crate::source::with_stack;

/// A view of the MASS, with an overlay of writes that the machine has not made.
#[derive(Clone)]
pub struct Memory<'a> {
    kernel: &'a Kernel,
    /// It may stop short. The cells after it are 0.
    mass: &'a [i64],
    /// A later entry hides an earlier one.
    overlay: Vec<(Address, i64)>,
    /// Whole cells that are taken to hold the bytes from an address on.
    copies: Vec<(Range<u32>, ByteAddress)>,
}

impl<'a> Memory<'a> {
    pub fn new(kernel: &'a Kernel, mass: &'a [i64]) -> Self {
        Self { kernel, mass, overlay: Vec::new(), copies: Vec::new() }
    }

    pub fn cell(&self, address: Address) -> i64 {
        let Some((cells, source)) = self.copy_over(address) else { return self.own_cell(address) };
        let source = offset_from(*source, u64::from(address.0 - cells.start) * 8);
        self.bytes(source, 8).map_or(0, |bits| bits.integer(true, |cell| self.own_cell(cell)))
    }

    fn copy_over(&self, address: Address) -> Option<&(Range<u32>, ByteAddress)> {
        self.copies.iter().find(|(cells, _)| cells.contains(&address.0))
    }

    fn own_cell(&self, address: Address) -> i64 {
        match self.overlay.iter().rfind(|(overlaid, _)| *overlaid == address) {
            Some(&(_, value)) => value,
            None => self.mass.get(address.index()).copied().unwrap_or(0),
        }
    }

    pub fn overlay(&mut self, address: Address, value: i64) {
        self.overlay.push((address, value));
    }

    /// Takes the `size` bytes at `from` to have been copied to `to`, where a cell starts.
    pub fn overlay_copy(&mut self, to: ByteAddress, from: ByteAddress, size: u64) {
        self.copies.extend(self.bytes(to, size).map(|bits| (bits.cells(), from)));
    }

    pub fn is_overlaid(&self, address: Address) -> bool {
        self.copy_over(address).is_some()
            || self.overlay.iter().any(|(overlaid, _)| *overlaid == address)
    }

    /// Where the `size` bytes at `address` are in the MASS, if the program can reach them all.
    pub fn bytes(&self, address: ByteAddress, size: u64) -> Option<Bits> {
        let offset = u64::try_from(address.0.checked_sub(ByteAddress::FIRST.0)?).ok()?;
        let reach = u64::from(self.kernel.layout.public) * 8;
        (offset.checked_add(size)? <= reach).then(|| Bits { first: offset * 8, count: size * 8 })
    }

    /// The same for an object, which may be a `field` of those bytes.
    pub fn bits(&self, address: ByteAddress, size: u64, field: Option<BitField>) -> Option<Bits> {
        let whole = self.bytes(address, size)?;
        Some(field.map_or(whole, |BitField { first, width }| Bits {
            first: whole.first + u64::from(first),
            count: width.into(),
        }))
    }

    pub fn integer(&self, bits: Bits, integer: Integer) -> i64 {
        bits.integer(integer.is_signed(), |address| self.cell(address))
    }

    /// The bytes from `address` to the end of memory.
    pub fn bytes_from(&self, address: ByteAddress) -> impl Iterator<Item = u8> {
        let bits = (address.0..i64::MAX).map_while(|byte| self.bytes(ByteAddress(byte), 1));
        bits.map(|bits| self.integer(bits, Integer::UnsignedChar) as u8)
    }

    /// The value of a node of the kernel, whose writes go to the overlay. There is none if it would
    /// call anything or fault.
    pub fn evaluate(&mut self, node: NodeId) -> Option<i64> {
        let kernel = self.kernel;
        with_stack(|| match kernel.tree[node] {
            Node::Number(number) => Some(number),
            Node::Read(address) => {
                let address = self.address(address)?;
                Some(self.cell(address))
            }
            Node::Write(address, value) => {
                let address = self.address(address)?;
                let value = self.evaluate(value)?;
                self.overlay(address, value);
                Some(0)
            }
            Node::Within(index, length) => {
                let index = self.evaluate(index)?;
                (0..self.evaluate(length)?).contains(&index).then_some(index)
            }
            Node::Unary(op, x) => Some(op.apply(self.evaluate(x)?)),
            Node::Binary(op, x, y) => op.apply(self.evaluate(x)?, self.evaluate(y)?),
            Node::Logic(logic, ref operands) => self.short_circuit(logic, operands),
            Node::State | Node::Call(_) | Node::Keep { .. } | Node::Host(..) => None,
        })
    }

    fn address(&mut self, node: NodeId) -> Option<Address> {
        let address = self.evaluate(node)?;
        self.kernel.checked_address(node, address).ok()
    }

    fn short_circuit(&mut self, logic: Logic, operands: &[NodeId]) -> Option<i64> {
        let deciding = logic.deciding_truth();
        for &operand in operands {
            if (self.evaluate(operand)? != 0) == deciding {
                return Some(deciding.into());
            }
        }
        Some((!deciding).into())
    }
}

/// The address `offset` bytes after `address`.
pub fn offset_from(address: ByteAddress, offset: u64) -> ByteAddress {
    ByteAddress(address.0.wrapping_add_unsigned(offset))
}
