//! Random programs that compile and have every form of the grammar, in a random layout.

use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

/// Each line is a rule: its name, then its alternatives. A `$name` stands for a rule, and all else
/// is a token. The first alternative of a rule is the one that ends the recursion.
const GRAMMAR: &[(&str, &[&str])] = &[
    ("program", &["$declarations $item $item $item $item do 1 $block"]),
    (
        "declarations",
        &["record point { x , ys [ 2 ] , next : & point $comma } \
           cell n , a_cell_with_quite_a_long_name = 5 , row [ 9 ] @ 32 , ps [ 2 ] : point $comma ; \
           def twice ( body $comma ) = { body ; body ; } ; \
           def pair ( one , other ) = one + other ; \
           do walk ( p : & point , steps $comma ) -> r { r = p . next . ys [ 1 ] + steps }"],
    ),
    (
        "item",
        &[
            "def $new = $e ;",
            "private def $new ( first , second ) = $block $semicolon def $new = $constant ;",
            "do $new ( first $comma ) -> r $block $semicolon",
            "do $new -> r { $statements return $e ; }",
            "cell $new [ ] = [ $constants $comma ] ;",
            "cell $new [ ] : point = [ $points $comma ] , $new = $constant ;",
            "enum { $new , $new = $constant , $new = $constant $comma } $semicolon",
            "option $new in - 9 .. 9 = 3 : $text ;",
            "option $new in [ \"left\" , \"right\" $comma ] : $text ;",
            "test $title $block",
        ],
    ),
    ("comma", &["", ","]),
    ("semicolon", &["", ";", "; ;"]),
    ("constant", &["1", "1_000_000", "- 42", "'#'", "'█'", "0x7f", "( 2 + 3 ) * 4"]),
    (
        "constants",
        &["$constant", "$constant , $constant , $constants", "1 , 22 , 333 , $constants"],
    ),
    ("point", &["[ 1 ]", "[ $constant , [ $constant , $text $comma ] $comma ]"]),
    ("points", &["$point", "$point , $point , $points"]),
    (
        "text",
        &[
            "\"\"",
            "\"a # b,  ]\"",
            "\"a text that takes a good part of a line\"",
            "\"two  \n  lines\"",
        ],
    ),
    ("block", &["{ }", "{ $statements }", "{ $statements $e }", "{ $e }", "{ ; $statement }"]),
    ("statements", &["$statement", "$statement $statements"]),
    (
        "statement",
        &[
            "n = 1 ;",
            "$place $assign $e ;",
            "let $new = $e , $new : & point = $e $comma ;",
            "$branches ;",
            "$branches put ( $e ) ;",
            "while ( $e ) $block ;",
            "for ( i , 0 , $e $comma ) { $statement if ( i ) { break ; } } ;",
            "twice $block ;",
            "match ( $e ) { 1 , 2 $comma => n = $e , - 9 .. - 3 => $block $comma _ => $arm } ;",
            "print ( $format , $e , $text $comma ) ;",
        ],
    ),
    ("arm", &["put ( 1 ) $comma", "$block $comma"]),
    (
        "branches",
        &["if ( $e ) $block", "if ( $e ) $block else $block", "if ( $e ) $block else $branches"],
    ),
    ("assign", &["=", "+=", ">>>="]),
    ("place", &["n", "a_cell_with_quite_a_long_name", "row [ $e ]", "ps [ $e ] . next . x"]),
    ("operator", &["+", "-", "&", "*", "<", "==", ">>", "&&", "||"]),
    (
        "e",
        &[
            "n",
            "$constant",
            "$place",
            "$e $operator $e",
            "$e $operator $e $operator $e",
            "( $e )",
            "- - $e",
            "! ~ $e",
            "& row [ 1 ]",
            "pair ( $e , $e $comma )",
            "walk ( ps , $e )",
            "$block",
        ],
    ),
];

/// What may stand between two tokens. Most often it is a space.
const GAPS: &[&str] = &["  ", "\t", "\u{a0}", "\n", "\n      ", "\n\n\n", " \n \n "];

pub struct Generator {
    rng: TestRng,
    tokens: Vec<String>,
    /// How many things have been numbered: names, tests and comments.
    count: usize,
}

/// A generated program.
#[derive(Debug)]
pub struct Generated {
    pub source: String,
    pub comments: Vec<String>,
}

impl Generator {
    pub fn new(rng: TestRng) -> Self {
        Self { rng, tokens: Vec::new(), count: 0 }
    }

    pub fn program(mut self) -> Generated {
        let depth = 4 + self.below(6);
        self.expand("program", depth);
        self.lay_out()
    }

    fn below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    fn numbered(&mut self, stem: &str) -> String {
        self.count += 1;
        format!("{stem}{}{}", "_x".repeat(self.below(4)), self.count)
    }

    fn expand(&mut self, rule: &str, depth: usize) {
        let (_, alternatives) = GRAMMAR.iter().find(|(name, _)| *name == rule).unwrap();
        let choice = if depth == 0 { 0 } else { self.below(alternatives.len()) };
        let alternative = alternatives[choice];
        if rule == "text" {
            return self.tokens.push(alternative.into());
        }
        for word in alternative.split_whitespace() {
            let token = match word {
                "$new" => self.numbered("name"),
                "$title" => format!("\"{}\"", self.numbered("test")),
                "$format" => "\"%d %s\"".into(),
                _ if let Some(rule) = word.strip_prefix('$') => {
                    self.expand(rule, depth.saturating_sub(1));
                    continue;
                }
                _ => word.into(),
            };
            self.tokens.push(token);
        }
    }

    /// Some programs are on one line, and some have a break or a comment in nearly every gap.
    fn lay_out(mut self) -> Generated {
        let oddness = [2, 10, 50, 400, usize::MAX][self.below(5)];
        let mut source = String::new();
        let mut comments = Vec::new();
        for token in std::mem::take(&mut self.tokens).into_iter().chain([String::new()]) {
            let is_tight = |end: char| "()[]{},;".contains(end);
            let needs_space = !source.ends_with(is_tight) && !token.starts_with(is_tight);
            if needs_space || self.below(2) == 0 {
                source.push(' ');
            }
            while self.below(oddness) == 1 {
                if self.below(4) == 0 {
                    let comment = self.numbered("#~ \"é, ");
                    source += &format!("{comment}{}\n", " ".repeat(self.below(2)));
                    comments.push(comment);
                } else {
                    source += GAPS[self.below(GAPS.len())];
                }
            }
            source += &token;
        }
        Generated { source, comments }
    }
}
