//! Prints expressions, with as few parentheses as they need.

use std::fmt::{self, Write};
use std::ops::Range;

use super::quoted::Quoted;
use crate::kernel::operators::{Logic, UnaryOp};
use crate::kernel::tree::{Node, NodeId, Tree};
use crate::source::with_stack;

/// An `&&` or `||` of more nodes than this gets a line for each operand.
const NODES_ON_A_LINE: usize = 22;
/// Indenting further would make the text grow with the square of the nesting.
const DEEPEST_INDENT: usize = 12;

/// The text of one node on one line. If that is over `longest` bytes, it is cut and ends in `...`.
#[cfg(feature = "debug")]
pub fn print_excerpt(tree: &Tree, node: NodeId, longest: usize) -> String {
    let mut printer =
        Printer { tree, text: String::new(), ranges: Vec::new(), longest, breaks_lines: false };
    let printed = printer.node(node, 0);
    let mut text = printer.text;
    if printed.is_err() {
        text.truncate(text.floor_char_boundary(longest));
        text += "...";
    }
    text
}

/// Writing to it fails once the text is too long, which ends the printing.
pub struct Printer<'a> {
    pub tree: &'a Tree,
    pub text: String,
    /// For each node, where it is in `text`. If this is empty, no ranges are noted.
    pub ranges: Vec<Range<u32>>,
    /// The most bytes that `text` may have.
    pub longest: usize,
    /// Whether a long `&&` or `||` gets a line for each operand.
    pub breaks_lines: bool,
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.push_str(text);
        if self.text.len() > self.longest { Err(fmt::Error) } else { Ok(()) }
    }
}

impl Printer<'_> {
    /// Prints `id`, which starts on a line that is indented by `indent` levels.
    pub fn node(&mut self, id: NodeId, indent: usize) -> fmt::Result {
        let start = self.text.len();
        with_stack(|| self.node_text(id, indent))?;
        self.note_range(id, start);
        Ok(())
    }

    /// Prints the operand of `operator` at `position`, in parentheses if it needs them.
    pub fn operand(
        &mut self,
        operator: NodeId,
        position: usize,
        id: NodeId,
        indent: usize,
    ) -> fmt::Result {
        if !self.tree[operator].parenthesises(&self.tree[id], position == 0) {
            return self.node(id, indent);
        }
        self.write_str("(")?;
        self.node(id, indent)?;
        self.write_str(")")
    }

    /// Notes that the text from `start` on is that of `id`.
    fn note_range(&mut self, id: NodeId, start: usize) {
        if let Some(range) = self.ranges.get_mut(id.index()) {
            *range = start as u32..self.text.len() as u32;
        }
    }

    fn node_text(&mut self, id: NodeId, indent: usize) -> fmt::Result {
        let tree = self.tree;
        match &tree[id] {
            Node::Number(number @ 0..=0xffff_ffff) => write!(self, "{number}"),
            // With a minus sign it would be an operator and a number, and no longer a literal.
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
                // `--x` would get a warning, since it looks like a decrement.
                if matches!((op, &tree[*x]), (UnaryOp::Negate, Node::Unary(UnaryOp::Negate, _))) {
                    self.write_str(" ")?;
                }
                self.operand(id, 0, *x, indent)
            }
            Node::Unary(op, _) => self.call(&format!("{}(", op.symbol()), id, indent),
            Node::Host(call, arguments) => {
                let mut head = format!("{}(", call.function.name());
                if let Some(format) = &call.format {
                    let comma = if arguments.is_empty() { "" } else { ", " };
                    write!(head, "{}{comma}", Quoted(&format.text))?;
                }
                self.call(&head, id, indent)
            }
            Node::Binary(..) => self.binary_chain(id, indent),
            Node::Logic(logic, operands) => self.logic(id, *logic, operands, indent),
        }
    }

    fn logic(
        &mut self,
        id: NodeId,
        logic: Logic,
        operands: &[NodeId],
        indent: usize,
    ) -> fmt::Result {
        let deeper = (indent + 1).min(DEEPEST_INDENT);
        let separator = if self.breaks_lines && !self.fits_on_a_line(id) {
            format!("\n{}", "    ".repeat(deeper))
        } else {
            " ".into()
        };
        for (position, &operand) in operands.iter().enumerate() {
            if position > 0 {
                write!(self, "{separator}{} ", logic.symbol())?;
            }
            let continues_chain =
                matches!(self.tree[operand], Node::Logic(same, _) if same == logic);
            self.operand(id, position, operand, if continues_chain { indent } else { deeper })?;
        }
        Ok(())
    }

    /// This loops over a chain such as `x + y + z`, which may be too long to recurse over.
    fn binary_chain(&mut self, id: NodeId, indent: usize) -> fmt::Result {
        let tree = self.tree;
        let start = self.text.len();
        // The chain ends at the first left operand that needs parentheses.
        let mut outer: Option<NodeId> = None;
        let (first, links) = tree.chain(id, |link| {
            let is_bare = outer.is_none_or(|outer| !tree[outer].parenthesises(&tree[link], true));
            outer = Some(link);
            is_bare
        });
        self.operand(links[0].node, 0, first, indent)?;
        for link in links {
            write!(self, " {} ", link.op.symbol())?;
            self.operand(link.node, 1, link.right, indent)?;
            self.note_range(link.node, start);
        }
        Ok(())
    }

    /// Prints `head`, the operands of `id` with commas between them, and the closing parenthesis.
    fn call(&mut self, head: &str, id: NodeId, indent: usize) -> fmt::Result {
        self.write_str(head)?;
        for (position, argument) in self.tree[id].operands().enumerate() {
            if position > 0 {
                self.write_str(", ")?;
            }
            self.node(argument, indent)?;
        }
        self.write_str(")")
    }

    fn fits_on_a_line(&self, id: NodeId) -> bool {
        let mut nodes = vec![id];
        let mut visited = 0;
        while visited < nodes.len() && nodes.len() <= NODES_ON_A_LINE {
            nodes.extend(self.tree[nodes[visited]].operands().take(NODES_ON_A_LINE));
            visited += 1;
        }
        nodes.len() <= NODES_ON_A_LINE
    }
}
