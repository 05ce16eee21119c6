//! Writes a use of a macro out, with the source's own names.
//!
//! The body is copied. On the way each parameter gives way to its argument, and each use of a
//! further macro is written out in turn. The arguments of the first use stay as they are written:
//!
//! ```text
//! loop { step() }
//! while(1, { step() })
//! f(state(1 && !{ step() } && { f(a); }))
//! ```

use super::position::text_of;
use crate::notation::{DefinitionKind, MacroUse, Operand, Table, Target};
use crate::source::{SourceMap, Span};

/// A longer text would be of no help, and macros can make one that is too long to hold.
const MAX_BYTES: usize = 2000;
/// A macro that uses itself is an error, but the text may have one.
const MAX_DEPTH: usize = 32;
/// A longer block among the first arguments is shown as `{ … }`.
const LONGEST_BLOCK: usize = 40;

/// An expression as text.
#[derive(Clone)]
struct Written {
    text: String,
    has_operator: bool,
}

/// The parameters of a macro, by the spans of their names, with what they stand for.
type Arguments = [(Span, Written)];

/// What `used` stands for, unless that is too much to show.
pub fn unfold(sources: &SourceMap, table: &Table, used: &MacroUse) -> Option<String> {
    let as_written = |&Operand { span, has_operator }: &Operand| {
        let text = text_of(sources, span);
        let is_long = text.len() > LONGEST_BLOCK || text.contains('\n');
        let is_block = text.starts_with('{') && !has_operator;
        Written { text: if is_long && is_block { "{ … }" } else { text }.into(), has_operator }
    };
    let arguments = used.arguments.iter().map(as_written).collect();
    let mut unfolder = Unfolder { sources, table, uses_left: MAX_BYTES };
    Some(unfolder.body(used, arguments, 0)?.text)
}

struct Unfolder<'a> {
    sources: &'a SourceMap,
    table: &'a Table,
    /// Macros that drop their arguments can take long to make a short text.
    uses_left: usize,
}

impl Unfolder<'_> {
    fn body(&mut self, used: &MacroUse, values: Vec<Written>, depth: usize) -> Option<Written> {
        self.uses_left = self.uses_left.checked_sub(1)?;
        let definition = self.table.definitions.get(&used.definition)?;
        let DefinitionKind::Macro { body } = definition.kind else { return None };
        let arguments: Vec<_> = definition.members.iter().copied().zip(values).collect();
        self.copy(body, &arguments, depth)
    }

    fn copy(&mut self, code: Operand, arguments: &Arguments, depth: usize) -> Option<Written> {
        if depth > MAX_DEPTH {
            return None;
        }
        let Self { sources, table, .. } = *self;
        let mut text = String::new();
        let mut rest = code.span;
        for (name, target) in table.names_within(code.span) {
            if name.start < rest.start {
                continue;
            }
            let argument = arguments.iter().find(|(it, _)| target == Target::Definition(*it));
            let (replaced, new) = match (argument, table.macro_uses.get(&name)) {
                (Some((_, value)), _) => (name, value.clone()),
                (None, Some(used)) => {
                    let values =
                        used.arguments.iter().map(|&it| self.copy(it, arguments, depth + 1));
                    let values = values.collect::<Option<_>>()?;
                    (used.whole, self.body(used, values, depth + 1)?)
                }
                (None, None) => continue,
            };
            if replaced == code.span {
                return Some(new);
            }
            text += text_of(sources, Span { start: rest.start, end: replaced.start });
            rest.start = replaced.end;
            append(&mut text, &new, text_of(sources, rest));
            if text.len() > MAX_BYTES {
                return None;
            }
        }
        text += text_of(sources, rest);
        Some(Written { text, has_operator: code.has_operator })
    }
}

/// Adds `new` to `text`, in parentheses if an operator there or in what comes `after` could take a
/// part of it.
fn append(text: &mut String, new: &Written, after: &str) {
    let before = text.trim_end();
    let follows_no_operator =
        before.is_empty() || before.ends_with(['(', '[', '{', ',', ';']) || before.ends_with(" =");
    let after = after.trim_start();
    let precedes_no_operator = after.is_empty() || after.starts_with([')', ']', '}', ',', ';']);

    let line = text.rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    let indented = new.text.replace('\n', &format!("\n{indent}"));
    if new.has_operator && !(follows_no_operator && precedes_no_operator) {
        *text += &format!("({indented})");
    } else {
        *text += &indented;
    }
}
