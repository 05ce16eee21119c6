//! The command line of any subcommand that runs a program: `[FLAGS] PROGRAM [FLAGS AND ARGS]`.
//!
//! It is parsed twice. What follows PROGRAM has no meaning until the program is compiled, since
//! the program's own flags win there.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};

use super::flags::{self, MachineFlags, PROGRAM_HELP};
use super::report::{self, Failure};
use super::{files, options};
use crate::source::printable;
use crate::{Config, Host, Machine, Program};

/// The id of PROGRAM and all that follows it. A subcommand that can do without a program says
/// `#[command(mut_arg(PROGRAM, |program| program.required(false)))]`.
pub const PROGRAM: &str = "program";
const ARGUMENTS: &str = "program arguments";

/// A command line as far as PROGRAM. `F` is the subcommand's own flags, each with a long name.
pub struct Invocation<F> {
    /// The subcommand's flags, as far as they stand before PROGRAM.
    pub flags: F,
    pub machine: MachineFlags,
    matches: ArgMatches,
}

/// A compiled program and the whole command line.
pub struct Loaded<F> {
    pub program: Program,
    pub inputs: files::Inputs,
    pub config: Config,
    pub flags: F,
    pub machine: MachineFlags,
}

impl<F> Loaded<F> {
    /// A machine that is ready to run the program.
    pub fn start<H: Host>(&self, host: H) -> Result<Machine<H>, Failure> {
        Machine::new(&self.program, host, &self.config).map_err(Failure::usage)
    }
}

impl<F: Args> Invocation<F> {
    /// Compiles the program, reads the rest of the command line, and prints any warnings.
    pub fn load(&self, subcommand: &str) -> Result<Loaded<F>, Failure> {
        let mut words = self.matches.get_many::<OsString>(PROGRAM).into_iter().flatten().cloned();
        let name = words.next().ok_or_else(|| Failure::usage("PROGRAM is missing"))?;
        let rest: Vec<_> = words.collect();

        // The limit may stand after PROGRAM, where only the compiled program can tell what it
        // means. Compiling does not allocate the MASS, so it is safe to try without a limit.
        let mut limit = self.machine.memory.max_memory;
        let mentions_limit = |word: &OsString| word.as_encoded_bytes().starts_with(b"--max-memory");
        if rest.iter().any(mentions_limit) {
            limit = u64::MAX;
        }
        let origin = files::find(&name)?;
        let (mut program, mut inputs) = origin.compile_noting(limit)?;

        let title = format!("mass {subcommand} {}", printable(&name.to_string_lossy()));
        let command = Self::command_for(&program).bin_name(title);
        let words = self.flags_so_far(&command).into_iter().chain(rest).collect();
        let matches = flags::parse(command, words)?;
        let machine = MachineFlags::from_arg_matches(&matches)?;
        if machine.memory.max_memory != limit {
            (program, inputs) = origin.compile_noting(machine.memory.max_memory)?;
        }
        report::tell(&program.render_warnings(report::color()));

        let arguments = matches.get_many::<OsString>(ARGUMENTS).into_iter().flatten();
        let config = Config {
            name: name.into_encoded_bytes(),
            arguments: arguments.map(|word| word.as_encoded_bytes().to_vec()).collect(),
            options: options::given(program.options(), &matches),
            ..machine.config()
        };
        Ok(Loaded { program, inputs, config, flags: F::from_arg_matches(&matches)?, machine })
    }

    /// Whether PROGRAM, or the flag before it that has this id, was given.
    pub fn has(&self, id: &str) -> bool {
        self.matches.ids().any(|known| known == id)
            && self.matches.value_source(id) == Some(ValueSource::CommandLine)
    }

    /// Adds the subcommand's flags and the machine's.
    fn with_flags(command: Command) -> Command {
        MachineFlags::augment_args(F::augment_args(command)).next_help_heading(None)
    }

    /// The grammar of what follows PROGRAM.
    fn command_for(program: &Program) -> Command {
        let own: Vec<_> = program.options().iter().map(|option| option.flag()).collect();
        let arguments = Arg::new(ARGUMENTS)
            .value_name("ARGS")
            .help("The program's arguments; after --, none is taken for a flag")
            .action(ArgAction::Append)
            .allow_negative_numbers(true)
            .value_parser(value_parser!(OsString));
        let command = Command::new("mass")
            .max_term_width(100)
            .arg(arguments)
            .args(program.options().iter().map(options::to_arg));
        let about: Vec<_> = program.about().lines().map(printable).collect();
        Self::with_flags(command).about(about.join("\n")).long_about(None).mut_args(|arg| {
            // A flag whose name the program takes gets one that no program can take.
            match arg.get_long().map(str::to_owned) {
                Some(long) if own.contains(&long) && !options::is_option(&arg) => {
                    arg.long(format!("mass:{long}")).hide(true)
                }
                _ => arg,
            }
        })
    }

    /// The flags that stood before PROGRAM, spelt for `command`.
    fn flags_so_far(&self, command: &Command) -> Vec<OsString> {
        let mut words = Vec::new();
        for arg in command.get_arguments() {
            let id = arg.get_id().as_str();
            let Some(long) = arg.get_long().filter(|_| self.has(id)) else { continue };
            for value in self.matches.get_raw(id).into_iter().flatten() {
                let mut word = OsString::from(format!("--{long}"));
                if arg.get_action().takes_values() {
                    word.extend(["=".as_ref(), value]);
                }
                words.push(word);
            }
        }
        words
    }
}

impl<F: Args> Args for Invocation<F> {
    fn augment_args(command: Command) -> Command {
        let program = Arg::new(PROGRAM)
            .value_names(["PROGRAM", "ARGS"])
            .help(format!("{PROGRAM_HELP}; then its arguments and options, or any flag below"))
            .required(true)
            .num_args(1..)
            .trailing_var_arg(true)
            .value_hint(ValueHint::FilePath)
            .value_parser(value_parser!(OsString));
        Self::with_flags(command.arg(program))
            .after_help("With --help after PROGRAM, this shows the program's own help and options.")
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<F: Args> FromArgMatches for Invocation<F> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            flags: F::from_arg_matches(matches)?,
            machine: MachineFlags::from_arg_matches(matches)?,
            matches: matches.clone(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
