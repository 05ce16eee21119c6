//! From compiled code back to the kernel: where an operation comes from, and what the stack holds
//! when it runs.
//!
//! Optimised code pushes no frames for the calls that it has inlined. These tables say which frames
//! are missing, so that it can put them on the stack when it stops, and plain code can go on.

use std::ops::Index;

use crate::kernel::{Address, NodeId, Position};
use crate::source::Span;

/// The most operations that the plain code of a program may have. It keeps compiling within 2 GiB,
/// which the limit on nodes does not, since a call takes several operations.
pub const MAX_OPERATIONS: usize = 8_000_000;

/// The index of a state's code. It is not the state's number, which is the value of `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct StateId(pub u32);

impl StateId {
    /// The code that evaluates `start`, calls that state and halts.
    pub const START: Self = Self(0);
    /// The general copy: the code for all numbers that have none of their own.
    pub const GENERAL: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One operation or terminator of some state's plain code.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub node: NodeId,
    pub span: Span,
    pub state: StateId,
    /// What the state has on the stack just before this point.
    pub held: HeldId,
}

impl Point {
    pub fn position(&self) -> Position {
        Position { node: self.node, span: self.span }
    }
}

/// Values that a running state has put on the stack. These form a linked list, from the top down.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    /// The values that were pushed before these.
    pub below: HeldId,
    pub content: HeldContent,
    /// How many values these are.
    #[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger looks"))]
    pub count: u32,
    /// How many there are with all those below.
    pub total: usize,
}

/// Why values are on the stack.
#[derive(Clone, Copy, Debug)]
pub enum HeldContent {
    /// A `keep` has saved the cells from this address on.
    #[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger looks"))]
    Cells(Address),
    /// An operand of `operator` waits for a later one. Its value is `offset` more than what is on
    /// the stack: for the address of an element, only the index is there.
    Operand { operator: NodeId, offset: u32 },
    /// The general copy has saved `a` for the time of a call.
    RunningState,
}

/// A call in the code. A frame's header names one, and so says where to return to.
#[derive(Clone, Copy, Debug)]
pub struct CallSite {
    /// The call in plain code that this one comes from.
    pub point: PointId,
    /// The site of the same call in plain code.
    pub plain: CallSiteId,
    /// The inlined call that this one is written in, if it is in one.
    pub inlined_in: Option<CallSiteId>,
    /// The truth that the caller gets whatever is returned, if an inlined tail call has fixed it.
    pub forced: Option<bool>,
    /// How many frames of the kernel the site stands for: its own, and those of `inlined_in`.
    pub depth: u8,
}

/// Where an operation comes from: a point of plain code, and the inlined call that it is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub point: PointId,
    pub inlined_in: Option<CallSiteId>,
}

/// The points, call sites and held values of a whole program. Index it with any of their ids.
///
/// Lowering or optimising a state adds to them while other threads may be reading, so they are in
/// stores that only grow and never move.
#[derive(Debug)]
pub struct CodeMap {
    points: boxcar::Vec<Point>,
    sites: boxcar::Vec<CallSite>,
    held: boxcar::Vec<Held>,
}

/// Gives a table of the [`CodeMap`] a type for its indexes.
macro_rules! table {
    ($table:ident: $row:ident, indexed by $id:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $id(pub u32);

        impl Index<$id> for CodeMap {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$table[id.0 as usize]
            }
        }
    };
}

table!(points: Point, indexed by PointId);
table!(sites: CallSite, indexed by CallSiteId);
table!(held: Held, indexed by HeldId);

impl HeldId {
    /// The end of every list of held values.
    pub const NOTHING: Self = Self(0);
}

impl Default for CodeMap {
    fn default() -> Self {
        let content = HeldContent::Cells(Address(0));
        let nothing = Held { below: HeldId::NOTHING, content, count: 0, total: 0 };
        Self { points: boxcar::Vec::new(), sites: boxcar::Vec::new(), held: boxcar::vec![nothing] }
    }
}

impl CodeMap {
    pub fn add_point(&self, point: Point) -> PointId {
        PointId(self.points.push(point) as u32)
    }

    /// How many operations the plain graphs have so far.
    pub fn point_count(&self) -> usize {
        self.points.count()
    }

    /// Whether that is more than [`MAX_OPERATIONS`]. Lowering then gives up.
    pub(super) fn is_too_large(&self) -> bool {
        self.point_count() > MAX_OPERATIONS
    }

    /// Adds the site of the call at `point` of plain code.
    pub fn add_plain_site(&self, point: PointId) -> CallSiteId {
        let index = self.sites.push_with(|index| {
            let plain = CallSiteId(index as u32);
            CallSite { point, plain, inlined_in: None, forced: None, depth: 1 }
        });
        CallSiteId(index as u32)
    }

    pub fn add_site(&self, site: CallSite) -> CallSiteId {
        CallSiteId(self.sites.push(site) as u32)
    }

    /// The list that `below` becomes when `count` more values are pushed.
    pub fn hold(&self, below: HeldId, content: HeldContent, count: u32) -> HeldId {
        let total = self[below].total + count as usize;
        HeldId(self.held.push(Held { below, content, count, total }) as u32)
    }

    /// How many values the running state has on the stack at `point`.
    pub fn held_at(&self, point: PointId) -> usize {
        self[self[point].held].total
    }

    /// What those values are, from the top of the stack down.
    pub fn held_values(&self, point: PointId) -> impl Iterator<Item = &Held> {
        let ids = std::iter::successors(Some(self[point].held), |&id| Some(self[id].below));
        ids.take_while(|&id| id != HeldId::NOTHING).map(|id| &self[id])
    }
}
