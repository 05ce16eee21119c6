//! Collects the states and names of all functions, and joins them into the kernel.

use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Analysis;
use super::builder::Builder;
use super::statics::{Statics, check_size};
use crate::c::debug_info::{DebugInfo, Registers};
use crate::c::tree::Tree;
use crate::kernel::{
    Address, BinaryOp, Kernel, Language, Layout, Logic, Names, Node, NodeId, StateNumber,
};
use crate::source::Diagnostic;

/// What has been made so far.
pub struct Output<'a> {
    pub builder: Builder<'a>,
    pub names: Names,
    /// It has no typed tree and no origins until the end.
    pub info: DebugInfo,
    /// The first private cell that nothing has taken.
    pub next_cell: Address,
    last_state: StateNumber,
    bodies: FxHashMap<StateNumber, NodeId>,
}

impl<'a> Output<'a> {
    pub fn new(tree: &'a Tree, analysis: &Analysis, statics: &Statics) -> Self {
        let registers = Registers { first: Address(statics.cells) };
        let info = DebugInfo {
            tree: Tree::default(),
            globals: statics.addresses.clone(),
            locals: FxHashMap::default(),
            functions: FxHashMap::default(),
            frame_pointers: FxHashMap::default(),
            loops: FxHashSet::default(),
            registers,
            stack: statics.stack.clone(),
            stores: FxHashMap::default(),
            origins: Vec::new(),
        };
        Self {
            builder: Builder::new(&tree.tokens),
            names: Names { language: Language::C, ..Names::default() },
            info,
            next_cell: registers.argument(analysis.argument_cells(tree)),
            last_state: StateNumber(analysis.functions.len() as i64),
            bodies: FxHashMap::default(),
        }
    }

    /// A number for a state inside a function.
    pub fn new_state(&mut self) -> StateNumber {
        self.last_state.0 += 1;
        self.last_state
    }

    pub fn define_state(&mut self, number: StateNumber, body: NodeId) {
        self.bodies.insert(number, body);
    }

    pub fn finish(
        mut self,
        analysis: &Analysis,
        statics: Statics,
        max_memory: u64,
    ) -> Result<(Kernel, DebugInfo), Diagnostic> {
        check_size(self.next_cell.0.into(), max_memory)?;
        self.builder.at = None;
        let root = self.conjunction();
        let start = self.builder.number(analysis.state_of(analysis.runtime.start).0);
        let (tree, origins) = self.builder.finish()?;

        let Self { mut names, info, next_cell, .. } = self;
        names.states.sort_by_key(|state| state.number);
        let layout = Layout { public: statics.cells, total: next_cell.0 };
        let kernel =
            Kernel { tree, root, start, layout, data: statics.data, options: Vec::new(), names };
        Ok((kernel, DebugInfo { origins, ..info }))
    }

    /// `(a - 1 || body of state 1) && (a - 2 || body of state 2) && …`
    fn conjunction(&mut self) -> NodeId {
        let builder = &mut self.builder;
        let mut conjuncts = Vec::new();
        for number in 1..=self.last_state.0 {
            let running = builder.push(Node::State);
            let guard = builder.binary(running, BinaryOp::Sub, number);
            conjuncts.push(builder.chain(Logic::Or, [guard, self.bodies[&StateNumber(number)]]));
        }
        builder.chain(Logic::And, conjuncts)
    }
}
