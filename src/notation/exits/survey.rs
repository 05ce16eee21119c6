//! Finds the way from each exit to what it leaves, and reports the exits that have none.
//!
//! An exit passes through `&&`, `||`, `!`, `& 0` and the call in `f(state(…))`. All the control
//! flow of the prelude is made of those. Any other node waits for the value of its operands.

use rustc_hash::{FxHashMap, FxHashSet};

use super::destinations::{Departure, Departures};
use super::loops::{Loop, Unwinding, discarded};
use super::messages::report_misplaced;
use crate::kernel::{Logic, Node, NodeId, Tree, UnaryOp};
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
    /// The inner states whose truth is free to say that an exit has left them, and that exit.
    pub told_by_truth: FxHashMap<StateIndex, Departure>,
    /// The values of the `return`s that are written in each state, and in no state inside it.
    pub returned: FxHashMap<StateIndex, Vec<NodeId>>,
    pub has_main: bool,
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

/// Surveys the bodies of the states, and `main`.
pub fn survey(draft: &Draft, main: Option<NodeId>, reporter: &mut Reporter) -> Attempt<Routes> {
    let tables = &draft.tables;
    if tables.exits.is_empty() {
        return Ok(Routes::default());
    }
    let unseen: FxHashMap<_, _> = tables.exits.iter().map(|exit| (exit.node, *exit)).collect();
    let holds_exit = nodes_that_hold_exits(draft, &unseen);
    let routes = Routes { has_main: main.is_some(), ..Routes::default() };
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
    let mut holds_exit = vec![false; draft.tree.size()];
    for exit in exits.keys() {
        holds_exit[exit.index()] = true;
    }
    for node in draft.tree.ids() {
        let body = called_in_place(draft, node).and_then(|state| draft.tables[state].body);
        let holds = |part: NodeId| holds_exit[part.index()];
        if body.is_some_and(holds) || draft.tree[node].operands().any(holds) {
            holds_exit[node.index()] = true;
        }
    }
    holds_exit
}

/// Whether a glance shows that `body` is never true, as that of a `while` is not.
fn is_never_true(tree: &Tree<Number>, body: NodeId) -> bool {
    match &tree[body] {
        Node::Logic(Logic::And, operands) => operands.iter().any(|&it| tree.yields_zero(it)),
        _ => tree.yields_zero(body),
    }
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
    fn visit_state(&mut self, state: StateIndex, mut way: Way) -> Departures {
        let Some(body) = self.draft.tables[state].body.filter(|it| self.holds_exit[it.index()])
        else {
            return Departures::default();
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
        // A `continue` stays in its loop. A `break` ends the loop, which uses up its false.
        let ending =
            if as_loop.is_some() { from_body.without(Departure::Continue) } else { from_body };
        let beyond = match as_loop {
            _ if is_do => Departures::default(),
            Some(_) => ending.without(Departure::Break),
            None => ending,
        };
        if !from_body.is_empty() && beyond.is_empty() {
            self.routes.outermost.push(state);
        }
        if let Some(departure) = beyond.only()
            && ending == beyond
            && !self.routes.has_main
            && is_never_true(&self.draft.tree, body)
            && as_loop.as_ref().is_none_or(|found| found.unwinding == Unwinding::Immediate)
        {
            self.routes.told_by_truth.insert(state, departure);
        }
        if let Some(found) = as_loop {
            let must_unwind = !beyond.is_empty() && found.unwinding > Unwinding::Direct;
            if must_unwind || self.routes.restarted.contains(&state) {
                self.routes.passed.extend(&found.around_repeats);
            }
            self.routes.loops.insert(state, found);
        }
        beyond
    }

    fn visit(&mut self, node: NodeId, mut way: Way) -> Departures {
        if !self.holds_exit[node.index()] {
            return Departures::default();
        }
        if self.draft.tables.loop_bodies.contains(&node) {
            way.restarted = None;
        }
        let leaving = with_stack(|| self.visit_parts(node, way));
        if !leaving.is_empty() {
            self.routes.passed.insert(node);
        }
        leaving
    }

    fn visit_parts(&mut self, node: NodeId, way: Way) -> Departures {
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
        let mut leaving = Departures::default();
        for operand in tree[node].operands() {
            leaving = leaving.union(self.visit(operand, way));
        }
        leaving
    }

    fn visit_exit(&mut self, exit: Exit, way: Way) -> Departures {
        if let ExitKind::Return(Some(value)) = exit.kind {
            self.visit(value, way.behind(Obstacle::Operand));
        }
        let is_return = matches!(exit.kind, ExitKind::Return(_));
        let in_nodes = if is_return { way.to_do } else { way.to_loop };
        if let Some(obstacle) = in_nodes.or(exit.obstacle) {
            self.misplaced.push((exit, obstacle));
            return Departures::default();
        }
        self.routes.exits.insert(exit.node, exit);
        match (exit.kind, exit.state) {
            (ExitKind::Break, _) => Departures::of(Departure::Break),
            (ExitKind::Continue, _) => {
                self.routes.restarted.extend(way.restarted);
                Departures::of(Departure::Continue)
            }
            (ExitKind::Return(Some(value)), Some(state)) => {
                self.routes.returned.entry(state).or_default().push(value);
                self.truths_of_return(value, state)
            }
            (ExitKind::Return(_), _) => Departures::of(Departure::ReturnFalse),
        }
    }

    /// The truths that `return value;` in `state` may give its `do`.
    fn truths_of_return(&self, value: NodeId, state: StateIndex) -> Departures {
        let Draft { tree, tables, .. } = self.draft;
        let has_result =
            matches!(tables[state].group, Group::Do(id) if tables.signatures[&id].result.is_some());
        let if_false = Departures::of(Departure::ReturnFalse);
        let if_true = Departures::of(Departure::ReturnTrue);
        match tree.number(value) {
            _ if has_result => if_false,
            Some(Number::Literal(0)) => if_false,
            Some(Number::Literal(_)) => if_true,
            _ => if_false.union(if_true),
        }
    }
}
