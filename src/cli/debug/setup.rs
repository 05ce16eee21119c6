//! What comes before and after a session, in either view.

use std::process::ExitCode;
use std::time::Instant;

use super::flags::Flags;
use crate::cli::drive::{Stats, conclude, print_stats};
use crate::cli::report::Failure;
use crate::cli::subject::{ReplayFlag, Subject};
use crate::cli::test::{World, find_test};
use crate::debug::{Debugger, ScreenSize, Settings};
use crate::terminal::commands::{PausableClock, Session};
use crate::terminal::host::TerminalHost;
use crate::{Host, Outcome};

/// Opens a session on `host`, and has `view` hold it until the user leaves. `view` gives the exit
/// status. Then the terminal is restored, and whatever stopped the host is reported.
///
/// With a `screen`, the debugger keeps a picture of the program's output.
pub fn with_session<H: Host + AsMut<TerminalHost>>(
    subject: &Subject<Flags>,
    host: H,
    screen: Option<ScreenSize>,
    view: impl FnOnce(&mut Session<H>) -> u8,
) -> Result<ExitCode, Failure> {
    let started = Instant::now();
    let loaded = &subject.loaded;
    let host = PausableClock::new(host);
    let settings = Settings { fuel: loaded.machine.fuel, screen, ..Settings::default() };
    let replay = subject.recorded.as_ref().map(|recorded| &recorded.replay);
    let debugger = match replay {
        Some(replay) => Debugger::replay(replay, host, &settings),
        None => Debugger::new(&loaded.program, host, &loaded.config, &settings),
    };
    let mut session = Session::new(debugger.map_err(Failure::usage)?, replay);

    let status = view(&mut session);
    let status = conclude(Outcome::Exited(status.into()), session.host().as_mut());
    if loaded.machine.stats {
        let stats = Stats {
            calls: session.debugger().calls(),
            max_depth: session.debugger().max_depth(),
            seed: loaded.config.seed,
            time: started.elapsed(),
        };
        print_stats(session.host().as_mut(), stats);
    }
    Ok(status)
}

/// The world of the test that is being debugged, if one is. It answers in place of the terminal.
pub fn test_world(subject: &Subject<Flags>) -> Result<Option<World>, Failure> {
    let Some(text) = subject.loaded.flags.test() else { return Ok(None) };
    Ok(Some(World::new(find_test(&subject.loaded.program, text)?.state)))
}

/// The command that a session begins with. It may be empty.
pub fn opening_command(subject: &Subject<Flags>, session: &Session<impl Host>) -> &'static str {
    if subject.loaded.flags.end {
        "goto end"
    } else if session.debugger().symbols().is_c() {
        // The first step that counts is the call of `main`.
        "step"
    } else {
        ""
    }
}
