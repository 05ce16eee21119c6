//! Counts the memory that snapshots hold, each allocation once however many snapshots share it.

use std::cell::Cell;
use std::rc::Rc;

/// A count of bytes. Its clones all share the one count.
#[derive(Clone, Default)]
pub struct MemoryMeter {
    bytes: Rc<Cell<usize>>,
}

impl MemoryMeter {
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    /// Counts `bytes` until the result is dropped. Keep it beside the memory that it stands for.
    pub fn count(&self, bytes: usize) -> CountedBytes {
        self.bytes.set(self.bytes() + bytes);
        CountedBytes { meter: self.clone(), bytes }
    }
}

/// Bytes that a [`MemoryMeter`] counts for as long as this lives. A clone counts them again.
pub struct CountedBytes {
    meter: MemoryMeter,
    bytes: usize,
}

impl Clone for CountedBytes {
    fn clone(&self) -> Self {
        self.meter.count(self.bytes)
    }
}

impl Drop for CountedBytes {
    fn drop(&mut self) {
        self.meter.bytes.set(self.meter.bytes() - self.bytes);
    }
}
