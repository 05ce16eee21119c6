//! Expressions without effects: the expander makes kernel of them, and this evaluates that.
//!
//! Macros such as `min` and `any` write their own locals and the prelude's cells, and call states
//! of their own. That happens beside the machine, and leaves no trace.

use std::cell::Cell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::MemoryHost;
use crate::fast::vm::{Core, Image};
use crate::kernel::{Address, BinaryOp, HostFunction, Node, NodeId, StateNumber};
use crate::notation::{Query, Vocabulary};
use crate::source::with_stack;

/// An expression that visits more nodes than this is taken to loop for ever.
const MOST_WORK: u64 = 20_000_000;
const MOST_CALLS_DEEP: usize = 100;

pub struct Expression(Query);

type Value = Result<i64, String>;

impl Expression {
    /// With `may_assign`, the whole of it may be one assignment.
    pub fn new(
        text: &str,
        vocabulary: &mut Vocabulary,
        image: &Image,
        locals: &[(&str, Address)],
        may_assign: bool,
    ) -> Result<Self, String> {
        let query = vocabulary.query(text, &image.kernel, locals).map_err(|error| {
            let hint = error.hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            error.message.replace("end of the file", "end of the line") + &hint
        })?;
        let tree = &query.tree;
        let judged = tree.ids().filter(|&id| !(may_assign && id == query.root));
        // A call comes after the writes of its arguments, and explains them.
        match judged.filter_map(|id| effect_of(&query, id, image)).last() {
            Some(effect) => {
                Err(format!("an expression here can have no effect, but this {effect}"))
            }
            None => Ok(Self(query)),
        }
    }

    /// Adds the nodes that it visits to `work`.
    pub fn value(&self, core: &Core, work: &Cell<u64>) -> Value {
        let mut evaluator = Evaluator::new(&self.0, core);
        let value = evaluator.value(self.0.root);
        work.set(work.get() + evaluator.work);
        value
    }

    /// The cell or the array that it names. Any other expression gives the address of one cell.
    pub fn cells(&self, core: &Core) -> Result<Range<u32>, String> {
        let Query { tree, root, length, .. } = &self.0;
        let address = if let Node::Read(address) = tree[*root] { address } else { *root };
        let first = Evaluator::new(&self.0, core).address(address)?.0;
        Ok(first..first + length.unwrap_or(1))
    }

    pub fn is_array(&self) -> bool {
        self.0.length.is_some()
    }

    /// The cell that it would set, and to what.
    pub fn assignment(&self, core: &Core) -> Result<(Address, i64), String> {
        let Node::Write(address, value) = self.0.tree[self.0.root] else {
            return Err("usage: set PLACE = EXPR".into());
        };
        let mut evaluator = Evaluator::new(&self.0, core);
        Ok((evaluator.address(address)?, evaluator.value(value)?))
    }

    /// The low bytes of at most `longest` cells from the address that it yields, up to a 0.
    pub fn text(&self, core: &Core, longest: i64) -> Result<Vec<u8>, String> {
        let mut evaluator = Evaluator::new(&self.0, core);
        let first = evaluator.value(self.0.root)?;
        evaluator.read(first)?;
        let cells = (first..first + longest).map_while(|address| evaluator.read(address).ok());
        Ok(cells.take_while(|&cell| cell != 0).map(|cell| cell as u8).collect())
    }
}

/// What node `id` would do to the machine.
fn effect_of(query: &Query, id: NodeId, image: &Image) -> Option<String> {
    let tree = &query.tree;
    let is_own_state = |number| query.states.iter().any(|state| state.0 == StateNumber(number));
    let is_scratch = |address: i64| {
        let program = image.sources.main_file().map_or(0, |main| main.base);
        let mut data = image.kernel.data.iter().filter(|data| data.name.is_some());
        address >= query.scratch.start.into()
            || data.any(|data| data.span.start < program && address == i64::from(data.address.0))
    };
    match &tree[id] {
        Node::Write(address, _) if !tree.number(*address).is_some_and(is_scratch) => {
            Some("writes a cell; `set` changes one, and `==` compares".into())
        }
        Node::Call(number) => {
            let loops = matches!(tree[*number], Node::State) && !query.states.is_empty();
            let is_own = loops || tree.number(*number).is_some_and(is_own_state);
            (!is_own).then(|| "calls a state".into())
        }
        Node::Keep { .. } => Some("uses `keep`".into()),
        Node::Host(call, _) => match call.function {
            HostFunction::Argc | HostFunction::Arg | HostFunction::Seed => None,
            function => Some(format!("calls `{}`", function.name())),
        },
        _ => None,
    }
}

struct Evaluator<'a> {
    query: &'a Query,
    core: &'a Core,
    /// Cells that the expression has written, or brought along.
    own: FxHashMap<i64, i64>,
    /// Its own states that are running.
    calls: Vec<StateNumber>,
    work: u64,
}

impl<'a> Evaluator<'a> {
    fn new(query: &'a Query, core: &'a Core) -> Self {
        let strings = query.strings.iter();
        let own = strings.flat_map(|it| (it.address.0.into()..).zip(it.first_values.clone()));
        Self { query, core, own: own.collect(), calls: Vec::new(), work: 0 }
    }

    fn value(&mut self, id: NodeId) -> Value {
        self.work += 1;
        if self.work > MOST_WORK {
            return Err(format!("the expression is not done after {MOST_WORK} operations"));
        }
        with_stack(|| self.by_kind(id))
    }

    fn by_kind(&mut self, id: NodeId) -> Value {
        let tree = &self.query.tree;
        Ok(match tree[id] {
            Node::Number(number) => number,
            Node::State => {
                let running = || Some(self.core.frames().next()?.state);
                let state = self.calls.last().copied().or_else(running);
                state.ok_or("`a` has no value: no state is running")?.0
            }
            Node::Read(address) => {
                let address = self.value(address)?;
                self.read(address)?
            }
            Node::Write(address, value) => {
                let (address, value) = (self.value(address)?, self.value(value)?);
                self.own.insert(address, value);
                0
            }
            Node::Call(number) => {
                let state = StateNumber(self.value(number)?);
                self.call(state)?.into()
            }
            Node::Within(index, length) => match (self.value(index)?, self.value(length)?) {
                (index, length) if (0..length).contains(&index) => index,
                (index, length) => {
                    return Err(format!("index {index} is out of range: the length is {length}"));
                }
            },
            Node::Keep { body, .. } => self.value(body)?,
            Node::Unary(op, x) => op.apply(self.value(x)?),
            Node::Binary(..) => {
                let (first, links) = tree.chain(id, |_| true);
                links.iter().try_fold(self.value(first)?, |left, link| -> Value {
                    Ok(link.op.apply(left, self.value(link.right)?).ok_or("division by zero")?)
                })?
            }
            Node::Logic(..) => self.truth(id, false)?.unwrap_or(false).into(),
            Node::Host(ref call, ref arguments) => {
                let arguments = arguments.iter().map(|&argument| self.value(argument));
                let arguments: Vec<_> = arguments.collect::<Result<_, _>>()?;
                let (mut runtime, mut host) = (self.core.runtime.clone(), MemoryHost::default());
                runtime.call(call, &arguments, &[], &mut host).unwrap_or(0)
            }
        })
    }

    /// If `id` is the last of a state, `None` stands for the `{ f(a); }` that ends a loop's round.
    fn truth(&mut self, id: NodeId, is_last: bool) -> Result<Option<bool>, String> {
        let tree = &self.query.tree;
        match tree[id] {
            Node::Logic(logic, ref operands) if let [others @ .., last] = &operands[..] => {
                for &operand in others {
                    if (self.value(operand)? != 0) == logic.deciding_truth() {
                        return Ok(Some(logic.deciding_truth()));
                    }
                }
                with_stack(|| self.truth(*last, is_last))
            }
            Node::Binary(BinaryOp::And, call, mask)
                if is_last
                    && tree.number(mask) == Some(0)
                    && matches!(tree[call], Node::Call(a) if matches!(tree[a], Node::State)) =>
            {
                self.value(mask).map(|_| None)
            }
            _ => Ok(Some(self.value(id)? != 0)),
        }
    }

    fn call(&mut self, state: StateNumber) -> Result<bool, String> {
        let own = self.query.states.iter().find(|own| own.0 == state);
        let &(_, body) = own.ok_or("an expression here cannot call a state of the program")?;
        if self.calls.len() == MOST_CALLS_DEEP {
            return Err(format!("the expression's calls are more than {MOST_CALLS_DEEP} deep"));
        }
        self.calls.push(state);
        let first = self.truth(body, true)?;
        while first.is_none() && self.truth(body, true)?.is_none() {}
        self.calls.pop();
        Ok(first.unwrap_or(false))
    }

    fn read(&self, address: i64) -> Value {
        if let Some(&value) = self.own.get(&address) {
            return Ok(value);
        }
        let scratch = &self.query.scratch;
        if (scratch.start.into()..scratch.end.into()).contains(&address) {
            return Ok(0);
        }
        self.in_range(address).map(|address| self.core.slots[address.index()])
    }

    fn address(&mut self, id: NodeId) -> Result<Address, String> {
        let address = self.value(id)?;
        self.in_range(address)
    }

    /// Unlike a program, the user may look into the private range.
    fn in_range(&self, address: i64) -> Result<Address, String> {
        let total = self.query.scratch.start;
        let cell = u32::try_from(address).ok().filter(|&cell| cell < total).map(Address);
        cell.ok_or_else(|| format!("address {address} is out of range: the MASS has {total} cells"))
    }
}
