//! Allocating the slots. They cost no memory until they are touched, and a refusal is an error.

/// The system refused an allocation.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

/// The number of slots in a page of 4 KiB.
const PAGE_SLOTS: usize = 512;

/// The slots have room for this many more constants, so that they seldom have to move.
const SPARE_SLOTS: usize = 8 * PAGE_SLOTS;

/// Allocates `count` slots that hold 0. The system maps each page when it is first written.
pub fn zeroed(count: usize) -> Result<Vec<i64>, OutOfMemory> {
    let slots = bytemuck::allocation::try_zeroed_vec(count + SPARE_SLOTS);
    let mut slots = slots.map_err(|()| OutOfMemory)?;
    slots.truncate(count);
    Ok(slots)
}

/// Adds slots that hold `values`. The MASS may be huge, so its room is not doubled.
pub fn extend(slots: &mut Vec<i64>, values: &[i64]) -> Result<(), OutOfMemory> {
    if slots.len() + values.len() > slots.capacity() {
        slots.try_reserve_exact(values.len() + 16 * SPARE_SLOTS).map_err(|_| OutOfMemory)?;
    }
    slots.extend_from_slice(values);
    Ok(())
}

/// Copies `slots` without touching the pages of the copy that hold only zeros.
pub fn sparse_copy(slots: &[i64]) -> Result<Vec<i64>, OutOfMemory> {
    let mut copy = zeroed(slots.len())?;
    for (to, from) in copy.chunks_mut(PAGE_SLOTS).zip(slots.chunks(PAGE_SLOTS)) {
        if from != &[0; PAGE_SLOTS][..from.len()] {
            to.copy_from_slice(from);
        }
    }
    Ok(copy)
}
