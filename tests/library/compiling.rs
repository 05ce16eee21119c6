//! Programs, their errors, their files and their options.

use std::error::Error;

use mass::{
    Address, CompileError, Config, DEFAULT_MAX_MEMORY, Fault, Loader, Machine, MemoryHost, Program,
    SetupError, Source,
};
use pretty_assertions::assert_eq;

use crate::compiled;

#[test]
fn an_error_has_a_message_a_position_and_a_report() {
    let error = Program::compile("game.mass", "cell hole;\ndo 1 { hoel = 1; }").unwrap_err();
    assert_eq!(error.message(), "unknown name `hoel`");
    assert_eq!(error.location().unwrap().to_string(), "game.mass:2:8");
    let report = "\
error: unknown name `hoel`
 --> game.mass:2:8
  |
2 | do 1 { hoel = 1; }
  |        ^^^^
  |
  = hint: did you mean `hole`?";
    assert_eq!(error.to_string(), report);
}

#[test]
fn warnings_do_not_stop_a_program() {
    assert_eq!(compiled("do 1 {}").warnings(), "");
    assert!(compiled("do 1 { R(0) & 1 == 0 }").warnings().starts_with("warning: `==` binds"));
}

#[test]
fn cells_arrays_and_options_have_addresses() {
    let program = compiled(r#"cell x @ 3, row[4] @ 8; option o @ 20: ""; do 1 { let local = 1; }"#);
    let found = ["x", "row", "o", "local", "none"].map(|name| program.address_of(name));
    assert_eq!(found, [Some(Address(3)), Some(Address(8)), Some(Address(20)), None, None]);
}

#[test]
fn compile_reads_no_file() {
    let error = Program::compile("main.mass", r#"use "Cargo.toml";"#).unwrap_err();
    assert!(error.message().contains("there is no such file"), "{error}");
}

/// Notes what it is asked.
#[derive(Default)]
struct Shelf(Vec<String>);

impl Loader for Shelf {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        self.0.push(format!("{from} uses {path}"));
        let text = match path {
            "outer" => r#"use "inner";"#,
            "inner" => "cell x @ 7;",
            "broken" => "\ncell 5;",
            _ => return Err("it is locked".into()),
        };
        Ok(Some(Source { name: format!("shelf/{path}"), bytes: text.into() }))
    }
}

fn build(path: &str, shelf: &mut Shelf) -> Result<Program, CompileError> {
    let main = Source { name: "main".into(), bytes: format!("use {path:?};").into() };
    Program::build(main, shelf, DEFAULT_MAX_MEMORY)
}

#[test]
fn a_loader_finds_the_files() {
    let mut shelf = Shelf::default();
    assert_eq!(build("outer", &mut shelf).unwrap().address_of("x"), Some(Address(7)));
    assert_eq!(shelf.0, ["main uses outer", "shelf/outer uses inner"]);
    let broken = build("broken", &mut shelf).unwrap_err();
    assert_eq!(broken.location().unwrap().to_string(), "shelf/broken:2:6");
    // Its name does not end in `.mass`, so its words are not shown.
    assert!(!broken.message().contains('5') && !broken.to_string().contains("cell 5"), "{broken}");
    let locked = build("secret", &mut shelf).unwrap_err();
    assert_eq!(locked.message(), "cannot use `secret`: it is locked");
}

#[test]
fn options_are_checked() {
    let program = compiled(
        r#"option n in 1..9 = 3: ""; option on: ""; option side in ["l", "r"]: ""; option t[3]: "";"#,
    );
    let refusal = |flag: &str, value: &str| {
        let mut config = Config::default();
        config.options.push((flag.into(), value.into()));
        Machine::new(&program, MemoryHost::default(), &config).unwrap_err().to_string()
    };
    assert_eq!(refusal("m", "1"), "the program has no option `--m`");
    assert_eq!(refusal("n", "10"), "`--n` takes a number from 1 to 9, not '10'");
    assert_eq!(refusal("on", "yes"), "`--on` takes no value, not 'yes'");
    assert_eq!(refusal("side", "\x1b"), "`--side` takes one of l, r, not '\\u{1b}'");
    assert_eq!(refusal("t", "abc"), "`--t` takes at most 2 bytes, not 'abc'");
}

/// Checked by compiling.
const _: fn() = || {
    fn is_an_error<E: Error + Send + Sync + 'static>() {}
    is_an_error::<CompileError>();
    is_an_error::<SetupError>();
    is_an_error::<Fault>();
};
