//! Calls, and the declaration that a call of an unknown name implies.

use std::sync::Arc;

use super::declarations::StorageClass;
use super::typer::{Name, Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{Below, ExpressionId, ExpressionKind};
use crate::c::types::{Integer, Signature, Type, TypeId};
use crate::kernel::HostCall;

impl Typer<'_> {
    pub fn call(
        &mut self,
        callee: ExpressionId,
        mut arguments: Vec<ExpressionId>,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        let callee = self.rvalue(callee);
        let signature = self.signature_of(callee)?;
        if let Some(parameters) = &signature.parameters {
            self.check_argument_count(
                arguments.len(),
                parameters.len(),
                signature.is_variadic,
                at,
            )?;
        }
        let mut parameters = signature.parameters.into_iter().flatten();
        for argument in &mut arguments {
            *argument = match parameters.next() {
                Some(ty) => self.convert(*argument, ty)?,
                None => self.promote(*argument),
            };
            if let Type::Void = self.shape_of(*argument) {
                return Err(self.wrong_type(*argument, "a value"));
            }
            self.require_size(self.type_of(*argument), self.tokens_of(*argument))?;
        }
        let ty = signature.result;
        self.require_size(ty, at)?;
        let is_record = matches!(self.tree.types[ty], Type::Record(_));
        let result = is_record.then(|| self.add_local(None, ty, at));
        Ok(self.add(ExpressionKind::Call { callee, arguments, result }, ty, at))
    }

    fn signature_of(&self, callee: ExpressionId) -> Result<Signature> {
        if let Type::Pointer(target) = *self.shape_of(callee)
            && let Type::Function(signature) = &self.tree.types[target]
        {
            return Ok(signature.clone());
        }
        Err(self.wrong_type(callee, "a function"))
    }

    fn check_argument_count(
        &self,
        given: usize,
        wanted: usize,
        takes_more: bool,
        at: TokenRange,
    ) -> Result<()> {
        if given == wanted || given > wanted && takes_more {
            return Ok(());
        }
        let at_least = if takes_more { "at least " } else { "" };
        let plural = if wanted == 1 { "" } else { "s" };
        let message =
            format!("this function takes {at_least}{wanted} argument{plural}, not {given}");
        Err(self.error(at, message))
    }

    pub fn host_call(
        &mut self,
        call: HostCall,
        mut arguments: Vec<ExpressionId>,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        self.check_argument_count(arguments.len(), call.argument_count(), false, at)?;
        let long = self.integer(Integer::Long);
        for argument in &mut arguments {
            *argument = self.convert(*argument, long)?;
        }
        Ok(self.add(ExpressionKind::Host(call, arguments), long, at))
    }

    /// `alloca(size)`.
    pub fn alloca(&mut self, size: ExpressionId, at: TokenRange) -> Result<ExpressionId> {
        let size_type = self.integer(Integer::UnsignedLong);
        let size = self.convert(size, size_type)?;
        let void = self.void();
        let ty = self.pointer_to(void);
        Ok(self.add(ExpressionKind::Allocate { size, below: Below::Everything }, ty, at))
    }

    /// The function that a call of an undeclared `name` means. `__builtin_f` is `f`.
    pub fn implicit_function(&mut self, name: Name) -> Result<ExpressionId> {
        let plain = name.text.strip_prefix("__builtin_").map(Arc::from);
        let name = Name { text: plain.as_ref().unwrap_or(name.text), ..name };
        if self.scopes.meaning(name.text).is_none() {
            let result = self.implicit_result(name.text);
            let signature = Signature { result, parameters: None, is_variadic: false };
            let ty = self.function_type(signature, name.at)?;
            self.declare_linked(name, ty, Some(StorageClass::Extern))?;
        }
        self.named(name)
    }

    /// The result is an `int`, but gcc knows better for some functions, and programs rely on it.
    fn implicit_result(&mut self, name: &str) -> TypeId {
        let target = match name {
            "calloc" | "malloc" | "memchr" | "memcpy" | "memmove" | "memset" | "realloc" => {
                self.void()
            }
            "index" | "rindex" | "stpcpy" | "strcat" | "strchr" | "strcpy" | "strdup"
            | "strncat" | "strncpy" | "strndup" | "strpbrk" | "strrchr" | "strstr" => {
                self.integer(Integer::Char)
            }
            "strcspn" | "strlen" | "strspn" => return self.integer(Integer::UnsignedLong),
            "labs" | "llabs" => return self.integer(Integer::Long),
            _ => return self.integer(Integer::Int),
        };
        self.pointer_to(target)
    }
}
