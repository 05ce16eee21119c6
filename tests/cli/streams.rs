//! Input and output through pipes and files.

use std::io::{self, Read, Write};
use std::process::Child;

use crate::common::{Run, command, finish};
use crate::{SHOW_KEYS, Script};

#[track_caller]
fn expect(child: &mut Child, text: &str) {
    let mut bytes = vec![0; text.len()];
    child.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
    assert_eq!(String::from_utf8_lossy(&bytes), text);
}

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
    expect(&mut child, "-2;");
    stdin.write_all(b"x").unwrap();
    expect(&mut child, "x;");
    stdin.write_all(b"y").unwrap();
    expect(&mut child, "y;");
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

#[cfg(unix)]
#[test]
fn a_signal_ends_any_wait() {
    use rustix::process::{Pid, Signal, kill_process};

    // The last one fills the pipe, which nobody reads until the process has ended.
    for wait in ["loop {}", "get();", "key(-1);", "sleep(1 << 62);", "loop { put(0); }"] {
        for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
            let script = Script::doing(&format!(r#"print("ready"); {wait}"#));
            let mut child = command(&script.words(&["--stats"])).spawn().unwrap();
            let _open = child.stdin.take();
            expect(&mut child, "ready");
            kill_process(Pid::from_child(&child), signal).unwrap();
            child.wait().unwrap();
            let stats = Run::from(child.wait_with_output().unwrap()).failure(status);
            assert!(stats.starts_with("calls: "), "{wait}: {stats}");
        }
    }
}
