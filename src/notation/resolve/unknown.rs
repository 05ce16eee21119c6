//! Errors for names that mean nothing, with a guess at what was meant.

use super::built_in::BuiltIn;
use super::environment::Environment;
use super::members::unknown_in_module;
use super::resolver::{Meaning, Resolver};
use super::spelling::did_you_mean;
use crate::notation::items::{Key, Named};
use crate::notation::modules::ModuleId;
use crate::notation::syntax::{COUNTING_LOOP, Expr, ExprId, NO_SWITCH, Name};
use crate::source::{Diagnostic, Diagnostics};

/// The error for the expression `id`, which is a name or a call that means nothing. A guess searches
/// all the items, so there is none if `reported` has this error already.
pub fn unknown<'a>(
    resolver: &mut Resolver<'a>,
    id: ExprId,
    environment: &Environment<'a>,
    reported: &Diagnostics,
) -> Diagnostic {
    let Resolver { ast, items, .. } = *resolver;
    let reader = environment.module();
    match &ast[id] {
        Expr::Name(name) => unknown_name(resolver, *name, environment, reported),
        Expr::Call { module: None, name, arguments } => {
            unknown_call(resolver, *name, arguments.len(), environment, reported)
        }
        Expr::Call { module: Some(alias), name, .. }
            if items.module(alias.symbol, reader).is_none()
                && is_variable(resolver.meaning(alias.symbol, environment)) =>
        {
            method_call(resolver, reader, **alias, *name)
        }
        Expr::Call { module: Some(alias), name, arguments } => {
            unknown_in_module(ast, items, reader, (**alias, *name), Some(arguments.len()))
        }
        Expr::Field { base, name } if let Expr::Name(alias) = ast[*base] => {
            unknown_in_module(ast, items, reader, (alias, *name), None)
        }
        _ => Diagnostic::error(ast.span(id), "this means nothing"),
    }
}

fn is_variable(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Local(_) | Meaning::Cell(_))
}

/// The error for `variable.name(…)`.
fn method_call(resolver: &Resolver, reader: ModuleId, variable: Name, name: Name) -> Diagnostic {
    let Resolver { ast, items, .. } = *resolver;
    let (receiver, method) = (&ast[variable.symbol], &ast[name.symbol]);
    let has_it =
        |module| items.named().any(|(key, _)| key.module == module && key.symbol == name.symbol);
    let aliases = items.aliases_of(reader).filter(|&(_, module)| has_it(module));
    let hint = match aliases.map(|(alias, _)| &ast[alias.symbol]).min() {
        Some(alias) => format!("there are no methods: write `{alias}.{method}({receiver}, …)`"),
        None => format!("to call the state in a field, write `call({receiver}.{method}, …)`"),
    };
    Diagnostic::error(variable.span, format!("`{receiver}` is a variable, not a module")).hint(hint)
}

fn unknown_name(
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
    let reader = environment.module();
    let hint = match argument_counts(resolver, reader, spelling).len() {
        0 => {
            let items = visible_items(resolver, reader).map(|(key, _)| key.symbol);
            let known = items.chain(resolver.visible_locals(environment));
            found_elsewhere(resolver, reader, name)
                .or_else(|| guess(spelling, known.map(|symbol| &resolver.ast[symbol])))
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

/// The error for a call with `given` arguments.
fn unknown_call<'a>(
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
    let reader = environment.module();
    let counts = argument_counts(resolver, reader, spelling);
    if !counts.is_empty() {
        let plural = if counts == ["1"] { "" } else { "s" };
        let counts = counts.join(" or ");
        let message = format!("`{spelling}` takes {counts} argument{plural}, but is given {given}");
        return Diagnostic::error(name.span, message).maybe_hint(how_to_call(spelling));
    }
    if !matches!(resolver.meaning(name.symbol, environment), Meaning::Unknown) {
        return error.hint(format!(
            "a call never finds a variable; to call the state whose number it holds, \
             write `call({spelling}, …)`"
        ));
    }
    let items = callable_items(resolver, reader).map(|key| &resolver.ast[key.symbol]);
    let built_ins = BuiltIn::all().map(|built_in| built_in.name());
    let hint = found_elsewhere(resolver, reader, name);
    error.maybe_hint(hint.or_else(|| guess(spelling, items.chain(built_ins))))
}

/// A hint if `name` is that of a module, of a record, or of an item of another module.
fn found_elsewhere(resolver: &Resolver, reader: ModuleId, name: Name) -> Option<String> {
    let Resolver { ast, items, .. } = *resolver;
    let spelling = &ast[name.symbol];
    if items.module(name.symbol, reader).is_some() {
        return Some(format!("`{spelling}` is a module; its items are `{spelling}.name`"));
    }
    if items.record_in(reader, name.symbol).is_some() {
        return Some(format!(
            "`{spelling}` is a record, which is only a layout; `cell x: {spelling};` declares one"
        ));
    }
    let namesakes = items.named().filter(|(key, _)| key.symbol == name.symbol);
    let homes: Vec<ModuleId> =
        namesakes.map(|(key, _)| key.module).filter(|it| !it.is_prelude()).collect();
    let aliases = items.aliases_of(reader).filter(|(_, module)| homes.contains(module));
    match aliases.map(|(alias, _)| &ast[alias.symbol]).min() {
        Some(alias) => Some(format!("did you mean `{alias}.{spelling}`?")),
        None if homes.is_empty() => None,
        None => Some(format!(
            "another module has a `{spelling}`, but a module sees only its own items, \
             those of the modules that it uses, and the prelude"
        )),
    }
}

/// The items that the code of `reader` can name without an alias.
fn visible_items(resolver: &Resolver, reader: ModuleId) -> impl Iterator<Item = (Key, Named)> {
    let items = resolver.items;
    items.named().filter(move |&(key, named)| {
        key.module == reader || key.module.is_prelude() && items.is_public(named)
    })
}

fn callable_items(resolver: &Resolver, reader: ModuleId) -> impl Iterator<Item = Key> {
    let callable =
        visible_items(resolver, reader).filter(|(_, item)| !matches!(item, Named::Cell(_)));
    callable.map(|(key, _)| key)
}

/// The numbers of arguments with which something called `spelling` can be called, as words.
fn argument_counts(resolver: &Resolver, reader: ModuleId, spelling: &str) -> Vec<String> {
    let items =
        callable_items(resolver, reader).filter(|key| &resolver.ast[key.symbol] == spelling);
    let mut counts: Vec<_> = items.map(|key| key.parameter_count).collect();
    let mut or_more = None;
    for built_in in BuiltIn::all().filter(|built_in| built_in.name() == spelling) {
        match built_in.argument_count() {
            Some(count) => counts.push(count),
            None => or_more = Some(built_in.fewest_arguments()),
        }
    }
    counts.sort_unstable();
    counts.dedup();
    let mut words: Vec<_> = counts.iter().map(usize::to_string).collect();
    words.extend(or_more.map(|fewest| format!("{fewest} or more")));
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
        None => did_you_mean(spelling, known),
    }
}

fn instead_of_c(spelling: &str) -> Option<&'static str> {
    Some(match spelling {
        "true" | "false" | "NULL" => "false is 0, and every other number is true",
        "return" => {
            "the program declares a `return` of its own, so `return (…)` is a call: rename that one"
        }
        "continue" | "break" => "an exit takes no arguments: write `break;` or `continue;`",
        "do" => "a state is an item, outside any block; a loop is `while (test) { … }`",
        "switch" => NO_SWITCH,
        "match" => "a `match` has at least one arm: `match (value) { 1 => …, _ => … }`",
        "sprintf" | "snprintf" => "use `format(buffer, \"…\", …)`",
        "elif" => "write `else if`",
        "argv" => "`arg(i, j)` is byte `j` of argument `i`; `argument_text(i)` is all of it",
        "atoi" => "use `number_argument(i, what, low, high)`",
        "scanf" | "fgets" => "`get()` yields input a byte at a time",
        "malloc" | "calloc" => "declare memory, as in `cell row[1000];`, or use `lib/heap.mass`",
        "EOF" => "the end of input is -1",
        "printf" | "puts" => "use `print`",
        "putchar" => "use `put`",
        "getchar" => "use `get`",
        "sizeof" => "use `len(array)` or `size_of(record)`",
        "rand" => "use `random(n)`",
        "main" => "`main` has no number of its own: `f(n)` evaluates it",
        _ => return None,
    })
}
