//! Where a run's calls and steps go: by state, by line and by stack. The counts are exact.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::names::{Line, Symbols};
use super::table::Align::{Left, Right};
use super::table::write_table;
use crate::fast::vm::Observation;
use crate::kernel::{Event, StateNumber};

// A program can recurse ten million deep, or call a new number each time. These bound the memory.
const MOST_STATES: usize = 1 << 20;
const MOST_STACKS: usize = 1 << 18;
const DEEPEST_STACK: u64 = 256;

#[derive(Clone, Copy, Default)]
struct Counts {
    calls: u64,
    steps: u64,
}

impl Counts {
    fn add(&mut self, other: Self) {
        self.calls += other.calls;
        self.steps += other.steps;
    }
}

/// What counts are charged to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Frame {
    /// The expression that yields the first state.
    Start,
    State(StateNumber),
    /// All that is beyond a limit.
    Others,
}

/// A stack that the run has had: its top frame, and the stack below that.
struct Stack {
    top: Frame,
    below: usize,
    depth: u64,
    steps: u64,
}

pub struct Profiler<'a> {
    symbols: &'a Symbols,
    /// By instruction, with an event of it to find its line by.
    instructions: Vec<(Counts, Option<Observation>)>,
    states: FxHashMap<Frame, Counts>,
    /// The first is the empty stack.
    stacks: Vec<Stack>,
    stack_above: FxHashMap<(usize, Frame), usize>,
    stack: usize,
}

impl<'a> Profiler<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        Self {
            symbols,
            instructions: Vec::new(),
            states: FxHashMap::default(),
            stacks: vec![Stack { top: Frame::Start, below: 0, depth: 0, steps: 0 }],
            stack_above: FxHashMap::default(),
            stack: 0,
        }
    }

    /// A call is a step of the state that it enters, and of the line that makes it.
    #[inline]
    pub fn see(&mut self, seen: &Observation) {
        let is_call = matches!(seen.event, Event::Call(_) | Event::Tail(_));
        let counts = Counts { calls: is_call.into(), steps: 1 };
        if self.instructions.len() <= seen.pc.index() {
            self.instructions.resize(seen.pc.index() + 1, Default::default());
        }
        let (of_instruction, example) = &mut self.instructions[seen.pc.index()];
        of_instruction.add(counts);
        example.get_or_insert(*seen);

        let frame = self.symbols.state_of(seen).map_or(Frame::Start, Frame::State);
        let has_room = self.states.len() < MOST_STATES || self.states.contains_key(&frame);
        self.states.entry(if has_room { frame } else { Frame::Others }).or_default().add(counts);

        if is_call {
            self.enter(frame, seen.depth);
        }
        self.stacks[self.stack].steps += 1;
        if let Event::Return(_) = seen.event {
            self.leave(seen.depth);
        }
    }

    /// Takes off the frame at `depth`, if there is one that is told apart.
    fn leave(&mut self, depth: u64) {
        if self.stacks[self.stack].depth == depth {
            self.stack = self.stacks[self.stack].below;
        }
    }

    fn enter(&mut self, frame: Frame, depth: u64) {
        let Stack { top, depth: known_depth, .. } = self.stacks[self.stack];
        if (top, known_depth) == (frame, depth) || top == Frame::Others && known_depth < depth {
            return;
        }
        self.leave(depth);
        let has_room = self.stacks.len() < MOST_STACKS && depth <= DEEPEST_STACK;
        let is_told_apart = has_room || self.stack_above.contains_key(&(self.stack, frame));
        let (below, top) = (self.stack, if is_told_apart { frame } else { Frame::Others });
        self.stack = *self.stack_above.entry((below, top)).or_insert_with(|| {
            self.stacks.push(Stack { top, below, depth, steps: 0 });
            self.stacks.len() - 1
        });
    }

    /// The tables, each with its `most_rows` busiest rows and one for all the others.
    pub fn write_report(&self, most_rows: usize, out: &mut dyn Write) -> io::Result<()> {
        let mut total = Counts::default();
        self.states.values().for_each(|&counts| total.add(counts));
        writeln!(out, "calls: {}\nsteps: {}", total.calls, total.steps)?;
        if total.steps == 0 {
            return Ok(());
        }
        let mut table = |titles: [&str; 2], rows: Vec<(Counts, [String; 2])>| {
            let row = |(Counts { calls, steps }, [what, more]): (Counts, [String; 2])| {
                let share = format!("{:.1}%", 100.0 * steps as f64 / total.steps as f64);
                [calls.to_string(), steps.to_string(), share, what, more]
            };
            let [what, more] = titles.map(|title| (title, Left));
            let columns = [("calls", Right), ("steps", Right), ("share", Right), what, more];
            writeln!(out)?;
            write_table(out, columns, &rows.into_iter().map(row).collect::<Vec<_>>())
        };

        let mut states: Vec<_> = self.states.iter().map(|(&it, &counts)| (counts, it)).collect();
        states.sort_unstable_by_key(|&(_, frame)| frame);
        table(["state", "where"], busiest(states, most_rows, |frame| self.describe(frame)))?;
        let describe = |line: Option<Line>| match line {
            Some(line) => [line.to_string(), line.quote()],
            None => ["(no line)".into(), String::new()],
        };
        table(["line", "source"], busiest(self.lines(), most_rows, describe))
    }

    fn describe(&self, frame: Frame) -> [String; 2] {
        let Frame::State(state) = frame else { return [self.frame_name(frame), String::new()] };
        let home = self.symbols.line(self.symbols.home(state));
        [self.symbols.state(state).to_string(), home.map(|it| it.to_string()).unwrap_or_default()]
    }

    fn lines(&self) -> Vec<(Counts, Option<Line<'a>>)> {
        let mut lines = BTreeMap::new();
        for (counts, example) in &self.instructions {
            let Some(seen) = example else { continue };
            let line = self.symbols.line(self.symbols.span_of(seen));
            lines
                .entry(line.map(|it| it.key()))
                .or_insert((Counts::default(), line))
                .0
                .add(*counts);
        }
        lines.into_values().collect()
    }

    /// A line for each stack: its frames from the outermost, with `;` between, and its own steps.
    pub fn write_folded(&self, out: &mut dyn Write) -> io::Result<()> {
        for stack in self.stacks.iter().filter(|stack| stack.steps > 0) {
            let stacks = std::iter::successors(Some(stack), |stack| {
                (stack.below != 0).then(|| &self.stacks[stack.below])
            });
            let mut names: Vec<_> = stacks.map(|stack| self.frame_name(stack.top)).collect();
            names.reverse();
            writeln!(out, "{} {}", names.join(";"), stack.steps)?;
        }
        Ok(())
    }

    /// It never ends in a number, which some flame graph tools would take for a second count.
    fn frame_name(&self, frame: Frame) -> String {
        match frame {
            Frame::Start => "(start)".into(),
            Frame::Others => "(others)".into(),
            Frame::State(state) => {
                format!("{} ({state})", self.symbols.state(state).name.unwrap_or("state"))
            }
        }
    }
}

fn busiest<T>(
    mut rows: Vec<(Counts, T)>,
    most: usize,
    describe: impl Fn(T) -> [String; 2],
) -> Vec<(Counts, [String; 2])> {
    rows.sort_by_key(|(counts, _)| Reverse(counts.steps));
    let rest = rows.split_off(most.min(rows.len()));
    let mut rows: Vec<_> = rows.into_iter().map(|(counts, it)| (counts, describe(it))).collect();
    if !rest.is_empty() {
        let mut sum = Counts::default();
        rest.iter().for_each(|(counts, _)| sum.add(*counts));
        rows.push((sum, [format!("({} more)", rest.len()), String::new()]));
    }
    rows
}
