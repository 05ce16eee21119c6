//! Random code that exits pass through, and `match`.
//!
//! An exit may stand only where nothing waits for a value. So this code is made apart from all
//! other, from the forms that let exits pass, and has ordinary statements and values as its leaves.

use super::build::{assign, binary, gather, sequence};
use super::generate::{Generator, LOCALS};
use super::tree::Expression::{self, *};
use super::tree::{self, Arm, Binding, Statement};

/// The exits that may stand at some place.
#[derive(Clone, Copy, Default)]
pub struct Exits {
    pub may_return: bool,
    pub is_in_loop: bool,
}

impl Generator<'_> {
    /// A block that may have `exits`.
    pub fn exiting_block(&mut self, depth: usize, exits: Exits) -> Expression {
        let outer = self.names.clone();
        let mut statements = Vec::new();
        for _ in 0..=self.dice.below(3) {
            statements.push(match self.dice.below(10) {
                0..2 => self.statement(depth.min(1)),
                2 => Statement::Discard(self.landmark()),
                _ => Statement::Discard(self.control(depth, exits)),
            });
        }
        let last = match self.dice.below(12) {
            0 => Some(self.call(0)),
            1 => Some(self.test(0)),
            2 | 3 => Some(self.control(depth, exits)),
            4 | 5 => Some(self.landmark()),
            6 => Some(self.exit(exits)),
            _ => None,
        };
        self.names = outer;
        Block(statements, last.map(Box::new))
    }

    /// Code that shows that it was reached.
    fn landmark(&mut self) -> Expression {
        gather(Number(self.dice.between(1, 999)))
    }

    fn control(&mut self, depth: usize, exits: Exits) -> Expression {
        self.room = self.room.saturating_sub(1);
        if depth == 0 || self.room == 0 {
            return self.guard(exits);
        }
        let inner = depth - 1;
        match self.dice.below(20) {
            0..4 => self.guard(exits),
            4..11 => {
                let mut arguments = vec![self.condition()];
                for _ in 0..=self.dice.below(2) {
                    arguments.push(self.branch(inner, exits));
                }
                Prelude(self.dice.pick(&["if", "if", "when"]), arguments)
            }
            11 => {
                binary(self.condition(), self.dice.pick(&["&&", "||"]), self.branch(inner, exits))
            }
            12 | 13 => self.choice(|this| this.branch(inner, exits)),
            14 => Nested(self.exiting_block(inner, exits).into()),
            15 if self.dice.percent(20) => self.row_of_guards(exits),
            _ => self.exiting_loop(inner, exits),
        }
    }

    /// A test that goes both ways, and costs no room.
    fn condition(&mut self) -> Expression {
        if self.dice.percent(25) {
            return self.test(0);
        }
        binary(binary(Name("sum"), ">>", Number(self.dice.between(0, 9))), "&", Number(1))
    }

    fn guard(&mut self, exits: Exits) -> Expression {
        Prelude("if", vec![self.condition(), self.exit(exits)])
    }

    /// More guard clauses than the expander nests, of which few fire.
    fn row_of_guards(&mut self, exits: Exits) -> Expression {
        let room = std::mem::take(&mut self.room);
        let mut guards = Vec::new();
        for n in 0..self.dice.between(30, 70) {
            let test = binary(binary(Name("sum"), "&", Number(127)), "==", Number(n));
            guards.push(Prelude("if", vec![test, self.exit(exits)]));
        }
        self.room = room;
        sequence(guards, None)
    }

    fn branch(&mut self, depth: usize, exits: Exits) -> Expression {
        match self.dice.below(5) {
            0 => self.exit(exits),
            1 => self.landmark(),
            _ => self.exiting_block(depth, exits),
        }
    }

    fn exit(&mut self, exits: Exits) -> Expression {
        let exit = match self.dice.below(12) {
            0..3 if exits.is_in_loop => Continue,
            3..6 if exits.is_in_loop => Break,
            _ if !exits.may_return => return self.landmark(),
            0 | 6 => Return(None),
            1 | 7 => Return(Some(Number(self.dice.between(0, 1)).into())),
            2 | 8 => Return(Some(self.value(1).into())),
            9 => Return(Some(binary(self.condition(), "&&", self.call(0)).into())),
            _ => Return(Some(self.call(1).into())),
        };
        if self.dice.percent(30) { sequence([self.landmark(), exit], None) } else { exit }
    }

    /// A loop whose body may have its own exits, and any `return` that is among `exits`.
    pub fn exiting_loop(&mut self, depth: usize, exits: Exits) -> Expression {
        let exits = Exits { is_in_loop: true, ..exits };
        let macro_name =
            self.dice.pick(&["for", "for", "for_down", "upto", "marked", "while", "until", ""]);
        if !matches!(macro_name, "while" | "until" | "") {
            return self.range(macro_name, |this| this.exiting_block(depth, exits));
        }
        // The body counts first, so that a `continue` cannot make the loop endless.
        let name = self.dice.pick(&LOCALS);
        let rounds = Binding { name, value: self.masked(0, 3) };
        self.names.locals.push(name);
        let step = assign(name, "", binary(binary(Name(name), "-", Number(1)), "&", Number(3)));
        let body = sequence([step], Some(self.exiting_block(depth, exits)));
        self.names.locals.pop();
        let looping = match macro_name {
            "while" => Prelude("while", vec![Name(name), body]),
            "until" => Prelude("until", vec![Not(Name(name).into()), body]),
            _ => HandWritten(tree::HandWritten {
                test: Name(name).into(),
                body: body.into(),
                afterwards: self.dice.percent(40).then(|| self.landmark().into()),
            }),
        };
        Block(vec![Statement::Let(vec![rounds]), Statement::Discard(looping)], None)
    }

    /// A `match` whose arms `arm` makes.
    pub fn choice(&mut self, mut arm: impl FnMut(&mut Self) -> Expression) -> Expression {
        let value = match self.dice.below(4) {
            0 => Name(self.names.assignable(self.dice)),
            _ => self.masked(1, 7),
        };
        let mut arms = Vec::new();
        for _ in 0..self.dice.between(1, 4) {
            let mut patterns = Vec::new();
            for _ in 0..self.dice.between(1, 2) {
                let low = self.constant();
                let high = self.dice.percent(30).then(|| self.constant());
                let value = |constant: tree::Constant| constant.value(&self.plan.declarations);
                patterns.push((low, high.filter(|&high| value(low) <= value(high))));
            }
            arms.push(Arm { patterns, body: arm(self) });
        }
        if self.dice.percent(60) {
            arms.push(Arm { patterns: Vec::new(), body: arm(self) });
        }
        Match(value.into(), arms)
    }
}
