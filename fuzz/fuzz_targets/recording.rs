//! Any bytes as a recording: it is refused with a reason, or it replays, and the debugger's replay
//! gets to the same place.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use mass::fuzzing::replay::Replay;
use mass::fuzzing::session::{Progress, Session};
use mass::fuzzing::timeline::{Past, Settings};
use mass::{Machine, MemoryHost};
use mass_fuzz::chunks::{Setup, seal, split};
use mass_fuzz::{Capped, MAX_MEMORY, assert_message, assert_renders, limited};

const FUEL: u64 = 300;

fuzz_target!(|file: &[u8]| {
    match Replay::open(file) {
        Ok(replay) => check(&replay),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

fn check(replay: &Replay) {
    let Replay { program, recording, .. } = replay;
    let (config, player) = (limited(replay.config.clone()), || Capped::new(recording.player()));
    let mut machine = match Machine::new(program, player(), &config) {
        Ok(machine) if machine.mass().len() as u64 > MAX_MEMORY => return,
        Ok(machine) => machine,
        Err(error) => return assert_message(&error.to_string()),
    };
    let calls = recording.last_call().min(FUEL);
    assert_renders(&machine.run(calls.min(replay.fuel.unwrap_or(calls))));

    let past = Some(Past { answers: Box::new(player()), calls, ending: replay.why_it_ends() });
    let settings = Settings { fuel: replay.fuel, past, ..Settings::default() };
    let mut session = Session::new(program, MemoryHost::default(), &config, settings).unwrap();
    for command in ["goto end", "stack", "back 3", "continue"] {
        let mut progress = session.command(command);
        while progress == Progress::Running {
            progress = session.proceed();
        }
        let Progress::Done(answer) = progress else { panic!("{command}: {progress:?}") };
        assert_message(&answer);
    }
    assert_eq!(session.timeline.core().calls, machine.calls());
    assert!(session.timeline.mass() == machine.mass(), "the MASS differs");
    let shown = session.timeline.host();
    assert_eq!(shown.output().len() + shown.errors().len(), machine.host().written, "the output");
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
    let (at, other) = (below(chunks.len()), below(chunks.len()));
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
    let (size, room) = (bytes.len(), bytes.len() + 32);
    bytes.resize(room, 0);
    let size = fuzzer_mutate(bytes, size, room);
    bytes.truncate(size);
}
