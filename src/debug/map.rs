//! A program at a glance: what lies where in its MASS, its states, and the calls between them.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use super::names::{Line, Region, RegionKind, Symbols};
use super::table::Align::{Left, Right};
use super::table::write_table;
use crate::fast::flow::{Block, Callee, Op, Slot, StateId, Terminator, Value};
use crate::kernel::{Layout, OptionKind, Owner, StateNumber};
use crate::source::{Span, printable};

/// Of first values, of the callees of a state and of a comment, only so much is shown.
const MOST_VALUES: usize = 6;
const MOST_CHARACTERS: usize = 24;
const MOST_CALLEES: usize = 12;
const MOST_COMMENT_LINES: usize = 20;
/// A longer line was not written for people, and is not searched for a comment.
const LONGEST_LINE: usize = 1000;

/// A node of the call graph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Start,
    State(StateNumber),
    /// What `main` does for the numbers that it does not mention.
    Others,
    /// A number that is known only at run time.
    Computed,
}

/// A callee, and whether the call is a tail call.
type Edge = (Node, bool);

pub fn write_map(symbols: &Symbols, out: &mut dyn Write) -> io::Result<()> {
    let Layout { public, total } = symbols.image.flow.layout;
    writeln!(out, "MASS: {total} cells, {} of them private\n", total - public)?;
    let titles = ["name", "first value", "where", "comment"].map(|title| (title, Left));
    let [name, first, at, comment] = titles;
    let columns = [("address", Right), ("cells", Right), name, first, at, comment];
    write_table(out, columns, &cell_rows(symbols))?;

    writeln!(out, "\nStates\n")?;
    let rows: Vec<_> =
        call_graph(symbols).iter().map(|(node, edges)| state_row(symbols, *node, edges)).collect();
    let [name, at, calls, comment] = ["name", "where", "calls", "comment"].map(|it| (it, Left));
    write_table(out, [("state", Right), name, at, calls, comment], &rows)
}

/// The calls between states, for Graphviz. Tail calls are dashed.
pub fn write_dot(symbols: &Symbols, out: &mut dyn Write) -> io::Result<()> {
    let quoted = |text: &str| {
        format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"))
    };
    let title = symbols.image.sources.main_file().map(|main| printable(&main.name));
    writeln!(out, "digraph {} {{", quoted(&title.unwrap_or_default()))?;
    writeln!(out, "  rankdir=LR;\n  node [shape=box, style=rounded];")?;
    let graph = call_graph(symbols);
    let mut nodes: BTreeSet<_> = graph.iter().map(|(node, _)| *node).collect();
    nodes.extend(graph.iter().flat_map(|(_, edges)| edges).map(|(callee, _)| callee));
    for node in nodes {
        let attributes = match node {
            Node::State(state) => {
                let label = quoted(&symbols.state(state).to_string());
                match comment(symbols, symbols.home(state)) {
                    text if text.is_empty() => format!("label={label}"),
                    text => format!("label={label}, tooltip={}", quoted(&text)),
                }
            }
            _ => "shape=plaintext".into(),
        };
        writeln!(out, "  \"{}\" [{attributes}];", node.name())?;
    }
    for (caller, edges) in graph {
        for (callee, is_tail) in edges {
            let style = if is_tail { " [style=dashed]" } else { "" };
            writeln!(out, "  \"{}\" -> \"{}\"{style};", caller.name(), callee.name())?;
        }
    }
    writeln!(out, "}}")
}

impl Node {
    fn name(self) -> String {
        match self {
            Self::Start => "start".into(),
            Self::State(state) => state.to_string(),
            Self::Others => "others".into(),
            Self::Computed => "computed".into(),
        }
    }
}

/// The calls as they are written, each caller once and in order.
fn call_graph(symbols: &Symbols) -> Vec<(Node, BTreeSet<Edge>)> {
    let (flow, has_main) = (&symbols.image.flow, symbols.image.kernel.names.has_main);
    let node = |id: StateId| match flow.state(id).number {
        Some(number) => Node::State(number),
        None if id == StateId::START => Node::Start,
        None => Node::Others,
    };
    let callee = |callee, block: &Block| match callee {
        Callee::State(id) => node(id),
        Callee::Computed => {
            let constant = block.ops.iter().find_map(|(op, _)| match *op {
                Op::Move { to, from: Value::Const(number) } if to == Slot::callee(flow.layout) => {
                    Some(StateNumber(number))
                }
                _ => None,
            });
            constant.map_or(Node::Computed, Node::State)
        }
    };
    let edge = |block: &Block| match block.terminator {
        Terminator::Call { callee: to, .. } => Some((callee(to, block), false)),
        Terminator::Tail { callee: to, .. } => Some((callee(to, block), true)),
        _ => None,
    };
    let edges = |id| flow.state(id).plain.blocks.iter().filter_map(edge).collect::<BTreeSet<_>>();
    // Without `main` a number may be compared with `a` and yet be no state.
    let exists = |(node, edges): &(Node, BTreeSet<Edge>)| match *node {
        Node::State(state) => has_main || symbols.image.kernel.names.state(state).is_some(),
        _ => has_main || !edges.is_empty(),
    };
    let ids = (0..flow.states.len() as u32).map(StateId);
    let mut graph: Vec<_> = ids.map(|id| (node(id), edges(id))).filter(exists).collect();
    graph.sort_unstable_by_key(|(node, _)| *node);
    graph
}

fn state_row(symbols: &Symbols, node: Node, edges: &BTreeSet<Edge>) -> [String; 5] {
    let mut callees: Vec<_> = edges.iter().map(|(callee, _)| callee.name()).collect();
    callees.dedup();
    let (name, home) = match node {
        Node::State(state) => (symbols.state(state).name, symbols.home(state)),
        _ => (None, Span::NOWHERE),
    };
    let (name, calls) = (name.unwrap_or_default().into(), some_of(callees, MOST_CALLEES, " "));
    [node.name(), name, place(symbols, home), calls, comment(symbols, home)]
}

fn cell_rows(symbols: &Symbols) -> Vec<[String; 6]> {
    let row = |cells: Range<u32>, [name, first, at, comment]: [String; 4]| {
        let addresses = match cells.len() {
            0 | 1 => cells.start.to_string(),
            _ => format!("{}-{}", cells.start, cells.end - 1),
        };
        [addresses, cells.len().to_string(), name, first, at, comment]
    };
    let (mut rows, mut covered) = (Vec::new(), 0);
    let mut cover = |cells: Range<u32>, rows: &mut Vec<_>| {
        if covered < cells.start {
            let mut texts = <[String; 4]>::default();
            texts[0] = "(unnamed)".into();
            rows.push(row(covered..cells.start, texts));
        }
        covered = covered.max(cells.end);
    };
    // A state's locals are one row.
    let together = |x: &Region, y: &Region| x.kind == y.kind;
    for regions in symbols.regions.chunk_by(together) {
        let cells = regions[0].cells().start..regions[regions.len() - 1].cells().end;
        cover(cells.clone(), &mut rows);
        rows.push(row(cells, describe(symbols, regions)));
    }
    let total = symbols.image.flow.layout.total;
    cover(total..total, &mut rows);
    rows
}

/// The name, the first value, the place and the comment.
fn describe(symbols: &Symbols, regions: &[Region]) -> [String; 4] {
    let (region, kernel) = (&regions[0], &symbols.image.kernel);
    let name = match (&region.name, region.length) {
        (None, _) => "(string)".into(),
        (Some(name), None) => name.clone(),
        (Some(name), Some(length)) => format!("{name}[{length}]"),
    };
    let at = place(symbols, region.span);
    match region.kind {
        RegionKind::Data(index) => {
            let first = first_values(&kernel.data[index].first_values, region.name.is_none());
            // The comment beside a string is about the code that uses it.
            let comment = region.name.as_ref().map(|_| comment(symbols, region.span));
            [name, first, at, comment.unwrap_or_default()]
        }
        RegionKind::Option(index) => {
            let option = &kernel.options[index];
            let default = match &option.kind {
                OptionKind::Switch => "0".into(),
                OptionKind::Number { default, .. } => default.to_string(),
                OptionKind::Choice { default, .. } => {
                    default.map_or(-1, |it| it as i64).to_string()
                }
                OptionKind::Text { default, .. } => string(default),
            };
            [name, default, at, format!("--{}: {}", option.flag(), printable(&option.help))]
        }
        RegionKind::Local(owner) => {
            let (owner, at) = match owner {
                Owner::Do(state) => {
                    (symbols.state(state).to_string(), place(symbols, symbols.home(state)))
                }
                Owner::Main => ("main".into(), at),
                Owner::Start => ("start".into(), at),
            };
            let names: Vec<_> =
                regions.iter().map(|it| it.name.as_deref().unwrap_or("_")).collect();
            [format!("locals of {owner}"), String::new(), at, names.join(" ")]
        }
    }
}

fn first_values(values: &[i64], is_string: bool) -> String {
    let is_text = |text: &[i64]| text.len() > 1 && text.iter().all(|it| (32..127).contains(it));
    match values {
        [text @ .., 0] if is_string || is_text(text) => {
            string(&text.iter().map(|&cell| cell as u8).collect::<Vec<_>>())
        }
        _ => some_of(values.iter().map(i64::to_string), MOST_VALUES, ", "),
    }
}

fn string(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let more = if text.chars().nth(MOST_CHARACTERS).is_some() { "..." } else { "" };
    format!("\"{}\"{more}", printable(&format!("{text:.MOST_CHARACTERS$}")))
}

fn some_of(items: impl IntoIterator<Item = String>, most: usize, separator: &str) -> String {
    let mut shown: Vec<_> = items.into_iter().take(most + 1).collect();
    shown.iter_mut().skip(most).for_each(|extra| *extra = "...".into());
    shown.join(separator)
}

fn place(symbols: &Symbols, span: Span) -> String {
    symbols.line(span).map(|line| line.to_string()).unwrap_or_default()
}

/// The comment at the end of the line, or else the first sentence of the one just above it.
fn comment(symbols: &Symbols, span: Span) -> String {
    let Some(Line { file, number, .. }) = symbols.line(span) else { return String::new() };
    let line =
        |number| Some(&file.text[file.line_range(number)]).filter(|it| it.len() <= LONGEST_LINE);
    let text = line(number).and_then(trailing_comment).map(str::to_owned).unwrap_or_else(|| {
        let above = (1..number).rev().take(MOST_COMMENT_LINES);
        let comments = above.map_while(|number| line(number)?.trim_start().strip_prefix('#'));
        let mut lines: Vec<_> = comments.filter(|it| !it.starts_with('!')).map(str::trim).collect();
        lines.reverse();
        let text = lines.join(" ");
        text.split_inclusive(". ").next().unwrap_or_default().to_owned()
    });
    printable(text.replace('\t', " ").trim())
}

/// What follows the first `#` that is in no string and no character.
fn trailing_comment(line: &str) -> Option<&str> {
    let (mut characters, mut quote) = (line.chars(), None);
    loop {
        match (characters.next()?, quote) {
            ('#', None) => return Some(characters.as_str()),
            (opening @ ('"' | '\''), None) => quote = Some(opening),
            ('\\', Some(_)) => _ = characters.next(),
            (closing, Some(opening)) if closing == opening => quote = None,
            _ => {}
        }
    }
}
