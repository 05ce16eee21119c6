//! Any command line at all, and the program's clock. `tests/debugger` has the answers themselves.

use proptest::prelude::*;

use super::clock::PausableClock;
use super::session::{Reply, Session};
use crate::debug::{Debugger, ScreenSize, Settings};
use crate::host::{Host, MemoryHost, Question, Stream, Suspend};
use crate::{Config, Program};

/// Input, random numbers, escape codes in pieces, `keep`, a deep stack, and a fault at the end.
pub const BUSY: &str = r#"
    cell total, ring[3000], kept[20] @ 100;
    do 1 {
        for (round, 0, 6) {
            total = total * 3 + get() + random(100) + (total - 5) * sum(round * 70);
            ring[(total >>> 1) % len(ring)] = max(total, 1);
            keep(100, 20, { kept[round] = round; f(round + 50); });
            put('\e'); print("[%dm", 31 + round); print("%d\n", total);
        }
        total = total / (get() & 1);
    }
    do sum(n) -> r { if (n) { r = sum(n - 1) + n; } }
    main { a < 50 || a > 60 || (ring[a] += a * total) }
"#;

/// A session at step 0 of `source`.
pub fn start<H: Host>(source: &str, host: H) -> Session<H> {
    let program = Program::compile("test.mass", source).unwrap();
    let settings = Settings { screen: Some(ScreenSize::new(80, 24)), ..Settings::default() };
    let host = PausableClock::new(host);
    Session::new(Debugger::new(&program, host, &Config::default(), &settings).unwrap(), None)
}

/// Goes on with a move for as long as it runs.
pub fn finish(session: &mut Session<impl Host>, mut reply: Reply) -> Reply {
    while reply == Reply::Running {
        reply = session.proceed();
    }
    reply
}

fn obey(session: &mut Session<impl Host>, line: &str) -> Reply {
    let reply = session.command(line);
    finish(session, reply)
}

fn command_line() -> impl Strategy<Value = String> {
    let verb = "(s|o|ro|n|rn|fin|rf|u|c|back|rc|goto|b|w|d|p|p/s|p/c|di|und|set|grid|ops|bt|up|down|\
                mark|i|h)";
    let word = "(total|ring|kept|sum|n|r|round|a|end|if|host|put|min|any|len|R|f|state|keep|\
                test.mass:|:|[0-9]{1,2}|-1|99999999999999999999|\"é\"|\
                [-+*/%=&|!,;(){}\\[\\]#'\\\\]|\\PC)";
    let words = prop::collection::vec(word, 0..5).prop_map(|words| words.join(" "));
    (verb, words).prop_map(|(verb, words)| format!("{verb} {words}"))
}

/// The MASS, and all that `info` and `stack` can tell.
fn observable(session: &mut Session<MemoryHost>) -> (Vec<i64>, u64, [Reply; 2]) {
    let replies = ["info", "stack"].map(|line| session.command(line));
    (session.debugger().mass().to_vec(), session.debugger().selected_frame(), replies)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_refused_command_changes_nothing(lines in prop::collection::vec(command_line(), 60)) {
        let mut session = start(BUSY, MemoryHost::new("input"));
        for line in lines {
            let before = observable(&mut session);
            if let Reply::Refused(why) = session.command(&line) {
                prop_assert!(!why.is_empty());
                prop_assert_eq!(observable(&mut session), before);
            }
            session.interrupt();
        }
    }
}

/// A host whose clock the test moves. It suspends every wait for a key.
#[derive(Default)]
struct ManualClock {
    now: i64,
}

impl Host for ManualClock {
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), Suspend> {
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        match question {
            Question::Time => return Ok(self.now),
            Question::Sleep(milliseconds) => self.now += milliseconds as i64,
            Question::Key(_) if self.now < 1000 => return Err(Suspend),
            _ => {}
        }
        Ok(0)
    }
}

/// Does each command with a second passing before it, and after each of its slices but the last.
/// Returns how many such slices there were.
fn with_pauses(session: &mut Session<ManualClock>, lines: &[&str]) -> usize {
    let mut slices = 0;
    for line in lines {
        session.host().now += 1000;
        let mut reply = session.command(line);
        while reply == Reply::Running {
            session.host().now += 1000;
            slices += 1;
            reply = session.proceed();
        }
    }
    slices
}

fn value(session: &mut Session<ManualClock>, cell: &str) -> i64 {
    let Reply::Text(answer) = obey(session, &format!("print {cell}")) else { panic!("no {cell}") };
    answer.rsplit(' ').next().unwrap().parse().unwrap()
}

const TWO_NAPS: &str = "cell x, y; do 1 { sleep(5); x = time(); sleep(7); y = time(); }";

#[test]
fn time_stands_still_between_moves() {
    let mut session = start(TWO_NAPS, ManualClock::default());
    with_pauses(&mut session, &["step"; 9]);
    assert_eq!([value(&mut session, "x"), value(&mut session, "y")], [5, 12]);
}

#[test]
fn time_stands_still_while_the_past_is_replayed_but_not_while_the_program_computes() {
    let source = "cell x; do 1 { for (i, 0, 1_500_000) {} x = time(); }";
    let mut session = start(source, ManualClock::default());
    obey(&mut session, "goto 3_000_000");
    assert!(with_pauses(&mut session, &["watch x", "reverse-continue", "continue"]) > 2);
    assert_eq!(value(&mut session, "x"), 0);

    let mut session = start(source, ManualClock::default());
    with_pauses(&mut session, &["continue"]);
    assert!(value(&mut session, "x") >= 1000);
}

#[test]
fn a_wait_that_is_interrupted_does_not_count() {
    let mut session =
        start("cell x; do 1 { sleep(3); key(50); x = time(); }", ManualClock::default());
    assert_eq!(obey(&mut session, "continue"), Reply::Waiting);
    session.host().now += 20;
    assert_eq!(session.proceed(), Reply::Waiting);
    session.interrupt();
    with_pauses(&mut session, &["continue"]);
    assert_eq!(value(&mut session, "x"), 3);
}

#[test]
fn after_a_set_time_goes_on_from_that_step() {
    let mut session = start(TWO_NAPS, ManualClock::default());
    with_pauses(&mut session, &["continue", "goto 5", "set x = 0", "continue"]);
    assert_eq!(value(&mut session, "y"), 12);
}
