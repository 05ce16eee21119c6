//! Runs a tree as C would: each call has fresh locals, loops loop, and nothing is expanded.
//!
//! An exit unwinds to its loop or its function, as an exception would.
//!
//! A callback is a closure over the call that made it. The language promises less than that in two
//! places, and a run is only compared up to the first of them:
//!
//! - a callback assigns to a local of its maker, which may or may not be restored;
//! - a callback reads a local of its maker while a later call of that maker is under way.

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use super::records::{Field, PIECE_SIZE, POINTER};
use super::scope::{Callee, Frame, Meaning, Scope, Variable};
use super::tree::{
    ACTION, Arm, Binding, CELLS, Expression, FunctionId, HandWritten, Module, Name, Range, State,
    Statement, TABLE_LENGTH,
};
use crate::kernel::{Ending, operate, within};

/// What a tree did.
pub struct Run {
    /// The fuel that it had. This is less than was offered if more would lead it astray.
    pub fuel: u64,
    pub memory: Vec<i64>,
    pub output: String,
    pub calls: u64,
    /// The most frames that it had. A loop has one, and so have a state and its `return g(x)`.
    pub depth: u64,
    /// Whether it has used `format`, whose calls and frames the language does not count.
    pub has_formatted: bool,
    pub ending: Ending,
}

/// Runs `module` until it ends, has used `fuel`, or is about to do something unspecified.
pub fn run(module: &Module, fuel: u64) -> Run {
    let mut evaluator = Evaluator {
        module,
        memory: module.first_values.iter().map(|&value| Variable::cell(value)).collect(),
        hook: module.table.map_or(Callee::Undeclared, |table| Callee::Function(table[0])),
        output: String::new(),
        fuel,
        calls: 0,
        depth: 0,
        deepest: 0,
        has_formatted: false,
        running: Callee::Undeclared,
        frame: Rc::default(),
        latest_frames: HashMap::new(),
    };
    let ending = match evaluator.call_function(0, None, Vec::new()) {
        Ok(_) => Ending::Exited(0),
        Err(Stop::Ended(ending)) => ending,
        Err(_) => return run(module, evaluator.calls - 1),
    };
    let memory = evaluator.memory.iter().map(|cell| cell.value.get()).collect();
    let Evaluator { output, calls, deepest: depth, has_formatted, .. } = evaluator;
    Run { fuel, memory, output, calls, depth, has_formatted, ending }
}

/// Why an expression has no value.
pub enum Stop {
    Ended(Ending),
    Unspecified,
    Break,
    Continue,
    Return(Option<i64>),
}

impl From<Ending> for Stop {
    fn from(ending: Ending) -> Self {
        Self::Ended(ending)
    }
}

pub type Evaluated<T = i64> = Result<T, Stop>;

pub struct Evaluator<'a> {
    pub module: &'a Module,
    pub memory: Vec<Rc<Variable>>,
    hook: Callee<'a>,
    output: String,
    fuel: u64,
    calls: u64,
    depth: u64,
    deepest: u64,
    pub has_formatted: bool,
    /// What `a` stands for.
    running: Callee<'a>,
    /// The frame that new locals belong to.
    frame: Rc<Frame>,
    /// For each body that is under way, the frame of its latest call.
    latest_frames: HashMap<*const Expression, Rc<Frame>>,
}

/// Calls.
impl<'a> Evaluator<'a> {
    /// A call costs one unit of fuel, and so does each test of a loop.
    fn count_call(&mut self) -> Evaluated<()> {
        if self.calls == self.fuel {
            return Err(Ending::OutOfFuel.into());
        }
        self.calls += 1;
        Ok(())
    }

    /// One `f`: the state's body, and then `main` if that was true.
    fn enter(
        &mut self,
        callee: Callee<'a>,
        body: impl FnOnce(&mut Self) -> Evaluated<bool>,
    ) -> Evaluated<bool> {
        self.count_call()?;
        let caller = mem::replace(&mut self.running, callee);
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let truth = match (body(self), &self.module.main) {
            (Ok(true), Some(main)) => self.truth_in_frame(main, &Scope::default(), Rc::default()),
            (other, _) => other,
        };
        self.depth -= 1;
        self.running = caller;
        truth
    }

    /// Evaluates a body in a new frame, which hides the frames of its earlier calls meanwhile.
    fn truth_in_frame(
        &mut self,
        body: &'a Expression,
        scope: &Scope<'a>,
        frame: Rc<Frame>,
    ) -> Evaluated<bool> {
        let earlier = self.latest_frames.insert(body, frame.clone()).unwrap_or_default();
        let callers_frame = mem::replace(&mut self.frame, frame);
        earlier.is_hidden.set(true);
        let truth = self.truth(body, scope);
        earlier.is_hidden.set(false);
        self.frame = callers_frame;
        self.latest_frames.insert(body, earlier);
        match truth {
            // Shrinking can move one of these out of its loop.
            Err(Stop::Break | Stop::Continue) => Err(Stop::Unspecified),
            other => other,
        }
    }

    fn call_function(
        &mut self,
        id: FunctionId,
        action: Option<Callee<'a>>,
        arguments: Vec<i64>,
    ) -> Evaluated {
        let function = &self.module.functions[id];
        let frame = Rc::default();
        let mut scope = Scope::default();
        for (name, value) in function.parameters.iter().zip(arguments) {
            scope = scope.with(name, Meaning::Local(Variable::local(value, &frame)));
        }
        if let Some(action) = action {
            scope = scope.with(ACTION, Meaning::State(action, frame.clone()));
        }
        let result = Variable::local(0, &frame);
        if let Some(name) = function.result {
            scope = scope.with(name, Meaning::Local(result.clone()));
        }
        let body = |this: &mut Self| match this.truth_in_frame(&function.body, &scope, frame) {
            Err(Stop::Return(Some(value))) if function.result.is_some() => {
                result.value.set(value);
                Ok(false)
            }
            Err(Stop::Return(value)) => Ok(value.is_some_and(|value| value != 0)),
            other => other,
        };
        let truth = self.enter(Callee::Function(id), body)?;
        Ok(if function.result.is_some() { result.value.get() } else { truth.into() })
    }

    /// `call(callee, arguments…)`
    fn call_with(&mut self, callee: Callee<'a>, arguments: Vec<i64>) -> Evaluated {
        let Callee::Function(id) = callee else { return Ok(self.call_state(callee)?.into()) };
        let wanted = self.module.functions[id].parameters.len();
        let given = arguments.len();
        if wanted == given {
            return self.call_function(id, None, arguments);
        }
        let plural = if wanted == 1 { "" } else { "s" };
        let message =
            format!("`s{id}` takes {wanted} argument{plural}, but `call` gives it {given}");
        Err(Ending::Trapped(message.into()).into())
    }

    /// The value of `return value`. If the language makes that a tail call, it takes no frame.
    fn returned(&mut self, value: &'a Expression, scope: &Scope<'a>) -> Evaluated {
        let module = self.module;
        let has_result = |id: FunctionId| module.functions[id].result.is_some();
        let Callee::Function(caller) = self.running else { return self.value(value, scope) };
        let (callee, action, arguments) = match value {
            Expression::Call { function, action, arguments } => {
                let action = action.as_ref().map(|it| self.callee(it, scope)).transpose()?;
                (Callee::Function(*function), action, arguments)
            }
            Expression::CallWith(state, arguments) => (self.callee(state, scope)?, None, arguments),
            _ => return self.value(value, scope),
        };
        let is_tail_call = matches!(callee, Callee::Function(id) if has_result(id) == has_result(caller))
            && (has_result(caller) || self.module.main.is_none());
        let values = self.values(arguments, scope)?;
        self.depth -= u64::from(is_tail_call);
        let value = match callee {
            Callee::Function(id) if action.is_some() => self.call_function(id, action, values),
            _ => self.call_with(callee, values),
        };
        self.depth += u64::from(is_tail_call);
        value
    }

    /// A bare `f`.
    fn call_state(&mut self, callee: Callee<'a>) -> Evaluated<bool> {
        match callee.clone() {
            Callee::Function(id) if self.module.functions[id].is_plain() => {
                Ok(self.call_function(id, None, Vec::new())? != 0)
            }
            Callee::Callback(body, scope) => {
                self.enter(callee, |this| this.truth_in_frame(body, &scope, Rc::default()))
            }
            Callee::Undeclared => self.enter(callee, |_| Ok(true)),
            // Shrinking can move an `f(a)` to where the model has no meaning for it.
            Callee::Function(_) | Callee::Inline => Err(Stop::Unspecified),
        }
    }

    /// Evaluates `round` until it is false. A loop's state is never true, so `main` has no part.
    fn repeat(&mut self, mut round: impl FnMut(&mut Self) -> Evaluated<bool>) -> Evaluated<()> {
        let rounds = |this: &mut Self| {
            while round(this)? {
                this.count_call()?;
            }
            Ok(false)
        };
        match self.enter(Callee::Inline, rounds) {
            Ok(_) | Err(Stop::Break) => Ok(()),
            Err(stop) => Err(stop),
        }
    }

    /// Whether the body of a loop is true, which ends the loop.
    fn loop_body(&mut self, body: &'a Expression, scope: &Scope<'a>) -> Evaluated<bool> {
        match self.truth(body, scope) {
            Err(Stop::Continue) => Ok(false),
            other => other,
        }
    }

    /// A round of `marked`, which adds 1 to `sum` unless its body continues.
    fn marked_body(&mut self, body: &'a Expression, scope: &Scope<'a>) -> Evaluated<()> {
        match self.value(body, scope) {
            Ok(_) => {
                let sum = &self.memory[CELLS[0].address].value;
                sum.set(sum.get().wrapping_add(1));
                Ok(())
            }
            Err(Stop::Continue) => Ok(()),
            Err(stop) => Err(stop),
        }
    }

    /// A loop whose rounds call each other. With no macro to say where its body ends, a `continue`
    /// starts the next round and leaves nothing to do afterwards.
    fn hand_written(&mut self, looping: &'a HandWritten, scope: &Scope<'a>) -> Evaluated<bool> {
        let HandWritten { test, body, afterwards } = looping;
        self.enter(Callee::Inline, |this| {
            if !this.truth(test, scope)? {
                return Ok(false);
            }
            let afterwards = match this.truth(body, scope) {
                Ok(true) | Err(Stop::Break) => return Ok(false),
                Ok(false) => afterwards.as_deref(),
                Err(Stop::Continue) => None,
                Err(stop) => return Err(stop),
            };
            let is_tail_call = afterwards.is_none();
            this.depth -= u64::from(is_tail_call);
            let later_rounds = this.hand_written(looping, scope);
            this.depth += u64::from(is_tail_call);
            later_rounds?;
            if let Some(afterwards) = afterwards {
                this.value(afterwards, scope)?;
            }
            Ok(false)
        })
    }

    fn callee(&mut self, state: &'a State, scope: &Scope<'a>) -> Evaluated<Callee<'a>> {
        Ok(match state {
            State::Function(id) => Callee::Function(*id),
            State::Either(test, [first, second]) => {
                Callee::Function(if self.truth(test, scope)? { *first } else { *second })
            }
            State::Table(index) => {
                let index = self.value(index, scope)? as usize % TABLE_LENGTH;
                Callee::Function(self.module.table.expect("the module has a table")[index])
            }
            State::Hook => self.hook.clone(),
            State::Local(name) => match scope.find(name) {
                Some(Meaning::State(_, frame)) if frame.is_hidden.get() => {
                    return Err(Stop::Unspecified);
                }
                Some(Meaning::State(callee, _)) => callee.clone(),
                _ => panic!("`{name}` holds no state"),
            },
            State::Callback(body) => Callee::Callback(body, scope.clone()),
            State::Running => self.running.clone(),
            State::Undeclared => Callee::Undeclared,
        })
    }
}

/// Names and places.
impl<'a> Evaluator<'a> {
    /// What a macro or a macro's parameter stands for, and the scope that it is read in.
    fn substitute(
        &self,
        expression: &'a Expression,
        scope: &Scope<'a>,
    ) -> Option<(&'a Expression, Scope<'a>)> {
        match expression {
            Expression::Name(name) => match scope.find(name)? {
                Meaning::Argument(argument, home) => Some((argument, home.clone())),
                Meaning::Local(_) | Meaning::State(..) => None,
            },
            Expression::Expand(n, arguments) => {
                let definition = &self.module.macros[*n];
                let mut inner = Scope::default();
                for (name, argument) in definition.parameters.iter().zip(arguments) {
                    inner = inner.with(name, Meaning::Argument(argument, scope.clone()));
                }
                Some((&definition.body, inner))
            }
            _ => None,
        }
    }

    fn place(&mut self, place: &'a Expression, scope: &Scope<'a>) -> Evaluated<Rc<Variable>> {
        if let Some((place, scope)) = self.substitute(place, scope) {
            return self.place(place, &scope);
        }
        let address = match place {
            Expression::Name(name) => match scope.find(name) {
                Some(Meaning::Local(local)) => return Ok(local.clone()),
                _ => CELLS.iter().find(|cell| cell.name == *name).expect("a known name").address,
            },
            Expression::Element(array, index) => {
                (array.address + within(self.value(index, scope)?, array.length)?) as usize
            }
            Expression::Raw(address) => self.value(address, scope)? as usize,
            Expression::Indexed(address, index) => {
                (self.value(address, scope)? + self.value(index, scope)?) as usize
            }
            Expression::Field(piece, member) => self.member(piece, member, scope)? as usize,
            _ => panic!("`{place}` is no place"),
        };
        Ok(self.memory[address].clone())
    }

    fn read(&mut self, place: &'a Expression, scope: &Scope<'a>) -> Evaluated {
        Self::value_of(&*self.place(place, scope)?)
    }

    pub fn read_local(&self, name: Name, scope: &Scope<'a>) -> Evaluated {
        let Some(Meaning::Local(local)) = scope.find(name) else { panic!("`{name}` is no local") };
        Self::value_of(local)
    }

    fn value_of(variable: &Variable) -> Evaluated {
        if variable.frame.as_ref().is_some_and(|frame| frame.is_hidden.get()) {
            return Err(Stop::Unspecified);
        }
        Ok(variable.value.get())
    }

    fn assign(
        &mut self,
        place: &'a Expression,
        operator: &str,
        value: &'a Expression,
        scope: &Scope<'a>,
    ) -> Evaluated<()> {
        let variable = self.place(place, scope)?;
        if variable.frame.as_ref().is_some_and(|frame| !Rc::ptr_eq(frame, &self.frame)) {
            return Err(Stop::Unspecified);
        }
        let old = variable.value.get();
        let value = self.value(value, scope)?;
        let new = if operator.is_empty() { value } else { operate(operator, old, value)? };
        variable.value.set(new);
        Ok(())
    }
}

/// Expressions.
impl<'a> Evaluator<'a> {
    fn truth(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Evaluated<bool> {
        Ok(self.value(expression, scope)? != 0)
    }

    fn values(&mut self, list: &'a [Expression], scope: &Scope<'a>) -> Evaluated<Vec<i64>> {
        list.iter().map(|expression| self.value(expression, scope)).collect()
    }

    pub fn value(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Evaluated {
        if let Some((expression, scope)) = self.substitute(expression, scope) {
            return self.value(expression, &scope);
        }
        Ok(match expression {
            Expression::Number(number) => *number,
            Expression::Name(_)
            | Expression::Element(..)
            | Expression::Raw(_)
            | Expression::Indexed(..)
            | Expression::Field(..)
            | Expression::Expand(..) => self.read(expression, scope)?,
            Expression::Not(operand) => (!self.truth(operand, scope)?).into(),
            Expression::Binary(left, "&&", right) => {
                (self.truth(left, scope)? && self.truth(right, scope)?).into()
            }
            Expression::Binary(left, "||", right) => {
                (self.truth(left, scope)? || self.truth(right, scope)?).into()
            }
            Expression::Binary(left, operator, right) => {
                operate(operator, self.value(left, scope)?, self.value(right, scope)?)?
            }
            Expression::Assign(place, operator, value) => {
                self.assign(place, operator, value, scope)?;
                0
            }
            Expression::Block(statements, last) => {
                let mut scope = scope.clone();
                for statement in statements {
                    scope = self.statement(statement, scope)?;
                }
                last.as_ref().map_or(Ok(false), |last| self.truth(last, &scope))?.into()
            }
            Expression::Call { function, action, arguments } => {
                let action = action.as_ref().map(|it| self.callee(it, scope)).transpose()?;
                let values = self.values(arguments, scope)?;
                self.call_function(*function, action, values)?
            }
            Expression::CallState(state) => {
                let callee = self.callee(state, scope)?;
                self.call_state(callee)?.into()
            }
            Expression::Nested(body) => {
                self.enter(Callee::Inline, |this| this.truth(body, scope))?.into()
            }
            Expression::WithHook(state, body) => {
                let unhooked = self.hook.clone();
                self.hook = self.callee(state, scope)?;
                self.value(body, scope)?;
                self.hook = unhooked;
                0
            }
            Expression::IsRunning(function) => {
                matches!(self.running, Callee::Function(running) if running == *function).into()
            }
            Expression::Prelude(name, arguments) => self.prelude(name, arguments, scope)?,
            Expression::Range(range) => self.range(range, scope)?.into(),
            Expression::Print(value) => {
                let value = self.value(value, scope)?;
                self.output += &format!("{value} ");
                0
            }
            Expression::Break => return Err(Stop::Break),
            Expression::Continue => return Err(Stop::Continue),
            Expression::Return(value) => {
                let value = value.as_ref().map(|value| self.returned(value, scope)).transpose()?;
                return Err(Stop::Return(value));
            }
            Expression::HandWritten(looping) => self.hand_written(looping, scope)?.into(),
            Expression::Match(value, arms) => self.choose(value, arms, scope)?,
            Expression::CallWith(state, arguments) => {
                let callee = self.callee(state, scope)?;
                let values = self.values(arguments, scope)?;
                self.call_with(callee, values)?
            }
            Expression::Constant(constant) => constant.value(&self.module.declarations),
            Expression::SizeOfPiece => PIECE_SIZE,
            Expression::Link(piece, pointer) => {
                let address = self.field(piece, Field::Next, scope)? as usize;
                let next = self.pointer(pointer, scope)?;
                self.memory[address].value.set(next);
                0
            }
            Expression::Format(fields) => self.format(fields, scope)?,
        })
    }

    /// A `match`.
    fn choose(&mut self, value: &'a Expression, arms: &'a [Arm], scope: &Scope<'a>) -> Evaluated {
        let value = self.value(value, scope)?;
        let declarations = &self.module.declarations;
        let fits = |arm: &&Arm| {
            let mut ranges = arm.patterns.iter().map(|&(low, high)| {
                low.value(declarations)..=high.unwrap_or(low).value(declarations)
            });
            arm.patterns.is_empty() || ranges.any(|range| range.contains(&value))
        };
        if let Some(arm) = arms.iter().find(fits) {
            self.value(&arm.body, scope)?;
        }
        Ok(0)
    }

    /// Evaluates a statement, and returns the scope of the next one.
    fn statement(&mut self, statement: &'a Statement, scope: Scope<'a>) -> Evaluated<Scope<'a>> {
        let mut next = scope.clone();
        match statement {
            Statement::Discard(expression) => {
                self.value(expression, &scope)?;
            }
            Statement::Let(bindings) => {
                for Binding { name, value } in bindings {
                    let local = Variable::local(self.value(value, &scope)?, &self.frame);
                    next = next.with(name, Meaning::Local(local));
                }
            }
            Statement::LetPointer(pointer) => {
                let local = Variable::local(self.pointer(pointer, &scope)?, &self.frame);
                next = next.with(POINTER, Meaning::Local(local));
            }
            Statement::LetState(name, state) => {
                let callee = self.callee(state, &scope)?;
                next = next.with(name, Meaning::State(callee, self.frame.clone()));
            }
        }
        Ok(next)
    }

    fn prelude(&mut self, name: Name, arguments: &'a [Expression], scope: &Scope<'a>) -> Evaluated {
        Ok(match (name, arguments) {
            ("if" | "when" | "choose", [test, branches @ ..]) => {
                let branch = branches.get(usize::from(!self.truth(test, scope)?));
                let value = branch.map_or(Ok(0), |branch| self.value(branch, scope))?;
                if name == "choose" { value } else { (name == "when" && value != 0).into() }
            }
            ("while" | "until", [test, body]) => {
                let goes_on = name == "while";
                self.repeat(|this| {
                    Ok(this.truth(test, scope)? == goes_on && !this.loop_body(body, scope)?)
                })?;
                0
            }
            ("min", [x, y]) => self.value(x, scope)?.min(self.value(y, scope)?),
            ("max", [x, y]) => self.value(x, scope)?.max(self.value(y, scope)?),
            ("abs", [x]) => self.value(x, scope)?.wrapping_abs(),
            _ => panic!("the model has no `{name}` of {} arguments", arguments.len()),
        })
    }

    fn range(&mut self, range: &'a Range, scope: &Scope<'a>) -> Evaluated<bool> {
        let start = self.value(&range.from, scope)?;
        let end = self.value(&range.to, scope)?;
        let counter = Variable::local(start, &self.frame);
        let scope = scope.with(range.counter, Meaning::Local(counter.clone()));
        let counter = &counter.value;
        if range.macro_name == "for_down" {
            counter.set(end);
            self.repeat(|this| {
                if counter.get() <= start {
                    return Ok(false);
                }
                counter.set(counter.get() - 1);
                Ok(!this.loop_body(&range.body, &scope)?)
            })?;
            return Ok(false);
        }
        let is_all = range.macro_name == "all";
        self.repeat(|this| {
            let goes_on = counter.get() < end
                && match range.macro_name {
                    "marked" => this.marked_body(&range.body, &scope).map(|()| true)?,
                    _ => this.loop_body(&range.body, &scope)? == is_all,
                };
            if goes_on {
                counter.set(counter.get().wrapping_add(1));
            }
            Ok(goes_on)
        })?;
        let has_stopped_early = counter.get() < end;
        Ok(if has_stopped_early { range.macro_name == "any" } else { is_all })
    }
}
