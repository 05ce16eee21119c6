//! Lowers one state, from the entry of its graph to its tail calls.

use super::builder::{Builder, Copies, Tables};
use super::calls::{find_tail_calls, save_running_state};
use super::expression::Lowering;
use crate::fast::flow::code_map::StateId;
use crate::fast::flow::graph::Graph;
use crate::fast::flow::terminator::Terminator;
use crate::kernel::{Folder, StateNumber};

/// The plain graph of the state `id`, of whose `a` the `folder` knows what can be known. The graph
/// is empty if it would take the program over its limit.
pub fn lower_state<'k>(
    tables: Tables<'k>,
    id: StateId,
    number: Option<StateNumber>,
    folder: &mut Folder<'k>,
    copies: Option<&mut Copies>,
) -> Graph {
    let kernel = tables.kernel;
    let builder = Builder::new(tables, copies, id, kernel.end_of(number));
    let mut lowering = Lowering { kernel, folder, builder };
    if id == StateId::START {
        let halt = lowering.builder.final_block(Terminator::Halt);
        lowering.call(kernel.start, kernel.start, [halt, halt]);
    } else {
        let return_false = lowering.builder.final_block(Terminator::Return(false));
        let return_true = lowering.builder.final_block(Terminator::Return(true));
        lowering.condition(kernel.root, [return_false, return_true]);
    }
    let mut graph = lowering.builder.finish();
    if tables.code_map.is_too_large() {
        return Graph::default();
    }
    graph.put_in_order();
    graph.skip_empty_blocks();
    find_tail_calls(&mut graph);
    if id == StateId::GENERAL {
        save_running_state(&mut graph, tables.code_map, kernel.layout);
    }
    graph.put_in_order();
    graph.blocks.shrink_to_fit();
    for block in &mut graph.blocks {
        block.ops.shrink_to_fit();
    }
    graph
}
