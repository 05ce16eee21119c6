//! What a C program sees of the world: its arguments, their files, the clock and nothing else.

use std::fs;

use pretty_assertions::assert_eq;

use crate::support::{Project, run};

/// A program with `body` as its `main`, and two files to name as arguments.
fn project(body: &str) -> Project {
    let headers = ["fcntl", "stdio", "stdlib", "sys/stat", "time", "unistd"];
    let includes = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    let project = Project::new(&format!("{includes}int main(int argc, char **argv) {{ {body} }}"));
    project.folder.file("letters", "abcdef");
    project.folder.file("digits", "123456");
    project
}

fn output(body: &str, arguments: &[&str]) -> String {
    project(body).mass(&[&["run", "main.c"], arguments].concat()).success()
}

#[test]
fn arguments_arrive_as_they_were_given() {
    let body = r#"while (*++argv) printf("[%s]", *argv); printf("%d", argc);"#;
    assert_eq!(output(body, &["one", "", "é 3"]), "[one][][é 3]4");
}

#[test]
fn only_a_file_that_an_argument_names_can_be_read() {
    let body = r#"FILE *file = fopen("letters", "r"); file ? putchar(getc(file)) : perror("no");"#;
    assert_eq!(output(body, &["digits", "letters"]), "a");
    let refused = project(body).mass(&["run", "main.c", "digits", "letter", "letters2"]);
    assert_eq!((&*refused.stdout, &*refused.stderr), ("", "no: Permission denied\n"));
}

#[test]
fn a_named_file_that_is_missing_is_reported_as_missing() {
    let run =
        project(r#"if (!fopen(argv[1], "r")) perror(argv[1]);"#).mass(&["run", "main.c", "x"]);
    assert_eq!(run.stderr, "x: No such file or directory\n");
}

#[test]
fn no_file_can_be_changed() {
    let project = project(
        r#"char *name = argv[1];
        printf("%d%d%d", !fopen(name, "w"), !fopen(name, "a"), !fopen(name, "rb+"));
        printf(" %d %d %d", open(name, O_RDWR), remove(name), fputc('x', fopen(name, "r")));
        printf(" %d", system("rm letters; touch made"));"#,
    );
    assert_eq!(project.mass(&["run", "main.c", "letters"]).success(), "111 -1 -1 -1 0");
    assert_eq!(fs::read_to_string(project.folder.path().join("letters")).unwrap(), "abcdef");
    assert!(!project.folder.path().join("made").exists());
}

#[test]
fn files_can_be_read_in_turns_and_again() {
    let body = r#"
        FILE *letters = fopen(argv[1], "r");
        putchar(getc(letters));
        FILE *digits = fopen(argv[2], "r");
        for (int i = 0; i < 2; i++) putchar(getc(digits)), putchar(getc(letters));
        rewind(letters);
        putchar(getc(letters)), putchar(getc(digits));
        fseek(digits, -1, SEEK_END);
        putchar(getc(digits));
        printf(" %d", getc(digits)), printf(" %d %ld ", feof(digits), ftell(digits));
        ungetc('!', letters), fseek(letters, 4, SEEK_CUR);
        putchar(getc(letters));
        printf(" %d", fseek(letters, -1, SEEK_SET)), printf(" %d", fclose(letters));"#;
    assert_eq!(output(body, &["letters", "digits"]), "a1b2ca36 -1 1 6 e -1 0");
}

#[test]
fn descriptors_reach_the_same_streams() {
    let body = r#"char text[8];
        write(1, text, read(0, text, sizeof text));
        int file = open(argv[1], O_RDONLY);
        lseek(file, 4, SEEK_SET);
        write(2, text, read(file, text, sizeof text));
        close(file);
        printf("%d %ld", file, read(file, text, 1));
        freopen(argv[1], "r", stdin);
        putchar(getchar());"#;
    let run = project(body).mass_with_input(&["run", "main.c", "letters"], "in\nput ");
    assert_eq!((&*run.stdout, &*run.stderr), ("in\nput 3 -1a", "ef"));
}

#[test]
fn standard_input_can_go_back_to_where_ftell_was() {
    let body = r#"putchar(getchar());
        printf("%d", fseek(stdin, 0, SEEK_END));
        long mark = ftell(stdin);
        putchar(getchar()), putchar(getchar());
        printf("%d", fseek(stdin, 0, SEEK_SET));
        fseek(stdin, mark, SEEK_SET);
        printf("%c%ld", getchar(), mark);"#;
    assert_eq!(project(body).mass_with_input(&["run", "main.c"], "abc").success(), "a-1bc-1b1");
}

#[test]
fn only_a_named_file_has_a_size() {
    let body = r#"struct stat facts;
        stat(argv[1], &facts);
        printf("%ld %d ", facts.st_size, S_ISREG(facts.st_mode));
        fstat(0, &facts);
        printf("%d %d", S_ISFIFO(facts.st_mode), stat("digits", &facts));"#;
    assert_eq!(output(body, &["letters"]), "6 1 1 -1");
}

#[test]
fn the_environment_is_empty() {
    assert_eq!(output(r#"printf("%p", getenv("PATH"));"#, &[]), "(nil)");
}

#[test]
fn time_starts_from_the_seed_and_moves_on() {
    let body = r#"sleep(50);
        printf("%ld", time(0));
        sleep(100), usleep(900000000);
        printf(" %ld %ld", time(0) / 100, clock() / CLOCKS_PER_SEC / 100);"#;
    assert_eq!(output(body, &["--seed", "3000000000", "--no-sleep"]), "3000000000 30000010 10");
}

#[test]
fn the_exit_status_is_taken_modulo_256() {
    assert_eq!(run("main() { return 263; }").status, 7);
    assert_eq!(run("main() { exit(-1); }").status, 255);
}
