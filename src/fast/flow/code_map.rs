//! Where in the kernel a piece of code is, and what the stack holds there.
//!
//! Optimised code has no frames for the calls that it has inlined. These tables say which are
//! missing, so that it can put them on the stack when it stops, and plain code can go on.

use std::ops::Index;

use super::StateId;
use crate::kernel::{Address, NodeId};
use crate::source::Span;

/// A point in some state's plain code.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub node: NodeId,
    pub span: Span,
    pub state: StateId,
    /// What the state has on the stack just before.
    pub held: HeldId,
}

/// Values that a running state has put on the stack: the topmost lot, and a link to the rest.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub below: HeldId,
    /// The first of the kept cells, or `None` for a pending operand.
    pub cells_from: Option<Address>,
    pub count: u32,
    /// This lot and all below.
    pub total: usize,
}

/// What a frame stands for: a call, and in optimised code the inlined calls that led to it.
#[derive(Clone, Copy, Debug)]
pub struct CallSite {
    pub point: PointId,
    /// The site of the same call in plain code.
    pub plain: CallSiteId,
    pub inlined_in: Option<CallSiteId>,
    /// The truth that a tail call has fixed for the caller to get, whatever is returned.
    pub forced: Option<bool>,
    /// How many frames of the kernel this is.
    pub depth: u8,
}

/// Where an instruction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub point: PointId,
    pub inlined_in: Option<CallSiteId>,
}

#[derive(Debug)]
pub struct CodeMap {
    pub points: Vec<Point>,
    pub sites: Vec<CallSite>,
    held: Vec<Held>,
}

macro_rules! ids {
    ($($id:ident: $item:ident in $table:ident, added by $add:ident;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $id(pub u32);

        impl Index<$id> for CodeMap {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$table[id.0 as usize]
            }
        }

        impl CodeMap {
            pub fn $add(&mut self, item: $item) -> $id {
                self.$table.push(item);
                $id(self.$table.len() as u32 - 1)
            }
        }
    )*};
}

ids! {
    PointId: Point in points, added by add_point;
    CallSiteId: CallSite in sites, added by add_site;
    HeldId: Held in held, added by add_held;
}

impl HeldId {
    pub const NOTHING: Self = Self(0);
}

impl Default for CodeMap {
    fn default() -> Self {
        let nothing = Held { below: HeldId::NOTHING, cells_from: None, count: 0, total: 0 };
        Self { points: Vec::new(), sites: Vec::new(), held: vec![nothing] }
    }
}

impl CodeMap {
    pub fn hold(&mut self, below: HeldId, cells_from: Option<Address>, count: u32) -> HeldId {
        self.add_held(Held { below, cells_from, count, total: self[below].total + count as usize })
    }

    /// How many values the running state has on the stack at `point`.
    pub fn held_at(&self, point: PointId) -> usize {
        self[self[point].held].total
    }
}
