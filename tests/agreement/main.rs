//! One meaning on every engine: random programs must do the same in a literal evaluator of the
//! kernel, stepped, on the tiny machine, interpreted, as native code, as their own expansion, cut
//! into pieces, on two threads, and with states that are optimised at once, later or never.
//!
//! `MASS_CASES` is the number of cases and `MASS_SEED` the first seed. This runs a million, and
//! shows how they ended:
//!
//! ```text
//! MASS_CASES=1000000 cargo test --release --test agreement -- --nocapture
//! ```

mod campaign;
mod compare;
mod dice;
mod generate;
mod host;
mod kernel;
mod model;
mod reference;
mod shrink;
mod tail_calls;

use compare::{Setting, Summary, compare, compile, without_panic};
use dice::Dice;
use generate::Case;
use reference::Verdict;

#[test]
fn kernel_programs_agree() {
    campaign::run("kernel", 0, |dice| agree(generate::kernel_program(dice), dice))
        .assert_reaches_buffers();
}

#[test]
fn notation_programs_agree() {
    campaign::run("notation", 1, |dice| agree(generate::notation_program(dice), dice))
        .assert_reaches_buffers();
}

#[test]
fn notation_means_what_c_would() {
    campaign::run("model", 2, |dice| {
        let source = model::checked_program(dice)?;
        agree(Case { source, world: kernel::World::default() }, dice)
    });
}

/// Compares all ways to run a case. If they differ, reports a smaller program that shows it.
fn agree(Case { source, world }: Case, dice: &mut Dice) -> Verdict<Summary> {
    let (source, setting) = (source.as_str(), Setting::new(world, dice));
    let check = |source: &str| without_panic(|| compare(&compile(source)?, &setting));
    check(source).map_err(|difference| {
        // What comes before the first colon says which of the ways went wrong.
        let way = difference.split(':').next().and_then(|way| way.split(',').next());
        let fails_alike = |source: &str| {
            check(source).is_err_and(|other| way.is_some_and(|way| other.starts_with(way)))
        };
        let small = if compile(source).is_ok() {
            shrink::shrink(source, fails_alike)
        } else {
            source.into()
        };
        let difference = check(&small).err().unwrap_or(difference);
        format!("{difference}\nwith {setting}:\n\n{small}")
    })
}
