//! The command line. Each subcommand has a file of its name, with its flags and an `execute`.
//!
//! | shared file | job |
//! |---|---|
//! | `shorthand`, `flags`, `c_flags`, `invocation`, `options` | read the command line, with the program's own options |
//! | `files`, `c_program`, `destination`, `copy` | find the files to read, guard the files to write, and copy a program |
//! | `drive`, `watch`, `playback` | run a machine: as it is, observed, or from a recording |
//! | `report`, `messages` | print results and messages, and know the exit statuses |

mod c_flags;
#[cfg_attr(not(feature = "c"), path = "without_c.rs")]
mod c_program;
mod check;
mod completions;
mod copy;
mod debug;
mod destination;
mod disasm;
mod disk;
mod drive;
mod expand;
mod files;
mod flags;
mod fmt;
mod invocation;
mod list;
mod lsp;
mod main_file;
mod map;
mod messages;
mod options;
mod paths;
mod playback;
mod profile;
mod record;
mod replay;
mod report;
mod run;
mod shorthand;
mod source;
mod subject;
mod test;
mod trace;
mod watch;

use std::env;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::invocation::Invocation;
use self::report::{Failure, INTERRUPTED};
use crate::terminal::host::{die_of_pending_signal, recall_interrupt};

const EXAMPLES: &str = "\
Examples:
  mass list                      See the bundled programs
  mass run anon 3 3 3            Play the original sliding puzzle, in three dimensions
  mass run life-ioccc            Watch the Game of Life
  mass run anon --help           See a program's own help
  mass source anon --to mine     Copy a program, to change it
  mass mine/anon.mass 4 4        Run the copy; `run` may be left out
  mass expand mine/anon.mass     See it as the one expression that it is
  mass run -DN=9 game.c easy     Run a program that is written in C";

/// A tiny virtual machine whose programs are one boolean expression over one array
#[derive(Parser)]
#[command(name = "mass", bin_name = "mass", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(arg = messages::flag())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the bundled programs and the modules of the library
    #[command(after_help = list::ONLY_THE_LIBRARY)]
    List,
    /// Run a program
    Run(Invocation<run::Flags>),
    /// Debug a program or a recording, forwards and backwards
    #[command(mut_arg(invocation::PROGRAM, |program| program.required(false)))]
    Debug(Invocation<debug::Flags>),
    /// Compile a program without running it, and report its errors and warnings
    Check(flags::Target),
    /// Run a program's tests, each on a fresh machine
    Test(test::Flags),
    /// Lay source files out in the one style
    Fmt(fmt::Flags),
    /// Serve an editor, with the Language Server Protocol on standard input and output
    Lsp(lsp::Flags),
    /// Print a program's source, or copy the whole program to change it
    Source(source::Flags),
    /// Print a program as the one expression that the machine runs
    Expand(expand::Flags),
    /// Run a program and show every call, return, write and host call
    #[command(mut_arg(invocation::PROGRAM, |program| program.required(false)))]
    Trace(Invocation<trace::Flags>),
    /// Run a program and count its calls and steps, by state and by line
    #[command(mut_arg(invocation::PROGRAM, |program| program.required(false)))]
    Profile(Invocation<profile::Flags>),
    /// Repeat a run that `mass run --record` stored
    Replay(replay::Flags),
    /// Print what lies where in a program's MASS, and its states
    Map(map::Flags),
    /// Print a program's bytecode beside its source
    Disasm(disasm::Flags),
    /// Print a script that completes these commands in a shell
    Completions(completions::Flags),
}

/// Does what the process's arguments say. If a signal ended the run, the process dies of it here.
pub fn main() -> ExitCode {
    let status = execute().unwrap_or_else(Failure::report);
    if status == ExitCode::from(INTERRUPTED) {
        // A debugger's script goes on after one Ctrl-C, and still counts as interrupted.
        recall_interrupt();
    }
    die_of_pending_signal();
    status
}

fn execute() -> Result<ExitCode, Failure> {
    let grammar = Cli::command();
    let mut words = env::args_os().skip(1).collect();
    shorthand::insert_run(&grammar, &mut words);
    let matches = flags::parse(grammar, words)?;
    messages::choose(&matches);
    let Some(command) = Cli::from_arg_matches(&matches)?.command else {
        // A bare `mass` is `mass --help`, which clap answers while it parses.
        flags::parse(Cli::command(), vec!["--help".into()])?;
        return Ok(ExitCode::SUCCESS);
    };
    match command {
        Command::List => list::execute(),
        Command::Run(invocation) => run::execute(invocation),
        Command::Debug(invocation) => debug::execute(invocation),
        Command::Check(target) => check::execute(&target),
        Command::Test(flags) => test::execute(&flags),
        Command::Fmt(flags) => fmt::execute(&flags),
        Command::Lsp(flags) => lsp::execute(&flags),
        Command::Source(flags) => source::execute(&flags),
        Command::Expand(flags) => expand::execute(&flags),
        Command::Trace(invocation) => trace::execute(invocation),
        Command::Profile(invocation) => profile::execute(invocation),
        Command::Replay(flags) => replay::execute(&flags),
        Command::Map(flags) => map::execute(&flags),
        Command::Disasm(flags) => disasm::execute(&flags),
        Command::Completions(flags) => completions::execute(&flags, Cli::command()),
    }
}
