//! Assignments, and the names that a `let` declares.

use super::builder::Builder;
use crate::kernel::{BinaryOp, Effects, Node, NodeId};
use crate::notation::draft::LocalIndex;
use crate::notation::items::RecordId;
use crate::notation::report::{Attempt, Reporter};
use crate::notation::resolve::{Environment, Resolver, unknown_record};
use crate::notation::syntax::{Expr, Name};
use crate::source::{Diagnostic, Span};

/// An assignment whose place is known, and whose value is yet to be expanded.
pub struct PendingAssignment {
    /// What must be done before the value is evaluated.
    steps: Vec<NodeId>,
    address: NodeId,
    /// The operator of `+=` and the like.
    op: Option<BinaryOp>,
    span: Span,
}

impl PendingAssignment {
    /// Begins an assignment to the cell at `address`.
    pub fn begin(
        builder: &mut Builder,
        mut address: NodeId,
        op: Option<BinaryOp>,
        span: Span,
    ) -> Attempt<Self> {
        let mut steps = Vec::new();
        // `+=` needs the address twice, and its effects must happen once.
        if op.is_some() && builder.draft.tree.has(address, Effects::ACTS) {
            address = builder.hold(address, &mut steps, span)?;
        }
        Ok(Self { steps, address, op, span })
    }

    /// `W(address, value)`, or `W(address, R(address) + value)` and the like.
    pub fn finish(self, builder: &mut Builder, mut value: NodeId) -> Attempt<NodeId> {
        let Self { mut steps, address, op, span } = self;
        if let Some(op) = op {
            let old = builder.node(Node::Read(address), span)?;
            value = builder.node(Node::Binary(op, old, value), span)?;
        }
        steps.push(builder.node(Node::Write(address, value), span)?);
        builder.sequence(steps, span)
    }
}

/// Declares the local of `let name`, which lasts to the end of `block`. If the name is a parameter
/// of a macro, it declares the name that the caller gave, for the caller, until the macro ends.
pub fn declare_local<'a>(
    resolver: &mut Resolver<'a>,
    builder: &mut Builder<'a>,
    reporter: &mut Reporter,
    mut name: Name,
    environment: &Environment<'a>,
    block: Span,
) -> Attempt<LocalIndex> {
    let ast = resolver.ast;
    let layout = declared_layout(resolver, reporter, name, environment)?;
    let mut environment = environment.clone();
    let mut end = block;
    while let Some(argument) = environment.argument(name.symbol) {
        let Expr::Name(given) = ast[argument.expression] else {
            let span = argument.environment.span_of(ast, argument.expression);
            let message = "expected a name here: the macro declares it as a local";
            reporter.error(Diagnostic::error(span, message))?;
            break;
        };
        end = environment.use_span().unwrap_or(end);
        name = given;
        environment = argument.environment;
    }
    let shown_name = if environment.is_hidden() { None } else { Some(&ast[name.symbol]) };
    let local = builder.add_local(shown_name, name.span.to(end));
    resolver.bind(name.symbol, &environment, local);
    if let Some(record) = layout {
        resolver.set_layout(local, record);
    }
    Ok(local)
}

/// The record after the `:` in the declaration of `name`. An unknown one is reported.
pub fn declared_layout<'a>(
    resolver: &Resolver<'a>,
    reporter: &mut Reporter,
    name: Name,
    environment: &Environment<'a>,
) -> Attempt<Option<RecordId>> {
    let Some(written) = resolver.ast.record_type(name) else { return Ok(None) };
    match resolver.record(written, environment) {
        Ok(record) => Ok(Some(record)),
        Err((unknown, reader)) => {
            reporter.error(unknown_record(resolver.ast, resolver.items, unknown, reader))?;
            Ok(None)
        }
    }
}
