//! Evaluates constants, with the numbers that have been chosen so far.

use rustc_hash::FxHashMap;

use super::numbers::{Kept, Numbers};
use crate::kernel::{Effects, Folder, NodeId, Running, Tree};
use crate::notation::draft::{Constant, KeptRange, Number};
use crate::notation::report::{Attempt, Reporter};
use crate::source::{Diagnostic, Span};

const WHAT_IS_CONSTANT: &str = "a constant is made of numbers, operators, `len` and macros of \
                                those, as in `def size = 10;`; a cell, `min` or `choose` is none";

/// Stands in for a size that has an error. It is large enough to cause no second error in most
/// programs.
const SIZE_AFTER_ERROR: u64 = 4096;

/// Evaluates the constants of one draft, and reports those that are none.
pub struct Evaluator<'a> {
    pub tree: &'a Tree<Number>,
    /// What has been chosen so far.
    pub numbers: Numbers,
    pub reporter: &'a mut Reporter,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for which nothing has been chosen yet.
    pub fn new(tree: &'a Tree<Number>, reporter: &'a mut Reporter) -> Self {
        Self { tree, numbers: Numbers::default(), reporter }
    }

    /// The value of `constant`. If it has none, that has been reported, as a fault of `what`.
    pub fn value(&mut self, constant: Constant, what: &str) -> Attempt<Option<i64>> {
        match constant {
            Constant::Known(value) => Ok(Some(value)),
            Constant::Expression { node, span } => self.evaluate(node, span, what),
            Constant::Invalid => Ok(None),
        }
    }

    /// The value of a constant that must not be negative.
    pub fn size(&mut self, constant: Constant, what: &str) -> Attempt<u64> {
        match self.value(constant, what)? {
            Some(size @ 0..) => Ok(size as u64),
            Some(size) => {
                let message = format!("{what} is negative: {size}");
                self.reporter.error(Diagnostic::error(constant.span(), message))?;
                Ok(SIZE_AFTER_ERROR)
            }
            None => Ok(SIZE_AFTER_ERROR),
        }
    }

    /// Evaluates the operands of each `keep` that the program wrote.
    pub fn find_kept_ranges(&mut self, ranges: &[KeptRange]) -> Attempt {
        for range in ranges {
            let from = self.value(range.from, "the address that `keep` starts at")?.unwrap_or(0);
            let count = self.size(range.count, "the number of cells to keep")? as i64;
            self.numbers.kept.push(Kept { from, count });
        }
        Ok(())
    }

    fn evaluate(&mut self, root: NodeId, span: Span, what: &str) -> Attempt<Option<i64>> {
        let tree = self.tree;
        if let Some(value) = tree.number(root).and_then(|number| self.numbers.get(number)) {
            return Ok(Some(value));
        }
        let is_chosen = |number| self.numbers.get(number).is_some();
        let is_constant = !tree.has(root, Effects::READS | Effects::ACTS)
            && tree.subtree(root).filter_map(|node| tree.number(node)).all(is_chosen);
        if !is_constant {
            self.report_not_constant(root, span, what)?;
            return Ok(None);
        }
        let value = self.fold(root);
        if value.is_none() {
            let message = format!("{what} has a division by zero or a bad index");
            self.reporter.error(Diagnostic::error(span, message))?;
        }
        Ok(value)
    }

    /// Copies the expression at `root` into a tree of its own, for the kernel to fold.
    fn fold(&self, root: NodeId) -> Option<i64> {
        let originals: Vec<_> = self.tree.subtree(root).collect();
        let mut copy = Tree::default();
        let mut copies = FxHashMap::default();
        for &id in originals.iter().rev() {
            let node = self.tree[id].clone().map_operands(|operand| copies[&operand]);
            copies.insert(id, copy.push(node, self.tree.span(id)));
        }
        Folder::new(&self.numbers.fill_in(copy), Running::Any).value(copies[&root])
    }

    /// Points at each cell that was mentioned before it had an address, or else at the whole.
    fn report_not_constant(&mut self, root: NodeId, span: Span, what: &str) -> Attempt {
        let tree = self.tree;
        let is_too_early = |&node: &NodeId| match tree.number(node) {
            Some(address @ Number::Address(_)) => self.numbers.get(address).is_none(),
            _ => false,
        };
        let too_early: Vec<_> = tree.subtree(root).filter(is_too_early).collect();
        if too_early.is_empty() {
            let error = Diagnostic::error(span, format!("{what} must be constant"));
            return self.reporter.error(error.hint(WHAT_IS_CONSTANT));
        }
        for node in too_early {
            let message = "a size or an address must be constant, and this is not";
            self.reporter
                .error(Diagnostic::error(tree.span(node), message).hint(WHAT_IS_CONSTANT))?;
        }
        Ok(())
    }
}
