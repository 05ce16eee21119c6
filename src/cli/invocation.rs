//! The command line of any subcommand that runs a program: `[FLAGS] PROGRAM [FLAGS AND ARGS]`.
//!
//! What follows PROGRAM has no meaning until the program is compiled, since the program's own
//! options win there. So the command line is parsed twice. Take a program with an option `seed`:
//!
//! ```text
//! mass run --seed 1 game.mass --seed 2 --stats easy
//! ```
//!
//! The first parse reads as far as `game.mass`, and gives an [`Invocation`]. The program is then
//! compiled, and its options join the grammar. The machine's `--seed` makes way for the program's,
//! and takes a name that no program can have. The second parse gives a [`Loaded`], from these words:
//!
//! ```text
//! --mass:seed=1 --seed 2 --stats easy
//! ```

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{
    Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Id, ValueHint, value_parser,
};

use super::c_flags::{CFlags, flags_first, is_c};
use super::flags::{self, MachineFlags, PROGRAM_HELP};
use super::report::{self, Failure};
use super::{files, messages, options};
use crate::source::printable;
use crate::{Config, Host, Machine, Program};

/// The id of PROGRAM and all that follows it. A subcommand that can do without a program says
/// `#[command(mut_arg(PROGRAM, |program| program.required(false)))]`.
pub const PROGRAM: &str = "program";
/// The id of the program's arguments, in the second parse.
const ARGUMENTS: &str = "program arguments";

/// A command line as far as PROGRAM. `F` is the subcommand's own flags, each with a long name.
pub struct Invocation<F> {
    /// The subcommand's flags, as far as they stand before PROGRAM.
    pub flags: F,
    /// The machine's flags, likewise.
    pub machine: MachineFlags,
    matches: ArgMatches,
}

/// A compiled program and the whole command line.
pub struct Loaded<F> {
    pub program: Program,
    /// The files that the program was made from.
    pub inputs: files::Inputs,
    /// The settings of the run, with the program's arguments and options.
    pub config: Config,
    /// The subcommand's own flags.
    pub flags: F,
    /// The machine's flags, from both sides of PROGRAM.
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
        self.load_as(subcommand, |_| false)
    }

    /// Like `load`, but compiles the program for its tests if the flags `want_tests`.
    pub fn load_as(
        &self,
        subcommand: &str,
        want_tests: impl Fn(&F) -> bool,
    ) -> Result<Loaded<F>, Failure> {
        let mut words = self.matches.get_many::<OsString>(PROGRAM).into_iter().flatten().cloned();
        let name = words.next().ok_or_else(|| Failure::usage("PROGRAM is missing"))?;
        let rest: Vec<_> = words.collect();
        let title = format!("mass {subcommand} {}", printable(&name.to_string_lossy()));
        let (program, inputs, matches) = if is_c(&name) {
            self.load_c(&name, rest, title, want_tests)?
        } else {
            self.load_notation(&name, rest, title, want_tests)?
        };
        report::tell(&messages::warnings(&program));

        let machine = MachineFlags::from_arg_matches(&matches)?;
        let arguments = matches.get_many::<OsString>(ARGUMENTS).into_iter().flatten();
        let config = Config {
            name: name.into_encoded_bytes(),
            arguments: arguments.map(|word| word.as_encoded_bytes().to_vec()).collect(),
            options: options::given(program.options(), &matches),
            ..machine.config()
        };
        Ok(Loaded { program, inputs, config, flags: F::from_arg_matches(&matches)?, machine })
    }

    /// A C program declares no options, so the `rest` of the words can be parsed before compiling.
    fn load_c(
        &self,
        name: &OsStr,
        rest: Vec<OsString>,
        title: String,
        want_tests: impl Fn(&F) -> bool,
    ) -> Result<(Program, files::Inputs, ArgMatches), Failure> {
        let command = CFlags::augment_args(Self::command_with(Vec::new())).bin_name(title);
        let mut words = self.flags_before_program(&command);
        words.extend(flags_first(&command, rest));
        let matches = flags::parse(command, words)?;
        messages::choose(&matches);
        let mut main_file =
            files::find(name)?.with_c_flags(&CFlags::from_arg_matches(&matches)?)?;
        if want_tests(&F::from_arg_matches(&matches)?) {
            main_file = main_file.with_tests()?;
        }
        let limit = MachineFlags::from_arg_matches(&matches)?.memory.max_memory;
        let (program, inputs) = main_file.compile_with_inputs(limit)?;
        Ok((program, inputs, matches))
    }

    fn load_notation(
        &self,
        name: &OsStr,
        rest: Vec<OsString>,
        title: String,
        want_tests: impl Fn(&F) -> bool,
    ) -> Result<(Program, files::Inputs, ArgMatches), Failure> {
        // The limit may stand after PROGRAM, where only the compiled program can tell what it
        // means. Compiling does not allocate the MASS, so it is safe to try without a limit.
        let mut limit = self.machine.memory.max_memory;
        let mentions_limit = |word: &OsString| word.as_encoded_bytes().starts_with(b"--max-memory");
        if rest.iter().any(mentions_limit) {
            limit = u64::MAX;
        }
        let choose_format = |_: &Failure| messages::choose_from_words(&rest);
        let c_flags = CFlags::from_arg_matches(&self.matches)?;
        let found = files::find(name).and_then(|file| file.with_c_flags(&c_flags));
        let mut main_file = found.inspect_err(choose_format)?;
        let (mut program, mut inputs) =
            main_file.compile_with_inputs(limit).inspect_err(choose_format)?;

        let command = Self::command_for(&program).bin_name(title);
        let mut words = self.flags_before_program(&command);
        words.extend(rest);
        let matches = flags::parse(command, words)?;
        let machine = MachineFlags::from_arg_matches(&matches)?;
        let flags = F::from_arg_matches(&matches)?;
        messages::choose(&matches);
        if want_tests(&flags) {
            main_file = main_file.with_tests()?;
        }
        if machine.memory.max_memory != limit || want_tests(&flags) {
            (program, inputs) = main_file.compile_with_inputs(machine.memory.max_memory)?;
        }
        Ok((program, inputs, matches))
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

    /// The grammar of what follows a PROGRAM that has these `options`.
    fn command_with(options: Vec<Arg>) -> Command {
        let arguments = Arg::new(ARGUMENTS)
            .value_name("ARGS")
            .help("The program's arguments; after --, none is taken for a flag")
            .action(ArgAction::Append)
            .allow_negative_numbers(true)
            .value_parser(value_parser!(OsString));
        let command = Command::new("mass").max_term_width(100).arg(arguments).args(options);
        // This one says nothing of the program, and `mass run --help` has it.
        Self::with_flags(command).arg(messages::flag().hide(true))
    }

    /// The grammar of what follows `program`, which is written in MASS.
    fn command_for(program: &Program) -> Command {
        let ids_by_flag =
            program.options().iter().map(|option| (option.flag(), options::id(option))).collect();
        let about: Vec<_> = program.about().lines().map(printable).collect();
        Self::command_with(program.options().iter().map(options::to_arg).collect())
            .about(about.join("\n"))
            .long_about(None)
            .mut_args(|arg| make_way(arg, &ids_by_flag))
    }

    /// The flags that stood before PROGRAM, spelt for `command`.
    fn flags_before_program(&self, command: &Command) -> Vec<OsString> {
        let mut words = Vec::new();
        for arg in command.get_arguments() {
            let id = arg.get_id().as_str();
            let Some(long) = arg.get_long() else { continue };
            if !self.has(id) {
                continue;
            }
            for value in self.matches.get_raw(id).into_iter().flatten() {
                let mut word = OsString::from(format!("--{long}"));
                if arg.get_action().takes_values() {
                    word.push("=");
                    word.push(value);
                }
                words.push(word);
            }
        }
        words
    }
}

/// Renames and hides a flag of ours if one of the program's options has its name.
fn make_way(arg: Arg, option_ids_by_flag: &HashMap<String, Id>) -> Arg {
    let Some(long) = arg.get_long() else { return arg };
    if option_ids_by_flag.get(long).is_none_or(|option| option == arg.get_id()) {
        return arg;
    }
    let new_name = format!("mass:{long}");
    arg.long(new_name).hide(true)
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
        CFlags::augment_args(Self::with_flags(command.arg(program)))
            .next_help_heading(None)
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
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
