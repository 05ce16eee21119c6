//! A debugged run as a recording.
//!
//! The debugger's log has the host's answers, but not the questions or the output, which a
//! recording needs too. So the run is made once more from the log, at full speed, and recorded.

use super::error::Error;
use super::history::{LogPosition, LoggedHost, Timeline};
use crate::host::exit_status::status_of;
use crate::host::recording::{RecordingWriter, Setup};
use crate::{
    Config, DEFAULT_MAX_MEMORY, Engine, Host, Machine, Outcome, Question, Stream, Suspend,
};

/// The bytes of a recording of the run, up to its furthest step.
pub fn save(timeline: &Timeline<impl Host>) -> Result<Vec<u8>, Error> {
    let rules = timeline.rules();
    if let Some(&step) = rules.edits.keys().next() {
        return Err(Error::Edited(step));
    }
    let mut writer = RecordingWriter::new(&setup(timeline)).map_err(|_| Error::TooLargeToSave)?;
    let mut position = LogPosition::default();
    let host = RecordingHost {
        logged: LoggedHost { log: timeline.log(), position: &mut position },
        writer: &mut writer,
    };
    let config = Config { engine: Engine::Auto, ..timeline.config().clone() };
    let mut machine =
        Machine::new(timeline.program(), host, &config).map_err(|_| Error::OutOfMemory)?;

    // A run may have ended at a call that found no room on the stack. That call was not counted,
    // but the run needs the fuel for it to come to the same fault.
    let furthest = timeline.furthest();
    let fuel = rules.fuel.min(furthest.calls + u64::from(furthest.has_ended));
    let outcome = match machine.run(fuel) {
        Outcome::OutOfFuel if fuel == rules.fuel => Outcome::Faulted(machine.out_of_fuel()),
        outcome => outcome,
    };
    let calls = machine.calls();
    writer.save_progress(Some(calls)).map_err(|_| Error::TooLargeToSave)?;
    writer.save_ending(status_of(&outcome), None).map_err(|_| Error::TooLargeToSave)?;
    Ok(writer.take_bytes())
}

/// All that a replay needs to start the same run.
fn setup(timeline: &Timeline<impl Host>) -> Setup {
    let image = &timeline.program().image;
    let config = timeline.config();
    Setup {
        release: env!("CARGO_PKG_VERSION").into(),
        sources: timeline.program().recorded_sources(),
        name: config.name.clone(),
        arguments: config.arguments.clone(),
        options: config.options.clone(),
        seed: config.seed,
        fuel: Some(timeline.rules().fuel).filter(|&fuel| fuel != u64::MAX),
        max_depth: config.max_depth,
        // The limit that the program was compiled under is not known, but any that it fits will do.
        max_memory: DEFAULT_MAX_MEMORY.max(image.kernel.layout.total.into()),
        no_sleep: false,
    }
}

/// A host that repeats the log into a recording.
struct RecordingHost<'a> {
    logged: LoggedHost<'a>,
    writer: &'a mut RecordingWriter,
}

impl Host for RecordingHost<'_> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.logged.write(stream, bytes)?;
        self.writer.note_write(bytes);
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let answer = self.logged.ask(question)?;
        self.writer.note_answer(question, answer);
        Ok(answer)
    }
}
