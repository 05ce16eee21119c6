//! The shape of the kernel that C becomes.

use crate::support::{ENGINES, Project};

const NESTED_LOOPS: &str = "
int count(int limit) {
    int found = 0;
    for (int y = 0; y < limit; y++) {
        for (int x = 0; x < limit; x++) {
            if (x == y) continue;
            if (x > 2 * y) break;
            found++;
        }
    }
    return found;
}
int main(void) { return count(100) != 7400; }
";

#[test]
fn loops_and_jumps_take_no_stack() {
    let project = Project::new(NESTED_LOOPS);
    for engine in ENGINES {
        // The frames are those of the library's start, `main` and `count`.
        project.mass(&["run", "--engine", engine, "--max-depth", "3", "main.c"]).success();
    }
}

#[test]
fn a_call_in_last_place_keeps_its_caller_on_the_stack() {
    let source = "
        void divide(int x) { x = 1 / x; }
        void pass_on(int x) { divide(x); }
        int hand_back(int x) { pass_on(x); return 0; }
        int main(void) { return hand_back(0); }";
    let report = Project::new(source).mass(&["run", "main.c"]).stderr;
    let (_, stack) = report.split_once("innermost first:\n").unwrap();
    let functions: Vec<_> = stack.lines().filter_map(|it| it.split_whitespace().next()).collect();
    assert_eq!(functions, ["divide", "pass_on", "hand_back", "main", "__start"]);
}

#[test]
fn the_optimiser_makes_one_graph_of_a_function_with_joins() {
    let code = Project::new(NESTED_LOOPS).mass(&["disasm", "main.c", "--state", "count"]).success();
    assert!(code.contains("Return") && !code.contains("Tail"), "{code}");
}

#[test]
fn a_call_through_a_pointer_works_with_any_number_of_targets() {
    for targets in [1, 12, 13, 40] {
        let functions: String =
            (0..targets).map(|n| format!("f{n}() {{ return {n}; }}\n")).collect();
        let table: String = (0..targets).map(|n| format!("f{n}, ")).collect();
        let source = format!(
            r#"{functions} int (*table[])() = {{ {table} }};
            main() {{
                int i, sum = 0;
                for (i = 0; i < {targets}; i++) sum += table[i]();
                printf("%d", sum);
                ((int (*)())((long)table[0] - 1))();
            }}"#
        );
        let run = Project::new(&source).mass(&["run", "main.c"]);
        assert_eq!(run.stdout, (targets * (targets - 1) / 2).to_string());
        assert!(run.stderr.contains("call through a wild pointer"), "{}", run.stderr);
    }
}

#[test]
fn c_names_that_the_notation_lacks_survive_the_expansion() {
    let project =
        Project::new("int let = 1, a = 2, x$y = 4, R = 8; main() { return let + a + x$y + R; }");
    project.folder.file("main.mass", project.mass(&["expand", "main.c"]).success());
    assert_eq!(project.mass(&["run", "main.mass"]).status, 15);
}
