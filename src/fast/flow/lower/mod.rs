//! One state's plain graph: short circuits become branches, and a call with nothing left to do
//! becomes a tail call.

mod expression;

use super::{
    Block, BlockId, CallSite, CallSiteId, Callee, Flow, Graph, HeldId, Op, Origin, Point, Slot,
    StateId, Targets, Terminator, Value,
};
use crate::kernel::{Address, Folder, Kernel, Node, NodeId, StateNumber, Tree};
use crate::source::Span;

/// Counts the operations made for nodes that another state has code for too.
pub struct Copies {
    /// By node.
    first_lowered_in: Vec<Option<StateId>>,
    pub count: usize,
}

impl Copies {
    pub fn new(tree: &Tree) -> Self {
        Self { first_lowered_in: vec![None; tree.size()], count: 0 }
    }

    fn note(&mut self, node: NodeId, state: StateId) {
        self.count +=
            usize::from(*self.first_lowered_in[node.index()].get_or_insert(state) != state);
    }
}

pub struct Lowering<'a, 'k> {
    tree: &'k Tree,
    folder: &'a mut Folder<'k>,
    flow: &'a mut Flow,
    copies: &'a mut Copies,
    state: StateId,
    graph: Graph,
    /// The block being filled.
    block: BlockId,
    held: HeldId,
}

impl<'a, 'k> Lowering<'a, 'k> {
    /// The graph of the next state of `flow`, for which `folder` knows `a`.
    pub fn state(
        kernel: &'k Kernel,
        folder: &'a mut Folder<'k>,
        flow: &'a mut Flow,
        copies: &'a mut Copies,
        number: Option<StateNumber>,
    ) -> Graph {
        let (tree, state) = (&kernel.tree, StateId(flow.states.len() as u32));
        let mut this = Self {
            tree,
            folder,
            flow,
            copies,
            state,
            graph: Graph::default(),
            block: BlockId::ENTRY,
            held: HeldId::NOTHING,
        };
        let whole = number
            .and_then(|number| kernel.names.state(number))
            .map_or(tree.span(kernel.root), |it| it.span);
        let end = this.origin_at(kernel.root, whole.last());
        let [_, on_false, on_true] =
            [Terminator::Halt, Terminator::Return(false), Terminator::Return(true)].map(
                |terminator| {
                    this.graph.add(Block { ops: Vec::new(), terminator, terminator_origin: end })
                },
            );
        if state == StateId::START {
            let halt = this.new_block();
            this.call(kernel.start, kernel.start, [halt, halt]);
        } else {
            this.condition(kernel.root, [on_false, on_true]);
        }
        if this.flow.is_too_large() {
            return Graph::default();
        }
        this.graph.put_in_order();
        this.graph.skip_empty_blocks();
        this.find_tail_calls();
        if state == StateId::GENERAL {
            this.save_running_state();
        }
        this.graph.put_in_order();
        this.graph.blocks.iter_mut().for_each(|block| block.ops.shrink_to_fit());
        this.graph
    }

    fn find_tail_calls(&mut self) {
        for id in self.graph.ids() {
            let Terminator::Call { callee, then, .. } = self.graph[id].terminator else { continue };
            let returned = then.map(|next| match &self.graph[next] {
                Block { ops, terminator: Terminator::Return(truth), .. } if ops.is_empty() => {
                    Some(*truth)
                }
                _ => None,
            });
            let forced = match returned {
                [Some(false), Some(true)] => None,
                [Some(one), Some(other)] if one == other => Some(one),
                _ => continue,
            };
            self.graph[id].terminator = Terminator::Tail { callee, forced };
        }
    }

    /// In the general copy `a` is one more pending operand of every call, the topmost.
    fn save_running_state(&mut self) {
        let register = Slot::running_state(self.flow.layout);
        for id in self.graph.ids() {
            let Block {
                terminator: Terminator::Call { callee, site, then },
                terminator_origin,
                ..
            } = self.graph[id]
            else {
                continue;
            };
            let code_map = &mut self.flow.code_map;
            let before = code_map[terminator_origin.point];
            let save = Origin { point: code_map.add_point(before), inlined_in: None };
            code_map.points[terminator_origin.point.0 as usize].held =
                code_map.hold(before.held, None, 1);
            let restore = Origin {
                point: code_map.add_point(code_map[terminator_origin.point]),
                inlined_in: None,
            };
            let then = then.map(|next| {
                self.graph.add(Block {
                    ops: vec![(Op::Restore(register), restore)],
                    terminator: Terminator::Jump(next),
                    terminator_origin: save,
                })
            });
            self.graph[id].ops.push((Op::Save(Value::Slot(register)), save));
            self.graph[id].terminator = Terminator::Call { callee, site, then };
        }
    }

    /// `f(number)`, written at `at`.
    fn call(&mut self, number: NodeId, at: NodeId, then: Targets) {
        let number = self.value(number);
        let callee = match number {
            Value::Const(number)
                if let Some(&state) = self.flow.by_number.get(&StateNumber(number)) =>
            {
                Callee::State(state)
            }
            _ => {
                self.emit(Op::Move { to: Slot::callee(self.flow.layout), from: number }, at);
                Callee::Computed
            }
        };
        let (origin, site) = (self.origin(at), CallSiteId(self.flow.code_map.sites.len() as u32));
        self.flow.code_map.add_site(CallSite {
            point: origin.point,
            plain: site,
            inlined_in: None,
            forced: None,
            depth: 1,
        });
        let block = &mut self.graph[self.block];
        (block.terminator, block.terminator_origin) =
            (Terminator::Call { callee, site, then }, origin);
    }

    fn origin(&mut self, node: NodeId) -> Origin {
        // Every state ends in the whole expression's `&&`, and that is no copying.
        if !matches!(self.tree[node], Node::Logic(..)) {
            self.copies.note(node, self.state);
        }
        self.origin_at(node, self.tree.span(node))
    }

    fn origin_at(&mut self, node: NodeId, span: Span) -> Origin {
        let point =
            self.flow.code_map.add_point(Point { node, span, state: self.state, held: self.held });
        Origin { point, inlined_in: None }
    }

    fn emit(&mut self, op: Op, at: NodeId) {
        if self.flow.is_too_large() {
            return;
        }
        let (origin, ops) = (self.origin(at), &mut self.graph[self.block].ops);
        // Most blocks never get a second one.
        ops.reserve_exact(ops.is_empty().into());
        ops.push((op, origin));
    }

    /// Emits the operation that `op` makes for a new temporary, and yields that.
    fn compute(&mut self, op: impl FnOnce(Slot) -> Op, at: NodeId) -> Value {
        let to = self.temporary();
        self.emit(op(to), at);
        Value::Slot(to)
    }

    fn temporary(&mut self) -> Slot {
        self.graph.temporaries += 1;
        Slot::temporary(self.flow.layout, self.graph.temporaries - 1)
    }

    /// A block to fill later. Until it is given an exit it halts.
    fn new_block(&mut self) -> BlockId {
        self.graph.add(Block {
            ops: Vec::new(),
            terminator: Terminator::Halt,
            terminator_origin: self.graph[BlockId::ENTRY].terminator_origin,
        })
    }

    fn terminator(&mut self, terminator: Terminator, at: NodeId) {
        let origin = self.origin(at);
        let block = &mut self.graph[self.block];
        (block.terminator, block.terminator_origin) = (terminator, origin);
    }

    /// Emits `op`, which pushes `count` values.
    fn push(&mut self, op: Op, cells_from: Option<Address>, count: u32, at: NodeId) {
        self.emit(op, at);
        self.held = self.flow.code_map.hold(self.held, cells_from, count);
    }

    /// Emits `op`, which pops what the last `push` pushed.
    fn pop(&mut self, op: Op, at: NodeId) {
        self.emit(op, at);
        self.held = self.flow.code_map[self.held].below;
    }
}
