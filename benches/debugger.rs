//! The debugger's speed and size, measured through the release binary's prompt.

#[allow(dead_code)]
#[path = "speed/report.rs"]
mod report;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use report::{at_most, heading, row, table, targets, time};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const MASS: &str = env!("CARGO_BIN_EXE_mass");
const LIFE: [&str; 4] = ["life-ioccc", "--seed", "1", "--no-sleep"];
const STEPS: u64 = 100_000_000;
/// Enough for [`STEPS`].
const FRAMES: u64 = 2500;
const JUMPS: u64 = 200;
const ROUNDS: usize = 7;

/// 800 MB of MASS, of which three pages are written.
const SPARSE: &str =
    "cell big[100_000_000]; do 1 { for (i, 0, 1 << 40) { big[i % 3 << 25] = i; } }";
/// A stack that grows to five million frames and shrinks again, over and over.
const DEEP: &str =
    "do 1 { loop { sum(5_000_000); } } do sum(n) -> r { n && (r = sum(n - 1) + n); }";

struct Debugger {
    process: Child,
    commands: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Debugger {
    fn start(arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new(MASS);
        command.args(["debug", "--plain"]).args(arguments);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (commands, answers) =
            process.stdin.take().zip(process.stdout.take()).ok_or("no pipes")?;
        Ok(Self { process, commands, answers: BufReader::new(answers) })
    }

    /// The seconds until the answer to a command that moves, and the step that it names.
    fn go(&mut self, command: &str) -> Result<(f64, u64)> {
        let started = Instant::now();
        // Whatever becomes of the command, there is a line to wait for.
        writeln!(self.commands, "{command}\nmark here")?;
        let mut line = Vec::new();
        while self.answers.read_until(b'\n', &mut line)? > 0 {
            if let Some(step) = line.strip_prefix(b"mark here: step ") {
                return Ok((
                    started.elapsed().as_secs_f64(),
                    str::from_utf8(step)?.trim().parse()?,
                ));
            }
            line.clear();
        }
        Err(format!("the debugger ended at `{command}`").into())
    }

    /// Like `go`, for a command that must arrive at `step`.
    fn reach(&mut self, command: &str, step: u64) -> Result<f64> {
        match self.go(command)? {
            (seconds, reached) if reached == step => Ok(seconds),
            (_, reached) => Err(format!("`{command}` went to step {reached}, not {step}").into()),
        }
    }

    /// The most memory that it has had, where the system says.
    fn megabytes(&self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The worst of many moves after a run of [`STEPS`].
struct Travel {
    back: f64,
    goto: f64,
    megabytes: Option<f64>,
}

fn travel(name: &str, arguments: &[&str]) -> Result<Travel> {
    let mut debugger = Debugger::start(arguments)?;
    let forward = debugger.reach(&format!("goto {STEPS}"), STEPS)?;
    let (mut back, mut goto) = (debugger.reach("back", STEPS - 1)?, 0.0f64);
    for jump in 1..=JUMPS {
        // Steps of the golden ratio spread evenly, and never land near the last.
        let step = jump * 61_803_399 % STEPS;
        goto = goto.max(debugger.reach(&format!("goto {step}"), step)?);
        back = back.max(debugger.reach("back", step - 1)?);
    }
    let megabytes = debugger.megabytes();
    let size = megabytes.map_or("–".into(), |size| format!("{size:.0} MB"));
    row(name, &[time(forward), time(back), time(goto), size]);
    Ok(Travel { back, goto, megabytes })
}

/// The best times of a plain run, and of `continue` to a breakpoint in its last frame.
fn continue_and_run() -> Result<(f64, f64)> {
    let frames = FRAMES.to_string();
    let life = [&LIFE[..], &["--frames", &frames]].concat();
    let (mut watched, mut plain) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        let started = Instant::now();
        let run = Command::new(MASS).args(["run", "--engine=interpreter"]).args(&life).output()?;
        plain = plain.min(started.elapsed().as_secs_f64());
        let mut debugger = Debugger::start(&life)?;
        debugger.reach(&format!("break advance if shown == {FRAMES} - 1"), 0)?;
        let (seconds, step) = debugger.go("continue")?;
        let is_before_end = debugger.go("continue")?.1 > step;
        if !run.status.success() || step < STEPS || !is_before_end {
            return Err(format!("the breakpoint was not hit, at step {step}").into());
        }
        watched = watched.min(seconds);
    }
    Ok((watched, plain))
}

fn main() -> Result<()> {
    heading("The debugger, after 100 million steps");
    table(&["program", "getting there", "slowest `back`", "slowest `goto`", "memory"]);
    let life = travel("`life-ioccc`", &LIFE)?;
    let folder = tempfile::tempdir()?;
    for (name, source) in [("a MASS of 800 MB", SPARSE), ("5 million frames deep", DEEP)] {
        let path = folder.path().join("program.mass");
        fs::write(&path, source)?;
        travel(name, &[path.to_str().ok_or("the temporary folder's name is not text")?])?;
    }

    let (watched, plain) = continue_and_run()?;
    table(&[&format!("{FRAMES} frames of `life-ioccc`"), "time"]);
    row("`mass run --engine interpreter`", &[time(plain)]);
    row("`continue` to a state breakpoint", &[time(watched)]);

    targets();
    at_most("slowest `back`, ms", life.back * 1e3, 100.0);
    at_most("slowest `goto`, ms", life.goto * 1e3, 100.0);
    at_most("memory, MB", life.megabytes, 256.0);
    at_most("`continue` over a plain run", watched / plain, 5.0);
    Ok(())
}
