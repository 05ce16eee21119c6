//! Notes `return`, `break` and `continue` in the draft, with all that only the text can tell.
//!
//! After expansion the body of a `while` stands under a `!` and on the left of an `&&`, and an exit
//! must pass those. Yet `(return 1) && x` is an error. So an operator is an obstacle only to the
//! exits in its own text, and not to those that reach it as the argument of a macro.
//!
//! The text also says how far a `continue` goes. It makes the loop's body false, and that is the
//! innermost argument of the loop's macros whose truth they look at. In
//! `while (i < end) { body || (i += 1) }` it is `body`, so the loop still counts. In
//! `while (c) { body; rest; }` it is the whole block.

use super::builder::Builder;
use crate::kernel::{BinaryOp, Logic, Node, NodeId, UnaryOp};
use crate::notation::draft::{Exit, ExitKind, Group, Obstacle, StateIndex, StateKind};
use crate::notation::lint::Usage;
use crate::notation::report::Attempt;
use crate::notation::resolve::{Environment, EnvironmentId};
use crate::notation::syntax::{Ast, Expr, ExprId};
use crate::source::Span;

/// An expression, and the environment in which it was written.
#[derive(Clone, Copy)]
struct Occurrence {
    id: ExprId,
    environment: EnvironmentId,
}

/// An obstacle, and the environment in whose text it is.
#[derive(Clone, Copy)]
struct Found {
    obstacle: Obstacle,
    environment: EnvironmentId,
}

/// What lies around the expression that is being expanded.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    expression: Option<Occurrence>,
    state: Option<StateIndex>,
    /// The environment in which that state was written, if it is a `state(…)`. Environments are
    /// numbered as they are made, so the uses of macros inside the state have higher numbers.
    state_environment: Option<EnvironmentId>,
    /// The outermost obstacle inside the `do`.
    in_do: Option<Found>,
    /// The outermost obstacle inside the state.
    in_state: Option<Found>,
    /// Whether the expression is on the left of `||`, or is the argument for a name that is.
    is_left_of_or: bool,
    /// Whether it is an argument of a macro whose use has made the state, and its truth matters.
    is_body: bool,
    /// Whether the value of the expression is lost.
    is_lost: bool,
    /// Whether the expression is the whole value of a `return`.
    pub is_returned: bool,
    /// How many exits there were before the expression.
    earlier_exits: usize,
}

impl Surroundings {
    /// The surroundings of `id`, which is a part of the expression that these are for.
    pub fn of_part(
        mut self,
        ast: &Ast,
        builder: &Builder,
        id: ExprId,
        env: &Environment,
        usage: Usage,
    ) -> Self {
        let environment = env.id();
        let whole = self.expression.replace(Occurrence { id, environment });
        self.is_body = false;
        self.is_lost = usage.is_lost();
        self.is_returned = whole.is_some_and(|whole| match ast[whole.id] {
            Expr::Return(_) => true,
            Expr::Parenthesised(_) => self.is_returned,
            // The whole is a macro or a parameter, and this is what it stands for.
            Expr::Name(_) | Expr::Call { .. } => {
                self.is_returned && whole.environment != environment
            }
            _ => false,
        });
        self.earlier_exits = builder.draft.tables.exits.len();
        if builder.state != self.state {
            let is_inner = |state: StateIndex| builder.draft.tables[state].kind != StateKind::Do;
            self.state = builder.state;
            self.state_environment = builder.state.is_some_and(is_inner).then_some(environment);
            self.in_state = None;
        } else if let Some(whole) = whole {
            self.enter_part(&ast[whole.id], whole.environment, id, environment);
        }
        if usage == Usage::Test {
            self.add(Obstacle::Test, environment);
        }
        self
    }

    fn enter_part(&mut self, whole: &Expr, outer: EnvironmentId, id: ExprId, inner: EnvironmentId) {
        // A loop that is written by hand has the same `!` and `&&` as the prelude's.
        let is_hand_written_state = self.state_environment == Some(outer);
        self.is_left_of_or = match whole {
            Expr::Name(_) => self.is_left_of_or,
            _ => matches!(whole, Expr::Logic(Logic::Or, operands) if operands.last() != Some(&id)),
        };
        // Only an argument is written in an older environment than the expression around it.
        let is_argument = inner < outer;
        match whole {
            _ if is_argument => {
                self.in_do = self.in_do.filter(|found| found.environment < outer);
                self.in_state = self.in_state.filter(|found| found.environment < outer);
                // The uses of macros that led to the state are no newer than its environment.
                let macro_made_state = self.state_environment.is_some_and(|state| outer <= state);
                self.is_body = macro_made_state && (!self.is_lost || self.is_left_of_or);
            }
            Expr::Logic(_, operands) if operands.last() != Some(&id) && !is_hand_written_state => {
                self.add(Obstacle::LeftSide, outer);
            }
            Expr::Unary(UnaryOp::Not, _) if !is_hand_written_state => {
                self.add(Obstacle::Operand, outer);
            }
            _ => {}
        }
    }

    fn add(&mut self, obstacle: Obstacle, environment: EnvironmentId) {
        let found = Found { obstacle, environment };
        self.in_do.get_or_insert(found);
        self.in_state.get_or_insert(found);
    }

    /// Notes that the expression has become `node`.
    pub fn finish(self, builder: &mut Builder, node: NodeId) {
        let tables = &mut builder.draft.tables;
        if self.is_body && tables.exits.len() > self.earlier_exits {
            tables.loop_bodies.insert(node);
        }
    }

    /// Makes the node that holds the place of an exit. A `break` is an exit only where its value
    /// would be lost. Anywhere else it is the number 1, and a body that is true ends its loop.
    pub fn exit(self, builder: &mut Builder, kind: ExitKind, span: Span) -> Attempt<NodeId> {
        let (node, found) = match kind {
            ExitKind::Break if !self.is_lost => return builder.literal(1, span),
            ExitKind::Break => (builder.literal(1, span)?, None),
            ExitKind::Continue => (builder.literal(0, span)?, self.in_state),
            ExitKind::Return(None) => (builder.literal(0, span)?, self.in_do),
            ExitKind::Return(Some(value)) => (returned(builder, value, span)?, self.in_do),
        };
        let obstacle = found.map(|found| found.obstacle);
        builder.draft.tables.exits.push(Exit { node, kind, state: builder.state, obstacle, span });
        Ok(node)
    }
}

/// Whether `id` is `break()`. Like any constant, the number `break` may be written as a call.
pub fn is_called_break(ast: &Ast, id: ExprId) -> bool {
    let Expr::Call { module: None, name, arguments } = &ast[id] else { return false };
    arguments.is_empty() && &ast[name.symbol] == ExitKind::Break.word()
}

/// What becomes of the value of a `return` here.
pub fn usage_of_returned(builder: &Builder) -> Usage {
    match builder.group {
        Group::Do(id) if builder.draft.tables.signatures[&id].result.is_none() => Usage::Truth,
        _ => Usage::Number,
    }
}

/// `W(result, value)`, or `value & 0` if there is no result.
fn returned(builder: &mut Builder, value: NodeId, span: Span) -> Attempt<NodeId> {
    if let Group::Do(id) = builder.group
        && let Some(result) = builder.draft.tables.signatures[&id].result
    {
        return builder.write_local(result, value, span);
    }
    let zero = builder.literal(0, span)?;
    builder.node(Node::Binary(BinaryOp::And, value, zero), span)
}
