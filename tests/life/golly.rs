//! `life` against Golly's `bgolly`, cell for cell. Without Golly these tests say that they are
//! skipped. `MASS_GOLLY` is the folder that has its `Patterns` and `Rules`, if that is not Debian's.

mod cells;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::common::Folder;
use crate::rules::{Class, every_square};
use crate::support::LIFE;
use cells::Squares;

/// The files in the four folders that `life` refuses, each with the cause that it must give.
const REFUSED: [(&str, &str); 10] = [
    ("Calcyman-primer.zip", "a zip archive"),
    ("h-to-h-collection-26Aug2017.zip", "a zip archive"),
    ("unit-fraction-orthogonal-spaceships.zip", "a zip archive"),
    ("alt-wicks.lua", "a Lua or Python script"),
    ("p59-glider-loop.lua", "a Lua or Python script"),
    ("cross-surface.rle", "joins the edges in a way that is not supported"),
    ("Klein-bottle.rle", "joins the edges in a way that is not supported"),
    ("sphere.rle", "joins the edges in a way that is not supported"),
    ("torus-with-shift.rle", "joins the edges in a way that is not supported"),
    ("pulsars-in-tube.rle", "choose with --size"),
];

struct Golly {
    home: PathBuf,
    scratch: Folder,
}

impl Golly {
    fn find() -> Option<Self> {
        let home = env::var_os("MASS_GOLLY").map_or("/usr/share/golly".into(), PathBuf::from);
        if !home.join("Patterns").is_dir() || Command::new("bgolly").output().is_err() {
            eprintln!("skipped: Golly is not installed");
            return None;
        }
        Some(Self { home, scratch: Folder::new() })
    }

    /// The pattern at a generation, in the format that has this extension.
    fn run(&self, pattern: &Path, generation: u32, algorithm: &str, extension: &str) -> String {
        let result = self.scratch.path().join("result").with_extension(extension);
        let mut command = Command::new("bgolly");
        command.args(["-q", "-q", "-a", algorithm, "-m", &generation.to_string()]);
        command.arg("-s").arg(self.home.join("Rules/")).arg("-o").arg(&result);
        let output = command.arg(pattern).output().unwrap();
        assert!(output.status.success(), "{}: {output:?}", pattern.display());
        let file = fs::read_to_string(&result).unwrap();
        fs::remove_file(result).unwrap();
        file
    }

    /// Whether both programs have the same cells at a generation, or why `life` refuses the file.
    fn agrees(&self, pattern: &Path, generation: u32) -> Result<bool, String> {
        let input = fs::read(pattern).unwrap();
        let life = |flags| LIFE.try_run(&format!("- --generations={generation} {flags}"), &input);
        let ours = life("--macrocell")?;
        let rule = ours.lines().find_map(|line| line.strip_prefix("#R ")).unwrap();

        // Golly's HashLife refuses B0. Its QuickLife writes only RLE, and gives that no position.
        if rule.starts_with("B0") {
            let theirs = self.run(pattern, generation, "QuickLife", "rle");
            let ours = life("--edges=none --rle")?;
            return Ok(ours.lines().filter(|line| !line.starts_with('#')).eq(theirs.lines()));
        }

        let has_history = String::from_utf8_lossy(&input).contains("rule = LifeHistory");
        let algorithm = if has_history { "RuleLoader" } else { "HashLife" };
        let theirs = self.run(pattern, generation, algorithm, "mc");
        let mut squares = Squares::default();
        let roots = [&ours, &theirs].map(|file| squares.read(file));
        Ok(match torus_of(rule) {
            Some(size) => is_shifted(roots.map(|root| squares.live_cells(root)), size),
            None => roots[0] == roots[1],
        })
    }

    #[track_caller]
    fn assert_agrees(&self, text: &str, generation: u32) {
        let path = self.scratch.file("pattern", text);
        assert_eq!(self.agrees(Path::new(&path), generation), Ok(true), "{text}");
    }
}

/// The size of the torus that a rule names.
fn torus_of(rule: &str) -> Option<(i64, i64)> {
    let (width, height) = rule.split_once(":T")?.1.split_once(',')?;
    Some((width.parse().unwrap(), height.parse().unwrap()))
}

/// Whether two sets of cells are the same but for their place on a torus, where `life` centres a
/// pattern and Golly need not.
fn is_shifted(sets: [HashSet<(i64, i64)>; 2], (width, height): (i64, i64)) -> bool {
    let wrap = |(x, y): (i64, i64)| (x.rem_euclid(width), y.rem_euclid(height));
    let [one, other]: [HashSet<_>; 2] = sets.map(|cells| cells.into_iter().map(wrap).collect());
    let fits = |dx, dy| one.iter().all(|(x, y)| other.contains(&wrap((x + dx, y + dy))));
    one.len() == other.len() && (0..width).any(|dx| (0..height).any(|dy| fits(dx, dy)))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Compares every pattern of a folder at generation 100, but for those in [`REFUSED`].
fn check_folder(folder: &str) {
    let Some(golly) = Golly::find() else { return };
    let mut agreed = 0;
    let mut report = String::new();
    for path in files_under(&golly.home.join("Patterns").join(folder)) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let cause = REFUSED.iter().find(|it| it.0 == name).map(|it| it.1);
        match (golly.agrees(&path, 100), cause) {
            (Ok(true), None) => agreed += 1,
            (Err(message), Some(cause)) if message.contains(cause) => println!("{name}: {message}"),
            (outcome, _) => report += &format!("{name}: {outcome:?}\n"),
        }
    }
    println!("{agreed} patterns in {folder} agree");
    assert!(agreed > 0 && report.is_empty(), "{report}");
}

#[test]
#[cfg_attr(not(feature = "jit"), ignore = "runs large patterns: build with jit")]
fn the_folder_life_agrees() {
    check_folder("Life");
}

#[test]
#[cfg_attr(not(feature = "jit"), ignore = "runs large patterns: build with jit")]
fn the_folder_hashlife_agrees() {
    check_folder("HashLife");
}

#[test]
fn the_folder_life_like_agrees() {
    check_folder("Life-Like");
}

#[test]
#[cfg_attr(not(feature = "jit"), ignore = "runs large patterns: build with jit")]
fn the_folder_non_totalistic_agrees() {
    check_folder("Non-Totalistic");
}

#[test]
fn every_letter_means_what_it_does_in_golly() {
    let Some(golly) = Golly::find() else { return };
    let body = every_square().to_string().replace('.', "b").replace('O', "o").replace('\n', "$\n");
    for Class { name, .. } in &Class::all()[1..] {
        golly.assert_agrees(&format!("x = 128, y = 64, rule = B{name}/S{name}\n{body}!\n"), 1);
    }
}

#[test]
fn cells_lie_where_golly_puts_them_between_dead_edges() {
    let Some(golly) = Golly::find() else { return };
    for grid in ["P12,9", "P11,10"] {
        for start in
            ["x = 3, y = 3", "x = 8, y = 6", "x = 11, y = 9", "#CXRLE Pos=-5,1\nx = 3, y = 3"]
        {
            golly.assert_agrees(&format!("{start}, rule = B3/S23:{grid}\nbo$2bo$3o!\n"), 30);
        }
    }
}

#[test]
fn none_of_gollys_scripts_is_taken_for_a_pattern() {
    let Some(golly) = Golly::find() else { return };
    let mut scripts = files_under(&golly.home.join("Scripts"));
    scripts.retain(|path| path.extension().is_some_and(|it| it == "lua" || it == "py"));
    assert!(!scripts.is_empty());
    for path in scripts {
        let outcome = LIFE.try_run("- --population", fs::read(&path).unwrap());
        let is_named = outcome.as_ref().is_err_and(|it| it.contains("a Lua or Python script"));
        assert!(is_named, "{}: {outcome:?}", path.display());
    }
}
