//! Random trees, aimed at what an expander gets wrong: locals across calls, and names that clash.

use super::tree::Expression::{self, *};
use super::tree::{self, ARRAYS, Function, MEMORY, Macro, Module, Statement};
use crate::dice::Dice;
use crate::generate::{ARITHMETIC, COMPARISONS};

/// Few, so that they hide each other, cells, and the locals of macros, the prelude's among them.
const LOCALS: [tree::Name; 8] = ["x", "y", "i", "n", "p", "first", "end", "taken"];
/// A macro's first parameter stands for a place.
const MACRO_PARAMETERS: [tree::Name; 3] = ["place", "one", "other"];
const CELLS: [tree::Name; 3] = ["g", "x", "y"];

#[derive(Clone, Copy)]
struct Signature {
    parameters: usize,
    has_result: bool,
    /// Whether it draws on the budget. If so anyone may call it, if not only earlier functions.
    is_bounded: bool,
}

struct Generator<'a> {
    dice: &'a mut Dice,
    signatures: Vec<Signature>,
    macros: Vec<Macro>,
    /// The function being written; for a macro, one past the last.
    current: usize,
    /// What may be read and assigned.
    names: Vec<tree::Name>,
    /// A macro's other parameters.
    arguments: &'static [tree::Name],
    /// Roughly, the nodes that the current item may still have.
    room: usize,
    may_fault: bool,
}

pub fn module(dice: &mut Dice) -> Module {
    let mut signatures = vec![Signature { parameters: 0, has_result: false, is_bounded: false }];
    for _ in 0..dice.between(1, 4) {
        let is_plain = dice.percent(25);
        signatures.push(Signature {
            parameters: if is_plain { 0 } else { dice.below(4) },
            has_result: !is_plain && dice.percent(70),
            is_bounded: dice.percent(70),
        });
    }
    let first_values = (0..MEMORY).map(|_| dice.number()).collect();
    let (current, may_fault) = (signatures.len(), dice.percent(20));
    let mut generator = Generator {
        dice,
        signatures,
        macros: Vec::new(),
        current,
        names: Vec::new(),
        arguments: &[],
        room: 0,
        may_fault,
    };
    (0..generator.dice.below(4)).for_each(|_| generator.define_macro());
    generator.arguments = &[];
    let functions = (0..current).map(|n| generator.function(n)).collect();
    Module { first_values, functions, macros: generator.macros }
}

fn binary(x: Expression, operator: &'static str, y: Expression) -> Expression {
    Binary(x.into(), operator, y.into())
}

fn assign(name: tree::Name, operator: &'static str, value: Expression) -> Expression {
    Assign(Name(name).into(), operator, value.into())
}

/// Makes `value` count, whatever is overwritten later.
fn gather(value: Expression) -> Expression {
    assign("sum", "", binary(value, "+", binary(Name("sum"), "*", Number(31))))
}

fn sequence(steps: impl IntoIterator<Item = Expression>, last: Option<Expression>) -> Expression {
    Block(steps.into_iter().map(Statement::Discard).collect(), last.map(Box::new))
}

impl Generator<'_> {
    fn define_macro(&mut self) {
        let parameters = &MACRO_PARAMETERS[..=self.dice.below(3)];
        self.names = [&CELLS, &parameters[..1]].concat();
        self.arguments = &parameters[1..];
        self.room = 8;
        let body = match self.dice.below(4) {
            0 => self.element(2),
            1 => self.value(2),
            _ => self.block(2),
        };
        self.macros.push(Macro { parameters: parameters.into(), body });
    }

    fn function(&mut self, n: usize) -> Function {
        let Signature { parameters, has_result, is_bounded } = self.signatures[n];
        let parameters = LOCALS[self.dice.below(5)..][..parameters].to_vec();
        let result = has_result.then_some("r");
        self.names = [&CELLS, &parameters[..], result.as_slice()].concat();
        self.current = n;
        self.room = self.dice.pick(&[6, 15, 30, 50]);
        let mut body = self.block(3);
        if n == 0 {
            let refill = assign("budget", "", Number(self.dice.between(3, 25)));
            let callee = 1 + self.dice.below(self.signatures.len() - 1);
            let round = sequence([refill, gather(self.call_of(callee, 0)), body], None);
            body =
                Range("for", "round", [Number(0), Number(self.dice.between(4, 16)), round].into());
        } else if is_bounded {
            let spent = binary(Name("budget"), "<=", Number(0));
            body = binary(spent, "||", sequence([assign("budget", "-", Number(1))], Some(body)));
        }
        Function { parameters, result, body }
    }

    fn block(&mut self, depth: usize) -> Expression {
        let outer = self.names.len();
        let mut statements = Vec::new();
        for _ in 0..=self.dice.below(depth + 2) {
            statements.push(if self.dice.percent(35) {
                let names = &LOCALS[self.dice.below(7)..][..self.dice.pick(&[1, 1, 1, 2])];
                let locals = names.iter().map(|&name| (name, self.value(depth.min(2)))).collect();
                self.names.extend(names);
                Statement::Let(locals)
            } else {
                Statement::Discard(self.effect(depth))
            });
        }
        let last = match self.dice.below(10) {
            0..2 => Some(self.call(1)),
            2 => Some(Prelude("when", vec![self.test(1), Number(1)])),
            3 => Some(self.test(depth)),
            _ => None,
        };
        self.names.truncate(outer);
        Block(statements, last.map(Box::new))
    }

    fn effect(&mut self, depth: usize) -> Expression {
        let inner = depth.saturating_sub(1);
        match self.dice.below(if depth == 0 || self.room == 0 { 9 } else { 18 }) {
            0..3 => gather(self.value(depth)),
            3 => Print(self.value(depth).into()),
            4..9 => {
                let compound = self.dice.pick(&ARITHMETIC);
                let operator = self.dice.pick(&["", compound]);
                Assign(self.place(depth).into(), operator, self.value(depth).into())
            }
            9..11 => self.call(inner),
            11..14 => {
                let mut arguments = vec![self.test(inner)];
                arguments.extend((0..=self.dice.below(2)).map(|_| self.block(inner)));
                Prelude(self.dice.pick(&["if", "when"]), arguments)
            }
            14..16 => self.range("for", |this| this.block(inner)),
            16 => {
                let (n, rounds) = (self.dice.pick(&LOCALS), self.masked(0, 3));
                self.names.push(n);
                let step = assign(n, "", binary(binary(Name(n), "-", Number(1)), "&", Number(3)));
                let test = binary(Name(n), "&&", binary(self.test(inner), "||", Name("sum")));
                let body = binary(self.block(inner), "||", step);
                self.names.pop();
                let looping = Statement::Discard(Prelude("while", vec![test, body]));
                Block(vec![Statement::Let(vec![(n, rounds)]), looping], None)
            }
            _ => self.expansion(inner),
        }
    }

    fn range(
        &mut self,
        name: tree::Name,
        body: impl FnOnce(&mut Self) -> Expression,
    ) -> Expression {
        let (counter, from, to) = (self.dice.pick(&LOCALS), self.masked(0, 1), self.masked(1, 3));
        self.names.push(counter);
        let body = body(self);
        self.names.pop();
        Range(name, counter, [from, binary(to, "+", Number(1)), body].into())
    }

    fn value(&mut self, depth: usize) -> Expression {
        self.room = self.room.saturating_sub(1);
        let inner = depth.saturating_sub(1);
        match self.dice.below(if depth == 0 || self.room == 0 { 6 } else { 24 }) {
            0 => Number(self.dice.number()),
            1 | 2 if !self.arguments.is_empty() => Name(self.dice.pick(self.arguments)),
            1 => Name("sum"),
            2..6 => self.name(),
            6..11 => binary(self.value(inner), self.dice.pick(&ARITHMETIC), self.value(inner)),
            11..15 => self.call(inner),
            15 => self.element(inner),
            16 => self.test(inner),
            17 => binary(self.effect(inner), "+", self.value(inner)),
            18 => self.expansion(inner),
            19 => {
                let (name, count) =
                    self.dice.pick(&[("choose", 3), ("min", 2), ("max", 2), ("abs", 1)]);
                Prelude(name, (0..count).map(|_| self.value(inner)).collect())
            }
            20 => {
                let name = self.dice.pick(&["any", "all"]);
                self.range(name, |this| this.test(inner))
            }
            21 => Nested(self.block(inner).into()),
            22 => {
                let divisor = binary(self.value(inner), "|", Number((!self.may_fault).into()));
                binary(self.value(inner), self.dice.pick(&["/", "%"]), divisor)
            }
            _ => self.block(inner),
        }
    }

    fn test(&mut self, depth: usize) -> Expression {
        match self.dice.below(if depth == 0 { 4 } else { 6 }) {
            0 | 1 => binary(self.value(depth), self.dice.pick(&COMPARISONS), self.value(depth)),
            2 => self.masked(depth, 1),
            3 => Not(self.masked(depth, 2).into()),
            _ => binary(self.test(depth - 1), self.dice.pick(&["&&", "||"]), self.test(depth - 1)),
        }
    }

    fn masked(&mut self, depth: usize, mask: i64) -> Expression {
        binary(self.value(depth), "&", Number(mask))
    }

    /// Mostly a local.
    fn name(&mut self) -> Expression {
        let has_locals = self.names.len() > CELLS.len();
        let skipped = if has_locals && self.dice.percent(75) { CELLS.len() } else { 0 };
        Name(self.dice.pick(&self.names[skipped..]))
    }

    fn element(&mut self, depth: usize) -> Expression {
        if self.dice.percent(25) {
            return Raw(binary(self.masked(depth, 15), "+", Number(2)).into());
        }
        let (array, excess) = (self.dice.pick(&ARRAYS), self.may_fault && self.dice.percent(20));
        Element(
            array,
            binary(self.masked(depth, array.length - 1), "+", Number(excess.into())).into(),
        )
    }

    fn place(&mut self, depth: usize) -> Expression {
        let is_place = |definition: &Macro| matches!(definition.body, Element(..) | Raw(_));
        match (self.dice.below(10), self.macros.iter().position(is_place)) {
            (0 | 1, Some(n)) if depth > 0 => self.expansion_of(n, depth - 1),
            (0..4, _) => self.element(depth),
            _ => self.name(),
        }
    }

    fn expansion(&mut self, depth: usize) -> Expression {
        if self.macros.is_empty() {
            return self.call(depth);
        }
        let n = self.dice.below(self.macros.len());
        self.expansion_of(n, depth)
    }

    fn expansion_of(&mut self, n: usize, depth: usize) -> Expression {
        self.room = self.room.saturating_sub(4);
        let mut arguments = vec![self.place(depth.min(1))];
        arguments.extend((1..self.macros[n].parameters.len()).map(|_| self.value(depth.min(1))));
        Expand(n, arguments)
    }

    fn call(&mut self, depth: usize) -> Expression {
        let mut callees: Vec<_> = (1..self.signatures.len())
            .filter(|&n| n > self.current || self.signatures[n].is_bounded)
            .collect();
        if callees.is_empty() {
            return self.name();
        }
        let callee = self.dice.pick(&callees);
        // A bare `f` sets no parameters and clears no result.
        callees.retain(|&n| self.signatures[n].parameters == 0 && !self.signatures[n].has_result);
        if callees.contains(&callee) && self.dice.percent(50) {
            return CallEither(self.masked(depth, 1).into(), [callee, self.dice.pick(&callees)]);
        }
        self.call_of(callee, depth)
    }

    fn call_of(&mut self, callee: usize, depth: usize) -> Expression {
        Call(callee, (0..self.signatures[callee].parameters).map(|_| self.value(depth)).collect())
    }
}
