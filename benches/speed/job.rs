//! Runs processes in turns, checks what they answer, and keeps the best times.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use crate::Result;

/// Turns a process's standard output into its answer.
type Reader = Box<dyn Fn(&str) -> Result<String>>;

/// One process to time.
pub struct Job {
    command: Command,
    input: Option<String>,
    output: Option<String>,
    reader: Reader,
    expected: Option<String>,
}

impl Job {
    pub fn new(program: impl AsRef<OsStr>, arguments: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(arguments);
        let reader = Box::new(|output: &str| Ok(output.trim().into()));
        Self { command, input: None, output: None, reader, expected: None }
    }

    /// Takes standard input from the file at `path`.
    pub fn with_input(self, path: &str) -> Self {
        Self { input: Some(path.into()), ..self }
    }

    /// Sends standard output to the file at `path`, which is read once the time has been taken.
    pub fn with_output(self, path: &str) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    /// By default the answer is the whole output.
    pub fn with_reader(self, reader: impl Fn(&str) -> Result<String> + 'static) -> Self {
        Self { reader: Box::new(reader), ..self }
    }

    /// By default the answer must be that of the other jobs in the race.
    pub fn expecting(self, answer: impl ToString) -> Self {
        Self { expected: Some(answer.to_string()), ..self }
    }

    /// Runs this job as the last arguments of `launcher`, and returns the launcher's messages.
    pub fn run_under(&self, mut launcher: Self) -> Result<String> {
        launcher.command.arg(self.command.get_program()).args(self.command.get_args());
        launcher.input.clone_from(&self.input);
        Ok(String::from_utf8(launcher.run()?.1.stderr)?)
    }

    /// The output of one untimed run.
    pub fn output(mut self) -> Result<String> {
        Ok(String::from_utf8(self.run()?.1.stdout)?)
    }

    fn run(&mut self) -> Result<(f64, Output)> {
        let input = self.input.as_ref().map(File::open).transpose()?;
        self.command.stdin(input.map_or(Stdio::null(), Stdio::from));
        let file = self.output.as_ref().map(File::create).transpose()?;
        self.command.stdout(file.map_or(Stdio::piped(), Stdio::from));
        let start = Instant::now();
        let output = self.command.output();
        let seconds = start.elapsed().as_secs_f64();
        let mut output =
            output.map_err(|error| format!("cannot run {:?}: {error}", self.command))?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            return Err(format!("{:?}: {}\n{message}", self.command, output.status).into());
        }
        if let Some(path) = &self.output {
            output.stdout = fs::read(path)?;
        }
        Ok((seconds, output))
    }
}

/// The best time of each job in seconds. The jobs take turns, so that a busy moment of the machine
/// does not fall on one alone.
pub fn race<const N: usize>(rounds: usize, jobs: [Job; N]) -> Result<[f64; N]> {
    Ok(race_those_present(rounds, jobs.map(Some))?.map(|time| time.expect("every job ran")))
}

/// Like [`race`], where a peer may be missing.
pub fn race_those_present<const N: usize>(
    rounds: usize,
    mut jobs: [Option<Job>; N],
) -> Result<[Option<f64>; N]> {
    let mut best = [None; N];
    let mut first_answer = None;
    for _ in 0..rounds {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let Some(job) = job else { continue };
            let (seconds, output) = job.run()?;
            let answer = (job.reader)(&String::from_utf8_lossy(&output.stdout))?;
            let expected = job.expected.as_ref();
            let expected = expected.unwrap_or_else(|| first_answer.get_or_insert(answer.clone()));
            if answer.is_empty() || answer != *expected {
                let command = &job.command;
                return Err(
                    format!("{command:?} gave '{answer:.200}', not '{expected:.200}'").into()
                );
            }
            *best = Some(seconds.min(best.unwrap_or(seconds)));
        }
    }
    Ok(best)
}
