//! Definitions and uses, as spans of the source. A definition is known by the span of its name.

use std::collections::{BTreeMap, BTreeSet};

use crate::source::Span;

/// What a definition defines.
#[derive(Clone, Debug)]
pub enum DefinitionKind {
    /// A `do`, with the span from that word to just before the body.
    State {
        head: Span,
    },
    Macro {
        body: Operand,
    },
    EnumConstant,
    Cell,
    Array,
    Option,
    Record,
    Field,
    /// An alias, with the name of the file that starts its module.
    Module {
        file: String,
    },
    /// A parameter of a state, or its result.
    Parameter,
    MacroParameter,
    Local,
    /// A `test`. Its title stands in for a name.
    Test {
        title: String,
    },
    /// `main { … }`, or a `do` that has only a number. What opens it stands in for a name.
    Nameless,
}

/// Something that the source defines.
#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: DefinitionKind,
    /// Its name, with the type that follows it.
    pub declarator: Span,
    /// The parameters of a macro or a state, or the fields of a record.
    pub members: Vec<Span>,
    /// The result of a state.
    pub result: Option<Span>,
}

/// What a name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// The definition whose name is here.
    Definition(Span),
    /// Something that needs no definition, such as `print` or `a`.
    BuiltIn,
    Unknown,
}

/// An argument of a macro, or its body.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub span: Span,
    /// Whether it has an operator outside all brackets, and so may need parentheses elsewhere.
    pub has_operator: bool,
}

/// A use of a macro that has parameters.
#[derive(Debug)]
pub struct MacroUse {
    pub definition: Span,
    /// From the name, or its module's, to the end of the last argument.
    pub whole: Span,
    pub arguments: Vec<Operand>,
}

/// What could be written where the probe stands.
#[derive(Debug, Default)]
pub struct Visible {
    /// The nearest come first.
    pub definitions: Vec<Span>,
    /// Whether the built-ins are visible too, as they are not after `.` or `:`.
    pub has_built_ins: bool,
}

/// All definitions and uses of a program.
#[derive(Debug, Default)]
pub struct Table {
    pub definitions: BTreeMap<Span, Definition>,
    /// Each name with what it means. The name in a definition means that definition. A name in a
    /// macro can mean several things, as `x` does in `def left(p) = p.x;`.
    pub names: BTreeSet<(Span, Target)>,
    /// By the span of the macro's name.
    pub macro_uses: BTreeMap<Span, MacroUse>,
    /// It is there if the probe is in a place where a name is looked up.
    pub visible: Option<Visible>,
}

impl Table {
    /// The names that start within `span`, in the order of the source.
    pub fn names_within(&self, span: Span) -> impl Iterator<Item = (Span, Target)> {
        let first = (Span::empty_at(span.start), Target::Definition(Span::NOWHERE));
        self.names.range(first..).copied().take_while(move |(name, _)| name.start < span.end)
    }

    /// The name that holds `offset`, or ends there.
    pub fn name_at(&self, offset: u32) -> Option<Span> {
        let after = (Span::empty_at(offset + 1), Target::Definition(Span::NOWHERE));
        let &(name, _) = self.names.range(..after).next_back()?;
        (offset <= name.end).then_some(name)
    }

    /// The definitions that the name at `name` means.
    pub fn definitions_of(&self, name: Span) -> Vec<Span> {
        let defined = self.names_within(name).filter_map(|(_, target)| match target {
            Target::Definition(definition) => Some(definition),
            Target::BuiltIn | Target::Unknown => None,
        });
        defined.collect()
    }

    /// The names that mean `definition`, its own included.
    pub fn names_of(&self, definition: Span) -> impl Iterator<Item = Span> {
        let meant = Target::Definition(definition);
        self.names.iter().filter(move |&&(_, target)| target == meant).map(|&(name, _)| name)
    }

    /// Adds a definition. A file that two modules share is met twice, and the first counts.
    pub(super) fn define(&mut self, name: Span, definition: Definition) {
        // After a syntax error, a name may be missing.
        if name.start < name.end {
            self.definitions.entry(name).or_insert(definition);
            self.note(name, Target::Definition(name));
        }
    }

    /// Notes one meaning of a name.
    pub(super) fn note(&mut self, name: Span, target: Target) {
        if name.start < name.end {
            self.names.insert((name, target));
        }
    }
}
