//! From a line of source to the instructions at which a run stops for it.
//!
//! A line can make many steps, and a run should stop once for each visit to it. So it stops at
//! those steps of the line that can come first in a state, or directly after a step on another
//! line. The steps of a macro are on the macro's own line, and on the line that uses it too.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::error::Error;
use super::frames::owner_of;
use super::names::Code;
use crate::fast::flow::{Block, BlockId, Graph, Op, Point, PointId, Terminator};
use crate::fast::vm::{Image, Pc};
use crate::kernel::{Owner, Position};
use crate::source::{File, Span};

/// An error names no more of a program's files than this.
const MAX_FILES_NAMED: usize = 10;

/// Where a run stops for a line.
pub struct LineStops {
    /// The first code that makes a step on the line, or on a later one if the line makes none.
    pub code: Code,
    pub instructions: Vec<Pc>,
}

/// Where a run stops for `line` of the file called `file_name`, or of the main file if that is
/// empty.
pub fn stops_at_line(image: &Image, file_name: &str, line: usize) -> Result<LineStops, Error> {
    let file = find_file(image, file_name)?;
    let lines = file.text.lines().count();
    if !(1..=lines).contains(&line) {
        return Err(Error::NoSuchLine { file: file.name.clone(), line, lines });
    }
    let rest_of_file = offsets_of(file, line).start..offsets_of(file, lines).end;
    let step_spans = all_steps(image).map(|point| image.flow.code_map[point].span);
    let spans = step_spans.chain(image.kernel.macro_uses());
    let first = spans.filter(|span| rest_of_file.contains(&span.start)).min();
    let first = first.ok_or(Error::NoStepFromLine(line))?;

    let offsets = offsets_of(file, file.line_of(first));
    let is_on_line = |point| spans_of(image, point).any(|span| offsets.contains(&span.start));
    let mut points = FxHashSet::default();
    for graph in image.flow.plain_graphs() {
        add_first_steps(image, graph, is_on_line, &mut points);
    }
    let first_point = points.iter().min_by_key(|point| point.0);
    let node = first_point.map_or(image.kernel.root, |&point| image.flow.code_map[point].node);
    let code = Code(Position { node, span: first });
    Ok(LineStops { code, instructions: instructions_at(image, &points) })
}

/// The instructions that make a step on a later line than `from`, in the code of `owner`. A step
/// in a macro's body counts as one of the outermost line that uses it.
pub fn stops_after_line(image: &Image, from: PointId, owner: Owner) -> Vec<Pc> {
    let outermost = |point: PointId| {
        let Point { node, span, .. } = image.flow.code_map[point];
        let uses = image.kernel.macro_backtrace(Position { node, span });
        uses.last().map_or(span, |used| used.span)
    };
    let current = outermost(from);
    let Some(file) = image.sources.file_of(current) else { return Vec::new() };
    let later = offsets_of(file, file.line_of(current)).end..file.base + file.text.len() as u32;
    let points = all_steps(image).filter(|&id| {
        let point = image.flow.code_map[id];
        // A return is shown at the call that it goes back to, which is not a later line.
        point.node != image.kernel.root
            && owner_of(image, image.flow.state(point.state).number) == owner
            && later.contains(&outermost(id).start)
    });
    instructions_at(image, &points.collect())
}

/// The file whose name is `name`, or whose path ends as `name` does. The extension may be left out.
fn find_file<'a>(image: &'a Image, name: &str) -> Result<&'a File, Error> {
    let sources = &image.sources;
    let name = name.strip_prefix("./").unwrap_or(name);
    let is_meant = |file: &&File| {
        let paths = [&*file.name, file.name.trim_end_matches(".mass")];
        paths.iter().any(|path| path_ends_with(path, name) || path_ends_with(name, path))
    };
    let found = if name.is_empty() {
        sources.main_file()
    } else {
        let exact = sources.files().iter().find(|file| file.name == name);
        // The prelude is the least likely to be meant.
        exact.or_else(|| sources.program_files().chain(sources.files()).find(is_meant))
    };
    found.ok_or_else(|| {
        let known = sources.program_files().take(MAX_FILES_NAMED).map(|file| file.name.clone());
        Error::UnknownFile { name: name.into(), known: known.collect() }
    })
}

fn path_ends_with(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', '\\', ':']))
}

/// The offsets at which a span on `line` can start, its line end included.
fn offsets_of(file: &File, line: usize) -> Range<u32> {
    let Range { start, end } = file.line_range(line);
    file.base + start as u32..file.base + end as u32 + 1
}

/// Where the code at `point` is written, and then each use of a macro that it is inside, outwards.
fn spans_of(image: &Image, point: PointId) -> impl Iterator<Item = Span> {
    let point = image.flow.code_map[point];
    [point.span].into_iter().chain(image.kernel.macro_uses_around(point.node))
}

fn instructions_at(image: &Image, points: &FxHashSet<PointId>) -> Vec<Pc> {
    let origins = (0..).map(Pc).zip(&image.bytecode().origins);
    origins.filter(|(_, origin)| points.contains(&origin.point)).map(|(pc, _)| pc).collect()
}

/// Adds the steps on the line that can come first in `graph`, or directly after a step elsewhere.
fn add_first_steps(
    image: &Image,
    graph: &Graph,
    is_on_line: impl Fn(PointId) -> bool,
    first_steps: &mut FxHashSet<PointId>,
) {
    /// A block is visited once for each kind of step that can come before it.
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    struct Visit {
        block: BlockId,
        was_on_line: bool,
    }
    let mut visited = FxHashSet::default();
    let mut waiting = vec![Visit { block: BlockId::ENTRY, was_on_line: false }];
    while let Some(visit) = waiting.pop() {
        let is_new = visited.insert(visit);
        if !is_new {
            continue;
        }
        let mut was_on_line = visit.was_on_line;
        for point in steps_in(image, &graph[visit.block]) {
            let is_on_line = is_on_line(point);
            if is_on_line && !was_on_line {
                first_steps.insert(point);
            }
            was_on_line = is_on_line;
        }
        let targets = graph[visit.block].terminator.targets();
        waiting.extend(targets.iter().map(|&block| Visit { block, was_on_line }));
    }
}

/// Every point of plain code that makes a step.
fn all_steps(image: &Image) -> impl Iterator<Item = PointId> {
    let blocks = image.flow.plain_graphs().flat_map(|graph| &graph.blocks);
    blocks.flat_map(|block| steps_in(image, block))
}

/// The points in `block` that make a step, in order.
fn steps_in<'a>(image: &Image, block: &'a Block) -> impl Iterator<Item = PointId> + use<'a> {
    let mass_size = image.kernel.layout.total;
    let ops = block.ops.iter().filter(move |(op, _)| match *op {
        Op::Store { .. } | Op::RestoreCells { .. } | Op::Host { .. } => true,
        Op::Move { to, .. }
        | Op::Unary { to, .. }
        | Op::Binary { to, .. }
        | Op::Load { to, .. }
        | Op::Restore(to) => to.0 < mass_size,
        _ => false,
    });
    let transfer = match block.terminator {
        Terminator::Call { .. } | Terminator::Tail { .. } | Terminator::Return(_) => {
            Some(block.terminator_origin.point)
        }
        _ => None,
    };
    ops.map(|(_, origin)| origin.point).chain(transfer)
}
