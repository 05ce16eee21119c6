//! Prints a whole program: its declarations, and then the one expression as `main`.

use std::fmt::{self, Write};
#[cfg(feature = "debug")]
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::expression::Printer;
use super::quoted::Quoted;
use crate::kernel::declarations::{Data, OptionKind, ProgramOption};
use crate::kernel::fold::compared_with_state;
use crate::kernel::operators::Logic;
use crate::kernel::program::Kernel;
use crate::kernel::tree::{Node, NodeId};
use crate::source::MAX_SOURCE_BYTES;

/// A program as text.
pub struct Printed {
    pub text: String,
    /// For each node, where it is in `text`. The range of a node that is not printed is empty.
    #[cfg(feature = "debug")]
    pub ranges: Vec<Range<u32>>,
}

/// Prints `kernel` under the comment `about`, unless that would be longer than a source may be.
pub fn print(kernel: &Kernel, about: &str) -> Option<Printed> {
    let mut out = Printer {
        tree: &kernel.tree,
        text: String::new(),
        ranges: vec![0..0; kernel.tree.size()],
        longest: MAX_SOURCE_BYTES,
        breaks_lines: true,
    };
    print_program(kernel, about, &mut out).ok()?;
    Some(Printed {
        text: out.text,
        #[cfg(feature = "debug")]
        ranges: out.ranges,
    })
}

fn print_program(kernel: &Kernel, about: &str, out: &mut Printer) -> fmt::Result {
    for line in about.lines() {
        writeln!(out, "{}", format!("# {line}").trim_end())?;
    }
    if !about.is_empty() {
        writeln!(out)?;
    }
    let layout = kernel.layout;
    writeln!(out, "memory {};", layout.public)?;
    if layout.total > layout.public {
        writeln!(out, "private {};", layout.total - layout.public)?;
    }
    // A cell must not hide `a`, be a reserved word, or share its name with another.
    let mut taken: FxHashSet<String> = kernel.options.iter().map(|one| one.name.clone()).collect();
    taken.extend(["a", "let", "else"].map(String::from));
    for data in &kernel.data {
        let mut name = match &data.name {
            // The expansion has no modules, so `well.depth` must become one name. C allows `$` too.
            Some(name) => name.replace(|it: char| !it.is_ascii_alphanumeric(), "_"),
            None => format!("text_{}", data.address),
        };
        while taken.contains(&name) {
            name.push('_');
        }
        print_data(&name, data, out)?;
        taken.insert(name);
    }
    for option in &kernel.options {
        print_option(option, out)?;
    }
    out.write_str("start ")?;
    out.node(kernel.start, 0)?;
    out.write_str(";\n\nmain {\n    ")?;
    print_conjuncts(kernel, out)?;
    out.write_str("\n}\n")
}

fn print_data(name: &str, data: &Data, out: &mut Printer) -> fmt::Result {
    write!(out, "cell {name}")?;
    if let Some(length) = data.length {
        write!(out, "[{length}]")?;
    }
    write!(out, " @ {}", data.address)?;
    match &data.first_values[..] {
        [] => {}
        [value] if data.length.is_none() => write!(out, " = {value}")?,
        values if let Some(text) = as_string(values) => write!(out, " = {}", Quoted(&text))?,
        values => write!(out, " = {values:?}")?,
    }
    out.write_str(";\n")
}

/// The bytes of the string literal that would have these cells, if there is one.
fn as_string(cells: &[i64]) -> Option<Vec<u8>> {
    let bytes = cells.strip_suffix(&[0])?;
    bytes.iter().map(|&cell| u8::try_from(cell).ok().filter(|&byte| byte != 0)).collect()
}

fn print_option(option: &ProgramOption, out: &mut Printer) -> fmt::Result {
    let ProgramOption { name, address, .. } = option;
    match &option.kind {
        OptionKind::Switch => write!(out, "option {name} @ {address}")?,
        OptionKind::Number { low, high, default } => {
            write!(out, "option {name} @ {address} in {low}..{high} = {default}")?;
        }
        OptionKind::Choice { choices, default } => {
            let quoted: Vec<String> =
                choices.iter().map(|choice| Quoted(choice.as_bytes()).to_string()).collect();
            write!(out, "option {name} @ {address} in [{}]", quoted.join(", "))?;
            if let Some(index) = *default {
                write!(out, " = {}", quoted[index])?;
            }
        }
        OptionKind::Text { capacity, default } => {
            write!(out, "option {name}[{capacity}] @ {address} = {}", Quoted(default))?;
        }
    }
    writeln!(out, ": {};", Quoted(option.help.as_bytes()))
}

/// Prints the one expression, with a paragraph for each conjunct.
fn print_conjuncts(kernel: &Kernel, out: &mut Printer) -> fmt::Result {
    let Node::Logic(Logic::And, conjuncts) = &kernel.tree[kernel.root] else {
        return out.node(kernel.root, 1);
    };
    for (position, &conjunct) in conjuncts.iter().enumerate() {
        if position > 0 {
            out.write_str(" &&\n\n    ")?;
        }
        if let Some(name) = state_name(kernel, conjunct) {
            write!(out, "# {name}\n    ")?;
        }
        out.operand(kernel.root, position, conjunct, 1)?;
    }
    Ok(())
}

/// The name of the state whose guard begins `conjunct`.
fn state_name(kernel: &Kernel, conjunct: NodeId) -> Option<&str> {
    let guard = kernel.tree[conjunct].operands().next()?;
    let test = compared_with_state(&kernel.tree, guard).filter(|test| test.truth_elsewhere)?;
    kernel.names.state(test.state)?.name.as_deref()
}
