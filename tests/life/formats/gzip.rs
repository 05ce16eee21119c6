//! Files that the `gzip` program has packed, and streams put together bit by bit.

use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::common::{self, Folder, mass};
use crate::reading::{GLIDER, ways_to_save};
use crate::refusing::assert_endless_is_refused;
use crate::support::{LIFE, any_pattern};

const RLE: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

/// A header with no flags, and so with nothing after its ten fixed bytes.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3];

fn gzip(level: u32, content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut command = Command::new("gzip");
    command.arg(format!("-n{level}")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let run = common::finish(&mut command, content);
    assert_eq!(run.status, 0);
    run.bytes
}

#[track_caller]
fn assert_is_glider(file: &[u8]) {
    assert_eq!(LIFE.run("- --size=3x3 --print", file), GLIDER, "{}", file.escape_ascii());
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let message = LIFE.try_run("- --population", file).unwrap_err();
    assert!(message.starts_with("standard input") && message.contains(cause), "{message}");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    /// The larger boards go round the window that copies are taken from.
    #[test]
    fn any_pattern_unpacks(pattern in any_pattern(400, 300), level in 1..=9u32) {
        let line = format!("- --size={}x{}", pattern.width, pattern.height);
        let expected = pattern.centred(pattern.width, pattern.height);
        assert_eq!(LIFE.board(&line, gzip(level, pattern.to_string())), expected);
    }

    /// Random bytes are stored as they are, and those of uneven frequency get the longest codes.
    /// The checksum shows that every one came out right.
    #[test]
    fn any_bytes_after_the_pattern_unpack(
        noise in prop::collection::vec(any::<u8>(), 0..100_000),
        uneven in prop::collection::vec(any::<u32>().prop_map(|it| it.trailing_zeros() as u8), 0..50_000),
    ) {
        assert_is_glider(&gzip(6, [RLE.as_bytes(), &noise, &uneven, &noise].concat()));
    }
}

#[test]
fn the_content_tells_gzip_and_not_the_name() {
    let folder = Folder::new();
    for path in [folder.file("packed.rle", gzip(6, RLE)), folder.file("plain.rle.gz", RLE)] {
        for program in ["life", "life-whitney"] {
            let run = mass(&["run", program, &path, "--size=3x3", "--generations=0"]);
            assert_eq!(run.success(), GLIDER);
        }
    }
}

#[test]
fn the_content_may_be_saved_in_any_way() {
    for messy in ways_to_save(RLE) {
        assert_is_glider(&gzip(6, messy));
    }
}

#[test]
fn members_follow_each_other_and_padding_may_follow_them() {
    let members = ["x = 3, y = 3\nbo$2", "", "bo$3o!"].map(|part| gzip(6, part)).concat();
    for padding in [&b""[..], &[0; 512], b"\r\n"] {
        assert_is_glider(&[&members, padding].concat());
    }
}

#[test]
fn a_header_may_have_every_optional_field() {
    let mut header = [&HEADER[..], b"\x03\0x\0z", b"glider.rle\0", b"a comment\0"].concat();
    header[3] = 0b1_1111;
    let checksum = crc32fast::hash(&header) as u16;
    let file = |checksum: u16| [&header, &checksum.to_le_bytes()[..], &gzip(6, RLE)[10..]].concat();
    assert_is_glider(&file(checksum));
    assert_refused(&file(!checksum), "the checksum of its header is wrong");
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let file = gzip(6, RLE);
    for length in 2..file.len() {
        assert_refused(&file[..length], "the gzip data is damaged: it is cut short");
    }
}

#[test]
fn a_changed_bit_never_gives_another_pattern() {
    let file = gzip(9, format!("#C {}\n{RLE}", "abcdefghijklmnop".repeat(3) + &"ab".repeat(40)));
    for at in HEADER.len()..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (at % 8);
        match LIFE.try_run("- --size=3x3 --print", &damaged) {
            // A few bits are padding, or lead to the same text.
            Ok(board) => assert_eq!(board, GLIDER, "byte {at}"),
            Err(message) => assert!(message.contains("gzip data is damaged"), "{at}: {message}"),
        }
    }
}

#[test]
fn damage_around_the_stream_is_named() {
    let file = gzip(6, RLE);
    let changed = |at: usize| {
        let mut file = file.clone();
        file[at] ^= 0x80;
        file
    };
    assert_refused(&changed(2), "its method is not DEFLATE");
    assert_refused(&changed(3), "its header has unknown flags");
    assert_refused(&changed(file.len() - 8), "its checksum is wrong");
    assert_refused(&changed(file.len() - 4), "its length is wrong");
    assert_refused(&[&file, RLE.as_bytes()].concat(), "other data follows it");
    assert_refused(&gzip(6, &file), "packed by gzip twice");
    assert_refused(&gzip(6, ""), "the input is empty");
    assert_refused(&gzip(6, "bo$\n2bq!"), "line 2: expected RLE");
}

/// A file whose stream starts with these bits, in the order in which they are read, and goes on
/// with zeros. So a number has its lowest bit first, and a Huffman code its highest.
fn stream(bits: &str) -> Vec<u8> {
    let bits: Vec<_> = bits.bytes().filter(|&bit| bit != b' ').map(|bit| bit - b'0').collect();
    let bytes = bits.chunks(8).map(|byte| byte.iter().rfold(0, |high, bit| 2 * high + bit));
    HEADER.into_iter().chain(bytes).chain([0; 16]).collect()
}

#[test]
fn damage_inside_the_stream_is_named() {
    // This starts a last block with codes of its own. The lengths of the codes for the symbols 16,
    // 17, 18 and 0 come next.
    let own_codes = |rest| format!("1 01 00000 00000 0000 {rest}");
    let cases = [
        ("1 11".into(), "a block is of no known type"),
        ("1 00".into(), "a block's two lengths differ"),
        ("1 10 0000001 00000".into(), "a copy reaches too far back"),
        ("1 10 11000110".into(), "a copy has no known length"),
        (own_codes("100 100 100 000"), "a Huffman code has too many symbols"),
        (own_codes("100 000 000 000 1"), "some bits are no Huffman code"),
        (own_codes("100 000 000 000 0"), "a code length repeats nothing"),
        (own_codes("000 000 100 000 0 1111111 0 1111111"), "a block has too many code lengths"),
    ];
    for (bits, cause) in cases {
        assert_refused(&stream(&bits), cause);
    }
}

#[test]
#[cfg_attr(not(feature = "jit"), ignore = "unpacks 100 MiB: build with jit")]
fn a_bomb_is_refused_even_if_it_never_ends() {
    let megabyte_of = |text: &str| gzip(9, text.repeat((1 << 20) / text.len()));
    assert_endless_is_refused(gzip(6, "#C "), megabyte_of("a"), "no new cell");
    assert_endless_is_refused(gzip(6, RLE), megabyte_of("a"), "no new cell");
    assert_endless_is_refused("", megabyte_of("\0"), "binary");
    assert_endless_is_refused(gzip(6, "[M2]\n"), megabyte_of("*\n"), "more than 2097152 nodes");
    assert_endless_is_refused("", gzip(6, ""), "1 MiB of it holds nothing");
    assert_endless_is_refused(HEADER, [0, 0, 0, 0xff, 0xff], "1 MiB of it holds nothing");
}
