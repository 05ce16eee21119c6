//! Recordings of C programs.

use std::fs;

use mass::debug::{Debugger, Move, Replay, Settings};
use mass::{COptions, Config, DEFAULT_MAX_MEMORY, Loader, MemoryHost, Program, Source};

use crate::command_line::{PART_FLAGS, project_in_parts};
use crate::common::{Run, mass_with_input};
use crate::support::{ENGINES, Project};

/// A run that was stored when this version was new. It must never be made again.
const VERSION_2: &[u8] = include_bytes!("version-2.rec");

/// Runs `program` in the project, and returns the run with its recording.
fn record(project: &Project, program: &[&str], input: &str) -> (Run, Vec<u8>) {
    let run = project.mass_with_input(&[&["run", "--record=run.rec"], program].concat(), input);
    (run, fs::read(project.folder.path().join("run.rec")).unwrap())
}

/// Replays away from the folder of the run.
fn replay(recording: &[u8], flags: &[&str]) -> Run {
    mass_with_input(&[&["replay", "-"], flags].concat(), recording)
}

#[test]
fn a_recording_holds_the_files_and_the_flags() {
    let (run, recording) =
        record(&project_in_parts(), &[&["main.c"], &PART_FLAGS[..]].concat(), "");
    assert!(recording.starts_with(b"MASS recording 2\n"));
    assert_eq!(replay(&recording, &[]), run);
    assert_eq!(run.success(), "50");
}

#[test]
fn input_arguments_time_and_a_fault_come_back() {
    let project = Project::new(
        r#"main(int n, char **v) { printf("%c %s %d", getchar(), v[1], (int)time(0)); return 1 / (n - 2); }"#,
    );
    let (run, recording) = record(&project, &["main.c", "-x"], "k");
    assert!(run.status == 3 && run.stdout.starts_with("k -x "), "{run:?}");
    assert_eq!(replay(&recording, &[]), run);
}

#[test]
fn a_run_that_used_up_its_fuel_does_so_again() {
    let project = Project::new("main() { for (;;) putchar('.'); }");
    let (run, recording) = record(&project, &["main.c", "--fuel=500"], "");
    assert_eq!(replay(&recording, &[]), run);
    assert!(run.failure(3).contains("fuel"));
}

/// A later release may make other states of the same C, as this change of the source does.
#[test]
fn a_run_that_ended_replays_with_any_number_of_calls() {
    let project = Project::new("int n = 100; main() { while (n--); puts(\"done\"); }");
    let (run, recording) = record(&project, &["main.c"], "");
    for rounds in ["n =   5", "n = 999"] {
        assert_eq!(replay(&with_text_replaced(&recording, "n = 100", rounds), &[]), run);
    }
}

#[test]
fn a_recording_never_replaces_a_part_of_the_program() {
    let project = project_in_parts();
    for part in ["--record=more/own.h", "--record=more/part.c"] {
        project.mass(&[&["main.c", part], &PART_FLAGS[..]].concat()).failure(2);
    }
    assert_eq!(project.mass(&[&["main.c"], &PART_FLAGS[..]].concat()).success(), "50");
}

#[test]
fn the_version_2_fixture_replays() {
    for engine in ENGINES {
        let run = replay(VERSION_2, &["--engine", engine]);
        assert_eq!((run.status, &*run.stdout, &*run.stderr), (7, "hello, world: 42\n", ""));
    }
}

#[test]
fn a_replay_uses_the_library_that_was_recorded() {
    let (_, recording) = record(&Project::new("main() { puts(__DATE__); }"), &["main.c"], "");
    let run = replay(&with_text_replaced(&recording, "\"Jan  1 1970\"", "\"Feb  2 1972\""), &[]);
    assert_eq!(run.stdout, "Feb  2 1972\n");
    assert!(run.failure(1).contains("differs from the run"));
}

/// The recording with other text of the same length, and with checksums to fit.
fn with_text_replaced(recording: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut bytes = recording.to_vec();
    let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
    bytes[at..at + old.len()].copy_from_slice(new.as_bytes());

    let mut checksum = crc32fast::Hasher::new();
    let mut at = "MASS recording 2\n".len();
    while at < bytes.len() {
        let content_length = u32::from_le_bytes(bytes[at + 1..at + 5].try_into().unwrap());
        for length in [5, content_length as usize] {
            checksum.update(&bytes[at..at + length]);
            at += length + 4;
            bytes[at - 4..at].copy_from_slice(&checksum.clone().finalize().to_le_bytes());
        }
    }
    bytes
}

/// The recording of a whole run of `program` in the debugger.
fn saved(program: &Program) -> Vec<u8> {
    let host = MemoryHost::default();
    let mut debugger =
        Debugger::new(program, host, &Config::default(), &Settings::default()).unwrap();
    _ = debugger.run(Move::Goto(u64::MAX)).unwrap();
    debugger.save().unwrap()
}

#[test]
fn the_debugger_saves_a_c_run() {
    struct Header;
    impl Loader for Header {
        fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
            let header = Source { name: "own.h".into(), bytes: "#define SUM BASE + 2".into() };
            Ok(((from, path) == ("main", "own.h")).then_some(header))
        }
    }
    let main =
        Source { name: "main".into(), bytes: "#include \"own.h\"\nmain() { return SUM; }".into() };
    let mut options = COptions::default();
    options.defines.push("BASE=40".into());
    let recording =
        saved(&Program::build_c(main, &options, &mut Header, DEFAULT_MAX_MEMORY).unwrap());
    assert_eq!(replay(&recording, &[]).failure(42), "");
    assert_eq!(saved(Replay::open(&recording).unwrap().program()), recording);
}

#[test]
fn a_mass_program_is_stored_in_version_1_whatever_its_name() {
    let recording = saved(&Program::compile("named.c", "do 1 { put('m'); }").unwrap());
    assert!(recording.starts_with(b"MASS recording 1\n"));
    assert_eq!(replay(&recording, &[]).success(), "m");
}
