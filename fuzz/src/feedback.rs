//! Coverage of a MASS program. To the fuzzer, all its paths are the same few of the interpreter.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const COUNT: usize = 1 << 14;

/// On Linux, libFuzzer clears this section before each run and counts it as coverage afterwards.
/// That is sound: the section is plain writable data, and any byte is a valid counter.
#[allow(unsafe_code)]
#[cfg_attr(target_os = "linux", unsafe(link_section = "__libfuzzer_extra_counters"))]
#[used]
static COUNTERS: Counters = Counters([const { AtomicU8::new(0) }; COUNT]);

/// libFuzzer clears them a word at a time.
#[repr(align(8))]
struct Counters([AtomicU8; COUNT]);

/// Counts that an event of instruction `from` was followed by one of instruction `to`.
pub fn count_edge(from: usize, to: usize) {
    let counter = &COUNTERS.0[(from.wrapping_mul(0x9e37_79b9) >> 8 ^ to) % COUNT];
    counter.store(counter.load(Relaxed).saturating_add(1), Relaxed);
}
