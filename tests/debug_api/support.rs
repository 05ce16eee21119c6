//! Programs, settings and shorthands that the tests share.

use mass::debug::{Debugger, Move, Progress, ScreenSize, Settings, StopReason};
use mass::{Config, Event, Host, Machine, MemoryHost, Program};
use proptest::prelude::*;

pub type Session = Debugger<MemoryHost>;

/// It has input, random numbers, escape codes in pieces, several pages, `keep`, a deep stack and
/// states without names. With some inputs it ends in a fault.
pub const BUSY: &str = r#"
    cell total, ring[3000], kept[20] @ 100;
    do 1 {
        for (round, 0, 6) {
            total = total * 3 + get() + random(100) + (total - 5) * sum(round * 10);
            ring[(total >>> 1) % len(ring)] = total;
            keep(100, 20, { kept[round] = round; f(round + 50); });
            put('\e'); print("[%dm", 31 + round); print("%d\n", total);
        }
        total = total / (get() & 1);
    }
    do sum(n) -> r { if (n) { r = sum(n - 1) + n; } }
    main { a < 50 || a > 60 || (ring[a] += a * total) }
"#;

/// A little more than the number of steps that [`BUSY`] makes.
pub const BUSY_STEPS: u64 = 1400;

pub const SQUARES: &str = "cell total;
do 1 {
    for (i, 1, 3) {
        total += square(i);
    }
    print(\"%d\\n\", total);
}
do square(n) -> r {
    r = n * n;
}";

pub fn compile(source: &str) -> Program {
    Program::compile("test.mass", source).unwrap()
}

pub fn debug(source: &str) -> Session {
    debug_with(source, b"", &Settings::default())
}

pub fn debug_with(source: &str, input: &[u8], settings: &Settings) -> Session {
    debug_on(source, MemoryHost::new(input), settings)
}

pub fn debug_on<H: Host>(source: &str, host: H, settings: &Settings) -> Debugger<H> {
    Debugger::new(&compile(source), host, &Config::default(), settings).unwrap()
}

pub fn machine(source: &str, input: &[u8]) -> Machine<MemoryHost> {
    Machine::new(&compile(source), MemoryHost::new(input), &Config::default()).unwrap()
}

/// Makes a move, which must be neither refused nor suspended.
#[track_caller]
pub fn go(debugger: &mut Debugger<impl Host>, wanted: Move) -> StopReason {
    match debugger.run(wanted).unwrap() {
        Progress::Stopped(stop) => stop,
        progress => panic!("the move is not done: {progress:?}"),
    }
}

/// Makes a move, and gives the step at which it ends.
#[track_caller]
pub fn step_after(debugger: &mut Debugger<impl Host>, wanted: Move) -> u64 {
    go(debugger, wanted);
    debugger.moment().step
}

/// The number of the line that the debugger shows as current.
pub fn current_line(debugger: &Session) -> usize {
    debugger.symbols().line_of(debugger.code()).unwrap().number
}

/// One step of a run without the debugger.
pub struct TracedStep {
    /// There is none at the start, or at a fault.
    pub event: Option<Event>,
    /// The depth of the stack after the step.
    pub depth: u64,
}

/// All the steps of a run, each at the index of its number.
pub fn trace(source: &str, input: &[u8]) -> Vec<TracedStep> {
    let mut machine = machine(source, input);
    let mut steps = vec![TracedStep { event: None, depth: 0 }];
    loop {
        let made = machine.step();
        let depth = machine.stack().count() as u64;
        match made {
            Ok(event) => steps.push(TracedStep { event: Some(event), depth }),
            Err(mass::Outcome::Faulted(_)) => {
                steps.push(TracedStep { event: None, depth });
                return steps;
            }
            Err(_) => return steps,
        }
    }
}

pub fn with_screen() -> Settings {
    let mut settings = Settings::default();
    settings.screen = Some(ScreenSize::new(40, 12));
    settings
}

pub fn with_interval(interval: u64) -> Settings {
    let mut settings = Settings::default();
    settings.snapshot_interval = interval;
    settings
}

/// Snapshots so frequent and so few that every path through the history is taken.
pub fn any_settings() -> impl Strategy<Value = Settings> {
    let interval = prop_oneof![1..8u64, 8..400u64];
    let bytes = prop_oneof![Just(0), Just(1 << 30)];
    (interval, 0..40usize, bytes).prop_map(|(interval, count, bytes)| {
        let mut settings = with_screen();
        settings.snapshot_interval = interval;
        settings.max_snapshots = count;
        settings.max_snapshot_bytes = bytes;
        settings
    })
}

pub fn any_input() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 0..9)
}

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() }
}
