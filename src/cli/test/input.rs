//! The input that a test gives its program, and the simulated clock by which it arrives.
//!
//! The clock moves only while the program waits, and then it jumps. With `x` due at 250 ms:
//!
//! | call | yields | `time()` afterwards |
//! |---|---|---|
//! | `key(100)` | `KEY_TIMEOUT` | 100 |
//! | `key(500)` | `x` | 250 |
//! | `key(100)` | `KEY_TIMEOUT` | 350 |
//! | `key(-1)` | `KEY_END` | 350 |

use std::collections::VecDeque;

use crate::host::keys::{END, TIMEOUT, arrow, first_key};

/// What has been given and not yet read.
#[derive(Default)]
pub struct Input {
    /// They are in the order of their times.
    arrivals: VecDeque<Arrival>,
    /// The milliseconds since the start.
    now: i64,
}

#[derive(Clone, Copy)]
struct Arrival {
    time: i64,
    unit: Unit,
}

#[derive(Clone, Copy)]
enum Unit {
    /// A byte of a text. With those after it, it may spell an arrow.
    Byte(u8),
    /// A whole key, which never joins its neighbours.
    Key(i64),
}

impl Input {
    /// What `time()` yields.
    pub fn now(&self) -> i64 {
        self.now
    }

    /// How many bytes and keys have not been read.
    pub fn unread(&self) -> usize {
        self.arrivals.len()
    }

    /// Moves the clock on.
    pub fn sleep(&mut self, milliseconds: u64) {
        self.now = self.now.saturating_add_unsigned(milliseconds);
    }

    /// Adds `text` right after all that has been given.
    pub fn give_text(&mut self, text: &[u8]) {
        let time = self.time_of_last();
        self.arrivals.extend(text.iter().map(|&byte| Arrival { time, unit: Unit::Byte(byte) }));
    }

    /// Adds a key that arrives at `time`, or else right after all that has been given.
    pub fn give_key(&mut self, key: i64, time: Option<i64>) {
        let time = time.map_or(self.time_of_last(), |time| time.max(self.now));
        let place = self.arrivals.partition_point(|earlier| earlier.time <= time);
        self.arrivals.insert(place, Arrival { time, unit: Unit::Key(key) });
    }

    fn time_of_last(&self) -> i64 {
        self.arrivals.back().map_or(self.now, |last| last.time.max(self.now))
    }

    /// Answers `key`, which waits for at most `limit` milliseconds.
    pub fn key(&mut self, limit: Option<u64>) -> i64 {
        if let Some(limit) = limit {
            let deadline = self.now.saturating_add_unsigned(limit);
            if self.arrivals.front().is_none_or(|next| next.time > deadline) {
                self.now = deadline;
                return TIMEOUT;
            }
        }
        match self.wait_for_next() {
            None => END,
            Some(Unit::Key(key)) => key,
            Some(Unit::Byte(byte)) => self.key_that_starts_with(byte),
        }
    }

    /// Answers `get` and `read`, to which an arrow is its three bytes.
    pub fn byte(&mut self) -> i64 {
        let key = match self.wait_for_next() {
            None => return END,
            Some(Unit::Byte(byte)) => return byte.into(),
            Some(Unit::Key(key)) => key,
        };
        let Some(letter) = (b'A'..=b'D').find(|&letter| arrow(letter) == key) else { return key };
        for byte in [letter, b'['] {
            self.arrivals.push_front(Arrival { time: self.now, unit: Unit::Byte(byte) });
        }
        0x1b
    }

    fn wait_for_next(&mut self) -> Option<Unit> {
        let next = self.arrivals.pop_front()?;
        self.now = self.now.max(next.time);
        Some(next.unit)
    }

    /// Takes the rest of the key whose `first` byte has been taken, as from a pipe.
    fn key_that_starts_with(&mut self, first: u8) -> i64 {
        let unit_at = |index| self.arrivals.get(index).map(|arrival: &Arrival| arrival.unit);
        let (Some(Unit::Byte(second)), Some(Unit::Byte(third))) = (unit_at(0), unit_at(1)) else {
            return first.into();
        };
        let (key, length) = first_key(&[first, second, third]);
        self.arrivals.drain(..length - 1);
        key
    }
}
