//! The file itself, read and made here from `docs/recordings.md` alone.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::common::mass;
use crate::replay;

/// Made by release 0.1.0 and never to be made again: every later release must replay it.
const VERSION_1: &[u8] = include_bytes!("version-1.rec");
const FIRST_LINE: &[u8] = b"MASS recording 1\n";

type Chunk = (u8, Vec<u8>);

fn seal(chunks: &[Chunk]) -> Vec<u8> {
    let (mut file, mut checksum) = (FIRST_LINE.to_vec(), crc32fast::Hasher::new());
    for (kind, content) in chunks {
        for part in [&[&[*kind][..], &(content.len() as u32).to_le_bytes()].concat(), content] {
            checksum.update(part);
            file.extend(part);
            file.extend(checksum.clone().finalize().to_le_bytes());
        }
    }
    file
}

/// A short string, after its length.
fn bytes(text: &str) -> Vec<u8> {
    [&[text.len() as u8], text.as_bytes()].concat()
}

fn setup(prelude: &str, main: &str) -> Chunk {
    let files = [vec![2], bytes("prelude"), bytes(prelude), bytes("main"), bytes(main)].concat();
    let (no_uses, no_arguments_or_options) = (vec![0], vec![0, 0]);
    let seed_fuel_depth_memory_sleep = vec![7, 1, 99, 99, 0x80, 0x40, 0];
    let parts = [bytes("0.1.0"), files, no_uses, bytes("main"), no_arguments_or_options];
    (b'S', [parts.concat(), seed_fuel_depth_memory_sleep].concat())
}

fn ending(status: u8, output: &str) -> Chunk {
    let digest = crc32fast::hash(output.as_bytes());
    let digest = (0..5).map(|n| (digest >> (7 * n)) as u8 & 0x7f | if n < 4 { 0x80 } else { 0 });
    (b'E', [1, status].into_iter().chain(digest).chain([0]).collect())
}

/// Copies `hi` and three `!`, in two stretches, with a prelude of its own.
fn small() -> Vec<Chunk> {
    vec![
        setup(
            "def copy = put(get());",
            "do 1 { copy; R(0) == 4 && exit(5) || W(0, R(0) + 1) || f(1) }",
        ),
        (b'P', vec![4, 0, 0, 3, 2 << 1, b'h', b'i']),
        (b'P', vec![10, 1, 5, 0, 2, 3 << 1 | 1, b'!' << 1]),
        ending(5, "hi!!!"),
    ]
}

#[test]
fn the_version_1_fixture_replays() {
    for engine in ["interpreter", "jit"] {
        let run = replay(VERSION_1, &["--engine", engine]);
        assert_eq!(run.bytes, include_bytes!("version-1.out"));
        assert_eq!(run.failure(143), "on standard error\n");
    }
}

#[test]
fn a_recording_made_from_the_description_replays() {
    let run = replay(&seal(&small()), &[]);
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (5, "hi!!!", ""));
}

/// The prelude of release 0.1.0 has `break` as a name for 1, which a `;` discards.
#[test]
fn a_break_means_what_the_recorded_prelude_says() {
    let main = "do 1 { f(state(R(0) < 3 && !{ R(0) += 1; put(33); break; } && f(a))) }";
    for (prelude, output, calls) in [("def break = 1;", "!!!", 5), ("", "!", 2)] {
        let run = replay(
            &seal(&[
                setup(prelude, main),
                (b'P', vec![output.len() as u8, 1, calls]),
                ending(0, output),
            ]),
            &[],
        );
        assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, output, ""));
    }
}

#[test]
fn cut_at_any_byte_it_replays_as_far_as_it_goes() {
    let (chunks, whole) = (small(), seal(&small()));
    for length in 1..whole.len() {
        let whole_chunks = (1..=4).filter(|&count| seal(&chunks[..count]).len() <= length).count();
        let run = replay(&whole[..length], &[]);
        assert_eq!(run.stdout, ["", "", "hi", "hi!!!"][whole_chunks], "at {length}");
        let said = run.failure(if whole_chunks == 0 { 2 } else { 1 });
        assert!(said.contains("is cut short"), "at {length}: {said}");
    }
}

#[test]
fn damaged_at_any_byte_it_is_refused() {
    let whole = seal(&small());
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10 << (at % 4);
        let run = replay(&damaged, &[]);
        assert_eq!(run.stdout, "");
        assert!(run.failure(2).contains("damaged"), "at {at}");
    }
}

#[test]
fn a_lost_chunk_and_bytes_after_the_end_are_damage() {
    let (chunks, whole) = (small(), seal(&small()));
    let [first, second] = [1, 2].map(|count| seal(&chunks[..count]).len());
    for damaged in [[&whole[..first], &whole[second..]].concat(), [&whole[..], b"\n"].concat()] {
        assert!(replay(&damaged, &[]).failure(2).contains("is damaged"));
    }
}

#[test]
fn what_is_no_recording_of_ours_is_refused_by_name() {
    let newer = [b"MASS recording 12\n", &VERSION_1[FIRST_LINE.len()..]].concat();
    assert!(replay(&newer, &[]).failure(2).contains("version 12, from a newer mass"));
    assert!(replay(b"do 1 {}", &[]).failure(2).contains("is not a MASS recording"));
    assert!(replay(b"", &[]).failure(2).contains("is empty"));
    assert!(mass(&["replay", "no\x1b.rec"]).failure(2).contains(r"cannot read 'no\u{1b}.rec'"));
    if cfg!(unix) {
        assert!(mass(&["replay", "/dev/zero"]).failure(2).contains("'/dev/zero' is not a MASS"));
    }
}

#[test]
fn nonsense_with_good_checksums_is_refused() {
    let (huge, good) = ([[0xff; 9].as_slice(), &[1]].concat(), || setup("", "do 1 {}"));
    for chunks in [
        vec![(b'S', huge.clone())],
        vec![(b'S', [vec![0], huge.clone()].concat())],
        vec![(b'P', vec![0, 0])],
        vec![good(), good()],
        vec![good(), (b'X', vec![])],
        vec![good(), (b'P', vec![0xff; 11])],
        vec![good(), (b'P', vec![1, 0, 9, 2, 2, b'x'])],
        vec![good(), (b'P', vec![1, 0, 0, 2, 9 << 1, b'x'])],
        vec![good(), (b'P', vec![1, 0, 0, 2, 1, 0])],
        vec![good(), (b'E', vec![0, 0, 2, 0xff, 1])],
    ] {
        assert!(replay(&seal(&chunks), &[]).failure(2).contains("is damaged"), "{chunks:?}");
    }
}

#[test]
fn a_replay_never_takes_a_file_from_elsewhere() {
    let said = replay(&seal(&[setup("", "use \"lib/text.mass\"; do 1 {}")]), &[]).failure(2);
    assert!(said.contains("the recording does not hold it"), "{said}");
}

#[test]
fn a_replay_that_goes_another_way_says_so() {
    let changed = |index: usize, chunk: Chunk| {
        let mut chunks = small();
        chunks[index] = chunk;
        replay(&seal(&chunks), &[]).failure(1)
    };
    for said in [
        changed(3, ending(5, "ho!!!")),
        changed(3, ending(6, "hi!!!")),
        changed(0, setup("", "do 1 { key(0) }")),
        changed(0, setup("", "do 1 { f(1) }")),
    ] {
        assert!(said.contains("differs from the run that mass 0.1.0 recorded"), "{said}");
    }
}

#[test]
fn a_message_in_a_recording_stays_text() {
    let failed = (b'E', [vec![0, 0, 5], bytes("\x1b[31m")].concat());
    let said = replay(&seal(&[setup("", "do 1 {}"), failed]), &[]).failure(1);
    assert_eq!(said, "error: the recorded run failed here: \\u{1b}[31m\n");
}

#[test]
fn no_change_behind_the_checksums_is_a_crash() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..200 {
        let mut chunks = small();
        let content = &mut chunks[random.random_range(0..4)].1;
        let at = random.random_range(0..content.len());
        content[at] = random.random();
        let run = replay(&seal(&chunks), &[]);
        assert!([1, 2, 5].contains(&run.status), "{chunks:?}: {run:?}");
    }
}
