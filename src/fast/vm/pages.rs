//! Memory for the MASS that costs nothing until it is touched, and whose lack is an error.

/// The system refused an allocation.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

const CELLS_IN_A_PAGE: usize = 512;

pub fn zeroed(cells: usize) -> Result<Box<[i64]>, OutOfMemory> {
    bytemuck::allocation::try_zeroed_slice_box(cells).map_err(|()| OutOfMemory)
}

/// A copy that leaves the pages of zeros untouched.
pub fn sparse_copy(cells: &[i64]) -> Result<Box<[i64]>, OutOfMemory> {
    let mut copy = zeroed(cells.len())?;
    for (to, from) in copy.chunks_mut(CELLS_IN_A_PAGE).zip(cells.chunks(CELLS_IN_A_PAGE)) {
        if from != &[0; CELLS_IN_A_PAGE][..from.len()] {
            to.copy_from_slice(from);
        }
    }
    Ok(copy)
}
