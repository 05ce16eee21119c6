//! The flags that several subcommands share, and the one way to parse any flags.
//!
//! The structs of flags have plain comments, since clap would show a doc comment as help.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, Args, Command, ValueEnum, ValueHint};
use rustc_hash::FxHashSet;

use super::c_flags::CFlags;
use super::files::{self, MainFile};
use super::report::Failure;
use crate::debug::names::Symbols;
use crate::options::parse_number;
use crate::source::printable;
use crate::{Config, DEFAULT_MAX_MEMORY, Engine, Program, StateNumber};

/// The help for PROGRAM.
pub const PROGRAM_HELP: &str =
    "A name from `mass list`, a .mass or .c file, or - for standard input";

// A program to compile but not to run.
#[derive(Args)]
pub struct Target {
    #[arg(help = PROGRAM_HELP, value_hint = ValueHint::FilePath)]
    pub program: OsString,

    #[command(flatten)]
    pub memory: MemoryLimit,

    #[command(flatten)]
    c: CFlags,
}

impl Target {
    /// Reads the main file.
    pub fn find(&self) -> Result<MainFile, Failure> {
        files::find(&self.program)?.with_c_flags(&self.c)
    }

    pub fn compile(&self) -> Result<Program, Failure> {
        self.find()?.compile(self.memory.max_memory)
    }
}

// The one limit that already applies when compiling.
#[derive(Args, Clone)]
pub struct MemoryLimit {
    /// Refuse a program whose MASS is larger than this
    #[arg(long, value_name = "CELLS", value_parser = count, allow_negative_numbers = true)]
    #[arg(default_value_t = DEFAULT_MAX_MEMORY)]
    pub max_memory: u64,
}

// The states to show. If neither flag is given, that is all.
#[derive(Args)]
pub struct StateChoice {
    /// Show only these states, by number or name
    #[arg(long, value_name = "STATE,...", value_delimiter = ',', allow_negative_numbers = true)]
    state: Vec<String>,

    /// Like --state, with the loops and other states that are written inside them
    #[arg(long, value_name = "STATE,...", value_delimiter = ',', allow_negative_numbers = true)]
    inside: Vec<String>,
}

impl StateChoice {
    /// The chosen states. An empty set means all of them.
    pub fn find(&self, symbols: &Symbols) -> Result<FxHashSet<StateNumber>, Failure> {
        let find = |text| symbols.states_named(text).map_err(Failure::usage);
        let mut states = FxHashSet::default();
        for text in &self.state {
            states.extend(find(text)?);
        }
        for text in &self.inside {
            states.extend(find(text)?.into_iter().flat_map(|state| symbols.states_inside(state)));
        }
        Ok(states)
    }
}

// The flags of every subcommand that runs a program.
#[derive(Args, Clone)]
#[command(next_help_heading = "Machine options")]
pub struct MachineFlags {
    /// Seed the random numbers, to repeat a run [default: a fresh seed]
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,

    /// Fault after this many calls [default: no limit]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub fuel: Option<u64>,

    /// Fault when the stack is deeper than this
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    #[arg(default_value_t = Config::default().max_depth)]
    pub max_depth: u64,

    #[command(flatten)]
    pub memory: MemoryLimit,

    /// Do not wait when the program sleeps
    #[arg(long)]
    pub no_sleep: bool,

    /// What runs the program
    #[arg(long, value_enum, default_value_t = EngineName::Auto)]
    pub engine: EngineName,

    /// Report the calls, the greatest depth, the seed and the time on standard error
    #[arg(long)]
    pub stats: bool,
}

/// The values of `--engine`.
#[derive(Clone, Copy, ValueEnum)]
pub enum EngineName {
    Interpreter,
    Jit,
    Auto,
    Tiny,
}

impl From<EngineName> for Engine {
    fn from(name: EngineName) -> Self {
        match name {
            EngineName::Interpreter => Self::Interpreter,
            EngineName::Jit => Self::Jit,
            EngineName::Auto => Self::Auto,
            EngineName::Tiny => Self::Tiny,
        }
    }
}

impl MachineFlags {
    /// The settings of a run, but for the program's own arguments and options.
    pub fn config(&self) -> Config {
        Config {
            // A fresh seed is positive, so that a program and `--stats` print it alike.
            seed: self.seed.unwrap_or_else(|| rand::random::<u64>() >> 1),
            max_depth: self.max_depth,
            engine: self.engine.into(),
            ..Config::default()
        }
    }
}

/// Parses a number that is 0 or more.
pub fn count(text: &str) -> Result<u64, String> {
    let number = parse_number(text).filter(|&number| number >= 0);
    let number = number.ok_or("expected a whole number, 0 or more")?;
    u64::try_from(number).map_err(|_| format!("the most is {}", u64::MAX))
}

/// Parses a seed. A program sees a seed of 2^63 or more as negative, so it may be typed that way.
pub fn seed(text: &str) -> Result<u64, String> {
    let signed = parse_number(text).and_then(|number| i64::try_from(number).ok());
    signed.map_or_else(|| count(text), |number| Ok(number.cast_unsigned()))
}

/// Parses `words`, which do not include the command's name.
pub fn parse(command: Command, words: Vec<OsString>) -> Result<ArgMatches, Failure> {
    let mut command = command.no_binary_name(true).args_override_self(true);
    let error = match command.try_get_matches_from_mut(&words) {
        Ok(matches) => return Ok(matches),
        Err(error) => error,
    };
    // clap's message repeats what was typed, control characters too. So we take the message of a
    // second try, on words that are safe to show.
    let safe_words = words.iter().map(|word| printable(&word.to_string_lossy()));
    let mut error = command.try_get_matches_from_mut(safe_words).err().unwrap_or(error);
    // clap's own usage line shows the flags that it saw or guessed as if they were required.
    if error.get(ContextKind::Usage).is_some() {
        let usage = match words.first().and_then(|word| command.find_subcommand_mut(word)) {
            Some(subcommand) => subcommand.render_usage(),
            None => command.render_usage(),
        };
        error.insert(ContextKind::Usage, ContextValue::StyledStr(usage));
    }
    Err(error.into())
}
