//! A debugged run can be saved, and a recording can be debugged.

use mass::debug::{Debugger, Error, Move, Replay, ReplayError, Settings, Status, StopReason};
use mass::{Config, MemoryHost};
use proptest::prelude::*;

use crate::history::sight;
use crate::support::*;

fn reopen(bytes: &[u8], input: &[u8]) -> Session {
    Debugger::replay(&Replay::open(bytes).unwrap(), MemoryHost::new(input), &with_screen()).unwrap()
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_saved_run_has_the_same_steps(input in any_input(), furthest in 0..BUSY_STEPS * 2) {
        let mut original = debug_with(BUSY, &input, &with_screen());
        go(&mut original, Move::Goto(furthest));
        let expected = sight(&original);
        go(&mut original, Move::Back(100));

        let mut copy = reopen(&original.save().unwrap(), b"other input");
        go(&mut copy, Move::Goto(furthest));
        prop_assert_eq!(sight(&copy), expected);
        prop_assert_eq!(copy.host().output(), original.host().output());
        prop_assert_eq!(copy.save(), original.save());
    }
}

const ECHO: &str = "cell c; do 1 { loop { c = get(); put(c); } }";

#[test]
fn a_recording_ends_where_the_run_had_got_until_a_cell_is_set() {
    let mut original = debug_with(ECHO, b"abc", &Settings::default());
    original.break_at_host_call("put", None).unwrap();
    go(&mut original, Move::Continue(2));

    let mut copy = reopen(&original.save().unwrap(), b"xyz");
    assert_eq!(go(&mut copy, Move::Continue(1)), StopReason::End);
    assert_eq!((copy.status(), copy.host().output()), (&Status::EndOfRecording, &b"ab"[..]));

    let step = copy.moment().step;
    copy.set("c = 0").unwrap();
    go(&mut copy, Move::Step(4));
    assert_eq!(copy.host().output(), b"abx");
    assert_eq!(copy.save(), Err(Error::Edited(step)));
}

#[test]
fn a_recording_holds_the_files_that_the_program_uses_and_its_config() {
    let source = r#"use "life/board.mass" as board; do 1 { print("%d %d", seed(), argc()); }"#;
    let mut config = Config::default();
    config.seed = 9;
    config.arguments = vec![b"one".into()];
    let program = compile(source);
    let mut original =
        Debugger::new(&program, MemoryHost::default(), &config, &Settings::default()).unwrap();
    go(&mut original, Move::Continue(1));

    let replay = Replay::open(&original.save().unwrap()).unwrap();
    assert_eq!(replay.config(), &config);
    assert_eq!(replay.program().expansion().unwrap(), program.expansion().unwrap());
}

#[test]
fn other_bytes_are_refused() {
    let Err(ReplayError::Unreadable(why)) = Replay::open(b"do 1 { }") else { panic!("opened") };
    assert!(why.starts_with("is not a MASS recording"), "{why}");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_replays_a_run_that_was_saved_at_any_step() {
    let mut limited = Settings::default();
    limited.fuel = Some(3);
    let mut shallow = Config::default();
    shallow.max_depth = 2;
    let plain = Settings::default();
    let cases = [
        ("do 1 { put(get()); f(2); exit(7); } do 2 { put('!'); }", &plain, 7),
        (r#"do 1 { put('a'); fail("no"); }"#, &plain, 1),
        ("cell zero; do 1 { put('a'); put(1 / zero); }", &plain, 3),
        ("do 1 { f(1); put(0); }", &plain, 3),
        (ECHO, &limited, 3),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for (source, settings, last_status) in cases {
        let host = MemoryHost::new(*b"abc");
        let mut debugger = Debugger::new(&compile(source), host, &shallow, settings).unwrap();
        loop {
            std::fs::write(&file, debugger.save().unwrap()).unwrap();
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_mass"));
            let replayed = command.arg("replay").arg(file.path()).output().unwrap();
            assert_eq!(replayed.stdout, debugger.host().output(), "{source}");
            let errors = String::from_utf8(replayed.stderr).unwrap();
            assert!(!errors.contains("differs") && !errors.contains("cut short"), "{errors}");
            if *debugger.status() != Status::Paused {
                assert_eq!(replayed.status.code(), Some(last_status), "{source}");
                break;
            }
            go(&mut debugger, Move::Step(1));
        }
    }
}
