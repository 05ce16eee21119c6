//! Rewrites the bodies that exits pass through.
//!
//! The walk hands each node a label for either truth, as a compiler does with conditions, and gets
//! a piece back. An exit is the piece that only goes to its label. The operands of a chain are
//! joined from the last to the first, so that a guard clause meets all that it has to skip.

use std::mem;

use rustc_hash::FxHashSet;

use super::body::Body;
use super::branches::{Branches, before, branch_on};
use super::destinations::{Departure, Destinations};
use super::join::join;
use super::last_call::LastCalls;
use super::loops::{Unwinding, discarded};
use super::maker::Maker;
use super::piece::{ENDS, Label, Piece, Targets};
use super::results::{Results, result_of};
use super::survey::{Routes, called_in_place};
use crate::kernel::{Logic, Node, NodeId, UnaryOp};
use crate::notation::draft::{Draft, Exit, ExitKind, Group, StateIndex, StateKind};
use crate::notation::report::Attempt;
use crate::source::with_stack;

/// Each guard clause may nest the rest one level deeper. So a long chain is cut after this many
/// operands with exits, and the parts are joined from the first to the last, which nests nothing.
const MOST_NESTED_GUARDS: usize = 32;

/// Gives each state that has exits a body without them.
pub fn rewrite(draft: &mut Draft, routes: Routes) -> Attempt {
    let Some(&at) = routes.exits.keys().next() else { return Ok(()) };
    let mut maker = Maker::new(draft, at);
    let results = Results::share(&mut maker, &routes);
    let outermost: FxHashSet<_> = routes.outermost.iter().copied().collect();
    let mut rewriter = Rewriter { maker, routes, results };
    for state in rewriter.maker.draft.tables.state_indexes() {
        let tables = &rewriter.maker.draft.tables;
        if !outermost.contains(&state) && !tables.returns_in.contains_key(&state) {
            continue;
        }
        let is_do = tables[state].kind == StateKind::Do;
        rewriter.maker.labels = 0;
        let mut body = Body::begin(&mut rewriter.maker, state);
        if is_do {
            rewriter.rewrite_do(&mut body)?;
        } else {
            rewriter.rewrite_inner(&mut body, Destinations::default())?;
        }
    }
    Ok(())
}

struct Rewriter<'a, 'd> {
    maker: Maker<'a, 'd>,
    routes: Routes,
    results: Results,
}

/// States.
impl Rewriter<'_, '_> {
    fn rewrite_do(&mut self, body: &mut Body) -> Attempt {
        // After a true body `main` would run, so there no call that hands on its truth is the last.
        if result_of(self.maker.draft, body.state).is_none()
            && !self.routes.has_main
            && let Some(returned) = self.routes.returned.get(&body.state)
        {
            body.last_calls = LastCalls::find(self.maker.draft, body.state, returned);
            self.routes.passed.extend(body.last_calls.iter().flat_map(|it| &it.around_calls));
        }
        let destinations = Destinations::default()
            .with(Departure::ReturnFalse, Label::FALSE)
            .with(Departure::ReturnTrue, Label::TRUE);
        let [if_false, if_true] = ENDS.map(|end| Results::at_end(&mut self.maker, body.state, end));
        let ends = Branches::new(&mut self.maker, [if_false?, if_true?]);
        let piece = self.piece(body, body.root, ends.targets, destinations)?;
        let mut piece = ends.after(&mut self.maker, piece)?;
        if let Some(last_calls) = body.last_calls.take() {
            let call = last_calls.make(&mut self.maker)?;
            self.maker.at = body.root;
            piece = join(&mut self.maker, piece, Label::LAST_CALL, call)?;
        }
        body.finish(&mut self.maker, piece)
    }

    /// Rewrites an inner state, and says whether it may be true.
    fn rewrite_inner(&mut self, body: &mut Body, mut inside: Destinations) -> Attempt<bool> {
        if self.routes.loops.contains_key(&body.state) {
            inside = inside.with(Departure::Break, Label::FALSE);
            inside = inside.with(Departure::Continue, Label::LAST_CALL);
        }
        let mut piece = self.piece(body, body.root, ENDS, inside)?;
        if piece.reaches(Label::LAST_CALL) {
            let call = body.next_round(&mut self.maker)?;
            piece = join(&mut self.maker, piece, Label::LAST_CALL, call)?;
        }
        let may_be_true = piece.reaches(Label::TRUE);
        body.finish(&mut self.maker, piece)?;
        Ok(may_be_true)
    }

    /// The call in `f(state(…))`, and the way on for the exits that come out of it.
    fn inner_call(
        &mut self,
        body: &mut Body,
        state: StateIndex,
        [if_false, if_true]: Targets,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        let call = self.maker.at;
        let as_loop = self.routes.loops.get(&state);
        let is_direct = as_loop.is_none_or(|it| it.unwinding <= Unwinding::Direct);
        let mut inside = Destinations::default();
        if is_direct {
            inside = destinations.inside_state_before(if_false);
        }
        let only_departure = self.routes.told_by_truth.get(&state).copied();
        let by_truth = only_departure.filter(|&it| inside.get(it).is_none());
        if let Some(departure) = by_truth {
            inside = inside.with(departure, Label::TRUE);
            self.routes.passed.extend(as_loop.iter().flat_map(|it| &it.around_repeats));
        }

        let mut inner = Body::begin(&mut self.maker, state);
        inner.is_true_when_left = by_truth.is_some();
        let may_be_true = self.rewrite_inner(&mut inner, inside)?;
        let maker = &mut self.maker;
        maker.at = call;
        let after_false = body.arrive(maker, inner.departures, if_false, destinations)?;
        let after_true = match by_truth {
            _ if !may_be_true => {
                let call = maker.discard(call)?;
                return before(maker, call, after_false);
            }
            Some(departure) => body.depart(maker, departure, destinations)?,
            None if is_direct => Piece::jump(if_true),
            None => body.arrive(maker, inner.departures, if_true, destinations)?,
        };
        branch_on(maker, call, [after_false, after_true])
    }
}

/// Expressions.
impl Rewriter<'_, '_> {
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
            return self.inner_call(body, state, targets, destinations);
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
                Some(last_calls) => last_calls.postpone(&mut self.maker, node),
                None => body.repeat(&mut self.maker, &self.routes, node, targets),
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
        let deciding = usize::from(logic.deciding_truth());
        let mut earlier: Option<(Piece, Label)> = None;
        loop {
            let has_exit = |&position: &usize| self.routes.passed.contains(&operands[position]);
            let cut = (0..operands.len()).filter(has_exit).nth(MOST_NESTED_GUARDS);
            let (part, rest) = operands.split_at(cut.unwrap_or(operands.len()));
            let end =
                if rest.is_empty() { targets[1 - deciding] } else { Label::new(&mut self.maker) };
            let mut piece = Piece::jump(end);
            for &operand in part.iter().rev() {
                piece =
                    self.operand(body, operand, logic, targets[deciding], piece, destinations)?;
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

    /// An operand of `logic`, which either goes to `decided` or is followed by `rest`.
    fn operand(
        &mut self,
        body: &mut Body,
        operand: NodeId,
        logic: Logic,
        decided: Label,
        rest: Piece,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        // In `test && !(then & 0) || otherwise` the two branches are alike, and either may go first.
        let branches = if logic == Logic::Or
            && rest.as_jump().is_none()
            && let Some((test, then)) = self.as_first_branch(operand)
        {
            let then = self.piece(body, then, [decided; 2], destinations)?;
            return branch_on(&mut self.maker, test, [rest, then]);
        } else if logic == Logic::Or {
            Branches::new(&mut self.maker, [rest, Piece::jump(decided)])
        } else {
            Branches::new(&mut self.maker, [Piece::jump(decided), rest])
        };
        let piece = self.piece(body, operand, branches.targets, destinations)?;
        branches.after(&mut self.maker, piece)
    }

    /// The test and the statement of `test && !statement`, if only the statement has exits.
    fn as_first_branch(&self, node: NodeId) -> Option<(NodeId, NodeId)> {
        let draft = &*self.maker.draft;
        let Node::Logic(Logic::And, operands) = &draft.tree[node] else { return None };
        let [test, negated] = operands[..] else { return None };
        let Node::Unary(UnaryOp::Not, statement) = draft.tree[negated] else { return None };
        let is_body = |node| draft.tables.loop_bodies.contains(&node);
        let fits = self.routes.passed.contains(&statement)
            && !self.routes.passed.contains(&test)
            && draft.tree.yields_zero(statement)
            && ![node, negated, statement].into_iter().any(is_body);
        fits.then_some((test, statement))
    }

    fn exit(&mut self, body: &mut Body, exit: Exit, destinations: Destinations) -> Attempt<Piece> {
        let maker = &mut self.maker;
        let value = match exit.kind {
            ExitKind::Break => return body.depart(maker, Departure::Break, destinations),
            ExitKind::Continue => return body.depart(maker, Departure::Continue, destinations),
            ExitKind::Return(value) => value,
        };
        let Group::Do(id) = body.group else { unreachable!("only a `do` has a `return`") };
        let signature = &maker.draft.tables.signatures[&id];
        let state = signature.state;
        if let (Some(value), None) = (value, signature.result) {
            return self.return_truth(body, value, destinations);
        }
        let steps = self.results.at_return(maker, state, exit.node, value)?;
        let departure = body.depart(maker, Departure::ReturnFalse, destinations)?;
        steps.into_iter().try_rfold(departure, |rest, step| before(maker, step, rest))
    }

    /// `return value;` in a state without a result.
    fn return_truth(
        &mut self,
        body: &mut Body,
        value: NodeId,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        let departures = [Departure::ReturnFalse, Departure::ReturnTrue];
        let targets = departures
            .map(|it| destinations.get(it).unwrap_or_else(|| Label::new(&mut self.maker)));
        let mut piece = self.piece(body, value, targets, destinations)?;
        for (label, departure) in targets.into_iter().zip(departures) {
            if destinations.get(departure).is_none() && piece.reaches(label) {
                let way_out = body.depart(&mut self.maker, departure, destinations)?;
                piece = join(&mut self.maker, piece, label, way_out)?;
            }
        }
        Ok(piece)
    }
}
