//! What cannot be honoured gets status 1, the line and the cause.

use mass::{Engine, Host, MemoryHost, Outcome, Question, Stream, Suspend};
use proptest::prelude::*;

use crate::support::{LIFE, WHITNEY};

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let rule = |rule| format!("#C\nx = 1, y = 1, rule = {rule}\no!");
    let cases: &[(&str, u32, &str)] = &[
        (&rule("23/3/4"), 2, "more than two states"),
        (&rule("B3/S23/C25"), 2, "more than two states"),
        (&rule("WireWorld"), 2, "more than two states"),
        (&rule("B2-z/S12"), 2, "a letter that Hensel's notation lacks"),
        (&rule("B3/S1a23"), 2, "a letter that Hensel's notation lacks"),
        (&rule("B3/S238c"), 2, "a letter that Hensel's notation lacks"),
        (&rule("B2-/S12"), 2, "no B/S rule"),
        (
            &rule("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDog"),
            2,
            "MAP",
        ),
        (&rule("W31"), 2, "Wolfram's even rules"),
        (&rule("B2/S34H"), 2, "eight nearest"),
        (&rule("B2o/S2m34H"), 2, "eight nearest"),
        (&rule("B3/S23Super"), 2, "more than two states"),
        (&rule("B39/S23"), 2, "no B/S rule"),
        (&rule("B3/B6"), 2, "no B/S rule"),
        (&rule("B3 23"), 2, "no B/S rule"),
        (&rule("110"), 2, "no B/S rule"),
        (&rule("R2,C0,M1,S5..9,B7..8,NM"), 2, "no B/S rule"),
        (&rule("B3/S23:K9*,9"), 2, "--edges"),
        (&rule("B3/S23:T9+2,9"), 2, "--edges"),
        (&rule("B3/S23:T0,9"), 2, "--size"),
        (&rule("B3/S23:T99999,9"), 2, "--size"),
        (&rule("B3/S23:T"), 2, "no grid"),
        ("x = 2, y = 2\n.A$\nAB!", 3, "more than two states"),
        ("2C3D$2A!", 1, "more than two states"),
        ("x = 2, y = 1\npA!", 2, "more than two states"),
        ("x = 2, y = 1\n\u{100}A!", 2, "expected RLE"),
        ("x = 2, y = 1, rule = LifeHistory\nAG!", 2, "LifeHistory has no state 7"),
        ("x = 2, y = 1, rule = LifeHistory\nA?!", 2, "the RLE of LifeHistory"),
        ("x = 3, y = 3, rule = B3/S23:T2,9\no$\n3o!", 3, "larger than the board of 2x9"),
        ("$$*$\n4 0 0 0 1", 2, "the first line, [M2], is missing"),
        ("[M2] (golly 2.0) $$*$ 4 0 0 0 1", 1, "needs a line of its own"),
        ("1000000000000o!", 1, "larger than 262144 squares of 64x64"),
        ("o$\n99999999999999999999999999o!", 2, "count is too large"),
        ("o4611686018427387904$o!", 1, "count is too large"),
        ("0 0\n18446744073709551616 0", 2, "coordinate is too large"),
        ("101\nbo$2bo$3o!", 1, "a title or a count"),
        ("Glider\n1970\nbo$2bo$3o!", 2, "a title or a count"),
        ("o$0o!", 1, "count of 0"),
        ("bo$2bo$\n3", 2, "count that has no cell"),
        ("bo$2bo$3q!", 1, "not 'q'"),
        ("x = 3, y = 3\nwhat a pattern", 2, "not 'w'"),
        ("x = 3, y = 3\n", 1, "ends before its first cell"),
        ("x = 1, y = 1\no$\nx = 1, y = 1\no!", 3, "middle of a pattern"),
        (".O?\n..O\nOOO", 1, "not '?'"),
        ("OOb\n..O\nOOO", 1, "not 'b'"),
        (".O. is the top row\n..O\nOOO", 1, "not 'i'"),
        ("OOO ! the top row\n..O\nOOO", 1, "not '!'"),
        (".O.\n..O\nOOb", 3, "not 'b'"),
        (".O.\n..O$\nOOO", 2, "not '$'"),
        (".O.\n..O\nOOO\nGreetings", 4, "not 'G'"),
        (" O\n\tO O\nOOO", 2, "a tab may be any number of dead cells"),
        ("...\n###\n...", 2, "'#' starts a comment"),
        ("1 2 3\n4 5", 1, "two coordinates"),
        ("#Life 1.06\n1 2\n3", 3, "two coordinates"),
        ("#Life 1.05\n#P 1 x\n*", 2, "two coordinates"),
        ("", 1, "empty"),
        ("# only a comment\n", 1, "no pattern"),
        ("\nDear reader,\nthere is nothing here.\n", 2, "no pattern"),
        ("{\"cells\": [[0, 1], [1, 2]]}", 1, "no pattern"),
        ("Wait for it\n...\n", 2, "no pattern"),
        ("\x7fELF\x02\x01\x01\0\0", 1, "binary"),
    ];
    for (text, line, cause) in cases {
        let message = LIFE.try_run("- --population", text).expect_err(text);
        let place = format!("standard input, line {line}: ");
        assert!(message.starts_with(&place) && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn a_pattern_must_fit_the_size_that_is_asked_for() {
    let message = LIFE.try_run("- --size=3x2 --print", "!Glider\n.O.\n..O\nOOO").unwrap_err();
    let expected = "standard input, line 4: the pattern is 3x3, larger than the board of 3x2";
    assert_eq!(message, format!("{expected}: --edges none has room for it"));
    let message = LIFE.try_run("gosper-gun --size=5 --print", "").unwrap_err();
    assert!(message.contains("is 36x9, larger than the board of 5x5"), "{message}");
    let message = LIFE.try_run("- --size=5 --edges=torus --print", "6o$\n20000o$o!").unwrap_err();
    assert!(message.contains("line 1: the pattern is at least 20000x2"), "{message}");
}

#[test]
fn only_the_plane_takes_a_pattern_that_is_larger_than_any_board() {
    for (text, line, population) in [("16385o!", 1, "16385\n"), ("0 0\n0 -16384", 2, "2\n")] {
        assert_eq!(LIFE.run("- --population", text), population);
        let refusals = [LIFE.try_run("- --edges=dead", text), WHITNEY.try_run("-", text)];
        for message in refusals.map(Result::unwrap_err) {
            assert!(
                message.contains(&format!("line {line}: the pattern is at least")),
                "{message}"
            );
            assert!(message.contains("larger than the largest board"), "{message}");
        }
    }
}

/// A standard input that never ends.
struct Endless<I> {
    bytes: I,
    rest: MemoryHost,
}

impl<I: Iterator<Item = u8>> Host for Endless<I> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.rest.write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        match question {
            Question::Read => Ok(self.bytes.next().unwrap().into()),
            _ => self.rest.ask(question),
        }
    }
}

#[track_caller]
pub fn assert_endless_is_refused(start: impl AsRef<[u8]>, repeated: impl AsRef<[u8]>, cause: &str) {
    let bytes = start.as_ref().iter().chain(repeated.as_ref().iter().cycle()).copied();
    let host = Endless { bytes, rest: MemoryHost::default() };
    let outcome = LIFE.machine("- --population", host, Engine::Auto).run(2_000_000_000);
    let is_refused = matches!(&outcome, Outcome::Refused(message) if message.contains(cause));
    assert!(is_refused, "{cause}: {outcome:?}");
}

#[test]
fn an_endless_stream_is_refused() {
    assert_endless_is_refused("", "y\n", "no pattern");
    assert_endless_is_refused("", "\0", "binary");
    assert_endless_is_refused("", "O\n", "more rows");
    assert_endless_is_refused("", ".\n", "more rows");
    assert_endless_is_refused("", "O", "longer than");
    assert_endless_is_refused("o$", "9", "too large");
    assert_endless_is_refused("", "o64$", "larger than");
    assert_endless_is_refused("x = 1, y = 1, rule = B3/S23:T9,9\n", "o$", "larger than");
}

#[test]
#[cfg_attr(not(feature = "jit"), ignore = "reads 32 MiB: build with jit")]
fn so_is_one_that_is_valid_but_adds_no_cell() {
    assert_endless_is_refused("#C ", "a", "no new cell");
    assert_endless_is_refused("o$", "b", "no new cell");
}

fn any_jumble() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &str = "x|y|rule|r| |=|,|:|/|T|B3|S23|+|-|1|0|16384|99999999999999999999|o|b|O|.|*|A|$|!|#|#P|#R|\
                          #Life|#CXRLE Pos=|History|-a|C|4 0 0 0 1|\n|\n|\n|\r|\x1b[|\u{feff}|word";
    let pieces: Vec<Vec<u8>> = PIECES.split('|').map(Vec::from).collect();
    let piece =
        prop_oneof![20 => prop::sample::select(pieces), 1 => any::<[u8; 1]>().prop_map(Vec::from)];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn no_input_faults_or_hangs(start in "|x = 1, y = 1, rule = |#Life 1.05\n|\\[M2]\n", rest in any_jumble()) {
        let host = MemoryHost::new([start.as_bytes(), &rest].concat());
        let mut machine = LIFE.machine("- --size=200x200 --population", host, Engine::Interpreter);
        let outcome = machine.run(10_000_000);
        match outcome {
            Outcome::Exited(0) => {}
            Outcome::Refused(message) => prop_assert!(message.starts_with("standard input, line "), "{message}"),
            _ => prop_assert!(false, "{outcome:?} on {}", rest.escape_ascii()),
        }
    }
}

#[test]
fn a_title_that_is_a_valid_row_is_read_as_one() {
    assert_eq!(LIFE.run("- --population", "Ox\n.O.\n..O\nOOO\n"), "7\n");
    assert_eq!(LIFE.run("- --population", "!Ox\n.O.\n..O\nOOO\n"), "5\n");
}
