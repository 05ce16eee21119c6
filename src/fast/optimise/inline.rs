//! Inlining: copies callees into their callers. This is also how loops arise, for the kernel has
//! none.
//!
//! The inliner copies the plain graph of one state, the root, and then rewrites the terminators of
//! the copy:
//!
//! - A call that the plan has chosen becomes an `Enter` and a jump to a new copy of the callee. The
//!   `Enter` takes the call's fuel, but pushes no frame. The callee runs in a *virtual frame*.
//! - A return from a virtual frame becomes a jump to where its call goes on.
//! - A tail call keeps its caller's frame. If that frame already has a copy of the callee, the call
//!   becomes an `Enter` and a jump to that copy, which closes a loop.
//! - A tail call from a virtual frame that is not inlined becomes a real call, since its callee
//!   needs a frame to return through.
//! - A computed call first tests for each callee that the plan has guessed, and inlines those.
//!
//! ```text
//! do 1 { f(2); print("%d", n); }
//! do 2 { n += 1; n < 8 && f(2) }
//!
//! before                                after
//!
//! state 1:  call 2, then done           state 1:  enter, 1 frame deeper
//!    done:  print n                        loop:  n = n + 1
//!           return false                          if n >= 8 goto done
//!                                                 enter, no deeper
//! state 2:  n = n + 1                             goto loop
//!           if n >= 8 return false         done:  print n
//!           tail call 2                           return false
//! ```
//!
//! Each operation's [`Origin`] names the virtual frame that it runs in, by that frame's call site,
//! and each site names the next one outwards. If the run stops at `n = n + 1` or at the second
//! `enter`, that chain tells the machine to push the frame of `call 2` and go on in plain state 2.
//!
//! A tail call such as `{ f(2); }` also forces the truth that its caller yields. In a real frame a
//! `Force` records that in the header. A virtual frame has no header, so the forced truth becomes
//! part of its call site, and the callee is copied again for that site.

use rustc_hash::{FxHashMap, FxHashSet};

use super::inline_plan::InlinePlan;
use crate::fast::flow::{
    Block, BlockId, CallSite, CallSiteId, Callee, Condition, Flow, Graph, Op, Origin, Slot,
    StateId, Targets, Terminator, Test, Value,
};
use crate::kernel::Layout;
use crate::source::with_stack;

/// The graph of `root` with the planned calls inlined. Its call sites are added to the code map.
pub fn inline(flow: &Flow, plan: &InlinePlan, root: StateId) -> Graph {
    // The root's first block may become the header of a loop, so the entry is a block before it.
    let entry = Block {
        ops: Vec::new(),
        terminator: Terminator::Halt,
        terminator_origin: flow.plain(root)[BlockId::ENTRY].terminator_origin,
    };
    let mut inliner = Inliner {
        flow,
        plan,
        left_out: plan.left_out_of(root),
        graph: Graph { blocks: vec![entry], temporaries: 0 },
        copies: FxHashMap::default(),
        forced_sites: FxHashMap::default(),
    };
    let first_block = inliner.inline_state(Instance { state: root, frame: None });
    inliner.graph[BlockId::ENTRY].terminator = Terminator::Jump(first_block);
    inliner.graph
}

/// The frame of an inlined call, which is never pushed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct VirtualFrame {
    site: CallSiteId,
    /// Where the call goes on.
    then: Targets,
}

/// A state running in a certain frame. The graph has at most one copy of the state for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Instance {
    state: StateId,
    /// `None` stands for the root's real frame.
    frame: Option<VirtualFrame>,
}

struct Inliner<'a> {
    flow: &'a Flow,
    plan: &'a InlinePlan,
    /// The states that the root's own frame is to reach by real tail calls.
    left_out: FxHashSet<StateId>,
    /// The graph being built.
    graph: Graph,
    /// The first block of each copy made so far.
    copies: FxHashMap<Instance, BlockId>,
    /// The variant of a site that has a truth forced on it.
    forced_sites: FxHashMap<(CallSiteId, bool), CallSiteId>,
}

impl Inliner<'_> {
    /// Adds a copy of a state with all that it inlines, and returns the copy's first block.
    fn inline_state(&mut self, instance: Instance) -> BlockId {
        let first_block = BlockId(self.graph.blocks.len() as u32);
        self.copies.insert(instance, first_block);
        self.copy_plain_graph(instance);
        let end = self.graph.blocks.len() as u32;
        for block in (first_block.0..end).map(BlockId) {
            let last = self.test_guesses(block, instance);
            self.graph[last].terminator = with_stack(|| self.rewrite_terminator(last, instance));
        }
        first_block
    }

    /// If `block` ends in a computed call, puts an inlined call of each guessed callee before that.
    /// Returns the block that has the original terminator afterwards.
    fn test_guesses(&mut self, mut block: BlockId, instance: Instance) -> BlockId {
        let Block { terminator, terminator_origin, .. } = self.graph[block];
        let ending_in = |terminator| Block { ops: Vec::new(), terminator, terminator_origin };
        for &state in self.plan.guesses(terminator_origin.point) {
            let mut known_call = terminator;
            if let Terminator::Call { callee, .. } | Terminator::Tail { callee, .. } =
                &mut known_call
            {
                *callee = Callee::State(state);
            }
            let right = self.graph.add(ending_in(known_call));
            let wrong = self.graph.add(ending_in(terminator));
            let number = self.flow.state(state).number.expect("a guess is made from a number");
            let x = Value::Slot(Slot::callee(self.flow.layout));
            let is_right = Condition { test: Test::Eq, x, y: Value::Const(number.0) };
            self.graph[block].terminator = Terminator::Branch(is_right, [wrong, right]);
            self.graph[right].terminator = self.rewrite_terminator(right, instance);
            block = wrong;
        }
        block
    }

    /// Appends the state's blocks as they are, but for the numbers of blocks and temporaries.
    fn copy_plain_graph(&mut self, instance: Instance) {
        let plain = self.flow.plain(instance.state);
        let renumbering = Renumbering {
            layout: self.flow.layout,
            first_block: self.graph.blocks.len() as u32,
            first_temporary: self.graph.temporaries,
            inlined_in: instance.frame.map(|frame| frame.site),
        };
        self.graph.blocks.extend(plain.blocks.iter().map(|block| renumbering.copy(block)));
        self.graph.temporaries += plain.temporaries;
    }

    /// The terminator that `block`, a fresh copy within `instance`, is to have.
    fn rewrite_terminator(&mut self, block: BlockId, instance: Instance) -> Terminator {
        match self.graph[block].terminator {
            Terminator::Call { callee, site, then } => self.call(block, callee, site, then),
            Terminator::Tail { callee, forced } => self.tail_call(block, instance, callee, forced),
            Terminator::Return(returned) if let Some(frame) = instance.frame => {
                let truth = self.flow.code_map[frame.site].forced.unwrap_or(returned);
                Terminator::Jump(frame.then[usize::from(truth)])
            }
            other => other,
        }
    }

    /// Rewrites the call that ends `block`, whose site in plain code is `plain`.
    fn call(
        &mut self,
        block: BlockId,
        callee: Callee,
        plain: CallSiteId,
        then: Targets,
    ) -> Terminator {
        let origin = self.graph[block].terminator_origin;
        let Origin { point, inlined_in } = origin;
        let code_map = &self.flow.code_map;
        let depth = inlined_in.map_or(0, |outer| code_map[outer].depth) + 1;
        let site = code_map.add_site(CallSite { point, plain, inlined_in, forced: None, depth });
        if let Callee::State(state) = callee
            && self.plan.inlines(point)
        {
            self.graph[block].ops.push((Op::Enter { depth }, origin));
            let frame = Some(VirtualFrame { site, then });
            return Terminator::Jump(self.inline_state(Instance { state, frame }));
        }
        Terminator::Call { callee, site, then }
    }

    /// Rewrites the tail call that ends `block`.
    fn tail_call(
        &mut self,
        block: BlockId,
        caller: Instance,
        callee: Callee,
        forced: Option<bool>,
    ) -> Terminator {
        let origin = self.graph[block].terminator_origin;
        let forced = self.plan.needed_forcing(callee, forced);
        let mut frame = caller.frame;
        if let Some(frame) = &mut frame
            && let Some(truth) = forced
        {
            frame.site = self.forced_site(frame.site, truth);
        }

        if let Callee::State(state) = callee {
            let instance = Instance { state, frame };
            let existing = self.copies.get(&instance).copied();
            let is_left_out = frame.is_none() && self.left_out.contains(&state);
            let is_planned = self.plan.inlines(origin.point) && !is_left_out;
            if existing.is_some() || state == caller.state || is_planned {
                let ops = &mut self.graph[block].ops;
                ops.push((Op::Enter { depth: 0 }, origin));
                if let Some(truth) = forced
                    && frame.is_none()
                {
                    ops.push((Op::Force(truth), origin));
                }
                return Terminator::Jump(existing.unwrap_or_else(|| self.inline_state(instance)));
            }
        }

        let Some(VirtualFrame { site, then }) = frame else {
            return Terminator::Tail { callee, forced };
        };
        // The virtual frame is pushed after all. Every real call has a site of its own.
        let code_map = &self.flow.code_map;
        Terminator::Call { callee, site: code_map.add_site(code_map[site]), then }
    }

    /// What `site` becomes when a tail call forces `truth` on it. The first forcing wins.
    fn forced_site(&mut self, site: CallSiteId, truth: bool) -> CallSiteId {
        let code_map = &self.flow.code_map;
        if code_map[site].forced.is_some() {
            return site;
        }
        let forced = CallSite { forced: Some(truth), ..code_map[site] };
        *self.forced_sites.entry((site, truth)).or_insert_with(|| code_map.add_site(forced))
    }
}

/// Moves a plain graph's blocks and temporaries past those that the new graph has already.
struct Renumbering {
    layout: Layout,
    first_block: u32,
    first_temporary: u32,
    /// The virtual frame that the copy runs in.
    inlined_in: Option<CallSiteId>,
}

impl Renumbering {
    fn copy(&self, original: &Block) -> Block {
        let mut block = original.clone();
        for (op, origin) in &mut block.ops {
            for input in op.inputs_mut() {
                self.renumber_value(input);
            }
            if let Some(output) = op.output_mut() {
                self.renumber_slot(output);
            }
            origin.inlined_in = self.inlined_in;
        }
        for input in block.terminator.inputs_mut() {
            self.renumber_value(input);
        }
        for target in block.terminator.targets_mut() {
            target.0 += self.first_block;
        }
        block.terminator_origin.inlined_in = self.inlined_in;
        block
    }

    fn renumber_value(&self, value: &mut Value) {
        if let Value::Slot(slot) = value {
            self.renumber_slot(slot);
        }
    }

    fn renumber_slot(&self, slot: &mut Slot) {
        if slot.is_temporary(self.layout) {
            slot.0 += self.first_temporary;
        }
    }
}
