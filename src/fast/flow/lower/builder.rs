//! Builds the graph of one state, and notes in the code map where each operation comes from.

use rustc_hash::FxHashMap;

use crate::fast::flow::code_map::{CodeMap, HeldContent, HeldId, Origin, Point, StateId};
use crate::fast::flow::graph::{Block, Graph};
use crate::fast::flow::op::{HostCallId, Op};
use crate::fast::flow::slot::{Slot, Value};
use crate::fast::flow::terminator::{BlockId, Callee, Targets, Terminator};
use crate::kernel::{HostCall, Kernel, Node, NodeId, Position, StateNumber, Tree};

/// A graph starts with room for this many blocks, which is enough for most states.
const USUAL_BLOCKS: usize = 32;

/// The program that a state is lowered for, with the tables to which lowering adds.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub kernel: &'a Kernel,
    /// The states that have code of their own.
    pub by_number: &'a FxHashMap<StateNumber, StateId>,
    pub code_map: &'a CodeMap,
    pub host_calls: &'a boxcar::Vec<HostCall>,
}

/// Counts the operations that are made for nodes that another state has code for too.
pub struct Copies {
    /// For each node, the first state that got code for it.
    first_lowered_in: Vec<Option<StateId>>,
    pub count: usize,
}

impl Copies {
    pub fn new(tree: &Tree) -> Self {
        Self { first_lowered_in: vec![None; tree.size()], count: 0 }
    }

    fn note(&mut self, node: NodeId, state: StateId) {
        let first = *self.first_lowered_in[node.index()].get_or_insert(state);
        if first != state {
            self.count += 1;
        }
    }
}

/// An operation that has been emitted.
#[derive(Clone, Copy)]
pub struct Emitted {
    block: BlockId,
    index: usize,
}

/// A graph that is being built. In the methods, `at` is the node that an operation is made for.
pub struct Builder<'a> {
    tables: Tables<'a>,
    /// They are counted only in a program that might have too many.
    copies: Option<&'a mut Copies>,
    state: StateId,
    graph: Graph,
    /// The block that is being filled.
    block: BlockId,
    /// What the state has on the stack at the end of that block.
    held: HeldId,
    /// The end of the state's text, where it returns.
    end: Origin,
}

impl<'a> Builder<'a> {
    /// A builder that is filling the entry block.
    pub fn new(
        tables: Tables<'a>,
        copies: Option<&'a mut Copies>,
        state: StateId,
        end: Position,
    ) -> Self {
        let held = HeldId::NOTHING;
        let point =
            tables.code_map.add_point(Point { node: end.node, span: end.span, state, held });
        let end = Origin { point, inlined_in: None };
        let graph = Graph { blocks: Vec::with_capacity(USUAL_BLOCKS), temporaries: 0 };
        let mut builder = Self { tables, copies, state, graph, block: BlockId::ENTRY, held, end };
        builder.new_block();
        builder
    }

    pub fn finish(self) -> Graph {
        self.graph
    }

    /// Whether the program is over its limit, so that there is no point in going on.
    pub fn is_too_large(&self) -> bool {
        self.tables.code_map.is_too_large()
    }

    /// How many operations the whole program has so far.
    pub fn program_size(&self) -> usize {
        self.tables.code_map.point_count()
    }

    /// A block to fill later. It halts until it is given a terminator.
    pub fn new_block(&mut self) -> BlockId {
        self.final_block(Terminator::Halt)
    }

    /// An empty block at the end of the state.
    pub fn final_block(&mut self, terminator: Terminator) -> BlockId {
        self.graph.add(Block { ops: Vec::new(), terminator, terminator_origin: self.end })
    }

    /// Makes `block` the one that is being filled.
    pub fn switch_to(&mut self, block: BlockId) {
        self.block = block;
    }

    pub fn temporary(&mut self) -> Slot {
        self.graph.temporaries += 1;
        Slot::temporary(self.tables.kernel.layout, self.graph.temporaries - 1)
    }

    /// Adds `op` to the current block, unless the program is already too large.
    pub fn emit(&mut self, op: Op, at: NodeId) -> Option<Emitted> {
        if self.is_too_large() {
            return None;
        }
        let origin = self.origin(at);
        let ops = &mut self.graph[self.block].ops;
        if ops.is_empty() {
            // Most blocks never get a second operation, and a vector would make room for four.
            ops.reserve_exact(1);
        }
        ops.push((op, origin));
        Some(Emitted { block: self.block, index: ops.len() - 1 })
    }

    /// Emits the operation that `op` makes for a new temporary, and gives that temporary.
    pub fn compute(&mut self, op: impl FnOnce(Slot) -> Op, at: NodeId) -> Value {
        let to = self.temporary();
        self.emit(op(to), at);
        Value::Slot(to)
    }

    /// Emits `op`, which pushes `count` values.
    pub fn push(&mut self, op: Op, content: HeldContent, count: u32, at: NodeId) {
        self.emit(op, at);
        self.held = self.tables.code_map.hold(self.held, content, count);
    }

    /// Emits `op`, which pops what the last `push` pushed.
    pub fn pop(&mut self, op: Op, at: NodeId) {
        self.emit(op, at);
        self.held = self.tables.code_map[self.held].below;
    }

    /// Emits a host call whose arguments have been pushed one by one, and gives its value.
    pub fn host_call(&mut self, call: &HostCall, at: NodeId) -> Value {
        let id = HostCallId(self.tables.host_calls.push(call.clone()) as u32);
        let value = self.compute(|to| Op::Host { to, call: id }, at);
        for _ in 0..call.argument_count() {
            self.held = self.tables.code_map[self.held].below;
        }
        value
    }

    /// Emits `cell = value`.
    pub fn assign(&mut self, cell: Slot, value: Value, at: NodeId) {
        // The optimiser would merge `t = x + y; cell = t` too. But the debugger runs plain code, and
        // the inliner judges a state by the size of that.
        if self.last_computed_temporary().map(Value::Slot) != Some(value) {
            self.emit(Op::Move { to: cell, from: value }, at);
            return;
        }
        let origin = self.origin(at);
        if let Some((op, old_origin)) = self.graph[self.block].ops.last_mut()
            && let Some(output) = op.output_mut()
        {
            *output = cell;
            *old_origin = origin;
        }
    }

    /// The temporary that the last operation set, if that is arithmetic that cannot fault.
    fn last_computed_temporary(&self) -> Option<Slot> {
        let output = match self.graph[self.block].ops.last()? {
            (Op::Unary { to, .. }, _) => *to,
            (Op::Binary { to, op, .. }, _) if !op.divides() => *to,
            _ => return None,
        };
        output.is_temporary(self.tables.kernel.layout).then_some(output)
    }

    /// Removes an operation if nothing that could be seen has happened since, and says if it did.
    pub fn remove_if_nothing_seen_since(&mut self, emitted: Emitted) -> bool {
        let layout = self.tables.kernel.layout;
        let ops = &mut self.graph[emitted.block].ops;
        let can_go = emitted.block == self.block
            && ops[emitted.index + 1..].iter().all(|(op, _)| op.is_unseen(layout));
        if can_go {
            ops.remove(emitted.index);
        }
        can_go
    }

    /// Ends the current block.
    pub fn terminate(&mut self, terminator: Terminator, at: NodeId) {
        let origin = self.origin(at);
        let block = &mut self.graph[self.block];
        block.terminator = terminator;
        block.terminator_origin = origin;
    }

    /// Ends the current block with a call of the state `number`.
    pub fn call(&mut self, number: Value, then: Targets, at: NodeId) {
        let callee = match number {
            Value::Const(number)
                if let Some(&state) = self.tables.by_number.get(&StateNumber(number)) =>
            {
                Callee::State(state)
            }
            _ => {
                self.emit(
                    Op::Move { to: Slot::callee(self.tables.kernel.layout), from: number },
                    at,
                );
                Callee::Computed
            }
        };
        let origin = self.origin(at);
        let site = self.tables.code_map.add_plain_site(origin.point);
        let block = &mut self.graph[self.block];
        block.terminator = Terminator::Call { callee, site, then };
        block.terminator_origin = origin;
    }

    /// Adds a point for `node` to the code map.
    fn origin(&mut self, node: NodeId) -> Origin {
        let tree = &self.tables.kernel.tree;
        // Every state ends in the `&&` of the whole expression, and that is no copy.
        if let Some(copies) = &mut self.copies
            && !matches!(tree[node], Node::Logic(..))
        {
            copies.note(node, self.state);
        }
        let point = Point { node, span: tree.span(node), state: self.state, held: self.held };
        Origin { point: self.tables.code_map.add_point(point), inlined_in: None }
    }
}
