//! The kernel, taken literally: every call of `f` walks the whole expression, on the native stack.
//! It knows no states, no tail calls and no folding, and shares no code with the machine.

mod format;
mod parse;
mod random;
mod world;

use parse::{Expression, Kernel};
use world::Answers;
pub use world::World;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Call(i64),
    Write { address: usize, old: i64, new: i64 },
    Host { name: String, value: i64 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i64),
    Refused(Vec<u8>),
    Trapped(Vec<u8>),
    BadAddress(i64),
    BadIndex {
        index: i64,
        length: i64,
    },
    /// `%s` was given this address, and found no 0 cell from there on.
    BadString(i64),
    BadRandom(i64),
    DivisionByZero,
    OutOfFuel,
}

/// All that a run did.
pub struct Run {
    pub first_mass: Vec<i64>,
    pub events: Vec<Event>,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub ending: Ending,
}

/// Runs the text of an expansion. The thread needs stack for `fuel` nested calls.
pub fn run(expansion: &str, world: &World, fuel: u64) -> Run {
    let kernel = parse::parse(expansion, &world.options);
    let mut evaluator = Evaluator {
        kernel: &kernel,
        mass: kernel.mass.clone(),
        answers: Answers::new(world),
        fuel,
        events: Vec::new(),
        output: Vec::new(),
        errors: Vec::new(),
    };
    let result = evaluator.evaluate(&kernel.start, 0).and_then(|start| evaluator.call(start));
    let Evaluator { events, output, errors, .. } = evaluator;
    let ending = result.err().unwrap_or(Ending::Exited(0));
    Run { first_mass: kernel.mass, events, output, errors, ending }
}

/// A binary operator that evaluates both sides.
pub fn operate(operator: &str, x: i64, y: i64) -> Result<i64, Ending> {
    let count = y.rem_euclid(64);
    Ok(match operator {
        "/" | "%" if y == 0 => return Err(Ending::DivisionByZero),
        "*" => x.wrapping_mul(y),
        "/" => x.wrapping_div(y),
        "%" => x.wrapping_rem(y),
        "+" => x.wrapping_add(y),
        "-" => x.wrapping_sub(y),
        "<<" => x << count,
        ">>" => x >> count,
        ">>>" => (x as u64 >> count) as i64,
        "<" => (x < y).into(),
        "<=" => (x <= y).into(),
        ">" => (x > y).into(),
        ">=" => (x >= y).into(),
        "==" => (x == y).into(),
        "!=" => (x != y).into(),
        "&" => x & y,
        "^" => x ^ y,
        "|" => x | y,
        _ => panic!("`{operator}` is no operator"),
    })
}

pub fn within(index: i64, length: i64) -> Result<i64, Ending> {
    if (0..length).contains(&index) { Ok(index) } else { Err(Ending::BadIndex { index, length }) }
}

struct Evaluator<'a> {
    kernel: &'a Kernel,
    mass: Vec<i64>,
    answers: Answers<'a>,
    fuel: u64,
    events: Vec<Event>,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Evaluator<'_> {
    fn call(&mut self, a: i64) -> Result<i64, Ending> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Ending::OutOfFuel)?;
        self.events.push(Event::Call(a));
        Ok((self.evaluate(&self.kernel.main, a)? != 0).into())
    }

    fn evaluate(&mut self, expression: &Expression, a: i64) -> Result<i64, Ending> {
        match expression {
            Expression::Number(number) => Ok(*number),
            Expression::State => Ok(a),
            Expression::Text(_) => panic!("a string is not a value"),
            Expression::Apply(name, arguments) => self.apply(name, arguments, a),
            Expression::Chain(first, links) => {
                let mut value = self.evaluate(first, a)?;
                for (operator, right) in links {
                    value = match *operator {
                        "&&" => (value != 0 && self.evaluate(right, a)? != 0).into(),
                        "||" => (value != 0 || self.evaluate(right, a)? != 0).into(),
                        _ => operate(operator, value, self.evaluate(right, a)?)?,
                    };
                }
                Ok(value)
            }
        }
    }

    fn apply(&mut self, name: &str, arguments: &[Expression], a: i64) -> Result<i64, Ending> {
        if let ("keep", [Expression::Number(from), Expression::Number(count), body]) =
            (name, arguments)
        {
            return self.keep(*from as usize, *count as usize, body, a);
        }
        let (format, arguments) = match arguments {
            [Expression::Text(format), rest @ ..] => (&format[..], rest),
            _ => (&[][..], arguments),
        };
        // Nearly every node has one or two arguments, which need no allocation.
        let values: &[i64] = match arguments {
            [x] => &[self.evaluate(x, a)?],
            [x, y] => &[self.evaluate(x, a)?, self.evaluate(y, a)?],
            _ => &arguments.iter().map(|x| self.evaluate(x, a)).collect::<Result<Vec<_>, _>>()?,
        };
        let is_number = matches!(arguments, [Expression::Number(_), ..]);
        Ok(match (name, values) {
            ("f", &[state]) => self.call(state)?,
            ("R", &[address]) => self.mass[self.reach(address, is_number)?],
            ("W", &[address, value]) => {
                self.write(self.reach(address, is_number)?, value);
                0
            }
            ("within", &[index, length]) => within(index, length)?,
            ("!", &[x]) => (x == 0).into(),
            ("~", &[x]) => !x,
            ("-", &[x]) => x.wrapping_neg(),
            ("popcount", &[x]) => x.count_ones().into(),
            ("ctz", &[x]) => x.trailing_zeros().into(),
            ("clz", &[x]) => x.leading_zeros().into(),
            _ => self.host_call(name, format, values)?,
        })
    }

    fn keep(
        &mut self,
        from: usize,
        count: usize,
        body: &Expression,
        a: i64,
    ) -> Result<i64, Ending> {
        let saved = self.mass[from..][..count].to_vec();
        let value = self.evaluate(body, a)?;
        // They come off a stack, so the last is first.
        for (offset, old) in saved.into_iter().enumerate().rev() {
            self.write(from + offset, old);
        }
        Ok(value)
    }

    /// Only an address written as a number reaches the private range.
    fn reach(&self, address: i64, is_number: bool) -> Result<usize, Ending> {
        let end = if is_number { self.mass.len() } else { self.kernel.public };
        usize::try_from(address).ok().filter(|&cell| cell < end).ok_or(Ending::BadAddress(address))
    }

    fn write(&mut self, address: usize, new: i64) {
        let old = std::mem::replace(&mut self.mass[address], new);
        self.events.push(Event::Write { address, old, new });
    }

    fn string(&self, address: i64) -> Result<Vec<u8>, Ending> {
        let mut text = Vec::new();
        loop {
            let cell = self.reach(address + text.len() as i64, false);
            match self.mass[cell.or(Err(Ending::BadString(address)))?] {
                0 => return Ok(text),
                cell => text.push(cell as u8),
            }
        }
    }

    #[inline(never)]
    fn host_call(&mut self, name: &str, format: &[u8], values: &[i64]) -> Result<i64, Ending> {
        let text = format::fill(format, values, |address| self.string(address))?;
        let (mut value, mut ending) = (0, None);
        match (name, values) {
            ("print", _) => self.output.extend(text),
            ("eprint", _) => self.errors.extend(text),
            ("put", &[byte]) => self.output.push(byte as u8),
            ("exit", &[status]) => ending = Some(Ending::Exited(status)),
            ("fail", _) => ending = Some(Ending::Refused(text)),
            ("trap", _) => ending = Some(Ending::Trapped(text)),
            _ => value = self.answers.answer(name, values)?,
        }
        self.events.push(Event::Host { name: name.into(), value });
        ending.map_or(Ok(value), Err)
    }
}
