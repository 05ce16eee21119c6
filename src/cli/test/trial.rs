//! Runs one test on a fresh machine, and judges how it ended.

use super::world::{Ending, Mismatch, Overflow, World};
use crate::cli::drive::{drive, largest_slice};
use crate::cli::report::Failure;
use crate::kernel::{FaultCause, TestName};
use crate::source::printable;
use crate::terminal::host::TerminalHost;
use crate::{Config, Fault, Host, Machine, Outcome, Program, Question, Stream, Suspend};

/// What became of a test.
pub struct Trial {
    /// Why it failed, if it did.
    pub fault: Option<Fault>,
    pub mismatch: Option<Mismatch>,
    /// All that it wrote, to either stream.
    pub output: Vec<u8>,
}

/// The host of a test. The real terminal is here only so that Ctrl-C is noticed.
struct TestHost<'a> {
    world: World,
    overflow: Option<Overflow>,
    terminal: &'a mut TerminalHost,
}

/// Runs `test` for at most `fuel` calls. There is no trial if a signal cut it short.
pub fn run(
    program: &Program,
    test: &TestName,
    config: &Config,
    fuel: u64,
    terminal: &mut TerminalHost,
) -> Result<Option<Trial>, Failure> {
    let host = TestHost { world: World::new(test.state), overflow: None, terminal };
    let mut machine = Machine::new(program, host, config).map_err(Failure::usage)?;
    let slice = largest_slice(program, config.engine);
    let outcome = drive(&mut machine, slice, Some(fuel), Machine::run);
    if machine.host_mut().terminal.attend().is_err() {
        return Ok(None);
    }
    let fault = judge(&machine, outcome, test, fuel).err();
    let World { output, mismatch, .. } = machine.into_host().world;
    Ok(Some(Trial { fault, mismatch, output: output.transcript().to_vec() }))
}

/// Compares the way in which the test ended with the way that it expected. Every failure becomes a
/// fault, so that `fail` and `exit` are shown with their position and their stack too.
fn judge(
    machine: &Machine<TestHost<'_>>,
    outcome: Outcome,
    test: &TestName,
    fuel: u64,
) -> Result<(), Fault> {
    let fault_here = |message: String| machine.fault(&FaultCause::Trap(message));
    let host = machine.host();
    if let Some(overflow) = &host.overflow {
        return Err(fault_here(overflow.to_string()));
    }
    let expected = &host.world.expected;
    let fault = match outcome {
        // A test that has returned has left nothing on the stack, unlike one that called `exit`.
        Outcome::Exited(_) if machine.state().is_none() => {
            let wanted = match expected {
                Ending::Return => return Ok(()),
                Ending::Exit(status) => format!("`exit({status})`"),
                Ending::Failure(part) => format!("a failure with \"{}\"", printable(part)),
            };
            let message = format!("the test expected {wanted}, but it ran to its end");
            return Err(fault_here(message).blaming(test.span));
        }
        Outcome::Exited(status) => {
            let fault = fault_here(format!("the test was ended by `exit({status})`"));
            return match expected {
                Ending::Exit(wanted) if *wanted == status => Ok(()),
                Ending::Exit(wanted) => Err(fault.hint(format!("it expected `exit({wanted})`"))),
                _ => Err(fault.hint(format!("if it should be, say `expect_exit({status})` first"))),
            };
        }
        Outcome::Refused(message) => fault_here(message),
        Outcome::Faulted(fault) => fault,
        Outcome::OutOfFuel | Outcome::Suspended => machine.out_of_fuel(),
    };
    match expected {
        _ if machine.calls() == fuel && fault == machine.out_of_fuel() => {
            Err(fault.hint("if the test is not endless, give it more with `--fuel`".into()))
        }
        Ending::Failure(part) if fault.message().contains(part) => Ok(()),
        Ending::Failure(part) => {
            Err(fault.hint(format!("the test expected a message with \"{part}\"")))
        }
        _ => Err(fault),
    }
}

impl Host for TestHost<'_> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.overflow = self.world.write(stream, bytes).err();
        if self.overflow.is_some() { Err(Suspend) } else { Ok(()) }
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        Ok(self.world.answer(question))
    }
}

impl AsMut<TerminalHost> for TestHost<'_> {
    fn as_mut(&mut self) -> &mut TerminalHost {
        self.terminal
    }
}
