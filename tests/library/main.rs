//! The public API, as an embedder uses it.

mod buffers;
mod changing;
mod compiling;
mod engines;
mod hosts;
mod macro_faults;
mod native;
mod running;
mod stepping;
mod texts;

use mass::{Config, Engine, Host, Machine, MemoryHost, Program};

const ENGINES: [Engine; 4] = [Engine::Interpreter, Engine::Jit, Engine::Auto, Engine::Tiny];

#[track_caller]
fn compiled(source: &str) -> Program {
    Program::compile("test.mass", source).unwrap()
}

fn machine_with<H: Host>(program: &Program, host: H, engine: Engine) -> Machine<H> {
    let mut config = Config::default();
    config.engine = engine;
    // These programs are too short to reach optimised code otherwise.
    config.warm_calls = 1;
    Machine::new(program, host, &config).unwrap()
}

/// A machine for `source` on each engine.
fn machines(source: &str) -> [Machine<MemoryHost>; ENGINES.len()] {
    let program = compiled(source);
    ENGINES.map(|engine| machine_with(&program, MemoryHost::default(), engine))
}

fn output(machine: &Machine<MemoryHost>) -> &str {
    str::from_utf8(machine.host().output()).unwrap()
}
