//! Runs the examples in `README.md` and `docs/`.
//!
//! - A `mass` block must compile without a word from `mass check`; a `mass wrong` block must not.
//!   If its first line is `# name.mass`, it is saved under that name for the rest of the page.
//!   A `mass part` block is a file for `use`, so it is checked through a program that uses it.
//! - A `c` block whose first line is `// name.c` is saved under that name.
//! - In a `console` block, each `$ command` runs in a shell and must print the lines below it, on
//!   either stream. `...` stands for any text, or on a line of its own for any lines.
//! - Blocks of other kinds are not run.

#![cfg(all(unix, feature = "c", feature = "cli"))]

#[path = "../common/mod.rs"]
mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use common::{Folder, MASS};

#[test]
fn examples_do_what_the_pages_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = pages_under(&root.join("docs"));
    pages.push(root.join("README.md"));
    let mut report = String::new();
    for page in pages {
        for (line, complaint) in check_page(&fs::read_to_string(&page).unwrap()) {
            report += &format!("\n{}:{line}: {complaint}\n", page.display());
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_page_that_is_wrong_fails() {
    let page = "```mass\n# two.mass\ndo 1 { print(\"%d\\n\", 1 + 1); }\n```\n\
                ```console\n$ mass run two.mass\n2\n$ mass run two.mass\n3\n```\n\
                ```mass\ndo 1 { 1 & 1 == 0 }\n```\n\
                ```mass wrong\ndo 1 {}\n```\n\
                ```mass part\ndo helper {}\n```\n\
                ```mass part\ndo helper { unknown }\n```\n";
    let lines: Vec<_> = check_page(page).into_iter().map(|(line, _)| line).collect();
    assert_eq!(lines, [8, 11, 14, 20]);
}

#[test]
fn dots_stand_for_any_text() {
    assert!(matches("time: ... ms\n", "time: 3 ms\n"));
    assert!(matches("one\n...\nfour\n", "one\ntwo\nthree\nfour\n"));
    assert!(matches("one\n...\ntwo\n", "one\ntwo\n"));
    assert!(!matches("one\n...\nfour\n", "one\nfour\nfive\n"));
    assert!(!matches("one ...\n", "one two\nthree\n"));
}

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            pages.extend(pages_under(&path));
        } else if path.extension().is_some_and(|it| it == "md") {
            pages.push(path);
        }
    }
    pages
}

/// What is wrong with the examples of a page, by line.
fn check_page(page: &str) -> Vec<(usize, String)> {
    let folder = Folder::new();
    let mut complaints = Vec::new();
    let mut lines = (1..).zip(page.lines());
    while let Some((number, line)) = lines.next() {
        let Some(kind) = line.trim_start().strip_prefix("```") else { continue };
        let indent = &line[..line.len() - line.trim_start().len()];
        let inside = lines.by_ref().take_while(|(_, line)| line.trim() != "```");
        let block: Vec<_> =
            inside.map(|(n, line)| (n, line.strip_prefix(indent).unwrap_or(line))).collect();
        match kind {
            "mass" | "mass part" | "mass wrong" => complaints
                .extend(check_program(&text(&block), kind, &folder).map(|it| (number, it))),
            "c" => save_c(&text(&block), &folder),
            "console" => {
                for exchange in block.chunk_by(|_, next| !next.1.starts_with("$ ")) {
                    let (number, command) = exchange[0];
                    let complaint = check_command(command, &text(&exchange[1..]), &folder);
                    complaints.extend(complaint.map(|it| (number, it)));
                }
            }
            _ => {}
        }
    }
    complaints
}

fn text(lines: &[(usize, &str)]) -> String {
    lines.iter().map(|(_, line)| format!("{line}\n")).collect()
}

fn check_program(source: &str, kind: &str, folder: &Folder) -> Option<String> {
    let title = source.lines().next().and_then(|line| line.strip_prefix("# "));
    let name = title.filter(|name| name.ends_with(".mass") && !name.contains(' '));
    let name = name.unwrap_or("example.mass");
    folder.file(name, source);
    let command = match kind {
        "mass part" => format!("echo 'use \"{name}\"; main {{}}' | mass check -"),
        _ => format!("mass check {name}"),
    };
    let said = shell(&command, folder);
    match (kind, said.is_empty()) {
        ("mass" | "mass part", false) => Some(said),
        ("mass wrong", true) => Some("this compiles without an error or a warning".into()),
        _ => None,
    }
}

fn save_c(source: &str, folder: &Folder) {
    let title = source.lines().next().and_then(|line| line.strip_prefix("// "));
    if let Some(name) = title.filter(|name| name.ends_with(".c") && !name.contains(' ')) {
        folder.file(name, source);
    }
}

fn check_command(line: &str, shown: &str, folder: &Folder) -> Option<String> {
    let Some(command) = line.strip_prefix("$ ").filter(|it| !it.starts_with("cargo")) else {
        return Some("a `console` block starts with `$ `; what is not to be run is `sh`".into());
    };
    let printed = shell(command, folder);
    (!matches(shown, &printed)).then(|| format!("{line}\n{printed}--- but the page has\n{shown}"))
}

/// All that `command` prints.
fn shell(command: &str, folder: &Folder) -> String {
    let bin = Path::new(MASS).parent().unwrap().display();
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .env("PATH", format!("{bin}:{}", env::var("PATH").unwrap_or_default()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .output();
    String::from_utf8_lossy(&output.unwrap().stdout).into_owned()
}

/// Blanks at the end of a line, or of the text, cannot be seen on a page and do not count.
fn matches(shown: &str, printed: &str) -> bool {
    let [shown, printed] =
        [shown, printed].map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    lines_match(&shown, &printed)
}

fn lines_match(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|n| lines_match(rest, &printed[n..])),
        ([pattern, shown @ ..], [line, printed @ ..]) => {
            line_matches(pattern, line) && lines_match(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once("...") else { return pattern == line };
    line.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|rest| line_matches(tail, rest))
    })
}
