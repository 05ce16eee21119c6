//! Errors for names that mean nothing, with a guess at what was meant.

use super::Expander;
use super::call::BUILT_INS;
use super::items::Named;
use super::scope::{Meaning, Scope};
use crate::kernel::HostFunction;
use crate::notation::syntax::{COUNTING_LOOP, NO_RETURN, NO_SWITCH, Name};
use crate::source::Diagnostic;

impl<'a> Expander<'a> {
    pub(super) fn unknown_name(&self, name: Name, scope: &Scope<'a>) -> Diagnostic {
        self.unknown_names.borrow_mut().push(name);
        let spelling = &self.ast[name.symbol];
        let error = Diagnostic::error(name.span, format!("unknown name `{spelling}`"));
        if self.diagnostics.has_reported(name.span) {
            return error;
        }
        let hint = if self.argument_counts(spelling).len() > 1 {
            format!(
                "several items are called `{spelling}`; a call's argument count tells them apart"
            )
        } else if !self.argument_counts(spelling).is_empty() {
            format!("to call it, write `{spelling}(…)`")
        } else {
            let items = self.items.all().map(|(symbol, ..)| symbol);
            let known = items.chain(self.locals.visible_in(scope)).map(|symbol| &self.ast[symbol]);
            from_c(spelling)
                .map(String::from)
                .or_else(|| similar(spelling, known))
                .unwrap_or_else(|| how_to_declare(spelling).into())
        };
        error.hint(hint)
    }

    pub(super) fn unknown_call(&self, name: Name, given: usize, scope: &Scope<'a>) -> Diagnostic {
        let spelling = &self.ast[name.symbol];
        let error = Diagnostic::error(
            name.span,
            format!("no macro, state or built-in is called `{spelling}`"),
        );
        if self.diagnostics.has_reported(name.span) {
            return error;
        }
        let counts = self.argument_counts(spelling);
        if !counts.is_empty() {
            let plural = if counts == ["1"] { "" } else { "s" };
            let message = format!(
                "`{spelling}` takes {} argument{plural}, but is given {given}",
                counts.join(" or ")
            );
            let hint = match spelling {
                "for" => Some(COUNTING_LOOP),
                "if" | "when" | "while" | "loop" => {
                    Some("a block after the `)` is an argument too, as in `if (test) { … }`")
                }
                _ => None,
            };
            return Diagnostic::error(name.span, message).maybe_hint(hint);
        }
        if !matches!(self.meaning(name.symbol, scope), Meaning::Unknown) {
            return error.hint(format!(
                "a call never finds a variable; the state whose number it holds is `f({spelling})`"
            ));
        }
        let items = self
            .items
            .all()
            .filter(|item| !matches!(item.2, Named::Cell(_)))
            .map(|item| &self.ast[item.0]);
        let known = items
            .chain(BUILT_INS.map(|built_in| built_in.0))
            .chain(HostFunction::all().map(|it| it.name()));
        error.maybe_hint(from_c(spelling).map(String::from).or_else(|| similar(spelling, known)))
    }

    /// The argument counts with which something called `spelling` can be called.
    fn argument_counts(&self, spelling: &str) -> Vec<String> {
        let items = self
            .items
            .all()
            .filter(|item| !matches!(item.2, Named::Cell(_)) && &self.ast[item.0] == spelling);
        let host = HostFunction::all().find(|function| function.name() == spelling);
        let mut counts: Vec<_> =
            items.map(|item| item.1).chain(host.and_then(|it| it.argument_count())).collect();
        counts.extend(
            BUILT_INS.iter().filter(|built_in| built_in.0 == spelling).map(|built_in| built_in.1),
        );
        counts.sort_unstable();
        counts.dedup();
        let format =
            host.filter(|function| function.argument_count().is_none()).map(|_| "1 or more".into());
        counts.iter().map(usize::to_string).chain(format).collect()
    }
}

fn how_to_declare(spelling: &str) -> &'static str {
    match spelling.contains(char::is_lowercase) {
        true => {
            "a global needs `cell`; a local needs `let`, and is visible from the next statement"
        }
        false => "name a constant with `def SIZE = 10;`: a `#define` is only a comment",
    }
}

fn from_c(spelling: &str) -> Option<&'static str> {
    Some(match spelling {
        "true" | "false" | "NULL" => "false is 0, and every other number is true",
        "return" => NO_RETURN,
        "continue" => "there is no `continue`: put the rest of the body in an `if`",
        "do" => "a state is an item, outside any block; a loop is `while (test) { … }`",
        "switch" => NO_SWITCH,
        "elif" => "write `else if`",
        "argv" => "`arg(i, j)` is byte `j` of argument `i`; `argument_text(i)` is all of it",
        "atoi" => "use `number_argument(i, what, low, high)`",
        "scanf" | "fgets" => "`get()` yields input a byte at a time",
        "malloc" | "calloc" => "all memory is declared, as in `cell row[1000];`",
        "EOF" => "the end of input is -1",
        "printf" | "puts" => "use `print`",
        "putchar" => "use `put`",
        "getchar" => "use `get`",
        "sizeof" => "use `len`",
        "rand" => "use `random(n)`",
        "main" => "`main` has no number of its own: `f(n)` evaluates it",
        _ => return None,
    })
}

fn similar<'n>(spelling: &str, known: impl Iterator<Item = &'n str>) -> Option<String> {
    let most_edits = (spelling.len() / 3).min(3);
    let close =
        known.filter(|name| name.len().abs_diff(spelling.len()) <= most_edits && name.len() < 100);
    let lower = spelling.to_lowercase();
    let (edits, name) =
        close.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name)).min()?;
    (edits <= most_edits).then(|| format!("did you mean `{name}`?"))
}
