//! Making host calls, for every engine.
//!
//! The runtime answers the calls that a run's settings decide: its arguments, its seed and its
//! random numbers. It passes the rest on to the [`Host`].

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::format::{self, FormatError};
use super::interface::{Host, Question, Stream, Suspend};
use crate::kernel::{HostCall, HostFunction};
use crate::source::printable;

/// The message of `fail` or `trap` is cut to this many bytes.
const MAX_MESSAGE_BYTES: usize = 1 << 16;

/// Why a host call yielded no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The host suspended the machine. The call has not happened, and is made again on resuming.
    Suspended,
    /// The program called `exit` with this status.
    Exit(i64),
    /// The program called `fail` with this message.
    Refusal(String),
    /// The program called `trap` with this message, or misused another call.
    Fault(String),
}

impl From<Suspend> for Interruption {
    fn from(_: Suspend) -> Self {
        Self::Suspended
    }
}

impl From<FormatError> for Interruption {
    fn from(error: FormatError) -> Self {
        Self::Fault(error.to_string())
    }
}

/// What host calls keep from one to the next, apart from what the host keeps.
pub struct Runtime {
    /// The program's name, then its arguments.
    arguments: Arc<[Vec<u8>]>,
    /// What `seed()` yields.
    seed: u64,
    /// Where `random` gets its numbers.
    generator: Xoshiro256PlusPlus,
    /// The filled format of the last call. The next call reuses its memory.
    text: Vec<u8>,
}

impl Clone for Runtime {
    /// Leaves out the text of the last call, which may be huge and has no effect on the run.
    fn clone(&self) -> Self {
        Self {
            arguments: self.arguments.clone(),
            seed: self.seed,
            generator: self.generator.clone(),
            text: Vec::new(),
        }
    }
}

impl Runtime {
    /// The runtime at the start of a run. The first of `arguments` is the program's name.
    pub fn new(arguments: Vec<Vec<u8>>, seed: u64) -> Self {
        let generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { arguments: arguments.into(), seed, generator, text: Vec::new() }
    }

    /// Makes a host call, and returns its value. `%s` reads from `mass`, which is the public part
    /// of the MASS.
    #[inline(always)]
    pub fn answer(
        &mut self,
        call: &HostCall,
        arguments: &[i64],
        mass: &[i64],
        host: &mut dyn Host,
    ) -> Result<i64, Interruption> {
        self.fill(call, arguments, mass)?;
        let value = match call.function {
            HostFunction::Print => write(host, Stream::Output, &self.text)?,
            HostFunction::Eprint => write(host, Stream::Error, &self.text)?,
            HostFunction::Put => write(host, Stream::Output, &[arguments[0] as u8])?,

            HostFunction::Get => host.ask(Question::Get)?,
            HostFunction::Key => {
                // A negative time limit means that there is none.
                let limit = u64::try_from(arguments[0]).ok();
                host.ask(Question::Key(limit))?
            }
            HostFunction::Open => match self.argument(arguments[0]) {
                Some(name) => host.ask(Question::Open(name))?,
                None => 0,
            },
            HostFunction::Read => host.ask(Question::Read)?,

            HostFunction::Argc => self.arguments.len() as i64,
            HostFunction::Arg => self.argument_byte(arguments[0], arguments[1]).unwrap_or(0).into(),
            HostFunction::Seed => self.seed as i64,
            HostFunction::Random => self.random(arguments[0])?,

            HostFunction::Time => host.ask(Question::Time)?,
            HostFunction::Sleep => {
                host.ask(Question::Sleep(arguments[0].max(0) as u64))?;
                0
            }

            HostFunction::Tty => match arguments[0] {
                stream @ 0..=2 => host.ask(Question::Tty(stream as u8))?,
                _ => 0,
            },
            HostFunction::Color => host.ask(Question::Color)?,
            HostFunction::Columns => host.ask(Question::Columns)?,
            HostFunction::Rows => host.ask(Question::Rows)?,

            HostFunction::Exit => return Err(Interruption::Exit(arguments[0])),
            HostFunction::Fail => return Err(Interruption::Refusal(self.message())),
            HostFunction::Trap => return Err(Interruption::Fault(self.message())),
        };
        Ok(value)
    }

    /// Fills the format of `call`, and returns the text. That is empty if the call has no format.
    #[inline(always)]
    pub fn fill(
        &mut self,
        call: &HostCall,
        arguments: &[i64],
        mass: &[i64],
    ) -> Result<&[u8], Interruption> {
        self.text.clear();
        if let Some(format) = &call.format {
            format::fill(format, arguments, mass, &mut self.text)?;
        }
        Ok(&self.text)
    }

    /// The filled format of the last call. It is empty if that call had no format.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The program's argument number `index`, if it has one.
    fn argument(&self, index: i64) -> Option<&[u8]> {
        let index = usize::try_from(index).ok()?;
        self.arguments.get(index).map(Vec::as_slice)
    }

    /// The byte at `position` in argument number `index`, if there is one.
    fn argument_byte(&self, index: i64, position: i64) -> Option<u8> {
        let position = usize::try_from(position).ok()?;
        self.argument(index)?.get(position).copied()
    }

    /// The text as a message. It may quote a file or an argument, so control characters other than
    /// line ends are escaped.
    fn message(&self) -> String {
        let length = self.text.len().min(MAX_MESSAGE_BYTES);
        let text = String::from_utf8_lossy(&self.text[..length]);
        let lines: Vec<_> = text.trim_end_matches('\n').split('\n').map(printable).collect();
        lines.join("\n")
    }

    /// A number from 0 up to, but not including, `bound`.
    ///
    /// This is Lemire's method: the upper half of a random word times the bound is in range, and
    /// drawing again for a few of the lower halves removes the bias. It is written out here because
    /// the numbers of a seed must never change, which a library does not promise.
    fn random(&mut self, bound: i64) -> Result<i64, Interruption> {
        if bound <= 0 {
            let message = format!("`random` needs a number above 0, not {bound}");
            return Err(Interruption::Fault(message));
        }
        let bound = bound as u64;
        loop {
            let product = u128::from(self.generator.next_u64()) * u128::from(bound);
            let lower_half = product as u64;
            // The first test implies the second, and nearly always saves its division.
            if lower_half >= bound || lower_half >= bound.wrapping_neg() % bound {
                return Ok((product >> 64) as i64);
            }
        }
    }
}

/// Writes `bytes` for a call whose value is 0.
fn write(host: &mut dyn Host, stream: Stream, bytes: &[u8]) -> Result<i64, Suspend> {
    host.write(stream, bytes)?;
    Ok(0)
}
