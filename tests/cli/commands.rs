//! Each subcommand's result and status.

use crate::Script;
use crate::common::{Folder, command, finish, mass, mass_with_input};

#[test]
fn a_bare_mass_shows_help_with_examples() {
    let help = mass(&[""; 0]).success();
    assert!(help.contains("Usage: mass") && help.contains("mass run anon 3 3 3"), "{help}");
    assert_eq!(help, mass(&["--help"]).success());
}

#[test]
fn run_may_be_left_out() {
    let folder = Folder::new();
    let in_folder = |words: &[&str]| finish(command(words).current_dir(folder.path()), "");
    for name in ["game.mass", "game", "parts/game", "list", "help"] {
        folder.file(name, r#"do 2 { print("%s %d", argument_text(1), seed()); }"#);
    }
    for name in ["game.mass", "game", "parts/game", "./list"] {
        assert_eq!(in_folder(&[name, "easy", "--seed", "7"]).success(), "easy 7");
    }
    assert_eq!(in_folder(&["life", "block", "--population"]).success(), "4\n");
    // A subcommand wins over a file of its name.
    assert_eq!(in_folder(&["list"]), mass(&["list"]));
    assert_eq!(in_folder(&["help"]), mass(&["--help"]));
}

#[test]
fn a_first_word_that_names_nothing_gets_a_suggestion() {
    let message = mass(&["chekc", "anon"]).failure(2);
    assert!(message.contains("subcommand 'chekc'") && message.contains("'check'"), "{message}");
    for path in ["missing.mass", "./missing"] {
        let message = mass(&[path]).failure(2);
        assert!(message.contains(&format!("no file or bundled program is named '{path}'")));
    }
}

#[cfg(unix)]
#[test]
fn a_program_can_be_an_executable_script() {
    let folder = Folder::new();
    folder.file("text", "#!/usr/bin/env mass\ndo 2 { print(\"%s\", argument_text(1)); }");
    // The shell makes the executable. If a thread of ours had it open, it could not be started.
    let script = r#"cp text greet; chmod +x greet; PATH="${0%/*}:$PATH" ./greet hello"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, crate::common::MASS]).current_dir(folder.path());
    assert_eq!(crate::common::Run::from(shell.output().unwrap()).success(), "hello");
}

#[test]
fn a_recording_in_place_of_a_program_points_to_replay() {
    let folder = Folder::new();
    let recording = folder.file("named like a program.mass", "");
    Script::doing("put('x');").run(&["--record", &recording]).success();
    let subcommands =
        ["run", "debug", "check", "source", "expand", "trace", "profile", "map", "disasm"];
    let mut runs: Vec<_> = subcommands.iter().map(|name| mass(&[name, &*recording])).collect();
    runs.push(mass(&[&recording]));
    runs.push(mass_with_input(&["run", "-"], "MASS recording 99\n"));
    for run in runs {
        let message = run.failure(2);
        assert!(
            message.contains("is a recording") && message.contains("`mass replay`"),
            "{message}"
        );
    }
    // The name alone makes no recording.
    assert_eq!(mass(&["run", &folder.file("game.rec", "do 1 { put('x'); }")]).success(), "x");
}

#[test]
fn the_version_is_the_package_s() {
    assert_eq!(mass(&["--version"]).success(), format!("mass {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_listed_program_has_a_summary_help_and_a_source_that_works_anywhere() {
    let list = mass(&["list"]).success();
    assert!(list.starts_with("anon ") && !list.contains("prelude "), "{list}");
    let folder = Folder::new();
    for line in list.lines() {
        let (name, summary) = line.split_once(' ').unwrap();
        let first_words: Vec<_> = summary.split_whitespace().take(3).collect();
        assert!(!first_words.is_empty(), "{name} has no summary");
        assert!(mass(&["run", name, "--help"]).success().starts_with(&first_words.join(" ")));
        let copy = folder.file("copy.mass", mass(&["source", name]).success());
        assert_eq!(mass(&["check", &copy]).success(), "");
    }
}

#[test]
fn source_also_gives_the_files_that_programs_use() {
    let prelude = include_str!("../../programs/prelude.mass");
    assert_eq!(mass(&["source", "prelude.mass"]).success(), prelude);
    assert_eq!(mass(&["source", "prelude"]).success(), prelude);
}

#[test]
fn check_reports_several_errors_and_runs_nothing() {
    let script = Script::new("do 1 { print(\"ran\"); first; }\ndo 2 { second; }\n");
    for subcommand in ["check", "run", "expand"] {
        let run = mass(&[subcommand, &script.path]);
        assert_eq!(run.stdout, "");
        let errors = run.failure(2);
        assert!(errors.contains("test.mass:1:22") && errors.contains("second"), "{errors}");
    }
    assert_eq!(mass(&["check", &Script::doing(r#"print("ran");"#).path]).success(), "");
}

#[test]
fn check_and_run_warn_once_and_succeed() {
    let script = Script::doing(r#"let x = argc(); print("%d", x & 1 == 0);"#);
    for run in [mass(&["check", &script.path]), script.run(&["--max-memory", "100000"])] {
        assert_eq!(run.failure(0).matches("warning").count(), 1);
    }
}

#[test]
fn an_expansion_can_be_piped_into_run() {
    let script = Script::doing(r#"for (i, 0, 3) { print("%d", i); } exit(5);"#);
    let expansion = mass(&["expand", &script.path]).success();
    let run = mass_with_input(&["run", "-"], expansion);
    assert_eq!((run.status, run.stdout.as_str()), (5, "012"));
}

#[test]
fn each_end_has_its_status_and_keeps_the_output() {
    let ends = [
        ("0", 0, ""),
        ("exit(42)", 42, ""),
        ("exit(-1)", 255, ""),
        (r#"fail("no %d", 7)"#, 1, "no 7\n"),
        (r#"trap("broken")"#, 3, "broken"),
    ];
    for (end, status, message) in ends {
        let run = Script::doing(&format!(r#"print("before"); {end}"#)).run(&[]);
        assert_eq!(run.stdout, "before");
        assert_eq!(run.stderr.is_empty(), message.is_empty());
        assert!(run.failure(status).contains(message));
    }
}

#[test]
fn completions_know_the_subcommands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = mass(&["completions", shell]).success();
        assert!(script.contains("expand") && script.contains("max-depth"), "{shell}");
    }
    assert!(mass(&["completions", "bash"]).success().contains("anon"));
}

#[test]
fn a_when_that_loses_a_number_is_warned_of() {
    let run = |branches: &str| {
        let body = format!(r#"let y = 7; let x = when (argc()) {branches}; print("%d", x);"#);
        crate::Script::doing(&body).run(&[])
    };
    for branches in ["{ 5 } else { 6 }", "{ y }", "{ 1 } else { y + 1 }", "{ min(y, 3) }"] {
        let run = run(branches);
        assert_eq!(run.stdout, "1");
        assert!(run.stderr.contains("`when` yields a truth"), "{branches}: {run:?}");
        assert!(run.stderr.contains("choose(test, x, y)"), "{branches}: {run:?}");
    }
    for branches in ["{ y > 1 } else { 0 }", "{ break }", "{ y & 1 }", "{ y && 1 } else { y = 2; }"]
    {
        assert_eq!(run(branches).success(), "1");
    }
}
