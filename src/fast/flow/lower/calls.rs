//! What happens to a state's calls once its whole graph is there.

use crate::fast::flow::code_map::{CodeMap, HeldContent, Origin};
use crate::fast::flow::graph::{Block, Graph};
use crate::fast::flow::op::Op;
use crate::fast::flow::slot::{Slot, Value};
use crate::fast::flow::terminator::Terminator;
use crate::kernel::Layout;

/// Turns each call that is followed only by a return into a tail call. These must be the calls that
/// `kernel/tail_calls.rs` names, so lowering may neither save nor add an operation without a
/// change there.
pub fn find_tail_calls(graph: &mut Graph) {
    for id in graph.ids() {
        let Terminator::Call { callee, then, .. } = graph[id].terminator else { continue };
        let forced = match then.map(|next| returned_at_once(&graph[next])) {
            [Some(false), Some(true)] => None,
            [Some(one), Some(other)] if one == other => Some(one),
            _ => continue,
        };
        graph[id].terminator = Terminator::Tail { callee, forced };
    }
}

/// The truth that `block` returns, if that is all that it does.
fn returned_at_once(block: &Block) -> Option<bool> {
    match block.terminator {
        Terminator::Return(truth) if block.ops.is_empty() => Some(truth),
        _ => None,
    }
}

/// Saves `a` on the stack around each call of the general copy. There `a` is in a register, which
/// the callee may set to another number.
pub fn save_running_state(graph: &mut Graph, code_map: &CodeMap, layout: Layout) {
    let register = Slot::running_state(layout);
    for id in graph.ids() {
        let Terminator::Call { callee, then, .. } = graph[id].terminator else { continue };
        let without_a = graph[id].terminator_origin;
        let mut saved = code_map[without_a.point];
        saved.held = code_map.hold(saved.held, HeldContent::RunningState, 1);
        let at_call = Origin { point: code_map.add_point(saved), inlined_in: None };
        let with_a = Origin { point: code_map.add_point(saved), inlined_in: None };

        let then = then.map(|next| {
            graph.add(Block {
                ops: vec![(Op::Restore(register), with_a)],
                terminator: Terminator::Jump(next),
                terminator_origin: without_a,
            })
        });
        graph[id].ops.push((Op::Save(Value::Slot(register)), without_a));
        let site = code_map.add_plain_site(at_call.point);
        graph[id].terminator = Terminator::Call { callee, site, then };
        graph[id].terminator_origin = at_call;
    }
}
