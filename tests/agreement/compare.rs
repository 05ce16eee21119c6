//! One program, run in every way there is.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Barrier;
use std::thread;

use mass::{Config, Engine, Machine, MemoryHost, Outcome, Program};

use crate::dice::Dice;
use crate::host::FickleHost;
use crate::kernel::{self, World};
use crate::reference::{Reference, Verdict, same, same_machines};

const ENGINES: [Engine; 4] = [Engine::Interpreter, Engine::Jit, Engine::Auto, Engine::Tiny];
/// After so many stops, a run is given all the fuel that is left.
const MAX_STOPS: usize = 150;
/// Two engines are compared step by step for so many calls.
const MAX_STEPPED_CALLS: u64 = 500;
pub const MAX_FUEL: u64 = 30_000;
/// Enough for `Engine::Auto` to warm up and compile, and too much for the literal evaluator.
const MARATHON_FUEL: u64 = 400_000;

/// The calls after which a state is optimised. Unless a comparison says otherwise, it is the first.
const AT_ONCE: u16 = 1;
/// With these, states become warm at all points of a short run, or stay cold to its end.
const LATER: [u16; 6] = [2, 3, 5, 12, 40, u16::MAX];

/// All of a case but its program.
#[derive(Clone)]
pub struct Setting {
    fuel: u64,
    config: Config,
    world: World,
    is_marathon: bool,
    /// Decides the stops.
    dice: Dice,
}

/// How a run ended, on which all agreed.
pub struct Summary {
    pub outcome: Outcome,
    pub calls: u64,
    /// Whether native code took input from a buffer.
    pub has_buffered: bool,
}

impl Setting {
    pub fn new(world: World, dice: &mut Dice) -> Self {
        let mut config = Config::default();
        config.name = World::PROGRAM_NAME.into();
        config.arguments = world.arguments.clone();
        config.options = world.options.clone();
        config.seed = world.seed;
        config.warm_calls = AT_ONCE;
        if dice.percent(12) {
            config.max_depth = dice.between(2, 14) as u64;
        }
        let most = if dice.percent(5) { MAX_FUEL } else { MAX_FUEL / 10 };
        let fuel = most - dice.below(most as usize / 2) as u64;
        Self { fuel, config, world, dice: Dice(dice.bits()), is_marathon: dice.percent(10) }
    }

    /// The same setting, but that a state is warm after `calls` calls.
    fn warm_after(&self, calls: u16) -> Self {
        let mut setting = self.clone();
        setting.config.warm_calls = calls;
        setting
    }

    fn host(&self, percent_suspended: usize) -> FickleHost {
        let mut memory = MemoryHost::new(self.world.input.clone());
        for (name, content) in &self.world.files {
            memory = memory.with_file(name.clone(), content.clone());
        }
        FickleHost::new(memory, self.dice.clone(), percent_suspended)
    }

    fn machine(&self, program: &Program, host: FickleHost, engine: Engine) -> Machine<FickleHost> {
        let mut config = self.config.clone();
        config.engine = engine;
        Machine::new(program, host, &config).unwrap()
    }
}

/// The flags with which `mass run` would start the same run, but for its input and files.
impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Config { max_depth, seed, options, arguments, .. } = &self.config;
        write!(out, "--fuel {} --max-depth {max_depth} --seed {seed}", self.fuel)?;
        for (flag, value) in options {
            write!(out, " --{flag} {}", String::from_utf8_lossy(value))?;
        }
        arguments.iter().try_for_each(|argument| write!(out, " {}", argument.escape_ascii()))
    }
}

/// Runs `check`, to which a panic is one more way to disagree.
pub fn without_panic<T>(check: impl FnOnce() -> Verdict<T>) -> Verdict<T> {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(format!("a panic: {}", text.or(panic.downcast_ref().copied()).unwrap_or_default()))
    })
}

pub fn compile(source: &str) -> Verdict<Program> {
    Program::compile("case.mass", source).map_err(|error| format!("no program: {error}"))
}

pub fn compare(program: &Program, setting: &Setting) -> Verdict<Summary> {
    let expansion = program.expansion().map_err(|error| format!("no expansion: {error}"))?;
    let literal = kernel::run(&expansion, &setting.world, setting.fuel);
    // These come first, so that the threads race to lower each state and to optimise it.
    let mut dice = setting.dice.clone();
    let raced = run_on_two_threads(program, setting, &mut dice);

    let mut reference = Reference::new(program, setting.host(0), &setting.config, &literal);
    let outcome = reference.run(setting.fuel)?;
    reference.finish()?;
    for (found, machine) in raced {
        same("the outcome", &found, &outcome)
            .and_then(|()| reference.compare(&machine))
            .map_err(|difference| format!("two threads: {difference}"))?;
    }
    program.optimise_all();

    let mut has_buffered = false;
    for engine in ENGINES {
        let mut machine = setting.machine(program, setting.host(0), engine);
        same("the outcome", &machine.run(setting.fuel), &outcome)
            .and_then(|()| reference.compare(&machine))
            .map_err(|difference| format!("{engine:?}: {difference}"))?;
        has_buffered |= machine.host().bytes_lent > 0;
    }

    let (found, reread) = run_from_cold(&compile(&expansion)?, setting, &mut dice);
    same("the outcome", without_position(&found), without_position(&outcome))
        .and_then(|()| same_machines(&reread, reference.machine()?))
        .map_err(|difference| format!("the re-read expansion: {difference}"))?;

    compare_tiny_steps(program, setting)
        .map_err(|difference| format!("tiny steps: {difference}"))?;
    compare_at_stops(program, setting, &literal)?;
    let warm_calls = dice.pick(&LATER);
    let warming = Setting { dice, ..setting.warm_after(warm_calls) };
    compare_at_stops(program, &warming, &literal)
        .map_err(|difference| format!("warming, after {warm_calls} calls: {difference}"))?;
    if setting.is_marathon && outcome == Outcome::OutOfFuel {
        compare_marathon(program, setting)
            .map_err(|difference| format!("a marathon: {difference}"))?;
    }
    Ok(Summary { outcome, calls: reread.calls(), has_buffered })
}

/// Runs two machines of one program at once. Their states become warm at different times, so they
/// ask for the graphs in different orders.
fn run_on_two_threads(
    program: &Program,
    setting: &Setting,
    dice: &mut Dice,
) -> [(Outcome, Machine<FickleHost>); 2] {
    let [sooner, later] = [dice.pick(&[AT_ONCE, 4, 25]), dice.pick(&LATER)];
    let start = Barrier::new(2);
    let run = |warm_calls| {
        let setting = setting.warm_after(warm_calls);
        let mut machine = setting.machine(program, setting.host(0), Engine::Interpreter);
        start.wait();
        (machine.run(setting.fuel), machine)
    };
    thread::scope(|scope| {
        let other = scope.spawn(|| run(later));
        [run(sooner), other.join().unwrap_or_else(|panic| resume_unwind(panic))]
    })
}

/// Runs a program that nothing has run or stepped, so its states are lowered as they are called.
/// In its first calls the machine changes engines, with frames of states that only the tiny machine
/// has seen, and is cloned while it lacks most of its code.
fn run_from_cold(
    program: &Program,
    setting: &Setting,
    dice: &mut Dice,
) -> (Outcome, Machine<FickleHost>) {
    const TURNS: usize = 6;
    let setting = setting.warm_after(dice.pick(&LATER));
    let mut machine = setting.machine(program, setting.host(0), Engine::Interpreter);
    for _ in 0..TURNS {
        machine.set_engine(dice.pick(&[Engine::Interpreter, Engine::Tiny]));
        match machine.run(dice.below(8) as u64) {
            Outcome::OutOfFuel if dice.percent(30) => machine = machine.clone(),
            Outcome::OutOfFuel => {}
            ending => return (ending, machine),
        }
    }
    machine.set_engine(Engine::Interpreter);
    (machine.run(setting.fuel - machine.calls()), machine)
}

fn without_position(outcome: &Outcome) -> Result<&Outcome, &str> {
    match outcome {
        Outcome::Faulted(fault) => Err(fault.message()),
        _ => Ok(outcome),
    }
}

/// The literal evaluator has no tail calls and no positions, so this is where those are compared.
fn compare_tiny_steps(program: &Program, setting: &Setting) -> Verdict {
    let [mut interpreted, mut tiny] = [Engine::Interpreter, Engine::Tiny]
        .map(|engine| setting.machine(program, setting.host(0), engine));
    while tiny.calls() < setting.fuel.min(MAX_STEPPED_CALLS) {
        let expected = interpreted.step();
        same("the step", &tiny.step(), &expected)?;
        same("the location", tiny.location(), interpreted.location())?;
        if expected.is_err() {
            break;
        }
    }
    same_machines(&tiny, &interpreted)
}

/// Cuts a run into runs and steps, with suspensions, clones and changes of engine between them.
fn compare_at_stops(program: &Program, setting: &Setting, literal: &kernel::Run) -> Verdict {
    let mut dice = setting.dice.clone();
    let host = setting.host(dice.pick(&[0, 3, 30]));
    let mut reference = Reference::new(program, host.clone(), &setting.config, literal);
    // `Engine::Jit` would leave no state cold for long.
    let engines = match setting.config.warm_calls {
        AT_ONCE => &ENGINES[..],
        _ => &[Engine::Interpreter, Engine::Interpreter, Engine::Auto, Engine::Tiny],
    };
    let mut machine = setting.machine(program, host, dice.pick(engines));
    let longest_run = dice.pick(&[8, 60, 400]);
    // One at most, since a clone compiles its native code anew.
    let cloned_at = dice.below(2 * MAX_STOPS);
    let mut history = Vec::new();
    for stop in 0.. {
        let fuel_left = setting.fuel - machine.calls();
        let (verdict, outcome) = if stop < MAX_STOPS && fuel_left > 0 && dice.percent(35) {
            history.push("step".into());
            let expected = reference.step()?;
            (same("the step", &machine.step(), &expected), expected.err())
        } else {
            let bound = dice.pick(&[3, longest_run, longest_run]);
            let fuel = if stop < MAX_STOPS { dice.below(bound) as u64 } else { fuel_left };
            let (fuel, engine) = (fuel.min(fuel_left), dice.pick(engines));
            history.push(format!("{engine:?} for {fuel}"));
            machine.set_engine(engine);
            let expected = reference.run(fuel)?;
            (same("the outcome", &machine.run(fuel), &expected), Some(expected))
        };
        verdict.and_then(|()| reference.compare(&machine)).map_err(|difference| {
            let latest: &[String] = &history[history.len().saturating_sub(6)..];
            format!("a run with stops: {difference}\nat stop {stop}, after: {}", latest.join(", "))
        })?;
        match outcome {
            None | Some(Outcome::Suspended) => {}
            Some(Outcome::OutOfFuel) if machine.calls() < setting.fuel => {}
            Some(_) => break,
        }
        if stop == cloned_at {
            history.push("clone".into());
            machine = machine.clone();
        }
    }
    reference.finish()
}

/// Goes on until `Engine::Auto` has native code for some states and none for others. One machine
/// has the settings that users have, so its native code also calls states that are still cold.
fn compare_marathon(program: &Program, setting: &Setting) -> Verdict {
    let mut dice = setting.dice.clone();
    let mut interpreted = setting.machine(program, setting.host(0), Engine::Interpreter);
    let mut machines = [AT_ONCE, Config::default().warm_calls]
        .map(|calls| setting.warm_after(calls).machine(program, setting.host(0), Engine::Auto));
    while interpreted.calls() < MARATHON_FUEL {
        let fuel = dice.below(MARATHON_FUEL as usize / 10) as u64;
        let outcome = interpreted.run(fuel);
        for machine in &mut machines {
            same("the outcome", &machine.run(fuel), &outcome)?;
            same_machines(machine, &interpreted)?;
            same("the location", machine.location(), interpreted.location())?;
        }
        if outcome != Outcome::OutOfFuel {
            break;
        }
    }
    Ok(())
}
