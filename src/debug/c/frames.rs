//! The C stack of a paused machine.
//!
//! The kernel's stack is exactly the C stack, so each of its frames is a call of a function. Such a
//! call has its locals in two places. Those on the simulated stack lie at offsets from its frame
//! pointer. The others, and the frame pointer itself, are private cells that all calls of the
//! function share. A call that may recurse keeps those, so an outer frame's values are the kept ones.
//!
//! Just after a call, the callee has not set up its frame yet. The writes that do so are therefore
//! made ahead of time, in an overlay, so that its parameters can be seen from its first step on.

use std::cell::RefCell;

use super::index::Index;
use super::memory::{Memory, offset_from};
use crate::c::debug_info::Storage;
use crate::c::tree::{GlobalId, LocalId};
use crate::c::types::Type;
use crate::debug::dialect::Context;
use crate::fast::flow::PointId;
use crate::fast::vm::{self, Observation};
use crate::kernel::{Address, ByteAddress, Event, NodeId, StateNumber};

/// No more frames than this are searched for the one that an address is in.
const MAX_FRAMES_SEARCHED: usize = 1 << 16;

/// One call of a function.
pub struct Frame {
    /// There is none in a state that the translator made for itself.
    pub function: Option<GlobalId>,
    /// The index of the token that it has got to, which is always in the function's body.
    pub position: Option<u32>,
    /// The cells that it will get back when the call that it waits for returns.
    kept: Vec<(Address, i64)>,
}

impl Frame {
    /// The value that this call has in `cell`, if another call is using the cell now.
    pub fn kept(&self, cell: Address) -> Option<i64> {
        self.kept.iter().find(|(address, _)| *address == cell).map(|&(_, value)| value)
    }

    pub fn cell(&self, cell: Address, memory: &Memory) -> i64 {
        self.kept(cell).unwrap_or_else(|| memory.cell(cell))
    }
}

/// The part of a call that is on the simulated stack.
#[derive(Clone, Copy)]
pub struct StackFrame {
    /// The number of the call, from 0 for the running one.
    pub number: u64,
    pub function: GlobalId,
    pub address: ByteAddress,
}

/// A machine that is looked at as C.
pub struct Paused<'a> {
    pub index: &'a Index,
    pub context: Context<'a>,
    pub memory: Memory<'a>,
    search: RefCell<Search<'a>>,
}

/// The frames that have been searched so far, which lie at rising addresses, and those to come.
struct Search<'a> {
    seen: Vec<StackFrame>,
    unseen: Box<dyn Iterator<Item = (u64, vm::Frame<'a>)> + 'a>,
}

impl<'a> Paused<'a> {
    pub fn new(index: &'a Index, context: Context<'a>) -> Self {
        let mut memory = Memory::new(&index.image.kernel, &context.core.slots);
        for write in context.step.iter().flat_map(|step| rest_of_prologue(index, step)) {
            memory.evaluate(*write);
        }
        if let Some(Observation { event: Event::Call(callee), .. }) = context.step {
            copy_records(index, callee, &context.core.slots, &mut memory);
        }
        let unseen = Box::new((0..).zip(context.core.frames()).take(MAX_FRAMES_SEARCHED));
        Self { index, context, memory, search: RefCell::new(Search { seen: Vec::new(), unseen }) }
    }

    /// The frames from the context's outwards.
    pub fn frames(&self) -> impl Iterator<Item = Frame> + use<'a> {
        let index = self.index;
        let Context { core, step, frame: first } = self.context;
        let frames = core.frames().enumerate().skip(first as usize);
        frames.map(move |(number, frame)| {
            let function = index.function_of(frame.state);
            let progress = progress(index, &frame, step.filter(|_| number == 0));
            let position = function.and_then(|function| position(index, function, progress));
            Frame { function, position, kept: frame.kept_cells().collect() }
        })
    }

    /// The address that the offsets of a frame's locals count from.
    pub fn frame_address(&self, frame: &Frame) -> Option<ByteAddress> {
        let pointer = self.index.info.frame_pointers.get(&frame.function?)?;
        Some(ByteAddress(frame.cell(*pointer, &self.memory)))
    }

    /// The outermost frame that starts at `address` or below it.
    pub fn frame_from(&self, address: ByteAddress) -> Option<StackFrame> {
        let Search { seen, unseen } = &mut *self.search.borrow_mut();
        while seen.last().is_none_or(|last| last.address <= address)
            && let Some((number, frame)) = unseen.next()
        {
            seen.extend(self.stack_frame(number, &frame));
        }
        seen[..seen.partition_point(|frame| frame.address <= address)].last().copied()
    }

    fn stack_frame(&self, number: u64, frame: &vm::Frame) -> Option<StackFrame> {
        let function = self.index.function_of(frame.state)?;
        let pointer = *self.index.info.frame_pointers.get(&function)?;
        let kept = frame.kept_cells().find(|&(address, _)| address == pointer);
        let address = kept.map_or_else(|| self.memory.cell(pointer), |(_, value)| value);
        Some(StackFrame { number, function, address: ByteAddress(address) })
    }

    /// The named locals that are in scope in `frame`, without those that others hide.
    pub fn locals_in_scope(&self, frame: &Frame) -> Vec<LocalId> {
        let all = &self.index.info.tree.locals;
        let mut visible: Vec<LocalId> = Vec::new();
        for local in frame.function.into_iter().flat_map(|it| self.index.locals_of(it)) {
            let scope = all[local].scope.first..=all[local].scope.last;
            if all[local].name.is_some() && frame.position.is_some_and(|it| scope.contains(&it)) {
                visible.retain(|&outer| all[outer].name != all[local].name);
                visible.push(local);
            }
        }
        visible
    }
}

/// The writes that are still to be made after `step` to set up the running call.
fn rest_of_prologue<'a>(index: &'a Index, step: &Observation) -> &'a [NodeId] {
    let prologue_in = |state| index.function_of(state).map_or(&[][..], |it| index.prologue_of(it));
    let point = index.point_of(step.pc);
    let node = index.point(point).node;
    match (step.event, index.state_at(point)) {
        (Event::Call(callee), _) if index.is_entry(callee) => prologue_in(callee),
        (Event::Write { .. } | Event::Host { .. }, Some(state))
            if index.info.origin(node).is_prologue =>
        {
            let prologue = prologue_in(state);
            &prologue[prologue.partition_point(|&write| write <= node)..]
        }
        _ => &[],
    }
}

/// Fills the parameters of `callee` that are records. The prologue leaves a large one to the library,
/// and reuses the argument cells for that call. So the arguments are taken from the real `mass`.
fn copy_records(
    index: &Index,
    callee: StateNumber,
    mass: &[i64],
    memory: &mut Memory,
) -> Option<()> {
    let info = &index.info;
    let function = index.function_of(callee).filter(|_| index.is_entry(callee))?;
    let frame = ByteAddress(memory.cell(*info.frame_pointers.get(&function)?));
    for (position, parameter) in info.tree.function(function)?.parameters.iter().enumerate() {
        let ty = info.tree.locals[*parameter].ty;
        if let (Type::Record(_), Some(&Storage::Frame(offset))) =
            (&info.tree.types[ty], info.locals.get(parameter))
        {
            let argument = ByteAddress(mass[info.registers.argument(position).index()]);
            memory.overlay_copy(offset_from(frame, offset), argument, info.tree.types.size(ty)?);
        }
    }
    Some(())
}

/// How far a call has got.
#[derive(Clone, Copy)]
enum Progress {
    /// It has only just been made.
    Entered,
    /// It has done the code at this point, or is waiting in it.
    At(PointId),
}

/// `step` is the step that was just made, if this is the running frame.
fn progress(index: &Index, frame: &vm::Frame, step: Option<Observation>) -> Progress {
    match step {
        Some(Observation { event: Event::Call(_), .. }) => Progress::Entered,
        Some(Observation { returns_to: Some(site), .. }) => {
            Progress::At(index.image.flow.code_map[site].point)
        }
        Some(step) => Progress::At(index.point_of(step.pc)),
        None => Progress::At(frame.point),
    }
}

fn position(index: &Index, function: GlobalId, progress: Progress) -> Option<u32> {
    let body = index.info.tree.statements[index.info.tree.function(function)?.body].tokens;
    let Progress::At(point) = progress else { return Some(body.first) };
    let origin = index.info.origin(index.point(point).node);
    if origin.is_prologue {
        return Some(body.first);
    }
    // Only a return has no tokens of its own.
    Some(origin.tokens.map_or(body.last, |tokens| tokens.last.clamp(body.first, body.last)))
}
