//! C programs on a terminal, which `stty` and `tcsetattr` switch between keys and lines.

use pretty_assertions::assert_eq;

use crate::common::Folder;
use crate::common::pty::{LEFT, Pty, RIGHT};

/// A walker moves along a path by keys until it gets home, and is then asked for its name.
const GAME: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>

int main(void) {
    char name[20];
    struct termios lines, keys;
    KEYS;
    for (int at = 1; at < 4;) {
        printf("\r%.*s@%.*s|", at, "....", 4 - at, "....");
        int key = getchar();
        if (key == 27 && getchar() == '[')
            key = getchar();
        at += (key == 'l' || key == 'C') - (key == 'D');
    }
    LINES;
    printf("\nName? ");
    scanf("%19s", name);
    printf("Welcome home, %s.\n", name);
}
"#;

fn start(source: &str) -> (Pty, Folder) {
    let folder = Folder::new();
    (Pty::mass(&["run", &folder.file("main.c", source)]), folder)
}

fn play(to_keys: &str, to_lines: &str) {
    let (mut pty, _folder) =
        start(&format!("#define KEYS {to_keys}\n#define LINES {to_lines}{GAME}"));
    pty.wait_for(".@...|");
    for (key, path) in [("l", "..@..|"), (LEFT, ".@...|"), (RIGHT, "..@..|"), ("l", "...@.|")] {
        pty.send(key);
        pty.wait_for(path);
    }
    pty.send("l");
    pty.wait_for("Name?");
    pty.wait_until("lines with echo", Pty::has_first_settings);
    pty.send("Adx\x7fa\r");
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.text().trim_end(), "...@.|\nName? Ada\nWelcome home, Ada.");
    pty.assert_restored();
}

#[test]
fn stty_switches_between_keys_and_lines() {
    play(r#"system("stty cbreak -echo")"#, r#"system("stty sane")"#);
    play(r#"system("clear; /bin/stty raw -echo </dev/tty")"#, r#"system("stty cooked echo")"#);
}

#[test]
fn so_does_tcsetattr() {
    play(
        "tcgetattr(0, &lines), keys = lines, cfmakeraw(&keys), tcsetattr(0, TCSANOW, &keys)",
        "tcsetattr(0, TCSANOW, &lines)",
    );
}

#[test]
fn keys_are_echoed_unless_that_is_turned_off() {
    let (mut pty, _folder) =
        start(r#"main() { system("stty cbreak"); puts("ready"); printf(" is %d", getchar()); }"#);
    pty.wait_for("ready");
    pty.send("a");
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.text().trim_end(), "ready\na is 97");
    pty.assert_restored();
}

#[test]
fn a_game_can_look_for_a_key_without_waiting() {
    let (mut pty, _folder) = start(
        r#"#include <sys/select.h>
        int has_key(long seconds) {
            fd_set input;
            FD_ZERO(&input), FD_SET(0, &input);
            return select(1, &input, 0, 0, &(struct timeval){seconds});
        }
        main() {
            system("stty raw -echo min 0");
            printf("%d %d ready", getchar(), has_key(0));
            if (has_key(600)) printf(" %d", getchar());
        }"#,
    );
    pty.wait_for("-1 0 ready");
    pty.send("\r");
    assert_eq!(pty.finish(), 0);
    assert_eq!(pty.text().trim_end(), "-1 0 ready 13");
}
