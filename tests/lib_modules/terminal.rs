//! The display and the clock on a real terminal: keys, resizing and Ctrl-Z.

use std::thread;
use std::time::Duration;

use crate::common::Folder;
use crate::common::pty::{CTRL_Z, Pty};

/// It paints only after a key or a new size, and otherwise waits for ever.
const STILL: &str = r#"
    use "lib/display.mass" as display;
    do 1 {
        display.open();
        let pressed = '-';
        while (pressed != 'q') {
            display.move_to(0, 0, display.fg(200));
            display.write("ready 漢 %dx%d key %d ", display.width, display.height, pressed);
            display.paint(display.width - 1, display.height - 1, '#', display.INVERSE);
            pressed = display.wait_key(-1);
        }
        display.close();
        display.print_rows(0, 1);
    }"#;

/// At its end, it tells the most frames that it had within one interval.
const MOVING: &str = r#"
    use "lib/clock.mass" as clock;
    use "lib/display.mass" as display;
    cell frames: clock.ticker;
    do 1 {
        display.open();
        clock.start(frames, 20);
        let count = 0, since = 0, burst = 0, longest_burst = 0;
        loop {
            match (clock.next_key(frames)) {
                'q' => break,
                KEY_TIMEOUT => count += 1,
            }
            if (time() - since >= 50) {
                since = time();
                burst = count;
            }
            longest_burst = max(longest_burst, count - burst + 1);
            display.move_to(0, 0);
            display.write("ready %d", count);
            display.show();
        }
        exit(longest_burst);
    }"#;

fn start(source: &str, folder: &Folder) -> Pty {
    let path = folder.file("program.mass", source);
    let mut pty = Pty::shell(&format!("set -m; \"$MASS\" run '{path}'; echo shell; read x; fg"));
    pty.wait_for("ready");
    pty
}

/// Presses Ctrl-Z, and after `pause` says `fg`. The program must then paint its screen again.
fn stop_for(pty: &mut Pty, pause: Duration) {
    pty.send(CTRL_Z);
    pty.wait_for("shell");
    pty.assert_restored();
    thread::sleep(pause);
    pty.send("\r");
    pty.wait_for("ready");
    assert!(pty.screen().alternate_screen());
}

fn has_corner(pty: &Pty, column: u16, row: u16) -> bool {
    pty.screen().cell(row, column).is_some_and(|cell| cell.contents() == "#" && cell.inverse())
}

#[test]
fn a_still_screen_follows_keys_and_the_size_and_leaves_a_line_behind() {
    let folder = Folder::new();
    let mut pty = Pty::mass(&["run", &folder.file("still.mass", STILL)]);
    pty.wait_for("ready 漢 80x24 key 45");
    pty.resize(100, 30);
    pty.wait_for("100x30 key -3");
    pty.wait_until("the new corner alone", |pty| {
        has_corner(pty, 99, 29) && !has_corner(pty, 79, 23)
    });
    pty.send("x");
    pty.wait_for("key 120");
    pty.send("q");
    assert_eq!(pty.finish(), 0);
    pty.assert_restored();
    assert_eq!(pty.text().trim_end(), "ready 漢 100x30 key 120");
    assert_eq!(pty.screen().cell(0, 0).unwrap().fgcolor(), vt100::Color::Idx(200));
}

#[test]
fn no_color_is_obeyed() {
    let folder = Folder::new();
    let path = folder.file("still.mass", STILL);
    let mut pty = Pty::shell(&format!("NO_COLOR=1 \"$MASS\" run '{path}'"));
    pty.wait_until("the corner", |pty| has_corner(pty, 79, 23));
    assert_eq!(pty.screen().cell(0, 0).unwrap().fgcolor(), vt100::Color::Default);
}

#[test]
fn a_still_screen_comes_back_whole_after_ctrl_z_with_no_key() {
    let folder = Folder::new();
    let mut pty = start(STILL, &folder);
    stop_for(&mut pty, Duration::ZERO);
    pty.wait_until("the corner", |pty| has_corner(pty, 79, 23));
    pty.send("q");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn frames_do_not_race_after_ctrl_z() {
    let folder = Folder::new();
    let mut pty = start(MOVING, &folder);
    stop_for(&mut pty, Duration::from_secs(1));
    for _ in 0..5 {
        let before = pty.text();
        pty.wait_until("another frame", |pty| pty.text() != before);
    }
    pty.send("q");
    // To catch up would take twenty. A frame that is late may be followed at once by a punctual one.
    assert!((1..=3).contains(&pty.finish()));
}
