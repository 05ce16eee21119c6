//! The definitions of macros.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lexer::PpToken;
use crate::source::Diagnostic;

/// The macros that are defined at some point, by name.
pub type Macros = FxHashMap<Arc<str>, Arc<Macro>>;

/// What a name has been defined as.
#[derive(Debug)]
pub struct Macro {
    /// An object-like macro has none.
    pub parameters: Option<Parameters>,
    pub body: Body,
}

/// What a function-like macro takes.
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    pub count: usize,
    /// Whether the last one takes all the remaining arguments.
    pub is_variadic: bool,
}

/// What a macro is replaced with.
#[derive(Debug)]
pub enum Body {
    Written(Vec<Part>),
    Computed(Computed),
}

/// A built-in macro whose value depends on where it is used.
#[derive(Clone, Copy, Debug)]
pub enum Computed {
    Line,
    File,
    BaseFile,
    IncludeLevel,
    Counter,
}

/// A part of a macro's body.
#[derive(Debug)]
pub struct Part {
    /// The token, or the first of those, that it is written as.
    pub token: PpToken,
    pub kind: PartKind,
    /// Whether `##` joins it to the part before it.
    pub is_pasted: bool,
}

/// What a [`Part`] is replaced with. A parameter is known by its index.
#[derive(Debug)]
pub enum PartKind {
    Itself,
    Argument(usize),
    /// `#parameter`.
    Stringified(usize),
    /// `__VA_OPT__(parts)`, which stands for nothing unless there are variable arguments.
    Optional(Vec<Part>),
}

/// The macros that no `#define` could give.
pub fn built_in_macros() -> Macros {
    let all = [
        ("__LINE__", Computed::Line),
        ("__FILE__", Computed::File),
        ("__BASE_FILE__", Computed::BaseFile),
        ("__INCLUDE_LEVEL__", Computed::IncludeLevel),
        ("__COUNTER__", Computed::Counter),
    ];
    let define = |computed| Arc::new(Macro { parameters: None, body: Body::Computed(computed) });
    all.into_iter().map(|(name, computed)| (name.into(), define(computed))).collect()
}

impl Macro {
    /// Reads what follows the macro's name in a `#define`.
    pub fn parse(mut tokens: &[PpToken]) -> Result<Self, Diagnostic> {
        let mut scope = Scope::default();
        if let [open, rest @ ..] = tokens
            && open.is("(")
            && !open.follows_space
        {
            let close = rest.iter().position(|token| token.is(")"));
            let close = close.ok_or_else(|| open.error("these parameters lack their `)`"))?;
            scope = Scope::of_parameters(&rest[..close], &rest[close])?;
            tokens = &rest[close + 1..];
        }
        Ok(Self { parameters: scope.parameters, body: Body::Written(scope.parts(tokens)?) })
    }
}

/// What gives the tokens of a body their meaning.
#[derive(Default)]
struct Scope<'t> {
    parameters: Option<Parameters>,
    indexes: FxHashMap<&'t str, usize>,
}

impl<'t> Scope<'t> {
    /// Reads a `list` of parameters, which `close` ends.
    fn of_parameters(list: &'t [PpToken], close: &PpToken) -> Result<Self, Diagnostic> {
        let mut indexes = FxHashMap::default();
        let mut is_variadic = false;
        for parameter in list.split(|token| token.is(",")).filter(|_| !list.is_empty()) {
            let first = parameter.first().unwrap_or(close);
            if is_variadic {
                return Err(first.error("no parameter can follow `...`"));
            }
            let name;
            (name, is_variadic) = match parameter {
                [name] if name.is_identifier() => (&*name.text, false),
                [dots] if dots.is("...") => ("__VA_ARGS__", true),
                [name, dots] if name.is_identifier() && dots.is("...") => (&*name.text, true),
                _ => return Err(first.error("a macro's parameters are names between commas")),
            };
            if indexes.insert(name, indexes.len()).is_some() {
                return Err(first.error(format!("two parameters are called `{name}`")));
            }
        }
        Ok(Self { parameters: Some(Parameters { count: indexes.len(), is_variadic }), indexes })
    }

    fn parts(&self, mut tokens: &[PpToken]) -> Result<Vec<Part>, Diagnostic> {
        let mut ends = tokens.first().into_iter().chain(tokens.last());
        if let Some(paste) = ends.find(|token| token.is("##")) {
            return Err(paste.error("`##` needs a token on either side"));
        }
        let is_variadic = self.parameters.is_some_and(|parameters| parameters.is_variadic);
        let mut parts = Vec::new();
        let mut is_pasted = false;
        while let Some(token) = tokens.split_off_first() {
            let kind = if token.is("##") {
                is_pasted = true;
                continue;
            } else if token.is("#") && self.parameters.is_some() {
                let index = tokens.split_off_first().and_then(|name| self.index_of(name));
                PartKind::Stringified(index.ok_or_else(|| token.error("`#` needs a parameter"))?)
            } else if token.is("__VA_OPT__") && is_variadic {
                PartKind::Optional(self.parts(take_optional(token, &mut tokens)?)?)
            } else {
                self.index_of(token).map_or(PartKind::Itself, PartKind::Argument)
            };
            parts.push(Part { token: token.clone(), kind, is_pasted });
            is_pasted = false;
        }
        Ok(parts)
    }

    fn index_of(&self, token: &PpToken) -> Option<usize> {
        self.indexes.get(&*token.text).copied()
    }
}

/// Takes the parentheses after the `keyword` `__VA_OPT__` from `tokens`, and returns what they
/// hold.
fn take_optional<'t>(
    keyword: &PpToken,
    tokens: &mut &'t [PpToken],
) -> Result<&'t [PpToken], Diagnostic> {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        if token.is("__VA_OPT__") {
            return Err(token.error("`__VA_OPT__` cannot be nested"));
        }
        if depth <= 0 && index == 0 {
            break;
        }
        if depth == 0 {
            let inside = &tokens[1..index];
            *tokens = &tokens[index + 1..];
            return Ok(inside);
        }
    }
    Err(keyword.error("`__VA_OPT__` needs tokens in parentheses"))
}
