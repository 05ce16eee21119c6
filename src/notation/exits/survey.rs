//! Finds the way from each exit to what it leaves, and reports the exits that have none.
//!
//! An exit passes through `&&`, `||`, `!`, `& 0` and the call in `f(state(…))`. All the control
//! flow of the prelude is made of those. Any other node waits for the value of its operands.

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{Loop, Unwinding, discarded};
use super::messages::report_misplaced;
use crate::kernel::{Node, NodeId, UnaryOp};
use crate::notation::draft::{
    Draft, Exit, ExitKind, Group, Number, Obstacle, StateIndex, StateKind,
};
use crate::notation::report::{Attempt, Reporter};
use crate::source::with_stack;

/// The exits that are in order, and the code that they pass through.
#[derive(Default)]
pub struct Routes {
    /// By their nodes.
    pub exits: FxHashMap<NodeId, Exit>,
    /// The nodes that must be rewritten. All others stay as they are.
    pub passed: FxHashSet<NodeId>,
    /// The states in which exits end, and from which none goes further.
    pub outermost: Vec<StateIndex>,
    /// The loops that have exits in them.
    pub loops: FxHashMap<StateIndex, Loop>,
    /// The loops with a `continue` that is in no argument of the loop's macro.
    pub restarted: FxHashSet<StateIndex>,
}

/// What would stop an exit at some point of the code.
#[derive(Clone, Copy)]
struct Way {
    to_do: Option<Obstacle>,
    to_loop: Option<Obstacle>,
    /// The innermost loop, unless this point is in a body that its macro was given.
    restarted: Option<StateIndex>,
}

impl Way {
    fn outside_loops(to_do: Option<Obstacle>) -> Self {
        Self { to_do, to_loop: Some(Obstacle::NoLoop), restarted: None }
    }

    fn behind(self, obstacle: Obstacle) -> Self {
        Self {
            to_do: self.to_do.or(Some(obstacle)),
            to_loop: self.to_loop.or(Some(obstacle)),
            ..self
        }
    }
}

/// The exits that come out of a node.
#[derive(Clone, Copy, Default)]
struct Leaving {
    to_do: bool,
    to_loop: bool,
}

impl Leaving {
    fn any(self) -> bool {
        self.to_do || self.to_loop
    }
}

/// Surveys the bodies of the states, and `main`.
pub fn survey(draft: &Draft, main: Option<NodeId>, reporter: &mut Reporter) -> Attempt<Routes> {
    let tables = &draft.tables;
    let unseen: FxHashMap<_, _> = tables.exits.iter().map(|exit| (exit.node, *exit)).collect();
    let holds_exit = nodes_that_hold_exits(draft, &unseen);
    let routes = Routes::default();
    let mut survey = Survey { draft, holds_exit, unseen, misplaced: Vec::new(), routes };

    for state in tables.state_indexes() {
        let way = match tables[state].kind {
            StateKind::Do => Way::outside_loops(None),
            StateKind::Callback => {
                let obstacle = Some(Obstacle::Callback);
                Way { to_do: obstacle, to_loop: obstacle, restarted: None }
            }
            StateKind::CalledInPlace => continue,
        };
        survey.visit_state(state, way);
    }
    if let Some(main) = main {
        survey.visit(main, Way::outside_loops(Some(Obstacle::NoDo)));
    }

    // The rest are in `start` and in constants.
    for exit in survey.unseen.into_values() {
        let is_in_do = exit.state.is_some_and(|it| matches!(tables[it].group, Group::Do(_)));
        let obstacle = match exit.kind {
            _ if is_in_do => Obstacle::Operand,
            ExitKind::Return(_) => Obstacle::NoDo,
            ExitKind::Break | ExitKind::Continue => Obstacle::NoLoop,
        };
        survey.misplaced.push((exit, obstacle));
    }
    survey.misplaced.sort_by_key(|(exit, _)| exit.node);
    for (exit, obstacle) in &survey.misplaced {
        report_misplaced(exit, *obstacle, reporter)?;
    }
    Ok(survey.routes)
}

/// For each node, whether an exit is in it or in a state that it calls in place.
fn nodes_that_hold_exits(draft: &Draft, exits: &FxHashMap<NodeId, Exit>) -> Vec<bool> {
    let mut holds_exit = Vec::with_capacity(draft.tree.size());
    for node in draft.tree.ids() {
        let body = called_in_place(draft, node).and_then(|state| draft.tables[state].body);
        let mut parts = draft.tree[node].operands().chain(body);
        let holds = exits.contains_key(&node) || parts.any(|part| holds_exit[part.index()]);
        holds_exit.push(holds);
    }
    holds_exit
}

/// The state that `node` calls, if it is `f(state(…))`.
pub fn called_in_place(draft: &Draft, node: NodeId) -> Option<StateIndex> {
    let Node::Call(callee) = draft.tree[node] else { return None };
    let Number::State(state) = draft.tree.number(callee)? else { return None };
    (draft.tables[state].kind == StateKind::CalledInPlace).then_some(state)
}

struct Survey<'a> {
    draft: &'a Draft<'a>,
    holds_exit: Vec<bool>,
    unseen: FxHashMap<NodeId, Exit>,
    misplaced: Vec<(Exit, Obstacle)>,
    routes: Routes,
}

impl Survey<'_> {
    /// Visits the body of `state`, and gives the exits that go beyond it.
    fn visit_state(&mut self, state: StateIndex, mut way: Way) -> Leaving {
        let Some(body) = self.draft.tables[state].body.filter(|it| self.holds_exit[it.index()])
        else {
            return Leaving::default();
        };
        let is_do = self.draft.tables[state].kind == StateKind::Do;
        let as_loop = if is_do { None } else { Loop::of(self.draft, state) };
        if let Some(found) = &as_loop {
            if found.unwinding == Unwinding::Blocked {
                way = way.behind(Obstacle::Operand);
            }
            way = Way { to_loop: None, restarted: Some(state), ..way };
        }
        let from_body = self.visit(body, way);
        let beyond = Leaving {
            to_do: from_body.to_do && !is_do,
            to_loop: from_body.to_loop && as_loop.is_none(),
        };
        if from_body.any() && !beyond.any() {
            self.routes.outermost.push(state);
        }
        if let Some(found) = as_loop {
            let must_unwind = beyond.to_do && found.unwinding != Unwinding::Direct;
            if must_unwind || self.routes.restarted.contains(&state) {
                self.routes.passed.extend(&found.around_repeats);
            }
            self.routes.loops.insert(state, found);
        }
        beyond
    }

    fn visit(&mut self, node: NodeId, mut way: Way) -> Leaving {
        if !self.holds_exit[node.index()] {
            return Leaving::default();
        }
        if self.draft.tables.loop_bodies.contains(&node) {
            way.restarted = None;
        }
        let leaving = with_stack(|| self.visit_parts(node, way));
        if leaving.any() {
            self.routes.passed.insert(node);
        }
        leaving
    }

    fn visit_parts(&mut self, node: NodeId, way: Way) -> Leaving {
        let tree = &self.draft.tree;
        if let Some(exit) = self.unseen.remove(&node) {
            return self.visit_exit(exit, way);
        }
        if let Some(state) = called_in_place(self.draft, node) {
            return self.visit_state(state, way);
        }
        let lets_pass = matches!(tree[node], Node::Logic(..) | Node::Unary(UnaryOp::Not, _))
            || discarded(tree, node).is_some();
        let way = if lets_pass { way } else { way.behind(Obstacle::Operand) };
        let mut leaving = Leaving::default();
        for operand in tree[node].operands() {
            let from_operand = self.visit(operand, way);
            leaving.to_do |= from_operand.to_do;
            leaving.to_loop |= from_operand.to_loop;
        }
        leaving
    }

    fn visit_exit(&mut self, exit: Exit, way: Way) -> Leaving {
        if let ExitKind::Return(Some(value)) = exit.kind {
            self.visit(value, way.behind(Obstacle::Operand));
        }
        let is_return = matches!(exit.kind, ExitKind::Return(_));
        let in_nodes = if is_return { way.to_do } else { way.to_loop };
        if let Some(obstacle) = in_nodes.or(exit.obstacle) {
            self.misplaced.push((exit, obstacle));
            return Leaving::default();
        }
        if exit.kind == ExitKind::Continue {
            self.routes.restarted.extend(way.restarted);
        }
        self.routes.exits.insert(exit.node, exit);
        Leaving { to_do: is_return, to_loop: !is_return }
    }
}
