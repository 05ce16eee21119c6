//! Strings, numbers, UTF-8 and input, against Rust's own.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use rand::RngExt;

use crate::common::{Folder, mass};
use crate::script::{Random, Script, any_number, pick, random, run_source};

fn word(random: &mut Random, pieces: &[&str], most: usize) -> String {
    (0..random.random_range(0..=most)).map(|_| pick(random, pieces)).collect()
}

fn listing<T: Into<u32>>(numbers: impl IntoIterator<Item = T>) -> String {
    numbers.into_iter().map(|number| format!("{} ", number.into())).collect()
}

#[test]
fn strings_are_compared_searched_and_cut_as_in_rust() {
    let mut random = random();
    let mut script = Script::default();
    let pieces = ["a", "a", "a", "b", "é", "€", "🦀"];
    for _ in 0..2000 {
        let (one, other) = (word(&mut random, &pieces, 8), word(&mut random, &pieces, 3));
        let answers = [
            ('c', one.cmp(&other) as i64),
            ('f', one.find(&other).map_or(-1, |index| index as i64)),
            ('s', one.starts_with(&other).into()),
            ('e', one.ends_with(&other).into()),
        ];
        for (letter, answer) in answers {
            script.command(letter, &[]).string(&one).string(&other).expect(answer);
        }

        let capacity = one.len() + random.random_range(1..10);
        let whole = format!("{one}{other}");
        let kept = &whole[..whole.floor_char_boundary(capacity - 1)];
        script.command('a', &[]).string(&one).numbers(&[capacity as i64]).string(&other);
        script.expect(u8::from(kept == whole)).expect(listing(kept.bytes()));
    }
    script.check("text");
}

#[test]
fn numbers_are_parsed_as_in_rust() {
    let mut random = random();
    let mut script = Script::default();
    for _ in 0..3000 {
        let number = any_number(&mut random);
        script.command('w', &[number]).expect(number.to_string().len());

        let near = (i128::from(number) + random.random_range(-3..3)).to_string();
        let longer = format!("{number}{}", word(&mut random, &["0", "9"], 25));
        let odd = word(&mut random, &["-", "+", "0", "7", "9", " ", "/", ":"], 4);
        for text in [near, longer, odd] {
            let answer = match text.parse::<i64>() {
                Ok(value) => value.to_string(),
                Err(error) if *error.kind() == PosOverflow => format!("overflow to {}", i64::MAX),
                Err(error) if *error.kind() == NegOverflow => format!("overflow to {}", i64::MIN),
                Err(_) => "missing".into(),
            };
            script.command('p', &[]).string(&text).expect(answer);
        }
    }
    script.check("text");
}

#[test]
fn every_character_is_encoded_as_in_rust_and_decoded_again() {
    let source = r#"
        use "lib/utf8.mass" as utf8;
        cell bytes[utf8.MAX_BYTES];
        do 1 {
            for (c, -9, 0x110009) {
                if (!utf8.is_character(c)) { continue; }
                let size = utf8.encode(bytes, c);
                assert(utf8.decode(bytes) == c && utf8.taken == size);
                utf8.put_character(c);
            }
        }"#;
    let all: String = ('\0'..=char::MAX).collect();
    assert!(run_source(source, "").success() == all);
}

#[test]
fn bad_bytes_are_replaced_as_in_rust() {
    let edges = [
        0x01, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbd, 0xbf, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0,
        0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4, 0xf5, 0xff,
    ];
    let mut random = random();
    let mut script = Script::default();
    for _ in 0..20_000 {
        let bytes: Vec<u8> =
            (0..random.random_range(0..6)).map(|_| pick(&mut random, &edges)).collect();
        let text = String::from_utf8_lossy(&bytes);
        let is_valid = u8::from(str::from_utf8(&bytes).is_ok());
        let answer = format!("{}{} {is_valid}", listing(text.chars()), text.chars().count());
        script.command('d', &[]).string(&bytes).expect(answer);
    }
    script.check("text");
}

const CAPACITY: usize = 8;

/// What `input.line` or `input.word` reads from `text`, a line for each.
fn pieces_read(state: &str, text: &str) -> String {
    let source = format!(
        r#"use "lib/input.mass" as input;
        cell buffer[{CAPACITY}];
        do 1 {{
            while (input.{state}(buffer, len(buffer)) != input.END) {{
                print("%s|%d\n", buffer, input.was_cut);
            }}
        }}"#
    );
    run_source(&source, text).success()
}

fn pieces_cut<'a>(pieces: impl Iterator<Item = &'a str>) -> String {
    let cut = |piece: &str| {
        let kept = &piece[..piece.floor_char_boundary(CAPACITY - 1)];
        format!("{kept}|{}\n", u8::from(kept != piece))
    };
    pieces.map(cut).collect()
}

#[test]
fn lines_and_words_are_split_as_in_rust() {
    let pieces = ["a", "bc", "def", "é", "🦀", " ", "\t", "\n", "\r\n"];
    let mut random = random();
    let text: String = (0..5000).map(|_| pick(&mut random, &pieces)).collect();
    for text in [format!("{text}end"), format!("{text}\n"), String::new()] {
        assert_eq!(pieces_read("line", &text), pieces_cut(text.lines()));
        assert_eq!(pieces_read("word", &text), pieces_cut(text.split_ascii_whitespace()));
    }
}

#[test]
fn input_comes_from_each_file_in_turn() {
    let source = r#"
        use "lib/input.mass" as input;
        start 1;
        do 1 {
            for (i, 1, argc()) {
                print("%d:", input.open_argument(i));
                while (input.number()) { print(" %d@%d", input.value, input.line_number); }
                put('\n');
            }
        }"#;
    let folder = Folder::new();
    let program = folder.file("numbers.mass", source);
    let first = folder.file("first", "\u{feff}1\r\n2 stop 3");
    let second = folder.file("second", "\u{feff}\r\r-4");
    let missing = format!("{first}.missing");
    let output = mass(&["run", &program, &first, &missing, &second]).success();
    assert_eq!(output, "1: 1@1 2@2\n0:\n1: -4@3\n");
}
