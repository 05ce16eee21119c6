//! An allocator with which a large MASS costs nothing until it is touched.
//!
//! `life` declares almost a gigabyte of cells and uses few of them. WebAssembly's memory is zero
//! when it grows, and the system maps a page only when it is used. But the standard allocator
//! clears all that it is asked to, which would touch every page. So large blocks get fresh memory
//! here, and only the small ones go to the standard allocator.
//!
//! Memory never shrinks, so a large block that is freed waits for the next request of its size.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_grow;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::{ptr, slice};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { free: AtomicPtr::new(ptr::null_mut()) };

/// The unit in which WebAssembly's memory grows.
const WASM_PAGE_BYTES: usize = 64 << 10;
/// The unit in which the system maps memory.
const SYSTEM_PAGE_BYTES: usize = 4 << 10;
/// A block is large from this size on. Its capacity is a multiple of this, so it can grow a little
/// in place.
const LARGE_BYTES: usize = 16 << 20;

struct Allocator {
    /// The first of a list of free large blocks. There is only one thread, so nothing races for it.
    free: AtomicPtr<FreeBlock>,
}

/// What a free block starts with.
struct FreeBlock {
    capacity: usize,
    next: AtomicPtr<FreeBlock>,
}

/// The capacity of the block for `size` bytes, if that is a large one.
fn large_capacity(size: usize, layout: Layout) -> Option<usize> {
    let is_large = size >= LARGE_BYTES && layout.align() <= WASM_PAGE_BYTES;
    is_large.then(|| size.next_multiple_of(LARGE_BYTES))
}

/// A block of zeros that no one has touched, or null if the browser refuses it.
fn fresh_block(capacity: usize) -> *mut u8 {
    match memory_grow(0, capacity / WASM_PAGE_BYTES) {
        usize::MAX => ptr::null_mut(),
        first_page => ptr::with_exposed_provenance_mut(first_page * WASM_PAGE_BYTES),
    }
}

/// Sets `bytes` to zero without writing to the pages that are zero already.
fn clear(bytes: &mut [u8]) {
    for page in bytes.chunks_mut(SYSTEM_PAGE_BYTES) {
        if page.iter().fold(0, |bits, byte| bits | byte) != 0 {
            page.fill(0);
        }
    }
}

impl Allocator {
    /// Takes a block of just this capacity from the list.
    fn reuse_block(&self, capacity: usize) -> Option<*mut u8> {
        let mut link = &self.free;
        loop {
            let address = link.load(Relaxed);
            // SAFETY: each block in the list starts with a `FreeBlock`, and no one else uses it.
            let block = unsafe { address.as_ref() }?;
            if block.capacity == capacity {
                link.store(block.next.load(Relaxed), Relaxed);
                return Some(address.cast());
            }
            link = &block.next;
        }
    }
}

// SAFETY: the layout alone says which allocator a block is from. A large block is aligned to a page,
// has at least the size that was asked for, and is either in the list or lent out once.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match large_capacity(layout.size(), layout) {
            Some(capacity) => self.reuse_block(capacity).unwrap_or_else(|| fresh_block(capacity)),
            // SAFETY: the caller has the same duties.
            None => unsafe { System.alloc(layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let Some(capacity) = large_capacity(layout.size(), layout) else {
            // SAFETY: the caller has the same duties.
            return unsafe { System.alloc_zeroed(layout) };
        };
        let Some(block) = self.reuse_block(capacity) else { return fresh_block(capacity) };
        // SAFETY: the block is ours and is large enough, and all of WebAssembly's memory has a value.
        clear(unsafe { slice::from_raw_parts_mut(block, layout.size()) });
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some(capacity) = large_capacity(layout.size(), layout) else {
            // SAFETY: the caller has the same duties.
            return unsafe { System.dealloc(block, layout) };
        };
        let block = block.cast::<FreeBlock>();
        let next = AtomicPtr::new(self.free.swap(block, Relaxed));
        // SAFETY: the block is ours again, and is large and aligned enough.
        unsafe { block.write(FreeBlock { capacity, next }) };
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        match (large_capacity(layout.size(), layout), large_capacity(new_size, layout)) {
            // SAFETY: the caller has the same duties.
            (None, None) => unsafe { System.realloc(block, layout, new_size) },
            (old, new) if old == new => block,
            // SAFETY: the caller vouches for the block and the size, and the two blocks are apart.
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size().min(new_size));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}
