//! A replay gives what the run gave.

use std::fs;

use pretty_assertions::assert_eq;

use crate::common::{Run, finish};
use crate::{Studio, replay};

const COPY: &str = "do 1 { loop { let byte = get(); byte < 0 || put(byte) } }";

#[track_caller]
fn check(studio: &Studio, rest: &[&str], input: impl AsRef<[u8]>) -> Run {
    let run = studio.record(rest, input);
    for engine in ["interpreter", "jit"] {
        assert_eq!(replay(&studio.recording(), &["--engine", engine]), run);
    }
    run
}

#[test]
fn every_answer_of_the_host_is_kept() {
    let studio = Studio::new(
        r#"option size in 1..9 = 1: ""; option name[9] = "": ""; option loud: "";
        start 1;
        do 1 {
            print("%d %s %d %d %c|", size, name, loud, argc(), arg(1, 0));
            print("%d %d %d %d %d|", get(), key(-1), key(0), key(-1), open(2));
            print("%d %d %d %d|", open(1), read(), read(), read());
            print("%d %d %d %d|", tty(1), color(), columns(), rows());
            sleep(1 << 40);
            eprint("%d %d %d\n", time(), seed(), random(1 << 60));
        }"#,
    );
    studio.0.file("data", "hi");
    let rest = ["data", "missing", "--size=4", "--name=abc", "--loud", "--no-sleep"];
    let run = check(&studio, &rest, "a\x1b[Ab");
    assert_eq!(run.stdout, "4 abc 1 3 d|97 256 98 -1 0|1 104 105 -1|0 0 80 24|");
}

#[test]
fn every_kind_of_end_is_kept() {
    for (body, flag, status) in [
        ("exit(300)", "--seed=1", 44),
        (r#"fail("no %d", get())"#, "--seed=1", 1),
        ("1 / (get() + 1)", "--seed=1", 3),
        ("f(1)", "--fuel=0", 3),
        ("f(1)", "--fuel=9", 3),
        ("0", "--fuel=1", 0),
        ("f(1) + 1", "--max-depth=50", 3),
        ("f(1) + 1", "--max-depth=0", 3),
    ] {
        let studio = Studio::new(&format!("do 1 {{ put('x'); {body} }}"));
        assert_eq!(check(&studio, &[flag], "").status, status, "{body} {flag}");
    }
}

#[test]
fn the_limit_on_memory_is_kept() {
    let studio = Studio::new("memory (1 << 27) + 1; do 1 { put('x'); }");
    assert_eq!(check(&studio, &["--max-memory=0x9000000"], "").success(), "x");
}

#[test]
fn used_files_are_kept_as_they_were_found() {
    let studio = Studio::new(
        r#"use "a/one.mass"; use "part.mass"; use "./a/../part.mass"; use "lib/text.mass";
        do 1 { print("%d %d %d", inner, outer, is_digit('5')); broken() }"#,
    );
    studio.0.file("a/one.mass", "use \"part.mass\"; use \"../test.mass\";");
    studio.0.file("a/part.mass", b"\xef\xbb\xbf# caf\xe9\r\ndef inner = 1;\r\ndo broken { R(-1) }");
    studio.0.file("part.mass", "def outer = 2;");
    let run = check(&studio, &[], "");
    assert_eq!(run.stdout, "1 2 1");
    assert!(run.failure(3).contains("a/part.mass:3"));
    let undecoded = b"\xef\xbb\xbf# caf\xe9\r\n";
    assert!(studio.recording().windows(undecoded.len()).any(|bytes| bytes == undecoded));
}

#[test]
fn a_bundled_program_and_one_from_standard_input_replay() {
    let studio = Studio::new("");
    for (program, input) in [(&["anon", "3", "3"][..], "hjklq"), (&["-"], "do 1 { put('x'); }")] {
        let words = [&["run", "--record", "run.rec"], program].concat();
        let run = finish(&mut studio.command(&words), input);
        assert_eq!(studio.replay(), run);
        assert_ne!(run.success(), "");
    }
}

#[test]
#[cfg(unix)]
fn arguments_need_not_be_text() {
    use std::os::unix::ffi::OsStrExt;
    let studio = Studio::new("do 2 { put(arg(1, 0)); put(arg(1, 1)); }");
    let run = finish(studio.recorder(&[]).arg(std::ffi::OsStr::from_bytes(b"\xff\x1b")), "");
    assert_eq!((&*run.bytes, &*studio.replay().bytes), (&b"\xff\x1b"[..], &b"\xff\x1b"[..]));
}

#[test]
fn input_takes_a_byte_a_byte_and_repeats_next_to_nothing() {
    let growth = |source: &str, input: &[u8]| {
        let studio = Studio::new(source);
        studio.record(&["--fuel=1"], "");
        let empty = studio.recording().len();
        let run = studio.record(&[], input);
        assert!(studio.replay() == run && run.bytes == input);
        studio.recording().len() - empty
    };
    let bytes: Vec<u8> = (0..=255).cycle().take(300_000).collect();
    assert!(growth(COPY, &bytes) < 310_000);
    assert!(growth("do 1 { for (i, 0, 150000) { key(0); columns(); } }", b"") < 10_000);
}

#[test]
fn no_input_of_the_run_is_overwritten() {
    let studio = Studio::new("use \"part.mass\"; option n in 1..2 = 1: \"\"; main { 0 }");
    let [part, data] = ["part.mass", "data"].map(|name| studio.0.file(name, "# kept"));
    fs::hard_link(&part, studio.0.path().join("link")).unwrap();
    let refusal = |target: &str, rest: &str| {
        let mut command = studio.command(&["run", "--record", target, "test.mass", rest]);
        finish(command.stdin(fs::File::open(&data).unwrap()), "").failure(2)
    };
    for target in ["test.mass", "./test.mass", &part] {
        assert!(refusal(target, "x").contains("a source of the program"));
    }
    assert!(refusal("data", "./data").contains("an argument of the program"));
    if cfg!(unix) {
        assert!(refusal("link", "x").contains("a source of the program"));
        assert!(refusal("data", "x").contains("the standard input"));
    }
    let old = studio.0.file("old.rec", "# kept");
    assert!(refusal("old.rec", "--n=3").contains("`--n` takes"));
    for path in [part, data, old] {
        assert_eq!(fs::read_to_string(path).unwrap(), "# kept");
    }
}

#[test]
fn a_recording_that_cannot_be_created_is_an_error_before_the_run() {
    let studio = Studio::new(COPY);
    let run = finish(&mut studio.command(&["run", "test.mass", "--record", "no/run.rec"]), "x");
    assert_eq!(run.stdout, "");
    assert!(run.failure(1).contains("cannot create 'no/run.rec'"));
}
