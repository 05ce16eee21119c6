//! `mass test`: what it runs, what it prints and how it ends.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;

use crate::common::{Folder, Run, command, finish, mass};

const ENGINES: [&str; 4] = ["interpreter", "jit", "auto", "tiny"];

/// Runs `mass WORDS` in a folder that has these files.
fn among(files: &[(&str, &str)], words: &[&str]) -> Run {
    let folder = Folder::new();
    for (name, text) in files {
        folder.file(name, text);
    }
    finish(command(words).current_dir(folder.path()), "input that no test may see")
}

/// Runs `mass test t.mass FLAGS`.
fn test(source: &str, flags: &[&str]) -> Run {
    among(&[("t.mass", source)], &[&["test", "t.mass"], flags].concat())
}

/// The report of a single test with this body, which must fail alike on every engine.
#[track_caller]
fn failure_of(body: &str) -> String {
    let source = format!("test \"t\" {{ {body} }}");
    let runs = ENGINES.map(|engine| test(&source, &["--engine", engine, "--fuel", "10000"]));
    assert!(runs.iter().all(|run| *run == runs[0]), "{runs:#?}");
    let [run, ..] = runs;
    assert!(run.stdout.ends_with("\n0 passed, 1 failed\n"), "{run:?}");
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    run.stdout
}

#[test]
fn the_simulated_world_is_the_same_on_every_engine() {
    let source = include_str!("world.mass");
    let summary = format!("\n{} passed, 0 failed\n", source.matches("\ntest \"").count());
    for engine in ENGINES {
        let report = test(source, &["--engine", engine]).success();
        assert!(report.ends_with(&summary), "{report}");
    }
}

#[test]
fn a_folder_runs_each_of_its_tests_once() {
    let files = [
        ("one.mass", r#"use "shared.mass"; cell x; test "one" {}"#),
        ("shared.mass", r#"test "shared" { x = 1; }"#),
        ("two.mass", r#"use "shared.mass"; cell x; test "two" { fail("no"); }"#),
    ];
    let run = among(&files, &["test", "."]);
    assert!(run.stdout.ends_with("\n2 passed, 1 failed\n"), "{run:?}");
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    assert!(among(&[], &["test", "."]).failure(2).contains("there is no .mass file in '.'"));
}

#[test]
fn the_tests_of_every_bundled_file_pass() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs");
    let mut written = Vec::new();
    find_tests(&root, "", &mut written);

    // A part's tests run with its program, so the programs and the modules reach them all.
    let list = mass(&["list"]).success();
    let names = list.lines().filter_map(|line| line.split(' ').next());
    let report = mass(&["test"].into_iter().chain(names).collect::<Vec<_>>()).success();
    written.retain(|place| !report.contains(&format!(" (bundled:{place})\n")));
    assert_eq!(written, [""; 0], "these did not run");
}

/// Adds `path:line` for each line under `folder` that starts a test.
fn find_tests(folder: &Path, prefix: &str, places: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            find_tests(&entry.path(), &format!("{name}/"), places);
            continue;
        }
        for (number, line) in (1..).zip(fs::read_to_string(entry.path()).unwrap().lines()) {
            if line.starts_with("test \"") {
                places.push(format!("{name}:{number}"));
            }
        }
    }
}

#[test]
fn a_failure_shows_its_position_its_stack_and_its_output() {
    let source = r#"do half(n) { n % 2 && fail("%d is odd", n); }
test "even" { print("unseen"); half(2); }
test "odd" { print("out\e[0m\n"); eprint("err"); half(3); put(0); }
"#;
    let expected = r#"ok      even (t.mass:2)
FAILED  odd (t.mass:3)

---- odd (t.mass:3)
error: 3 is odd
 --> t.mass:1:23
  |
1 | do half(n) { n % 2 && fail("%d is odd", n); }
  |                       ^^^^^^^^^^^^^^^^^^^^
stack, innermost first:
  state 1000 (half) at t.mass:1:23
  state 1002 (test "odd") at t.mass:3:50
output:
  out\e[0m
  err

1 passed, 1 failed
"#;
    for engine in ENGINES {
        let run = test(source, &["--engine", engine]);
        assert_eq!((run.status, run.stdout.as_str(), run.stderr.as_str()), (1, expected, ""));
    }
    assert!(test(source, &["--show-output"]).stdout.contains("output:\n  unseen\n"));
}

#[test]
fn each_way_to_fail_says_why() {
    let ways = [
        ("assert_eq(2 + 2, 5);", "error: assertion failed: 4 is not equal to 5\n --> t.mass:1:12"),
        (r#"assert_eq(1, -1, "signs");"#, "assertion failed: signs: 1 is not equal to -1"),
        ("put(1 / time());", "division by zero"),
        ("exit(0);", "the test was ended by `exit(0)`"),
        ("expect_exit(1); exit(2);", "it expected `exit(1)`"),
        ("expect_exit(0);", "expected `exit(0)`, but it ran to its end"),
        (r#"expect_failure("x");"#, r#"expected a failure with "x", but it ran to its end"#),
        (r#"expect_failure("x"); fail("y");"#, r#"expected a message with "x""#),
        (r#"expect_failure(""); loop {}"#, "out of fuel after 10000 calls"),
        (r#"put('a'); assert_printed("b\n");"#, "expected: \"b\\n\"\n   found: \"a\"\n"),
        (r#"put('a'); assert_screen_row(0, "b");"#, "expected: \"b\"\n   found: \"a\"\n"),
        (r#"assert_screen_row(24, "");"#, "no such text in row 24"),
        ("give_key(260);", "no such key"),
        ("give_terminal(1001, 5);", "from 2 to 1000"),
        (r#"loop { print("%*d\n", 1 << 20, 0); }"#, "printed more than the limit of 16 MiB"),
    ];
    for (body, reason) in ways {
        let report = failure_of(body);
        assert!(report.contains(reason) && report.len() < 20_000, "{body}:\n{report}");
    }
}

#[test]
fn of_long_output_the_end_is_shown() {
    let report = failure_of(r#"for (i, 0, 100) { print("%d\n", i); } assert(0);"#);
    assert!(report.contains("output:\n  ... 60 more\n  60\n"), "{report}");
}

#[test]
fn an_endless_test_runs_out_of_the_default_fuel() {
    let run = test(r#"test "endless" { loop {} } test "next" {}"#, &[]);
    assert!(run.stdout.contains("out of fuel after 100000000 calls"), "{run:?}");
    assert!(run.stdout.ends_with("1 passed, 1 failed\n"), "{run:?}");
}

#[test]
fn the_seed_is_fixed_unless_one_is_given() {
    let source = r#"test "t" { assert_eq(seed(), 0); }"#;
    test(source, &[]).success();
    assert!(test(source, &["--seed", "7"]).stdout.contains("7 is not equal to 0"));
}

#[test]
fn a_filter_chooses_by_name_and_must_choose_something() {
    let source = r#"test "one row" {} test "two rows" {} test "column" { assert(0); }"#;
    assert!(
        test(source, &["--filter", "row"])
            .success()
            .ends_with("2 passed, 0 failed, 1 filtered out\n")
    );
    assert_eq!(
        test(source, &["--filter", "rw"]).failure(2),
        "error: no test has 'rw' in its name\n"
    );
    assert_eq!(test("do 1 {}", &[]).success(), "0 passed, 0 failed\n");
}

#[test]
fn the_tests_of_parts_and_modules_run_but_not_those_of_the_library() {
    let main = r#"use "part.mass"; use "module.mass" as m; use "lib/text.mass" as text;
                  use "lib/screen.mass"; test "main" {}"#;
    let files = [
        ("t.mass", main),
        ("part.mass", r#"test "part" {}"#),
        ("module.mass", r#"private cell x = 4; test "module" { assert_eq(x, 4); }"#),
    ];
    let expected = "ok      main (t.mass:2)\nok      part (part.mass:1)\n\
                    ok      module (module.mass:1)\n\n3 passed, 0 failed\n";
    assert_eq!(among(&files, &["test", "t.mass"]).success(), expected);
}

#[test]
fn a_part_that_cannot_stand_alone_is_tested_in_its_program() {
    let files = [
        ("t.mass", r#"use "t/part.mass"; def N = 4; do 1 {} test "main" {}"#),
        ("t/part.mass", r#"test "part" { assert_eq(N, 4); }"#),
    ];
    let expected = "ok      part (t/part.mass:1)\n\n1 passed, 0 failed\n";
    assert_eq!(among(&files, &["test", "./t/part.mass"]).success(), expected);
}

#[test]
fn a_file_that_does_not_compile_does_not_stop_the_others() {
    let files = [("bad.mass", r#"test "t" { unknown; }"#), ("good.mass", r#"test "t" {}"#)];
    let run = among(&files, &["test", "bad.mass", "missing.mass", "good.mass"]);
    assert!(run.stdout.ends_with("1 passed, 0 failed\n"), "{run:?}");
    let errors = run.failure(2);
    assert!(errors.contains("bad.mass:1:12") && errors.contains("'missing.mass'"), "{errors}");
}

#[test]
fn tests_leave_no_trace_in_an_ordinary_run_but_are_checked() {
    let program = r#"do 1 { for (i, 0, 2) { print("%s", "x"); } }"#;
    let tested = format!(r#"test "t" {{ loop {{ put(min("y", unknown)); }} }} {program}"#);
    let on = |source: &str, subcommand| among(&[("t.mass", source)], &[subcommand, "t.mass"]);
    for subcommand in ["run", "expand"] {
        assert_eq!(on(&tested, subcommand).success(), on(program, subcommand).success());
    }
    assert!(on(&tested, "check").failure(2).contains("`unknown`"));
}

#[test]
fn outside_a_test_a_request_is_a_fault() {
    let run = among(&[("t.mass", "do 1 { give_key('x'); }")], &["run", "t.mass"]);
    assert!(run.failure(3).contains("only a test can do this"));
}

#[test]
fn a_failing_test_can_be_debugged() {
    let source = "cell k;\ntest \"keys\" { give_key(65, 9); k = key(-1); assert_eq(time(), 0); }\n\
                  test \"keys too\" {}";
    let files = [("t.mass", source), ("script", "continue\nprint k\n")];
    let debug = |name| among(&files, &["debug", "t.mass", "--script", "script", "--test", name]);
    let run = debug("keys");
    assert!(run.stdout.contains("9 is not equal to 0") && run.stdout.contains("65"), "{run:?}");
    assert_eq!(run.stderr, "");
    assert!(debug("key").failure(2).contains("2 tests have 'key' in their names"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_test_and_keeps_the_results_so_far() {
    use crate::common::{expect_output, signals::kill_with};

    let folder = Folder::new();
    folder.file("t.mass", r#"test "one" {} test "two" { loop {} } test "three" {}"#);
    let mut endless = command(&["test", "t.mass", "--fuel", "0x7fffffffffffffff"]);
    let mut child = endless.current_dir(folder.path()).spawn().unwrap();
    expect_output(&mut child, "ok      one (t.mass:1)\n");
    let output = kill_with(child, rustix::process::Signal::INT);
    assert_eq!(String::from_utf8_lossy(&output.stdout), "\n1 passed, 0 failed, 2 not run\n");
}
