//! Misuse of a module is a fault that names the cause.

use crate::script::run_source;

const MODULES: [&str; 9] =
    ["clock", "display", "heap", "input", "map", "priority_queue", "queue", "sort", "strings"];

/// Runs each body, which must fault with its message.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let uses: String = MODULES.map(|name| format!("use \"lib/{name}.mass\" as {name};\n")).concat();
    for (body, message) in cases {
        let source = format!(
            r#"{uses} use "lib/utf8.mass" as utf8;
            cell row[] = [1, 1, 3, 2], ticker: clock.ticker;
            do is_less(x, y) {{ x < y }}
            do 1 {{ {body} }}"#
        );
        let said = run_source(&source, "").failure(3);
        let error = said.lines().find(|line| line.starts_with("error: ")).unwrap();
        assert!(error.contains(message), "{body}\n{said}");
    }
}

#[test]
fn of_the_heap() {
    let three = "let p = heap.allocate(4), q = heap.allocate(4), r = heap.allocate(4);";
    check(&[
        ("heap.allocate(-1);", "cannot allocate -1 cells"),
        ("heap.allocate(heap.CAPACITY);", "out of memory"),
        ("heap.allocate(~(1 << 63));", "out of memory"),
        ("loop { heap.allocate(1 << 20); }", "out of memory: 1048576 cells are wanted"),
        ("heap.free(row);", "did not come from `allocate`"),
        (&format!("{three} heap.free(q); heap.free(q);"), "freed already"),
        (&format!("{three} heap.free(p); heap.free(q); heap.free(q);"), "freed already"),
        (&format!("{three} heap.free(r); heap.resize(r, 9);"), "freed already"),
        (&format!("{three} heap.free(q + 1);"), "not the start of a block"),
        (&format!("{three} q[4] = 0; heap.free(q);"), "just outside the block"),
        (&format!("{three} q[-1] = 9; heap.free(q);"), "just outside the block"),
        (&format!("{three} p[4] = 1 << 40; heap.free(q);"), "or outside a block"),
        (&format!("{three} heap.free(q); q[0] = 7; heap.allocate(4);"), "written after `free`"),
    ]);
}

#[test]
fn of_collections() {
    let one_key = "let m = map.of_numbers(); map.set(m, 1, 2);";
    check(&[
        ("queue.pop(queue.new());", "`pop` of an empty queue"),
        ("queue.pop_back(queue.new());", "`pop_back` of an empty queue"),
        ("queue.at(queue.new(), 0);", "index 0 is out of range: the count is 0"),
        ("queue.push(0, 1);", "0 is no queue"),
        ("queue.push(map.of_numbers(), 1);", "is no queue"),
        ("let q = queue.new(); queue.free(q); queue.push(q, 1);", "was freed"),
        ("priority_queue.pop(priority_queue.new());", "the queue is empty"),
        ("priority_queue.push(queue.new(), 1, 1);", "is no priority queue"),
        ("map.set(0, 1, 2);", "0 is no map"),
        ("map.get(map.of_strings(), \"cat\");", "there is no key \"cat\""),
        (&format!("{one_key} map.get(m, 5);"), "there is no key 5"),
        (&format!("{one_key} map.at(m, 1);"), "index 1 is out of range: the count is 1"),
        (&format!("{one_key} map.free(m); map.has(m, 1);"), "was freed"),
        (&format!("{one_key} map.each (m, k, v) {{ map.remove(m, k); }}"), "inside `each`"),
        ("sort.cells(row, -1);", "the count is -1"),
        ("sort.records(row, 2, 0, sort.ascending);", "the size of a record is 0"),
        ("sort.cells(row, 4, is_less);", "must yield opposite signs"),
    ]);
}

#[test]
fn of_text() {
    check(&[
        ("strings.copy(row, 0, \"\");", "a capacity of 0"),
        ("strings.append(\"long\", 3, \"\");", "4 bytes is too long for its capacity of 3"),
        ("strings.assert_equal(\"one\", \"two\");", "\"one\" is not \"two\""),
        ("input.line(row, 0);", "a capacity of 0"),
        ("utf8.encode(row, 0xd800);", "55296 is not the code point"),
        ("utf8.put_character(-1);", "-1 is not the code point"),
    ]);
}

#[test]
fn of_the_display_and_the_clock() {
    check(&[
        ("display.write(\"x\");", "call `open`"),
        ("display.show();", "call `open`"),
        ("display.resize(0, 5);", "not 0x5"),
        ("display.measure(); display.paint(0, 0, -1, 0);", "-1 is not a character"),
        ("display.measure(); display.paint(0, 0, 'x', -1);", "-1 is not a style"),
        ("row[0] = 256; row[1] = display.fg(row[0]);", "256 is out of range"),
        ("display.measure(); display.character_at(80, 0);", "outside the frame of 80x24"),
        ("clock.wait(ticker);", "has not been started"),
        ("clock.start(ticker, 0);", "0 ticks in 1000 ms"),
        ("clock.start(ticker, 1001);", "at most one tick a millisecond"),
    ]);
}
