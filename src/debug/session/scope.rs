//! Which locals there are at a point of the code, and what each frame has in them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::debug::timeline::Timeline;
use crate::fast::flow::PointId;
use crate::fast::vm::Image;
use crate::host::Host;
use crate::kernel::{Address, Event, Node, Owner, Position, StateNumber};

/// A point in the code of a state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    pub point: PointId,
    /// Whether what is written there has yet to be done.
    pub is_pending: bool,
}

/// From where an expression is looked at. At a call or a return that is two states: the running
/// one, whose locals win, and the one that was just left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Viewpoint {
    running: Spot,
    left: Option<Spot>,
}

/// A frame as the source has it.
pub struct FrameView<'a> {
    pub state: StateNumber,
    pub point: PointId,
    /// A local has no value if a recursive call has overwritten it, as nothing needs it any more.
    pub locals: Vec<(&'a str, Address, Option<i64>)>,
}

impl Viewpoint {
    pub fn of(timeline: &Timeline<impl Host>) -> Self {
        let core = timeline.core();
        let done = |point| Spot { point, is_pending: false };
        let next = Spot { point: core.origin().point, is_pending: true };
        let Some(last) = timeline.last() else { return Self { running: next, left: None } };
        let own = done(core.image.bytecode.origins[last.seen.pc.index()].point);
        match last.seen.event {
            Event::Call(_) | Event::Tail(_) => Self { running: next, left: Some(own) },
            Event::Return(_) => Self { running: done(last.point), left: Some(own) },
            _ => Self { running: own, left: None },
        }
    }

    /// Of two with one name, the later is meant.
    pub fn locals(self, image: &Image) -> Vec<(&str, Address)> {
        self.left.into_iter().chain([self.running]).flat_map(|spot| spot.locals(image)).collect()
    }
}

impl Spot {
    /// In the order of their declarations, less those that others hide.
    fn locals(self, image: &Image) -> Vec<(&str, Address)> {
        let (kernel, point) = (&image.kernel, image.flow.code_map[self.point]);
        let owner = owner_of(image, image.flow.state(point.state).number);
        kernel.locals_at(Position { node: point.node, span: point.span }, owner, self.is_pending)
    }
}

fn owner_of(image: &Image, state: Option<StateNumber>) -> Owner {
    state.and_then(|state| image.kernel.names.state(state)).map_or(Owner::Main, |it| it.owner)
}

/// The frames from the running state outwards.
pub fn frames(timeline: &Timeline<impl Host>) -> impl Iterator<Item = FrameView<'_>> {
    let (core, mass) = (timeline.core(), timeline.mass());
    let image = &*core.image;
    let mut running = Some(Viewpoint::of(timeline).running);
    // What returning to the frame in hand will have restored, and which of that is its own.
    let mut kept = FxHashMap::default();
    let mut own: FxHashMap<Owner, Option<FxHashSet<Address>>> = FxHashMap::default();
    let mut inner = None;
    core.frames().map(move |frame| {
        let owner = owner_of(image, Some(frame.state));
        let spot = running.take().unwrap_or(Spot { point: frame.point, is_pending: true });
        // A loop shares the locals of the state that it is written in.
        let shares = inner == Some(owner) && calls_inner_state(image, frame.point);
        let is_reentered = own.contains_key(&owner) && !shares;
        let intact = own.entry(owner).or_default();
        if is_reentered {
            *intact = Some(FxHashSet::default());
        }
        let is_running = inner.replace(owner).is_none();
        if !is_running {
            kept.extend(frame.kept_cells());
            intact.iter_mut().for_each(|cells| cells.extend(frame.kept_cells().map(|it| it.0)));
        }
        let locals = spot.locals(image).into_iter().map(|(name, address)| {
            let value = kept.get(&address).copied().unwrap_or(mass[address.index()]);
            let is_intact = intact.as_ref().is_none_or(|cells| cells.contains(&address));
            (name, address, is_intact.then_some(value))
        });
        FrameView { state: frame.state, point: spot.point, locals: locals.collect() }
    })
}

/// Whether the call at `point` is of a `state(…)`, by its number.
fn calls_inner_state(image: &Image, point: PointId) -> bool {
    let (tree, names) = (&image.kernel.tree, &image.kernel.names);
    let Node::Call(number) = tree[image.flow.code_map[point].node] else { return false };
    let callee = tree.number(number).and_then(|number| names.state(StateNumber(number)));
    callee.is_some_and(|callee| callee.owner != Owner::Do(callee.number))
}
