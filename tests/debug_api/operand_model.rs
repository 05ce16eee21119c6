//! Random kernel programs, and a recursive evaluator that says what their operands do. It shares no
//! code with the debugger or the tiny machine.

use std::fmt::{self, Display};

use mass::debug::OperandMark;
use proptest::prelude::*;

const CELLS: usize = 3;
const STATES: i64 = 3;

/// An expression. A call is always written as `W(cell, f(state))`, so it is never a tail call.
#[derive(Clone, Debug)]
pub enum Expression {
    /// `a - state`
    Guard(i64),
    /// `R(cell) - number`
    Test { cell: usize, number: i64 },
    /// `W(cell, value + 1)`
    Write { cell: usize, value: Box<Expression> },
    /// `W(cell, f(state))`
    Call { cell: usize, state: i64 },
    /// `keep(0, 2, body)`
    Keep(Box<Expression>),
    /// `get() & 1`
    Input,
    /// The operands of `&&` or `||`. None of them is a chain of the same operator.
    Chain { is_or: bool, operands: Vec<Expression> },
}

impl Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Guard(state) => write!(out, "a - {state}"),
            Self::Test { cell, number } => write!(out, "R({cell}) - {number}"),
            Self::Write { cell, value } => write!(out, "W({cell}, ({value}) + 1)"),
            Self::Call { cell, state } => write!(out, "W({cell}, f({state}))"),
            Self::Keep(body) => write!(out, "keep(0, 2, {body})"),
            Self::Input => write!(out, "get() & 1"),
            Self::Chain { is_or, operands } => {
                let operands: Vec<String> = operands.iter().map(|it| format!("({it})")).collect();
                write!(out, "{}", operands.join(if *is_or { " || " } else { " && " }))
            }
        }
    }
}

impl Expression {
    /// A chain, which takes in the operands of any chain of its own operator among `parts`.
    fn chain(is_or: bool, parts: Vec<Self>) -> Self {
        let mut operands = Vec::new();
        for part in parts {
            match part {
                Self::Chain { is_or: same, operands: inner } if same == is_or => {
                    operands.extend(inner);
                }
                part => operands.push(part),
            }
        }
        Self::Chain { is_or, operands }
    }

    /// How many operands lie inside it, however deep.
    fn operand_count(&self) -> usize {
        match self {
            Self::Write { value: inner, .. } | Self::Keep(inner) => inner.operand_count(),
            Self::Chain { operands, .. } => operands.iter().map(|it| 1 + it.operand_count()).sum(),
            _ => 0,
        }
    }
}

/// The one expression of a program that starts in state 1, and in which a state calls the next.
pub fn any_program() -> impl Strategy<Value = Expression> {
    let states: Vec<_> = (1..=STATES).map(any_state).collect();
    states.prop_map(|states| Expression::chain(false, states))
}

fn any_state(state: i64) -> impl Strategy<Value = Expression> {
    let leaf = prop_oneof![
        (0..CELLS, 1..3i64).prop_map(|(cell, number)| Expression::Test { cell, number }),
        Just(Expression::Input),
        (0..CELLS).prop_map(move |cell| Expression::Call { cell, state: state + 1 }),
    ];
    let body = leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            1 => (0..CELLS, inner.clone())
                .prop_map(|(cell, value)| Expression::Write { cell, value: value.into() }),
            1 => inner.clone().prop_map(|body| Expression::Keep(body.into())),
            4 => (any::<bool>(), prop::collection::vec(inner, 2..5))
                .prop_map(|(is_or, parts)| Expression::chain(is_or, parts)),
        ]
    });
    body.prop_map(move |body| Expression::chain(true, vec![Expression::Guard(state), body]))
}

/// What a run is like at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelMoment {
    pub step: u64,
    /// The value of the operand that was just evaluated, and the number that it skips.
    pub operand: Option<(i64, usize)>,
    /// For each frame from the outermost, the mark of each operand, in the order of the text.
    pub marks: Vec<Vec<OperandMark>>,
}

/// Every moment of a run of `root` from step 1, whose host has `input`.
pub fn moments(root: &Expression, input: &[u8]) -> Vec<ModelMoment> {
    let mut run = Run {
        root,
        input: input.iter(),
        mass: [0; CELLS],
        step: 0,
        marks: Vec::new(),
        moments: Vec::new(),
    };
    run.call(1);
    run.moments
}

struct Run<'a> {
    root: &'a Expression,
    input: std::slice::Iter<'a, u8>,
    mass: [i64; CELLS],
    step: u64,
    marks: Vec<Vec<OperandMark>>,
    moments: Vec<ModelMoment>,
}

impl Run<'_> {
    fn note(&mut self, operand: Option<(i64, usize)>) {
        self.moments.push(ModelMoment { step: self.step, operand, marks: self.marks.clone() });
    }

    fn make_step(&mut self) {
        self.step += 1;
        self.note(None);
    }

    fn write(&mut self, cell: usize, value: i64) -> i64 {
        self.mass[cell] = value;
        self.make_step();
        0
    }

    fn call(&mut self, state: i64) -> i64 {
        self.marks.push(vec![OperandMark::ToCome; self.root.operand_count()]);
        self.make_step();
        let value = self.evaluate(self.root, state, 0);
        self.marks.pop();
        self.make_step();
        (value != 0).into()
    }

    /// `first` is the index among all operands of the first one inside `expression`.
    fn evaluate(&mut self, expression: &Expression, a: i64, first: usize) -> i64 {
        match *expression {
            Expression::Guard(state) => a - state,
            Expression::Test { cell, number } => self.mass[cell] - number,
            Expression::Write { cell, ref value } => {
                let value = self.evaluate(value, a, first) + 1;
                self.write(cell, value)
            }
            Expression::Call { cell, state } => {
                let truth = self.call(state);
                self.write(cell, truth)
            }
            Expression::Keep(ref body) => {
                let kept = self.mass;
                let value = self.evaluate(body, a, first);
                self.write(1, kept[1]);
                self.write(0, kept[0]);
                value
            }
            Expression::Input => {
                self.make_step();
                self.input.next().map_or(-1, |&byte| i64::from(byte)) & 1
            }
            Expression::Chain { is_or, ref operands } => {
                let end = first + expression.operand_count();
                let mut index = first;
                for (place, operand) in operands.iter().enumerate() {
                    self.own_marks()[index] = OperandMark::Evaluating;
                    let value = self.evaluate(operand, a, index + 1);
                    self.own_marks()[index] =
                        if value != 0 { OperandMark::True } else { OperandMark::False };
                    index += 1 + operand.operand_count();
                    if (value != 0) == is_or {
                        self.own_marks()[index..end].fill(OperandMark::Skipped);
                        self.note(Some((value, operands.len() - place - 1)));
                        return is_or.into();
                    }
                    self.note(Some((value, 0)));
                }
                (!is_or).into()
            }
        }
    }

    fn own_marks(&mut self) -> &mut [OperandMark] {
        self.marks.last_mut().unwrap()
    }
}
