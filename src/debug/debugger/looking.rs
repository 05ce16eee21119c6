//! Where the run is, and what the machine holds there.

use super::Debugger;
use crate::debug::error::Error;
use crate::debug::frames::{Frame, FrameView, Unwinder, own_frame};
use crate::debug::names::Code;
use crate::debug::screen::Screen;
use crate::debug::step::{MarkedOperand, Moment, Operand, Status, Step};
use crate::host::Host;
use crate::kernel::{self, Event, NodeId, Outcome};
use crate::source::Span;

/// Looking at the run.
impl<H: Host> Debugger<H> {
    /// Where the run is. The debugger always stands just after a step or an operand. A run that is
    /// [waiting](Status::Waiting) keeps the moment that it last stood at.
    pub fn moment(&self) -> Moment {
        Moment { step: self.run.step(), operands: self.run.operands_done.len() }
    }

    /// The furthest step that the run has reached. Only beyond it does the program use the host.
    pub fn furthest_step(&self) -> u64 {
        self.run.timeline.furthest().step
    }

    /// Whether the run can go on from here.
    pub fn status(&self) -> &Status {
        &self.run.present().status
    }

    /// The step that was made last. There is none at the start, at a fault other than `trap`, and
    /// while the run is [waiting](Status::Waiting) or at the [end of its
    /// recording](Status::EndOfRecording).
    pub fn last_step(&self) -> Option<Step> {
        let present = self.run.present();
        let observation = present.observation.as_ref()?;
        Some(Step {
            event: observation.event,
            state: self.symbols().state_of(observation),
            depth: observation.depth,
            code: self.symbols().code_at(present.point(), self.symbols().span_of(observation)),
            host_call: present.host_call.as_deref().cloned(),
        })
    }

    /// The operand that was evaluated last, if there has been one since the last step.
    pub fn last_operand(&self) -> Option<Operand> {
        if self.run.present().is_blocked() {
            return None;
        }
        let operand = self.run.operands_done.last()?;
        let code = self.symbols().code_of(operand.node);
        Some(Operand { code, value: operand.value, skips: operand.skips })
    }

    /// The code to show as current: the last operand, the expression that made the last step, or
    /// the one at which the run has faulted or is waiting.
    ///
    /// In C, code of the library is shown only while one of its frames is selected. Otherwise this
    /// is the program's own call of the library, or its function that the library calls. Before
    /// and after `main`, it is written nowhere.
    pub fn code(&self) -> Code {
        self.code_outside_library().unwrap_or_else(|| self.exact_code())
    }

    /// What to show in place of the current code, if that is the library's.
    fn code_outside_library(&self) -> Option<Code> {
        let present = self.run.present();
        let symbols = self.symbols();
        let state = symbols.state_at(&symbols.image.flow.code_map[present.point()])?;
        if !symbols.is_library(state) || self.last_operand().is_some() {
            return None;
        }
        let at = |span| Code(kernel::Position { node: symbols.image.kernel.root, span });
        if let Some(step) = present.observation.filter(|_| self.run.is_at_counted_step()) {
            return Some(at(symbols.own_span_of(&step)));
        }
        match own_frame(present, symbols) {
            Some(own) if own > self.selected_frame => None,
            Some(own) => Some(self.frames().nth(own as usize)?.code),
            None => Some(at(Span::NOWHERE)),
        }
    }

    fn exact_code(&self) -> Code {
        let present = self.run.present();
        if let Some(operand) = self.last_operand() {
            return operand.code;
        }
        let fallback = present.observation.map(|last| self.symbols().span_of(&last));
        let code = self.symbols().code_at(present.point(), fallback.unwrap_or(Span::NOWHERE));
        match &present.status {
            Status::Ended(Outcome::Faulted(fault)) => {
                Code(kernel::Position { span: fault.span(), ..code.0 })
            }
            _ => code,
        }
    }

    /// The whole MASS. The private range, which holds the locals, is at its end.
    pub fn mass(&self) -> &[i64] {
        self.run.present().mass()
    }

    /// The program's screen at this step, if the [settings](crate::debug::Settings) gave it one.
    pub fn screen(&self) -> Option<Screen<'_>> {
        self.run.timeline.screen()
    }

    /// The fuel used up to this step: the calls of `f`, the first included.
    pub fn calls(&self) -> u64 {
        self.run.present().core.calls
    }

    /// The most frames that the stack has had up to this step.
    pub fn max_depth(&self) -> u64 {
        self.run.present().core.stack.greatest_depth
    }

    /// What `time()` last yielded up to this step. After a [`set`](Self::set), a host can let its
    /// clock go on from there.
    pub fn last_time(&self) -> Option<i64> {
        self.run.timeline.last_time()
    }

    /// The number of frames on the stack.
    pub fn depth(&self) -> u64 {
        self.run.present().depth()
    }

    /// The frames from the running one outwards. There may be millions, so take what you need.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        let symbols = self.symbols();
        let mut unwinder = Unwinder::new(self.run.present());
        self.run.present().core.frames().enumerate().map(move |(number, frame)| {
            unwinder.enter(&frame);
            let code = match self.last_operand() {
                Some(operand) if number == 0 => operand.code,
                _ => symbols.code_at(unwinder.scope.point, symbols.definition_of(frame.state)),
            };
            Frame { state: frame.state, code, locals: unwinder.locals() }
        })
    }

    /// Selects the frame that expressions, operand marks and some moves refer to. The running frame
    /// is number 0, and its caller is 1.
    pub fn select_frame(&mut self, frame: u64) -> Result<(), Error> {
        match self.depth() {
            0 => Err(Error::NoStateRunning),
            depth if frame >= depth => Err(Error::NoSuchFrame { frame, depth }),
            _ => {
                self.selected_frame = frame;
                Ok(())
            }
        }
    }

    /// The number of the selected frame.
    pub fn selected_frame(&self) -> u64 {
        self.selected_frame
    }

    /// Every operand of the program, with what has become of it in the selected frame's call. An
    /// operand comes after the one that contains it. While no state is running, these are the
    /// operands of `start`. In C they are only those of the expressions that the call has come to
    /// since its last jump, such as that to the next round of a loop.
    ///
    /// The first time for a call, this replays parts of the run on a second machine. That takes
    /// some milliseconds, and neither the host nor the screen can notice it.
    pub fn operand_marks(&mut self) -> Result<Vec<MarkedOperand>, Error> {
        let step = self.run.step();
        let depth = self.depth() - self.selected_frame;
        let is_blocked = self.run.present().is_blocked();
        let count = if is_blocked { usize::MAX } else { self.run.operands_done.len() };
        let evaluated = self.run.call_at(depth)?.operands_until(step, count).to_vec();
        let chains = self.symbols().chains();
        let mut marks = match depth {
            0 => chains.marks_of_start(&evaluated, self.selected_node()),
            _ => chains.marks(&evaluated, self.selected_node()),
        };
        if self.symbols().is_c() {
            chains.retain_begun(&mut marks);
        }
        let marked = |(node, mark)| MarkedOperand { code: self.symbols().code_of(node), mark };
        Ok(marks.into_iter().map(marked).collect())
    }

    /// The node that the selected frame is at, unless its call has only just begun.
    fn selected_node(&self) -> Option<NodeId> {
        let present = self.run.present();
        if self.selected_frame > 0 {
            let point = FrameView::of(present, self.selected_frame).point();
            return Some(self.symbols().image.flow.code_map[point].node);
        }
        let has_just_begun = match present.observation {
            Some(observation) => matches!(observation.event, Event::Call(_) | Event::Tail(_)),
            None => present.step == 0,
        };
        (self.run.is_past_step() || !has_just_begun).then(|| self.exact_code().0.node)
    }
}
