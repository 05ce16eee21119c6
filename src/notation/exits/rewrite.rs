//! Rewrites the bodies that exits pass through.
//!
//! The walk hands each node a label for either truth, as a compiler does with conditions, and gets
//! a piece back. An exit is the piece that only goes to its label. The operands of a chain are
//! joined from the last to the first, so that a guard clause meets all that it has to skip.
//!
//! A loop is a state of its own, so a `return` in it takes two steps. It sets the cell `leaving`
//! and ends the loop, and the code after the loop tests that cell:
//!
//! ```text
//! while (more()) { if (last()) { return; } } put('x');
//!
//! loop:  f(more) && (!f(last) || W(leaving, 1)) && f(a) & 0
//! do:    f(loop) & 0 || R(leaving) && !W(leaving, 0) || put(120)
//! ```

use std::collections::BTreeSet;
use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::destinations::{Departure, Destinations};
use super::join::join;
use super::last_call::LastCalls;
use super::loops::{Unwinding, discarded};
use super::maker::{Maker, Register};
use super::piece::{ENDS, Label, Piece, Targets};
use super::results::{TailCalls, result_of, share_results};
use super::survey::{Routes, called_in_place};
use crate::kernel::{BinaryOp, Logic, Node, NodeId, UnaryOp};
use crate::notation::draft::{Draft, Exit, ExitKind, Group, StateIndex, StateKind};
use crate::notation::report::Attempt;
use crate::source::with_stack;

/// Each guard clause may nest the rest one level deeper. So a long chain is cut after this many
/// operands with exits, and the parts are joined from the first to the last, which nests nothing.
const MOST_NESTED_GUARDS: usize = 32;

/// Gives each state that has exits a body without them.
pub fn rewrite(draft: &mut Draft, routes: Routes, has_main: bool) -> Attempt {
    let at = draft.tables.exits[0].node;
    let mut returned: FxHashMap<StateIndex, Vec<NodeId>> = FxHashMap::default();
    for exit in draft.tables.exits.iter().filter(|exit| routes.exits.contains_key(&exit.node)) {
        if let (Some(state), ExitKind::Return(Some(value))) = (exit.state, exit.kind) {
            returned.entry(state).or_default().push(value);
        }
    }
    let mut maker = Maker::new(draft, at);
    let tail_calls = share_results(&mut maker, &routes);
    let outermost: FxHashSet<_> = routes.outermost.iter().copied().collect();
    let last_label = Label::LAST_CALL;
    let mut rewriter = Rewriter { maker, routes, tail_calls, has_main, last_label };
    for state in rewriter.maker.draft.tables.state_indexes() {
        let tables = &rewriter.maker.draft.tables;
        if !outermost.contains(&state) && !tables.returns_in.contains_key(&state) {
            continue;
        }
        rewriter.last_label = Label::LAST_CALL;
        if tables[state].kind == StateKind::Do {
            rewriter.rewrite_do(state, returned.get(&state).map_or(&[], Vec::as_slice))?;
        } else {
            rewriter.rewrite_inner(state, Destinations::default())?;
        }
    }
    Ok(())
}

/// The state whose body is being rewritten.
struct Body {
    state: StateIndex,
    group: Group,
    /// The kinds of exit that leave it with the cell `leaving` set.
    departures: BTreeSet<Departure>,
    /// If it is a `do`, the calls that are moved to its end.
    last_calls: Option<LastCalls>,
    /// If it is a loop, the targets of its call of itself that has been moved to its end.
    repeat_targets: Option<Targets>,
}

/// What the caller of a rewritten inner state must know.
struct Rewritten {
    departures: BTreeSet<Departure>,
    may_be_true: bool,
}

struct Rewriter<'a, 'd> {
    maker: Maker<'a, 'd>,
    routes: Routes,
    tail_calls: TailCalls,
    has_main: bool,
    last_label: Label,
}

impl Rewriter<'_, '_> {
    fn new_label(&mut self) -> Label {
        self.last_label.0 += 1;
        self.last_label
    }

    fn begin(&mut self, state: StateIndex) -> (Body, NodeId) {
        let known = &self.maker.draft.tables[state];
        let root = known.body.expect("every state has been expanded");
        let departures = BTreeSet::new();
        self.maker.at = root;
        (
            Body { state, group: known.group, departures, last_calls: None, repeat_targets: None },
            root,
        )
    }

    /// Makes `piece`, which goes only to the ends of `state`, its body.
    fn finish(&mut self, state: StateIndex, piece: Piece) -> Attempt {
        let may_be_false = piece.reaches(Label::FALSE);
        let label = if may_be_false { Label::FALSE } else { Label::TRUE };
        let code = piece.with_truth(&mut self.maker, label, !may_be_false)?.code;
        self.maker.draft.tables[state].body = Some(code.into_node(&mut self.maker)?);
        Ok(())
    }

    /// `returned` has the values of its `return`s that are in no inner state.
    fn rewrite_do(&mut self, state: StateIndex, returned: &[NodeId]) -> Attempt {
        let (mut body, root) = self.begin(state);
        // After a true body `main` would run, so there no call that hands on its truth is the last.
        if result_of(self.maker.draft, state).is_none() && !self.has_main {
            body.last_calls = LastCalls::find(self.maker.draft, state, returned);
            self.routes.passed.extend(body.last_calls.iter().flat_map(|it| &it.around_calls));
        }
        let destinations = Destinations::default()
            .with(Departure::ReturnFalse, Label::FALSE)
            .with(Departure::ReturnTrue, Label::TRUE);
        let ends = [self.hand_over(&body, Label::FALSE)?, self.hand_over(&body, Label::TRUE)?];
        let mut piece =
            self.branch(ends, |this, targets| this.piece(&mut body, root, targets, destinations))?;
        if let Some(last_calls) = body.last_calls {
            let call = last_calls.make(&mut self.maker)?;
            self.maker.at = root;
            piece = join(&mut self.maker, piece, Label::LAST_CALL, call)?;
        }
        self.finish(state, piece)
    }

    fn rewrite_inner(&mut self, state: StateIndex, mut inside: Destinations) -> Attempt<Rewritten> {
        let (mut body, root) = self.begin(state);
        if self.routes.loops.contains_key(&state) {
            inside = inside.with(Departure::Break, Label::FALSE);
            inside = inside.with(Departure::Continue, Label::LAST_CALL);
        }
        let mut piece = self.piece(&mut body, root, ENDS, inside)?;
        if piece.reaches(Label::LAST_CALL) {
            let running = self.maker.node(Node::State)?;
            let call = self.maker.node(Node::Call(running))?;
            let targets = body.repeat_targets.unwrap_or([Label::FALSE; 2]);
            let call = Piece::plain(&mut self.maker, call, targets)?;
            piece = join(&mut self.maker, piece, Label::LAST_CALL, call)?;
        }
        let may_be_true = piece.reaches(Label::TRUE);
        self.finish(state, piece)?;
        Ok(Rewritten { departures: body.departures, may_be_true })
    }

    /// The piece that `test` makes for two targets, with one of `branches` at each.
    fn branch(
        &mut self,
        branches: [Piece; 2],
        test: impl FnOnce(&mut Self, Targets) -> Attempt<Piece>,
    ) -> Attempt<Piece> {
        let targets =
            branches.each_ref().map(|it| it.as_jump().unwrap_or_else(|| self.new_label()));
        let mut piece = test(self, targets)?;
        let mut placed: Vec<_> = targets.into_iter().zip(branches).collect();
        placed.retain(|(_, branch)| branch.as_jump().is_none());
        // A branch that ends in one way takes up no truth, so it goes first.
        placed.sort_by_key(|(label, branch)| (branch.only_label().is_none(), -label.0));
        for (label, branch) in placed {
            piece = join(&mut self.maker, piece, label, branch)?;
        }
        Ok(piece)
    }

    /// The same for a test that has no exit in it.
    fn branch_on(&mut self, test: NodeId, branches: [Piece; 2]) -> Attempt<Piece> {
        self.branch(branches, |this, targets| Piece::plain(&mut this.maker, test, targets))
    }

    /// `statement`, which yields 0, and then `rest`.
    fn before(&mut self, statement: NodeId, rest: Piece) -> Attempt<Piece> {
        let label = self.new_label();
        join(&mut self.maker, Piece::statement(statement, label), label, rest)
    }

    fn piece(
        &mut self,
        body: &mut Body,
        node: NodeId,
        targets: Targets,
        mut destinations: Destinations,
    ) -> Attempt<Piece> {
        if !self.routes.passed.contains(&node) {
            return Piece::plain(&mut self.maker, node, targets);
        }
        if self.maker.draft.tables.loop_bodies.contains(&node)
            && self.routes.loops.contains_key(&body.state)
            && let Some(next) = targets.into_iter().find(|label| !ENDS.contains(label))
        {
            destinations = destinations.with(Departure::Continue, next);
        }
        let outer = mem::replace(&mut self.maker.at, node);
        let piece = with_stack(|| self.rewritten(body, node, targets, destinations));
        self.maker.at = outer;
        piece
    }

    fn rewritten(
        &mut self,
        body: &mut Body,
        node: NodeId,
        targets: Targets,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        let [if_false, if_true] = targets;
        if let Some(&exit) = self.routes.exits.get(&node) {
            return self.exit(body, exit, destinations);
        }
        if let Some(state) = called_in_place(self.maker.draft, node) {
            return self.inner_call(body, node, state, targets, destinations);
        }
        if let Some(operand) = discarded(&self.maker.draft.tree, node) {
            return self.piece(body, operand, [if_false; 2], destinations);
        }
        match self.maker.draft.tree[node].clone() {
            Node::Unary(UnaryOp::Not, operand) => {
                self.piece(body, operand, [if_true, if_false], destinations)
            }
            Node::Logic(logic, operands) => {
                self.chain(body, logic, &operands, targets, destinations)
            }
            Node::Call(_) => match &body.last_calls {
                Some(last_calls) if last_calls.calls.contains(&node) => {
                    last_calls.postpone(&mut self.maker, node)
                }
                _ => self.repeat(body, node, targets),
            },
            _ => Piece::plain(&mut self.maker, node, targets),
        }
    }

    fn chain(
        &mut self,
        body: &mut Body,
        logic: Logic,
        mut operands: &[NodeId],
        targets: Targets,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        let goes_on = usize::from(!logic.deciding_truth());
        let mut earlier: Option<(Piece, Label)> = None;
        loop {
            let mut guards =
                (0..operands.len()).filter(|&at| self.routes.passed.contains(&operands[at]));
            let (part, rest) =
                operands.split_at(guards.nth(MOST_NESTED_GUARDS).unwrap_or(operands.len()));
            let end = if rest.is_empty() { targets[goes_on] } else { self.new_label() };
            let mut piece = Piece::jump(end);
            for &operand in part.iter().rev() {
                let decided = Piece::jump(targets[1 - goes_on]);
                let branches = if goes_on == 0 { [piece, decided] } else { [decided, piece] };
                piece = self.operand(body, operand, branches, destinations)?;
            }
            if let Some((earlier, label)) = earlier {
                piece = join(&mut self.maker, earlier, label, piece)?;
            }
            if rest.is_empty() {
                return Ok(piece);
            }
            earlier = Some((piece, end));
            operands = rest;
        }
    }

    /// `operand`, followed by one of `branches`.
    fn operand(
        &mut self,
        body: &mut Body,
        operand: NodeId,
        branches: [Piece; 2],
        destinations: Destinations,
    ) -> Attempt<Piece> {
        self.branch(branches, |this, targets| this.piece(body, operand, targets, destinations))
    }

    fn exit(&mut self, body: &mut Body, exit: Exit, destinations: Destinations) -> Attempt<Piece> {
        let value = match exit.kind {
            ExitKind::Break => return self.depart(body, Departure::Break, destinations),
            ExitKind::Continue => return self.depart(body, Departure::Continue, destinations),
            ExitKind::Return(value) => value,
        };
        let Group::Do(id) = body.group else { unreachable!("only a `do` has a `return`") };
        let signature = &self.maker.draft.tables.signatures[&id];
        let result = signature.result;
        let is_shared = self.maker.draft.tables.returns_in.contains_key(&signature.state);
        let steps = match (value, result) {
            (Some(value), None) => return self.return_truth(body, value, destinations),
            _ if let Some(steps) = self.tail_calls.remove(&exit.node) => steps,
            (Some(value), _) if is_shared => vec![self.maker.write(Register::Returned, value)?],
            (Some(_), _) => vec![exit.node],
            (None, Some(result)) if is_shared => {
                let value = self.maker.read_local(result)?;
                vec![self.maker.write(Register::Returned, value)?]
            }
            (None, _) => Vec::new(),
        };
        let departure = self.depart(body, Departure::ReturnFalse, destinations)?;
        steps.into_iter().try_rfold(departure, |rest, step| self.before(step, rest))
    }

    fn return_truth(
        &mut self,
        body: &mut Body,
        value: NodeId,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        let labels = [self.new_label(), self.new_label()];
        let departures = [Departure::ReturnFalse, Departure::ReturnTrue];
        let targets = [0, 1].map(|at| destinations.get(departures[at]).unwrap_or(labels[at]));
        let mut piece = self.piece(body, value, targets, destinations)?;
        for (label, departure) in labels.into_iter().zip(departures) {
            if piece.reaches(label) {
                let departure = self.depart(body, departure, destinations)?;
                piece = join(&mut self.maker, piece, label, departure)?;
            }
        }
        Ok(piece)
    }

    /// The way to the destination of `departure`, or else out of this state.
    fn depart(
        &mut self,
        body: &mut Body,
        departure: Departure,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        if let Some(label) = destinations.get(departure) {
            return Ok(Piece::jump(label));
        }
        body.departures.insert(departure);
        let flag = self.maker.set(Register::Leaving(body.group), departure as i64)?;
        Ok(Piece::statement(flag, Label::FALSE))
    }

    /// The way from the last expression of a `do` to its end.
    fn hand_over(&mut self, body: &Body, end: Label) -> Attempt<Piece> {
        let is_shared = self.maker.draft.tables.returns_in.contains_key(&body.state);
        let Some(result) = result_of(self.maker.draft, body.state).filter(|_| is_shared) else {
            return Ok(Piece::jump(end));
        };
        let value = self.maker.read_local(result)?;
        Ok(Piece::statement(self.maker.write(Register::Returned, value)?, end))
    }

    /// `f(state(…))`, and the way on for the exits that come out of it.
    fn inner_call(
        &mut self,
        body: &mut Body,
        call: NodeId,
        state: StateIndex,
        [if_false, if_true]: Targets,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        let is_direct =
            self.routes.loops.get(&state).is_none_or(|it| it.unwinding == Unwinding::Direct);
        let inside = if is_direct {
            destinations.inside_state_before(if_false)
        } else {
            Destinations::default()
        };
        let Rewritten { departures, may_be_true } = self.rewrite_inner(state, inside)?;
        self.maker.at = call;

        let after_false = self.arrive(body, &departures, if_false, destinations)?;
        if !may_be_true {
            let call = self.maker.discard(call)?;
            return self.before(call, after_false);
        }
        let after_true = if is_direct {
            Piece::jump(if_true)
        } else {
            self.arrive(body, &departures, if_true, destinations)?
        };
        self.branch_on(call, [after_false, after_true])
    }

    /// Goes to `next`, unless one of `departures` has just come out of an inner state.
    fn arrive(
        &mut self,
        body: &mut Body,
        departures: &BTreeSet<Departure>,
        next: Label,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        let leaving = Register::Leaving(body.group);
        let mut onward = None;
        for &departure in departures.iter().filter(|&&it| destinations.get(it).is_none()) {
            body.departures.insert(departure);
            onward = Some(Piece::jump(Label::FALSE));
        }
        for &departure in departures {
            let Some(label) = destinations.get(departure) else { continue };
            let arrival = Piece::statement(self.maker.set(leaving, 0)?, label);
            onward = Some(match onward {
                Some(others) => {
                    let test = self.maker.compare(leaving, BinaryOp::Eq, departure as i64)?;
                    self.branch_on(test, [others, arrival])?
                }
                None => arrival,
            });
        }
        match onward {
            Some(onward) if onward.as_jump() != Some(next) => {
                let test = self.maker.read(leaving)?;
                self.branch_on(test, [Piece::jump(next), onward])
            }
            _ => Ok(Piece::jump(next)),
        }
    }

    /// A loop's call of itself.
    fn repeat(&mut self, body: &mut Body, call: NodeId, targets: Targets) -> Attempt<Piece> {
        // `main` would run after a round that is true, and nothing may run while an exit unwinds.
        let is_last = targets[0] == Label::FALSE || targets == [Label::TRUE; 2] && !self.has_main;
        let is_direct = self.routes.loops[&body.state].unwinding == Unwinding::Direct;
        if is_last
            && targets.iter().all(|label| ENDS.contains(label))
            && self.routes.restarted.contains(&body.state)
            && *body.repeat_targets.get_or_insert(targets) == targets
        {
            return Ok(Piece::jump(Label::LAST_CALL));
        }
        if is_direct || is_last && targets.iter().all(|label| ENDS.contains(label)) {
            return Piece::plain(&mut self.maker, call, targets);
        }
        let [if_false, if_true] = targets.map(|next| {
            let test = self.maker.read(Register::Leaving(body.group))?;
            Piece::plain(&mut self.maker, test, [next, Label::FALSE])
        });
        self.branch_on(call, [if_false?, if_true?])
    }
}
