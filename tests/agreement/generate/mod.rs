//! Random programs as text, aimed at what an optimiser gets wrong.
//!
//! Most run long: an index fits its array, a divisor is not zero and recursion draws on a budget,
//! except where a program's `risk` lets one be just wrong.

mod bounded;
mod choices;
mod cycles;
mod host_calls;
mod kernel;
mod loops;
mod notation;
mod pure;
mod statement;
mod value;

pub use bounded::COMPARISONS;
pub use kernel::kernel_program;
pub use notation::notation_program;
pub use value::ARITHMETIC;

use crate::dice::Dice;
use crate::kernel::World;

/// The cells that every program declares with `memory`, and that a masked address reaches.
const MEMORY: i64 = 64;
const LENGTHS: [i64; 10] = [1, 2, 3, 4, 5, 8, 8, 13, 16, 17];

/// A program, and what it is to run in.
pub struct Case {
    pub source: String,
    pub world: World,
}

/// Both ends are included.
type Bounds = (i64, i64);

#[derive(Clone)]
struct Variable {
    name: String,
    /// Those of a loop's counter.
    bounds: Option<Bounds>,
}

#[derive(Clone)]
struct Array {
    /// In the kernel, its address.
    name: String,
    length: i64,
}

#[derive(Clone)]
struct State {
    number: i64,
    /// The count of parameters, if it has a name to be called by.
    parameters: Option<usize>,
}

struct Generator<'a> {
    dice: &'a mut Dice,
    world: World,
    is_kernel: bool,
    /// Whether each state ends by calling the next, and the last the first.
    is_ring: bool,
    /// The chance, in a thousand, that something is left free to fault.
    risk: usize,
    /// Without host calls, more of a program can be optimised.
    uses_host: bool,
    /// Roughly, the nodes that the current state may still have.
    room: usize,
    variables: Vec<Variable>,
    arrays: Vec<Array>,
    /// Expressions to write again.
    recent: Vec<String>,
    states: Vec<State>,
    /// A call of an earlier state than this one may recurse, so it must draw on the budget.
    first_callee: usize,
    /// The cells in which results are gathered, recursion is counted and random bits are made.
    sum: String,
    budget: String,
    noise: String,
    names_made: usize,
    loop_depth: usize,
}

impl<'a> Generator<'a> {
    fn new(dice: &'a mut Dice, is_kernel: bool, [sum, budget, noise]: [String; 3]) -> Self {
        Self {
            world: host_calls::world(dice),
            is_kernel,
            is_ring: dice.percent(15),
            risk: dice.pick(&[0, 0, 0, 10, 30, 100]),
            uses_host: dice.percent(60),
            dice,
            room: 0,
            variables: Vec::new(),
            arrays: Vec::new(),
            recent: Vec::new(),
            states: Vec::new(),
            first_callee: 0,
            sum,
            budget,
            noise,
            names_made: 0,
            loop_depth: 0,
        }
    }

    /// How many calls that may recurse a round can make.
    fn budget_for_round(&mut self) -> i64 {
        self.dice.pick(if self.is_ring { &[6, 20, 200] } else { &[2, 6, 20] })
    }

    fn risks(&mut self) -> bool {
        self.dice.below(1000) < self.risk
    }

    fn fresh_name(&mut self, stem: &str) -> String {
        self.names_made += 1;
        format!("{stem}{}", self.names_made)
    }

    fn declare(&mut self, name: &str, bounds: Option<Bounds>) {
        self.variables.push(Variable { name: name.into(), bounds });
    }

    /// Forgets afterwards the locals that `generate` declares.
    fn scoped(&mut self, generate: impl FnOnce(&mut Self) -> String) -> String {
        let (variables, recent) = (self.variables.len(), self.recent.len());
        let text = generate(self);
        self.variables.truncate(variables);
        self.recent.truncate(recent);
        text
    }

    /// State numbers: dense or sparse, and sometimes extreme.
    fn state_numbers(&mut self, count: i64) -> Vec<i64> {
        let first = self.dice.pick(&[2, 2, 10, 10, 200, -9, 1 << 32, i64::MAX - 900, i64::MIN]);
        let step = if first < 0 { 1 } else { self.dice.pick(&[1, 1, 1, 2, 37]) };
        (0..count).map(|n| first + n * step).collect()
    }

    fn set(&self, place: &str, value: &str) -> String {
        match place.strip_prefix("R(").and_then(|rest| rest.strip_suffix(')')) {
            Some(address) if self.is_kernel => format!("W({address}, {value})"),
            _ => format!("({place} = {value})"),
        }
    }

    /// Makes `value` count, whatever is overwritten later.
    fn gather(&self, value: &str) -> String {
        self.set(&self.sum, &format!("{} * 31 + {value}", self.sum))
    }

    fn stir(&self) -> String {
        let noise = &self.noise;
        self.set(noise, &format!("({noise} ^ {noise} >>> 29) * 0x5851f42d4c957f2d + 11"))
    }
}

/// A negative number is written both ways: with a sign it is an operator's result.
pub fn literal(number: i64) -> String {
    if (-1000..0).contains(&number) || number == i64::MIN + 1 {
        format!("({number})")
    } else if (0..1 << 16).contains(&number) {
        number.to_string()
    } else {
        format!("{number:#x}")
    }
}
