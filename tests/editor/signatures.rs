//! The parameters that are shown while a call is typed.

use crate::support::Fixture;

/// Each signature, with its active parameter between `«` and `»`.
fn signatures(written: &str) -> Vec<String> {
    let Fixture { analysis, file, cursor, .. } = Fixture::new(written);
    let marked = analysis.signatures(&file, cursor).into_iter().map(|signature| {
        let mut text = signature.text;
        if let Some(active) = signature.active {
            text.insert(signature.parameters[active].end, '»');
            text.insert(signature.parameters[active].start, '«');
        }
        text
    });
    marked.collect()
}

#[test]
fn the_active_parameter_follows_the_commas_of_the_innermost_call() {
    let call =
        |rest| signatures(&format!("record r {{ x }} do g(n, p: &r) -> v {{ }} do 1 {{ {rest}"));
    assert_eq!(call("g(‸"), ["g(«n», p: &r) -> v"]);
    assert_eq!(call("g(min(1, 2), (1 + ‸)); }"), ["g(n, «p: &r») -> v"]);
    assert_eq!(call("g(\",\", put(‸"), ["put(«byte»)"]);
    assert_eq!(call("g(1, 2, ‸"), ["g(n, p: &r) -> v"]);
    assert_eq!(call("let g = 1; g(',' ‸"), ["g(«n», p: &r) -> v"]);
}

#[test]
fn the_likeliest_overload_comes_first() {
    let call = |rest| signatures(&format!("def g(x) = 0; def g(x, y) = 0; do 1 {{ {rest}"));
    assert_eq!(call("g(‸"), ["g(«x»)", "g(«x», y)"]);
    assert_eq!(call("g(1, ‸"), ["g(x, «y»)", "g(x)"]);
    assert_eq!(call("g(1‸, 2); }"), ["g(«x», y)", "g(«x»)"]);
    assert_eq!(call("for (i, 0, ‸")[0], "for(i, from, «to», body)");
}

#[test]
fn modules_and_built_ins_have_signatures() {
    let module = "\n--- m.mass\ndo put(x, y) { }";
    assert_eq!(
        signatures(&format!("use \"m.mass\" as m; do 1 {{ m.put(‸{module}")),
        ["put(«x», y)"]
    );
    assert_eq!(signatures("do 1 { print(\"%d %d\", 1, ‸"), ["print(format, «…»)"]);
    assert_eq!(signatures("do put(c) { } do 1 { put(‸"), ["put(«c»)"]);
}

#[test]
fn there_is_none_outside_the_parentheses_of_a_call() {
    for written in ["do 1 { put(1)‸", "do 1 { put({ ‸", "do 1 { put(1; ‸", "do put(‸", "do 1 { g(‸"]
    {
        assert_eq!(signatures(written), [""; 0], "{written}");
    }
}
