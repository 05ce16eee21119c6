//! The stack as the source has it: which locals each frame has, and what is in them.
//!
//! A local is a fixed cell, which every call of its state shares. Before a call that may re-enter
//! the state, `keep` puts the locals that are still needed on the stack. So the value that an outer
//! frame has is the one that unwinding to it would restore, and a local that it did not keep has
//! lost its value:
//!
//! ```text
//! frame   kept by it   n   r        the MASS has n = 1 and r = 1
//! fact    nothing      1   1
//! fact    n = 2        2   lost
//! fact    n = 3        3   lost
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::Replayer;
use super::names::{Code, Symbols};
use crate::fast::flow::PointId;
use crate::fast::vm::{self, Image};
use crate::kernel::{Address, Event, Node, Owner, Position, StateNumber};

/// A call that has not returned yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The state that runs in it. A tail call changes that.
    pub state: StateNumber,
    /// Where it has got to. For all but the running frame, that is the call which it waits for.
    pub code: Code,
    /// The locals that are in scope there, in the order of their declarations.
    pub locals: Vec<Local<'a>>,
}

/// A local or a parameter, as one [`Frame`] has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Local<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its cell, which all calls of its state share.
    pub address: Address,
    /// `None` if a recursive call has overwritten it, because this frame does not need it any more.
    pub value: Option<i64>,
}

/// A point in the code of a state, which decides what locals there are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopePoint {
    pub point: PointId,
    /// Whether the code at that point has yet to run. A `let` there has then declared nothing.
    is_pending: bool,
}

impl ScopePoint {
    fn before(point: PointId) -> Self {
        Self { point, is_pending: true }
    }

    fn after(point: PointId) -> Self {
        Self { point, is_pending: false }
    }

    /// The locals in the order of their declarations, without those that others hide.
    fn locals(self, image: &Image) -> Vec<(&str, Address)> {
        let point = image.flow.code_map[self.point];
        let position = Position { node: point.node, span: point.span };
        image.kernel.locals_at(position, self.owner(image), self.is_pending)
    }

    fn owner(self, image: &Image) -> Owner {
        owner_of(image, image.flow.state(image.flow.code_map[self.point].state).number)
    }
}

/// The scopes whose locals an expression can name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VisibleScopes {
    own: ScopePoint,
    /// Just after a call or a return, the scope that the run has left.
    left: Option<ScopePoint>,
}

impl VisibleScopes {
    /// Those of the running frame.
    fn of(machine: &Replayer) -> Self {
        let next = ScopePoint::before(machine.core.origin().point);
        let Some(observation) = machine.observation else { return Self { own: next, left: None } };
        let made =
            ScopePoint::after(machine.core.image.bytecode().origins[observation.pc.index()].point);
        match observation.event {
            Event::Call(_) | Event::Tail(_) => Self { own: next, left: Some(made) },
            Event::Return(_) => Self { own: ScopePoint::after(machine.point()), left: Some(made) },
            Event::Write { .. } | Event::Host { .. } => Self { own: made, left: None },
        }
    }

    /// Whose code the frame runs, which decides what items a bare name can mean.
    pub fn owner(self, image: &Image) -> Owner {
        self.own.owner(image)
    }

    /// The locals of both scopes. Where two have one name, an expression means the later.
    pub fn locals(self, image: &Image) -> Vec<(&str, Address)> {
        self.left.into_iter().chain([self.own]).flat_map(|scope| scope.locals(image)).collect()
    }
}

/// The machine as one frame sees it.
pub struct FrameView<'a> {
    pub machine: &'a Replayer,
    /// There is none before the first call and after the last return.
    pub state: Option<StateNumber>,
    pub scopes: VisibleScopes,
    /// What unwinding to this frame would restore.
    kept: FxHashMap<Address, i64>,
    /// The locals whose values are lost.
    lost: Vec<Local<'a>>,
}

impl<'a> FrameView<'a> {
    /// The view of frame `number`, counted from 0 for the running one. The frame must exist, unless
    /// it is 0.
    pub fn of(machine: &'a Replayer, number: u64) -> Self {
        if number == 0 {
            let state = machine.core.frames().next().map(|frame| frame.state);
            let scopes = VisibleScopes::of(machine);
            return Self { machine, state, scopes, kept: FxHashMap::default(), lost: Vec::new() };
        }
        let mut unwinder = Unwinder::new(machine);
        let mut state = None;
        for frame in machine.core.frames().take(number as usize + 1) {
            unwinder.enter(&frame);
            state = Some(frame.state);
        }
        let mut lost = unwinder.locals();
        lost.retain(|local| local.value.is_none());
        let scopes = VisibleScopes { own: unwinder.scope, left: None };
        Self { machine, state, scopes, kept: unwinder.kept, lost }
    }

    /// Where the frame has got to.
    pub fn point(&self) -> PointId {
        self.scopes.own.point
    }

    /// The value that a cell of the MASS has for this frame.
    pub fn read(&self, address: Address) -> i64 {
        self.kept.get(&address).copied().unwrap_or(self.machine.mass()[address.index()])
    }

    /// The name of the local at `address`, if its value is lost.
    pub fn lost_local(&self, address: Address) -> Option<&'a str> {
        self.lost.iter().find(|local| local.address == address).map(|local| local.name)
    }

    /// Whether what the MASS holds at `address` belongs to a deeper call.
    pub fn is_in_deeper_use(&self, address: Address) -> bool {
        self.kept.contains_key(&address) || self.lost_local(address).is_some()
    }
}

/// Works out what each frame has, from the running one outwards.
pub struct Unwinder<'a> {
    machine: &'a Replayer,
    /// The scope of the frame that was entered last.
    pub scope: ScopePoint,
    /// The owner of that frame's locals.
    owner: Option<Owner>,
    /// What returning to that frame would restore.
    kept: FxHashMap<Address, i64>,
    /// For each owner that has been met, which of its locals its outermost call so far still has.
    intact: FxHashMap<Owner, Intact>,
}

/// Which of its locals a call still has the values of.
enum Intact {
    /// No deeper call has used them.
    All,
    /// A deeper call has used them, and these were kept.
    Only(FxHashSet<Address>),
}

impl<'a> Unwinder<'a> {
    pub fn new(machine: &'a Replayer) -> Self {
        Self {
            machine,
            scope: VisibleScopes::of(machine).own,
            owner: None,
            kept: FxHashMap::default(),
            intact: FxHashMap::default(),
        }
    }

    /// Goes on to the next frame outwards. The first one given is the running frame.
    pub fn enter(&mut self, frame: &vm::Frame) {
        let image = &self.machine.core.image;
        let owner = owner_of(image, Some(frame.state));
        let inner_owner = self.owner;
        self.owner = Some(owner);
        if inner_owner.is_none() {
            self.intact.insert(owner, Intact::All);
            return;
        }
        self.scope = ScopePoint::before(frame.point);
        self.kept.extend(frame.kept_cells());

        // A loop shares the locals of the state that it is written in.
        let is_same_call = inner_owner == Some(owner) && calls_inner_state(image, frame.point);
        let is_reentered = !is_same_call && self.intact.contains_key(&owner);
        let intact = self.intact.entry(owner).or_insert(Intact::All);
        if is_reentered {
            *intact = Intact::Only(FxHashSet::default());
        }
        if let Intact::Only(cells) = intact {
            cells.extend(frame.kept_cells().map(|(address, _)| address));
        }
    }

    /// The locals of the frame that was entered last.
    pub fn locals(&self) -> Vec<Local<'a>> {
        let intact = self.owner.and_then(|owner| self.intact.get(&owner));
        let value_of = |address: Address| match intact {
            Some(Intact::Only(cells)) if !cells.contains(&address) => None,
            _ => self.kept.get(&address).or(self.machine.mass().get(address.index())).copied(),
        };
        let locals = self.scope.locals(&self.machine.core.image).into_iter();
        locals.map(|(name, address)| Local { name, address, value: value_of(address) }).collect()
    }
}

/// The number of the innermost frame that is not in C's library, if there is one.
pub fn own_frame(machine: &Replayer, symbols: &Symbols) -> Option<u64> {
    let number = machine.core.frames().position(|frame| !symbols.is_library(frame.state))?;
    Some(number as u64)
}

/// What the locals of a state belong to. Code outside all named states is that of `main`.
pub fn owner_of(image: &Image, state: Option<StateNumber>) -> Owner {
    let named = state.and_then(|state| image.kernel.names.state(state));
    named.map_or(Owner::Main, |state| state.owner)
}

/// Whether the call at `point` is that of a loop, or of another `state(…)` by its number.
pub fn calls_inner_state(image: &Image, point: PointId) -> bool {
    let tree = &image.kernel.tree;
    let Node::Call(number) = tree[image.flow.code_map[point].node] else { return false };
    let callee =
        tree.number(number).and_then(|number| image.kernel.names.state(StateNumber(number)));
    callee.is_some_and(|callee| callee.owner != Owner::Do(callee.number))
}
