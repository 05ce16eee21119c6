//! Where a breakpoint on a line of source stops: at the first step of each visit to that line.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::fast::flow::{Block, BlockId, Graph, Op, PointId, Terminator};
use crate::fast::vm::{Image, Pc};
use crate::source::{File, Span};

/// The file that `name` is, or ends. Without a name, the main file.
pub fn find_file<'a>(image: &'a Image, name: &str) -> Result<&'a File, String> {
    let files = image.sources.files();
    let name = name.strip_prefix("./").unwrap_or(name);
    let is_meant = |file: &&File| {
        let whole = [&*file.name, file.name.trim_end_matches(".mass")];
        let ends = |path: &str, end: &str| {
            path.strip_suffix(end)
                .is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', '\\', ':']))
        };
        name.is_empty() || whole.iter().any(|path| ends(path, name) || ends(name, path))
    };
    // The prelude comes first, and is the least likely.
    let exact = files.iter().find(|file| file.name == name);
    exact.or_else(|| image.sources.program_files().chain(files).find(is_meant)).ok_or_else(|| {
        let known: Vec<_> =
            image.sources.program_files().take(10).map(|file| &*file.name).collect();
        format!("the program has no file '{name}'; it has {}", known.join(", "))
    })
}

/// The first line from `line` on that makes a step, and the instructions that begin a visit to it.
pub fn entries(image: &Image, file: &File, line: usize) -> Result<(Span, Vec<Pc>), String> {
    let lines = file.text.lines().count();
    if !(1..=lines).contains(&line) {
        return Err(format!("there is no line {line}: {} has {lines}", file.name));
    }
    let offsets = |line| {
        let Range { start, end } = file.line_range(line);
        file.base + start as u32..file.base + end as u32 + 1
    };
    let graphs = || image.flow.states.iter().map(|state| &state.plain);
    let span = |point: PointId| image.flow.code_map[point].span;
    let rest = offsets(line).start..offsets(lines).end;
    let all = graphs().flat_map(|graph| &graph.blocks).flat_map(|block| steps(image, block));
    let all = all.map(span).chain(image.kernel.macro_uses());
    let first = all.filter(|span| rest.contains(&span.start)).min();
    let first = first.ok_or_else(|| format!("nothing makes a step from line {line} on"))?;

    // The steps of a macro are on the line that uses it too.
    let offsets = offsets(file.line_of(first));
    let is_on_line = |point: PointId| {
        let mut uses = image.kernel.macro_uses_around(image.flow.code_map[point].node);
        offsets.contains(&span(point).start) || uses.any(|used| offsets.contains(&used.start))
    };
    let mut points = FxHashSet::default();
    graphs().for_each(|graph| add_entries(image, graph, is_on_line, &mut points));
    let places = (0..).map(Pc).zip(&image.bytecode.origins);
    Ok((first, places.filter(|it| points.contains(&it.1.point)).map(|it| it.0).collect()))
}

/// Adds the steps on the line that can come first in `graph`, or after a step elsewhere.
fn add_entries(
    image: &Image,
    graph: &Graph,
    is_on_line: impl Fn(PointId) -> bool,
    entries: &mut FxHashSet<PointId>,
) {
    let mut visited = FxHashSet::default();
    let mut waiting = vec![(BlockId::ENTRY, false)];
    while let Some((block, mut was_on_line)) = waiting.pop() {
        if !visited.insert((block, was_on_line)) {
            continue;
        }
        for point in steps(image, &graph[block]) {
            if !std::mem::replace(&mut was_on_line, is_on_line(point)) && was_on_line {
                entries.insert(point);
            }
        }
        waiting.extend(graph[block].terminator.targets().iter().map(|&next| (next, was_on_line)));
    }
}

/// The points in `block` at which there is an event.
fn steps<'a>(image: &Image, block: &'a Block) -> impl Iterator<Item = PointId> + use<'a> {
    let total = image.flow.layout.total;
    let ops = block.ops.iter().filter(move |(op, _)| match *op {
        Op::Store { .. } | Op::RestoreCells { .. } | Op::Host { .. } => true,
        Op::Move { to, .. } | Op::Unary { to, .. } | Op::Binary { to, .. } => to.0 < total,
        Op::Load { to, .. } | Op::Restore(to) => to.0 < total,
        _ => false,
    });
    let exits = matches!(
        block.terminator,
        Terminator::Call { .. } | Terminator::Tail { .. } | Terminator::Return(_)
    );
    ops.map(|op| op.1.point).chain(exits.then_some(block.terminator_origin.point))
}
