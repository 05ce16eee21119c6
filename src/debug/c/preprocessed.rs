//! The preprocessed text, laid out for reading.
//!
//! The preprocessor keeps no lines, and one use of a macro may make a page of tokens. So the layout
//! comes from the tokens alone. A stretch that fits on its line stays there. One that does not is
//! cut after its weakest separators outside any brackets, and each piece is laid out in the same
//! way. A piece without separators breaks inside the brackets that are too long:
//!
//! ```text
//! return (a - 1 || f(2)) &&
//!   (
//!     a - 2 ||
//!     printf("a text that is too long to share a line with the guard") < 0
//!   );
//! ```

use std::ops::Range;

use super::spacing::{has_space_before, is_prefix};
use crate::c::token::{Token, TokenKind, TokenRange};
use crate::source::with_stack;

/// The columns that a line may fill, unless one token is longer.
const WIDTH: usize = 66;
const INDENT: usize = 2;
/// Deeper brackets are not indented further.
const MAX_INDENT: usize = 32;
/// What a long expression is cut after, from the weakest to the strongest.
const SEPARATORS: [&[&str]; 8] = [
    &[","],
    &["?", ":"],
    &["||"],
    &["&&"],
    &["|", "^", "&"],
    &["==", "!=", "<", ">", "<=", ">="],
    &["+", "-"],
    &["*", "/", "%"],
];

/// The text, and where each token is in it.
pub struct Preprocessed {
    pub text: String,
    /// For each token of the program, its bytes. They are none if it is left out.
    places: Vec<Range<usize>>,
}

impl Preprocessed {
    /// Lays out those of `all` the tokens that are wanted.
    pub fn new(all: &[Token], is_wanted: impl Fn(&Token) -> bool) -> Self {
        let is_shown = |token: &Token| token.kind != TokenKind::End && is_wanted(token);
        let indexes: Vec<usize> = (0..all.len()).filter(|&index| is_shown(&all[index])).collect();
        let tokens: Vec<Token> = indexes.iter().map(|&index| all[index].clone()).collect();
        let mut layout = Layout::new(&tokens);
        layout.write_statements(0..tokens.len(), 0);

        let mut places = vec![0..0; all.len()];
        for (index, place) in indexes.into_iter().zip(layout.places) {
            places[index] = place;
        }
        Self { text: layout.text + "\n", places }
    }

    pub fn bytes_of(&self, tokens: TokenRange) -> Option<Range<usize>> {
        let first = &self.places[tokens.first as usize];
        let last = &self.places[tokens.last as usize];
        (!first.is_empty() && first.start < last.end).then_some(first.start..last.end)
    }
}

/// A text that is being laid out.
struct Layout<'a> {
    tokens: &'a [Token],
    /// For each token that opens a bracket, the one that closes it. Any other has its own index.
    closers: Vec<usize>,
    /// For each token and for the end, the columns that all before it would take on one line.
    columns_before: Vec<usize>,
    /// The same for the number of `;`.
    semicolons_before: Vec<usize>,
    text: String,
    /// Where the last line starts in `text`.
    line_start: usize,
    /// The indentation of the next token, if that is to start a line.
    next_line: Option<usize>,
    /// The bytes of each token that has been written.
    places: Vec<Range<usize>>,
}

impl<'a> Layout<'a> {
    fn new(tokens: &'a [Token]) -> Self {
        let mut closers: Vec<usize> = (0..tokens.len()).collect();
        let mut open = Vec::new();
        let mut columns_before = vec![0];
        let mut semicolons_before = vec![0];
        for (index, token) in tokens.iter().enumerate() {
            match &*token.text {
                "(" | "[" | "{" => open.push(index),
                ")" | "]" | "}" if let Some(opener) = open.pop() => closers[opener] = index,
                _ => {}
            }
            let columns = usize::from(has_space_before(tokens, index)) + token.text.len();
            columns_before.push(columns_before[index] + columns);
            semicolons_before.push(semicolons_before[index] + usize::from(&*token.text == ";"));
        }
        Self {
            tokens,
            closers,
            columns_before,
            semicolons_before,
            text: String::new(),
            line_start: 0,
            next_line: None,
            places: Vec::new(),
        }
    }

    /// Gives each statement or declaration its own lines.
    fn write_statements(&mut self, range: Range<usize>, indent: usize) {
        let ends = self.outermost(range.clone()).filter(|&index| self.ends_statement(index));
        for piece in pieces(range, ends.map(|index| self.closers[index]).collect()) {
            self.next_line = Some(indent);
            self.write_expression(piece.clone(), indent);
            let is_function = indent == 0 && self.text_at(piece.end - 1) == "}";
            if is_function && piece.end < self.tokens.len() {
                self.text.push('\n');
            }
        }
    }

    fn ends_statement(&self, index: usize) -> bool {
        match self.text_at(index) {
            ";" => true,
            // The braces of a record, of an initialiser or of a `do` have more after them.
            "{" => {
                let is_block = index == 0
                    || matches!(self.text_at(index - 1), ")" | ";" | ":" | "{" | "}" | "else");
                is_block && !matches!(self.text_at(self.closers[index] + 1), "else" | ";" | ",")
            }
            _ => false,
        }
    }

    fn write_expression(&mut self, range: Range<usize>, indent: usize) {
        let cuts = if self.fits(range.clone()) { Vec::new() } else { self.cuts(range.clone()) };
        if cuts.is_empty() {
            return self.write_groups(range, indent);
        }
        // The later lines of a statement, or of one piece among others, hang under its first.
        let is_all_in_brackets = range.start > 0 && self.closers[range.start - 1] == range.end;
        let later_indent = if is_all_in_brackets { indent } else { indent + INDENT };
        for (number, piece) in pieces(range, cuts).into_iter().enumerate() {
            if number == 0 {
                self.write_expression(piece, indent);
            } else {
                self.next_line = Some(later_indent);
                self.write_expression(piece, later_indent);
            }
        }
    }

    /// The weakest separators in `range` that are outside any brackets.
    fn cuts(&self, range: Range<usize>) -> Vec<usize> {
        let among = |separators: &&[&str]| -> Vec<usize> {
            let inner = self.outermost(range.clone()).filter(|&index| index + 1 < range.end);
            let infixes = inner.filter(|&index| !is_prefix(self.tokens, index));
            infixes.filter(|&index| separators.contains(&self.text_at(index))).collect()
        };
        SEPARATORS.iter().map(among).find(|cuts| !cuts.is_empty()).unwrap_or_default()
    }

    /// Writes tokens side by side, and breaks only inside brackets.
    fn write_groups(&mut self, range: Range<usize>, indent: usize) {
        for opener in self.outermost(range).collect::<Vec<_>>() {
            let closer = self.closers[opener];
            let is_block = self.text_at(opener) == "{" && self.has_semicolon(opener..closer);
            if closer <= opener + 1 || !is_block && self.fits(opener..closer + 1) {
                for index in opener..=closer {
                    self.write_token(index);
                }
                continue;
            }
            if !is_block && self.columns(opener..closer + 1) + indent + INDENT <= WIDTH / 2 {
                // Brackets that hold so little go to the next line as they are.
                self.next_line = Some(indent + INDENT);
                with_stack(|| self.write_groups(opener..closer + 1, indent));
                continue;
            }
            self.write_token(opener);
            let inner_indent = (indent + INDENT).min(MAX_INDENT);
            with_stack(|| self.write_inside(opener + 1..closer, inner_indent));
            self.next_line = Some(indent);
            self.write_token(closer);
        }
    }

    fn write_inside(&mut self, range: Range<usize>, indent: usize) {
        let is_list = self.text_at(range.start - 1) == "{" && !self.has_semicolon(range.clone());
        if !is_list {
            return self.write_statements(range, indent);
        }
        // The items of an initialiser fill their lines.
        self.next_line = Some(indent);
        let commas = self.outermost(range.clone()).filter(|&index| self.text_at(index) == ",");
        for item in pieces(range, commas.collect()) {
            if !self.fits(item.clone()) {
                self.next_line = Some(indent);
            }
            self.write_expression(item, indent);
        }
    }

    fn write_token(&mut self, index: usize) {
        if let Some(indent) = self.next_line.take() {
            if index > 0 {
                self.text.push('\n');
            }
            self.line_start = self.text.len();
            self.text += &" ".repeat(indent);
        } else if has_space_before(self.tokens, index) {
            self.text.push(' ');
        }
        let start = self.text.len();
        self.text += &self.tokens[index].text;
        self.places.push(start..self.text.len());
    }

    /// The tokens of `range` that are outside its brackets. An opener stands for its whole group.
    fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| self.closers.get(index).map(|closer| closer + 1);
        std::iter::successors(Some(range.start), next).take_while(move |&index| index < range.end)
    }

    fn fits(&self, range: Range<usize>) -> bool {
        let column = self.next_line.unwrap_or(self.text.len() - self.line_start);
        column + self.columns(range) <= WIDTH
    }

    fn columns(&self, range: Range<usize>) -> usize {
        self.columns_before[range.end] - self.columns_before[range.start]
    }

    fn has_semicolon(&self, range: Range<usize>) -> bool {
        self.semicolons_before[range.end] > self.semicolons_before[range.start]
    }

    fn text_at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }
}

/// `range`, cut after each of the tokens at `cuts`.
fn pieces(range: Range<usize>, cuts: Vec<usize>) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = range.start;
    for end in cuts.into_iter().map(|cut| cut + 1).chain([range.end]) {
        if start < end {
            pieces.push(start..end);
        }
        start = end;
    }
    pieces
}
