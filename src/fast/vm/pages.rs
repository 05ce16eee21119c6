//! Allocating the slots. They cost no memory until they are touched, and a refusal is an error.

/// The system refused an allocation.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

/// The number of slots in a page of 4 KiB.
const PAGE_SLOTS: usize = 512;

/// Allocates `count` slots that hold 0. The system maps each page when it is first written.
pub fn zeroed(count: usize) -> Result<Box<[i64]>, OutOfMemory> {
    bytemuck::allocation::try_zeroed_slice_box(count).map_err(|()| OutOfMemory)
}

/// Copies `slots` without touching the pages of the copy that hold only zeros.
pub fn sparse_copy(slots: &[i64]) -> Result<Box<[i64]>, OutOfMemory> {
    let mut copy = zeroed(slots.len())?;
    for (to, from) in copy.chunks_mut(PAGE_SLOTS).zip(slots.chunks(PAGE_SLOTS)) {
        if from != &[0; PAGE_SLOTS][..from.len()] {
            to.copy_from_slice(from);
        }
    }
    Ok(copy)
}
