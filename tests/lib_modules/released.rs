//! Programs that use `lib/text.mass` and `lib/screen.mass` by their plain names keep the output and
//! the count of calls that they had at the first release.

use crate::common::mass;
use crate::script::path;

#[track_caller]
fn check(name: &str, output: &str, calls: u32) {
    let run = mass(&["run", &path(&format!("released/{name}.mass")), "--stats"]);
    assert_eq!((run.status, run.stdout.as_str()), (0, output), "{}", run.stderr);
    assert_eq!(run.stderr.lines().next(), Some(format!("calls: {calls}").as_str()));
}

#[test]
fn the_scanner_is_as_it_was() {
    let output = "3 -23 0 4 0 1000000000000000000 1 -9223372036854775808 -1 1 q 00 0 0 1 x \
                  caf??, and a great deal more than a quotatio... 48\n";
    check("text", output, 197);
}

#[test]
fn the_screen_is_as_it_was() {
    let output = "\x1b[?1049h\x1b[?25l\x1b[?7l1 80 24 1 \
                  \x1b[?2026h\x1b[1;1H\x1b[0;7mn=090210\x1b[0;32m█\x1b[0;7m   \
                  \x1b[2;1H\x1b[0;2m   \x1b[mé\x1b[0;2m        \x1b[?2026l\
                  \x1b[?2026h\x1b[2;1H\x1b[0;32mx\x1b[?2026l\
                  \x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l█ 3 110 4 512 900\n";
    check("screen", output, 173);
}
