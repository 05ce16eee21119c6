//! Stepping, running, tracing and debugging tell one story of a game of `anon`.

use mass::{Config, Machine, MemoryHost, Program};
use proptest::prelude::*;
use serde_json::Value;

use crate::answers;
use crate::common::{Folder, mass_with_input};

fn game(seed: u64, keys: &str) -> Machine<MemoryHost> {
    let program = Program::compile("game.mass", r#"use "anon.mass";"#).unwrap();
    let mut config = Config::default();
    (config.seed, config.arguments) = (seed, vec!["3".into(), "2".into()]);
    Machine::new(&program, MemoryHost::new(keys), &config).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn stepping_equals_running(seed in 0..1000u64, keys in "[ijkl]{0,12}") {
        let (mut stepped, mut run) = (game(seed, &keys), game(seed, &keys));
        let outcome = std::iter::repeat_with(|| stepped.step()).find_map(Result::err);
        prop_assert_eq!(outcome, Some(run.run(u64::MAX)));
        prop_assert_eq!((stepped.mass(), stepped.calls()), (run.mass(), run.calls()));
        prop_assert_eq!(stepped.host().output(), run.host().output());
    }

    #[test]
    fn the_writes_of_a_trace_give_the_mass_at_any_step(
        seed in 0..1000u64,
        keys in "[ijkl]{0,12}",
        part in 0.0..1.0,
    ) {
        let (folder, seed_text) = (Folder::new(), seed.to_string());
        let words = ["anon", "3", "2", "--seed", &seed_text];
        let trace = mass_with_input(&[&["trace", "--format=jsonl"], &words[..]].concat(), &keys);
        let events: Vec<Value> = trace.stderr.lines().map(|it| it.parse().unwrap()).collect();
        let mut machine = game(seed, &keys);
        let (mut mass, middle) = (machine.mass().to_vec(), (events.len() as f64 * part) as usize);
        let mut expected = Vec::new();
        for (step, event) in events.iter().enumerate() {
            if step == middle {
                expected.extend((0..40).map(|cell| format!("R({cell}) = {}", mass[cell])));
            }
            if let Some(address) = event["address"].as_u64() {
                prop_assert_eq!(&event["old"], mass[address as usize]);
                mass[address as usize] = event["new"].as_i64().unwrap();
            }
        }
        machine.run(u64::MAX);
        prop_assert_eq!(machine.mass(), mass);

        let prints: String = (0..40).map(|cell| format!("print R({cell})\n")).collect();
        let script = folder.file("script", format!("continue\ngoto {middle}\n{prints}"));
        let all = answers(mass_with_input(&[&["debug", "--script", &script], &words[..]].concat(), &keys));
        let end = format!("step {}: the program ended with status 0", events.len());
        prop_assert!(all.contains(&end));
        prop_assert_eq!(&all[all.len() - 40..], expected);
    }
}
