//! The formats of `print` and its kin, which are checked when compiling.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::kernel::Format;
use crate::notation::report::Attempt;
use crate::notation::resolve::{Environment, Resolver};
use crate::notation::syntax::{Expr, ExprId};
use crate::source::{Diagnostic, Span};

/// The formats that have been parsed. All uses of a macro share those in its body.
#[derive(Default)]
pub struct Formats {
    parsed: FxHashMap<ExprId, Arc<Format>>,
}

impl Formats {
    /// The format that `written` stands for, in a call at `span` that gives it `given` values.
    /// The inner error is one after which the expansion can go on.
    pub fn check<'a>(
        &mut self,
        resolver: &Resolver<'a>,
        written: ExprId,
        environment: &Environment<'a>,
        given: usize,
        span: Span,
    ) -> Attempt<Result<Arc<Format>, Diagnostic>> {
        let ast = resolver.ast;
        let (id, inner) = resolver.look_through(written, environment)?;
        let Expr::Text(text) = &ast[id] else {
            return Ok(Err(not_a_literal(environment.span_of(ast, written))));
        };
        let format = self.parse(id, text, inner.span_of(ast, id));
        Ok(format.and_then(|format| match format.argument_count {
            wanted if wanted == given => Ok(format),
            wanted => Err(wrong_count(wanted, given, span)),
        }))
    }

    fn parse(&mut self, id: ExprId, text: &[u8], span: Span) -> Result<Arc<Format>, Diagnostic> {
        if let Some(format) = self.parsed.get(&id) {
            return Ok(format.clone());
        }
        let hint = "a field is `%d`, `%x`, `%c`, `%s` or `%%`, with `-`, `0`, and a width or `*`";
        let format = Format::parse(text).map_err(|why| Diagnostic::error(span, why).hint(hint))?;
        let format = Arc::new(format);
        self.parsed.insert(id, format.clone());
        Ok(format)
    }
}

fn not_a_literal(span: Span) -> Diagnostic {
    Diagnostic::error(span, "a format must be a string literal")
        .hint(r#"print a number with `"%d"`, and the string at an address with `"%s"`"#)
}

fn wrong_count(wanted: usize, given: usize, span: Span) -> Diagnostic {
    let plural = if wanted == 1 { "" } else { "s" };
    Diagnostic::error(
        span,
        format!("the format takes {wanted} value{plural}, but is given {given}"),
    )
}
