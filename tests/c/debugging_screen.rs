//! The debugger's full screen on C, on a pseudo-terminal.

use crate::common::Folder;
use crate::common::pty::Pty;
use crate::debugging::LIST;

#[test]
fn the_screen_shows_variables_marks_and_three_texts() {
    let folder = Folder::new();
    let mut pty = Pty::mass(&["debug", &folder.file("main.c", LIST)]);
    pty.wait_for("call main(argc = 1");
    pty.send("Bfact if n == 1\rc");
    for text in ["fact:11 n=1", "fact:14 n=2", "n = 1  int"] {
        pty.wait_for(text);
    }
    let turns = [
        ("o", "if (✓n < 2 || »n > 20)"),
        ("e", "if (✓n < 2 || »n > 20) return 1;"),
        ("e", " expansion "),
        ("e", " main.c:12 "),
        ("gboard 3\r", "1 2 3"),
        ("bb", "call fact(n = 2)"),
    ];
    for (keys, text) in turns {
        pty.send(keys);
        pty.wait_for(text);
    }
    pty.send("q");
    assert_eq!(pty.finish(), 0);
}
