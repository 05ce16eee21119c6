//! The limits of the C front end.

use mass::{COptions, CompileError, DEFAULT_MAX_MEMORY, Loader, Outcome, Program, Source};

use crate::{confined, each, is_a_clear_report, nest, runs};

/// Gives the same text for any path.
struct Everywhere<'a>(&'a str);

impl Loader for Everywhere<'_> {
    fn load(&mut self, _from: &str, path: &str) -> Result<Option<Source>, String> {
        Ok(Some(Source { name: path.into(), bytes: self.0.into() }))
    }
}

fn build(source: &str) -> Result<Program, CompileError> {
    let main = Source { name: "limit.c".into(), bytes: source.into() };
    Program::build_c(main, &COptions::default(), &mut Everywhere(source), DEFAULT_MAX_MEMORY)
}

#[track_caller]
fn exits(source: &str, status: u8) {
    for (outcome, _) in runs(&build(source).unwrap()) {
        assert_eq!(outcome, Outcome::Exited(status.into()), "{source:.80}");
    }
}

#[track_caller]
fn is_refused(source: &str, cause: &str) {
    let Err(error) = build(source) else { panic!("it compiles: {source:.80}") };
    is_a_clear_report(&error.to_string(), cause);
}

/// A program of each kind of nesting, `depth` deep. Each has status 7.
fn nested_programs(depth: usize) -> Vec<String> {
    let nested = |open, core, close| nest(open, core, close, depth);
    let expressions = [
        nested("(", "n", ")"),
        nested("- - ", "n", ""),
        nested("(int)", "n", ""),
        nested("*&", "n", ""),
        nested("n = ", "7", ""),
        nested("n ? ", "7", " : 0"),
        nested("(n & ", "n", ")"),
        nested("same(", "n", ")"),
        nested("({ ", "n", "; })"),
        format!("3 + {}", nested("sizeof(char[", "4", "])")),
    ];
    let statements = [
        nested("{", "return n;", "}"),
        nested("if (n) ", "return n;", ""),
        nested("while (n) ", "return n;", ""),
        nested("switch (n) case 7: ", "return n;", ""),
        format!("int {} = 7; return m;", nested("(", "m", ")")),
        format!("int {}; return 7;", nested("*", "m", "")),
        format!("int m{} = {}; return 7;", "[1]".repeat(depth), nested("{", "7", "}")),
        format!("int m({}); return 7;", nested("int (*)(", "", ")")),
        format!("{} return 7;", nested("struct { ", "int m;", " } m;")),
    ];
    let bodies = expressions.map(|value| format!("return {value};")).into_iter().chain(statements);
    bodies.map(|body| format!("int n = 7; same(x) {{ return x; }} main() {{ {body} }}")).collect()
}

#[test]
fn every_kind_of_nesting_works_beyond_what_the_standard_asks() {
    confined(|| nested_programs(64).iter().for_each(|source| exits(source, 7)));
}

#[test]
fn twenty_thousand_of_every_kind() {
    confined(|| {
        for source in nested_programs(20_000) {
            let Err(error) = build(&source) else { panic!("it compiles: {source:.80}") };
            let message = error.message();
            assert!(message.contains("levels") || message.contains("limit of"), "{error}");
        }
    });
}

#[test]
fn long_chains_are_not_nesting() {
    confined(|| {
        for link in [" | n", " && n", ", n"] {
            exits(&format!("int n = 1; main() {{ return n{}; }}", link.repeat(2_000)), 1);
        }
        let choices = format!("return {}7;", "!n ? 0 : ".repeat(2_500));
        for body in [choices, format!("{}return 7;", "if (!n); else ".repeat(2_500))] {
            exits(&format!("int n = 1; main() {{ {body} }}"), 7);
        }
        let conditionals = nest("#if 1\n", "main() { return 7; }\n", "#endif\n", 50_000);
        exits(&conditionals, 7);
        let macros = each(20_000, |n| format!("#define M{n} M{}\n", n + 1));
        exits(&format!("{macros}int M20000 = 7; main() {{ return M0; }}"), 7);
    });
}

#[test]
fn macros_in_arguments_and_brackets_in_conditions() {
    let uses =
        |depth| format!("#define F(x) x\nmain() {{ return {}; }}", nest("F(", "7", ")", depth));
    let condition = |depth| format!("#if {}\nmain() {{}}\n#endif", nest("(", "1", ")", depth));
    confined(move || {
        exits(&uses(1_000), 7);
        is_refused(&uses(1_001), "deeper than the limit of 1000");
        is_refused(&uses(100_000), "limit of 2000000 tokens");
        exits(&condition(1_000), 0);
        is_refused(&condition(1_001), "deeper than the limit of 1000");
    });
}

#[test]
fn a_macro_that_doubles_sixty_times() {
    let doubling = each(60, |n| format!("#define M{} M{n} M{n}\n", n + 1));
    let twice = nest("TWICE(", "x", ")", 60);
    confined(move || {
        is_refused(&format!("{doubling}M60"), "steps");
        is_refused(&format!("{doubling}#define M0\nM60"), "steps");
        is_refused(&format!("#define TWICE(x) x x\n{twice}"), "limit of 2000000 tokens");
        is_refused(&format!("#define J(x) x ## x\n#define TWICE(x) J(x)\n{twice}"), "steps");
        is_refused(&format!("#define S(x) #x\n#define TWICE(x) S(x)\n{twice}"), "steps");
    });
}

#[test]
fn a_file_that_includes_itself() {
    let again = "#include __FILE__\n";
    let down_to =
        move |level| format!("#if __INCLUDE_LEVEL__ < {level}\n{again}#else\nmain() {{}}\n#endif");
    confined(move || {
        is_refused(again, "deeper than the limit of 200");
        exits(&down_to(199), 0);
        is_refused(&down_to(200), "deeper than the limit of 200");
        is_refused(&format!("#if __INCLUDE_LEVEL__ < 60\n{again}{again}#endif"), "steps");
    });
}

#[test]
fn all_files_count_towards_the_size_of_the_source() {
    let half = format!("#include \"other.h\"\n//{}", "x".repeat(8 << 20));
    confined(move || is_refused(&half, "`other.h` takes the source over the limit of 16 MiB"));
}
