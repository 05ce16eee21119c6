//! The call graph in the language of Graphviz.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::declaration::comment;
use super::states::shown_callers;
use crate::debug::call_graph::Vertex;
use crate::debug::names::Symbols;
use crate::source::printable;

/// Writes the calls between states. Tail calls are dashed.
pub fn write_dot(symbols: &Symbols, out: &mut dyn Write) -> io::Result<()> {
    let title = symbols.image.sources.main_file().map(|file| printable(&file.name));
    writeln!(out, "digraph {} {{", quoted(&title.unwrap_or_default()))?;
    writeln!(out, "  rankdir=LR;")?;
    writeln!(out, "  node [shape=box, style=rounded];")?;

    let callers = shown_callers(symbols);
    let mut vertices = BTreeSet::new();
    for caller in &callers {
        vertices.insert(caller.vertex);
        vertices.extend(caller.calls.iter().map(|call| call.callee));
    }
    for vertex in vertices {
        writeln!(out, "  \"{vertex}\" [{}];", attributes(symbols, vertex))?;
    }
    for caller in &callers {
        for call in &caller.calls {
            let style = if call.is_tail { " [style=dashed]" } else { "" };
            writeln!(out, "  \"{}\" -> \"{}\"{style};", caller.vertex, call.callee)?;
        }
    }
    writeln!(out, "}}")
}

fn attributes(symbols: &Symbols, vertex: Vertex) -> String {
    let Vertex::State(number) = vertex else { return "shape=plaintext".into() };
    let label = quoted(&symbols.state(number).to_string());
    let comment = comment(symbols, symbols.definition_of(number));
    if comment.is_empty() {
        format!("label={label}")
    } else {
        format!("label={label}, tooltip={}", quoted(&comment))
    }
}

/// `text` as a string of Graphviz, which would otherwise read `&` as the start of an HTML entity.
fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{escaped}\"")
}
