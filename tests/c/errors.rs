//! What the parser refuses, what it says then, and where it points.

use crate::support::{Project, run};

/// Checks that each program is refused with its message. A `@` marks where the error points.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (marked, message) in cases {
        let column = marked.find('@').expect("the place is marked") + 1;
        let error = run(&marked.replacen('@', "", 1)).failure(2);
        let start: Vec<_> = error.lines().take(2).map(str::trim).collect();
        assert_eq!(
            start,
            [format!("error: {message}"), format!("--> main.c:1:{column}")],
            "{marked}"
        );
    }
}

#[test]
fn bad_syntax() {
    assert_refused(&[
        ("main() { return 1 @}", "expected `;`, but found `}`"),
        ("main() { 1 + @; }", "expected an expression, but found `;`"),
        ("main() { f(1 @2); }", "expected `,` or `)`, but found `2`"),
        ("main() { puts(@\"open); }", "this quote is not closed on its line"),
        ("int @while;", "expected a name, but found `while`"),
        ("@size_t n;", "`size_t` is not a type"),
        ("main() { @bool b; }", "`bool` is not a type"),
        ("struct s { @byte b; };", "`byte` is not a type"),
        ("int f(@FILE *file);", "`FILE` is not a type"),
        ("main() { @FILE *file; }", "`FILE` is not declared"),
        ("@short long n;", "these words do not make one type"),
        ("main() { int @inner() {} }", "a function cannot be defined within another"),
    ]);
}

#[test]
fn bad_literals() {
    assert_refused(&[
        ("int n = @09;", "`09` is not a number"),
        ("int n = @1x;", "`1x` is not a number"),
        ("int n = @18446744073709551616;", "`18446744073709551616` does not fit in 64 bits"),
        ("int n = @'';", "this character constant is empty"),
        (r#"char *s = @"\xg";"#, r"`\x` needs a hexadecimal digit"),
        (r#"char *s = @"\ud800";"#, r"`\u` needs the number of a Unicode character"),
    ]);
}

#[test]
fn bad_declarations() {
    assert_refused(&[
        ("main() { int a, @a; }", "`a` is already declared in this scope"),
        ("int a; char *@a;", "`a` was declared as `int`, but here it is `char *`"),
        ("int a = 1, @a = 2;", "`a` is defined twice"),
        ("f() {} @f() {}", "`f` is defined twice"),
        ("f(a) int @b; {}", "`b` is not a parameter"),
        ("void @v;", "a variable cannot be `void`"),
        ("int f(int, @void);", "a parameter cannot be `void`"),
        ("int @f()[2];", "a function cannot return `int[2]`"),
        ("int @a[2]();", "an array cannot hold `int ()`"),
        ("int a[@-1];", "an array's length is negative"),
        ("int n, a[@n];", "this must be a constant"),
        ("main(n) { struct { int @a[n]; } s; }", "the length of this array must be a constant"),
        ("struct s @x;", "`struct s` is incomplete, so it has no size"),
        ("@_Static_assert(0, \"why\");", "this static assertion fails: `why`"),
    ]);
}

#[test]
fn bad_records() {
    assert_refused(&[
        ("struct s {}; struct @s {};", "`struct s` is defined twice"),
        ("struct s; union @s *u;", "this tag already belongs to another kind of type"),
        ("struct s { int a, @a; };", "there is already a member `a`"),
        ("struct s { struct s @self; };", "`struct s` is incomplete, so it has no size"),
        (
            "struct s { _Alignas(@3) int a; };",
            "an alignment must be a power of 2 that fits in 32 bits",
        ),
        ("struct s { void @v; };", "a member cannot be `void`"),
        ("struct s { int @*p : 1; };", "a bit-field cannot be `int *`"),
        ("struct s { char @c : 9; };", "this bit-field's width must be from 1 to 8"),
        (
            "struct { char a : 7, @b : 7; } __attribute__((packed)) s;",
            "a packed bit-field must lie within as many bytes as its type has",
        ),
    ]);
}

#[test]
fn what_would_silently_change_the_meaning_is_refused() {
    assert_refused(&[
        (
            "__attribute__((cold, @constructor)) f() {}",
            "the attribute `constructor` is not supported",
        ),
        (
            "main() { int n __attribute__((@cleanup(f))); }",
            "the attribute `cleanup` is not supported",
        ),
        ("int n __attribute__((@__mode__(QI)));", "the attribute `mode` is not supported"),
        (
            "typedef int @t __attribute__((aligned(8)));",
            "a stricter alignment for a typedef is not supported",
        ),
        ("@#pragma pack(3)", "`#pragma pack` takes `(N)`, `()`, `(push)`, `(push, N)` or `(pop)`"),
        (
            "@#pragma pack(pop, name)",
            "`#pragma pack` takes `(N)`, `()`, `(push)`, `(push, N)` or `(pop)`",
        ),
    ]);
}

#[test]
fn a_file_that_was_passed_as_an_argument_gets_a_hint() {
    let project = Project::new("main() { return other(); }");
    project.folder.file("other.c", "other() { return 0; }");
    let error = project.mass(&["run", "main.c", "other.c"]).failure(2);
    assert!(error.contains("add that with `--with FILE`"), "{error}");
}

#[test]
fn a_format_of_scanf_that_the_library_lacks_is_a_fault() {
    let error = run(r#"main() { char *word; sscanf("a", "%ms", &word); }"#).failure(3);
    assert!(error.starts_with("error: `m` in a format of `scanf` is not supported"), "{error}");
}

#[test]
fn bad_expressions() {
    assert_refused(&[
        ("main() { @x; }", "`x` is not declared"),
        ("typedef int t; main() { 1 + @t; }", "`t` is a type, but a value is needed here"),
        ("main(n) { *@n; }", "expected a pointer, but this is `int`"),
        ("main(n) { @n[1]; }", "expected an array or a pointer, but this is `int`"),
        ("main(n) { @n(); }", "expected a function, but this is `int`"),
        ("main(n) { @n.x; }", "expected a struct or a union, but this is `int`"),
        ("int (*p)[2]; main() { -@p; }", "expected an integer, but this is `int (*)[2]`"),
        ("struct s {} s; main() { return @s; }", "expected `int`, but this is `struct s`"),
        ("void f(); main() { g(@f()); }", "expected a value, but this is `void`"),
        ("struct s {} s; main() { s.@x; }", "`struct s` has no member `x`"),
        ("char *p; main() { @p * 2; }", "`*` cannot take `char *` and `int`"),
        ("main() { @1 = 2; }", "this cannot be assigned to, as it is not an object"),
        ("int a[2]; main() { @a++; }", "this cannot be assigned to, as it is `int[2]`"),
        ("main() { @&1; }", "this has no address, as it is not an object"),
        ("struct { int b : 1; } s; main() { @&s.b; }", "a bit-field has no address"),
        ("int f(int); main() { @f(1, 2); }", "this function takes 1 argument, not 2"),
        (
            "int f(int, int, ...); main() { @f(); }",
            "this function takes at least 2 arguments, not 0",
        ),
        ("int n = _Generic(@1L, int: 1);", "`_Generic` has no choice for `long`"),
    ]);
}

#[test]
fn bad_initialisers() {
    assert_refused(&[
        ("int n = 1 + @f();", "this must be a constant"),
        ("main() { int n; static int *p = &@n; }", "this must be a constant"),
        ("int a[] = {1}, n = @a[0];", "this must be a constant"),
        ("int n = @1 / 0;", "this constant divides by zero"),
        ("int a[2] = {@[2] = 1};", "`int[2]` has no element 2"),
        ("int n = {@[0] = 1};", "`int` has no elements"),
        ("int a[2] = {@[1 ... 0] = 1};", "this range is empty"),
        ("union u { int a; } u = {.@b = 1};", "`union u` has no member `b`"),
        (
            "struct { long b : 40; } s = {@&s};",
            "an address cannot be the first value of a bit-field",
        ),
        (
            "main() { struct { int n, a[]; } s = {1, @2}; }",
            "only a static object can have values for a flexible array member",
        ),
    ]);
}

#[test]
fn bad_jumps() {
    assert_refused(&[
        ("main() { goto @end; }", "this function has no label `end`"),
        ("main() { a: @a: ; }", "there is already a label `a`"),
        ("main() { @break; }", "`break` is not within a loop or a `switch`"),
        ("main() { switch (1) @continue; }", "`continue` is not within a loop"),
        ("main() { @case 1: ; }", "`case` is not within a `switch`"),
        ("main() { switch (1) ({ @default: ; }); }", "`default` is not within a `switch`"),
        ("main(n) { switch (1) case @n: ; }", "this must be a constant"),
        (
            "main() { switch (1) case 1 ... 3: @case 2: ; }",
            "this `switch` already has a case for this value",
        ),
        ("main() { switch (1) default: @default: ; }", "this `switch` already has a `default`"),
        ("main() { goto @in; ({ in: ; }); }", "a `goto` cannot lead into a statement expression"),
        (
            "main() { sizeof ({ in: 1; }); goto @in; }",
            "a `goto` cannot lead into a statement expression",
        ),
    ]);
}

#[test]
fn what_we_lack_is_named_where_it_is_used() {
    assert_refused(&[
        ("main() { return @1.5; }", "floating point is not supported"),
        ("double d; main() { if (@d) return 1; }", "floating point is not supported"),
        ("main(n) { @n *= 1e3; }", "floating point is not supported"),
        ("int a[@1e3];", "floating point is not supported"),
        ("int n = @.5; main() { return n; }", "floating point is not supported"),
        ("@f(int n, ...) {} main() { f(1); }", "defining a variadic function is not supported"),
        ("char *list; main() { @va_arg(list, int); }", "`va_arg` is not supported"),
        ("long b[8]; main() { @setjmp(b); }", "`setjmp` is not supported"),
        ("long b[8]; main() { @longjmp(b, 1); }", "`longjmp` is not supported"),
        ("main() { @asm(\"nop\"); }", "`asm` is not supported"),
        ("main() { void *p = @&&end; end: ; }", "the address of a label is not supported"),
        ("void *p; main() { @goto *p; }", "a computed `goto` is not supported"),
    ]);
}

#[test]
fn absurd_sizes() {
    let too_large = "this is too large: all of memory is 2 GiB";
    let too_much = "the strings and initialisers of this file are over the limit of 128 MiB";
    assert_refused(&[
        ("int @a[1 << 30][1 << 30];", too_large),
        ("char @a[-1ul];", too_large),
        ("struct { char a[1 << 30], @b[1 << 30]; } s;", too_large),
        ("int a[] = {@[1000000000] = 1};", too_large),
        ("char a[] = {[1000000000] = @1};", too_much),
        ("char a[] = {@[0 ... 1000000000] = 1};", too_much),
    ]);
}

#[test]
fn deep_nesting() {
    let levels = 20_000;
    for opening in
        ["(", "-~", "{", "if (1) ", "n = ", "f(", "(int)", "sizeof ", "1 ? ", "({", "struct {"]
    {
        let error = run(&format!("main(n) {{ {}", opening.repeat(levels))).failure(2);
        assert!(
            error.starts_with("error: nesting here is deeper than the limit of 10000"),
            "{opening}"
        );
    }
    for (opening, closing) in [("*", ""), ("struct { ", "; } p")] {
        let source = format!("static {}p{};", opening.repeat(300), closing.repeat(300));
        let error = run(&source).failure(2);
        assert!(error.starts_with("error: this type is deeper than the limit of 256"), "{opening}");
    }
}

#[test]
fn long_chains_are_not_nesting() {
    for (first, link, last) in [
        ("n = 0", " + one", ";"),
        ("n = 0", ", n++", ";"),
        ("n = 0;", " n++;", ""),
        ("n = 0;", " ++n &&", " 0;"),
        ("n = 0;", " if (!++n); else", ";"),
        ("n = 0;", " !++n ? 0 :", " 0;"),
    ] {
        let links = link.repeat(20_000);
        let source = format!("main(one) {{ int n; {first} {links} {last} printf(\"%d\", n); }}");
        assert_eq!(run(&source).success(), "20000", "{link}");
    }
}

#[test]
fn an_error_in_a_macro_shows_its_use_and_its_body() {
    let error = run("#define NEXT (missing + 1)\nmain() { return NEXT; }").failure(2);
    assert!(error.starts_with("error: `missing` is not declared\n --> main.c:2:17"), "{error}");
    assert!(error.contains("main.c:1:15"), "{error}");
}

#[test]
fn files_share_only_external_names() {
    let project =
        Project::new("int shared; static own = 1; main() { set(); return shared != 2 * own; }");
    project.folder.file("other.c", "int shared; static own = 2; set() { shared = own; }");
    project.folder.file("clash.c", "main() {}");
    project.mass(&["run", "--with", "other.c", "main.c"]).success();
    let error = project.mass(&["run", "--with", "clash.c", "main.c"]).failure(2);
    assert!(error.starts_with("error: `main` is defined twice"), "{error}");
}
