//! Records, modules, `match`, `call` and `format`, when they are large or deep.

use mass::{Loader, Outcome, Program, Source};

use crate::{confined, each, is_refused, prints, runs, showing};

const TOO_DEEP: &str = "deeper than the limit of 10000";

#[test]
fn a_long_match_is_no_nesting() {
    confined(|| {
        let arms = each(20_000, |n| format!("{n} => R(1) = {n} + 1, "));
        prints(
            &format!(r#"do 1 {{ match (R(0) + 19_999) {{ {arms} }} print("%d", R(1)); }}"#),
            20_000,
        );
    });
}

#[test]
fn a_long_enum_is_no_nesting() {
    confined(|| {
        let names = each(50_000, |n| format!("C{n}, "));
        prints(&format!("enum {{ FIRST = 5, {names} }} {}", showing("C49999")), 50_005);
    });
}

#[test]
fn records_nest_by_the_thousand() {
    confined(|| {
        let records = each(3_000, |n| format!("record r{n} {{ x, inner: r{} }}\n", n + 1));
        let first = format!("{}[7]{}", "[1, ".repeat(3_000), "]".repeat(3_000));
        let last = showing(&format!("outer{}.x", ".inner".repeat(3_000)));
        prints(&format!("{records} record r3000 {{ x }} cell outer: r0 = {first}; {last}"), 7);
    });
}

#[test]
fn a_hundred_thousand_of_every_new_kind() {
    confined(|| {
        let node = "record node { next: &node } cell head: &node;";
        for deep in [
            format!("head{}", ".next".repeat(100_000)),
            format!("head{}", "[0]".repeat(100_000)),
            "match (1) { _ => ".repeat(100_000),
            "return ".repeat(100_000),
        ] {
            is_refused(&format!("{node} {}", showing(&deep)), TOO_DEEP);
        }
        is_refused(&format!("cell row[] = {}", "[".repeat(100_000)), TOO_DEEP);
    });
}

#[test]
fn a_macro_that_selects_from_itself_is_refused() {
    confined(|| {
        is_refused(
            &format!("def deep = deep.x; {}", showing("len(deep)")),
            "deeper than the limit",
        );
        is_refused(&format!("def deep = deep[0]; {}", showing("deep")), "deeper than the limit");
    });
}

#[test]
fn records_that_double_are_refused() {
    confined(|| {
        let records = each(70, |n| format!("record r{n} {{ halves[2]: r{} }}\n", n + 1));
        is_refused(&format!("{records} record r70 {{ x }} do 1 {{}}"), "is over the limit");
    });
}

#[test]
fn many_calls_of_many_states_are_refused() {
    confined(|| {
        let states = each(2_000, |n| format!("do {} s{n}(x) {{}}\n", n + 2));
        let calls = "call(R(0), 1);".repeat(2_000);
        is_refused(&format!("{states} do 1 {{ {calls} }}"), "larger than the limit");
    });
}

/// Makes up a file for every name.
struct Files(fn(&str) -> String);

impl Loader for Files {
    fn load(&mut self, _from: &str, path: &str) -> Result<Option<Source>, String> {
        Ok(Some(Source { name: path.into(), bytes: (self.0)(path).into_bytes() }))
    }
}

fn compile_with(files: fn(&str) -> String, main: &str) -> Result<Program, mass::CompileError> {
    let main = Source { name: "main.mass".into(), bytes: main.into() };
    Program::build(main, &mut Files(files), mass::DEFAULT_MAX_MEMORY)
}

#[test]
fn a_chain_of_modules_with_one_alias() {
    fn file(name: &str) -> String {
        match name.parse::<u32>().unwrap() {
            3_000 => "do depth -> d { return 0; }".into(),
            n => {
                format!(r#"use "{}" as next; do depth -> d {{ return next.depth() + 1; }}"#, n + 1)
            }
        }
    }
    confined(|| {
        let program =
            compile_with(file, &format!(r#"use "0" as next; {}"#, showing("next.depth()")));
        for run in runs(&program.unwrap()) {
            assert_eq!(run, (Outcome::Exited(0), "3000".into()));
        }
    });
}

#[test]
fn a_file_counts_once_for_each_module_that_it_joins() {
    fn file(name: &str) -> String {
        if name == "large.mass" { " ".repeat(1 << 20) } else { r#"use "large.mass";"#.into() }
    }
    confined(|| {
        let uses = each(17, |n| format!(r#"use "m{n}.mass" as m{n};"#));
        let error = compile_with(file, &format!("{uses} do 1 {{}}")).unwrap_err().to_string();
        assert!(error.contains("over the limit of 16 MiB"), "{error}");
    });
}
