//! Random trees, aimed at what an expander gets wrong: locals across calls of every kind, and names
//! that clash.

use super::build::{assign, binary, bounded, gather, sequence};
use super::generate_control::Exits;
use super::names::Names;
use super::plan::Plan;
use super::records::{self, PIECE_COUNT, PIECE_SIZE, PIECES};
use super::tree::Expression::{self, *};
use super::tree::{
    self, ACTION, ARRAYS, Binding, Function, FunctionId, MEMORY, Macro, Module, State, Statement,
};
use crate::dice::Dice;
use crate::generate::{ARITHMETIC, COMPARISONS};

/// These are few, so that they hide each other, cells, and the locals of macros, the prelude's too.
pub const LOCALS: [tree::Name; 8] = ["x", "y", "i", "n", "p", "first", "end", "taken"];
/// The names of the locals that hold states.
const STATE_LOCALS: [tree::Name; 2] = [ACTION, "job"];
/// A macro's first parameter stands for a place.
const MACRO_PARAMETERS: [tree::Name; 3] = ["place", "one", "other"];

pub fn module(dice: &mut Dice) -> Module {
    let plan = Plan::new(dice);
    let mut first_values: Vec<_> = (0..MEMORY).map(|_| dice.number()).collect();
    for piece in 0..PIECE_COUNT {
        let next = PIECES + piece * PIECE_SIZE + plan.declarations.offset(records::Field::Next);
        first_values[next as usize] = PIECES + dice.between(0, 1) * PIECE_SIZE;
    }
    let mut generator = Generator {
        dice,
        plan: &plan,
        macros: Vec::new(),
        callees: Vec::new(),
        names: Names::default(),
        room: 0,
    };
    for _ in 0..generator.dice.below(4) {
        generator.define_macro();
    }
    let functions = (0..plan.signatures.len()).map(|id| generator.function(id)).collect();
    let main = plan.has_main.then(|| generator.main());
    let macros = generator.macros;
    Module {
        first_values,
        declarations: plan.declarations,
        functions,
        macros,
        table: plan.table,
        main,
    }
}

/// In its methods, `depth` is how many more levels the tree that they make may have.
pub struct Generator<'a> {
    pub dice: &'a mut Dice,
    pub plan: &'a Plan,
    /// The macros that have been defined so far.
    macros: Vec<Macro>,
    /// The functions that the current item may call.
    callees: Vec<FunctionId>,
    pub names: Names,
    /// Roughly, the nodes that the current item may still have.
    pub room: usize,
}

/// Items.
impl Generator<'_> {
    fn define_macro(&mut self) {
        let parameters = &MACRO_PARAMETERS[..=self.dice.below(3)];
        let (place, arguments) = parameters.split_at(1);
        self.names = Names { locals: place.into(), arguments, ..Names::default() };
        self.callees = self.plan.callees(FunctionId::MAX);
        self.room = 8;
        let body = match self.dice.below(4) {
            0 => self.element(2),
            1 => self.value(2),
            _ => self.block(2),
        };
        self.macros.push(Macro { parameters: parameters.into(), body });
    }

    fn function(&mut self, id: FunctionId) -> Function {
        let signature = self.plan.signatures[id];
        let parameters = LOCALS[self.dice.below(5)..][..signature.parameters].to_vec();
        let result = signature.has_result.then_some("r");
        self.names = Names::default();
        self.names.locals = [&parameters, result.as_slice()].concat();
        self.callees = self.plan.callees(id + 1);
        self.room = self.dice.pick(&[6, 15, 30, 50]);
        let mut body = if signature.takes_action {
            self.action_taker()
        } else if self.plan.has_exits && self.dice.percent(80) {
            // A `return` in the first function would end the run at once.
            self.exiting_block(3, Exits { may_return: id > 0, is_in_loop: id == 0 })
        } else {
            self.block(3)
        };
        if let Some(result) = result
            && self.dice.percent(50)
        {
            body = sequence([assign(result, "", self.value(1))], Some(body));
        }
        if self.plan.has_main && id > 0 && self.dice.percent(50) {
            body = sequence([body], Some(Number(1)));
        }
        if id == 0 {
            body = self.rounds(body);
        } else if signature.is_bounded {
            body = bounded(body);
        }
        Function { takes_action: signature.takes_action, parameters, result, body }
    }

    /// The first function repeats its body and a call, with a fresh budget each time.
    fn rounds(&mut self, body: Expression) -> Expression {
        let refill = assign("budget", "", Number(self.dice.between(3, 25)));
        let callee = self.dice.pick(&self.callees);
        let body = sequence([refill, gather(self.call_of(callee, 0)), body], None);
        let to = Number(self.dice.between(4, 16));
        Range(tree::Range { macro_name: "for", counter: "round", from: Number(0), to, body }.into())
    }

    /// A body that calls the state that it was handed a few times, with other calls in between.
    fn action_taker(&mut self) -> Expression {
        self.names.states.push(ACTION);
        let mut steps = Vec::new();
        for _ in 0..self.dice.between(1, 4) {
            steps.push(match self.dice.below(5) {
                0 | 1 => CallState(State::Local(ACTION)),
                2 | 3 => self.call(1),
                _ => self.block(2),
            });
        }
        let last =
            if self.dice.percent(70) { CallState(State::Local(ACTION)) } else { self.block(2) };
        sequence(steps, Some(last))
    }

    /// Every true body falls through to `main`, so it often has a guard that saves the budget.
    fn main(&mut self) -> Expression {
        self.names = Names::default();
        self.callees = self.plan.callees(1);
        self.room = self.dice.pick(&[6, 15, 30]);
        let body = bounded(if self.dice.percent(70) { self.main_body() } else { self.block(3) });
        match self.dice.below(3) {
            0 => binary(Not(IsRunning(self.dice.pick(&self.callees)).into()), "||", body),
            1 => binary(binary(Name("sum"), "&", Number(1)), "||", body),
            _ => body,
        }
    }

    /// A body that needs a local after states that may fall through to `main` again.
    fn main_body(&mut self) -> Expression {
        let name = self.dice.pick(&LOCALS);
        let local = Binding { name, value: binary(Name("budget"), "+", self.value(0)) };
        self.names.locals.push(name);
        let mut statements = vec![Statement::Let(vec![local])];
        for _ in 0..self.dice.between(1, 2) {
            statements.push(Statement::Discard(match self.dice.below(4) {
                0 => Nested(self.test(1).into()),
                1 => self.block(2),
                _ => self.call(1),
            }));
        }
        statements.push(Statement::Discard(gather(Name(name))));
        Block(statements, Some(self.test(0).into()))
    }
}

/// Statements.
impl Generator<'_> {
    fn block(&mut self, depth: usize) -> Expression {
        let outer = self.names.clone();
        let statements = (0..=self.dice.below(depth + 2)).map(|_| self.statement(depth)).collect();
        let last = match self.dice.below(10) {
            0..2 => Some(self.call(1)),
            2 => Some(Prelude("when", vec![self.test(1), Number(1)])),
            3 => Some(self.test(depth)),
            4 if self.plan.has_main => Some(Number(1)),
            _ => None,
        };
        self.names = outer;
        Block(statements, last.map(Box::new))
    }

    pub fn statement(&mut self, depth: usize) -> Statement {
        match self.dice.below(20) {
            0..7 => {
                let names = &LOCALS[self.dice.below(7)..][..self.dice.pick(&[1, 1, 1, 2])];
                let bind = |&name| Binding { name, value: self.value(depth.min(2)) };
                let bindings = names.iter().map(bind).collect();
                self.names.locals.extend(names);
                Statement::Let(bindings)
            }
            7 if self.plan.has_callbacks && self.room > 0 => {
                let name = self.dice.pick(&STATE_LOCALS);
                let state = self.action(depth);
                self.names.states.push(name);
                Statement::LetState(name, state)
            }
            8 | 9 if self.plan.has_records => self.pointer_statement(depth),
            _ => Statement::Discard(self.effect(depth)),
        }
    }

    fn effect(&mut self, depth: usize) -> Expression {
        let inner = depth.saturating_sub(1);
        match self.dice.below(if depth == 0 || self.room == 0 { 9 } else { 19 }) {
            0..3 => gather(self.value(depth)),
            3 => Print(self.value(depth).into()),
            4..9 => {
                let compound = self.dice.pick(&ARITHMETIC);
                let operator = self.dice.pick(&["", compound]);
                Assign(self.place(depth).into(), operator, self.value(depth).into())
            }
            9..11 => self.call(inner),
            11 if self.plan.has_choices => self.choice(|this| this.block(inner)),
            11..14 => {
                let mut arguments = vec![self.test(inner)];
                arguments.extend((0..=self.dice.below(2)).map(|_| self.block(inner)));
                Prelude(self.dice.pick(&["if", "when"]), arguments)
            }
            14 if self.plan.has_exits => self.exiting_loop(inner, Exits::default()),
            14..16 => {
                let name = self.dice.pick(&["for", "for", "for_down"]);
                self.range(name, |this| this.block(inner))
            }
            16 => self.while_loop(inner),
            17 if self.plan.has_callbacks && self.plan.table.is_some() => {
                // The callback can reach itself through the hook, so it must draw on the budget.
                let callback = State::Callback(bounded(self.callback_body(inner)).into());
                let calls = sequence([self.call(inner), CallState(State::Hook)], None);
                WithHook(callback, calls.into())
            }
            _ => self.expansion(inner),
        }
    }

    /// A `while` that counts a new local down, unless its body interferes.
    fn while_loop(&mut self, depth: usize) -> Expression {
        let name = self.dice.pick(&LOCALS);
        let rounds = Binding { name, value: self.masked(0, 3) };
        self.names.locals.push(name);
        let step = assign(name, "", binary(binary(Name(name), "-", Number(1)), "&", Number(3)));
        let test = binary(Name(name), "&&", binary(self.test(depth), "||", Name("sum")));
        let body = binary(self.block(depth), "||", step);
        self.names.locals.pop();
        let looping = Statement::Discard(Prelude("while", vec![test, body]));
        Block(vec![Statement::Let(vec![rounds]), looping], None)
    }

    pub fn range(
        &mut self,
        macro_name: tree::Name,
        body: impl FnOnce(&mut Self) -> Expression,
    ) -> Expression {
        let counter = self.dice.pick(&LOCALS);
        let from = self.masked(0, 1);
        let to = binary(self.masked(1, 3), "+", Number(1));
        self.names.locals.push(counter);
        let body = body(self);
        self.names.locals.pop();
        Range(tree::Range { macro_name, counter, from, to, body }.into())
    }
}

/// Values and places.
impl Generator<'_> {
    pub fn value(&mut self, depth: usize) -> Expression {
        self.room = self.room.saturating_sub(1);
        let inner = depth.saturating_sub(1);
        match self.dice.below(if depth == 0 || self.room == 0 { 6 } else { 25 }) {
            0 if self.plan.has_records && self.dice.percent(30) => {
                let constant = Constant(self.constant());
                self.dice.pick(&[constant, SizeOfPiece])
            }
            0 => Number(self.dice.number()),
            1 | 2 if !self.names.arguments.is_empty() => Name(self.dice.pick(self.names.arguments)),
            1 => Name("sum"),
            2..6 => Name(self.names.readable(self.dice)),
            6 if self.plan.has_format => self.format(inner),
            7 if self.plan.has_records => self.indirect_place(inner),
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
                let divisor = binary(self.value(inner), "|", Number((!self.plan.may_fault).into()));
                binary(self.value(inner), self.dice.pick(&["/", "%"]), divisor)
            }
            23 if self.plan.has_main => IsRunning(self.dice.below(self.plan.signatures.len())),
            _ => self.block(inner),
        }
    }

    pub fn test(&mut self, depth: usize) -> Expression {
        match self.dice.below(if depth == 0 { 4 } else { 6 }) {
            0 | 1 => binary(self.value(depth), self.dice.pick(&COMPARISONS), self.value(depth)),
            2 => self.masked(depth, 1),
            3 => Not(self.masked(depth, 2).into()),
            _ => binary(self.test(depth - 1), self.dice.pick(&["&&", "||"]), self.test(depth - 1)),
        }
    }

    pub fn masked(&mut self, depth: usize, mask: i64) -> Expression {
        binary(self.value(depth), "&", Number(mask))
    }

    fn element(&mut self, depth: usize) -> Expression {
        if self.plan.has_records && self.dice.percent(60) {
            return self.indirect_place(depth.min(1));
        }
        if self.dice.percent(25) {
            return Raw(binary(self.masked(depth, 15), "+", Number(2)).into());
        }
        let array = self.dice.pick(&ARRAYS);
        let may_overrun = self.plan.may_fault && self.dice.percent(20);
        let index = binary(self.masked(depth, array.length - 1), "+", Number(may_overrun.into()));
        Element(array, index.into())
    }

    fn place(&mut self, depth: usize) -> Expression {
        let is_place = |definition: &Macro| {
            matches!(definition.body, Element(..) | Raw(_) | Field(..) | Indexed(..))
        };
        match (self.dice.below(10), self.macros.iter().position(is_place)) {
            (0 | 1, Some(n)) if depth > 0 => self.expansion_of(n, depth - 1),
            (0..4, _) => self.element(depth),
            _ => Name(self.names.assignable(self.dice)),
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
}

/// Calls and states.
impl Generator<'_> {
    pub fn call(&mut self, depth: usize) -> Expression {
        if self.dice.percent(25)
            && let Some(state) = self.existing_state(depth)
        {
            let is_by_call = self.plan.has_choices && self.dice.percent(40);
            return if is_by_call { CallWith(state, Vec::new()) } else { CallState(state) };
        }
        if self.callees.is_empty() || self.room == 0 && self.dice.percent(25) {
            return Name(self.names.readable(self.dice));
        }
        let callee = self.dice.pick(&self.callees);
        if self.plan.has_choices
            && !self.plan.signatures[callee].takes_action
            && self.dice.percent(40)
        {
            return self.call_by_number(callee, depth);
        }
        self.call_of(callee, depth)
    }

    /// A `call` of `function` or of another, which has as many parameters unless it is to fault.
    fn call_by_number(&mut self, function: FunctionId, depth: usize) -> Expression {
        let count = self.plan.signatures[function].parameters;
        let may_differ = self.plan.may_fault && self.dice.percent(10);
        let mut others = self.callees.clone();
        others.retain(|&id| {
            let signature = self.plan.signatures[id];
            !signature.takes_action && (signature.parameters == count || may_differ)
        });
        let functions = [function, self.dice.pick(&others)];
        let state = State::Either(self.masked(depth, 1).into(), functions);
        CallWith(state, (0..count).map(|_| self.value(depth)).collect())
    }

    fn call_of(&mut self, function: FunctionId, depth: usize) -> Expression {
        let signature = self.plan.signatures[function];
        let action = signature.takes_action.then(|| self.action(depth));
        let arguments = (0..signature.parameters).map(|_| self.value(depth)).collect();
        Call { function, action, arguments }
    }

    /// A state to hand to a function or to keep in a local: mostly a new callback.
    fn action(&mut self, depth: usize) -> State {
        if self.dice.percent(30)
            && let Some(state) = self.existing_state(depth)
        {
            return state;
        }
        let mut body = self.callback_body(depth.min(1));
        if self.dice.percent(10) {
            let is_last_round = binary(Name("sum"), "&", Number(1));
            let again = binary(is_last_round, "||", CallState(State::Running));
            body = bounded(sequence([body], Some(again)));
        }
        State::Callback(body.into())
    }

    /// Code that shows one of the maker's locals, and often makes calls before or after that.
    fn callback_body(&mut self, depth: usize) -> Expression {
        let outer = self.names.clone();
        self.names.captured = self.names.locals.len();
        // A macro's argument may assign to a local.
        self.names.arguments = &[];
        let mut body = gather(Name(self.names.readable(self.dice)));
        if self.room > 0 {
            self.room = self.room.saturating_sub(2);
            body = match self.dice.below(5) {
                0 => sequence([body], Some(self.call(0))),
                3 if let Some(state) = self.existing_state(0) => {
                    sequence([body], Some(CallState(state)))
                }
                1 => sequence([body], Some(self.block(depth))),
                2 => sequence([self.block(depth)], Some(body)),
                _ => body,
            };
        }
        self.names = outer;
        body
    }

    /// A state other than a new callback, if there is any that a bare `f` may call from here.
    fn existing_state(&mut self, depth: usize) -> Option<State> {
        let mut plain = self.callees.clone();
        plain.retain(|&id| self.plan.signatures[id].is_plain());
        if !self.names.states.is_empty() && self.dice.percent(60) {
            return Some(State::Local(self.dice.pick(&self.names.states)));
        }
        match self.dice.below(8) {
            0 if self.plan.has_main => Some(State::Undeclared),
            0..2 if self.plan.table.is_some() => Some(State::Hook),
            2..5 if self.plan.table.is_some() => Some(State::Table(self.value(depth).into())),
            _ if plain.is_empty() => None,
            5 => Some(State::Function(self.dice.pick(&plain))),
            _ => {
                let functions = [self.dice.pick(&plain), self.dice.pick(&plain)];
                Some(State::Either(self.masked(depth, 1).into(), functions))
            }
        }
    }
}
