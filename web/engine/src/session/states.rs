//! The graph of states.

use std::collections::BTreeSet;

use mass::debug::Vertex;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::to_js;
use crate::offsets::Place;

#[derive(Serialize)]
struct StateGraph<'a> {
    nodes: Vec<StateNode<'a>>,
    edges: Vec<StateEdge>,
}

#[derive(Serialize)]
struct StateNode<'a> {
    id: String,
    name: Option<&'a str>,
    owner: Option<String>,
    place: Option<Place>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StateEdge {
    from: String,
    to: String,
    is_tail: bool,
}

#[wasm_bindgen]
impl Session {
    pub fn states(&self) -> JsValue {
        let mut vertices = BTreeSet::new();
        let mut edges = Vec::new();
        for caller in self.debugger.symbols().callers() {
            vertices.insert(caller.vertex);
            for call in caller.calls {
                vertices.insert(call.callee);
                let (from, to) = (caller.vertex.to_string(), call.callee.to_string());
                edges.push(StateEdge { from, to, is_tail: call.is_tail });
            }
        }
        let nodes = vertices.into_iter().map(|vertex| self.node(vertex)).collect();
        to_js(&StateGraph { nodes, edges })
    }
}

impl Session {
    fn node(&self, vertex: Vertex) -> StateNode<'_> {
        let id = vertex.to_string();
        let Vertex::State(state) = vertex else {
            return StateNode { id, name: None, owner: None, place: None };
        };
        let symbols = self.debugger.symbols();
        StateNode {
            id,
            name: symbols.state(state).name,
            owner: symbols.owner(state).map(|owner| owner.to_string()),
            place: self.place(symbols.definition(state)),
        }
    }
}
