//! The queues, the map and the sort, against Rust's own on random operations.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use rand::RngExt;

use crate::script::{Script, any_number, random};

const STEPS: usize = 20_000;

/// Makes `count` collections, lets `operate` use them, and checks that freeing them leaves nothing.
fn check(driver: &str, count: i64, operate: impl FnOnce(&mut Script)) {
    let mut script = Script::default();
    for which in 0..count {
        script.command('n', &[which]);
    }
    operate(&mut script);
    for which in 0..count {
        script.command('f', &[which]);
    }
    script.command('u', &[0]).expect(0).check(driver);
}

#[test]
fn a_queue_is_a_vec_deque() {
    let mut random = random();
    let mut queues = vec![VecDeque::new(); 3];
    check("queue", 3, |script| {
        for _ in 0..STEPS {
            let which = random.random_range(0..3);
            let queue = &mut queues[which as usize];
            let value = any_number(&mut random);
            let index = random.random_range(0..queue.len().max(1));
            match random.random_range(0..1000) {
                0 => {
                    script.command('x', &[which]);
                    queue.clear();
                }
                1..250 => {
                    script.command('b', &[which, value]);
                    queue.push_back(value);
                }
                250..450 => {
                    script.command('h', &[which, value]);
                    queue.push_front(value);
                }
                450..650 if let Some(front) = queue.pop_front() => {
                    script.command('p', &[which]).expect(front);
                }
                650..800 if let Some(back) = queue.pop_back() => {
                    script.command('q', &[which]).expect(back);
                }
                800..950 if let Some(place) = queue.get_mut(index) => {
                    script.command('a', &[which, index as i64]).expect(*place);
                    script.command('s', &[which, index as i64, value]);
                    *place = value;
                }
                _ => _ = script.command('c', &[which]).expect(queue.len()),
            }
        }
    });
}

#[test]
fn a_priority_queue_is_a_binary_heap_in_which_the_oldest_wins_a_tie() {
    let mut random = random();
    let mut queues = vec![BinaryHeap::new(); 3];
    check("priority_queue", 3, |script| {
        for step in 0..STEPS as i64 {
            let which = random.random_range(0..3);
            let queue = &mut queues[which as usize];
            match random.random_range(0..1000) {
                0 => {
                    script.command('x', &[which]);
                    queue.clear();
                }
                1..520 => {
                    let priority = any_number(&mut random);
                    script.command('b', &[which, priority, step]);
                    queue.push(Reverse((priority, step)));
                }
                520..950 if let Some(Reverse((priority, value))) = queue.pop() => {
                    script.command('p', &[which]).expect(priority).expect(value).expect(value);
                }
                _ => _ = script.command('c', &[which]).expect(queue.len()),
            }
        }
    });
}

/// A `HashMap`, and the order that the manual gives to its keys.
#[derive(Clone, Default)]
struct OrderedMap {
    values: HashMap<i64, i64>,
    order: Vec<i64>,
}

impl OrderedMap {
    fn insert(&mut self, key: i64) -> &mut i64 {
        if !self.values.contains_key(&key) {
            self.order.push(key);
        }
        self.values.entry(key).or_default()
    }

    fn remove(&mut self, key: i64) -> bool {
        if let Some(index) = self.order.iter().position(|&other| other == key) {
            self.order.swap_remove(index);
        }
        self.values.remove(&key).is_some()
    }

    fn listing(&self) -> String {
        self.order.iter().map(|key| format!("{key}={} ", self.values[key])).collect()
    }
}

#[test]
fn a_map_is_a_hash_map() {
    let mut random = random();
    let mut maps = vec![OrderedMap::default(); 4];
    check("map", 4, |script| {
        for _ in 0..STEPS {
            let which = random.random_range(0..4);
            let map = &mut maps[which as usize];
            let key = random.random_range(-50..50_i64) << (28 * random.random_range(0..3));
            let value = any_number(&mut random);
            match random.random_range(0..1000) {
                0 => {
                    script.command('x', &[which]);
                    *map = OrderedMap::default();
                }
                1..5 => {
                    script.command('o', &[which]);
                    map.order.sort_by_key(|key| map.values[key]);
                }
                5..15 => _ = script.command('e', &[which]).expect(map.listing()),
                15..250 => {
                    script.command('s', &[which, key, value]);
                    *map.insert(key) = value;
                }
                250..400 => {
                    script.command('a', &[which, key, value]);
                    let sum = map.insert(key);
                    *sum = sum.wrapping_add(value);
                }
                400..700 => {
                    _ = script.command('r', &[which, key]).expect(u8::from(map.remove(key)))
                }
                700..950 => {
                    let found = map.values.get(&key);
                    script.command('g', &[which, key]).expect(found.unwrap_or(&-1));
                    script.command('h', &[which, key]).expect(u8::from(found.is_some()));
                }
                _ => _ = script.command('c', &[which]).expect(map.values.len()),
            }
        }
    });
}

#[test]
fn the_sort_is_stable_and_takes_n_log_n_comparisons() {
    let mut random = random();
    let mut lists: Vec<Vec<i64>> = vec![
        (0..1000).collect(),
        (0..1000).rev().collect(),
        (0..1000).map(|i| i.min(1000 - i)).collect(),
        vec![7; 1000],
    ];
    for count in (0..70).chain([511, 512, 513, 1000]) {
        lists.push((0..count).map(|_| any_number(&mut random)).collect());
    }
    let mut script = Script::default();
    for list in &lists {
        script.numbers(&[list.len() as i64]).numbers(list);
    }

    let output = script.run("sort");
    assert_eq!(output.lines().count(), lists.len());
    for (line, list) in output.lines().zip(&lists) {
        let mut sorted: Vec<_> = list.iter().enumerate().collect();
        sorted.sort_by_key(|&(_, key)| key);
        let items =
            sorted.iter().map(|(serial, key)| format!("{key},{key},{serial},{} ", 2 * serial));
        let comparisons = line.strip_prefix(&items.collect::<String>());
        let comparisons: usize =
            comparisons.unwrap_or_else(|| panic!("{list:?}\n{line}")).parse().unwrap();
        // The check of the comparator takes up to two for each item.
        let rounds = list.len().next_power_of_two().ilog2() as usize;
        assert!(comparisons <= list.len() * (rounds + 2), "{comparisons} for {}", list.len());
    }
}
