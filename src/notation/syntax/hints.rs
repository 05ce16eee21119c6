//! What the parser says when it meets the unexpected, with a guess at what was meant.

use super::parser::{Parser, Reported};
use super::token::Token;
use crate::kernel::BinaryOp;
use crate::source::Diagnostic;

pub const COUNTING_LOOP: &str = "a counting loop is `for (i, from, to) { … }`";
pub const NO_RETURN: &str = "there is no `return`: declare a result, `do name(x) -> r { r = …; }`";
pub const NO_STEPS: &str = "there is no `++` or `--`: write `x += 1` or `x -= 1`";
pub const NO_SWITCH: &str = "there is no `switch`: chain `if (…) { … } else if (…) { … }`";
const COMMENTS: &str = "a comment starts with `#`";

fn is_type_in_c(word: &str) -> bool {
    "int long short char unsigned bool void float double const static var"
        .split(' ')
        .any(|known| known == word)
}

impl Parser<'_> {
    pub fn unexpected(&mut self, expected: &str) -> Reported {
        self.error(self.mismatch(expected).maybe_hint(self.hint()))
    }

    pub fn mismatch(&self, expected: &str) -> Diagnostic {
        let message = match (self.token, self.rest().chars().next()) {
            (Token::Stray, Some('"')) => "this string does not end on its line".into(),
            (Token::Stray, Some('\'')) => "this character has no closing `'`".into(),
            (Token::Stray, Some(c @ ('“' | '”' | '„' | '‘' | '’' | '«' | '»'))) => {
                format!("`{c}` is a typographic quote; use a plain `\"` or `'`")
            }
            (Token::Stray, Some(c @ ('–' | '—' | '−'))) => {
                format!("`{c}` is a typographic dash; use a plain `-`")
            }
            (Token::Stray, Some('\0')) => "unexpected zero byte: is this file text?".into(),
            (Token::Stray, Some(c)) => format!("unexpected character `{c}` (U+{:04X})", c as u32),
            (Token::End, _) => format!("expected {expected}, found the end of the file"),
            _ => format!("expected {expected}, found `{}`", self.text()),
        };
        Diagnostic::error(self.span, message)
    }

    pub fn not_an_item(&mut self) -> Reported {
        let word = self.text();
        let hint = match self.token {
            Token::Stray | Token::Binary(BinaryOp::Div) => return self.unexpected("an item"),
            Token::Let => "outside a state, declare a variable with `cell`",
            Token::CloseBrace => "no `{` is open here",
            _ if is_type_in_c(word) => {
                "there are no types: write `cell x;`, `do name(x) -> r { … }`, \
                 and `do 1 { … }` for C's `main`"
            }
            _ => {
                "code goes in a state, `do 1 { … }`; other items are `cell`, `def`, `start`, \
                 `main`, `memory`, `option` and `use`"
            }
        };
        let error = Diagnostic::error(self.span, format!("expected an item, found `{word}`"));
        self.error(error.hint(hint))
    }

    /// What someone who writes C may have meant by the current token and the one before.
    pub fn hint(&self) -> Option<&'static str> {
        let (before, rest) = (self.text_of(self.previous_span), self.rest());
        let follows = |text: &str| self.text_so_far().ends_with(text);
        Some(match (before, self.text()) {
            _ if rest.starts_with("//") || rest.starts_with("/*") => COMMENTS,
            ("/", "/" | "*") => COMMENTS,
            _ if rest.starts_with("++") || follows("--") => NO_STEPS,
            ("+", "+") => NO_STEPS,
            (_, "+") => "there is no `+` in front of a number",
            (_, "*") => "the cell at an address is `R(address)`",
            ("return", _) => NO_RETURN,
            ("case" | "default", _) => NO_SWITCH,
            ("goto", _) => "there is no `goto`: call a state as the last thing that another does",
            _ if is_type_in_c(before) => {
                "there are no types: a local is `let x = 0;`, and a parameter is only its name"
            }
            ("for", _) | ("(", "let") => COUNTING_LOOP,
            ("if" | "while" | "when", _) => "the test goes in parentheses: `if (test) { … }`",
            ("cell" | "def" | "do" | "use" | "option", _) if self.braces > 0 => {
                "an item stands outside every block; a local is declared with `let`"
            }
            ("main", "(") => "`main` has no parameters; a program usually starts in `do 1 { … }`",
            (_, "?") => "there is no `?:`: write `choose(test, x, y)`",
            (_, ".") => "there are no fractions and no fields: every value is a 64-bit integer",
            (_, "and" | "or") | ("not", _) => "the logical operators are `&&`, `||` and `!`",
            (_, "else") => "`else` follows the `}` of a call with a block, with no `;` between",
            (_, "let") => "`let` starts a statement, in a block",
            ("]", "[") => "an array has one index: write `grid[y * width + x]`",
            _ if (self.previous, self.token) == (Token::Text, Token::Text) => {
                "strings are not joined: write one string"
            }
            _ if rest.starts_with(|c: char| c.is_alphabetic() && !c.is_ascii()) => {
                "names are made of ASCII letters, digits and `_`"
            }
            _ => return None,
        })
    }
}
