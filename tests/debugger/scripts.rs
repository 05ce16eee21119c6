//! The command line, and commands from files and pipes.

use crate::common::{Folder, mass, mass_with_input};
use crate::{SQUARES, answers, check, check_refused, debug, debug_with};

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_rest_is_done() {
    let run = debug(SQUARES, "# comment\r\n\r\nstpe\r\nstep x\r\nprint 1\r\nquit\r\nprint 2");
    assert_eq!(run.stdout, "1 = 1\n");
    let errors = run.failure(2);
    assert!(errors.contains("script:3: no command is called `stpe`; did you mean `step`?"));
    assert!(errors.contains("script:4: expected a number"), "{errors}");
}

#[test]
fn a_stray_argument_is_refused() {
    for command in answers(debug(SQUARES, "help")).iter().filter_map(|line| line.split(' ').next())
    {
        let run = debug(SQUARES, &format!("goto 9;;{command} bogus word"));
        assert!(run.failure(2).contains("script:2: "), "{command}");
    }
    check_refused(SQUARES, "info bogus", "`info` lists `breakpoints`, `displays` or `marks`");
}

#[test]
fn a_refusal_says_what_kind_of_argument_is_wanted() {
    check_refused(SQUARES, "continue -1", "expected a number, 0 or more, found `-1`");
    check_refused(SQUARES, "up 99999999999999999999", "the limit of 18446744073709551615");
    check_refused(SQUARES, "goto 3;;until square", "expected a line number, found `square`");
    check_refused(SQUARES, "break host", "usage: break host NAME");
    check("do 1 host {}", "break host", &["breakpoint 1: state 1 (host)"]);
}

#[test]
fn info_and_help_take_a_topic() {
    check(
        SQUARES,
        "b square;;mark here;;info break",
        &["mark here: step 0", "breakpoint 1: state 1000 (square)"],
    );
    check(SQUARES, "info marks", &["there are no marks"]);
    let help = answers(debug(SQUARES, "help rc"));
    assert!(help.len() == 1 && help[0].starts_with("reverse-continue [N]"), "{help:?}");
}

#[test]
fn an_answer_starts_a_line_of_its_own() {
    check(
        "do 1 { put('x'); put('y'); }",
        "goto 3;;p 1",
        &["x", "step 3: put yields 0 in state 1", "1 = 1"],
    );
}

#[test]
fn the_flags_of_the_machine_and_of_the_program_count() {
    let source = r#"option level in 0..9 = 0: ""; do 2 {}"#;
    let more = ["--level", "4", "--seed", "11", "--end", "z"];
    let all = answers(debug_with(source, "p level + seed() + arg(1, 0)", &more, ""));
    assert_eq!(all[0], "step 3: the program ended with status 0");
    assert_eq!(all[1], "level + seed() + arg(1, 0) = 137");
}

#[test]
fn on_a_pipe_the_commands_and_the_program_share_the_input() {
    let folder = Folder::new();
    let program = folder.file("test.mass", "cell c; do 1 { c = get(); }");
    for mode in ["--plain", "--script=-"] {
        let all = answers(mass_with_input(&["debug", mode, &program], "continue\nA\nprint c"));
        assert_eq!(all, ["step 5: the program ended with status 0", "c = 65"]);
    }
}

#[test]
fn what_cannot_be_debugged_is_refused() {
    for (arguments, reason) in [
        (&["debug", "anon"][..], "needs a terminal"),
        (&["debug"], "PROGRAM is missing"),
        (&["debug", "--script", "missing", "anon"], "cannot read 'missing'"),
        (&["debug", "--script", "x", "--plain", "anon"], "cannot be used with"),
        (&["debug", "--replay", "x", "anon"], "from the recording"),
        (&["debug", "anon", "--replay", "x"], "from the recording"),
        (&["debug", "--replay", "Cargo.toml", "--plain"], "'Cargo.toml' is not"),
    ] {
        let message = mass(arguments).failure(2);
        assert!(message.contains(reason), "{arguments:?}: {message}");
    }
}
