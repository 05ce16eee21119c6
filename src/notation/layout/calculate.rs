//! Works out the value of a constant expression.
//!
//! `min`, `choose` and their kin pass their values through locals and a cell of the prelude. So a
//! constant may write to those, and read what it has written. It can touch nothing else.

use rustc_hash::FxHashMap;

use super::numbers::Numbers;
use crate::kernel::{Node, NodeId, Tree};
use crate::notation::draft::{Cell, Number};
use crate::source::with_stack;

/// Why an expression has no value before the run.
pub enum NoValue {
    NotConstant,
    /// It divides by zero, or has an index out of range.
    Fault,
}

/// The value of the expression at `root`, given the `numbers` that have been chosen so far.
pub fn calculate(
    tree: &Tree<Number>,
    cells: &[Cell],
    numbers: &Numbers,
    root: NodeId,
) -> Result<i64, NoValue> {
    if let Some(number) = tree.number(root) {
        return numbers.get(number).ok_or(NoValue::NotConstant);
    }
    let mut calculator = Calculator { tree, cells, numbers, written: FxHashMap::default() };
    // An operand that is skipped must be constant too, or a mistake could hide behind a setting.
    if calculator.is_constant(root) { calculator.value(root) } else { Err(NoValue::NotConstant) }
}

/// Whether `address` is that of a local, or of a cell of the prelude.
pub fn is_scratch(address: Number, cells: &[Cell]) -> bool {
    match address {
        Number::Local(_) => true,
        Number::Address(cell) => cells[cell.0].module.is_prelude(),
        _ => false,
    }
}

struct Calculator<'a> {
    tree: &'a Tree<Number>,
    cells: &'a [Cell<'a>],
    numbers: &'a Numbers,
    /// The values of the scratch cells, by address.
    written: FxHashMap<Number, i64>,
}

impl Calculator<'_> {
    fn is_constant(&self, root: NodeId) -> bool {
        let mut unvisited = vec![root];
        while let Some(id) = unvisited.pop() {
            match &self.tree[id] {
                Node::Number(number) if self.numbers.get(*number).is_some() => {}
                Node::Read(address) if self.scratch(*address).is_ok() => {}
                Node::Write(address, value) if self.scratch(*address).is_ok() => {
                    unvisited.push(*value);
                }
                node
                @ (Node::Within(..) | Node::Unary(..) | Node::Binary(..) | Node::Logic(..)) => {
                    unvisited.extend(node.operands());
                }
                _ => return false,
            }
        }
        true
    }

    fn scratch(&self, address: NodeId) -> Result<Number, NoValue> {
        let number = self.tree.number(address);
        number.filter(|&number| is_scratch(number, self.cells)).ok_or(NoValue::NotConstant)
    }

    fn value(&mut self, id: NodeId) -> Result<i64, NoValue> {
        with_stack(|| match self.tree[id] {
            Node::Number(number) => self.numbers.get(number).ok_or(NoValue::NotConstant),
            Node::Read(address) => {
                self.written.get(&self.scratch(address)?).copied().ok_or(NoValue::NotConstant)
            }
            Node::Write(address, value) => {
                let value = self.value(value)?;
                self.written.insert(self.scratch(address)?, value);
                Ok(0)
            }
            Node::Within(index, length) => {
                let index = self.value(index)?;
                if (0..self.value(length)?).contains(&index) {
                    Ok(index)
                } else {
                    Err(NoValue::Fault)
                }
            }
            Node::Unary(op, operand) => Ok(op.apply(self.value(operand)?)),
            Node::Binary(..) => {
                let (first, links) = self.tree.chain(id, |_| true);
                let mut left = self.value(first)?;
                for link in links {
                    left = link.op.apply(left, self.value(link.right)?).ok_or(NoValue::Fault)?;
                }
                Ok(left)
            }
            Node::Logic(logic, ref operands) => {
                let deciding = logic.deciding_truth();
                for &operand in operands {
                    if (self.value(operand)? != 0) == deciding {
                        return Ok(deciding.into());
                    }
                }
                Ok((!deciding).into())
            }
            Node::State | Node::Call(_) | Node::Keep { .. } | Node::Host(..) => {
                Err(NoValue::NotConstant)
            }
        })
    }
}
