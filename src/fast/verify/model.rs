//! A graph reduced to what matters for its indices.
//!
//! Each position on the stack becomes a slot of its own, so that a push and a pop are assignments.
//! Each point where the run can stop becomes a step that forgets what may have changed by then.
//!
//! ```text
//! graph                       model
//!
//! check i < 8                 check i < 8
//! save i                      stack 0 = i
//! %0 = key()                  forget cells and temporaries       in plain code
//! restore %1                  %1 = stack 0, and forget stack 0
//! row[%1] = %0, in range      claim %1 < 8, and forget row
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::violation::{Cause, Violation};
use crate::fast::flow::{
    Block, BlockId, Condition, Element, Graph, Op, Origin, PointId, Slot, Terminator, Value,
};
use crate::kernel::{BinaryOp, HostCall, Layout, UnaryOp};

/// Which of a state's two graphs is being checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphKind {
    Plain,
    Optimised,
}

/// What the graphs of one program have in common.
pub struct ProgramInfo {
    layout: Layout,
    /// How many arguments each host call pops.
    argument_counts: Vec<usize>,
    /// The calls and host calls of plain code, which is where a stopped run goes on.
    resumable: FxHashSet<PointId>,
}

impl ProgramInfo {
    pub fn new<'a>(
        layout: Layout,
        host_calls: impl IntoIterator<Item = &'a HostCall>,
        plain_graphs: impl Iterator<Item = &'a Graph>,
    ) -> Self {
        let mut resumable = FxHashSet::default();
        for block in plain_graphs.flat_map(|graph| &graph.blocks) {
            let host_calls = block.ops.iter().filter(|(op, _)| matches!(op, Op::Host { .. }));
            resumable.extend(host_calls.map(|(_, origin)| origin.point));
            if matches!(block.terminator, Terminator::Call { .. } | Terminator::Tail { .. }) {
                resumable.insert(block.terminator_origin.point);
            }
        }
        let argument_counts = host_calls.into_iter().map(HostCall::argument_count).collect();
        Self { layout, argument_counts, resumable }
    }
}

/// How a value is computed from others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formula {
    Copy(Value),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
}

impl Formula {
    /// The slots that it reads.
    pub fn slots(self) -> impl Iterator<Item = Slot> {
        let slots = match self {
            Self::Copy(x) | Self::Unary(_, x) => [x.slot(), None],
            Self::Binary(_, x, y) => [x.slot(), y.slot()],
        };
        slots.into_iter().flatten()
    }
}

/// One thing that happens in a block.
#[derive(Clone)]
pub enum Step {
    Assign {
        to: Slot,
        formula: Formula,
    },
    /// These slots may now hold anything.
    Forget(Range<Slot>),
    /// The run goes on only if `0 <= index < length`.
    Check {
        index: Value,
        length: Value,
    },
    /// The operation at `position` in the block takes it for granted that `0 <= index < length`.
    Claim {
        index: Value,
        length: u32,
        position: usize,
    },
}

impl Step {
    /// The slots that it reads.
    pub fn inputs(&self) -> Vec<Slot> {
        match *self {
            Self::Assign { formula, .. } => formula.slots().collect(),
            Self::Forget(_) => Vec::new(),
            Self::Check { index, length } => {
                index.slot().into_iter().chain(length.slot()).collect()
            }
            Self::Claim { index, .. } => index.slot().into_iter().collect(),
        }
    }
}

/// A way from one block to another.
#[derive(Clone)]
pub struct Edge {
    pub target: BlockId,
    /// What must hold for the edge to be taken.
    pub guard: Option<Condition>,
}

/// The model of one block.
#[derive(Clone)]
pub struct Node {
    pub steps: Vec<Step>,
    pub edges: Vec<Edge>,
}

/// The model of one graph.
#[derive(Clone)]
pub struct Model {
    /// Indexed by block.
    pub nodes: Vec<Node>,
    /// The slots below these are cells and registers, and those above stand for the stack.
    pub temporaries: Range<Slot>,
}

impl Model {
    /// Models a graph that is in reverse postorder, and checks on the way the rules that need no
    /// analysis.
    pub fn new(graph: &Graph, code: GraphKind, program: &ProgramInfo) -> Result<Self, Violation> {
        let layout = program.layout;
        let temporaries = Slot::temporary(layout, 0)..Slot::temporary(layout, graph.temporaries);
        let mut builder = Builder {
            program,
            code,
            first_stack_slot: temporaries.end,
            stack_slots: BTreeMap::new(),
            height: 0,
            steps: Vec::new(),
        };
        let mut heights = vec![None; graph.blocks.len()];
        heights[BlockId::ENTRY.index()] = Some(0);
        let mut nodes = Vec::new();
        for block in graph.ids() {
            let violation = |cause| Violation { block, cause };
            builder.height = heights[block.index()].ok_or(violation(Cause::UnbalancedStack))?;
            let node = builder.node(&graph[block]).map_err(violation)?;
            for edge in &node.edges {
                if *heights[edge.target.index()].get_or_insert(builder.height) != builder.height {
                    return Err(violation(Cause::UnbalancedStack));
                }
            }
            nodes.push(node);
        }
        Ok(Self { nodes, temporaries })
    }

    /// Each block with its node, in order.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockId, &Node)> {
        (0..).map(BlockId).zip(&self.nodes)
    }
}

/// The range that holds `slot` alone.
fn only(slot: Slot) -> Range<Slot> {
    slot..Slot(slot.0 + 1)
}

/// Models the blocks of one graph in turn.
struct Builder<'a> {
    program: &'a ProgramInfo,
    code: GraphKind,
    first_stack_slot: Slot,
    /// The slot that stands for each height at which a single value is pushed or popped.
    stack_slots: BTreeMap<u64, Slot>,
    /// How many values the graph has on the stack at this point.
    height: u64,
    /// The steps of the current block so far.
    steps: Vec<Step>,
}

impl Builder<'_> {
    fn node(&mut self, block: &Block) -> Result<Node, Cause> {
        for (position, &(op, origin)) in block.ops.iter().enumerate() {
            self.operation(op, origin, position)?;
            let written = op.written();
            let writes_a_cell = !written.is_empty() && written.start.0 < self.program.layout.total;
            if writes_a_cell && self.code == GraphKind::Plain {
                self.steps.push(Step::Forget(Slot(0)..Slot(self.program.layout.total)));
            }
        }
        let edges = self.terminator(block.terminator, block.terminator_origin)?;
        Ok(Node { steps: std::mem::take(&mut self.steps), edges })
    }

    fn operation(&mut self, op: Op, origin: Origin, position: usize) -> Result<(), Cause> {
        match op {
            Op::Move { to, from } => self.assign(to, Formula::Copy(from)),
            Op::Unary { to, op, x } => self.assign(to, Formula::Unary(op, x)),
            Op::Binary { to, op, x, y } => self.assign(to, Formula::Binary(op, x, y)),
            Op::Check { index, length } => self.steps.push(Step::Check { index, length }),
            Op::Load { from: element, .. } | Op::Store { to: element, .. } => {
                self.access(element, position)?;
                self.steps.push(Step::Forget(op.written()));
            }
            Op::Save(value) => {
                let slot = self.stack_slot(self.height);
                self.assign(slot, Formula::Copy(value));
                self.height += 1;
            }
            Op::Restore(to) => {
                let topmost = self.height.checked_sub(1).ok_or(Cause::UnbalancedStack)?;
                let slot = self.stack_slot(topmost);
                self.assign(to, Formula::Copy(Value::Slot(slot)));
                self.pop(1)?;
            }
            Op::SaveCells { count, .. } => self.height += u64::from(count),
            Op::RestoreCells { count, .. } => {
                self.pop(count.into())?;
                self.steps.push(Step::Forget(op.written()));
            }
            Op::Host { call, .. } => {
                self.stop(origin)?;
                self.pop(self.program.argument_counts[call.0 as usize] as u64)?;
                self.steps.push(Step::Forget(op.written()));
            }
            Op::Enter { .. } => self.stop(origin)?,
            // It changes the topmost word, which must be the header and not a value.
            Op::Force(_) if self.height != 0 => return Err(Cause::UnbalancedStack),
            Op::Force(_) => {}
        }
        Ok(())
    }

    fn terminator(&mut self, terminator: Terminator, origin: Origin) -> Result<Vec<Edge>, Cause> {
        match terminator {
            Terminator::Branch(condition, [on_false, on_true]) => {
                return Ok(vec![
                    Edge { target: on_false, guard: Some(condition.negated()) },
                    Edge { target: on_true, guard: Some(condition) },
                ]);
            }
            Terminator::Call { .. } => {
                self.stop(origin)?;
                self.forget_all_but_the_stack();
            }
            // A proof in the caller relies on the callee leaving the stack as it found it.
            Terminator::Tail { .. } | Terminator::Return(_) if self.height != 0 => {
                return Err(Cause::UnbalancedStack);
            }
            Terminator::Tail { .. } => self.stop(origin)?,
            Terminator::Jump(_) | Terminator::Return(_) | Terminator::Halt => {}
        }
        Ok(terminator.targets().iter().map(|&target| Edge { target, guard: None }).collect())
    }

    fn assign(&mut self, to: Slot, formula: Formula) {
        self.steps.push(Step::Assign { to, formula });
    }

    fn access(&mut self, element: Element, position: usize) -> Result<(), Cause> {
        let Element { base, length, index, is_in_range } = element;
        if u64::from(base) + u64::from(length) > self.program.layout.public.into() {
            return Err(Cause::ArrayOutsideMass);
        }
        self.steps.push(if is_in_range {
            Step::Claim { index, length, position }
        } else {
            Step::Check { index, length: Value::Const(length.into()) }
        });
        Ok(())
    }

    /// The run can stop here, and then goes on from `origin` in plain code. Optimised code is left
    /// for good, so it keeps its facts. Plain code may be entered here with any cells and
    /// temporaries.
    fn stop(&mut self, origin: Origin) -> Result<(), Cause> {
        if !self.program.resumable.contains(&origin.point) {
            return Err(Cause::NoWayBackToPlainCode);
        }
        if self.code == GraphKind::Plain {
            self.forget_all_but_the_stack();
        }
        Ok(())
    }

    fn forget_all_but_the_stack(&mut self) {
        self.steps.push(Step::Forget(Slot(0)..self.first_stack_slot));
    }

    fn stack_slot(&mut self, height: u64) -> Slot {
        let unused = Slot(self.first_stack_slot.0 + self.stack_slots.len() as u32);
        *self.stack_slots.entry(height).or_insert(unused)
    }

    fn pop(&mut self, count: u64) -> Result<(), Cause> {
        let remaining = self.height.checked_sub(count).ok_or(Cause::UnbalancedStack)?;
        let popped = self.stack_slots.range(remaining..self.height);
        self.steps.extend(popped.map(|(_, &slot)| Step::Forget(only(slot))));
        self.height = remaining;
        Ok(())
    }
}
