//! Tarjan's search for the strongly connected components of a graph.

use crate::source::with_stack;

/// Two vertices are in the same component if each can be reached from the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Component(usize);

/// The component of each vertex, given the vertices that each has an edge to.
pub fn components(edges: &[Vec<usize>]) -> Vec<Component> {
    let mut search = Search {
        edges,
        status: vec![Status::Unseen; edges.len()],
        open: Vec::new(),
        components: vec![Component::default(); edges.len()],
    };
    for vertex in 0..edges.len() {
        search.lowest_reached(vertex);
    }
    search.components
}

#[derive(Clone, Copy)]
enum Status {
    Unseen,
    /// It is at this position in `Search::open`.
    Open(usize),
    /// Its component is known.
    Closed,
}

struct Search<'a> {
    edges: &'a [Vec<usize>],
    status: Vec<Status>,
    /// The vertices that have been seen and whose component is not yet known, as a stack.
    open: Vec<usize>,
    components: Vec<Component>,
}

impl Search<'_> {
    /// The lowest position in `open` that can be reached from `vertex`. If that is its own, it and
    /// all above it are a component.
    fn lowest_reached(&mut self, vertex: usize) -> usize {
        match self.status[vertex] {
            Status::Unseen => {}
            Status::Open(position) => return position,
            Status::Closed => return usize::MAX,
        }
        let position = self.open.len();
        self.status[vertex] = Status::Open(position);
        self.open.push(vertex);
        let mut lowest = position;
        for &next in &self.edges[vertex] {
            lowest = lowest.min(with_stack(|| self.lowest_reached(next)));
        }
        if lowest == position {
            for member in self.open.drain(position..) {
                self.status[member] = Status::Closed;
                self.components[member] = Component(vertex);
            }
        }
        lowest
    }
}
