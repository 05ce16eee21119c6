//! Any bytes as a pattern for `life`. It is refused with its line, or its board reads back from
//! `--rle` as itself, and its plane from `--macrocell`. A fault is a finding, and so is running out
//! of fuel.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mass::fuzzing::watch;
use mass::{Config, Event, Machine, MemoryHost, Outcome, Program};
use mass_fuzz::{assert_message, feedback, limited};

/// Thousands of calls for each byte of an input.
const FUEL: u64 = 20_000_000;
/// A byte of gzip can stand for a thousand.
const FUEL_FOR_GZIP: u64 = 100 * FUEL;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
/// A few bytes can ask for a board that takes seconds to fill. Such a board is not made.
const MAX_CELLS: i64 = 1 << 19;
/// They can also ask for a row of millions of cells. Reading ends after so many tiles of 64x64.
const MAX_TILES: i64 = 1 << 10;
/// The place of `none` among the choices of `--edges`.
const ENDLESS: i64 = 3;

const BOARD_AS_RLE: &[(&str, &str)] = &[("rle", "")];
const PLANE_AS_MACROCELL: &[(&str, &str)] = &[("edges", "none"), ("macrocell", "")];

static LIFE: LazyLock<Program> =
    LazyLock::new(|| Program::compile("fuzz.mass", r#"use "life.mass";"#).unwrap());

fuzz_target!(|pattern: &[u8]| {
    let [width, height, edges, strips, tile_count] =
        ["world.width", "world.height", "world.edges", "tiles.strips", "canvas.tile_count"]
            .map(|name| LIFE.address_of(name).unwrap());
    let mut machine = start(pattern, BOARD_AS_RLE);
    let mut previous = 0;
    let outcome = watch(&mut machine, fuel_for(pattern), |event, instruction| {
        feedback::count_edge(previous, instruction);
        previous = instruction;
        let Event::Write { address, new, .. } = event else { return true };
        // Once the pattern has been read, the board is divided into strips or the plane is chosen.
        let has_been_read = address == strips || address == edges && new == ENDLESS;
        !(has_been_read || address == tile_count && new > MAX_TILES)
    });
    let [width, height, edges, tile_count] =
        [width, height, edges, tile_count].map(|address| machine.mass()[address.index()]);
    match outcome {
        Some(Outcome::Refused(message)) => {
            assert_message(&message);
            let is_about_gzip =
                pattern.starts_with(GZIP_MAGIC) && message.starts_with("standard input: ");
            assert!(is_about_gzip || message.starts_with("standard input, line "), "{message}");
            assert_eq!(machine.host().output(), b"");
        }
        Some(outcome) => panic!("{outcome:?}"),
        None if tile_count > MAX_TILES => {}
        None => {
            if edges != ENDLESS && width * height <= MAX_CELLS {
                assert_reads_back(&output(machine, FUEL), BOARD_AS_RLE);
            }
            // Writing macrocell takes far longer than reading, so most boards' patterns are spared it.
            if edges == ENDLESS || pattern.len().is_multiple_of(4) {
                let macrocell = output(start(pattern, PLANE_AS_MACROCELL), fuel_for(pattern));
                assert_reads_back(&macrocell, PLANE_AS_MACROCELL);
            }
        }
    }
});

fn fuel_for(pattern: &[u8]) -> u64 {
    if pattern.starts_with(GZIP_MAGIC) { FUEL_FOR_GZIP } else { FUEL }
}

fn start(pattern: &[u8], flags: &[(&str, &str)]) -> Machine<MemoryHost> {
    let mut config = limited(Config::default());
    // Every machine would encode its own optimised code, which takes longer than most runs.
    config.warm_calls = u16::MAX;
    // The plane recurses once for each of its levels.
    config.max_depth = Config::default().max_depth;
    config.arguments.push("-".into());
    config.options.extend(flags.iter().map(|&(flag, value)| (flag.into(), value.into())));
    Machine::new(&LIFE, MemoryHost::new(pattern), &config).unwrap()
}

fn output(mut machine: Machine<MemoryHost>, fuel: u64) -> String {
    assert_eq!(machine.run(fuel), Outcome::Exited(0));
    String::from_utf8(machine.host().output().into()).unwrap()
}

/// `text`, which `life` wrote under `flags`, must come out again when it is the input.
fn assert_reads_back(text: &str, flags: &[(&str, &str)]) {
    assert_eq!(output(start(text.as_bytes(), flags), FUEL), text);
}
