//! The text of a tree. Function number n is called `sn`, and macro number n is called `mn`.

use std::fmt::{self, Display, Formatter};

use super::records::POINTER;
use super::tree::{
    ACTION, ARRAYS, Arm, Array, Binding, CELLS, Cell, Constant, Expression, HandWritten, MEMORY,
    Macro, Module, Range, State, Statement, TABLE_LENGTH, TEXT, TextField,
};
use crate::generate::literal;

/// The expander numbers states from 1000, and the model writes no numbers of its own.
const UNDECLARED_STATE: i64 = 7;

/// Loops as a user would write them: on the kernel, on `while` with a step, and on `for` with
/// something after the body, which a `continue` skips.
const OWN_LOOPS: &str = "\
def until(test, body) = f(state(!test && !body && { f(a); }));
def upto(i, from, to, body) = { let first = from, end = to; let i = first; while (i < end) { body || (i += 1) } };
def marked(i, from, to, body) = for (i, from, to) { body; sum += 1; };
";

/// A function or a macro.
pub struct Item {
    pub name: String,
    pub text: String,
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Module {
    /// The items that a program has only once.
    pub fn head(&self) -> String {
        let values = list(self.first_values.iter().map(|&value| literal(value)));
        let mut text =
            format!("memory {MEMORY};\nstart s0;\ncell everything[] @ 0 = [{values}];\n");
        if let Some(table) = self.table {
            let entries = table.map(State::Function);
            text += &format!("cell table[] = [{}], hook = {};\n", list(&entries), entries[0]);
        }
        if let Some(main) = &self.main {
            text += &format!("main {{ {main} }}\n");
        }
        text
    }

    /// The items that any number of modules may each have, with the same meaning.
    pub fn shared(&self) -> String {
        let mut text = format!("{}{OWN_LOOPS}", self.declarations);
        for Cell { name, address } in CELLS {
            text += &format!("cell {name} @ {address};\n");
        }
        for Array { name, address, length } in ARRAYS.into_iter().chain([TEXT]) {
            text += &format!("cell {name}[{length}] @ {address};\n");
        }
        text
    }

    /// The macros and the functions.
    pub fn items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        for (n, Macro { parameters, body }) in self.macros.iter().enumerate() {
            let text = format!("def m{n}({}) = {body};\n", list(parameters));
            items.push(Item { name: format!("m{n}"), text });
        }
        for (n, function) in self.functions.iter().enumerate() {
            let action = function.takes_action.then_some(ACTION);
            let parameters = list(action.iter().chain(&function.parameters));
            let result = function.result.map(|name| format!(" -> {name}")).unwrap_or_default();
            let text = format!("do s{n}({parameters}){result} {{ {} }}\n", function.body);
            items.push(Item { name: format!("s{n}"), text });
        }
        items
    }
}

impl Display for Module {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}{}", self.head(), self.shared())?;
        self.items().iter().try_for_each(|item| out.write_str(&item.text))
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
            Self::Break => write!(out, "{{ break; }}"),
            Self::Continue => write!(out, "continue"),
            Self::Return(None) => write!(out, "{{ return; }}"),
            Self::Return(Some(value)) => write!(out, "(return {value})"),
            Self::HandWritten(HandWritten { test, body, afterwards }) => {
                let afterwards =
                    afterwards.as_ref().map(|it| format!("{it}; ")).unwrap_or_default();
                write!(out, "f(state({test} && !{body} && {{ f(a); {afterwards}}}))")
            }
            Self::Match(value, arms) => write!(out, "(match ({value}) {{ {} }})", list(arms)),
            Self::CallWith(state, arguments) => write!(out, "call({state}, {})", list(arguments)),
            Self::Constant(constant) => write!(out, "{constant}"),
            Self::SizeOfPiece => write!(out, "size_of(piece)"),
            Self::Field(piece, member) => write!(out, "{piece}.{member}"),
            Self::Link(piece, pointer) => write!(out, "({piece}.next = {pointer})"),
            Self::Indexed(address, index) => write!(out, "({address})[{index}]"),
            Self::Format(fields) => {
                let format: String = fields.iter().map(TextField::to_string).collect();
                let values = list(fields.iter().map(|field| &field.value));
                write!(out, "format({}, \"{format}\", {values})", TEXT.name)
            }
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
            Self::LetPointer(pointer) => write!(out, "let {POINTER}: &piece = {pointer}"),
            Self::Discard(expression) => write!(out, "{expression}"),
        }
    }
}

impl Display for Binding {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} = {}", self.name, self.value)
    }
}

impl Display for Arm {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let patterns = list(self.patterns.iter().map(|pattern| match pattern {
            (low, Some(high)) => format!("{low}..{high}"),
            (only, None) => only.to_string(),
        }));
        write!(out, "{} => ({})", if patterns.is_empty() { "_" } else { &patterns }, self.body)
    }
}

impl Display for Constant {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{}", literal(*number)),
            Self::Named(n) => write!(out, "K{n}"),
        }
    }
}

/// A field as it stands in the format, without its value.
impl Display for TextField {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let width = if self.width == 0 { String::new() } else { self.width.to_string() };
        let conversion = if self.is_hexadecimal { 'x' } else { 'd' };
        write!(out, "{}%{}{width}{conversion}", self.before.replace('%', "%%"), self.flag)
    }
}
