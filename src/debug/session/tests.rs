//! The laws of the timeline, with snapshots so frequent and so few that every path is taken.

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Progress, Session};
use crate::debug::timeline::{Budget, Display, Settings};
use crate::terminal::screen::{Activity, View};
use crate::{Config, Event, Machine, MemoryHost, Program, StateNumber};

/// Input, random numbers, escape codes in pieces, several pages, `keep`, and a deep stack.
const BUSY: &str = r#"
    cell total, ring[3000], kept[20] @ 100;
    do 1 {
        for (round, 0, 6) {
            total = total * 3 + get() + random(100) + (total - 5) * sum(round * 70);
            ring[(total >>> 1) % len(ring)] = total;
            keep(100, 20, { kept[round] = round; f(round + 50); });
            put('\e'); print("[%dm", 31 + round); print("%d\n", total);
        }
        total = total / (get() & 1);
    }
    do sum(n) -> r { if (n) { r = sum(n - 1) + n; } }
    main { a < 50 || a > 60 || (ring[a] += a * total) }
"#;
const BUSY_STEPS: u64 = 9000;

fn start(source: &str, input: &[u8], budget: Budget) -> Session<MemoryHost> {
    let program = Program::compile("test.mass", source).unwrap();
    let settings = Settings { budget, display: Some(Display::new(80, 24)), ..Settings::default() };
    Session::new(&program, MemoryHost::new(input), &Config::default(), settings).unwrap()
}

fn fresh(input: &[u8]) -> Machine<MemoryHost> {
    let program = Program::compile("test.mass", BUSY).unwrap();
    Machine::new(&program, MemoryHost::new(input), &Config::default()).unwrap()
}

fn finish(session: &mut Session<MemoryHost>, mut progress: Progress) -> Progress {
    while progress == Progress::Running {
        progress = session.proceed();
    }
    progress
}

#[track_caller]
fn ask(session: &mut Session<MemoryHost>, command: &str) -> String {
    let progress = session.command(command);
    match finish(session, progress) {
        Progress::Done(answer) => answer,
        other => panic!("{command}: {other:?}"),
    }
}

/// The MASS, the stack and the fuel.
fn essence(core: &crate::fast::vm::Core) -> (Vec<i64>, Vec<i64>, Vec<StateNumber>, u64) {
    let mass = core.slots[..core.image.flow.layout.total as usize].to_vec();
    let states = core.frames().map(|frame| frame.state).collect();
    (mass, core.stack.in_use().to_vec(), states, core.calls)
}

fn picture(session: &Session<MemoryHost>) -> Vec<u8> {
    session.timeline.screen().unwrap().state_formatted()
}

fn budgets() -> impl Strategy<Value = Budget> {
    (1..400u64, 3..40usize, prop_oneof![Just(0), Just(1 << 30)])
        .prop_map(|(interval, count, bytes)| Budget { interval, count, bytes })
}

fn input() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 0..9)
}

fn command_line() -> impl Strategy<Value = String> {
    let verb = "(s|n|fin|c|back|rc|goto|b|w|d|p|p/s|p/c|set|grid|bt|mark|i|h)";
    let word = "(total|ring|kept|sum|n|r|round|a|end|if|min|any|len|R|f|state|keep|test.mass:|:|\
                [0-9]{1,2}|-1|99999999999999999999|\"é\"|[-+*/%=&|!,;(){}\\[\\]#'\\\\]|\\PC)";
    let words = prop::collection::vec(word, 0..5).prop_map(|words| words.join(" "));
    (verb, words).prop_map(|(verb, words)| format!("{verb} {words}"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn goto_equals_a_fresh_machine_after_so_many_steps(
        budget in budgets(),
        input in input(),
        targets in prop::collection::vec(0..BUSY_STEPS, 1..6),
    ) {
        let mut session = start(BUSY, &input, budget);
        let mut output = Vec::new();
        for target in targets {
            ask(&mut session, &format!("goto {target}"));
            let mut machine = fresh(&input);
            (0..target).for_each(|_| drop(machine.step()));
            prop_assert_eq!(essence(session.timeline.core()), essence(&machine.core));
            let mut display = Display::new(80, 24);
            display.write(machine.host().output());
            prop_assert_eq!(picture(&session), display.screen().state_formatted());
            output = output.max(machine.host().output().to_vec());
            prop_assert_eq!(session.timeline.host().output(), &output[..]);
        }
    }

    #[test]
    fn going_back_and_forward_changes_nothing_even_past_a_set(
        budget in budgets(),
        input in input(),
        edits in prop::collection::vec((0..BUSY_STEPS, any::<i32>()), 0..3),
        (target, distance) in (0..BUSY_STEPS, 0..BUSY_STEPS),
    ) {
        let mut session = start(BUSY, &input, budget);
        for (step, value) in edits {
            ask(&mut session, &format!("goto {step}"));
            ask(&mut session, &format!("set total = {value}"));
        }
        let answer = ask(&mut session, &format!("goto {target}"));
        let before = (essence(session.timeline.core()), picture(&session));
        let output = session.timeline.host().output().to_vec();
        let distance = distance.min(session.timeline.step());
        ask(&mut session, &format!("back {distance}"));
        prop_assert_eq!(ask(&mut session, &format!("step {distance}")), answer);
        prop_assert_eq!((essence(session.timeline.core()), picture(&session)), before);
        prop_assert_eq!(session.timeline.host().output(), &output[..]);
    }

    #[test]
    fn both_directions_stop_at_every_change_and_nowhere_else(budget in budgets(), input in input()) {
        let (mut session, mut machine) = (start(BUSY, &input, budget), fresh(&input));
        let kept = 100..120;
        let events = (1..).zip(std::iter::from_fn(|| machine.step().ok()));
        let changes = events.filter(|(_, event)| {
            matches!(event, Event::Write { address, old, new } if old != new && kept.contains(&address.0))
        });
        let expected: Vec<u64> = changes.map(|(step, _)| step).collect();
        prop_assert_eq!(expected.len(), 10);
        ask(&mut session, "watch kept");
        let mut stops = |command| {
            let stop = || ask(&mut session, command).starts_with("watchpoint").then(|| session.timeline.step());
            std::iter::from_fn(stop).collect::<Vec<_>>()
        };
        prop_assert_eq!(&stops("continue"), &expected);
        prop_assert!(stops("reverse-continue").iter().rev().eq(&expected));
    }

    #[test]
    fn a_refused_command_changes_nothing(lines in prop::collection::vec(command_line(), 40)) {
        let mut session = start(BUSY, b"input", Budget::default());
        for line in lines {
            let before = (essence(session.timeline.core()), session.info());
            if let Progress::Refused(why) = session.command(&line) {
                prop_assert!(!why.is_empty());
                prop_assert_eq!((essence(session.timeline.core()), session.info()), before);
            }
            session.interrupt();
        }
    }

    #[test]
    fn the_screen_shows_the_step_after_any_keys_at_any_size(
        keys in "([sbnfcr<>\\[\\]ezjkhlJKG+?\t\x1b-]|:grid ring 7\n|:b sum\n|:goto 777\n|:bt\n){25}",
        (width, height) in (0..130u16, 0..50u16),
    ) {
        let (mut session, mut view) = (start(BUSY, b"input", Budget::default()), View::default());
        for key in keys.bytes() {
            if let Some(progress) = view.press(key.into(), &mut session) {
                view.answer(&finish(&mut session, progress), &session);
            }
            let mut picture = Buffer::empty(Rect::new(0, 0, width, height));
            view.draw(&session, Activity::Stopped, &mut picture);
            let top: String = picture.content.iter().take(40).map(|cell| cell.symbol()).collect();
            let expected = format!(" step {}:", session.timeline.step());
            prop_assert_eq!(top.starts_with(&expected), width >= 40 && height >= 12);
        }
    }
}

#[test]
fn snapshots_of_a_large_mass_hold_only_what_is_written() {
    let source =
        "cell big[100_000_000]; do 1 { for (i, 0, 100_000) { big[i % 3 * 40_000_000] = i; } }";
    let mut session = start(source, b"", Budget { interval: 5000, ..Budget::default() });
    ask(&mut session, "continue");
    let bytes = session.timeline.snapshot_bytes();
    assert!((60 * 4096..4 << 20).contains(&bytes), "{bytes}");
    ask(&mut session, "goto 100000");
    assert_eq!(ask(&mut session, "print big[80_000_000] / 10"), "big[80_000_000] / 10 = 3332");
}

#[test]
fn snapshots_stay_within_their_budget() {
    let source = "cell big[5000]; do 1 { for (i, 0, 100_000) { big[i * 512 % 5000] = i; } }";
    let budget = Budget { interval: 1000, count: 1000, bytes: 1 << 20 };
    let mut session = start(source, b"", budget);
    ask(&mut session, "continue");
    assert!((1 << 19..9 << 17).contains(&session.timeline.snapshot_bytes()));
}

#[test]
fn a_long_run_either_way_can_be_interrupted() {
    let mut session = start("cell n; do 1 { loop { n += 1; } }", b"", Budget::default());
    ask(&mut session, "watch n if n < 0");
    assert_eq!(session.command("continue"), Progress::Running);
    assert!(session.interrupt().starts_with("interrupted, step "));
    ask(&mut session, "goto 300000");
    assert_eq!(session.command("reverse-continue"), Progress::Running);
    assert!(session.interrupt().starts_with("interrupted, step "));
    let step = session.timeline.step();
    assert_eq!(ask(&mut session, "print n"), format!("n = {}", (step - 1) / 2));
}
