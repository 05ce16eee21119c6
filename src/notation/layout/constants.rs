//! Evaluates constants, with the numbers that have been chosen so far.

use super::calculate::{NoValue, calculate, is_scratch};
use super::numbers::{Kept, Numbers};
use crate::kernel::{Effects, NodeId, Tree};
use crate::notation::draft::{Cell, Constant, KeptRange, Number};
use crate::notation::report::{Attempt, Reporter};
use crate::source::{Diagnostic, Span};

const WHAT_IS_CONSTANT: &str = "a constant is made of numbers, operators, `len` and macros of \
                                those, as in `def size = 10;`; a cell or a local is none";

const CALLS_ARE_NOT_CONSTANT: &str = "this calls a state, and no state runs before the program \
                                      starts; a cell can be assigned in the first state";

/// Stands in for a size that has an error. It is large enough to cause no second error in most
/// programs.
const SIZE_AFTER_ERROR: u64 = 4096;

/// Evaluates the constants of one draft, and reports those that are none.
pub struct Evaluator<'a> {
    pub tree: &'a Tree<Number>,
    cells: &'a [Cell<'a>],
    /// What has been chosen so far.
    pub numbers: Numbers,
    /// How many zeros have been put between the first values of records.
    pub padding: usize,
    pub reporter: &'a mut Reporter,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for which nothing has been chosen yet.
    pub fn new(tree: &'a Tree<Number>, cells: &'a [Cell<'a>], reporter: &'a mut Reporter) -> Self {
        Self { tree, cells, numbers: Numbers::default(), padding: 0, reporter }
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
        match calculate(self.tree, self.cells, &self.numbers, root) {
            Ok(value) => return Ok(Some(value)),
            Err(NoValue::NotConstant) => self.report_not_constant(root, span, what)?,
            Err(NoValue::Fault) => {
                let message = format!("{what} has a division by zero or a bad index");
                self.reporter.error(Diagnostic::error(span, message))?;
            }
        }
        Ok(None)
    }

    /// Points at each cell that was mentioned before it had an address, or else at the whole.
    fn report_not_constant(&mut self, root: NodeId, span: Span, what: &str) -> Attempt {
        let tree = self.tree;
        if tree.has(root, Effects::CALLS) {
            let error = Diagnostic::error(span, format!("{what} must be constant"));
            return self.reporter.error(error.hint(CALLS_ARE_NOT_CONSTANT));
        }
        let is_too_early = |&node: &NodeId| match tree.number(node) {
            Some(address @ Number::Address(_)) => {
                self.numbers.get(address).is_none() && !is_scratch(address, self.cells)
            }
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
