//! Evaluating the user's expressions, and setting cells.

use super::{Debugger, Edit};
use crate::debug::dialect::Assignment;
use crate::debug::error::Error;
use crate::debug::expression::Evaluation;
use crate::debug::frames::FrameView;
use crate::debug::names::Cells;
use crate::host::Host;
use crate::kernel::Address;

/// Expressions. An expression is written in the program's language, and has no effects. It is
/// evaluated in the selected frame: it can name that frame's locals, and it sees the values that
/// returning to the frame would restore.
impl<H: Host> Debugger<H> {
    /// The value of an expression.
    pub fn evaluate(&mut self, expression: &str) -> Result<i64, Error> {
        self.in_dialect(|dialect, context| dialect.evaluate(context, expression))
            .unwrap_or_else(|| self.with_evaluation(expression, |evaluation| evaluation.value()))
    }

    /// The string at the address that an expression yields, as `%s` would print it. It is cut after
    /// 4,096 bytes.
    pub fn string(&mut self, expression: &str) -> Result<Vec<u8>, Error> {
        self.in_dialect(|dialect, context| dialect.string(context, expression))
            .unwrap_or_else(|| self.with_evaluation(expression, |evaluation| evaluation.string()))
    }

    /// The cell, element, local or array that an expression names. Any other expression is taken
    /// for the address of one cell. In C, these are the cells that hold any part of an object.
    pub fn cells(&mut self, expression: &str) -> Result<Cells, Error> {
        match self.in_dialect(|dialect, context| dialect.locate(context, expression)) {
            Some(bits) => Ok(Cells::plain(bits?.cells())),
            None => self.with_evaluation(expression, |evaluation| evaluation.cells()),
        }
    }

    /// Looks for mistakes in an expression that is to be evaluated at other steps. It may name any
    /// local, in scope or not.
    pub fn check(&mut self, expression: &str) -> Result<(), Error> {
        match self.run.symbols.dialect() {
            Some(dialect) => dialect.check(expression),
            None => self.run.compiler.check(expression),
        }
    }

    /// Makes an assignment such as `x = 1` or `board[i] += 2`, just after the current step.
    ///
    /// The later steps and bookmarks are forgotten, and any move under way is given up. The change
    /// is made again whenever the run passes this step. From here on the program uses the host
    /// again, even if it was running from a recording.
    pub fn set(&mut self, assignment: &str) -> Result<Edit, Error> {
        self.set_and_describe(assignment).map(|(edit, _)| edit)
    }

    /// Does the same. In C it also says what has changed, as in `x = 3 (was 2)`.
    pub(crate) fn set_and_describe(
        &mut self,
        assignment: &str,
    ) -> Result<(Edit, Option<String>), Error> {
        if let Some(assignment) =
            self.in_dialect(|dialect, context| dialect.assignment(context, assignment))
        {
            let Assignment { address, value, text } = assignment?;
            return Ok((self.set_cell(address, value), Some(text)));
        }
        let frame = FrameView::of(self.run.timeline.present(), self.selected_frame);
        let expression = self.run.compiler.assignment(assignment, frame.scopes)?;
        let assignment = Evaluation::new(&expression, &frame).assignment()?;
        let address = assignment.address;
        if frame.is_in_deeper_use(address) {
            return Err(Error::CellInUse(address));
        }
        Ok((self.set_cell(address, assignment.value), None))
    }

    fn set_cell(&mut self, address: Address, value: i64) -> Edit {
        let step = self.run.step();
        let edit = Edit {
            address,
            old: self.mass()[address.index()],
            new: value,
            steps_dropped: self.furthest_step() - step,
        };
        self.run.timeline.set(address, edit.new);
        self.run.calls.clear();
        self.run.operands_done.clear();
        self.active_move = None;
        self.bookmarks.retain(|_, marked| *marked <= step);
        edit
    }

    fn with_evaluation<T>(
        &mut self,
        text: &str,
        evaluate: impl FnOnce(&mut Evaluation) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let frame = FrameView::of(self.run.timeline.present(), self.selected_frame);
        let expression = self.run.compiler.expression(text, frame.scopes)?;
        evaluate(&mut Evaluation::new(&expression, &frame))
    }
}
