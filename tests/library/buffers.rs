//! Native code does `get`, `read`, `put` and `print` on buffers, and a host must see no difference.

use mass::{Config, Engine, Host, Machine, MemoryHost, Outcome, Question, Stream, Suspend};

use crate::compiled;

/// Copies its input and its files in turns, among other host calls, and ends with a fault.
const MIXER: &str = r#"
    start 1;
    do 1 {
        for (round, 0, 6000) {
            if (round % 1000 == 0) { open(1 + round / 1000 % 3); }
            for (i, 0, round % 5) { put(get()); }
            for (i, 0, round % 3) { put(read()); }
            if (round % 70 == 0) { print("%d", key(0)); }
            if (round % 110 == 0) { eprint("%d", read()); }
        }
        put('!');
        put(1 / (get() + 1));
    }"#;

/// Lends what the host in it lends, and counts the calls that reach that host all the same.
#[derive(Default)]
struct Counting {
    memory: MemoryHost,
    calls: usize,
}

impl Host for Counting {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.calls += 1;
        self.memory.write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.calls += 1;
        self.memory.ask(question)
    }

    fn input_at_hand(&mut self, question: Question<'_>) -> &[u8] {
        self.memory.input_at_hand(question)
    }

    fn skip_input(&mut self, question: Question<'_>, count: usize) {
        self.memory.skip_input(question, count);
    }

    fn output_room(&mut self) -> usize {
        self.memory.output_room()
    }
}

fn start(source: &str, engine: Engine) -> Machine<Counting> {
    let bytes =
        |count: usize, step: usize| -> Vec<u8> { (0..count).map(|i| (i * step) as u8).collect() };
    let memory = MemoryHost::new(bytes(13_000, 7)).with_file("data", bytes(700, 3));
    let mut config = Config::default();
    config.engine = engine;
    config.arguments = ["data", "-", "missing"].map(Vec::from).into();
    Machine::new(&compiled(source), Counting { memory, calls: 0 }, &config).unwrap()
}

#[test]
fn the_host_is_the_same_at_every_stop() {
    for slice in [37, 5_000, u64::MAX] {
        let mut interpreted = start(MIXER, Engine::Interpreter);
        let mut native = start(MIXER, Engine::Jit);
        let ending = loop {
            let outcome = interpreted.run(slice);
            assert_eq!(native.run(slice), outcome);
            assert!(native.host().memory == interpreted.host().memory, "at {}", native.calls());
            if outcome != Outcome::OutOfFuel {
                break outcome;
            }
        };
        assert!(matches!(ending, Outcome::Faulted(fault) if fault.message() == "division by zero"));
        assert!(native.host().memory.output().ends_with(b"!"));
    }
}

#[test]
#[cfg(all(feature = "jit", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn copying_a_stream_seldom_calls_the_host() {
    for take in ["get()", "read()"] {
        let source = format!("start 1; do 1 {{ open(2); for (i, 0, 13_000) {{ put({take}); }} }}");
        let mut machine = start(&source, Engine::Jit);
        assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
        assert_eq!(machine.host().memory.output().len(), 13_000);
        assert!(machine.host().calls < 100, "{} calls", machine.host().calls);
    }
}

#[test]
#[cfg(all(feature = "jit", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn printing_numbers_seldom_calls_the_host() {
    let source = r#"start 1; do 1 { for (i, 1000, 4000) { print("%d ", i); } }"#;
    let mut machine = start(source, Engine::Jit);
    assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
    assert_eq!(machine.host().memory.output().len(), 15_000);
    assert!(machine.host().calls < 100, "{} calls", machine.host().calls);
}
