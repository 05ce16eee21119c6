//! The shapes that native code treats specially leave the same machine at every stop.

use mass::{Config, Engine, Machine, MemoryHost, Outcome};

use crate::{compiled, output};

/// Between them, these stop in every round of an unrolled loop, and run well past it.
const SLICES: [u64; 8] = [1, 2, 5, 6, 7, 11, 61, u64::MAX];

/// Runs `source` in slices of each size, as native code beside the tiny machine. Returns its output,
/// followed by the message of its fault if it has one.
#[track_caller]
fn run(source: &str) -> String {
    run_to_depth(source, Config::default().max_depth)
}

#[track_caller]
fn run_to_depth(source: &str, max_depth: u64) -> String {
    let program = compiled(source);
    let [.., text] = SLICES.map(|slice| {
        let [mut tiny, mut native] = [Engine::Tiny, Engine::Jit].map(|engine| {
            let mut config = Config::default();
            config.engine = engine;
            config.max_depth = max_depth;
            Machine::new(&program, MemoryHost::new(*b"some words\n"), &config).unwrap()
        });
        loop {
            let outcome = tiny.run(slice);
            let place = format!("after {} calls, in slices of {slice}", tiny.calls());
            assert_eq!(native.run(slice), outcome, "{place}");
            assert_eq!(native.calls(), tiny.calls(), "{place}");
            assert_eq!(native.max_depth(), tiny.max_depth(), "{place}");
            assert!(native.stack().eq(tiny.stack()), "the stack {place}");
            assert!(native.mass() == tiny.mass(), "the MASS {place}");
            assert_eq!(output(&native), output(&tiny), "{place}");
            match outcome {
                Outcome::OutOfFuel => {}
                Outcome::Faulted(fault) => break format!("{}{}", output(&native), fault.message()),
                _ => break output(&native).into(),
            }
        }
    });
    text
}

#[test]
fn an_unrolled_loop_makes_any_number_of_rounds() {
    let source = r#"cell row[40];
        do 1 {
            for (n, 0, 11) {
                let sum = 0, down = n;
                for (i, 0, n) { row[3 * (i + 1)] = i; sum += row[3 * i]; }
                while (down >= 2) { sum += 100; down -= 2; }
                print("%d ", sum);
            }
        }"#;
    assert_eq!(run(source), "0 0 100 101 203 206 310 315 421 428 536 ");
}

#[test]
fn an_unrolled_loop_faults_in_any_round() {
    for length in 8..13 {
        let source = format!(
            "cell row[{length}], end = 30, sum;
             do 1 {{ for (i, 0, end) {{ sum += i; row[i] = sum; }} }}"
        );
        assert!(run(&source).starts_with(&format!("index {length} ")));
    }
}

#[test]
fn an_unrolled_loop_ends_at_the_ends_of_the_numbers() {
    let source = r#"cell top = 0x7fff_ffff_ffff_ffff, bottom = 1 << 63;
        do 1 {
            for (n, 1, 8) {
                let rounds = 0, up = top - n, down = bottom + n;
                while (up < top) { rounds += 1; up += 1; }
                while (down > bottom) { rounds += 10; down -= 1; }
                print("%d ", rounds);
            }
        }"#;
    assert_eq!(run(source), "11 22 33 44 55 66 77 ");
}

#[test]
fn a_cell_in_a_register_is_seen_through_its_address() {
    let source = r#"cell n @ 3, text[2] @ 8, at = 3, sum;
        do 1 {
            for (i, 0, 5) { n += 2; sum += R(at); W(at, R(at) + 1); }
            text[0] = 'a';
            for (i, 0, 3) { text[0] += 1; print("%s", 8); }
            print(" %d %d", n, sum);
        }"#;
    assert_eq!(run(source), "bcd 15 40");
}

#[test]
fn cells_in_registers_outlast_input_and_output() {
    let source = r#"
        do 1 {
            let byte = get(), sum = 0;
            while (byte > '\n') { sum += 1; put(byte ^ 32 * (byte > ' ')); byte = get(); }
            print("%d", sum);
        }"#;
    assert_eq!(run(source), "SOME WORDS10");
}

#[test]
fn a_choice_divides_negative_numbers_towards_zero() {
    let source = r#"cell steps;
        do 1 {
            let n = -17;
            for (i, 0, 18) { if (n % 2 == 0) { n /= 2; } else { n = 3 * n + 1; } steps += n; }
            print("%d %d", n, steps);
            for (i, -5, 0) { if (i % 2 == 0) { n = i / 4; } else { n = i / 2; } print(" %d", n); }
        }"#;
    assert_eq!(run(source), "-17 -1621 -2 -1 -1 0 0");
}

#[test]
fn a_choice_reads_no_element_outside_its_array() {
    let source = r#"cell row[4] = [1, 2, 3, 4], wild[] = [2, 1 << 40, 0, 4, 3], sum;
        do 1 {
            for (i, 0, 5) {
                let at = wild[i] & 0xfff_ffff_ffff;
                if (at < 4) { sum += row[at]; }
            }
            print("%d", sum);
        }"#;
    assert_eq!(run(source), "8");
}

#[test]
fn a_choice_reads_the_element_that_it_has_just_written() {
    let source = r#"cell row[4] = [1, 2, 3, 4], sum;
        do 1 {
            for (i, 0, 8) { let at = i & 3; if (i & 4) { row[2] = 10 * i; sum += row[at]; } }
            print("%d", sum);
        }"#;
    assert_eq!(run(source), "67");
}

const FIBONACCI: &str = r#"
    do fib(n) -> r { if (n < 2) { r = n; } else { r = fib(n - 1) + fib(n - 2); } }
    do 1 { print("%d", fib(12)); }"#;

#[test]
fn a_base_case_takes_fuel_and_depth_as_any_call_does() {
    assert_eq!(run(FIBONACCI), "144");
    let finishes = (11..15).map(|depth| run_to_depth(FIBONACCI, depth) == "144");
    assert!(finishes.eq([false, false, true, true]));
}

#[test]
fn a_base_case_yields_its_truth_unless_another_is_forced() {
    let source = r#"cell n, sum;
        do 2 { n < 1 || !(n -= 1) && !(sum = 2 * sum + f(2)) && !(sum = 2 * sum + f(3)) && 0 }
        do 3 { f(2) & 0 }
        do 1 { for (i, 0, 4) { n = i; sum = 0; print("%d:%d ", f(2), sum); } }"#;
    assert_eq!(run(source), "1:0 0:2 0:0 0:0 ");
}

#[test]
fn printed_text_of_any_length_keeps_its_place() {
    let source = r#"
        do 1 { for (i, 0, 40) { put('<'); print("%*d", i * i * 4, -i); print(""); put('>'); } }"#;
    let fields = (0..40).map(|i: i32| format!("<{:1$}>", -i, (i * i * 4) as usize));
    assert_eq!(run(source), fields.collect::<String>());
}
