//! From addresses, state numbers and events back to what the source called them.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Program;
use crate::fast::flow::{Point, StateId};
use crate::fast::vm::{Image, Observation, Pc};
use crate::kernel::{Address, Event, OptionKind, Owner, StateNumber, compared_with_state};
use crate::source::{File, Span, printable};

/// Of a longer source line, only a part is quoted.
const LONGEST_QUOTE: usize = 100;

/// A program's names, indexed for look-up at every step.
pub struct Symbols {
    pub image: Arc<Image>,
    /// In the order of their addresses.
    pub regions: Vec<Region>,
    /// Each address at which the name changes, with the region that gives it from there on.
    borders: Vec<(u32, Option<usize>)>,
    /// Where each state is written: its `do`, its `state(…)`, or the first test of `a` for it.
    homes: FxHashMap<StateNumber, Span>,
    /// By file: the last part of its path, if no other file has the same.
    short_names: Vec<String>,
}

/// Cells that one declaration made.
pub struct Region {
    pub name: Option<String>,
    pub kind: RegionKind,
    pub address: Address,
    /// `None` for a single cell.
    pub length: Option<u32>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RegionKind {
    /// A cell, an array or a string, by its index in the kernel's data.
    Data(usize),
    /// By its index in the kernel's options.
    Option(usize),
    Local(Owner),
}

impl Region {
    pub fn cells(&self) -> Range<u32> {
        self.address.0..self.address.0 + self.length.unwrap_or(1)
    }
}

/// Shows as `hole` or `board[3]`.
#[derive(Clone, Copy)]
pub struct CellName<'a> {
    pub name: &'a str,
    pub index: Option<u32>,
}

/// Shows as `13` or `13 (draw)`.
#[derive(Clone, Copy)]
pub struct StateLabel<'a> {
    pub number: StateNumber,
    pub name: Option<&'a str>,
}

/// A line of source. It shows as `anon.mass:12`.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub file: &'a File,
    /// The file's place in the source map.
    pub file_index: usize,
    /// From 1.
    pub number: usize,
    short_name: &'a str,
    span: Span,
}

impl Symbols {
    pub fn new(program: &Program) -> Self {
        let image = program.image.clone();
        let regions = regions(&image);
        let (borders, homes) = (borders(&regions), homes(&image));
        Self { short_names: short_names(image.sources.files()), image, regions, borders, homes }
    }

    /// The name of a cell. Where declarations overlap, the smallest gives it.
    pub fn cell(&self, address: Address) -> Option<CellName<'_>> {
        let after = self.borders.partition_point(|&(from, _)| from <= address.0);
        let region = &self.regions[self.borders[..after].last()?.1?];
        let index = region.length.map(|_| address.0 - region.address.0);
        Some(CellName { name: region.name.as_deref()?, index })
    }

    /// The cells that `hole`, `board`, `board[3]` or `15` means. Many locals can have one name.
    pub fn find_cells(&self, text: &str) -> Result<Vec<Range<u32>>, String> {
        let total = self.image.flow.layout.total;
        if let Ok(address) = text.parse::<i128>() {
            let cell = u32::try_from(address).ok().filter(|&address| address < total);
            let cell = cell.ok_or(format!("there is no cell {address}: the MASS has {total}"))?;
            return Ok(std::iter::once(cell..cell + 1).collect());
        }
        let element = text.strip_suffix(']').and_then(|rest| rest.split_once('['));
        let name = element.map_or(text, |(name, _)| name);
        let mut named = self.regions.iter().filter(|region| region.name.as_deref() == Some(name));
        let Some(first) = named.clone().next() else {
            let known = self.regions.iter().filter_map(|region| region.name.as_deref());
            return Err(unknown("cell", name, known));
        };
        let Some((_, index)) = element else { return Ok(named.map(Region::cells).collect()) };
        let array = named.find(|region| region.length.is_some()).unwrap_or(first);
        let length = array.length.ok_or(format!("'{name}' is not an array"))?;
        let index = index.trim().parse::<u32>().ok().filter(|&index| index < length);
        let index = index.ok_or(format!("an index of '{name}' is a number below {length}"))?;
        Ok(std::iter::once(array.address.0 + index..array.address.0 + index + 1).collect())
    }

    pub fn state(&self, number: StateNumber) -> StateLabel<'_> {
        let name = self.image.kernel.names.state(number).and_then(|state| state.name.as_deref());
        StateLabel { number, name }
    }

    /// The states that `13`, `draw` or `for in draw` means. Many loops can have one name.
    pub fn find_states(&self, text: &str) -> Result<Vec<StateNumber>, String> {
        let names = &self.image.kernel.names;
        if let Ok(number) = text.parse().map(StateNumber) {
            let exists = names.has_main || names.state(number).is_some();
            return exists.then(|| vec![number]).ok_or(format!("there is no state {number}"));
        }
        let named = names.states.iter().filter(|state| state.name.as_deref() == Some(text));
        let numbers: Vec<_> = named.map(|state| state.number).collect();
        if numbers.is_empty() {
            let known = names.states.iter().filter_map(|state| state.name.as_deref());
            return Err(unknown("state", text, known));
        }
        Ok(numbers)
    }

    /// A state, and those that are written inside it.
    pub fn states_inside(&self, outer: StateNumber) -> impl Iterator<Item = StateNumber> {
        let (home, states) = (self.home(outer), &self.image.kernel.names.states);
        let inner = states.iter().filter(move |state| {
            state.owner == Owner::Do(outer)
                || home.start <= state.span.start && state.span.end <= home.end
        });
        inner.map(|state| state.number).chain([outer])
    }

    /// Where a state is written, if anywhere.
    pub fn home(&self, state: StateNumber) -> Span {
        self.homes.get(&state).copied().unwrap_or(Span::NOWHERE)
    }

    pub fn point(&self, pc: Pc) -> &Point {
        &self.image.flow.code_map[self.image.bytecode.origins[pc.index()].point]
    }

    /// The state that an event happened in; for a call, the callee. `start` is in none.
    #[inline]
    pub fn state_of(&self, seen: &Observation) -> Option<StateNumber> {
        if let Event::Call(callee) | Event::Tail(callee) = seen.event {
            return Some(callee);
        }
        match self.point(seen.pc).state {
            StateId::GENERAL => Some(seen.general_state),
            state => self.image.flow.state(state).number,
        }
    }

    /// The expression that caused an event. For a first call that no one wrote, the callee.
    pub fn span_of(&self, seen: &Observation) -> Span {
        match (self.point(seen.pc).span, seen.event) {
            (Span::NOWHERE, Event::Call(callee)) => self.home(callee),
            (span, _) => span,
        }
    }

    /// The line on which `span` starts.
    pub fn line(&self, span: Span) -> Option<Line<'_>> {
        let files = self.image.sources.files();
        let file_index = files.partition_point(|file| file.base <= span.start).checked_sub(1)?;
        let (file, short_name) = (&files[file_index], &*self.short_names[file_index]);
        Some(Line { file, file_index, number: file.line_of(span), short_name, span })
    }
}

impl Line<'_> {
    /// Tells lines apart, and puts them in order.
    pub fn key(&self) -> (usize, usize) {
        (self.file_index, self.number)
    }

    /// Its text, safe to show. Of a long line, that is a part, from the expression on.
    pub fn quote(&self) -> String {
        let (text, line) = (&self.file.text, self.file.line_range(self.number));
        let from = match line.len() > 2 * LONGEST_QUOTE {
            true => text.floor_char_boundary(self.file.range(self.span).start),
            false => line.start,
        };
        let rest = text[from..line.end].trim();
        let part = &rest[..rest.floor_char_boundary(LONGEST_QUOTE)];
        let dots = |is_cut| if is_cut { "..." } else { "" };
        let (before, after) = (dots(from > line.start), dots(part.len() < rest.len()));
        format!("{before}{}{after}", printable(&part.replace('\t', " ")))
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.short_name, self.number)
    }
}

impl fmt::Display for CellName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)?;
        self.index.map_or(Ok(()), |index| write!(out, "[{index}]"))
    }
}

impl fmt::Display for StateLabel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.number)?;
        self.name.map_or(Ok(()), |name| write!(out, " ({name})"))
    }
}

fn regions(image: &Image) -> Vec<Region> {
    let kernel = &image.kernel;
    let data = kernel.data.iter().enumerate().map(|(index, data)| Region {
        name: data.name.clone(),
        kind: RegionKind::Data(index),
        address: data.address,
        length: data.length,
        span: data.span,
    });
    let options = kernel.options.iter().enumerate().map(|(index, option)| Region {
        name: Some(option.name.clone()),
        kind: RegionKind::Option(index),
        address: option.address,
        length: match option.kind {
            OptionKind::Text { capacity, .. } => Some(capacity),
            _ => None,
        },
        span: option.span,
    });
    let locals = kernel.names.locals.iter().map(|local| Region {
        name: local.name.clone(),
        kind: RegionKind::Local(local.owner),
        address: local.address,
        length: None,
        span: local.scope,
    });
    let mut regions: Vec<_> = data.chain(options).chain(locals).collect();
    regions.sort_by_key(|region| (region.address, std::cmp::Reverse(region.length)));
    regions
}

/// Sweeps the MASS, with the set of regions that are open.
fn borders(regions: &[Region]) -> Vec<(u32, Option<usize>)> {
    let ends = |(index, region): (usize, &Region)| {
        [(region.cells().start, index), (region.cells().end, index)]
    };
    let mut ends: Vec<_> = regions.iter().enumerate().flat_map(ends).collect();
    ends.sort_unstable();
    let mut open = BTreeSet::new();
    let border = |(address, index): (u32, usize)| {
        let region = (regions[index].length, index);
        if !open.remove(&region) {
            open.insert(region);
        }
        (address, open.first().map(|&(_, smallest)| smallest))
    };
    ends.into_iter().map(border).collect()
}

fn homes(image: &Image) -> FxHashMap<StateNumber, Span> {
    let (tree, states) = (&image.kernel.tree, &image.kernel.names.states);
    let mut homes: FxHashMap<_, _> = states.iter().map(|it| (it.number, it.span)).collect();
    for id in tree.ids() {
        if let Some((number, _)) = compared_with_state(tree, id) {
            homes.entry(number).or_insert(tree.span(id));
        }
    }
    homes
}

fn short_names(files: &[File]) -> Vec<String> {
    fn last_part(file: &File) -> &str {
        file.name.rsplit(['/', '\\', ':']).next().unwrap_or_default()
    }
    let mut uses = FxHashMap::<_, usize>::default();
    files.iter().for_each(|file| *uses.entry(last_part(file)).or_default() += 1);
    let name = |file| if uses[last_part(file)] == 1 { last_part(file) } else { &file.name };
    files.iter().map(name).map(printable).collect()
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let likely = known.map(|known| (strsim::jaro(name, known), known)).filter(|it| it.0 > 0.8);
    let hint = likely.max_by(|x, y| x.0.total_cmp(&y.0));
    let hint = hint.map(|(_, known)| format!("; did you mean '{known}'?")).unwrap_or_default();
    format!("no {what} is named '{name}'{hint}")
}
