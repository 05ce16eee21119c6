//! The limits that bound the time and the memory of an expansion, whatever its macros do.

use super::report::{Abandoned, Attempt};
use crate::kernel::{MAX_NESTING, MAX_NODES, Node, NodeId, Tree};
use crate::source::{Diagnostic, Span};

/// How deeply macros may use macros.
pub const MAX_MACRO_DEPTH: usize = 1_000;
/// The most expressions that may be visited. A macro that only hands on its argument makes no
/// node, so the limit on nodes does not bound the time.
pub const MAX_STEPS: usize = 10 * MAX_NODES;
/// How deeply those visits may nest. Parentheses and parameters count here, and leave no node.
pub const MAX_DEPTH: usize = 20 * MAX_NESTING;

/// Adds a node to `tree`, unless that makes the tree too large or too deep.
#[inline]
pub fn push_within_limits<N: Copy>(
    tree: &mut Tree<N>,
    node: Node<N>,
    span: Span,
) -> Attempt<NodeId> {
    let id = tree.push(node, span);
    if tree.nesting(id) > MAX_NESTING {
        return Err(too_deep(span));
    }
    if tree.size() > MAX_NODES {
        return Err(too_many_nodes(span));
    }
    Ok(id)
}

/// The expansion of `span` went over [`MAX_NODES`].
pub fn too_many_nodes(span: Span) -> Abandoned {
    too_large(span, &format!("{MAX_NODES} nodes"))
}

/// The expansion of `span` went over [`MAX_STEPS`].
pub fn too_many_steps(span: Span) -> Abandoned {
    too_large(span, &format!("{MAX_STEPS} steps of macros"))
}

fn too_large(span: Span, limit: &str) -> Abandoned {
    Diagnostic::error(span, format!("the expansion is larger than the limit of {limit}"))
        .hint("a macro is copied wherever it is used; a state, `do`, is not")
        .into()
}

/// The expansion of `span` went over [`MAX_NESTING`] or [`MAX_DEPTH`].
pub fn too_deep(span: Span) -> Abandoned {
    let message = format!("nesting after expansion is deeper than the limit of {MAX_NESTING}");
    Diagnostic::error(span, message).into()
}

/// The use of a macro at `span` went over [`MAX_MACRO_DEPTH`].
pub fn macros_too_deep(span: Span) -> Abandoned {
    let message = format!("macros call macros deeper than the limit of {MAX_MACRO_DEPTH}");
    Diagnostic::error(span, message)
        .hint("a macro cannot call itself; for recursion use a state, `do`")
        .into()
}

/// The start of a name. A macro may copy a name a million times, so a copy must be short.
pub fn shortened(name: &str) -> &str {
    &name[..name.len().min(64)]
}
