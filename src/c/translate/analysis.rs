//! What is known of the program as a whole, before any of it is translated: the numbers of its
//! functions, which calls may recurse, and the facts that the [`Walk`] has collected.

use rustc_hash::FxHashMap;

use super::walk::{Callee, Facts, Walk};
use crate::c::link::Runtime;
use crate::c::tree::{ExpressionId, GlobalId, LocalId, StatementId, Tree};
use crate::kernel::{Component, StateNumber, components};
use crate::source::Diagnostic;

/// The functions and objects that the program can reach, and how it uses them.
pub struct Analysis {
    pub runtime: Runtime,
    /// In the order of their state numbers, which count from 1. Those that pointers can point to
    /// come first.
    pub functions: Vec<GlobalId>,
    /// How many functions pointers can point to.
    pub pointer_targets: usize,
    /// In the order of their declarations.
    pub objects: Vec<GlobalId>,
    /// The position of each function in `functions`.
    positions: FxHashMap<GlobalId, usize>,
    /// The strongly connected component of each function in the call graph. One more vertex stands
    /// for any call through a pointer.
    components: Vec<Component>,
    facts: Facts,
}

impl Analysis {
    pub fn of(tree: &Tree, runtime: Runtime) -> Result<Self, Diagnostic> {
        let facts = Walk::from_start(tree, runtime)?;

        let reached = tree.globals.ids().filter(|global| facts.reached.contains(global));
        let (mut functions, objects): (Vec<_>, _) =
            reached.partition(|&global| tree.function(global).is_some());
        let is_target = |function: &GlobalId| facts.addressed_globals.contains(function);
        functions.sort_by_key(|function| !is_target(function));
        let pointer_targets = functions.partition_point(is_target);
        let positions = functions.iter().copied().zip(0..).collect();

        let components = Vec::new();
        let mut analysis =
            Self { runtime, functions, pointer_targets, objects, positions, components, facts };
        analysis.components = analysis.components_of_call_graph();
        Ok(analysis)
    }

    fn components_of_call_graph(&self) -> Vec<Component> {
        let edges_from = |function: &GlobalId| {
            let callees = self.facts.callees.get(function).into_iter().flatten();
            callees.map(|&callee| self.vertex(callee)).collect()
        };
        let through_pointer = (0..self.pointer_targets).collect();
        let edges: Vec<_> =
            self.functions.iter().map(edges_from).chain([through_pointer]).collect();
        components(&edges)
    }

    fn vertex(&self, callee: Callee) -> usize {
        match callee {
            Callee::Function(function) => self.positions[&function],
            Callee::ThroughPointer => self.functions.len(),
        }
    }

    /// The state in which `function` begins.
    pub fn state_of(&self, function: GlobalId) -> StateNumber {
        StateNumber(self.positions[&function] as i64 + 1)
    }

    /// Whether `caller` may be entered again before its call of `callee` returns.
    pub fn may_reenter(&self, caller: GlobalId, callee: Callee) -> bool {
        self.components[self.positions[&caller]] == self.components[self.vertex(callee)]
    }

    /// The most arguments that any call may give to `function`.
    pub fn max_arguments(&self, function: GlobalId) -> usize {
        let given = |callee| self.facts.max_arguments.get(&callee).copied().unwrap_or(0);
        let through_pointer =
            if self.is_global_addressed(function) { given(Callee::ThroughPointer) } else { 0 };
        given(Callee::Function(function)).max(through_pointer)
    }

    /// How many argument cells the calls and the functions use. The library's helpers take three.
    pub fn argument_cells(&self, tree: &Tree) -> usize {
        let functions = self.functions.iter().filter_map(|&function| tree.function(function));
        let taken = functions.map(|function| function.parameters.len());
        taken.chain(self.facts.max_arguments.values().copied()).fold(3, usize::max)
    }

    /// Whether the object `global` is a scalar that is never used as bytes.
    pub fn fills_a_cell(&self, tree: &Tree, global: GlobalId) -> bool {
        tree.types.scalar(tree.globals[global].ty).is_some() && !self.is_global_addressed(global)
    }

    pub fn makes_calls(&self, function: GlobalId) -> bool {
        self.facts.callees.contains_key(&function)
    }

    fn is_global_addressed(&self, global: GlobalId) -> bool {
        self.facts.addressed_globals.contains(&global)
    }

    pub fn is_local_addressed(&self, local: LocalId) -> bool {
        self.facts.addressed_locals.contains(&local)
    }

    /// Whether `function` has a variable-length array or calls `alloca`.
    pub fn allocates(&self, function: GlobalId) -> bool {
        self.facts.allocating.contains(&function)
    }

    pub fn calls_alloca(&self, function: GlobalId) -> bool {
        self.facts.calling_alloca.contains(&function)
    }

    pub fn may_call(&self, expression: ExpressionId) -> bool {
        self.facts.calling.contains(&expression)
    }

    pub fn may_assign(&self, expression: ExpressionId) -> bool {
        self.facts.assigning.contains(&expression)
    }

    /// Whether every call of `function` gives it values of the types of its parameters.
    pub fn is_called_as_defined(&self, function: GlobalId) -> bool {
        !self.is_global_addressed(function) && !self.facts.miscalled.contains(&function)
    }

    /// Whether control can only enter `statement` at its start, pass through it once, and leave at
    /// its end. Such a statement needs no state.
    pub fn is_straight_line(&self, statement: StatementId) -> bool {
        !self.facts.jumping.contains(&statement)
    }
}
