//! Errors for names that mean nothing, with a guess at what was meant.

use super::built_in::BuiltIn;
use super::environment::Environment;
use super::resolver::{Meaning, Resolver};
use crate::notation::items::{Key, Named};
use crate::notation::syntax::{COUNTING_LOOP, NO_RETURN, NO_SWITCH, Name};
use crate::source::{Diagnostic, Diagnostics};

/// Comparing two names takes the product of their lengths, so longer names are not suggested.
const LONGEST_SUGGESTION: usize = 99;

/// The error for a bare name. A guess searches all the items, so there is none if `reported` has
/// this error already.
pub fn unknown_name(
    resolver: &mut Resolver,
    name: Name,
    environment: &Environment,
    reported: &Diagnostics,
) -> Diagnostic {
    let spelling = &resolver.ast[name.symbol];
    let error = Diagnostic::error(name.span, format!("unknown name `{spelling}`"));
    if reported.has_reported(name.span) {
        return error;
    }
    resolver.unknown_names.push(name);
    let hint = match argument_counts(resolver, spelling).len() {
        0 => {
            let items = resolver.items.named().map(|(key, _)| key.symbol);
            let known = items.chain(resolver.visible_locals(environment));
            guess(spelling, known.map(|symbol| &resolver.ast[symbol]))
                .unwrap_or_else(|| how_to_declare(spelling).into())
        }
        1 => format!("to call it, write `{spelling}(…)`"),
        _ => {
            format!(
                "several items are called `{spelling}`; a call's argument count tells them apart"
            )
        }
    };
    error.hint(hint)
}

/// The error for a call with `given` arguments. `reported` is as for [`unknown_name`].
pub fn unknown_call<'a>(
    resolver: &Resolver<'a>,
    name: Name,
    given: usize,
    environment: &Environment<'a>,
    reported: &Diagnostics,
) -> Diagnostic {
    let spelling = &resolver.ast[name.symbol];
    let message = format!("no macro, state or built-in is called `{spelling}`");
    let error = Diagnostic::error(name.span, message);
    if reported.has_reported(name.span) {
        return error;
    }
    let counts = argument_counts(resolver, spelling);
    if !counts.is_empty() {
        let plural = if counts == ["1"] { "" } else { "s" };
        let counts = counts.join(" or ");
        let message = format!("`{spelling}` takes {counts} argument{plural}, but is given {given}");
        return Diagnostic::error(name.span, message).maybe_hint(how_to_call(spelling));
    }
    if !matches!(resolver.meaning(name.symbol, environment), Meaning::Unknown) {
        return error.hint(format!(
            "a call never finds a variable; the state whose number it holds is `f({spelling})`"
        ));
    }
    let items = callable_items(resolver).map(|key| &resolver.ast[key.symbol]);
    let built_ins = BuiltIn::all().map(|built_in| built_in.name());
    error.maybe_hint(guess(spelling, items.chain(built_ins)))
}

fn callable_items(resolver: &Resolver) -> impl Iterator<Item = Key> {
    let callable = resolver.items.named().filter(|(_, item)| !matches!(item, Named::Cell(_)));
    callable.map(|(key, _)| key)
}

/// The numbers of arguments with which something called `spelling` can be called, as words.
fn argument_counts(resolver: &Resolver, spelling: &str) -> Vec<String> {
    let items = callable_items(resolver).filter(|key| &resolver.ast[key.symbol] == spelling);
    let mut counts: Vec<_> = items.map(|key| key.parameter_count).collect();
    let mut takes_a_format = false;
    for built_in in BuiltIn::all().filter(|built_in| built_in.name() == spelling) {
        match built_in.argument_count() {
            Some(count) => counts.push(count),
            None => takes_a_format = true,
        }
    }
    counts.sort_unstable();
    counts.dedup();
    let mut words: Vec<_> = counts.iter().map(usize::to_string).collect();
    if takes_a_format {
        words.push("1 or more".into());
    }
    words
}

fn how_to_call(spelling: &str) -> Option<&'static str> {
    match spelling {
        "for" => Some(COUNTING_LOOP),
        "if" | "when" | "while" | "loop" => {
            Some("a block after the `)` is an argument too, as in `if (test) { … }`")
        }
        _ => None,
    }
}

fn how_to_declare(spelling: &str) -> &'static str {
    if spelling.contains(char::is_lowercase) {
        "a global needs `cell`; a local needs `let`, and is visible from the next statement"
    } else {
        "name a constant with `def SIZE = 10;`: a `#define` is only a comment"
    }
}

/// A hint if `spelling` is a word of C, or nearly one of the `known` names.
fn guess<'n>(spelling: &str, known: impl Iterator<Item = &'n str>) -> Option<String> {
    match instead_of_c(spelling) {
        Some(hint) => Some(hint.into()),
        None => most_similar(spelling, known).map(|name| format!("did you mean `{name}`?")),
    }
}

fn instead_of_c(spelling: &str) -> Option<&'static str> {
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

/// The name that the fewest edits make of `spelling`, whatever their case, if they are few enough.
fn most_similar<'n>(spelling: &str, known: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let most_edits = (spelling.len() / 3).min(3);
    let lowercase = spelling.to_lowercase();
    let (edits, name) = known
        .filter(|name| name.len() <= LONGEST_SUGGESTION)
        .filter(|name| name.len().abs_diff(spelling.len()) <= most_edits)
        .map(|name| (strsim::osa_distance(&lowercase, &name.to_lowercase()), name))
        .min()?;
    (edits <= most_edits).then_some(name)
}
