//! What looks like a name or a call, but is built in.

use std::sync::Arc;

use super::parser::Parser;
use crate::c::parse::typing::{Name, Result};
use crate::c::tree::{Definition, ExpressionId, ExpressionKind, Meaning};
use crate::c::types::Integer;
use crate::kernel::{Format, HostCall, HostFunction, UnaryOp};

impl Parser<'_> {
    /// What `name` means. If that is something built in, its arguments are taken too.
    pub(super) fn name_or_builtin(&mut self, name: Name) -> Result<ExpressionId> {
        let meaning = self.typer.scopes.meaning(name.text);
        if self.text() != "(" {
            return match (&**name.text, &self.function) {
                ("__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__", Some(function)) => {
                    let units: Vec<_> = function.name.text.bytes().map(i64::from).collect();
                    self.typer.string(&units, Integer::Char, name.at)
                }
                _ => self.typer.named(name),
            };
        }
        // A header may declare a built-in function, but a program's own definition hides it.
        let is_undefined = meaning.is_none_or(|meaning| match meaning {
            Meaning::Global(global, _) => {
                matches!(self.typer.tree.globals[global].definition, Definition::Missing)
            }
            _ => false,
        });
        if is_undefined && let Some(call) = self.builtin_call(name)? {
            self.typer.tree.expressions[call].tokens = self.since(name.at);
            return Ok(call);
        }
        if meaning.is_some() { self.typer.named(name) } else { self.typer.implicit_function(name) }
    }

    fn builtin_call(&mut self, name: Name) -> Result<Option<ExpressionId>> {
        if let Some(function) = self.host_function(name.text) {
            return self.host_call(function, name).map(Some);
        }
        if let Some((op, integer)) = bit_count(name.text) {
            let operand = self.in_parentheses(Self::assignment)?;
            return self.typer.count_bits(op, operand, integer, self.since(name.at)).map(Some);
        }
        let plain = name.text.strip_prefix("__builtin_").unwrap_or(name.text);
        let call = match &**name.text {
            "__builtin_offsetof" => self.in_parentheses(Self::offset_of)?,
            "__builtin_expect" => self.in_parentheses(Self::expectation)?,
            "alloca" | "__builtin_alloca" => {
                let size = self.in_parentheses(Self::assignment)?;
                self.typer.alloca(size, name.at)?
            }
            _ if plain == "va_arg" => {
                let ty = self.in_parentheses(|parser| {
                    parser.assignment()?;
                    parser.expect(",")?;
                    parser.fixed_type_name()
                })?;
                self.typer.unsupported("`va_arg`", ty, name.at)
            }
            _ if needs_native_stack(plain) => {
                self.skip_parentheses()?;
                let int = self.typer.integer(Integer::Int);
                self.typer.unsupported(&format!("`{plain}`"), int, name.at)
            }
            _ => return Ok(None),
        };
        Ok(Some(call))
    }

    /// The function of the host that the library calls `name`.
    fn host_function(&self, name: &str) -> Option<HostFunction> {
        let name = name.strip_prefix("__mass_").filter(|_| self.typer.is_library)?;
        HostFunction::all().find(|function| function.name() == name)
    }

    fn host_call(&mut self, function: HostFunction, name: Name) -> Result<ExpressionId> {
        self.expect("(")?;
        let mut call = HostCall { function, format: None };
        if function.argument_count().is_none() {
            let at = self.here();
            let format = Format::parse(&self.string_bytes()?);
            call.format = Some(Arc::new(format.map_err(|why| self.typer.error(at, why))?));
            self.comma_unless_before(")")?;
        }
        let arguments = self.arguments()?;
        self.typer.host_call(call, arguments, self.since(name.at))
    }

    /// The arguments of `__builtin_offsetof`, which yields the address of a member in a record at 0.
    fn offset_of(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        let ty = self.fixed_type_name()?;
        self.expect(",")?;
        let pointer_type = self.typer.pointer_to(ty);
        let null = self.typer.add(ExpressionKind::Number(0), pointer_type, start);
        let record = self.typer.dereference(null, start)?;
        let name = self.name()?;
        let member = self.typer.member(record, name)?;
        let part = self.suffixes(member)?;
        let address = self.typer.address_of(part, self.since(start))?;
        let size_type = self.typer.integer(Integer::UnsignedLong);
        let offset = self.typer.convert(address, size_type)?;
        Ok(match self.typer.integer_constant(offset) {
            Ok(value) => self.typer.number(value, Integer::UnsignedLong, start),
            Err(_) => offset,
        })
    }

    /// The arguments of `__builtin_expect`, which yields the first.
    fn expectation(&mut self) -> Result<ExpressionId> {
        let value = self.assignment()?;
        self.expect(",")?;
        self.assignment()?;
        let long = self.typer.integer(Integer::Long);
        self.typer.convert(value, long)
    }

    /// `_Generic(value, type: choice, default: choice)`.
    pub(super) fn generic_selection(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        self.advance();
        let choice = self.in_parentheses(Self::generic_choice)?;
        self.typer.tree.expressions[choice].tokens = self.since(start);
        Ok(choice)
    }

    fn generic_choice(&mut self) -> Result<ExpressionId> {
        let control = self.assignment()?;
        let control = self.typer.rvalue(control);
        let wanted = self.typer.type_of(control);
        let (mut chosen, mut default) = (None, None);
        while self.eat(",") {
            let ty = if self.eat("default") { None } else { Some(self.fixed_type_name()?) };
            self.expect(":")?;
            let choice = Some(self.assignment()?);
            match ty {
                None => default = choice,
                // Qualifiers are not kept, so several types may match. The first one counts.
                Some(ty) if ty == wanted => chosen = chosen.or(choice),
                Some(_) => {}
            }
        }
        chosen.or(default).ok_or_else(|| {
            let message = format!("`_Generic` has no choice for `{}`", self.typer.spell(wanted));
            self.typer.error(self.typer.tokens_of(control), message)
        })
    }
}

/// The operator and the operand's type of a function such as `__builtin_popcountll`.
fn bit_count(name: &str) -> Option<(UnaryOp, Integer)> {
    let name = name.strip_prefix("__builtin_")?;
    [UnaryOp::Popcount, UnaryOp::Ctz, UnaryOp::Clz].into_iter().find_map(|op| {
        match name.strip_prefix(op.symbol())? {
            "" => Some((op, Integer::UnsignedInt)),
            "l" | "ll" => Some((op, Integer::UnsignedLong)),
            _ => None,
        }
    })
}

/// Whether the function is unsupported, since it works on a processor's stack and registers.
fn needs_native_stack(name: &str) -> bool {
    matches!(name, "va_start" | "va_end" | "va_copy")
        || matches!(name.trim_start_matches('_'), "setjmp" | "longjmp" | "sigsetjmp" | "siglongjmp")
}
