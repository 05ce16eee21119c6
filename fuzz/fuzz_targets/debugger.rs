//! Any lines as commands of the debugger; one that starts with `>` is keys for its screen. Every
//! answer is safe to show, a refusal changes nothing, and the step at the end can be visited again.

#![no_main]

use std::collections::BTreeMap;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mass::debug::{Debugger, Moment, ScreenSize, Settings};
use mass::fuzzing::{PausableClock, Reply, View, draw};
use mass::{Config, MemoryHost, Program};
use mass_fuzz::{Capped, assert_inert, assert_message, limited};

const FUEL: u64 = 100;
/// A command that needs more slices than this is interrupted.
const MAX_SLICES: usize = 3;
/// The columns and rows of the windows to draw in.
const WINDOWS: [(u16, u16); 5] = [(80, 24), (40, 12), (41, 13), (130, 14), (7, 2)];

static PROGRAM: LazyLock<Program> =
    LazyLock::new(|| Program::compile("fuzz.mass", include_str!("debugger.mass")).unwrap());

type Session = mass::fuzzing::Session<Capped<MemoryHost>>;

fuzz_target!(|script: &[u8]| {
    let mut session = start();
    let mut view = View::default();
    for line in script.split(|&byte| byte == b'\n') {
        match line {
            [b'>', keys @ ..] => press(keys, &mut view, &mut session),
            _ => enter(&String::from_utf8_lossy(line), &mut session),
        }
    }

    let step = session.debugger().moment().step;
    let mut before = essence(&session);
    // A move by steps ends at the step itself, and not at an operand after it.
    before.moment.operands = 0;
    enter("goto 0", &mut session);
    enter(&format!("goto {step}"), &mut session);
    assert!(essence(&session) == before, "step {step} is not as it was");

    // `goto` starts from a late snapshot. `continue` restores none, so it goes the whole way.
    enter("delete", &mut session);
    enter("continue", &mut session);
    let before = essence(&session);
    enter("goto 0", &mut session);
    enter("continue", &mut session);
    assert!(essence(&session) == before, "the end does not follow from the start");
});

fn start() -> Session {
    let mut settings = Settings::default();
    settings.fuel = Some(FUEL);
    settings.screen = Some(ScreenSize::new(20, 4));
    // Snapshots are so frequent and so few that they are thinned out.
    settings.snapshot_interval = 23;
    settings.max_snapshots = 4;
    let host = PausableClock::new(Capped::new(MemoryHost::new(*b"abc\x1b[A")));
    let debugger = Debugger::new(&PROGRAM, host, &limited(Config::default()), &settings);
    Session::new(debugger.unwrap(), None)
}

/// What a refused command must leave as it is.
#[derive(PartialEq)]
struct Essence {
    moment: Moment,
    furthest_step: u64,
    calls: u64,
    mass: Vec<i64>,
    breakpoints: usize,
    marks: BTreeMap<String, u64>,
}

fn essence(session: &Session) -> Essence {
    let debugger = session.debugger();
    Essence {
        moment: debugger.moment(),
        furthest_step: debugger.furthest_step(),
        calls: debugger.calls(),
        mass: debugger.mass().to_vec(),
        breakpoints: debugger.breakpoints().count(),
        marks: debugger.bookmarks().clone(),
    }
}

fn enter(line: &str, session: &mut Session) {
    let before = essence(session);
    let reply = session.typed(line);
    if let Reply::Refused(reason) = finish(reply, session) {
        assert_message(&reason);
        assert!(essence(session) == before, "a refused command changed something");
    }
}

/// `\r` is Enter, and the four highest bytes are the arrows.
fn press(keys: &[u8], view: &mut View, session: &mut Session) {
    for &byte in keys {
        let key = match byte {
            b'\r' => b'\n'.into(),
            0xfc.. => i64::from(byte) + 4,
            _ => byte.into(),
        };
        if let Some(reply) = view.press(key, session) {
            view.answer(&finish(reply, session), session);
        }
    }
    let (columns, rows) = WINDOWS[keys.len() % WINDOWS.len()];
    assert_inert(&draw(view, session, ScreenSize::new(columns, rows)));
}

/// Sees a command through, or interrupts it.
fn finish(mut reply: Reply, session: &mut Session) -> Reply {
    for _ in 1..MAX_SLICES {
        if reply == Reply::Running {
            reply = session.proceed();
        }
    }
    if let Reply::Running | Reply::Waiting = reply {
        reply = session.interrupt();
    }
    assert_inert(&session.answer(&reply));
    reply
}
