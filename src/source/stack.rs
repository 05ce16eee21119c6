//! Room on the native stack for passes that recurse as deeply as the source nests.

/// A level gets a new segment when less than this is left. It is enough to drop the scopes of the
/// deepest macro, which happens by plain recursion.
const RED_ZONE_BYTES: usize = 512 << 10;
const SEGMENT_BYTES: usize = 4 << 20;

/// Runs one level of a recursive pass, on a new segment of native stack if this one is nearly full.
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE_BYTES, SEGMENT_BYTES, level)
}
