//! The heap under random allocating, resizing and freeing. The driver checks the blocks' contents.

use rand::RngExt;

use crate::script::{Script, pick, random};

const BLOCKS: i64 = 64;
const FREE: i64 = -1;

#[test]
fn blocks_never_overlap_and_freed_cells_are_used_again() {
    let mut random = random();
    let mut steps = Vec::new();
    for _ in 0..20_000 {
        let most = pick(&mut random, &[4, 40, 400]);
        let count = if random.random_bool(0.4) { FREE } else { random.random_range(0..most) };
        steps.push([random.random_range(0..BLOCKS), count]);
    }
    steps.insert(0, [0, 1]);
    steps.extend((0..BLOCKS).map(|which| [which, FREE]));
    steps.push([0, 100_000]);
    let output = Script::default().numbers(steps.as_flattened()).run("heap");

    let answer = |line: &str| -> (i64, i64) {
        let (address, in_use) = line.split_once(' ').unwrap();
        (address.parse().unwrap(), in_use.parse().unwrap())
    };
    let answers: Vec<_> = output.lines().map(answer).collect();
    assert_eq!(answers.len(), steps.len());
    let (start, _) = answers[0];
    let (last, earlier) = answers.split_last().unwrap();
    assert_eq!(*last, (start, 100_002), "all free blocks have merged");

    let highest = earlier.iter().map(|&(address, _)| address - start).max().unwrap();
    let most_in_use = earlier.iter().map(|&(_, in_use)| in_use).max().unwrap();
    assert!(highest < 2 * most_in_use, "{most_in_use} cells were spread over {highest}");
}
