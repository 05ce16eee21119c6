//! What the parser says when it meets the unexpected, with a guess at what was meant.
//!
//! Most newcomers write C. The guesses go by the spelling of tokens, since C's keywords are plain
//! names here. They only choose the words of an error, and never change what is parsed.

use super::cursor::{Cursor, Input};
use super::token::Token;
use crate::kernel::BinaryOp;
use crate::source::Diagnostic;

/// The hint for C's `for`.
pub const COUNTING_LOOP: &str = "a counting loop is `for (i, from, to) { … }`";
/// The hint for C's `++` and `--`.
pub const NO_INCREMENT: &str = "there is no `++` or `--`: write `x += 1` or `x -= 1`";
/// The hint for C's `switch`.
pub const NO_SWITCH: &str = "C's `switch` is `match (value) { 1, 2 => …, _ => … }`";
const COMMENTS: &str = "a comment starts with `#`";

/// Words that start a declaration in C and its relatives.
const DECLARATION_WORDS: [&str; 12] = [
    "int", "long", "short", "char", "unsigned", "bool", "void", "float", "double", "const",
    "static", "var",
];

/// Whether C expects a statement after `word (…)`.
pub fn has_body_in_c(word: &str) -> bool {
    matches!(word, "if" | "while" | "for" | "when")
}

/// The error for a current token that is not what was `expected`, with a guess as its hint.
pub fn unexpected(cursor: &Cursor, expected: &str) -> Diagnostic {
    mismatch(cursor, expected).maybe_hint(guess(cursor))
}

/// The error for a current token that is not what was `expected`, with no hint.
pub fn mismatch(cursor: &Cursor, expected: &str) -> Diagnostic {
    let message = match (cursor.token, cursor.input) {
        (Token::Stray, _) if let Some(first) = cursor.text_left().chars().next() => stray(first),
        (Token::End, Input::File) => format!("expected {expected}, found the end of the file"),
        #[cfg(feature = "debug")]
        (Token::End, Input::Line) => format!("expected {expected}, found the end of the line"),
        _ => format!("expected {expected}, found `{}`", cursor.text()),
    };
    Diagnostic::error(cursor.span, message)
}

/// What is wrong with text that starts with this character and is no token.
fn stray(first: char) -> String {
    match first {
        '"' => "this string has no closing `\"`".into(),
        '\'' => "this character has no closing `'`".into(),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            format!("`{first}` is a typographic quote; use a plain `\"` or `'`")
        }
        '–' | '—' | '−' => format!("`{first}` is a typographic dash; use a plain `-`"),
        '\0' => "unexpected zero byte: is this file text?".into(),
        _ => format!("unexpected character `{first}` (U+{:04X})", u32::from(first)),
    }
}

/// The error for a current token that should start an item.
pub fn not_an_item(cursor: &Cursor) -> Diagnostic {
    let hint = match cursor.token {
        // A `/` most likely starts a comment of C's.
        Token::Stray | Token::Binary(BinaryOp::Div) => return unexpected(cursor, "an item"),
        Token::Let => "outside a state, declare a variable with `cell`",
        Token::CloseBrace => "no `{` is open here",
        _ if matches!(cursor.text(), "struct" | "typedef") => {
            "C's `struct` is `record point { x, y }`"
        }
        _ if DECLARATION_WORDS.contains(&cursor.text()) => {
            "there are no types: write `cell x;`, `do name(x) -> r { … }`, \
             and `do 1 { … }` for C's `main`"
        }
        _ => {
            "code goes in a state, `do 1 { … }`; other items are `cell`, `def`, `enum`, \
             `record`, `start`, `main`, `memory`, `option`, `test` and `use`"
        }
    };
    mismatch(cursor, "an item").hint(hint)
}

/// What someone who writes C may have meant by the previous token and the current one.
pub fn guess(cursor: &Cursor) -> Option<&'static str> {
    let left = cursor.text_left();
    Some(match (cursor.previous_text(), cursor.text()) {
        (previous, _) if cursor.previous == Token::Text && previous.contains('\n') => {
            "the string before this starts on an earlier line: is its closing `\"` missing?"
        }
        _ if left.starts_with("//") || left.starts_with("/*") => COMMENTS,
        ("/", "/" | "*") => COMMENTS,
        _ if left.starts_with("++") || cursor.text_taken().ends_with("--") => NO_INCREMENT,
        ("+", "+") => NO_INCREMENT,
        _ if left.starts_with("::") => "an item of a module is `module.name`",
        (_, ":") if cursor.previous == Token::Name && cursor.depth.braces > 0 => {
            "a record has no literal: assign its fields, or declare `cell p: point = [1, 2];`"
        }
        (_, "+") => "there is no `+` in front of a number",
        (_, "*") => "the cell at the address `p` is `p[0]`, or `R(p)`",
        ("break" | "continue", _) if cursor.token == Token::Name => {
            "an exit ends in `;` and has no label: to leave two loops, put them in a `do` and `return`"
        }
        ("case" | "default", _) => NO_SWITCH,
        ("goto", _) => {
            "there is no `goto`: leave early with `break`, `continue` or `return`, or call a state"
        }
        (previous, _) if DECLARATION_WORDS.contains(&previous) => {
            "there are no types: a local is `let x = 0;`, and a parameter is only its name"
        }
        ("for", _) | ("(", "let") => COUNTING_LOOP,
        ("match", _) => "the value goes in parentheses: `match (value) { … }`",
        ("if" | "while" | "when", _) => "the test goes in parentheses: `if (test) { … }`",
        ("cell" | "def" | "do" | "use" | "option", _) if cursor.depth.braces > 0 => {
            "an item stands outside every block; a local is declared with `let`"
        }
        ("main", "(") => "`main` has no parameters; a program usually starts in `do 1 { … }`",
        (_, "?") => "there is no `?:`: write `choose(test, x, y)`",
        (_, ".") if cursor.previous == Token::Number => {
            "there are no fractions: every value is a 64-bit integer"
        }
        (_, "->") => "the field of a record at an address is `p.x`",
        (_, "=>") => {
            "`=>` stands between the pattern and the code in an arm of `match (value) { … }`"
        }
        (_, "and" | "or") | ("not", _) => "the logical operators are `&&`, `||` and `!`",
        (_, "else") => "`else` follows the `}` of a call with a block, with no `;` between",
        (_, "let") => "`let` starts a statement, in a block",
        ("]", "[") => "an array has one length: declare `grid[height * width]`",
        _ if cursor.previous == Token::Text && cursor.token == Token::Text => {
            "strings are not joined: write one string"
        }
        _ if left.starts_with(|first: char| first.is_alphabetic() && !first.is_ascii()) => {
            "names are made of ASCII letters, digits and `_`"
        }
        _ => return None,
    })
}
