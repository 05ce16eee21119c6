//! How exits get out of the state that is being rewritten, and out of the states that it calls.
//!
//! A loop is a state of its own, so a `return` in it takes two steps: out of the loop, and on from
//! the loop's call. A loop is otherwise always false, so its truth can often tell the caller:
//!
//! ```text
//! while (more()) { if (last()) { return; } } put('x');
//!
//! loop:  f(more) && (f(last) || f(a))
//! do:    (f(loop) || put(120)) & 0
//! ```
//!
//! That will not do if a loop has several kinds of exit, or if `main` would run after a true one.
//! The exit then sets the cell `leaving`, and the loop is false:
//!
//! ```text
//! loop:  f(more) && (!f(last) || W(leaving, 1)) && f(a) & 0
//! do:    f(loop) & 0 || (!R(leaving) || W(leaving, 0)) && put(120)
//! ```

use super::branches::branch_on;
use super::destinations::{Departure, Departures, Destinations};
use super::last_call::LastCalls;
use super::loops::Unwinding;
use super::maker::{Maker, Register};
use super::piece::{ENDS, Label, Piece, Targets};
use super::survey::Routes;
use crate::kernel::{BinaryOp, Node, NodeId};
use crate::notation::draft::{Group, StateIndex};
use crate::notation::report::Attempt;

/// The state whose body is being rewritten.
pub struct Body {
    pub state: StateIndex,
    pub group: Group,
    /// The body as it was.
    pub root: NodeId,
    /// The kinds of exit that leave it with the cell `leaving` set.
    pub departures: Departures,
    /// If it is a `do`, the calls that are moved to its end.
    pub last_calls: Option<LastCalls>,
    /// Whether it is an inner state that is true exactly when an exit leaves it.
    pub is_true_when_left: bool,
    /// If it is a loop, the targets of its call of itself that has been moved to its end.
    repeat_targets: Option<Targets>,
}

impl Body {
    pub fn begin(maker: &mut Maker, state: StateIndex) -> Self {
        let known = &maker.draft.tables[state];
        let root = known.body.expect("every state has been expanded");
        maker.at = root;
        Self {
            state,
            group: known.group,
            root,
            departures: Departures::default(),
            last_calls: None,
            is_true_when_left: false,
            repeat_targets: None,
        }
    }

    /// Makes `piece`, which goes only to the ends of the state, its body.
    pub fn finish(&self, maker: &mut Maker, piece: Piece) -> Attempt {
        let may_be_false = piece.reaches(Label::FALSE);
        let label = if may_be_false { Label::FALSE } else { Label::TRUE };
        let code = piece.with_truth(maker, label, !may_be_false)?.code;
        maker.draft.tables[self.state].body = Some(code.into_node(maker)?);
        Ok(())
    }

    /// The way to the destination of `departure`, or else out of this state.
    pub fn depart(
        &mut self,
        maker: &mut Maker,
        departure: Departure,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        if let Some(label) = destinations.get(departure) {
            return Ok(Piece::jump(label));
        }
        self.departures = self.departures.union(Departures::of(departure));
        let flag = maker.set(Register::Leaving(self.group), departure as i64)?;
        Ok(Piece::statement(flag, Label::FALSE))
    }

    /// Goes to `next`, unless one of `departures` has just come out of an inner state.
    pub fn arrive(
        &mut self,
        maker: &mut Maker,
        departures: Departures,
        next: Label,
        destinations: Destinations,
    ) -> Attempt<Piece> {
        let leaving = Register::Leaving(self.group);
        let mut onward = None;
        for departure in departures.iter().filter(|&it| destinations.get(it).is_none()) {
            self.departures = self.departures.union(Departures::of(departure));
            onward = Some(Piece::jump(Label::FALSE));
        }
        for departure in departures.iter() {
            let Some(label) = destinations.get(departure) else { continue };
            let arrival = Piece::statement(maker.set(leaving, 0)?, label);
            onward = Some(match onward {
                Some(others) => {
                    let test = maker.compare(leaving, BinaryOp::Eq, departure as i64)?;
                    branch_on(maker, test, [others, arrival])?
                }
                None => arrival,
            });
        }
        match onward {
            Some(onward) if onward.as_jump() != Some(next) => {
                let test = maker.read(leaving)?;
                branch_on(maker, test, [Piece::jump(next), onward])
            }
            _ => Ok(Piece::jump(next)),
        }
    }

    /// A loop's `call` of itself.
    pub fn repeat(
        &mut self,
        maker: &mut Maker,
        routes: &Routes,
        call: NodeId,
        targets: Targets,
    ) -> Attempt<Piece> {
        let targets = if self.is_true_when_left { ENDS } else { targets };
        // `main` would run after a round that is true, and nothing may run while an exit unwinds.
        let is_last = targets == ENDS
            || targets == [Label::FALSE; 2]
            || targets == [Label::TRUE; 2] && !routes.has_main;
        if is_last
            && routes.restarted.contains(&self.state)
            && *self.repeat_targets.get_or_insert(targets) == targets
        {
            return Ok(Piece::jump(Label::LAST_CALL));
        }
        if is_last || routes.loops[&self.state].unwinding <= Unwinding::Direct {
            return Piece::plain(maker, call, targets);
        }
        let [if_false, if_true] = targets.map(|next| {
            let test = maker.read(Register::Leaving(self.group))?;
            Piece::plain(maker, test, [next, Label::FALSE])
        });
        branch_on(maker, call, [if_false?, if_true?])
    }

    /// The call of itself at the end of a loop, to which a `continue` goes if no macro says where.
    pub fn next_round(&self, maker: &mut Maker) -> Attempt<Piece> {
        let running = maker.node(Node::State)?;
        let call = maker.node(Node::Call(running))?;
        let usual = if self.is_true_when_left { ENDS } else { [Label::FALSE; 2] };
        Piece::plain(maker, call, self.repeat_targets.unwrap_or(usual))
    }
}
