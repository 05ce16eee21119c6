//! The text of a tree. Function number n is called `sn`, and macro number n is called `mn`.

use std::fmt::{self, Display, Formatter};

use super::tree::{
    ACTION, ARRAYS, Array, Binding, CELLS, Cell, Expression, MEMORY, Macro, Module, Range, State,
    Statement, TABLE_LENGTH,
};
use crate::generate::literal;

/// The expander numbers states from 1000, and the model writes no numbers of its own.
const UNDECLARED_STATE: i64 = 7;

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Display for Module {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let values = list(self.first_values.iter().map(|&value| literal(value)));
        writeln!(out, "memory {MEMORY};\nstart s0;\ncell everything[] @ 0 = [{values}];")?;
        for Cell { name, address } in CELLS {
            writeln!(out, "cell {name} @ {address};")?;
        }
        for Array { name, address, length } in ARRAYS {
            writeln!(out, "cell {name}[{length}] @ {address};")?;
        }
        if let Some(table) = self.table {
            let entries = table.map(State::Function);
            writeln!(out, "cell table[] = [{}], hook = {};", list(&entries), entries[0])?;
        }
        for (n, Macro { parameters, body }) in self.macros.iter().enumerate() {
            writeln!(out, "def m{n}({}) = {body};", list(parameters))?;
        }
        for (n, function) in self.functions.iter().enumerate() {
            let action = function.takes_action.then_some(ACTION);
            let parameters = list(action.iter().chain(&function.parameters));
            let result = function.result.map(|name| format!(" -> {name}")).unwrap_or_default();
            writeln!(out, "do s{n}({parameters}){result} {{ {} }}", function.body)?;
        }
        if let Some(main) = &self.main {
            writeln!(out, "main {{ {main} }}")?;
        }
        Ok(())
    }
}

impl Display for Expression {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{}", literal(*number)),
            Self::Name(name) => write!(out, "{name}"),
            Self::Element(array, index) => write!(out, "{}[{index}]", array.name),
            Self::Raw(address) => write!(out, "R({address})"),
            Self::Not(operand) => write!(out, "!{operand}"),
            Self::Binary(left, operator, right) => write!(out, "({left} {operator} {right})"),
            Self::Assign(place, operator, value) => write!(out, "({place} {operator}= {value})"),
            Self::Block(statements, last) => {
                let mut lines: String = statements.iter().map(|it| format!("\n{it};")).collect();
                if let Some(last) = last {
                    lines += &format!("\n{last}");
                }
                write!(out, "{{{}\n}}", lines.replace('\n', "\n    "))
            }
            Self::Call { function, action, arguments } => {
                let action = action.iter().map(State::to_string);
                let arguments = arguments.iter().map(Self::to_string);
                write!(out, "s{function}({})", list(action.chain(arguments)))
            }
            Self::CallState(state) => write!(out, "f({state})"),
            Self::Nested(body) => write!(out, "f(state({body}))"),
            Self::WithHook(state, body) => {
                write!(out, "{{ let unhooked = hook; hook = {state}; {body}; hook = unhooked; }}")
            }
            Self::IsRunning(function) => write!(out, "(a == s{function})"),
            Self::Expand(n, arguments) => write!(out, "m{n}({})", list(arguments)),
            Self::Prelude(name, arguments) => write!(out, "{name}({})", list(arguments)),
            Self::Range(range) => {
                let Range { macro_name, counter, from, to, body } = &**range;
                write!(out, "{macro_name}({counter}, {from}, {to}, {body})")
            }
            Self::Print(value) => write!(out, "print(\"%d \", {value})"),
        }
    }
}

impl Display for State {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Function(n) => write!(out, "s{n}"),
            Self::Either(test, [x, y]) => write!(out, "s{x} + !{test} * (s{y} - s{x})"),
            Self::Table(index) => write!(out, "table[{index} & {}]", TABLE_LENGTH - 1),
            Self::Hook => write!(out, "hook"),
            Self::Local(name) => write!(out, "{name}"),
            Self::Callback(body) => write!(out, "state({body})"),
            Self::Running => write!(out, "a"),
            Self::Undeclared => write!(out, "{UNDECLARED_STATE}"),
        }
    }
}

impl Display for Statement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Let(bindings) => write!(out, "let {}", list(bindings)),
            Self::LetState(name, state) => write!(out, "let {name} = {state}"),
            Self::Discard(expression) => write!(out, "{expression}"),
        }
    }
}

impl Display for Binding {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} = {}", self.name, self.value)
    }
}
