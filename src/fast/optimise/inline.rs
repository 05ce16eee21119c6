//! Copies callees into their callers. A tail call of a state that is already there becomes a jump,
//! and that is how a state that calls itself becomes a loop.

use rustc_hash::FxHashMap;

use super::plan::Plan;
use crate::fast::flow::{
    Block, BlockId, CallSite, CallSiteId, Callee, Flow, Graph, Op, Origin, Slot, StateId, Targets,
    Terminator, Value,
};

/// The graph of `root` with the calls in `plan` inlined.
pub fn inline(flow: &mut Flow, plan: &Plan, root: StateId) -> Graph {
    // A block before the root's own, which may be the header of a loop.
    let terminator_origin = flow.state(root).plain[BlockId::ENTRY].terminator_origin;
    let graph = Graph {
        blocks: vec![Block { ops: Vec::new(), terminator: Terminator::Halt, terminator_origin }],
        temporaries: 0,
    };
    let mut inliner = Inliner {
        flow,
        plan,
        graph,
        copies: FxHashMap::default(),
        forced_sites: FxHashMap::default(),
    };
    let entry = inliner.copy(root, None);
    inliner.graph[BlockId::ENTRY].terminator = Terminator::Jump(entry);
    inliner.graph
}

/// A frame that is not pushed: the call that it stands for, and where that goes on.
#[derive(Clone, Copy)]
struct Frame {
    site: CallSiteId,
    then: Targets,
}

struct Inliner<'a> {
    flow: &'a mut Flow,
    plan: &'a Plan,
    graph: Graph,
    copies: FxHashMap<(StateId, Option<CallSiteId>), BlockId>,
    forced_sites: FxHashMap<(CallSiteId, bool), CallSiteId>,
}

impl Inliner<'_> {
    /// The entry of a copy of `state` that runs in `frame`, or in the root's own real frame.
    fn copy(&mut self, state: StateId, frame: Option<Frame>) -> BlockId {
        let (inlined_in, entry) =
            (frame.map(|frame| frame.site), BlockId(self.graph.blocks.len() as u32));
        self.copies.insert((state, inlined_in), entry);
        let (plain, layout, first_temporary) =
            (&self.flow.state(state).plain, self.flow.layout, self.graph.temporaries);
        let rename =
            |slot: &mut Slot| slot.0 += if slot.is_temporary(layout) { first_temporary } else { 0 };
        let rename_value = |value: &mut Value| {
            if let Value::Slot(slot) = value {
                rename(slot);
            }
        };
        for mut block in plain.blocks.iter().cloned() {
            for (op, origin) in &mut block.ops {
                op.inputs_mut().for_each(rename_value);
                op.output_mut().into_iter().for_each(rename);
                origin.inlined_in = inlined_in;
            }
            block.terminator.inputs_mut().for_each(rename_value);
            block.terminator.targets_mut().iter_mut().for_each(|target| target.0 += entry.0);
            block.terminator_origin.inlined_in = inlined_in;
            self.graph.add(block);
        }
        self.graph.temporaries += plain.temporaries;

        for id in (entry.0..self.graph.blocks.len() as u32).map(BlockId) {
            self.graph[id].terminator = match (self.graph[id].terminator, frame) {
                (Terminator::Call { callee, site, then }, _) => self.call(id, callee, site, then),
                (Terminator::Tail { callee, forced }, _) => {
                    self.tail_call(id, state, callee, forced, frame)
                }
                (Terminator::Return(truth), Some(frame)) => Terminator::Jump(
                    frame.then[usize::from(self.flow.code_map[frame.site].forced.unwrap_or(truth))],
                ),
                (other, _) => other,
            };
        }
        entry
    }

    fn call(
        &mut self,
        from: BlockId,
        callee: Callee,
        plain: CallSiteId,
        then: Targets,
    ) -> Terminator {
        let origin @ Origin { point, inlined_in } = self.graph[from].terminator_origin;
        let depth = inlined_in.map_or(0, |outer| self.flow.code_map[outer].depth) + 1;
        let site =
            self.flow.code_map.add_site(CallSite { point, plain, inlined_in, forced: None, depth });
        match callee {
            Callee::State(state) if self.plan.inlines(point) => {
                self.graph[from].ops.push((Op::Enter { depth }, origin));
                Terminator::Jump(self.copy(state, Some(Frame { site, then })))
            }
            _ => Terminator::Call { callee, site, then },
        }
    }

    fn tail_call(
        &mut self,
        from: BlockId,
        caller: StateId,
        callee: Callee,
        forced: Option<bool>,
        frame: Option<Frame>,
    ) -> Terminator {
        let (origin, forced) =
            (self.graph[from].terminator_origin, self.plan.needed_forcing(callee, forced));
        let frame = frame.map(|frame| Frame { site: self.force(frame.site, forced), ..frame });
        if let Callee::State(state) = callee {
            let copy = self.copies.get(&(state, frame.map(|frame| frame.site))).copied();
            if copy.is_some() || state == caller || self.plan.inlines(origin.point) {
                let force = forced.filter(|_| frame.is_none()).map(Op::Force);
                self.graph[from].ops.extend(
                    [Op::Enter { depth: 0 }].into_iter().chain(force).map(|op| (op, origin)),
                );
                return Terminator::Jump(copy.unwrap_or_else(|| self.copy(state, frame)));
            }
        }
        match frame {
            // The frame is needed after all.
            Some(Frame { site, then }) => Terminator::Call {
                callee,
                site: self.flow.code_map.add_site(self.flow.code_map[site]),
                then,
            },
            None => Terminator::Tail { callee, forced },
        }
    }

    /// `site` once a tail call has forced a truth on it.
    fn force(&mut self, site: CallSiteId, forced: Option<bool>) -> CallSiteId {
        let code_map = &mut self.flow.code_map;
        match forced {
            Some(truth) if code_map[site].forced.is_none() => *self
                .forced_sites
                .entry((site, truth))
                .or_insert_with(|| code_map.add_site(CallSite { forced, ..code_map[site] })),
            _ => site,
        }
    }
}
