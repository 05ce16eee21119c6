//! `mass debug` on C, from a script.

use pretty_assertions::assert_eq;

use crate::common::Run;
use crate::support::Project;

pub const LIST: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define SECOND(list) ((list)->next)

struct node { int x; struct node *next; };
struct { unsigned ready : 1; int level : 4; } flags;
int board[9] = {1, 2, 3};
short small = -3;

int fact(int n) {
    if (n < 2 || n > 20)
        return 1;
    return n * fact(n - 1);
}

void bump(int *p) { *p += 1; }

struct node *push(struct node *next, int x) {
    struct node *p = malloc(sizeof *p);
    p->x = x;
    p->next = next;
    return p;
}

int main(int argc, char **argv) {
    struct node *list = NULL;
    int count = 0;
    char word[8] = "ab";
    for (int i = 0; i < 2; i++) {
        list = push(list, i + 5);
        bump(&count);
    }
    board[2] = fact(3);
    board[3] = 7;
    flags.level = -2;
    flags.ready = 1;
    strcpy(word, "xyz");
    printf("%s %d %d\n", word, board[2], small);
    return 0;
}
"#;

/// It recurses in state 2, and then writes over the frames that this has left.
const SMASHER: &str = "\
int main(int a, long *b) {
    if (a == 1) return main(2, (long *)&a);
    if (a == 2) return main(b - (long *)&a < 200 ? 2 : 3, b);
    b = (long *)&a;
    b[4] = 99;
    return 0;
}
";

/// Debugs `source` with the argument `hi`. In `script`, `;;` ends a line.
fn debug(source: &str, script: &str) -> Run {
    let project = Project::new(source);
    project.folder.file("script", script.replace(";;", "\n"));
    project.mass(&["debug", "--script", "script", "main.c", "hi"])
}

/// `text` with `@` for each address, and without the numbers of steps. Both depend on the library.
pub fn without_numbers(text: &str) -> String {
    let mut pieces = text.split("0x");
    let mut plain = pieces.next().unwrap().to_owned();
    for piece in pieces {
        plain += "@";
        plain += piece.trim_start_matches(|c: char| c.is_ascii_hexdigit());
    }
    match plain
        .split_once("step ")
        .and_then(|(before, rest)| Some((before, rest.split_once(": ")?)))
    {
        Some((before, (_, what))) => format!("{before}{what}"),
        None => plain,
    }
}

/// The last answers to `script`, less the quoted lines of source.
#[track_caller]
fn check(source: &str, script: &str, expected: &[&str]) {
    let output = debug(source, script).success();
    let answers = output.lines().filter(|line| !line.starts_with("  main.c:"));
    let all: Vec<String> = answers.map(without_numbers).collect();
    assert_eq!(&all[all.len().saturating_sub(expected.len())..], expected);
}

/// Prints each expression after `script`.
#[track_caller]
fn check_values(source: &str, script: &str, values: &[(&str, &str)]) {
    let prints: String = values.iter().map(|(it, _)| format!(";;print {it}")).collect();
    let answers: Vec<String> = values.iter().map(|(it, value)| format!("{it} = {value}")).collect();
    check(
        source,
        &format!("{script}{prints}"),
        &Vec::from_iter(answers.iter().map(String::as_str)),
    );
}

#[test]
fn a_session_starts_at_main() {
    let output = debug(LIST, "").success();
    let lines: Vec<String> = output.lines().map(without_numbers).collect();
    let quote = "  main.c:26: int main(int argc, char **argv) {";
    assert_eq!(lines, ["call main(argc = 2, argv = @ (stack))", quote]);
}

#[test]
fn a_bare_number_is_a_line() {
    check(
        LIST,
        "break 35;;continue",
        &["breakpoint 1: main.c:35", "breakpoint 1, board[3] = 7 (was 0)"],
    );
}

#[test]
fn a_variable_length_array_has_its_length_in_each_call() {
    let source = "\
int deeper(int n) {
    int rows[2][n];
    char word[n];
    for (int i = 0; i < n; i++) rows[0][i] = i, rows[1][i] = -i, word[i] = 'a' + i;
    if (n < 3) deeper(n + 1);
    return word[0] = 'x';
}
int main(void) { deeper(2); }
";
    let inner = "break deeper if n == 3;;continue;;until 6";
    check_values(
        source,
        inner,
        &[("rows", "{{0, 1, 2}, {0, -1, -2}}"), ("rows[1]", "{0, -1, -2}")],
    );
    check_values(
        source,
        &format!("{inner};;up"),
        &[("rows", "{{0, 1}, {0, -1}}"), ("word", "\"ab\"")],
    );
    check(source, &format!("{inner};;grid rows"), &["0:  0  1  2", "3:  0 -1 -2"]);
    let listed = debug(source, &format!("{inner};;up;;variables")).success();
    assert!(listed.contains("word: char[] = \"ab\""), "{listed}");
}

#[test]
fn steps_pass_over_temporaries_and_the_library_in_both_directions() {
    let steps = [
        "call malloc(wanted = 16)",
        "return @ (heap) from malloc",
        "p = @ (heap)",
        "p->x = 5 (was 0) at @ on the heap",
        "p->next = NULL (was NULL) at @ on the heap",
        "the result is @ (heap)",
        "return @ (heap) from push",
        "list = @ (heap) (was NULL)",
        "call bump(p = @ (&main::count))",
        "main::count = 1 (was 0)",
        "return from bump",
        "i = 1 (was 0)",
        "a round of for in main",
    ];
    check(LIST, &format!("break push;;c{}", ";;s".repeat(13)), &steps);
    let backwards: Vec<&str> = steps.into_iter().rev().skip(1).collect();
    check(LIST, &format!("break push;;c;;step 13{}", ";;back".repeat(12)), &backwards);
}

#[test]
fn next_passes_over_a_call_and_reverse_next_undoes_it() {
    let answers = [
        "return 6 from fact",
        "board[2] = 6 (was 3)",
        "return 6 from fact",
        "a round of for in main",
    ];
    check(LIST, "watch i if i == 2;;c;;d;;n;;n;;n;;rn;;rn", &answers);
    check(LIST, "goto 0;;next", &["call main(argc = 2, argv = @ (stack))"]);
}

#[test]
fn the_stack_has_each_calls_own_values() {
    let main = "#3 main(argc = 2, argv = @ (stack)) at main.c:34: list = @ (heap), count = 2, word = \"ab\"";
    let frames = [
        "#0 fact(n = 1) at main.c:11",
        "#1 fact(n = 2) at main.c:14",
        "#2 fact(n = 3) at main.c:14",
        main,
        "#4 __start() in the library",
    ];
    check(LIST, "break fact if n == 1;;c;;stack", &frames);
    // The caller's cell has not been restored yet at a return.
    check_values(LIST, "break fact if n == 1;;c;;finish", &[("n", "2")]);
    check_values(LIST, "break fact if n == 1;;c;;up 2", &[("n", "3")]);
}

#[test]
fn equal_frames_are_folded_and_a_smashed_one_stands_out() {
    let project = Project::new(SMASHER);
    project.folder.file("script", "break :5\nc\nstep\nstack");
    let output = project.mass(&["debug", "--script", "script", "main.c"]).success();
    let frames: Vec<_> =
        output.lines().filter(|it| it.starts_with('#')).map(without_numbers).collect();
    let expected = [
        "#0 main(a = 3, b = @ (&a)) at main.c:5",
        "#1 main(a = 2, b = @ (&main::a)) at main.c:3",
        "#2 main(a = 99, b = @ (&main::a)) at main.c:3",
        "#3-100 main(a = 2, b = @ (&main::a)) at main.c:3",
        "#101 main(a = 1, b = @ (stack)) at main.c:2",
        "#102 __start() in the library",
    ];
    assert_eq!(frames, expected);
    assert!(
        output.contains("b[4] = 99 (was 2) at ") && output.contains(" over main::a"),
        "{output}"
    );
}

#[test]
fn expressions_are_c_with_the_programs_macros() {
    let values = [
        ("list->next->x", "5"),
        ("SECOND(list)->x + list->x", "11"),
        ("*list", "{.x = 6, .next = @ (heap)}"),
        ("argv[1]", "@ (stack) \"hi\""),
        ("argv[1][0]", "104 'h'"),
        ("&count", "@ (&count)"),
        ("(char *)&count + 1", "@ (in count) \"\""),
        ("board + 3", "@ (&board[3])"),
        ("((long *)board)[1] >> 32", "7"),
        ("flags", "{.ready = 1, .level = -2}"),
        ("small / 2u", "2147483646"),
        ("-1ul > 1 && small < 0", "1"),
        ("sizeof(struct node)", "16"),
        ("count ? word : NULL", "@ (&word[0]) \"xyz\""),
        ("(int *)8", "@ (wild)"),
    ];
    check_values(LIST, "break printf;;c", &values);
    let answers = ["&board is int (*)[9]", "count = @", "word = \"xyz\""];
    check(LIST, "break printf;;c;;type &board;;print/x count;;print/s word", &answers);
}

#[test]
fn values_are_shown_by_their_types() {
    let source = r#"
        union { int whole; unsigned char bytes[4]; } both = {0x4100};
        char text[40] = "a\t\"\0001\377";
        long many[100] = {1, 2};
        int rows[2][2] = {{1, 2}, {3, 4}};
        int twice(int x) { return 2 * x; }
        int (*f)(int) = twice;
        unsigned long large = -1;
        int main() { return both.whole + text[0] + many[0] + rows[0][0] + f(large); }
    "#;
    let values = [
        ("both", "{.whole = 16640, .bytes = {0, 65 'A', 0, 0}}"),
        ("text", r#""a\t\"\0001\377""#),
        ("many", "{1, 2, 0 <98 times>}"),
        ("rows", "{{1, 2}, {3, 4}}"),
        ("&rows[1]", "@ (&rows[1])"),
        ("f", "@ (twice)"),
        ("large", "18446744073709551615"),
    ];
    check_values(source, "", &values);
    check(source, "grid rows;;grid &rows[0][0] 2", &["0: 1 2", "2: 3 4", "0: 1 2", "2: 3 4"]);
}

#[test]
fn variables_are_listed_with_their_types() {
    let variables = ["local   p: int * = @ (&main::count)", "global  small: short = -3"];
    let output = debug(LIST, "break bump;;c;;variables").success();
    let lines: Vec<String> = output.lines().map(without_numbers).collect();
    assert!(variables.iter().all(|variable| lines.contains(&variable.to_string())), "{output}");
}

#[test]
fn an_inner_local_hides_an_outer_one_only_in_its_block() {
    let source = "int main() {\nint x = 1;\n{\nlong x = 2;\nx++;\n}\nx += 10;\n}";
    check_values(source, "break :5;;c", &[("x", "3"), ("sizeof x", "8")]);
    check_values(source, "break :7;;c", &[("x", "11")]);
}

#[test]
fn a_watchpoint_stops_only_for_its_own_bits() {
    check(LIST, "watch board[3];;c", &["watchpoint 1, board[3] = 7 (was 0)"]);
    check(LIST, "watch flags.ready;;c", &["watchpoint 1, flags.ready = 1 (was 0)"]);
    check(LIST, "goto end;;watch board[2];;rc", &["watchpoint 1, board[2] = 6 (was 3)"]);
    let in_library = debug(LIST, "until 34;;watch word[2] if count == 2;;c").success();
    assert!(in_library.contains("main::word[2] = 122 'z' (was 0 '\\0') in st"), "{in_library}");
    assert!(in_library.ends_with("main.c:38: strcpy(word, \"xyz\");\n"), "{in_library}");
}

#[test]
fn set_changes_only_its_own_bits() {
    let script = "break strcpy;;c;;set board[2] *= 7;;set small = -9;;set flags.level = 9";
    check(
        LIST,
        script,
        &["board[2] = 42 (was 6)", "small = -9 (was -3)", "flags.level = -7 (was -2)"],
    );
    check_values(LIST, script, &[("board[3]", "7"), ("flags.ready", "1")]);
    assert!(debug(LIST, &format!("{script};;c")).success().contains("xyz 42 -9\n"));
}

#[test]
fn a_parameter_can_be_set_at_its_call() {
    assert!(debug(LIST, "break fact;;c;;set n = 5;;d;;c").success().contains("xyz 120 -3\n"));
}

#[test]
fn a_struct_that_is_passed_by_value_is_seen_at_the_call() {
    let source = "struct large { long v[20]; }; struct small { short x; };\n\
                  long sum(struct large l, struct small s) { return l.v[1] + s.x; }\n\
                  int main() { struct large l = {{1, 2}}; struct small s = {3}; sum(l, s); }";
    let call = "breakpoint 1, call sum(l = {.v = {1, 2, 0 <18 times>}}, s = {.x = 3})";
    check(source, "break sum;;c", &[call]);
}

#[test]
fn the_operands_are_those_of_the_source() {
    let answers = [
        "`n < 2` is 0 (false)",
        "`n > 20` is 0 (false)",
        "call fact(n = 1)",
        "`n < 2` is 1 (true), skips 1",
        ">    true  main.c:12  n < 2",
        "  skipped  main.c:12  n > 20",
        "call fact(n = 1)",
        "`n > 20` is 0 (false)",
    ];
    check(LIST, "break fact if n == 2;;c;;o;;o;;o;;o;;operands;;ro;;ro", &answers);
}

#[test]
fn a_full_stack_can_be_stepped_back_from() {
    let source = "int down(int n) {\nchar room[8000];\nroom[0] = n;\nreturn down(n + 1) + room[0];\n}\nint main() { down(0); }";
    let answers = [
        "fault: stack overflow: the C stack's 8 MiB are full",
        "n = 1048",
        "call down(n = 1048)",
        "room[0] = 23 '\\027' (was 0 '\\0')",
        "n = 1047",
    ];
    check(source, "c;;p n;;back;;back;;p n", &answers);
}

#[test]
fn a_fault_in_the_library_is_shown_at_the_programs_call() {
    let source = "#include <string.h>\nint main() {\nchar *p = 0;\nreturn strlen(p);\n}";
    let output = debug(source, "c;;p p").success();
    assert!(output.ends_with("  main.c:4: return strlen(p);\np = NULL\n"), "{output}");
}

#[test]
fn a_bad_expression_is_refused_with_its_cause() {
    let refusals = [
        ("p nosuch", "`nosuch` is not declared"),
        ("p n", "the local `n` is not in scope"),
        ("p fact(1)", "calls a function"),
        ("p count++", "`set` does that"),
        ("p *list->next->next", "a null pointer"),
        ("p *(int *)-8", "a wild pointer"),
        ("p 1 / (count - 2)", "division by zero"),
        ("p &list", "has no address"),
        ("p/x *list", "found `struct node`"),
        ("p count +", "expected"),
        ("watch count + 1", "not an object"),
        ("break fact if n +", "expected"),
        ("set count == 1", "usage: set"),
        ("grid count", "expected an array or a pointer"),
    ];
    let script: String = refusals.iter().map(|(command, _)| format!(";;{command}")).collect();
    let run = debug(LIST, &format!("until 34{script}"));
    assert_eq!(run.stderr.lines().count(), refusals.len(), "{}", run.stderr);
    for (message, (command, cause)) in run.stderr.lines().zip(refusals) {
        assert!(message.contains(cause), "{command}: {message}");
    }
}

#[test]
fn a_recording_is_debugged_as_c() {
    let project =
        Project::new("#include <stdio.h>\nchar key;\nint main() { key = getchar(); return 0; }");
    project.mass_with_input(&["run", "--record", "run.rec", "main.c"], "k").success();
    let script = "watch key\nrc\n";
    let arguments = ["debug", "--plain", "--end", "--replay", "run.rec"];
    let output = project.mass_with_input(&arguments, script).success();
    assert!(output.contains("key = 107 'k' (was 0 '\\0')"), "{output}");
}
