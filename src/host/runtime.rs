//! Host calls. The machine answers those that the run's settings fix, and asks the host the rest.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::format;
use super::{Host, Question, Stream, Suspend};
use crate::kernel::{HostCall, HostFunction};
use crate::source::printable;

/// Why a host call yielded nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Interruption {
    #[default]
    Suspended,
    Exit(i64),
    Refusal(String),
    Fault(String),
}

impl From<Suspend> for Interruption {
    fn from(Suspend: Suspend) -> Self {
        Self::Suspended
    }
}

pub struct Runtime {
    /// The program's name first.
    arguments: Arc<[Vec<u8>]>,
    seed: u64,
    generator: Xoshiro256PlusPlus,
    /// Kept between calls for its capacity alone.
    text: Vec<u8>,
    /// Of the last call that yielded nothing, with whether that call was made to end the run.
    interruption: (Interruption, bool),
}

impl Clone for Runtime {
    /// Leaves out the text of the last call, which may be huge and has no effect on the run.
    fn clone(&self) -> Self {
        Self {
            arguments: self.arguments.clone(),
            seed: self.seed,
            generator: self.generator.clone(),
            text: Vec::new(),
            interruption: self.interruption.clone(),
        }
    }
}

impl Runtime {
    pub fn new(arguments: Vec<Vec<u8>>, seed: u64) -> Self {
        let generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            arguments: arguments.into(),
            seed,
            generator,
            text: Vec::new(),
            interruption: Default::default(),
        }
    }

    /// The value of a host call. If there is none, `take_interruption` says why.
    #[inline(never)]
    pub fn call(
        &mut self,
        call: &HostCall,
        arguments: &[i64],
        mass: &[i64],
        host: &mut dyn Host,
    ) -> Option<i64> {
        let answer = self.answer(call, arguments, mass, host);
        answer.map_err(|why| self.interruption = (why, call.function.ends_the_run())).ok()
    }

    /// Whether the call that yielded nothing did all that it was for.
    pub fn has_ended_the_run(&self) -> bool {
        self.interruption.1
    }

    pub fn take_interruption(&mut self) -> Interruption {
        std::mem::take(&mut self.interruption).0
    }

    /// Makes a host call. `%s` reads from `mass`, which is the public part of the MASS.
    #[inline(always)]
    pub fn answer(
        &mut self,
        call: &HostCall,
        arguments: &[i64],
        mass: &[i64],
        host: &mut dyn Host,
    ) -> Result<i64, Interruption> {
        self.text.clear();
        if let Some(format) = &call.format {
            format::fill(format, arguments, mass, &mut self.text).map_err(Interruption::Fault)?;
        }
        let first = arguments.first().copied().unwrap_or(0);
        Ok(match call.function {
            HostFunction::Print => host.write(Stream::Output, &self.text).map(|()| 0)?,
            HostFunction::Eprint => host.write(Stream::Error, &self.text).map(|()| 0)?,
            HostFunction::Put => host.write(Stream::Output, &[first as u8]).map(|()| 0)?,
            HostFunction::Get => host.ask(Question::Get)?,
            HostFunction::Key => host.ask(Question::Key(first.try_into().ok()))?,
            HostFunction::Argc => self.arguments.len() as i64,
            HostFunction::Arg => self
                .argument(first)
                .and_then(|text| at(text, arguments[1]))
                .map_or(0, |&byte| byte.into()),
            HostFunction::Open => {
                self.argument(first).map_or(Ok(0), |name| host.ask(Question::Open(name)))?
            }
            HostFunction::Read => host.ask(Question::Read)?,
            HostFunction::Seed => self.seed as i64,
            HostFunction::Random if first > 0 => self.random_below(first as u64) as i64,
            HostFunction::Random => {
                return Err(Interruption::Fault(format!(
                    "`random` needs a number above 0, not {first}"
                )));
            }
            HostFunction::Time => host.ask(Question::Time)?,
            HostFunction::Sleep => host.ask(Question::Sleep(first.max(0) as u64)).map(|_| 0)?,
            HostFunction::Tty if (0..=2).contains(&first) => {
                host.ask(Question::Tty(first as u8))?
            }
            HostFunction::Tty => 0,
            HostFunction::Color => host.ask(Question::Color)?,
            HostFunction::Columns => host.ask(Question::Columns)?,
            HostFunction::Rows => host.ask(Question::Rows)?,
            HostFunction::Exit => return Err(Interruption::Exit(first)),
            HostFunction::Fail => return Err(Interruption::Refusal(self.message())),
            HostFunction::Trap => return Err(Interruption::Fault(self.message())),
        })
    }

    /// The filled format of the last call. It is empty if that call had no format.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    fn argument(&self, index: i64) -> Option<&[u8]> {
        at(&self.arguments, index).map(Vec::as_slice)
    }

    /// The text, safe to show: it may quote a file or an argument.
    fn message(&self) -> String {
        const LONGEST: usize = 1 << 16;
        let text = String::from_utf8_lossy(&self.text[..self.text.len().min(LONGEST)]);
        text.trim_end_matches('\n').split('\n').map(printable).collect::<Vec<_>>().join("\n")
    }

    /// Lemire's unbiased reduction. It is spelled out, since the numbers of a seed must never change.
    fn random_below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.generator.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}

fn at<T>(items: &[T], index: i64) -> Option<&T> {
    items.get(usize::try_from(index).ok()?)
}
