//! Runs a tree as C would: each call has fresh locals, loops loop, and nothing is expanded.

use std::cell::Cell;
use std::rc::Rc;

use super::tree::{CELLS, Expression, Module, Name, Statement};
use crate::kernel::{Ending, operate, within};

pub struct Run {
    pub memory: Vec<i64>,
    pub output: String,
    pub calls: u64,
    pub ending: Ending,
}

pub fn run(module: &Module, fuel: u64) -> Run {
    let memory: Vec<Variable> = module.first_values.iter().map(|&value| variable(value)).collect();
    let mut evaluator = Evaluator { module, memory, output: String::new(), fuel };
    let ending = evaluator.call(0, Vec::new()).err().unwrap_or(Ending::Exited(0));
    let memory = evaluator.memory.iter().map(|cell| cell.get()).collect();
    Run { memory, output: evaluator.output, calls: fuel - evaluator.fuel, ending }
}

type Variable = Rc<Cell<i64>>;

fn variable(value: i64) -> Variable {
    Rc::new(Cell::new(value))
}

enum Meaning<'a> {
    Local(Variable),
    /// A macro's argument means what it meant where it was written.
    Argument(&'a Expression, Scope<'a>),
}

#[derive(Clone, Default)]
struct Scope<'a>(Option<Rc<(Name, Meaning<'a>, Scope<'a>)>>);

impl<'a> Scope<'a> {
    fn with(&self, name: Name, meaning: Meaning<'a>) -> Self {
        Self(Some(Rc::new((name, meaning, self.clone()))))
    }

    fn with_local(&self, name: Name, value: i64) -> Self {
        self.with(name, Meaning::Local(variable(value)))
    }

    fn find(&self, wanted: Name) -> Option<&Meaning<'a>> {
        let (name, meaning, outer) = self.0.as_deref()?;
        if *name == wanted { Some(meaning) } else { outer.find(wanted) }
    }
}

struct Evaluator<'a> {
    module: &'a Module,
    memory: Vec<Variable>,
    output: String,
    fuel: u64,
}

impl<'a> Evaluator<'a> {
    /// A call costs one unit, and so does each test of a loop.
    fn burn(&mut self) -> Result<(), Ending> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Ending::OutOfFuel)?;
        Ok(())
    }

    fn call(&mut self, function: usize, arguments: Vec<i64>) -> Result<i64, Ending> {
        self.burn()?;
        let function = &self.module.functions[function];
        let mut frame = Scope::default();
        for (name, value) in function.parameters.iter().zip(arguments) {
            frame = frame.with_local(name, value);
        }
        let result = variable(0);
        if let Some(name) = function.result {
            frame = frame.with(name, Meaning::Local(result.clone()));
        }
        let truth = self.truth(&function.body, &frame)?;
        Ok(if function.result.is_some() { result.get() } else { truth.into() })
    }

    /// What a macro or a macro's parameter stands for.
    fn substitute(
        &self,
        expression: &'a Expression,
        scope: &Scope<'a>,
    ) -> Option<(&'a Expression, Scope<'a>)> {
        match expression {
            Expression::Name(name) => match scope.find(name)? {
                Meaning::Argument(argument, home) => Some((argument, home.clone())),
                Meaning::Local(_) => None,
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

    fn place(&mut self, place: &'a Expression, scope: &Scope<'a>) -> Result<Variable, Ending> {
        if let Some((place, scope)) = self.substitute(place, scope) {
            return self.place(place, &scope);
        }
        let address = match place {
            Expression::Name(name) => match scope.find(name) {
                Some(Meaning::Local(local)) => return Ok(local.clone()),
                _ => CELLS.iter().find(|cell| cell.0 == *name).expect("a name is unknown").1,
            },
            Expression::Element(array, index) => {
                (array.address + within(self.value(index, scope)?, array.length)?) as usize
            }
            Expression::Raw(address) => self.value(address, scope)? as usize,
            _ => panic!("`{place}` is no place"),
        };
        Ok(self.memory[address].clone())
    }

    fn truth(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Result<bool, Ending> {
        Ok(self.value(expression, scope)? != 0)
    }

    fn value(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Result<i64, Ending> {
        if let Some((expression, scope)) = self.substitute(expression, scope) {
            return self.value(expression, &scope);
        }
        Ok(match expression {
            Expression::Number(number) => *number,
            Expression::Name(_)
            | Expression::Element(..)
            | Expression::Raw(_)
            | Expression::Expand(..) => self.place(expression, scope)?.get(),
            Expression::Not(x) => (!self.truth(x, scope)?).into(),
            Expression::Binary(x, "&&", y) => {
                (self.truth(x, scope)? && self.truth(y, scope)?).into()
            }
            Expression::Binary(x, "||", y) => {
                (self.truth(x, scope)? || self.truth(y, scope)?).into()
            }
            Expression::Binary(x, operator, y) => {
                operate(operator, self.value(x, scope)?, self.value(y, scope)?)?
            }
            Expression::Assign(place, operator, value) => {
                let place = self.place(place, scope)?;
                let (old, value) = (place.get(), self.value(value, scope)?);
                place.set(if operator.is_empty() { value } else { operate(operator, old, value)? });
                0
            }
            Expression::Block(statements, last) => {
                let mut scope = scope.clone();
                for statement in statements {
                    scope = self.statement(statement, scope)?;
                }
                last.as_ref().map_or(Ok(false), |last| self.truth(last, &scope))?.into()
            }
            Expression::Call(function, arguments) => {
                let values = arguments.iter().map(|argument| self.value(argument, scope));
                let values = values.collect::<Result<_, _>>()?;
                self.call(*function, values)?
            }
            Expression::CallEither(test, [first, second]) => {
                let function = if self.truth(test, scope)? { first } else { second };
                self.call(*function, Vec::new())?
            }
            Expression::Nested(body) => self.burn().and_then(|()| self.truth(body, scope))?.into(),
            Expression::Prelude(name, arguments) => self.prelude(name, arguments, scope)?,
            Expression::Range(name, counter, parts) => {
                self.range(name, counter, parts, scope)?.into()
            }
            Expression::Print(value) => {
                let value = self.value(value, scope)?;
                self.output += &format!("{value} ");
                0
            }
        })
    }

    /// Gives the scope of the next statement.
    fn statement(
        &mut self,
        statement: &'a Statement,
        scope: Scope<'a>,
    ) -> Result<Scope<'a>, Ending> {
        match statement {
            Statement::Discard(expression) => self.value(expression, &scope).map(|_| scope),
            Statement::Let(locals) => {
                locals.iter().try_fold(scope.clone(), |next, (name, value)| {
                    Ok(next.with_local(name, self.value(value, &scope)?))
                })
            }
        }
    }

    fn prelude(
        &mut self,
        name: Name,
        arguments: &'a [Expression],
        scope: &Scope<'a>,
    ) -> Result<i64, Ending> {
        Ok(match (name, arguments) {
            ("if" | "when" | "choose", [test, branches @ ..]) => {
                let branch = branches.get(usize::from(!self.truth(test, scope)?));
                let value = branch.map_or(Ok(0), |branch| self.value(branch, scope))?;
                if name == "choose" { value } else { (name == "when" && value != 0).into() }
            }
            ("while", [test, body]) => {
                self.burn()?;
                while self.truth(test, scope)? && !self.truth(body, scope)? {
                    self.burn()?;
                }
                0
            }
            ("min", [x, y]) => self.value(x, scope)?.min(self.value(y, scope)?),
            ("max", [x, y]) => self.value(x, scope)?.max(self.value(y, scope)?),
            ("abs", [x]) => self.value(x, scope)?.wrapping_abs(),
            _ => panic!("the model has no `{name}` of {} arguments", arguments.len()),
        })
    }

    fn range(
        &mut self,
        name: Name,
        counter: Name,
        [from, to, body]: &'a [Expression; 3],
        scope: &Scope<'a>,
    ) -> Result<bool, Ending> {
        let (i, end) = (variable(self.value(from, scope)?), self.value(to, scope)?);
        let scope = scope.with(counter, Meaning::Local(i.clone()));
        self.burn()?;
        while i.get() < end && self.truth(body, &scope)? == (name == "all") {
            i.set(i.get().wrapping_add(1));
            self.burn()?;
        }
        Ok(if i.get() < end { name == "any" } else { name == "all" })
    }
}
