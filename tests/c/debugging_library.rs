//! `mass::debug` on C.

use mass::debug::{Debugger, Error, Move, Settings, Status};
use mass::{COptions, Config, DEFAULT_MAX_MEMORY, Loader, MemoryHost, Program, Source};
use pretty_assertions::assert_eq;

use crate::debugging::LIST;

struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _: &str, _: &str) -> Result<Option<Source>, String> {
        Ok(None)
    }
}

fn open(source: &str) -> Debugger<MemoryHost> {
    let main = Source { name: "main.c".into(), bytes: source.into() };
    let program = Program::build_c(main, &COptions::default(), &mut NoFiles, DEFAULT_MAX_MEMORY);
    on(&program.unwrap())
}

fn on(program: &Program) -> Debugger<MemoryHost> {
    Debugger::new(program, MemoryHost::default(), &Config::default(), &Settings::default()).unwrap()
}

fn go(debugger: &mut Debugger<MemoryHost>, movement: Move) {
    _ = debugger.run(movement).unwrap();
}

#[test]
fn moves_back_visit_the_moments_that_moves_forward_do() {
    type Counted = fn(u64) -> Move;
    let pairs: [(Counted, Counted); 2] =
        [(Move::Step, Move::Back), (Move::Operand, Move::OperandBack)];
    for (forward, back) in pairs {
        let mut debugger = open(LIST);
        let mut moments = Vec::new();
        while *debugger.status() == Status::Paused {
            moments.push(debugger.moment());
            go(&mut debugger, forward(1));
        }
        go(&mut debugger, back(20));
        assert_eq!(debugger.moment(), moments[moments.len() - 20]);
        go(&mut debugger, forward(20));
        for &moment in moments.iter().rev() {
            go(&mut debugger, back(1));
            assert_eq!(debugger.moment(), moment);
        }
    }
}

#[test]
fn every_step_can_be_looked_at() {
    let mut debugger = open(LIST);
    while *debugger.status() == Status::Paused {
        let next = debugger.moment().step + 1;
        go(&mut debugger, Move::Goto(next));
        assert!(debugger.describe_step().is_some_and(|text| !text.is_empty()), "step {next}");
        assert_eq!(debugger.variables(0).count() as u64, debugger.depth());
        // The calls of `fact` count down from 3, whatever their frames have saved or set up so far.
        let parameters =
            debugger.variables(0).flatten().filter(|it| it.name == "n" && it.type_name == "int");
        if debugger.frames().any(|frame| debugger.symbols().state(frame.state).name == Some("fact"))
        {
            let values: Vec<String> = parameters.map(|parameter| parameter.value).collect();
            assert_eq!(values, ["1", "2", "3"][3 - values.len()..], "step {next}");
        }
    }
}

#[test]
fn variables_have_types_values_and_cells() {
    let mut debugger = open(LIST);
    debugger.break_at_state("printf", None).unwrap();
    go(&mut debugger, Move::Continue(1));
    assert_eq!(debugger.selected_frame(), 1);
    let of_main = debugger.variables(1).next().unwrap();
    let facts = of_main.iter().map(|it| (&*it.name, &*it.type_name, it.is_parameter));
    let expected = [
        ("argc", "int", true),
        ("argv", "char **", true),
        ("list", "struct node *", false),
        ("count", "int", false),
        ("word", "char[8]", false),
    ];
    assert_eq!(Vec::from_iter(facts), expected);

    let globals = debugger.global_variables();
    let board = globals.iter().find(|global| global.name == "board").unwrap();
    assert_eq!(board.to_string(), "board = {1, 2, 6, 7, 0, 0, 0, 0, 0}");
    assert_eq!(board.cells.len(), 5);
    assert_eq!(debugger.mass()[board.cells.start as usize], 2 << 32 | 1);
    assert_eq!(
        debugger.inspect("board[3]").unwrap().cells,
        board.cells.start + 1..board.cells.start + 2
    );
}

#[test]
fn the_preprocessed_text_is_laid_out_and_has_the_current_code() {
    let source = "#include <stdio.h>\n#define BOTH(x) x > 1000000 && x < 2000000\n\
                  typedef struct { int x; } T; T *p, t[] = {{1}, {2}};\n\
                  int main(int argc, char **argv) { p = &t[-argc + 1]; for (;;) { break; }\n\
                  return BOTH(argc) || BOTH(p->x) || !(long)*argv; }";
    let mut debugger = open(source);
    let expected = "\
typedef struct {
  int x;
} T;
T *p, t[] = { { 1 }, { 2 } };
int main(int argc, char **argv) {
  p = &t[-argc + 1];
  for (;;) {
    break;
  }
  return argc > 1000000 && argc < 2000000 ||
    p->x > 1000000 && p->x < 2000000 ||
    !(long)*argv;
}
";
    assert_eq!(debugger.symbols().preprocessed().unwrap(), expected);
    while debugger.last_operand().is_none() {
        go(&mut debugger, Move::Operand(1));
    }
    assert_eq!(
        &expected[debugger.symbols().in_preprocessed(debugger.code()).unwrap()],
        "argc > 1000000"
    );
}

#[test]
fn a_program_in_the_notation_has_nothing_of_c() {
    let mut debugger = on(&Program::compile("x.mass", "cell x; do 1 { x = 1; }").unwrap());
    go(&mut debugger, Move::Step(1));
    assert!(!debugger.symbols().is_c() && debugger.symbols().preprocessed().is_none());
    assert_eq!(debugger.inspect("x"), Err(Error::NotC));
    assert!(debugger.variables(0).next().is_none() && debugger.describe_step().is_none());
}
