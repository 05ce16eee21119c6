//! Any bytes as a recording: it is refused with a reason, or it replays, and the debugger's replay
//! gets to the same place.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use mass::debug::{Debugger, Move, Replay, Settings};
use mass::fuzzing::{limit_replay, player};
use mass::{Machine, MemoryHost};
use mass_fuzz::chunks::{Setup, seal, split};
use mass_fuzz::{Capped, MAX_MEMORY, assert_message, assert_renders, limited};

const FUEL: u64 = 300;

fuzz_target!(|file: &[u8]| {
    match Replay::open(file) {
        Ok(replay) => check(replay),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

fn check(mut replay: Replay) {
    let config = limited(replay.config().clone());
    let fuel = limit_replay(&mut replay, config.clone(), FUEL);
    let mut machine = match Machine::new(replay.program(), Capped::new(player(&replay)), &config) {
        Ok(machine) if machine.mass().len() as u64 > MAX_MEMORY => return,
        Ok(machine) => machine,
        Err(error) => return assert_message(&error.to_string()),
    };
    assert_renders(&machine.run(fuel));
    assert!(!replay.end_reason().is_empty());

    let host = Capped::new(MemoryHost::default());
    let mut debugger = Debugger::replay(&replay, host, &Settings::default()).unwrap();
    for wanted in [Move::Goto(u64::MAX), Move::Back(3), Move::OperandBack(3), Move::Continue(1)] {
        _ = debugger.run(wanted).unwrap();
        assert_eq!(debugger.frames().count() as u64, debugger.depth());
    }
    assert_eq!(debugger.calls(), machine.calls());
    assert!(debugger.mass() == machine.mass(), "the MASS differs");
    assert_eq!(debugger.host().written, machine.host().written, "the output");
}

// Most mutants have right lengths and checksums. All are files that `mass replay` takes as they are.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut chunks = split(&data[..size]);
    let mut choices = seed as usize;
    let mut below = |count: usize| {
        let choice = choices % count;
        choices /= count;
        choice
    };
    if chunks.is_empty() || below(16) == 0 {
        return fuzzer_mutate(data, size, max_size);
    }
    let at = below(chunks.len());
    let other = below(chunks.len());
    match (below(16), Setup::read(&chunks[0].content)) {
        (0, _) => drop(chunks.remove(at)),
        (1, _) => chunks.insert(other, chunks[at].clone()),
        (2, _) => chunks[at].kind = b"SPE?"[below(4)],
        (way @ 3..=9, Some(mut setup)) => {
            let string = below(setup.strings.len());
            mutate(if way < 6 { &mut setup.strings[string] } else { &mut setup.settings });
            chunks[0].content = setup.write();
        }
        _ => mutate(&mut chunks[at].content),
    }
    let file = seal(&chunks);
    let size = file.len().min(max_size);
    data[..size].copy_from_slice(&file[..size]);
    size
});

fn mutate(bytes: &mut Vec<u8>) {
    let size = bytes.len();
    let room = size + 32;
    bytes.resize(room, 0);
    let size = fuzzer_mutate(bytes, size, room);
    bytes.truncate(size);
}
