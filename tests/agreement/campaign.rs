//! Runs a range of seeds on all cores, and tells how the cases ended.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use mass::Outcome;

use crate::compare::{MAX_FUEL, Summary, without_panic};
use crate::dice::Dice;
use crate::reference::{Verdict, is_out_of_stack};

/// The literal evaluator nests every call. Only what it touches is paid for.
const STACK_BYTES: usize = MAX_FUEL as usize * (32 << 10);
const DEFAULT_CASES: u64 = 3000;
/// The tests share the seeds: each takes every third.
const FAMILIES: u64 = 3;
/// Fewer cases than this say little about what the generator makes.
const FAIR_SAMPLE: usize = 500;

fn variable(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| {
        text.replace('_', "").parse().unwrap_or_else(|_| panic!("{name} must be a number"))
    })
}

/// Runs `case` for each seed of this `family`, and panics at the first that fails.
pub fn run(name: &str, family: u64, case: fn(&mut Dice) -> Verdict<Summary>) -> Tally {
    let first = variable("MASS_SEED", 0);
    let end = first.saturating_add(variable("MASS_CASES", DEFAULT_CASES));
    let (next, has_failed) = (AtomicU64::new(first), AtomicBool::new(false));
    let tally = Mutex::new(Tally::default());
    let work = || loop {
        let seed = next.fetch_add(1, Relaxed);
        if seed >= end || has_failed.load(Relaxed) {
            return Ok(());
        }
        if seed % FAMILIES == family {
            let summary =
                without_panic(|| case(&mut Dice(Dice(seed).bits()))).map_err(|report| {
                    has_failed.store(true, Relaxed);
                    format!("MASS_SEED={seed} MASS_CASES=1 fails: {report}")
                })?;
            tally.lock().unwrap().add(&summary);
        }
    };
    let verdict: Verdict = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(spawn).collect();
        workers.into_iter().try_for_each(|worker| worker.unwrap().join().unwrap())
    });
    if let Err(report) = verdict {
        panic!("{report}");
    }
    let mut tally = tally.into_inner().unwrap();
    tally.report(name);
    tally
}

/// What the cases of one family did.
#[derive(Default)]
pub struct Tally {
    endings: BTreeMap<&'static str, usize>,
    calls: Vec<u64>,
    buffered_cases: usize,
}

impl Tally {
    fn add(&mut self, Summary { outcome, calls, has_buffered }: &Summary) {
        let ending = match outcome {
            Outcome::OutOfFuel => "out of fuel",
            Outcome::Exited(_) => "finished",
            Outcome::Refused(_) => "refused",
            _ if is_out_of_stack(outcome) => "out of stack",
            Outcome::Faulted(fault) => ["address", "index", "division", "the string", "`random`"]
                .into_iter()
                .find(|cause| fault.message().starts_with(cause))
                .unwrap_or("trap"),
            _ => "other",
        };
        *self.endings.entry(ending).or_default() += 1;
        self.calls.push(*calls);
        self.buffered_cases += usize::from(*has_buffered);
    }

    /// Native code that always called the host would agree whatever its buffers did.
    pub fn assert_reaches_buffers(&self) {
        let (cases, buffered) = (self.calls.len(), self.buffered_cases);
        if cfg!(feature = "jit") && cases >= FAIR_SAMPLE {
            assert!(buffered >= cases / 20, "only {buffered} of {cases} cases use a buffer");
        }
    }

    fn report(&mut self, name: &str) {
        let cases = self.calls.len();
        self.calls.sort_unstable();
        let Some(median) = self.calls.get(cases / 2) else { return };
        let share = |(ending, &count): (_, &usize)| {
            format!("{ending} {:.1}%", 100.0 * count as f64 / cases as f64)
        };
        let shares: Vec<_> = self.endings.iter().map(share).collect();
        println!("{name}: {cases} cases, median {median} calls; {}", shares.join(", "));
        println!("{name}: native code took input from a buffer in {} cases", self.buffered_cases);
        // Programs that end at once would agree whatever the engines did.
        assert!(
            cases < FAIR_SAMPLE || *median >= 100,
            "the programs are too short to show anything"
        );
    }
}
