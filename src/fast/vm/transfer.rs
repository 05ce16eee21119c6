//! Moves a run between the bytecode machine and the tiny machine, by translating its stack.
//!
//! It is done only when the run is about to make a call. Every frame is then at an `f`, and that
//! node says nearly everything about the frame. Take `W(9, 5 + R(1) * f(7))`, at its `f`:
//!
//! ```text
//! tiny's tasks    W  +  *     f      the path from the root to the call
//! tiny's values   9  5  R(1)  7      the operands to the left of that path
//! held values           R(1)         only those that do not follow from the text
//! ```
//!
//! The held values are all that the bytecode machine has of the frame, apart from its header.
//! A [`FrameShape`] notes that correspondence for one call, and serves in both directions.

use std::collections::TryReserveError;

use rustc_hash::FxHashMap;

use super::core::Core;
use super::stack::Header;
use crate::fast::flow::{
    CallSiteId, Callee, Flow, HeldContent, PointId, Slot, StateId, Terminator,
};
use crate::kernel::{Effects, Folder, Kernel, Node, NodeId, Running, StateNumber};
use crate::tiny::{self, Task};

/// The new stack would be over a limit, or the system refused its memory. The old one is unchanged.
pub struct NoMemory;

impl From<TryReserveError> for NoMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

/// What has been worked out about one program's calls. It is filled as frames are met.
#[derive(Default)]
pub struct Transfer {
    /// The parent of each node that contains a call.
    parents: FxHashMap<NodeId, NodeId>,
    /// Each call of plain code, by its state and its node.
    calls: FxHashMap<(StateId, NodeId), PlainCall>,
    /// The shape of a frame at each call.
    shapes: FxHashMap<PointId, FrameShape>,
}

/// An `f` in plain code.
#[derive(Clone, Copy)]
struct PlainCall {
    point: PointId,
    callee: Callee,
    /// Where the call returns to. A tail call has no site.
    site: Option<CallSiteId>,
}

/// What the tiny machine has on its stack for a frame that is at a certain call.
struct FrameShape {
    /// The path from the root to the call.
    tasks: Vec<Task>,
    /// The values of those tasks, but for the number that is being called, which comes after them.
    values: Vec<Values>,
}

/// Some of the tiny machine's values, and where they come from.
#[derive(Clone, Copy)]
enum Values {
    /// One value that follows from the text, or that nothing depends on.
    Known(i64),
    /// The next `count` of the frame's held values, each with `offset` added.
    Held { count: usize, offset: i64 },
}

impl Transfer {
    /// The tiny machine for the run of `core`, which is about to make a call.
    pub fn export(&mut self, core: &Core) -> Result<tiny::Machine, NoMemory> {
        let kernel = &core.image.kernel;
        let flow = &core.image.flow;
        let mut frames = Vec::new();
        frames.try_reserve_exact(core.stack.depth as usize)?;
        frames.extend(core.frames());

        let mut stack = tiny::Stack::default();
        stack.frames.try_reserve(frames.len())?;
        for frame in frames.iter().rev() {
            // The caller's `f` keeps its operand until the call returns. Nothing reads it again.
            stack.values.try_reserve(1)?;
            stack.values.push(frame.state.0);
            stack.push_frame(frame.state, frame.forced);
            let shape = self.shape(kernel, flow, frame.point);
            stack.tasks.try_reserve(shape.tasks.len())?;
            stack.tasks.extend(&shape.tasks);
            stack.values.try_reserve(shape.values.len() + frame.values.len() + 1)?;
            let mut held = frame.values.iter();
            for &values in &shape.values {
                match values {
                    Values::Known(value) => stack.values.push(value),
                    Values::Held { count, offset } => {
                        stack.values.extend(held.by_ref().take(count).map(|value| value + offset));
                    }
                }
            }
        }
        let point = flow.code_map[core.origin().point];
        let callee = match self.plain_call(flow, point.state, point.node).callee {
            Callee::State(state) => flow.state(state).number.expect("a callee has a number").0,
            Callee::Computed => core.slot(Slot::callee(flow.layout)),
        };
        stack.values.push(callee);
        // A tail call asks for no memory, so the room for its walk must be there already.
        stack.reserve(kernel.tree.size(), 0).map_err(|_| NoMemory)?;
        Ok(tiny::Machine {
            stack,
            calls: core.calls,
            greatest_depth: core.stack.greatest_depth,
            ..tiny::Machine::new(kernel, core.max_depth)
        })
    }

    /// Gives `core` the run of `machine`, which is about to make a call.
    pub fn import(&mut self, machine: &tiny::Machine, core: &mut Core) -> Result<(), NoMemory> {
        // The frames may be those of any states.
        core.complete_plain_code().map_err(|_| NoMemory)?;
        let image = core.image.clone();
        let kernel = &image.kernel;
        let flow = &image.flow;
        let tiny::Stack { frames, tasks, values } = &machine.stack;

        // Each frame has at most its values, a header and `a`. The stack must not shrink, because
        // restoring a checkpoint counts on the room that it had.
        let needed = values.len() + 2 * frames.len() + core.optimised.stack_reserve;
        let length = needed.max(core.stack.words.len());
        let mut words = Vec::new();
        words.try_reserve_exact(length)?;
        // The header of each frame names the call that the frame below it is at.
        let mut call = self.plain_call(flow, StateId::START, kernel.start);
        for (index, frame) in frames.iter().enumerate() {
            let site = call.site.expect("both engines make the same tail calls");
            words.push(Header::new(site, frame.forced_truth).0);
            let end = frames.get(index + 1).map_or(tasks.len(), |callee| callee.first_task);
            let state = flow.by_number.get(&frame.a).copied().unwrap_or(StateId::GENERAL);
            call = self.plain_call(flow, state, tasks[end - 1].node);
            let mut own_values = values[frame.first_value..].iter();
            for &values in &self.shape(kernel, flow, call.point).values {
                match values {
                    Values::Known(_) => _ = own_values.next(),
                    Values::Held { count, offset } => {
                        words.extend(own_values.by_ref().take(count).map(|value| value - offset));
                    }
                }
            }
            // The general copy saves `a` around every call that returns to it.
            if state == StateId::GENERAL && call.site.is_some() {
                words.push(frame.a.0);
            }
        }

        core.stack.top = words.len();
        words.resize(length, 0);
        core.stack.words = words;
        core.stack.depth = frames.len() as u64;
        core.stack.greatest_depth = machine.greatest_depth;
        core.calls = machine.calls;
        core.pc = core.plain.resumptions[call.point.0 as usize];
        let a = frames.last().map_or(StateNumber(0), |frame| frame.a);
        core.slots[Slot::running_state(flow.layout).0 as usize] = a.0;
        core.slots[Slot::callee(flow.layout).0 as usize] = machine.stack.last_values(1)[0];
        Ok(())
    }

    /// The call that the plain code of `state` makes for `node`. The first call's node is `start`.
    fn plain_call(&mut self, flow: &Flow, state: StateId, node: NodeId) -> PlainCall {
        if !self.calls.contains_key(&(state, node)) {
            for block in &flow.plain(state).blocks {
                let (callee, site) = match block.terminator {
                    Terminator::Call { callee, site, .. } => (callee, Some(site)),
                    Terminator::Tail { callee, .. } => (callee, None),
                    _ => continue,
                };
                let point = block.terminator_origin.point;
                let call = PlainCall { point, callee, site };
                self.calls.insert((state, flow.code_map[point].node), call);
            }
        }
        self.calls[&(state, node)]
    }

    /// The shape of a frame that is at `call`.
    fn shape(&mut self, kernel: &Kernel, flow: &Flow, call: PointId) -> &FrameShape {
        if self.parents.is_empty() {
            self.parents = parents_of_calls(kernel);
        }
        self.shapes
            .entry(call)
            .or_insert_with(|| FrameShape::new(kernel, flow, &self.parents, call))
    }
}

impl FrameShape {
    fn new(
        kernel: &Kernel,
        flow: &Flow,
        parents: &FxHashMap<NodeId, NodeId>,
        call: PointId,
    ) -> Self {
        let point = flow.code_map[call];
        let mut path: Vec<NodeId> =
            std::iter::successors(Some(point.node), |node| parents.get(node).copied()).collect();
        path.reverse();
        // An operator holds all of its earlier operands or none. It is the key, rather than the
        // operand, because an operand that only reads may also belong to another operator.
        let mut held_offsets = FxHashMap::default();
        for held in flow.code_map.held_values(call) {
            if let HeldContent::Operand { operator, offset } = held.content {
                held_offsets.insert(operator, i64::from(offset));
            }
        }
        let running =
            flow.state(point.state).number.map_or(flow.fixed_states.others, Running::State);
        let mut folder = Folder::new(&kernel.tree, running);

        let mut shape = Self { tasks: Vec::new(), values: Vec::new() };
        for &[node, child] in path.array_windows() {
            let earlier_operands = kernel.tree[node].operands().take_while(|&other| other != child);
            let mut progress = 1;
            for operand in earlier_operands {
                progress += 1;
                shape.values.extend(match (&kernel.tree[node], held_offsets.get(&node)) {
                    // An `&&` or `||` has no more use for an operand that it has tested.
                    (Node::Logic(..), _) => None,
                    (_, Some(&offset)) => Some(Values::Held { count: 1, offset }),
                    // What is neither held nor known is part of an expression such as `… & 0`.
                    (_, None) => Some(Values::Known(folder.value(operand).unwrap_or(0))),
                });
            }
            if let Node::Keep { count, .. } = kernel.tree[node] {
                shape.values.push(Values::Held { count: count as usize, offset: 0 });
            }
            shape.tasks.push(Task { node, progress });
        }
        shape.tasks.push(Task { node: point.node, progress: 1 });
        shape
    }
}

/// The parent of each node that contains a call. Such a node has only one.
fn parents_of_calls(kernel: &Kernel) -> FxHashMap<NodeId, NodeId> {
    let mut parents = FxHashMap::default();
    let mut unvisited = vec![kernel.root];
    while let Some(node) = unvisited.pop() {
        for operand in kernel.tree[node].operands() {
            if kernel.tree.has(operand, Effects::CALLS) {
                parents.insert(operand, node);
                unvisited.push(operand);
            }
        }
    }
    parents
}
