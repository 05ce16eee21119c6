//! Input and output through pipes and files.

use std::io::{self, Write};

use crate::common::{command, expect_output, finish};
use crate::{SHOW_KEYS, Script};

#[test]
fn bytes_pass_through_unchanged() {
    let mut bytes: Vec<u8> = (0..=255).cycle().take(1_000_000).collect();
    bytes.extend(b"\x1b[?1049h\x1b[?25l\x1b[31m");
    let run = Script::doing("loop { let byte = get(); byte < 0 || put(byte) }").feed(&[], &bytes);
    assert!(run.bytes == bytes);
}

#[test]
fn piped_keys_are_bytes_but_for_whole_arrows() {
    let shown = Script::doing(SHOW_KEYS).feed(&[], "\r\x04\x1b[D\x1bOA\x1b[E\x1b[").success();
    assert_eq!(shown, "ready 13 4 259 27 79 65 27 91 69 27 91 -1 ");
}

#[test]
fn no_arrow_is_torn_between_reads() {
    let count = r#"let n = 0; while (key(-1) == KEY_UP) { n += 1; } print("%d", n);"#;
    assert_eq!(Script::doing(count).feed(&[], "\x1b[A".repeat(100_000)).success(), "100000");
}

#[test]
fn a_pipe_is_no_terminal() {
    let ask = r#"print("%d %d %d %d %d %d", tty(0), tty(1), tty(2), color(), columns(), rows());"#;
    assert_eq!(Script::doing(ask).run(&[]).success(), "0 0 0 0 80 24");
}

#[test]
fn output_arrives_before_each_wait() {
    let script = Script::doing(
        r#"print("%d;", key(1)); print("%c;", get()); print("%c;", key(-1)); sleep(1 << 62);"#,
    );
    let mut child = command(&script.words(&[])).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    expect_output(&mut child, "-2;");
    stdin.write_all(b"x").unwrap();
    expect_output(&mut child, "x;");
    stdin.write_all(b"y").unwrap();
    expect_output(&mut child, "y;");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn the_two_streams_keep_their_order() {
    let script = Script::doing(r#"print("1"); eprint("2"); print("3"); fail("4");"#);
    let (mut reader, writer) = io::pipe().unwrap();
    finish(command(&script.words(&[])).stdout(writer.try_clone().unwrap()).stderr(writer), "");
    assert_eq!(io::read_to_string(&mut reader).unwrap(), "1234\n");
}

#[test]
fn a_closed_pipe_ends_the_process_quietly() {
    let scripts = ["loop { put('y'); }", "put('y'); loop {}"].map(Script::doing);
    for words in [scripts[0].words(&[]), scripts[1].words(&[]), vec!["list"], vec!["--help"]] {
        let (_, writer) = io::pipe().unwrap();
        finish(command(&words).stdout(writer), "").success();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let scripts = ["loop { put('y'); }", "put('y');"].map(Script::doing);
    let others = [vec!["source", "prelude"], vec!["--help"], vec!["completions", "zsh"]];
    for words in scripts.iter().map(|script| script.words(&[])).chain(others) {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let message = finish(command(&words).stdout(full), "").failure(1);
        assert!(message.contains("No space left"), "{words:?}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn input_that_cannot_be_read_is_not_taken_for_its_end() {
    let (script, folder) = (Script::doing("get();"), std::fs::File::open(".").unwrap());
    let message = finish(command(&script.words(&[])).stdin(folder), "").failure(1);
    assert!(message.contains("cannot read standard input"), "{message}");
}
