//! Source: 16 MiB, all files together.

use mass::{CompileError, DEFAULT_MAX_MEMORY, Loader, Program, Source};

use crate::{confined, is_a_clear_report, is_refused, prints, showing};

const LIMIT: usize = 16 << 20;
const TOO_LONG: &str = "over the limit of 16 MiB";

/// `text` and a comment, `size` bytes in all.
fn padded(text: &str, size: usize) -> String {
    format!("{text}#{}", "x".repeat(size - text.len() - 1))
}

/// Makes up the file for each path.
struct Files<F>(F);

impl<F: Fn(&str) -> String> Loader for Files<F> {
    fn load(&mut self, _from: &str, path: &str) -> Result<Option<Source>, String> {
        Ok(Some(Source { name: format!("{path}.mass"), bytes: self.0(path).into() }))
    }
}

fn build(file: impl Fn(&str) -> String) -> Result<Program, CompileError> {
    let main = Source { name: "0.mass".into(), bytes: file("0").into() };
    Program::build(main, &mut Files(file), DEFAULT_MAX_MEMORY)
}

fn next(name: &str) -> usize {
    name.parse::<usize>().unwrap() + 1
}

#[test]
fn one_file_at_the_limit_and_past_it() {
    confined(|| {
        prints(&padded(&showing("7"), LIMIT), 7);
        is_refused(&padded(&showing("7"), LIMIT + 1), TOO_LONG);
    });
}

#[test]
fn all_files_count() {
    confined(|| {
        let two = |extra| build(|name| padded("use \"1\";", LIMIT / 2 + extra * (next(name) - 1)));
        two(0).unwrap();
        is_a_clear_report(&two(1).unwrap_err().to_string(), TOO_LONG);
    });
}

#[test]
fn files_that_use_each_other() {
    confined(|| {
        let ring = build(|name| format!("use \"{}\"; cell c{name};", next(name) % 20_000));
        assert!(ring.unwrap().address_of("c19999").is_some());
    });
}

#[test]
fn files_without_end() {
    confined(|| {
        let endless = build(|name| padded(&format!("use \"{}\";", next(name)), 1_000));
        is_a_clear_report(&endless.unwrap_err().to_string(), TOO_LONG);
    });
}

#[test]
fn long_tokens() {
    confined(|| {
        prints(&showing(&format!("len(\"{}\")", "\\n".repeat(1_000_000))), 1_000_001);
        prints(
            &format!("cell {0} = 7; {1}", "x".repeat(1 << 20), showing(&"x".repeat(1 << 20))),
            7,
        );
        is_refused(&showing(&"9".repeat(1 << 20)), "too large");
        is_refused(&showing(&format!("\"{}", "x".repeat(1 << 20))), "has no closing `\"`");
    });
}

#[test]
fn a_million_errors() {
    confined(|| {
        is_refused(&"$".repeat(1 << 20), "unexpected character");
        is_refused(&format!("do 1 {{ {} }}", "+;".repeat(1 << 20)), "expected an expression");
        is_refused(&"cell x;".repeat(100_000), "defined twice");
    });
}

#[test]
#[ignore = "slow: 16 MiB of the densest syntax"]
fn the_densest_sources_fit_in_memory() {
    let filled = |head: &str, piece: &str, tail: &str| {
        format!("{head}{}{tail}", piece.repeat((LIMIT - 100) / piece.len()))
    };
    confined(move || {
        is_refused(&filled("cell ", "x,", ";"), "defined twice");
        is_refused(&filled("", "do 1{}", ""), "limit");
        is_refused(&filled("do 1 {", "1;", "}"), "limit");
        is_refused(&filled("do 1 {", "{}", "}"), "limit");
        is_refused(&filled("do 1 {", "!1*1+", "1}"), "limit");
        is_refused(&filled("do 1 {", &format!("{}1;", "!".repeat(9_000)), "}"), "limit");
        is_refused(&filled("", "def m(x)=x;", ""), "defined twice");
    });
}
