//! A fault names its cause, the C line and the C stack, and keeps the output before it.

use crate::support::{ENGINES, Project};

/// Checks the fault of `statement`, which is on line 6, two calls below `main`.
#[track_caller]
fn assert_faults(statement: &str, cause: &str) {
    let project = Project::new(&format!(
        r#"#include <assert.h>
        #include <stdio.h>
        #include <stdlib.h>
        int *null, zero;
        int inner(void) {{
            {statement}
        }}
        int outer(void) {{ return inner(); }}
        int main(void) {{ puts("before"); return outer(); }}"#
    ));
    for engine in ENGINES {
        let run = project.mass(&["run", "--engine", engine, "main.c"]);
        assert_eq!(run.stdout, "before\n");
        let message = run.failure(3);
        for part in [cause, "main.c:6:", "inner", "outer", "main.c:8:", "main.c:9:"] {
            assert!(message.contains(part), "{engine}: no '{part}' in:\n{message}");
        }
    }
}

#[test]
fn null_pointers() {
    assert_faults("return *null;", "null pointer");
    assert_faults("null[3] = 1;", "null pointer");
    assert_faults("return puts((char *)null);", "null pointer");
    assert_faults("return ((int (*)(void))null)();", "null pointer");
}

#[test]
fn wild_pointers() {
    assert_faults("return *(char *)0x7fffffff00;", "0x7fffffff00");
    assert_faults("*(long *)-8 = 1;", "0xfffffffffffffff8");
    assert_faults("return ((int (*)(void))&zero)();", "function");
}

#[test]
fn division_by_zero() {
    assert_faults("return 1 / zero;", "division by zero");
    assert_faults("return 1UL % zero;", "division by zero");
}

#[test]
fn a_full_stack() {
    assert_faults("char big[100000]; big[zero] = 1; return inner();", "stack");
    assert_faults("return *(char *)alloca(1L << 40);", "stack");
}

#[test]
fn misuse_of_the_heap() {
    assert_faults("char *p = malloc(1); free(p); free(p);", "has already been freed");
    assert_faults("free(&zero);", "is not a block from `malloc`");
    assert_faults("free((char *)calloc(4, 8) + 16);", "is not a block from `malloc`");
    assert_faults("long *p = malloc(8); free(p); p[-1] = 0; malloc(8);", "the heap is damaged");
}

#[test]
fn giving_up() {
    assert_faults("abort();", "`abort` was called");
    assert_faults("assert(zero == 1);", "Assertion `zero == 1' failed");
    assert_faults(r#"printf("%f", 1);"#, "`%f` prints floating point");
}
