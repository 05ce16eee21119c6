//! The preprocessor, as `mass expand -E` shows its work.

use crate::support::{Project, run};

fn preprocessed(project: &Project, flags: &[&str]) -> String {
    project.mass(&[&["expand", "-E", "main.c"], flags].concat()).success()
}

/// `text` without the white space that is outside its string literals.
fn squeezed(text: &str) -> String {
    let squeeze = |(index, part): (usize, &str)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => part.to_owned(),
    };
    text.split('"').enumerate().map(squeeze).collect::<Vec<String>>().join("\"")
}

#[track_caller]
fn becomes(source: &str, expected: &str) {
    assert_eq!(squeezed(&preprocessed(&Project::new(source), &[])), squeezed(expected), "{source}");
}

/// The one line with which `main.c` is refused.
#[track_caller]
fn refusal(project: &Project) -> String {
    project.mass(&["check", "main.c", "--message-format=short"]).failure(2)
}

#[test]
fn trigraphs_digraphs_and_splices() {
    becomes("??=define A(x) x??(0??) ??!??! ??-x\nA(a) ???-", "a[0] || ~a ?~");
    becomes("%:define J(a, b) a %:%: b\nJ(x, y) <% <: :> %>", "xy { [ ] }");
    becomes("#define S(x) #x\nS(<:)", "\"<:\"");
    becomes("#def\\\nine A 1??/\n2 \\  \n 3\nA /\\\n* gone *\\\n/ // \\\n gone", "12 3");
}

#[test]
fn tokens_are_as_long_as_they_can_be() {
    becomes(
        "#define x 1\n0xe+x 1.x x$ L\"x\" u8\"x\" 'x' .x",
        "0xe+x 1.x x$ L\"x\" u8\"x\" 'x' .1",
    );
    let apart = Project::new("#define P +\n#define N\nP+ -N- a/**/b");
    assert_eq!(preprocessed(&apart, &[]), "+ + - - a b\n");
}

#[test]
fn a_macro_is_not_expanded_within_itself() {
    becomes("#define a a b\n#define b a b\na | b", "a a b | a b b");
    becomes("#define me me + 1\n#define id(x) x\nid(id(me))", "me + 1");
    becomes("#define f(x) x f\nf(1)(2)", "1 f(2)");
    // The name is read while its macro is active, though the arguments end after that.
    becomes("#define id(x) x\n#define open id(open\nopen)", "open");
}

#[test]
fn an_expansion_takes_arguments_from_the_text_after_it() {
    becomes(
        "#define do(x, y) (a - x || y) &&\n#define return return do\nreturn(1, do(2, 3) 4) 5",
        "return (a - 1 || (a - 2 || 3) && 4) && 5",
    );
    becomes("#define if(p, q) [p ? q]\n#define for(x) if(x,\nfor(1) 2) 3", "[1 ? 2] 3");
    becomes("#define ping(x) x pong\n#define pong(x) x ping\nping(1)(2)(3)", "1 2 3 pong");
    becomes("#define f(x) <x>\nf\n\n(1) f + f", "<1> f + f");
}

#[test]
fn a_parenthesis_that_appears_later_makes_no_use() {
    let macros = "#define f(x) <x>\n#define NOTHING\n#define again(x) x\n";
    becomes(&format!("{macros}f NOTHING (1)"), "f (1)");
    becomes(&format!("{macros}again(f NOTHING (1))"), "<1>");
    becomes(&format!("{macros}f\n#define other\n(1)"), "f (1)");
}

#[test]
fn directives_count_among_arguments() {
    becomes("#define f(x) <x>\nf(\n#ifdef f\n1\n#else\n2\n#endif\n)", "<1>");
}

#[test]
fn stringifying_keeps_single_spaces_and_escapes_literals() {
    let macros = "#define S(x) #x\n#define X(x) S(x)\n#define N\n#define P(a, b) a+ b\n";
    let cases = [
        ("S(  a  +/**/b\n c )", r#""a + b c""#),
        (r#"S("\n" '"' \n)"#, r#""\"\\n\" '\"' \n""#),
        ("S()", r#""""#),
        ("S(N)", r#""N""#),
        ("X(a N+b)", r#""a +b""#),
        ("X(-P( 1 ,2))", r#""-1+ 2""#),
    ];
    for (source, expected) in cases {
        let project = Project::new(&format!("{macros}{source}"));
        assert_eq!(preprocessed(&project, &[]).trim(), expected);
    }
}

#[test]
fn pasting_takes_its_operands_as_written_and_rescans_the_result() {
    let macros = "#define J(a, b, c) a ## b ## c\n#define one 1\n#define onetwo 12\n";
    let project =
        Project::new(&format!("{macros}J(one, , two) J(x y, z, ) J(, , ) J(<, <, =) J(, one, )"));
    assert_eq!(preprocessed(&project, &[]), "12 x yz <<= 1\n");
    becomes("#define HASHES # ## #\nHASHES", "##");
}

#[test]
fn variable_arguments() {
    becomes(
        "#define V(a, ...) a: __VA_ARGS__ #__VA_ARGS__\nV(1, 2,(3)) V(4)",
        "1: 2,(3) \"2,(3)\" 4: \"\"",
    );
    becomes("#define V(a, rest...) (a, ## rest)\nV(1) V(1,) V(1, 2, 3)", "(1) (1,) (1, 2, 3)");
    becomes("#define N\n#define V(...) (0 __VA_OPT__(, (1)))\nV() V(N) V(x)", "(0) (0) (0, (1))");
}

#[test]
fn conditions_that_hold() {
    let conditions = [
        "1 + 2 * 3 == 7 && 7 / 2 == 3 && -7 % 2 == -1 && 8 - 2 - 1 == 5",
        "-1 < 0 && -1 > 0u && 0xffffffff > -1 && 0xffffffffffffffff > 0",
        "1 << 40 > 1 << 30 && -8 >> 1 == -4 && 1 << 64 == 0 && 4 << -1 == 2",
        "(1 ? -1 : 0u) > 0 && (0 ? 1 : 0 ? 2 : 3) == 3",
        "1 || 1 / 0",
        "0 ? 1 % 0 : !(0 && 1 / 0)",
        "(-0x7fffffffffffffff - 1) / -1 < 0",
        r"'a' == 97 && '\377' < 0 && '\n' == 012 && 'ab' == 0x6162",
        "defined __LINE__ && defined(__STDC__) && !defined unknown && unknown == 0",
        "__has_include(<stdio.h>) && !__has_include(\"absent.h\")",
        "__x86_64__ && __LP64__ && __STDC_VERSION__ >= 201112L",
    ];
    let groups = conditions.map(|condition| format!("#if {condition}\ny\n#else\nn\n#endif\n"));
    becomes(&groups.concat(), &"y".repeat(conditions.len()));
}

#[test]
fn skipped_groups_and_unused_macros_may_hold_anything() {
    becomes("#if 0\nisn't\n#if (\n#nonsense\n#else\n#endif\n#elif 1\ny\n#elif 1 / 0\n#endif", "y");
    becomes("#define QUOTE don't /* @\n#define A 1\n#define A 2\n#\nA", "2");
}

#[test]
fn lines_files_and_counters() {
    becomes("__LINE__\n#define L __LINE__\n\\\nL __FILE__", "1 4 \"main.c\"");
    becomes("#define N 70\n#line N \"other.c\"\n__LINE__\n__LINE__ __FILE__", "70 71 \"other.c\"");
    becomes("#define TWICE(x) x x\nTWICE(__COUNTER__) __COUNTER__ __INCLUDE_LEVEL__", "0 0 1 0");
}

#[test]
fn pragmas() {
    becomes(
        "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA _Pragma(\"pop_macro(\\\"A\\\")\") A\n#pragma what",
        "A 1",
    );
    let project = Project::new("#include \"once.h\"\n#include \"./once.h\"");
    project.folder.file("once.h", "#pragma once\nhere");
    assert_eq!(preprocessed(&project, &[]), "here\n");
}

#[test]
fn a_first_line_may_name_an_interpreter() {
    becomes("#!/usr/bin/env mass\n__LINE__", "2");
}

#[test]
fn a_warning_stops_nothing() {
    let warned = run("#warning mind the gap\nint main() { return 5; }").failure(5);
    assert!(warned.starts_with("warning: #warning mind the gap"), "{warned}");
}

#[test]
fn includes_look_beside_the_file_then_in_the_folders_then_in_the_library() {
    let project =
        Project::new("#include \"a.h\"\n#include <a.h>\n#include \"ctype.h\"\n#include <sub/b.h>");
    project.folder.file("a.h", "beside");
    project.folder.file("one/a.h", "first");
    project.folder.file("two/a.h", "second");
    project.folder.file("two/ctype.h", "own");
    project.folder.file("two/sub/b.h", "#include \"a.h\"");
    project.folder.file("two/sub/a.h", "nested __INCLUDE_LEVEL__");
    assert_eq!(preprocessed(&project, &["-Ione", "-I", "two"]), "beside\nfirst\nown\nnested 2\n");
}

#[test]
fn an_include_may_be_computed_and_may_name_its_own_file() {
    becomes("#define H(name) <name.h>\n#include H(limits)\nCHAR_BIT", "8");
    becomes("#if __INCLUDE_LEVEL__ < 2\n#include __FILE__\n#endif\n__INCLUDE_LEVEL__", "2 1 0");
}

#[test]
fn bytes_that_are_not_utf8_keep_their_values() {
    let project = Project::new("");
    project
        .folder
        .file("main.c", b"/* \xc3\xa9\xff */ main() { printf(\"\xe91\xc3\xa9%d\", '\x80'); }\r\n");
    assert_eq!(project.mass(&["main.c"]).bytes, b"\xe91\xc3\xa9-128");
}

#[test]
fn errors_name_their_cause_and_their_place() {
    let cases = [
        ("\n#error no  way", "2:1: error: #error no way"),
        ("#include <X11/Xlib.h>", "1:1: error: cannot include `X11/Xlib.h`: the library has no"),
        ("#include \"absent.h\"", "1:1: error: cannot include `absent.h`: there is no such file"),
        ("#include \"..\"", "1:1: error: cannot read `..`: it is not a regular file"),
        ("#include", "1:1: error: expected the name of a file"),
        ("#defne A", "1:2: error: there is no directive `#defne`"),
        ("#define 1", "1:1: error: `#define` needs the name of a macro"),
        ("#define f(a, a)", "1:14: error: two parameters are called `a`"),
        ("#define f(a", "1:10: error: these parameters lack their `)`"),
        ("#define f(a) #b", "1:14: error: `#` needs a parameter"),
        ("#define f(a) a ##", "1:16: error: `##` needs a token on either side"),
        ("#define f(a) a ## +\nf(x)", "2:1: error: `##` cannot make one token of `x` and `+`"),
        ("#define f(a)\nf(1, 2)", "2:1: error: the macro `f` takes 1 argument, not 2"),
        ("#define f(a)\nf((1)", "2:1: error: the arguments of `f` lack their `)`"),
        ("#if 0\n#if 1\n#endif", "1:1: error: this lacks its `#endif`"),
        ("#endif", "1:1: error: this `#endif` belongs to no `#if`"),
        ("#if 1\n#else\n#else", "3:1: error: `#else` cannot follow `#else`"),
        ("#if 1 +", "1:7: error: expected a value"),
        ("#if 1 / 0", "1:7: error: this condition divides by zero"),
        ("#if 1.5", "1:5: error: `1.5` is not an integer"),
        ("a /* b", "1:3: error: this comment is never closed"),
    ];
    for (source, expected) in cases {
        let said = refusal(&Project::new(source));
        assert!(said.starts_with(&format!("main.c:{expected}")), "{source}\n{said}");
    }
}

#[test]
fn no_message_tells_what_a_file_of_another_kind_holds() {
    let include = "\n#include \"private.txt\"\n";
    let cases = [
        ("", "swordfish swordfish @", ""),
        ("", "#error swordfish", ""),
        ("int main() { return", "swordfish", "; }"),
        ("struct { int a; } s; int main() { return s.", "swordfish", "; }"),
        ("", "#define WORD swordfish", "int main() { return WORD; }"),
        ("", "#define WORD \"swordfish\"", "#include WORD"),
        ("", "#define WORD \"swordfish\"", "_Static_assert(0, WORD);"),
        ("#define J(a) x ## a\n#define K(a) J(a)", "#define WORD swordfish", "int y = K(WORD);"),
    ];
    for (before, private, after) in cases {
        let project = Project::new(&format!("{before}{include}{after}"));
        project.folder.file("private.txt", private);
        for command in [&["check", "main.c"][..], &["expand", "-E", "main.c"]] {
            let run = project.mass(command);
            assert_eq!(run.stdout, "");
            let said = run.failure(2);
            assert!(said.contains("neither `.c` nor `.h`") && !said.contains("sword"), "{said}");
        }
    }
}

#[test]
fn a_file_of_another_kind_is_included_and_other_messages_stay_whole() {
    let source =
        |name| format!("int n[] = {{\n#include \"n.inc\"\n}}; main() {{ return {name}[1]; }}");
    let project = Project::new(&source("n"));
    project.folder.file("n.inc", "6, 7");
    assert_eq!(project.mass(&["main.c"]).status, 7);
    project.folder.file("main.c", source("typo"));
    assert!(refusal(&project).contains("`typo`"));
}

#[cfg(unix)]
#[test]
fn neither_a_link_nor_use_makes_a_file_quotable() {
    let project = Project::new("#include \"link.h\"");
    let private = project.folder.file("private.txt", "#error swordfish");
    std::os::unix::fs::symlink(private, project.folder.path().join("link.h")).unwrap();
    assert!(!refusal(&project).contains("sword"));

    project.folder.file("private.c", "swordfish");
    project.folder.file("user.mass", "use \"private.c\";");
    assert!(!project.mass(&["check", "user.mass"]).failure(2).contains("sword"));
}
