//! One slip in a real program gives few errors, and none about a name that the program declares.

use std::fs;

use mass::{Program, format_source};

const PROGRAMS: [&str; 2] = ["programs/anon.mass", "programs/life-ioccc.mass"];

/// The texts that `source` becomes if a piece of its punctuation is left out, or typed twice.
fn slips(source: &str) -> impl Iterator<Item = String> {
    source.match_indices(|one| "(){}[];,\"'=".contains(one)).flat_map(|(at, mark)| {
        let (before, after) = (&source[..at], &source[at + 1..]);
        [format!("{before} {after}"), format!("{before}{mark}{mark}{after}")]
    })
}

/// The first line of each error. A slip in a path may truly name a file that is not there.
fn messages(errors: &str) -> Vec<&str> {
    errors
        .lines()
        .filter(|line| line.starts_with("error") && !line.contains("cannot use"))
        .collect()
}

#[test]
fn a_slip_makes_no_name_unknown() {
    let mut damaged = 0;
    let mut with_one_error = 0;
    for path in PROGRAMS {
        for source in slips(&fs::read_to_string(path).unwrap()) {
            // The formatter reports syntax errors and no others.
            let Err(syntax) = format_source(path, &source) else { continue };
            let syntax = syntax.to_string();
            let all = Program::compile(path, source).err().unwrap().to_string();
            assert_eq!(messages(&all), messages(&syntax), "\n{all}");
            damaged += 1;
            with_one_error += usize::from(messages(&all).len() == 1);
        }
    }
    assert!(damaged > 500 && with_one_error * 10 > damaged * 9, "{with_one_error} of {damaged}");
}

#[test]
fn no_prefix_of_a_program_makes_the_compiler_panic() {
    let source = "enum { A, B = 2 } record p { x, ys[2], next: &p } cell ps[]: p = [[1, [2]]];
        option side in [\"l\"] = \"l\": \"help\"; def twice(x) = { x; x };
        do 1 g(q: &p) -> r { let s: &p = q.next; match (s.x) { A, 2..3 => return g(s), _ => {} } }";
    let prefixes = (0..source.len()).map(|end| Program::compile("t.mass", &source[..end]));
    assert!(prefixes.filter(Result::is_err).count() > source.len() / 2);
    assert!(Program::compile("t.mass", source).is_ok());
}

/// Each of the open brackets meets the same long token, and none of them may read it again.
#[test]
fn many_open_brackets_give_one_error() {
    let long = "x".repeat(4 << 20);
    for source in [
        format!("do 1 {{ {} 1 \"{long}\" }}", "(".repeat(9000)),
        format!("do 1 {}\ndef {long} = 1;", "{".repeat(9000)),
    ] {
        let errors = Program::compile("t.mass", source).err().unwrap().to_string();
        assert_eq!(messages(&errors).len(), 1);
    }
}
