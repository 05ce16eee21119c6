//! `life` on the endless plane against Golly's HashLife, on the patterns that come with Golly. Both
//! have their default limit of 256 MB, and both must end with the same population.

use std::path::Path;

use crate::Result;
use crate::footprint::peak_megabytes;
use crate::job::race;
use crate::report::{self, figure, geometric_mean, ratio, time};
use crate::setup::{AUTO, Setup};

/// Where Debian's `golly` has them.
const FOLDER: &str = "/usr/share/golly/Patterns/HashLife";

/// Each file, with the power of two of the generation that takes Golly a second or two.
const PATTERNS: [(&str, u32); 12] = [
    ("metacatacryst.mc", 24),
    ("hexadecimal.mc.gz", 16),
    ("mosquito5.mc", 30),
    ("catacryst.mc", 21),
    ("gotts-dots.mc", 22),
    ("jagged.mc", 20),
    ("metapixel-galaxy.mc.gz", 15),
    ("nick-gotts-1.mc", 16),
    ("unlimited-novelty.mc", 14),
    ("linear-propagator-p237228340.mc.gz", 21),
    ("ruler.mc", 36),
    ("demonoid-c512-hashlife-friendly.mc.gz", 16),
];

/// More rounds than these would make the section take many minutes.
const MOST_ROUNDS: usize = 3;
const SOUP_ROUNDS: usize = 1;

/// Our figures, divided by Golly's.
struct Ratios {
    time: f64,
    memory: Option<f64>,
}

pub fn measure(setup: &Setup) -> Result {
    report::heading("The endless plane");
    if setup.golly.job(&[]).is_none() || !Path::new(FOLDER).is_dir() {
        println!("\nThis needs `bgolly`, and Golly's patterns in {FOLDER}.");
        return Ok(());
    }
    report::table(&["pattern", "time", "Golly", "ratio", "memory, MB", "Golly", "ratio"]);
    let (mut times, mut memories) = (Vec::new(), Vec::new());
    for (file, exponent) in PATTERNS {
        let (title, path) = (format!("`{file}` at 2^{exponent}"), format!("{FOLDER}/{file}"));
        let ratios = compare(setup, &title, &path, 1 << exponent, setup.rounds.min(MOST_ROUNDS))?;
        times.push(ratios.time);
        memories.push(ratios.memory);
    }
    let memories: Option<Vec<f64>> = memories.into_iter().collect();

    let make_soup = ["life", "--size", "1024x1024", "--edges", "none", "--seed", "1", "--rle"];
    let path = setup.file("soup.rle", &setup.mass(AUTO, &make_soup).output()?)?;
    let soup = compare(setup, "50% soup, 1024x1024, at 1,000", &path, 1000, SOUP_ROUNDS)?;

    report::summary();
    report::result("patterns, time / Golly, geometric mean", geometric_mean(&times));
    report::result(
        "patterns, memory / Golly, geometric mean",
        memories.map(|it| geometric_mean(&it)),
    );
    report::result("soup, time / Golly", soup.time);
    report::result("soup, memory / Golly", soup.memory);
    Ok(())
}

/// Runs one file in both programs, and prints its row.
fn compare(
    setup: &Setup,
    title: &str,
    path: &str,
    generations: u64,
    rounds: usize,
) -> Result<Ratios> {
    let generations = generations.to_string();
    let life = ["life", path, "--edges", "none", "--generations", &generations, "--population"];
    let life = setup.mass(AUTO, &life);
    let golly =
        setup.golly.job(&["-a", "HashLife", "-m", &generations, path]).ok_or("no bgolly")?;
    let golly = golly.with_reader(last_population);

    let (our_memory, their_memory) =
        (peak_megabytes(setup, &life)?, peak_megabytes(setup, &golly)?);
    let [our_time, their_time] = race(rounds, [life, golly])?;
    let ratios = Ratios { time: our_time / their_time, memory: ratio(our_memory, their_memory) };
    let times = [time(our_time), time(their_time), figure(ratios.time)];
    report::row(title, &[times, [our_memory, their_memory, ratios.memory].map(figure)].concat());
    Ok(ratios)
}

/// Golly ends with a line such as `65,536: 2,863,712`.
fn last_population(output: &str) -> Result<String> {
    let (_, population) = output.trim_end().rsplit_once(": ").ok_or("bgolly gave no population")?;
    Ok(population.replace(',', ""))
}
