//! Where the parameters and locals of one function are.
//!
//! A scalar whose address is never taken is a private cell. The rest are in the function's frame on
//! the C stack, and a function with none of those has no frame. If one parameter is in the frame
//! they all are, in ascending slots above the locals, so a program can walk from one to the next.
//!
//! ```text
//! int g(int x, char *y) { char line[12]; int i; ... &x ... }
//!
//! frame pointer + 0    line         cells:  the frame pointer, i, temporaries
//!               + 16   x
//!               + 24   y
//! ```

use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::statics::STACK_BYTES;
use crate::c::debug_info::Storage;
use crate::c::tree::{Function, GlobalId, LocalId, Tree};
use crate::kernel::Address;

/// The cells and the bytes of stack that a function has.
pub struct Frame {
    pub storage: FxHashMap<LocalId, Storage>,
    /// The cell that holds the frame's address, if there is a frame.
    pub pointer: Option<Address>,
    /// The size in bytes, which is a multiple of 8.
    pub size: u64,
    /// The offset of each further argument of a variadic function.
    pub variadic_slots: Vec<u64>,
    /// The function's cells start here.
    pub first_cell: Address,
    /// How many of them there are, without the temporaries that follow.
    pub cells: u32,
}

impl Frame {
    pub fn lay_out(
        tree: &Tree,
        analysis: &Analysis,
        id: GlobalId,
        function: &Function,
        first_cell: Address,
    ) -> Self {
        let needs_memory = |&local: &LocalId| {
            analysis.is_local_addressed(local) || tree.types.scalar(tree.locals[local].ty).is_none()
        };
        let is_variadic = tree.signature(id).is_some_and(|signature| signature.is_variadic);
        let are_parameters_in_memory = is_variadic || function.parameters.iter().any(needs_memory);

        let (mut in_memory, locals_in_cells): (Vec<_>, Vec<_>) =
            function.locals.iter().copied().partition(needs_memory);
        let mut in_cells = Vec::new();
        let home = if are_parameters_in_memory { &mut in_memory } else { &mut in_cells };
        home.extend(&function.parameters);
        in_cells.extend(locals_in_cells);

        let mut frame = Self {
            storage: FxHashMap::default(),
            pointer: None,
            size: 0,
            variadic_slots: Vec::new(),
            first_cell,
            cells: 0,
        };
        if !in_memory.is_empty() || analysis.allocates(id) {
            frame.pointer = Some(frame.take_cell());
        }
        for local in in_cells {
            let cell = frame.take_cell();
            frame.storage.insert(local, Storage::Cell(cell));
        }
        for local in in_memory {
            let offset = frame.take_bytes(tree.types.size(tree.locals[local].ty).unwrap_or(0));
            frame.storage.insert(local, Storage::Frame(offset));
        }
        if is_variadic {
            let further = function.parameters.len()..analysis.max_arguments(id);
            frame.variadic_slots = further.map(|_| frame.take_bytes(8)).collect();
        }
        frame
    }

    fn take_cell(&mut self) -> Address {
        self.cells += 1;
        Address(self.first_cell.0 + self.cells - 1)
    }

    fn take_bytes(&mut self, size: u64) -> u64 {
        let offset = self.size;
        // Any frame that is larger than the stack faults alike, so its size need not be exact.
        self.size += size.min(2 * STACK_BYTES as u64).next_multiple_of(8);
        offset
    }
}
