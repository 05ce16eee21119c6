//! Whose flag is whose, and what the machine's flags do.

use crate::Script;
use crate::common::mass;

const WITH_OPTIONS: &str = r#"# Shows its options.
#
# And says more.
option board_size in 1..9 = 4: "How large";
option offset in -5..5 = -9: "How far";
option loud: "Shout";
option edges in ["dead", "torus"] = "torus": "What lies beyond";
option title[8] = "none": "What it is called";
start show;
do show {
    print("%d %d %d %d %s", board_size, offset, loud, edges, title);
    for (i, 1, argc()) { print(" <%s>", argument_text(i)); }
}
"#;

#[test]
fn options_and_arguments_mix() {
    let script = Script::new(WITH_OPTIONS);
    let shown = |words: &str| script.run(&words.split_whitespace().collect::<Vec<_>>()).success();
    assert_eq!(shown(""), "4 -9 0 1 none");
    assert_eq!(shown("x --board-size 7 -3 --loud - --edges=dead"), "7 -9 1 0 none <x> <-3> <->");
    assert_eq!(shown("--offset -2 --title -x --loud --offset -4 --loud"), "4 -4 1 1 -x");
    assert_eq!(shown("--no-sleep -- --loud --help"), "4 -9 0 1 none <--loud> <--help>");
}

#[test]
fn a_bad_option_is_a_bad_command_line() {
    let script = Script::new(WITH_OPTIONS);
    let cases: [(&[&str], &str); 6] = [
        (&["--board-size", "10"], "--board-size"),
        (&["--board-size"], "--board-size"),
        (&["--edges", "round"], "torus"),
        (&["--title", "much too long"], "--title"),
        (&["--lod"], "--loud"),
        (&["--fuel", "-1"], "0 or more"),
    ];
    for (words, named) in cases {
        let message = script.run(words).failure(2);
        assert!(message.contains(named), "{message}");
    }
    assert!(Script::new(r#"option _x: ""; do 1 {}"#).run(&[]).failure(2).contains("_x"));
}

#[test]
fn help_after_the_program_is_the_program_s() {
    let help = Script::new(WITH_OPTIONS).run(&["--help"]).success();
    assert!(help.starts_with("Shows its options.\n\nAnd says more.\n"), "{help}");
    let parts = ["--board-size <N>", "How large [1 to 9] [default: 4]", "dead, torus", "--seed"];
    assert!(parts.iter().all(|part| help.contains(part)), "{help}");
    assert!(help.contains("How far [-5 to 5]\n"), "{help}");
}

#[test]
fn the_machine_s_flags_stand_before_or_after_the_program() {
    let script = Script::doing(r#"print("%d", seed());"#);
    assert_eq!(mass(&["run", "--seed", "7", &script.path]).success(), "7");
    assert_eq!(script.run(&["--seed=0x10"]).success(), "16");
    assert_eq!(mass(&["run", "--seed", "7", &script.path, "--seed", "-8"]).success(), "-8");
    assert_ne!(script.run(&[]).success(), script.run(&[]).success());
}

#[test]
fn after_the_program_its_own_flag_wins() {
    let script = Script::new(
        r#"option stats in 0..9 = 0: ""; option max_memory in 0..9 = 0: "";
        do 1 { print("%d %d", stats, max_memory); }"#,
    );
    assert_eq!(script.run(&["--stats", "3", "--max-memory", "2"]).success(), "3 2");
    let both = mass(&["run", "--stats", &script.path, "--stats", "5"]);
    assert_eq!(both.stdout, "5 0");
    assert!(both.stderr.starts_with("calls: 1\n"), "{both:?}");
    mass(&["run", "--max-memory", "9", &script.path, "--max-memory", "2"]).failure(2);
}

#[test]
fn fuel_counts_every_call_across_slices() {
    let script = Script::new("cell n; do 1 { n += 1; n < 3_000_000 && f(1) }");
    for engine in ["interpreter", "jit", "auto"] {
        let run = |fuel| script.run(&["--engine", engine, "--stats", "--seed=5", "--fuel", fuel]);
        let stats = run("3_000_000").failure(0);
        assert!(stats.starts_with("calls: 3000000\nmax depth: 1\nseed: 5\ntime: "), "{stats}");
        let fault = run("2999999").failure(3);
        assert!(fault.contains("fuel") && fault.contains("calls: 2999999\n"), "{fault}");
        assert!(run("0").failure(3).contains("calls: 0\n"));
    }
}

#[test]
fn the_tiny_engine_gives_the_same_output_and_counts() {
    let run = |engine| {
        let board = ["glider", "--size", "8x8", "--generations", "2", "--print"];
        let run = mass(
            &[&["run", "--engine", engine, "--stats", "--seed=1", "life"], &board[..]].concat(),
        );
        let counts = run.stderr.split("time").next().unwrap().to_owned();
        assert!(run.status == 0 && counts.starts_with("calls: "), "{run:?}");
        (run.stdout, counts)
    };
    assert_eq!(run("tiny"), run("interpreter"));
}

#[test]
fn depth_and_memory_have_limits_that_move_both_ways() {
    let deep = Script::new("cell n; do 1 { n += 1; n < 1000 && f(1); n -= 1; }");
    deep.run(&[]).success();
    assert!(deep.run(&["--max-depth", "100"]).failure(3).contains("stack"));

    let large = Script::new("cell big[200_000_000]; do 1 { big[argc()] = 1; }");
    large.run(&[]).failure(2);
    large.run(&["--max-memory", "1000"]).failure(2);
    large.run(&["--max-memory", "300_000_000"]).success();
    mass(&["check", "--max-memory", "300_000_000", &large.path]).success();
}

#[test]
fn sleep_moves_the_clock_even_when_it_is_skipped() {
    let script = |wait| Script::doing(&format!(r#"sleep({wait}); print("%d", time() >= {wait});"#));
    assert_eq!(script(20).run(&[]).success(), "1");
    assert_eq!(script(1_000_000_000).run(&["--no-sleep"]).success(), "1");
}

#[test]
fn no_message_repeats_an_escape_code() {
    let script = Script::new("# \x1b[31m\noption n in 0..1: \"\\e[31m\"; do 1 {}");
    let code = "\x1b[31m\u{9b}";
    let (flag, valued) = (format!("--{code}"), format!("--stats={code}"));
    let lines = [
        vec![code],
        vec!["run", code],
        vec!["run", &flag],
        vec!["source", code],
        vec!["completions", code],
        vec!["check", &script.path, code],
        script.words(&[&flag]),
        script.words(&[&valued]),
        script.words(&["--seed", code]),
        script.words(&["--engine", code]),
        script.words(&["--n", code]),
        script.words(&["--help"]),
    ];
    for words in lines {
        let run = mass(&words);
        let text = run.stdout + &run.stderr;
        assert!(text.contains("[31m") && !text.contains(['\x1b', '\u{9b}']), "{words:?}: {text:?}");
    }
}

#[test]
fn a_program_s_numbers_are_written_as_the_machine_s_are() {
    let script =
        Script::new(r#"option n in -99..9999 = 0: ""; do 1 { print("%d %d", n, seed()); }"#);
    for (text, value) in [("1_000", 1000), ("0x10", 16), ("-0x1_0", -16), ("+7", 7)] {
        assert_eq!(
            script.run(&["--n", text, &format!("--seed={text}")]).success(),
            format!("{value} {value}")
        );
    }
    for text in ["", "_", "0x", "0x-1", "-+1", "1e3", "0x1_0000_0000_0000_0001", &"9".repeat(50)] {
        script.run(&["--n", text]).failure(2);
        script.run(&[&format!("--seed={text}")]).failure(2);
    }
}

#[test]
fn the_usage_line_shows_no_flag_as_required() {
    let after = mass(&["run", "life-whitney", "glider", "--rule", "B36/S23"]).failure(2);
    assert!(after.contains("Usage: mass run life-whitney [OPTIONS] [ARGS]...\n"), "{after}");
    let before = mass(&["run", "--rule", "B36/S23", "life"]).failure(2);
    assert!(before.contains("Usage: mass run [OPTIONS] <PROGRAM>"), "{before}");
}
