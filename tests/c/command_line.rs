//! A C program as PROGRAM.

use crate::support::Project;

const ECHO: &str = r#"int main(int argc, char **argv) { while (*argv) printf("[%s]", *argv++); }"#;

/// A program in two files, which needs a define and an include folder.
pub fn project_in_parts() -> Project {
    let project = Project::new(
        "#include <stdio.h>\n#include <part.h>\nint main() { printf(\"%d\", part() + BASE); }",
    );
    project.folder.file("headers/part.h", "int part(void);");
    project.folder.file("more/part.c", "#include \"own.h\"\nint part(void) { return OWN * BASE; }");
    project.folder.file("more/own.h", "#define OWN 4");
    project
}

pub const PART_FLAGS: [&str; 4] = ["--with", "more/part.c", "-Iheaders", "-DBASE=10"];

#[test]
fn all_words_but_our_own_flags_reach_main() {
    let project = Project::new(ECHO);
    let cases = [
        ("run main.c", "[main.c]"),
        ("main.c -x --help -h - -1 other.c", "[main.c][-x][--help][-h][-][-1][other.c]"),
        (
            "run --seed 1 main.c a --seed 2 --fuel=99999 b --no-sleep -D X -Ix c",
            "[main.c][a][b][c]",
        ),
        ("main.c --seeds -- -DX --seed --", "[main.c][--seeds][-DX][--seed][--]"),
    ];
    for (line, expected) in cases {
        let words: Vec<_> = line.split(' ').collect();
        assert_eq!(project.mass(&words).success(), expected, "{line}");
    }
    assert!(project.mass(&["main.c", "--seed", "x"]).failure(2).contains("--seed"));
}

#[test]
fn the_flags_of_c_stand_on_either_side() {
    let project = project_in_parts();
    for split in [0, 2, 3, 4] {
        let (before, after) = PART_FLAGS.split_at(split);
        assert_eq!(project.mass(&[&["run"], before, &["main.c"], after].concat()).success(), "50");
    }
}

#[test]
fn a_file_that_is_named_twice_is_compiled_once() {
    let again = ["main.c", "--with=main.c", "--with=./more/part.c"];
    assert_eq!(project_in_parts().mass(&[&again[..], &PART_FLAGS].concat()).success(), "50");
}

#[test]
fn each_form_of_a_define() {
    let project = Project::new("A B C(2) D E");
    let flags = ["-DA", "-DB=", "-DC(x)=x==x", "--define", "D=\\", "-DE=1", "-DE=5"];
    let text = project.mass(&[&["expand", "-E", "main.c"], &flags[..]].concat()).success();
    assert_eq!(text, "1 2 == 2 5\n");
    let said = project.mass(&["check", "main.c", "-D1"]).failure(2);
    assert!(
        said.contains("needs the name of a macro") && said.contains("<command line>"),
        "{said}"
    );
}

#[test]
fn the_library_sees_neither_defines_nor_include_folders() {
    let project = Project::new(r#"main() { printf("%d", 7); }"#);
    project.folder.file("own/stdio.h", "#error not for the library");
    assert_eq!(project.mass(&["main.c", "-Iown", "-Dchar=@", "-Dint=@"]).success(), "7");
}

#[test]
fn every_subcommand_that_shows_a_program_takes_c() {
    let project = project_in_parts();
    project.folder.file("script", "continue");
    let cases: [(&[&str], &str); 7] = [
        (&["map"], "part"),
        (&["disasm"], "OWN * BASE"),
        (&["trace", "--output=-"], "part"),
        (&["profile", "--output=-"], "part"),
        (&["debug", "--script=script"], "50"),
        (&["source"], "part() + BASE"),
        (&["expand", "--preprocessed"], "return 4 * 10;"),
    ];
    for (command, expected) in cases {
        let shown = project.mass(&[command, &["main.c"], &PART_FLAGS].concat()).success();
        assert!(shown.contains(expected), "{command:?}: {shown}");
    }
    assert_eq!(project.mass(&[&["check", "main.c"], &PART_FLAGS[..]].concat()).success(), "");
}

#[test]
fn the_expansion_is_a_mass_program_that_runs_the_same() {
    let project = project_in_parts();
    let expansion = project.mass(&[&["expand", "main.c"], &PART_FLAGS[..]].concat()).success();
    assert!(!expansion.contains("include <"));
    assert_eq!(project.mass_with_input(&["run", "-"], expansion).success(), "50");
}

#[test]
fn a_copy_has_all_the_parts() {
    let project = project_in_parts();
    let copied = project.mass(&[&["source", "main.c", "--to=copy"], &PART_FLAGS[..]].concat());
    let expected = "copy/main.c\ncopy/headers/part.h\ncopy/more/part.c\ncopy/more/own.h\n";
    assert_eq!(copied.success().replace('\\', "/"), expected);
    let run = project.mass(&["copy/main.c", "--with=copy/more/part.c", "-Icopy/headers", "-DBASE"]);
    assert_eq!(run.success(), "5");
}

#[test]
fn source_prints_a_file_of_the_library() {
    assert!(Project::new("").mass(&["source", "c/stdio.h"]).success().contains("printf"));
}

#[test]
fn what_makes_no_sense_is_refused_by_name() {
    let project = Project::new(ECHO);
    project.folder.file("other.mass", "do 1 {}");
    let cases = [
        ("fmt main.c", "'main.c' is C, and only MASS can be formatted"),
        ("test main.c", "'main.c' is C, and only MASS has tests"),
        ("debug main.c --plain --test x", "'main.c' is C, and only MASS has tests"),
        ("run -DX other.mass", "are for C, and 'other.mass' does not end in `.c`"),
        ("expand -E other.mass", "`--preprocessed` is for C"),
        ("run main.c --with absent.c", "cannot read `absent.c`: there is no such file"),
        ("absent.c", "no file or bundled program is named 'absent.c'"),
        ("run main", "did you mean 'main.c'?"),
        ("run main.c --max-memory 1000", "over the limit of 1000"),
        ("trace --replay run.rec -DX", "from the recording"),
    ];
    for (line, expected) in cases {
        let said = project.mass(&line.split(' ').collect::<Vec<_>>()).failure(2);
        assert!(said.contains(expected), "{line}: {said}");
    }
}

#[test]
fn a_mass_program_keeps_options_that_are_named_like_the_flags_of_c() {
    let project = Project::new("");
    project
        .folder
        .file("own.mass", r#"option with in 0..9 = 0: "Help"; do 1 { print("%d", with); }"#);
    assert_eq!(project.mass(&["own.mass", "--with", "3"]).success(), "3");
}

#[test]
fn the_library_api_goes_by_the_function_and_not_by_the_name() {
    assert!(mass::Program::compile("named.c", "do 1 {}").is_ok());
}
