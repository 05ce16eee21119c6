//! A move that is under way, and how one phase of it leads to the next.

use super::backward::{Arrival, Backward, Found};
use super::forward::Forward;
use super::moves::{Move, StopReason};
use super::operands::{Moments, OperandsBack, OperandsForward};
use super::run::Run;
use super::until::LineGoal;
use crate::debug::error::Error;
use crate::debug::frames::{FrameView, owner_of};
use crate::debug::history::{CallPattern, CallSearch, Goal};
use crate::debug::lines::{stops_after_line, stops_at_line};
use crate::fast::vm::Observation;
use crate::host::Host;
use crate::kernel::Event;

/// The phase that a move is in. Most moves have only one.
pub enum ActiveMove {
    /// It goes to one step, whatever lies between.
    Seek(Arrival),
    /// It makes one step, and then runs to the return if that was a call.
    Next,
    Forward(Forward),
    Backward(Backward),
    /// It finds the call that pushed a frame, and then goes back to the step before that.
    LeaveBackward(CallSearch),
    OperandsForward(OperandsForward),
    OperandsBack(OperandsBack),
    /// It makes a move back. If that ends at a step which does not count, it goes on to one that does.
    BackToCounted(Box<ActiveMove>),
}

impl ActiveMove {
    /// Begins a move, for which frame number `frame` is selected. An error has changed nothing.
    pub fn begin(wanted: Move, frame: u64, run: &mut Run<impl Host>) -> Result<Self, Error> {
        let step = run.step();
        let selected_depth = match run.present().depth() {
            0 => Err(Error::NoStateRunning),
            depth => Ok(depth - frame),
        };
        let phase = match wanted {
            Move::Operand(count) => return Ok(Self::walk(count, Moments::StepsAndOperands)),
            Move::OperandBack(count) => {
                return Ok(Self::walk_back(count, Moments::StepsAndOperands));
            }
            // These leave the moment as it is, even if it is between two steps.
            Move::Step(0) | Move::Back(0) | Move::Continue(0) | Move::ReverseContinue(0) => {
                return Ok(Self::walk(0, Moments::Steps));
            }
            Move::Step(count) if run.symbols.is_c() => {
                return Ok(Self::walk(count, Moments::Steps));
            }
            Move::Back(count) if run.symbols.is_c() => {
                return Ok(Self::walk_back(count, Moments::Steps));
            }
            Move::ReverseFinish => return Self::leave_backward(selected_depth?, run),
            Move::ReverseNext => match run.present().observation {
                Some(Observation { event: Event::Return(_), depth: depth @ 2.., .. })
                    if !run.is_past_step() =>
                {
                    return Ok(Self::BackToCounted(Self::leave_backward(depth, run)?.into()));
                }
                _ => Self::BackToCounted(Self::backward(1, previous_step(run), run).into()),
            },
            Move::ReverseContinue(count) => Self::backward(count, 0, run),
            Move::Step(count) => Self::seek(step.saturating_add(count), run),
            Move::Back(count) if run.operands_done.is_empty() => {
                Self::seek(step.saturating_sub(count), run)
            }
            // From an operand, the first step back is the one that the machine is at.
            Move::Back(count) => Self::seek(step.saturating_sub(count - 1), run),
            Move::Goto(target) => Self::seek(target, run),
            Move::Next => Self::Next,
            Move::Finish => Self::Forward(Forward::to_return(selected_depth?)),
            Move::Continue(count) => Self::Forward(Forward::to_hit(count, step, u64::MAX)),
            Move::Until => {
                selected_depth?;
                let view = FrameView::of(run.present(), frame);
                let image = &run.symbols.image;
                let stops = stops_after_line(image, view.point(), owner_of(image, view.state));
                Self::Forward(Forward::until(LineGoal::new(stops, frame, run.present())))
            }
            Move::UntilLine { file, line } => {
                selected_depth?;
                let stops = stops_at_line(&run.symbols.image, &file, line)?.instructions;
                Self::Forward(Forward::until(LineGoal::new(stops, frame, run.present())))
            }
        };
        run.operands_done.clear();
        Ok(phase)
    }

    /// Does some milliseconds of the move at most, and says why if it is done.
    pub fn proceed(&mut self, run: &mut Run<impl Host>) -> Result<Option<StopReason>, Error> {
        match self {
            Self::Seek(arrival) => {
                run.timeline.advance(arrival.step);
                if run.step() >= arrival.step || run.is_at_end() {
                    return Ok(Some(arrival.stop.clone()));
                }
            }
            Self::Next => {
                if let Some(hit) = run.advance_to_hit(Goal::step(run.step() + 1)) {
                    return Ok(Some(StopReason::at(hit)));
                }
                match run.present().observation {
                    _ if !run.is_at_counted_step() && !run.is_at_end() => {}
                    Some(Observation { event: Event::Call(_), depth, .. })
                        if !is_first_call(run) =>
                    {
                        *self = Self::Forward(Forward::to_return(depth));
                    }
                    // The host has kept the step from being made, so it is tried again.
                    _ if run.present().is_blocked() && !run.is_at_end() => {}
                    _ => return Ok(Some(StopReason::Arrived)),
                }
            }
            Self::Forward(forward) => return Ok(forward.proceed(run)),
            Self::Backward(backward) => match backward.proceed(run) {
                Some(Found::Step(arrival)) => {
                    run.timeline.approach(arrival.step);
                    *self = Self::Seek(arrival);
                }
                Some(Found::Hit { count, after, end }) => {
                    run.timeline.approach(after);
                    *self = Self::Forward(Forward::to_hit(count, after, end));
                }
                None => {}
            },
            Self::LeaveBackward(search) => {
                if let Some(call_step) = search.proceed(&mut run.timeline.scout()?)? {
                    *self = Self::backward(1, call_step - 1, run);
                    run.operands_done.clear();
                }
            }
            Self::OperandsForward(walk) => {
                return Ok(walk.proceed(run)?.then_some(StopReason::Arrived));
            }
            Self::OperandsBack(walk) => {
                return Ok(walk.proceed(run)?.then_some(StopReason::Arrived));
            }
            Self::BackToCounted(back) => match back.proceed(run)? {
                Some(StopReason::Arrived) if !run.is_at_counted_step() => {
                    *self = Self::walk_back(1, Moments::Steps);
                }
                stop => return Ok(stop),
            },
        }
        Ok(None)
    }

    /// Whether the move cannot go on while the host keeps the run waiting.
    pub fn needs_host(&self) -> bool {
        match self {
            Self::LeaveBackward(_) => false,
            Self::BackToCounted(back) => back.needs_host(),
            _ => true,
        }
    }

    fn walk(count: u64, moments: Moments) -> Self {
        Self::OperandsForward(OperandsForward { moments, left: count })
    }

    fn walk_back(count: u64, moments: Moments) -> Self {
        Self::OperandsBack(OperandsBack::new(count, moments))
    }

    fn seek(step: u64, run: &mut Run<impl Host>) -> Self {
        run.timeline.approach(step);
        Self::Seek(Arrival { step, stop: StopReason::Arrived })
    }

    /// Goes back to hit number `count`, but no further than to step `limit`.
    fn backward(count: u64, limit: u64, run: &mut Run<impl Host>) -> Self {
        let end = previous_step(run);
        if end == 0 || run.breakpoints.is_empty() {
            return Self::seek(limit, run);
        }
        Self::Backward(Backward::new(count, end, limit, run))
    }

    /// Goes back out of the frame of `depth`, which exists or has just returned.
    fn leave_backward(depth: u64, run: &mut Run<impl Host>) -> Result<Self, Error> {
        let step = run.step();
        let search =
            CallSearch::new(CallPattern::NewFrame(depth), step, &mut run.timeline.scout()?);
        Ok(Self::LeaveBackward(search))
    }
}

/// Whether the call that has just been made is the whole run of the program's own code.
fn is_first_call(run: &Run<impl Host>) -> bool {
    run.present().core.frames().skip(1).all(|caller| run.symbols.is_library(caller.state))
}

/// The first step that a move back comes to.
fn previous_step(run: &Run<impl Host>) -> u64 {
    if run.is_past_step() { run.step() } else { run.step().saturating_sub(1) }
}
