//! Any lines as commands of the debugger; one that starts with `>` is keys for its screen. Every
//! answer is safe to show, a refusal changes nothing, and the step at the end can be visited again.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mass::fuzzing::session::{Progress, Session};
use mass::fuzzing::timeline::{Alert, Budget, Display, Phase, Settings};
use mass::fuzzing::{draw, screen::View};
use mass::{Config, MemoryHost, Program};
use mass_fuzz::{Capped, assert_inert, assert_message, limited};

const FUEL: u64 = 100;
/// A command that needs more slices than this is interrupted.
const MOST_SLICES: usize = 3;
/// So frequent and so few that snapshots are thinned out.
const BUDGET: Budget = Budget { interval: 23, count: 4, bytes: 1 << 20 };
const SCREENS: [(u16, u16); 5] = [(80, 24), (40, 12), (41, 13), (130, 14), (7, 2)];

static PROGRAM: LazyLock<Program> =
    LazyLock::new(|| Program::compile("fuzz.mass", include_str!("debugger.mass")).unwrap());

type Debugger = Session<Capped<MemoryHost>>;

fuzz_target!(|script: &[u8]| {
    let display = Some(Display::new(20, 4));
    let settings = Settings { fuel: Some(FUEL), display, budget: BUDGET, ..Settings::default() };
    let (host, config) = (Capped::new(MemoryHost::new(*b"abc\x1b[A")), limited(Config::default()));
    let mut session = Session::new(&PROGRAM, host, &config, settings).unwrap();
    let mut view = View::default();
    for line in script.split(|&byte| byte == b'\n') {
        match line {
            [b'>', keys @ ..] => press(keys, &mut view, &mut session),
            _ => enter(&String::from_utf8_lossy(line), &mut session),
        }
    }

    let (step, before) = (session.timeline.step(), essence(&session));
    enter("goto 0", &mut session);
    enter(&format!("goto {step}"), &mut session);
    assert!(essence(&session) == before, "step {step} is not as it was");

    // `goto` starts from a late snapshot, so go the whole way too.
    enter("goto 0", &mut session);
    while session.timeline.step() < step && matches!(session.timeline.phase(), Phase::Exact) {
        session.timeline.advance(step, Alert::default());
    }
    assert!(essence(&session) == before, "step {step} does not follow from the start");
});

fn essence(session: &Debugger) -> impl PartialEq + use<> {
    let Session { timeline, breakpoints, marks, .. } = session;
    let place = (timeline.step(), timeline.frontier(), timeline.core().calls);
    (place, timeline.mass().to_vec(), breakpoints.len(), marks.clone())
}

fn enter(line: &str, session: &mut Debugger) {
    let before = essence(session);
    let progress = session.typed(line);
    if let Progress::Refused(_) = finish(progress, session) {
        assert!(essence(session) == before, "a refused command changed something");
    }
}

/// `\r` is Enter, and the four highest bytes are the arrows.
fn press(keys: &[u8], view: &mut View, session: &mut Debugger) {
    for &byte in keys {
        let key = match byte {
            b'\r' => b'\n'.into(),
            0xfc.. => i64::from(byte) + 4,
            _ => byte.into(),
        };
        if let Some(progress) = view.press(key, session) {
            view.answer(&finish(progress, session), session);
        }
    }
    assert_inert(&draw(view, session, SCREENS[keys.len() % SCREENS.len()]));
}

fn finish(mut progress: Progress, session: &mut Debugger) -> Progress {
    for _ in 1..MOST_SLICES {
        if progress == Progress::Running {
            progress = session.proceed();
        }
    }
    match &progress {
        Progress::Done(answer) => assert_inert(answer),
        Progress::Refused(reason) => assert_message(reason),
        Progress::Running | Progress::Waiting => assert_message(&session.interrupt()),
        Progress::Quit => {}
    }
    progress
}
