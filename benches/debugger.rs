//! The debugger's speed and size, measured through the release binary's prompt.

#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "speed/report.rs"]
mod report;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use report::{figure, heading, row, table, time};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const MASS: &str = env!("CARGO_BIN_EXE_mass");
const LIFE: [&str; 4] = ["life-ioccc", "--seed", "1", "--no-sleep"];
const STEPS: u64 = 100_000_000;
/// So many frames of `life-ioccc` take more than [`STEPS`].
const FRAMES: u64 = 2500;
const JUMPS: u64 = 200;
const ROUNDS: usize = 7;

/// 800 MB of MASS, of which three pages are written.
const SPARSE: &str =
    "cell big[100_000_000]; do 1 { for (i, 0, 1 << 40) { big[i % 3 << 25] = i; } }";
/// A stack that grows to five million frames and shrinks again, over and over.
const DEEP: &str =
    "do 1 { loop { sum(5_000_000); } } do sum(n) -> r { n && (r = sum(n - 1) + n); }";

/// A running `mass debug --plain`.
struct Debugger {
    process: Child,
    commands: ChildStdin,
    answers: BufReader<ChildStdout>,
}

/// Where a command ended, and how long its answer took.
struct Arrival {
    step: u64,
    seconds: f64,
}

impl Debugger {
    fn start(arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new(MASS);
        command.args(["debug", "--plain"]).args(arguments);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let commands = process.stdin.take().ok_or("there is no pipe for commands")?;
        let answers = process.stdout.take().ok_or("there is no pipe for answers")?;
        Ok(Self { process, commands, answers: BufReader::new(answers) })
    }

    fn go(&mut self, command: &str) -> Result<Arrival> {
        let started = Instant::now();
        // Whatever becomes of the command, the mark gives a line to wait for.
        writeln!(self.commands, "{command}\nmark here")?;
        let mut line = Vec::new();
        while self.answers.read_until(b'\n', &mut line)? > 0 {
            if let Some(step) = line.strip_prefix(b"mark here: step ") {
                let seconds = started.elapsed().as_secs_f64();
                return Ok(Arrival { step: str::from_utf8(step)?.trim().parse()?, seconds });
            }
            line.clear();
        }
        Err(format!("the debugger ended at `{command}`").into())
    }

    /// The seconds that a command takes, which must end at step `target`.
    fn reach(&mut self, command: &str, target: u64) -> Result<f64> {
        let Arrival { step, seconds } = self.go(command)?;
        if step != target {
            return Err(format!("`{command}` went to step {step}, not {target}").into());
        }
        Ok(seconds)
    }

    /// The most memory that it has had, or a dash where the system does not say.
    fn peak_memory(&self) -> String {
        let megabytes = || {
            let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
            Some(peak.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
        };
        megabytes().map_or("–".into(), |megabytes| format!("{megabytes:.0} MB"))
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The steps to jump to. Multiples of the golden ratio spread evenly, and none is near the last.
fn jumps() -> impl Iterator<Item = u64> {
    (1..=JUMPS).map(|jump| jump * 61_803_399 % STEPS)
}

/// Runs a program for [`STEPS`], and prints a row of the slowest moves all over that run.
fn travel(name: &str, arguments: &[&str]) -> Result<()> {
    let mut debugger = Debugger::start(arguments)?;
    let forward = debugger.reach(&format!("goto {STEPS}"), STEPS)?;
    let mut back = debugger.reach("back", STEPS - 1)?;
    let mut goto = 0.0_f64;
    for step in jumps() {
        goto = goto.max(debugger.reach(&format!("goto {step}"), step)?);
        back = back.max(debugger.reach("back", step - 1)?);
    }
    let memory = debugger.peak_memory();

    // These moves replay on a second machine, so the memory is measured before and after them.
    let mut operand = 0.0_f64;
    let mut reverse_operand = 0.0_f64;
    let mut reverse_finish = 0.0_f64;
    for step in jumps() {
        debugger.reach(&format!("goto {step}"), step)?;
        reverse_operand = reverse_operand.max(debugger.reach("reverse-operand", step - 1)?);
        debugger.reach("operand", step)?;
        operand = operand.max(debugger.go("operand")?.seconds);
        let left = debugger.go("reverse-finish")?;
        if left.step > step {
            return Err(format!("`reverse-finish` did not go back from step {step}").into());
        }
        reverse_finish = reverse_finish.max(left.seconds);
    }
    let times = [forward, back, goto, operand, reverse_operand, reverse_finish].map(time);
    row(name, &[&times[..], &[memory, debugger.peak_memory()]].concat());
    Ok(())
}

/// Prints the best times of a plain run, and of `continue` to a breakpoint in its last frame.
fn continue_and_run() -> Result<()> {
    let frames = FRAMES.to_string();
    let life = [&LIFE[..], &["--frames", &frames]].concat();
    let mut plain = f64::MAX;
    let mut debugged = f64::MAX;
    for _ in 0..ROUNDS {
        let started = Instant::now();
        let run = Command::new(MASS).args(["run", "--engine=interpreter"]).args(&life).output()?;
        plain = plain.min(started.elapsed().as_secs_f64());

        let mut debugger = Debugger::start(&life)?;
        debugger.reach(&format!("break advance if shown == {FRAMES} - 1"), 0)?;
        let hit = debugger.go("continue")?;
        let end = debugger.go("continue")?;
        if !run.status.success() || !(STEPS..end.step).contains(&hit.step) {
            return Err(format!("the breakpoint was not hit, at step {}", hit.step).into());
        }
        debugged = debugged.min(hit.seconds);
    }
    table(&[&format!("{FRAMES} frames of `life-ioccc`"), "time", "over a plain run"]);
    row("`mass run --engine interpreter`", &[time(plain), figure(1.0)]);
    row("`continue` to a state breakpoint", &[time(debugged), figure(debugged / plain)]);
    Ok(())
}

fn main() -> Result<()> {
    heading("The debugger's slowest moves, after 100 million steps");
    table(&[
        "program",
        "getting there",
        "`back`",
        "`goto`",
        "`operand`",
        "`reverse-operand`",
        "`reverse-finish`",
        "memory",
        "with the second machine",
    ]);
    travel("`life-ioccc`", &LIFE)?;
    let folder = tempfile::tempdir()?;
    for (name, source) in [("a MASS of 800 MB", SPARSE), ("5 million frames deep", DEEP)] {
        let path = folder.path().join("program.mass");
        fs::write(&path, source)?;
        travel(name, &[path.to_str().ok_or("the temporary folder's name is not text")?])?;
    }
    continue_and_run()
}
