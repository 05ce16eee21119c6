//! The colours of tokens.

use mass::editor::Highlight::{self, *};
use mass::editor::highlights;

fn words(text: &str) -> Vec<(Highlight, &str)> {
    let all = highlights(text).into_iter().map(|(highlight, bytes)| (highlight, &text[bytes]));
    all.filter(|(highlight, _)| *highlight != Punctuation).collect()
}

#[test]
fn each_sort_of_token_has_its_highlight() {
    assert_eq!(
        words("do 1 { if (a - x) { print(\"é\") || g('c') $ } } # end"),
        [
            (Keyword, "do"),
            (Number, "1"),
            (Keyword, "if"),
            (BuiltIn, "a"),
            (Operator, "-"),
            (Name, "x"),
            (BuiltIn, "print"),
            (String, "\"é\""),
            (Logic, "||"),
            (Call, "g"),
            (String, "'c'"),
            (Invalid, "$"),
            (Comment, "# end"),
        ]
    );
}

#[test]
fn a_word_is_special_only_where_the_compiler_takes_it_so() {
    assert_eq!(
        words("private cell start, key; main { start; cell; }"),
        [
            (Keyword, "private"),
            (Keyword, "cell"),
            (Name, "start"),
            (Name, "key"),
            (Keyword, "main"),
            (Name, "start"),
            (Name, "cell"),
        ]
    );
}
