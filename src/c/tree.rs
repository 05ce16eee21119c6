//! The typed tree: a whole C program, with every name resolved and every conversion written out.
//!
//! With `char *p; int i;`, the expression `p[i] + 1` is
//!
//! ```text
//! Binary(Add)                       int
//! ├─ Cast                           int
//! │  └─ Dereference                 char
//! │     └─ Binary(Add)              char *
//! │        ├─ Local(p)              char *
//! │        └─ Cast ─ Local(i)       long
//! └─ Number(1)                      int
//! ```
//!
//! An expression that names an object is a *place*. It stands for the object's value wherever it
//! is not the target of an assignment, the record of a member or the operand of `AddressOf`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::arena::{Arena, Id};
use super::preprocess::Macros;
use super::token::{Token, TokenRange};
use super::types::{BitField, Signature, Type, TypeId, Types};
use crate::kernel::{BinaryOp, HostCall, Logic, UnaryOp};
use crate::source::Diagnostic;

pub type GlobalId = Id<Global>;
pub type LocalId = Id<Local>;
pub type LabelId = Id<Label>;
pub type StatementId = Id<Statement>;
pub type ExpressionId = Id<Expression>;

/// All the translation units of a program, and those of the library that it needs.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub tokens: Vec<Token>,
    /// The macros that are defined at the end of the main file, for expressions in the debugger.
    pub macros: Macros,
    pub types: Types,
    pub globals: Arena<Global>,
    pub locals: Arena<Local>,
    pub labels: Arena<Label>,
    pub statements: Arena<Statement>,
    pub expressions: Arena<Expression>,
    /// What each declaration of the program made a name mean. Those of the library are left out.
    pub bindings: Vec<Binding>,
    /// For each type of a variable-length array, the local that holds its size in bytes.
    pub array_sizes: FxHashMap<TypeId, LocalId>,
}

impl Tree {
    /// The global that has the definition of `global`, if any has.
    pub fn resolve(&self, global: GlobalId) -> GlobalId {
        match self.globals[global].definition {
            Definition::Linked(other) => other,
            _ => global,
        }
    }

    pub fn function(&self, global: GlobalId) -> Option<&Function> {
        match &self.globals[global].definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The type of `global`, if it is a function.
    pub fn signature(&self, global: GlobalId) -> Option<&Signature> {
        match &self.types[self.globals[global].ty] {
            Type::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// The bytes that a global takes. Values for a flexible array member add to its type's size.
    pub fn size_of_global(&self, global: GlobalId) -> u64 {
        let global = &self.globals[global];
        let declared = self.types.size(global.ty).unwrap_or(0);
        match &global.definition {
            Definition::Object(object) => declared.max(object.bytes.len() as u64),
            _ => declared,
        }
    }

    /// An error about the source at `at`.
    pub fn error(&self, at: TokenRange, message: impl Into<String>) -> Diagnostic {
        at.error(&self.tokens, message)
    }
}

/// A name, with what it means in some of the tokens.
#[derive(Clone, Debug)]
pub struct Binding {
    pub name: Arc<str>,
    pub meaning: Meaning,
    pub scope: TokenRange,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// Each unit may declare a global with a type of its own.
    Global(GlobalId, TypeId),
    Local(LocalId),
    /// The variable-length array that this local points to.
    VariableArray(LocalId),
    Enumerator(i64, TypeId),
    Typedef(TypeId),
    /// The tag of a struct, a union or an enum. Tags do not clash with other names.
    Tag(TypeId),
}

/// A function, or an object that lasts for the whole run: one of file scope, a `static` local, a
/// string literal or a compound literal of file scope.
#[derive(Clone, Debug)]
pub struct Global {
    /// A literal has none.
    pub name: Option<Arc<str>>,
    pub ty: TypeId,
    /// Its name in its definition, or else in its first declaration.
    pub declared_at: TokenRange,
    /// Whether it belongs to the built-in library, whose names never clash with the program's.
    pub is_library: bool,
    pub definition: Definition,
}

/// What a [`Global`] is.
#[derive(Clone, Debug)]
pub enum Definition {
    /// It is only declared. That is an error if code that can run uses it.
    Missing,
    /// It is only declared, and stands for this other global: one of the library's, or `main`.
    Linked(GlobalId),
    Function(Function),
    Object(Object),
}

/// The first value of an object that lasts for the whole run.
#[derive(Clone, Debug, Default)]
pub struct Object {
    /// Its bytes as far as any is given a value or an address. The rest are 0.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    /// An `Unsupported` expression in its initialiser, which is an error if the object is used.
    pub unsupported: Option<ExpressionId>,
}

/// The address of `target` is to be added to the `size` bytes at `offset` in an [`Object`].
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: u64,
    pub size: u64,
    pub target: GlobalId,
    pub written_at: TokenRange,
}

/// The definition of a function.
#[derive(Clone, Debug)]
pub struct Function {
    /// They have their declared types, so an old-style `char` parameter is a `char`.
    pub parameters: Vec<LocalId>,
    /// All its other locals, in the order of their declarations.
    pub locals: Vec<LocalId>,
    pub body: StatementId,
}

/// A parameter, an automatic variable, or an object without a name that lives in a call.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Option<Arc<str>>,
    pub ty: TypeId,
    /// From its name in its declaration to the end of its block.
    pub scope: TokenRange,
}

/// Something to jump to: a label of the source, a `case`, or where `break` or `continue` leads.
#[derive(Clone, Debug)]
pub struct Label {
    /// Only a label of the source has one.
    pub name: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub tokens: TokenRange,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// A declaration is the `Initialise` expressions of its locals.
    Expression(ExpressionId),
    /// An empty statement is an empty block. The first clause of a `for` is in a block with its loop.
    Block(Vec<StatementId>),
    If {
        test: ExpressionId,
        then: StatementId,
        otherwise: Option<StatementId>,
    },
    Loop(Loop),
    Switch(Switch),
    /// The place of a label, which is just before the statement that follows.
    Label(LabelId),
    /// `goto`, `break` or `continue`.
    Goto(LabelId),
    /// The value has the function's result type, unless that is `void`.
    Return(Option<ExpressionId>),
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub kind: LoopKind,
    pub test: Option<ExpressionId>,
    pub body: StatementId,
    pub step: Option<ExpressionId>,
    pub on_break: LabelId,
    pub on_continue: LabelId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    While,
    DoWhile,
    For,
}

#[derive(Clone, Debug)]
pub struct Switch {
    /// It is promoted, and the values of the cases are converted to its type.
    pub value: ExpressionId,
    pub cases: Vec<Case>,
    pub default: Option<LabelId>,
    pub body: StatementId,
    pub on_break: LabelId,
}

/// `case low:`, or GNU C's `case low ... high:`.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub low: i64,
    pub high: i64,
    pub label: LabelId,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub ty: TypeId,
    pub tokens: TokenRange,
}

#[derive(Clone, Debug)]
pub enum ExpressionKind {
    /// A value of the expression's type, extended to 64 bits by that type's sign.
    Number(i64),

    /// A place: a global or a function.
    Global(GlobalId),
    /// A place: a local or a parameter.
    Local(LocalId),
    /// A place: what a pointer points to.
    Dereference(ExpressionId),
    /// A place within a record, or within an array that is being initialised. The record need not
    /// be a place itself, as in `f().x`. A bit-field has the type that it was declared with.
    Member {
        record: ExpressionId,
        offset: u64,
        bits: Option<BitField>,
    },
    /// `&place`, and also what an array or a function becomes where a value is needed.
    AddressOf(ExpressionId),

    /// Converts an integer or a pointer to another, or anything to `void`.
    Cast(ExpressionId),
    /// `-` and `~` have an operand of their own type. `!` takes any integer or pointer. The counts
    /// of bits take an `unsigned long`.
    Unary(UnaryOp, ExpressionId),
    /// The operands have one type, but for a shift's count and the `long` count of bytes that is
    /// added to a pointer on its right. The left one's type says whether the operator is the
    /// unsigned one, so `Ushr` does not occur. A difference of pointers counts bytes.
    Binary(BinaryOp, ExpressionId, ExpressionId),
    /// A chain of `&&` or of `||`, with two operands or more.
    Logic(Logic, Vec<ExpressionId>),
    /// Both branches have the expression's type.
    Conditional {
        test: ExpressionId,
        then: ExpressionId,
        otherwise: ExpressionId,
    },
    /// Two operands or more. If the last is a place, so is the whole, as a compound literal is.
    Comma(Vec<ExpressionId>),

    /// The value has the target's type, which may be a record.
    Assign {
        target: ExpressionId,
        value: ExpressionId,
    },
    Update(Update),
    /// Gives a local its first value. Its type is `void`.
    Initialise(Initialise),

    /// The callee is a pointer to a function. The arguments are converted or promoted. If the
    /// result is a record, `result` is a local without a name that is to hold it.
    Call {
        callee: ExpressionId,
        arguments: Vec<ExpressionId>,
        result: Option<LocalId>,
    },
    /// The library's way to the host: `__mass_put(c)` is the kernel's `put`. All values are `long`.
    Host(HostCall, Vec<ExpressionId>),
    /// The address of `size` new bytes on the stack. For `alloca`, they are below all that the call
    /// has taken so far. A variable-length array is a pointer to such bytes.
    Allocate {
        size: ExpressionId,
        below: Below,
    },
    /// GNU C's `({ statements; value; })`.
    Statements {
        body: StatementId,
        value: Option<ExpressionId>,
    },

    /// Something such as floating point. The message is an error only in code that can run.
    Unsupported(String),
}

/// `target op= operand`, `++` and `--`.
#[derive(Clone, Copy, Debug)]
pub struct Update {
    pub target: ExpressionId,
    pub op: BinaryOp,
    /// It is converted and scaled as the right operand of `Binary` is.
    pub operand: ExpressionId,
    /// The type to which the old value is converted, and in which `op` is done.
    pub working_type: TypeId,
    pub yields_old_value: bool,
}

/// What the initialiser of a local does.
#[derive(Clone, Debug)]
pub struct Initialise {
    pub local: LocalId,
    /// Whether all its bytes become 0 first.
    pub clears: bool,
    /// An `Assign` for the local, or for each part of it that the initialiser gives.
    pub assignments: Vec<ExpressionId>,
}

/// What new bytes on the stack go just below. An array that is declared again takes its old
/// place, so a loop does not fill the stack.
#[derive(Clone, Copy, Debug)]
pub enum Below {
    /// All that is in use, as for `alloca`.
    Everything,
    /// The call's frame, as for a variable-length array with no other in scope.
    Frame,
    /// The variable-length array that this local points to, which is the latest in scope.
    Array(LocalId),
}
