//! A value in a `let` that names an earlier local of the same `let`, and gets an outer one.
//!
//! In `let x = 1, y = x + 1;` the new `x` begins with the next statement. With no other `x` that is
//! an error. With one it compiles, and `y` gets the wrong value.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{Context, Expanded};
use crate::notation::draft::LocalIndex;
use crate::notation::resolve::{Environment, EnvironmentId, Meaning};
use crate::notation::syntax::{Ast, Expr, ExprId, Name, Symbol};
use crate::source::{Diagnostic, Span};

/// The names that the `let`s which are being expanded have declared so far.
#[derive(Default)]
pub struct Lets {
    pending: FxHashMap<(Symbol, EnvironmentId), Pending>,
}

/// A name that will mean a new local once its `let` has ended.
struct Pending {
    /// Where it is declared.
    span: Span,
    /// The end of its value. Only the later values of the `let` could expect to see it.
    value_end: u32,
    /// The locals from this one on are declared inside the `let`'s values.
    first_inner_local: LocalIndex,
}

impl Lets {
    /// Begins a `let`, before its values are expanded. `next_local` is the next that will be made.
    pub fn begin(
        &mut self,
        ast: &Ast,
        bindings: &[(Name, ExprId)],
        env: &Environment,
        next_local: LocalIndex,
    ) {
        let mut later_names = FxHashSet::default();
        for &(name, value) in bindings.iter().rev() {
            // `let x = y, y = x + y;` only makes sense to someone who knows the rule.
            let is_exchange =
                matches!(ast[value], Expr::Name(other) if later_names.contains(&other.symbol));
            if !later_names.is_empty() && !is_exchange {
                let value_end = ast.span(value).end;
                let pending = Pending { span: name.span, value_end, first_inner_local: next_local };
                self.pending.insert((name.symbol, env.id()), pending);
            }
            if bindings.len() > 1 {
                later_names.insert(name.symbol);
            }
        }
    }

    /// Ends a `let`, once its values have been expanded.
    pub fn end(&mut self, bindings: &[(Name, ExprId)], env: &Environment) {
        for (name, _) in bindings {
            self.pending.remove(&(name.symbol, env.id()));
        }
    }

    /// Looks at any expression.
    pub fn check<'a>(
        &self,
        context: &Context<'a, '_>,
        Expanded { id, env, .. }: Expanded<'a, '_>,
    ) -> Option<Diagnostic> {
        let Expr::Name(name) = *context.expr(id) else { return None };
        let pending = self.pending.get(&(name.symbol, env.id()))?;
        let is_outer = match context.resolver.meaning(name.symbol, env) {
            Meaning::Local(local) => local < pending.first_inner_local,
            Meaning::Unknown => false,
            _ => true,
        };
        if !is_outer || name.span.start < pending.value_end {
            return None;
        }
        let spelling = context.spelling(name);
        let message =
            format!("this is the outer `{spelling}`, not the one that this `let` declares");
        let hint = "a local is visible from the next statement: give each a `let` of its own";
        let warning = Diagnostic::warning(name.span, message).hint(hint);
        Some(warning.related(pending.span, "the new one is declared here"))
    }
}
