//! Breakpoints: the events that trigger them, and the conditions that must then hold.

use std::collections::BTreeMap;
use std::ops::Range;

use super::bits::Bits;
use super::dialect::Author;
use super::error::Error;
use super::expression::{Compiler, Evaluation};
use super::frames::{FrameView, own_frame};
use super::history::{EventPattern, Timeline};
use super::names::{Code, Symbols};
use crate::fast::vm::Observation;
use crate::host::Host;
use crate::kernel::{Event, StateNumber};

/// A reason to stop a run. One whose trigger is a [`Trigger::Change`] is called a watchpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakpoint {
    /// Breakpoints are numbered from 1 in the order in which they were added.
    pub number: u64,
    /// The steps at which it is tested.
    pub trigger: Trigger,
    /// An expression that must be true just after such a step, if the run is to stop there.
    pub condition: Option<String>,
    /// Where to show it in the source. A watchpoint or a breakpoint on a host call is nowhere.
    pub code: Vec<Code>,
    /// The bits that a watchpoint is for, if they may be only a part of its cells.
    pub(crate) bits: Option<Bits>,
}

/// The steps at which a [`Breakpoint`] is tested.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// Each call or tail call of one of these states.
    States(Vec<StateNumber>),
    /// The first step of each visit to the line of this code. If the line that was asked for makes
    /// no step, this is the next one that does.
    Line(Code),
    /// Each host call with this name.
    HostCall(&'static str),
    /// Each write that changes one of the cells at these addresses.
    Change(Range<u32>),
}

/// A breakpoint that stops the run.
pub struct Hit {
    pub breakpoint: u64,
    /// Why its condition could not be evaluated. That stops the run too.
    pub error: Option<Error>,
}

/// All the breakpoints. The timeline has an index of their triggers, which this keeps up to date.
#[derive(Default)]
pub struct Breakpoints {
    by_number: BTreeMap<u64, Registered>,
    last_number: u64,
    /// Whether the index still has a breakpoint that was removed. It is made anew only before a
    /// run, so that removing many breakpoints takes time in proportion to their number.
    is_index_stale: bool,
}

/// A breakpoint, with its trigger in the form that the timeline understands.
struct Registered {
    breakpoint: Breakpoint,
    pattern: EventPattern,
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.by_number.is_empty()
    }

    pub fn get(&self, number: u64) -> Option<&Breakpoint> {
        self.by_number.get(&number).map(|registered| &registered.breakpoint)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Breakpoint> {
        self.by_number.values().map(|registered| &registered.breakpoint)
    }

    /// The number that the next one is to have.
    pub fn next_number(&self) -> u64 {
        self.last_number + 1
    }

    pub fn add(
        &mut self,
        breakpoint: Breakpoint,
        pattern: EventPattern,
        timeline: &mut Timeline<impl Host>,
    ) -> &Breakpoint {
        let number = breakpoint.number;
        self.last_number = number;
        timeline.add_trigger(number, &pattern);
        &self.by_number.entry(number).or_insert(Registered { breakpoint, pattern }).breakpoint
    }

    pub fn remove(&mut self, number: u64) -> Option<Breakpoint> {
        let registered = self.by_number.remove(&number)?;
        self.is_index_stale = true;
        Some(registered.breakpoint)
    }

    /// This must be called before the timeline runs to a trigger.
    pub fn refresh_index(&mut self, timeline: &mut Timeline<impl Host>) {
        if self.is_index_stale {
            timeline.clear_triggers();
            for (&number, registered) in &self.by_number {
                timeline.add_trigger(number, &registered.pattern);
            }
            self.is_index_stale = false;
        }
    }

    /// The first breakpoint that stops a run at the present step.
    pub fn hit(
        &self,
        timeline: &mut Timeline<impl Host>,
        symbols: &Symbols,
        compiler: &mut Compiler,
    ) -> Option<Hit> {
        let observation = timeline.present().observation?;
        for breakpoint in timeline.triggered_by(&observation) {
            let Breakpoint { condition, bits, .. } = &self.by_number[&breakpoint].breakpoint;
            if bits.is_some_and(|bits| !assigns_to(bits, &observation, symbols)) {
                continue;
            }
            let value = match (condition, symbols.dialect()) {
                (Some(condition), None) => evaluate(condition, timeline, compiler),
                (Some(condition), Some(dialect)) => {
                    timeline.work.add_evaluation(condition.len() as u64);
                    let frame = own_frame(timeline.present(), symbols).unwrap_or(0);
                    dialect.evaluate(timeline.present().context(frame), condition)
                }
                (None, _) => Ok(1),
            };
            if value != Ok(0) {
                return Some(Hit { breakpoint, error: value.err() });
            }
        }
        None
    }
}

/// Whether a step changes any of `bits`, other than by setting up a call or by restoring its caller.
fn assigns_to(bits: Bits, step: &Observation, symbols: &Symbols) -> bool {
    let Event::Write { address, old, new } = step.event else { return false };
    (old ^ new) & bits.mask_in(address) != 0 && symbols.author(step) != Author::Translator
}

/// The value of a condition in the running frame.
fn evaluate(
    condition: &str,
    timeline: &mut Timeline<impl Host>,
    compiler: &mut Compiler,
) -> Result<i64, Error> {
    let frame = FrameView::of(timeline.present(), 0);
    let expression = compiler.expression(condition, frame.scopes)?;
    let mut evaluation = Evaluation::new(&expression, &frame);
    let value = evaluation.value();
    let operations = evaluation.operations;
    timeline.work.add_evaluation(operations);
    value
}
