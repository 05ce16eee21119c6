//! The syntax tree that keeps every byte of a file: its spaces, its comments and its mistakes.
//!
//! The parser that makes the [`Ast`] can also note a [`Node`] for each rule that it completes. The
//! tree is those nodes over a row of leaves, and its shape is given by which spans lie in which:
//!
//! ```text
//! nodes    ├───────── Item ─────────┤
//!                     ├── Chain ──┤
//! leaves   def ␣ x ␣ = ␣ 1 ␣ + ␣ 2 ; ␣ # three
//! ```
//!
//! A compilation notes no nodes, and so pays nothing for this.

use std::cmp::Reverse;
use std::iter::{self, Peekable};
use std::ops::Range;

use super::cursor::{Cursor, Input};
use super::item::items;
use super::lexer::Lexer;
use super::node::{Node, NodeKind};
use super::parser::Parser;
use super::return_word::{RETURN, ReturnWord, declares_return};
use super::token::Token;
use super::tree::Ast;
use crate::source::{Diagnostics, File};

/// A piece of text that has no parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub kind: LeafKind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeafKind {
    Token(Token),
    /// From a `#` to just before the end of its line.
    Comment,
    /// A run of spaces and line ends.
    Space,
}

/// The leaves of any text, in order. Together they are the text.
pub fn leaves(text: &str) -> impl Iterator<Item = Leaf> {
    let mut tokens = Lexer::new(text).peekable();
    let mut start = 0;
    iter::from_fn(move || {
        let leaf = next_leaf(text, start, &mut tokens)?;
        start = leaf.range.end;
        Some(leaf)
    })
}

fn next_leaf(text: &str, start: usize, tokens: &mut Peekable<Lexer>) -> Option<Leaf> {
    if let Some((token, range)) = tokens.next_if(|(_, range)| range.start == start) {
        return Some(Leaf { kind: LeafKind::Token(token), range });
    }
    let skipped = &text[start..tokens.peek().map_or(text.len(), |(_, range)| range.start)];
    let (kind, ended_by) = match skipped.chars().next()? {
        '#' => (LeafKind::Comment, '\n'),
        _ => (LeafKind::Space, '#'),
    };
    let length = skipped.find(ended_by).unwrap_or(skipped.len());
    Some(Leaf { kind, range: start..start + length })
}

/// A file as it was written.
pub struct SyntaxTree<'a> {
    pub file: &'a File,
    /// The syntax errors, and the parser's warnings.
    pub diagnostics: Diagnostics,
    /// In the order in which they start. Of two that start together, the outer one is first.
    nodes: Vec<Node>,
}

/// What a walk through a tree meets.
#[derive(Debug)]
pub enum Step {
    Enter(NodeKind),
    Leaf(Leaf),
    /// The end of the node that was entered last and has not been left.
    Leave,
}

impl<'a> SyntaxTree<'a> {
    /// The tree of a file, read without the files that it uses.
    pub fn parse(file: &'a File) -> Self {
        if declares_return(file) {
            return Self::parse_with(file, ReturnWord::Name);
        }
        let tree = Self::parse_with(file, ReturnWord::Keyword);
        if !tree.diagnostics.has_errors() || !file.text.contains(RETURN) {
            return tree;
        }
        // Another file of the program may declare a `return`.
        let other = Self::parse_with(file, ReturnWord::Name);
        if other.diagnostics.has_errors() { tree } else { other }
    }

    fn parse_with(file: &'a File, return_word: ReturnWord) -> Self {
        let mut ast = Ast::default();
        let mut diagnostics = Diagnostics::default();
        let cursor = Cursor::new(file, Input::File);
        let mut parser = Parser::new(cursor, return_word, &mut ast, &mut diagnostics);
        parser.nodes = Some(Vec::new());
        items(&mut parser);
        let mut nodes = parser.nodes.unwrap_or_default();
        // A node is noted after those inside it, which may have the same span.
        nodes.reverse();
        nodes.sort_by_key(|node| (node.span.start, Reverse(node.span.end)));
        Self { file, diagnostics, nodes }
    }

    /// Every node and leaf, in the order of the text. It takes no stack, however deep the tree is.
    pub fn walk(&self) -> impl Iterator<Item = Step> {
        let mut leaves = leaves(&self.file.text);
        let mut nodes = self.nodes.iter().peekable();
        let mut open_ends = Vec::new();
        let mut offset = 0;
        iter::from_fn(move || {
            if open_ends.pop_if(|end| *end <= offset).is_some() {
                return Some(Step::Leave);
            }
            if let Some(node) = nodes.next_if(|node| self.file.range(node.span).start <= offset) {
                open_ends.push(self.file.range(node.span).end);
                return Some(Step::Enter(node.kind));
            }
            let leaf = leaves.next()?;
            offset = leaf.range.end;
            Some(Step::Leaf(leaf))
        })
    }
}

#[cfg(test)]
mod tests;
