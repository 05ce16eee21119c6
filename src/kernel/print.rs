//! The kernel as source text, which compiles to the same kernel.

use std::fmt::{self, Write};
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{
    Data, Kernel, Logic, Node, NodeId, OptionKind, ProgramOption, UnaryOp, compared_with_state,
};
use crate::source::{MAX_SOURCE_BYTES, with_stack};

/// An `&&` or `||` of more nodes than this gets a line for each operand.
const NODES_ON_A_LINE: usize = 22;
/// Indenting further would make the text grow with the square of the nesting.
const DEEPEST_INDENT: usize = 12;

pub struct Printed {
    pub text: String,
    /// Where each node is in `text`, by its index. Empty for one that is not printed.
    pub ranges: Vec<Range<u32>>,
}

/// Prints `kernel` under the comment `about`. `None` if that would be more than a source may be.
pub fn print(kernel: &Kernel, about: &str) -> Option<Printed> {
    let out = Printed { text: String::new(), ranges: vec![0..0; kernel.tree.size()] };
    let mut printer = Printer { kernel, out };
    printer.program(about).ok().map(|()| printer.out)
}

struct Printer<'a> {
    kernel: &'a Kernel,
    out: Printed,
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.text.push_str(text);
        if self.out.text.len() > MAX_SOURCE_BYTES { Err(fmt::Error) } else { Ok(()) }
    }
}

impl Printer<'_> {
    fn program(&mut self, about: &str) -> fmt::Result {
        let Kernel { layout, data, options, start, root, .. } = self.kernel;
        for line in about.lines() {
            writeln!(self, "{}", format!("# {line}").trim_end())?;
        }
        writeln!(self, "{}memory {};", if about.is_empty() { "" } else { "\n" }, layout.public)?;
        if layout.total > layout.public {
            writeln!(self, "private {};", layout.total - layout.public)?;
        }
        // A cell must not hide `a`, nor share a name with another.
        let mut taken: FxHashSet<String> =
            options.iter().map(|option| option.name.clone()).collect();
        taken.insert("a".into());
        for data in data {
            let mut name = data.name.clone().unwrap_or_else(|| format!("text_{}", data.address));
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            self.data(&name, data)?;
        }
        options.iter().try_for_each(|option| self.option(option))?;
        self.write_str("start ")?;
        self.node(*start, 0)?;
        self.write_str(";\n\nmain {\n")?;
        self.conjuncts(*root)?;
        self.write_str("\n}\n")
    }

    fn data(&mut self, name: &str, data: &Data) -> fmt::Result {
        let length = data.length.map(|length| format!("[{length}]")).unwrap_or_default();
        write!(self, "cell {name}{length} @ {}", data.address)?;
        let as_text = |values: &[i64]| values.iter().map(|&byte| byte.try_into().ok()).collect();
        match (&data.first_values[..], data.length) {
            ([], _) => {}
            ([value], None) => write!(self, " = {value}")?,
            ([bytes @ .., 0], _)
                if let Some::<Vec<u8>>(text) = as_text(bytes)
                    && !text.contains(&0) =>
            {
                write!(self, " = {}", Quoted(&text))?;
            }
            (values, _) => write!(self, " = {values:?}")?,
        }
        self.write_str(";\n")
    }

    fn option(&mut self, option: &ProgramOption) -> fmt::Result {
        let ProgramOption { name, address, .. } = option;
        match &option.kind {
            OptionKind::Switch => write!(self, "option {name} @ {address}")?,
            OptionKind::Number { low, high, default } => {
                write!(self, "option {name} @ {address} in {low}..{high} = {default}")?;
            }
            OptionKind::Choice { choices, default } => {
                let quoted: Vec<_> =
                    choices.iter().map(|c| Quoted(c.as_bytes()).to_string()).collect();
                write!(self, "option {name} @ {address} in [{}]", quoted.join(", "))?;
                default.map_or(Ok(()), |index| write!(self, " = {}", quoted[index]))?;
            }
            OptionKind::Text { capacity, default } => {
                write!(self, "option {name}[{capacity}] @ {address} = {}", Quoted(default))?;
            }
        }
        writeln!(self, ": {};", Quoted(option.help.as_bytes()))
    }

    /// The whole expression, a conjunct to a paragraph.
    fn conjuncts(&mut self, root: NodeId) -> fmt::Result {
        let Kernel { tree, names, .. } = self.kernel;
        let Node::Logic(Logic::And, conjuncts) = &tree[root] else {
            self.write_str("    ")?;
            return self.node(root, 1);
        };
        for (position, &conjunct) in conjuncts.iter().enumerate() {
            self.write_str(if position == 0 { "    " } else { " &&\n\n    " })?;
            let guard =
                tree[conjunct].operands().next().and_then(|test| compared_with_state(tree, test));
            if let Some((number, true)) = guard
                && let Some(name) = names.state(number).and_then(|state| state.name.as_ref())
            {
                write!(self, "# {name}\n    ")?;
            }
            self.operand(root, conjunct, position == 0, 1)?;
        }
        Ok(())
    }

    fn node(&mut self, id: NodeId, indent: usize) -> fmt::Result {
        let start = self.out.text.len() as u32;
        with_stack(|| self.node_text(id, indent))?;
        self.out.ranges[id.index()] = start..self.out.text.len() as u32;
        Ok(())
    }

    fn node_text(&mut self, id: NodeId, indent: usize) -> fmt::Result {
        let tree = &self.kernel.tree;
        match &tree[id] {
            Node::Number(number @ 0..=0xffff_ffff) => write!(self, "{number}"),
            // With a minus sign it would no longer be written as a number.
            Node::Number(number) => write!(self, "{number:#x}"),
            Node::State => self.write_str("a"),
            Node::Read(_) => self.call("R(", id, indent),
            Node::Write(..) => self.call("W(", id, indent),
            Node::Call(_) => self.call("f(", id, indent),
            Node::Within(..) => self.call("within(", id, indent),
            Node::Keep { from, count, .. } => {
                self.call(&format!("keep({from}, {count}, "), id, indent)
            }
            Node::Unary(op, x) if op.is_prefix() => {
                self.write_str(op.symbol())?;
                if matches!((op, &tree[*x]), (UnaryOp::Negate, Node::Unary(UnaryOp::Negate, _))) {
                    self.write_str(" ")?;
                }
                self.operand(id, *x, true, indent)
            }
            Node::Unary(op, _) => self.call(&format!("{}(", op.symbol()), id, indent),
            Node::Host(call, arguments) => {
                let format = call.format.as_ref().map(|format| Quoted(&format.text).to_string());
                let comma = if format.is_some() && !arguments.is_empty() { ", " } else { "" };
                let head =
                    format!("{}({}{comma}", call.function.name(), format.unwrap_or_default());
                self.call(&head, id, indent)
            }
            Node::Binary(..) => self.chain(id, indent),
            Node::Logic(logic, operands) => {
                let inner = (indent + 1).min(DEEPEST_INDENT);
                let fits = self.is_small(id, &mut { NODES_ON_A_LINE });
                let space = if fits { " ".into() } else { format!("\n{}", "    ".repeat(inner)) };
                for (position, &operand) in operands.iter().enumerate() {
                    if position > 0 {
                        write!(self, "{space}{} ", logic.symbol())?;
                    }
                    let continues = matches!(&tree[operand], Node::Logic(same, _) if same == logic);
                    self.operand(
                        id,
                        operand,
                        position == 0,
                        if continues { indent } else { inner },
                    )?;
                }
                Ok(())
            }
        }
    }

    fn chain(&mut self, id: NodeId, indent: usize) -> fmt::Result {
        let tree = &self.kernel.tree;
        let start = self.out.text.len() as u32;
        let mut outer = None;
        let (first, links) = tree.chain(id, |link| {
            outer.replace(link).is_none_or(|outer| !tree[outer].parenthesises(&tree[link], true))
        });
        self.operand(links[0].node, first, true, indent)?;
        for link in links {
            write!(self, " {} ", link.op.symbol())?;
            self.operand(link.node, link.right, false, indent)?;
            self.out.ranges[link.node.index()] = start..self.out.text.len() as u32;
        }
        Ok(())
    }

    fn call(&mut self, head: &str, id: NodeId, indent: usize) -> fmt::Result {
        self.write_str(head)?;
        for (position, argument) in self.kernel.tree[id].operands().enumerate() {
            self.write_str(if position == 0 { "" } else { ", " })?;
            self.node(argument, indent)?;
        }
        self.write_str(")")
    }

    fn operand(&mut self, of: NodeId, id: NodeId, is_first: bool, indent: usize) -> fmt::Result {
        let tree = &self.kernel.tree;
        if !tree[of].parenthesises(&tree[id], is_first) {
            return self.node(id, indent);
        }
        self.write_str("(")?;
        self.node(id, indent)?;
        self.write_str(")")
    }

    fn is_small(&self, id: NodeId, nodes_left: &mut usize) -> bool {
        let Some(fewer) = nodes_left.checked_sub(1) else { return false };
        *nodes_left = fewer;
        self.kernel.tree[id].operands().all(|operand| self.is_small(operand, nodes_left))
    }
}

/// Bytes as a string literal.
struct Quoted<'a>(&'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char('"')?;
        for chunk in self.0.utf8_chunks() {
            for c in chunk.valid().chars() {
                match c {
                    '\x1b' => out.write_str("\\e")?,
                    '\'' => out.write_char(c)?,
                    _ if !c.is_ascii() && c.escape_debug().len() == 1 => out.write_char(c)?,
                    _ => write!(out, "{}", c.encode_utf8(&mut [0; 4]).as_bytes().escape_ascii())?,
                }
            }
            write!(out, "{}", chunk.invalid().escape_ascii())?;
        }
        out.write_char('"')
    }
}
