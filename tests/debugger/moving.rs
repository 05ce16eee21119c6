//! Forwards, backwards, and into another future.

use crate::common::Folder;
use crate::{SQUARES, answers, check, check_refused, debug, debug_with};

#[test]
fn a_step_is_an_event_and_says_where_it_is() {
    let expected = "\
step 0: the start
step 1: argc yields 1 in start
step 2: call state 1
  test.mass:2: do 1 {
step 10: r (4105): 0 -> 1 in state 1000 (square)
  test.mass:9: r = n * n;
step 11: return 0 from state 1000 (square)
  test.mass:4: total += square(i);
step 9: call state 1000 (square)
  test.mass:4: total += square(i);
";
    let run = debug(SQUARES, "back;;s;;step;;step 8;;s;;back 2");
    pretty_assertions::assert_eq!(run.success(), expected);
}

#[test]
fn next_passes_over_calls_and_finish_leaves_one() {
    check(SQUARES, "goto 8;;next", &["step 11: return 0 from state 1000 (square)"]);
    check(SQUARES, "goto 9;;next", &["step 10: r (4105): 0 -> 1 in state 1000 (square)"]);
    check(SQUARES, "n;;n", &["step 2: call state 1"]);
    check(SQUARES, "goto 9;;fin;;p r", &["step 11: return 0 from state 1000 (square)", "r = 1"]);
    check(SQUARES, "goto 12;;finish;;print total", &["total = 5"]);
    check(SQUARES, "goto 5;;b square;;next", &["breakpoint 1, step 9: call state 1000 (square)"]);
    check_refused(SQUARES, "finish", "no state is running");
}

#[test]
fn the_ends_are_walls() {
    let end = "step 25: the program ended with status 0";
    check(SQUARES, "c;;s;;n;;c;;goto 18446744073709551615;;goto end", &[end; 6]);
    check(SQUARES, "c;;back 99;;rc", &[end, "step 0: the start", "step 0: the start"]);
    check("do 1 { exit(7); }", "c", &["step 3: the program ended with status 7"]);
    check(r#"do 1 { fail("no"); }"#, "c", &["step 3: the program failed: no"]);
}

#[test]
fn output_is_given_once_and_input_is_read_once() {
    let echo = r#"do 1 { put(get()); eprint("!"); put(get()); }"#;
    let run = debug_with(echo, "goto 4;;goto 0;;c;;rc;;c;;rc", &[], "xyz");
    let output: Vec<_> = run.stdout.lines().filter(|line| line.len() < 4).collect();
    assert_eq!((output, &*run.stderr), (vec!["x", "y"], "!"));
}

#[test]
fn a_fault_stops_at_its_expression_and_one_can_go_back() {
    let source = "cell d = 1;\ndo 1 {\n d = 0;\n put(48 / d);\n}";
    let fault = "step 4: fault: division by zero\n  test.mass:4: put(48 / d);\n";
    assert_eq!(debug(source, "continue").success(), fault);
    check(source, "c;;watch d;;rc", &["watchpoint 1, step 3: d (4096): 1 -> 0 in state 1"]);
    check(source, "c;;back;;step", &["step 4: fault: division by zero"]);
    check(source, "c;;back;;set d = 1;;c", &["0", "step 5: the program ended with status 0"]);
}

#[test]
fn the_limits_are_faults_too() {
    let endless = "do 1 { f(1); put(0); }";
    let fuel = answers(debug_with(endless, "c;;back", &["--fuel", "3"], ""));
    assert_eq!(fuel, ["step 5: fault: out of fuel after 3 calls", "step 4: call state 1"]);
    let depth = answers(debug_with(endless, "c;;stack 1", &["--max-depth", "50"], ""));
    assert!(depth[0].starts_with("step 52: fault: out of stack"), "{depth:?}");
    assert_eq!(depth[1..], ["#0 state 1 at test.mass:1", "... 49 more; `stack 50` shows all"]);
}

#[test]
fn set_drops_the_future_and_stays() {
    let script = "c;;mark late;;goto 12;;mark early;;set total += 99;;c;;goto 0;;goto 11;;\
                  p total;;goto early;;p total;;c;;p total;;info";
    let all = answers(debug(SQUARES, script));
    let has = |line: &str| all.iter().filter(|answer| *answer == line).count();
    assert_eq!(has("total (4096): 1 -> 100; the recorded future is dropped"), 1, "{all:#?}");
    assert_eq!(["5", "104", "total = 0", "total = 100", "total = 104"].map(has), [1; 5]);
    assert_eq!(["mark early: step 12", "mark late: step 25"].map(has), [2, 1]);
}

#[test]
fn after_a_set_a_file_is_read_from_where_the_program_was() {
    let source = r#"cell x; do 2 { open(1); for (i, 0, 4) { put(read() + x); } put('\n'); }"#;
    let folder = Folder::new();
    let file = folder.file("letters", "abcdefgh");
    let all = answers(debug_with(source, "c;;goto 9;;set x = -32;;c", &[&file], ""));
    assert_eq!((&*all[0], &*all[4]), ("abcd", "BCD"), "{all:#?}");
}

#[test]
fn each_frame_has_its_own_locals() {
    let source = "do 1 { let top = 7; fact(3); put(top); }
        do fact(n) -> r {
            r = 1;
            if (n > 1) { let unused = n; for (i, 0, 1) { r = fact(n - 1) * n; } }
        }";
    let frames = [
        "#0 state 1000 (fact) at test.mass:3: n = 1, r = 1",
        "#1 state 1001 (for in fact) at test.mass:4: n = 2, r = ?, unused = ?, i = 0",
        "#2 state 1001 (for in fact) at test.mass:4: n = 3, r = ?, unused = ?, i = 0",
        "#3 state 1 at test.mass:1: top = 7",
    ];
    check(source, "break :3 if n == 1;;c;;stack", &frames);
}

#[test]
fn no_mark_hides_the_start_or_the_end() {
    for name in ["start", "end"] {
        let run = debug(SQUARES, &format!("goto 3;;mark {name}"));
        let text = run.stdout + &run.stderr;
        assert!(
            text.contains("another name") && !text.contains(&format!("{name}: step")),
            "{text}"
        );
    }
}

#[test]
fn next_and_finish_have_their_reverses() {
    let at_step_8 = answers(debug(SQUARES, "goto 8")).remove(0);
    check(SQUARES, "goto 11;;reverse-next", &[&at_step_8]);
    check(SQUARES, "goto 10;;reverse-finish", &[&at_step_8]);
    check(SQUARES, "goto 10;;rn", &["step 9: call state 1000 (square)"]);
    check_refused(SQUARES, "rf", "no state is running");
}

#[test]
fn until_leaves_a_loop() {
    let print = "step 24: print yields 0 in state 1";
    check(SQUARES, "goto 12;;until", &[print]);
    check(SQUARES, "goto 3;;until test.mass:6", &[print]);
    check(SQUARES, "goto 3;;u 6", &[print]);
    check_refused(SQUARES, "goto 3;;until 99", "there is no line 99");
}

#[test]
fn a_host_call_shows_its_arguments_and_its_text() {
    let expected = "\
5
step 24: print yields 0 in state 1
  print(5) \"5\\n\"
  test.mass:6: print(\"%d\\n\", total);
";
    pretty_assertions::assert_eq!(debug(SQUARES, "goto 24").success(), expected);
}
