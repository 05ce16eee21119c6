//! The style, by example.

use mass::format_source;
use pretty_assertions::assert_eq;

use crate::format;

/// A text below starts with a line end, so that its first line stands over its others.
#[track_caller]
fn becomes(source: &str, expected: &str) {
    let expected = format!("{}\n", expected.trim());
    assert_eq!(format(source), expected);
    assert_eq!(format(&expected), expected);
}

#[track_caller]
fn stays(source: &str) {
    becomes(source, source);
}

#[test]
fn spaces() {
    becomes(
        r#"use"m.mass"as m ;record p{x,ys [ 2 ] ,next : & m . p}cell c@8=- 1,t [ ]=[ 1,2, ],;
option n in - 1 .. 9=3 : "help";private do 7 g ( q : &p , )->r{r=- q . ys [ 0 ]*( 1+& c )}
test"t"{if(! x){ }else{m . h ( )}repeat( 3 ){;};return- 1;}"#,
        r#"
use "m.mass" as m;
record p { x, ys[2], next: &m.p }
cell c @ 8 = -1, t[] = [1, 2];
option n in -1..9 = 3: "help";
private do 7 g(q: &p) -> r { r = -q.ys[0] * (1 + &c) }
test "t" { if (!x) {} else { m.h() } repeat (3) { ; }; return -1; }"#,
    );
}

#[test]
fn a_space_that_has_meaning_is_kept() {
    stays("main { - -x; --x; & &x; x - -1; x & &y; }");
}

#[test]
fn a_return_of_the_programs_own_is_a_name() {
    becomes("cell return; main { return -1 }", "cell return;\nmain { return - 1 }");
    // Only another file can have declared this one.
    stays("main { return(1, 2) }");
}

#[test]
fn a_block_is_on_one_line_or_open() {
    becomes(
        "do 1\n{ x; y\n; if (x) { y }\n\n\n\n loop {\n\n z; } while (y) {\n\n}\n\n}",
        "
do 1 {
    x;
    y;
    if (x) { y }

    loop {
        z;
    }
    while (y) {}
}",
    );
}

#[test]
fn branches_have_three_shapes() {
    becomes(
        "do 1 {
if (p) { x; } else { y; }
if (p) {
x; }
else { y; }
if (p) { x; } else if (q) { y; }
else if (r) {
z; } else { w; }
let v = when (p) { x }
else { y };
}",
        "
do 1 {
    if (p) { x; } else { y; }
    if (p) {
        x;
    } else {
        y;
    }
    if (p) { x; }
    else if (q) { y; }
    else if (r) {
        z;
    }
    else { w; }
    let v = when (p) { x }
        else { y };
}",
    );
}

#[test]
fn the_authors_breaks_in_an_expression_are_kept() {
    stays(
        "
def is_ready =
    one && two
    || three;
do 1 {
    let x = 1,
        y = 2;
    fail(\"%d\",
        x + y
            + z);
    g(
        x, y,
        z,
    );
    if (one &&
            two) {
        any(i, 0, 9, {
            x
        })
    }
}",
    );
    becomes(
        "main { g(x\n, y\n); h(\nx) }",
        "main {\n    g(x,\n        y);\n    h(\n        x,\n    )\n}",
    );
}

#[test]
fn the_conjuncts_of_a_kernel_are_level() {
    stays("main {\n    (a - 1 || f(2)) &&\n\n    # Two.\n    (a - 2 || put(33))\n}");
}

#[test]
fn signs_and_comments_line_up() {
    becomes(
        "def A = 1; # one
def twice(x) = 2 * x; # two
private def B = {
};

def C = 3;
# Apart.
def LONGER = 4;
enum {
NIL = 1,
NUMBER = 10 }
do 1 { match (key) {
'q', KEY_END => exit(0), '1'..'9' => { press(key - '1'); draw(); }
_ => beep() } }",
        "
def A         = 1;      # one
def twice(x)  = 2 * x;  # two
private def B = {};

def C = 3;
# Apart.
def LONGER = 4;
enum {
    NIL    = 1,
    NUMBER = 10,
}
do 1 {
    match (key) {
        'q', KEY_END => exit(0),
        '1'..'9'     => { press(key - '1'); draw(); }
        _            => beep(),
    }
}",
    );
}

#[test]
fn lining_up_takes_no_line_past_the_margin() {
    stays(&format!("def a_long_name = 1;\ndef x = \"{}\";", "x".repeat(88)));
}

#[test]
fn a_table_keeps_its_rows_and_lines_up() {
    becomes(
        r#"cell names[] = ["one", 1,
"thousand", -1000];
cell pieces[]: piece = [
["i", [1, 20]],
["square", [100, 2]],
];
cell boards[] = [
0, 1,    2, 3,
1, 0,    3, 2,
];
cell code[] = [
PUSH,   1,
HALT,
LOAD, 0, STORE, 2,
];"#,
        r#"
cell names[] = [
    "one",          1,
    "thousand", -1000,
];
cell pieces[]: piece = [
    ["i",      [  1, 20]],
    ["square", [100,  2]],
];
cell boards[] = [
    0, 1,    2, 3,
    1, 0,    3, 2,
];
cell code[] = [
    PUSH, 1,
    HALT,
    LOAD, 0, STORE, 2,
];"#,
    );
}

#[test]
fn a_row_of_a_table_may_go_on_in_the_next_line() {
    stays(
        r#"
cell gallery[] = [
    "block",  "still",     "2o$2o!",
    "pulsar", "period 3",
        "2b3o3b3o2$o4bobo4bo!",
    "glider", "spaceship", "bo$2bo$3o!",
];"#,
    );
}

/// Each `%` in these is a name of 30 characters.
#[test]
fn long_lines_are_broken_at_their_outermost_level() {
    let long = |text: &str| text.replace('%', &"n".repeat(30));
    let expected = long(
        r#"
def % =
    % + %;
option %:
    "% %";
cell t[] = [
    %, %, %,
    %,
];
do 1 {
    if (%) {
        %;
    } else {
        %;
    }
    if (%) { x; }
    else if (%) { y; }
    else { %; }
    g(%, %,
        h(%, %));
    print("%",
        %, %, 1);
    x = % * 2 + % * 3
        + % * 4 + %;
    while (% && %
            && %) {
        x;
    }
    { % + % + 1234567890 } -
        %;
}"#,
    );
    let on_one_line = expected.split_whitespace().collect::<Vec<_>>().join(" ");
    becomes(&on_one_line, &expected);
}

#[test]
fn comments_stay_between_the_same_tokens() {
    becomes(
        "\n\n#!first \t\n\n\n  # second\ndo 1 {#open\n\n#top\n\nx #before\n;\n\n  #bottom\n\n}
cell t[] = [1 #one\n, #comma\n];do 2 { #empty\n}\n\n #end\n\n",
        "
#!first

# second
do 1 {  #open
    #top

    x  #before
    ;

    #bottom
}
cell t[] = [
    1,  #one
    #comma
];
do 2 {  #empty
}

#end",
    );
}

#[test]
fn a_string_that_spans_lines_is_not_touched() {
    becomes(
        "do 1 { print(\"a  \n\t# b\n\n\n\",x); }",
        "do 1 {\n    print(\"a  \n\t# b\n\n\n\", x);\n}",
    );
}

#[test]
fn a_file_with_no_code() {
    assert_eq!(format(""), "");
    assert_eq!(format(" \n\t\n"), "");
    assert_eq!(format("# Only this."), "# Only this.\n");
}

#[test]
fn the_encoding_and_the_line_ends_are_kept() {
    let bytes = |source: &[u8]| format_source("test.mass", source).unwrap();
    assert_eq!(
        bytes(b"\xef\xbb\xbfdef x=\"a\r\nb\";\n#c"),
        b"\xef\xbb\xbfdef x = \"a\r\nb\";\r\n#c\r\n"
    );
    assert_eq!(bytes(b"def x=1;\rdef y=2;\r\x1a"), b"def x = 1;\ndef y = 2;\n");
    assert_eq!(bytes(b"def\xa0x=\"\xe9\xc3\xa9\";#\x80"), b"def x = \"\xe9\xc3\xa9\";  #\x80\n");
    assert_eq!(format("def\u{a0}x\t=\u{3000}'é';"), "def x = 'é';\n");
    assert!(format_source("test.mass", b"\xff\xfed\0").unwrap_err().message().contains("UTF-16"));
}
