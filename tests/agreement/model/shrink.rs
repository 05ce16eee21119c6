//! Makes a failing tree smaller, one cut at a time. A cut drops a statement, or replaces an
//! expression with 0 or with one of its operands.

use super::records::{Member, Piece, Pointer};
use super::tree::Expression::{self, *};
use super::tree::{Module, State, Statement};

/// A tree that `still_fails`, and that no single cut leaves failing.
pub fn shrink(mut module: Module, still_fails: impl Fn(&Module) -> bool) -> Module {
    loop {
        let mut has_shrunk = false;
        let mut cut = 0;
        while let Some(smaller) = with_cut(&module, cut) {
            if still_fails(&smaller) {
                module = smaller;
                has_shrunk = true;
            } else {
                cut += 1;
            }
        }
        if !has_shrunk {
            return module;
        }
    }
}

/// `module` after the cut with this number, if there are so many.
fn with_cut(module: &Module, cut: usize) -> Option<Module> {
    let mut module = module.clone();
    let functions = module.functions.iter_mut().map(|function| &mut function.body);
    let macros = module.macros.iter_mut().map(|definition| &mut definition.body);
    let mut unvisited: Vec<_> = functions.chain(macros).chain(&mut module.main).collect();
    let mut cuts_to_skip = cut;
    while let Some(expression) = unvisited.pop() {
        let count = count_cuts(expression);
        if cuts_to_skip < count {
            make_cut(expression, cuts_to_skip);
            return Some(module);
        }
        cuts_to_skip -= count;
        unvisited.extend(operands(expression));
    }
    None
}

/// How many cuts there are at the top of `expression`.
fn count_cuts(expression: &mut Expression) -> usize {
    let statements = match expression {
        Number(0) => return 0,
        Block(statements, _) => statements.len(),
        _ => 0,
    };
    1 + operands(expression).len() + statements
}

/// Cut 0 leaves 0, the next ones leave an operand each, and the rest drop a statement each.
fn make_cut(expression: &mut Expression, cut: usize) {
    let operands = operands(expression);
    let first_drop = 1 + operands.len();
    if cut == 0 {
        *expression = Number(0);
    } else if cut < first_drop {
        *expression = operands[cut - 1].clone();
    } else if let Block(statements, _) = expression {
        statements.remove(cut - first_drop);
    }
}

fn operands(expression: &mut Expression) -> Vec<&mut Expression> {
    match expression {
        // Without its mask, a raw address could leave the memory that the model has.
        Number(_) | Name(_) | Raw(_) | Indexed(..) | IsRunning(_) => Vec::new(),
        Break | Continue | Constant(_) | SizeOfPiece => Vec::new(),
        Element(_, operand) | Not(operand) | Nested(operand) | Print(operand) => vec![operand],
        Binary(left, _, right) | Assign(left, _, right) => vec![left, right],
        Expand(_, arguments) | Prelude(_, arguments) => arguments.iter_mut().collect(),
        Call { action, arguments, .. } => {
            action.iter_mut().filter_map(operand_of).chain(arguments).collect()
        }
        CallState(state) => operand_of(state).into_iter().collect(),
        WithHook(state, body) => operand_of(state).into_iter().chain([&mut **body]).collect(),
        Return(value) => value.as_deref_mut().into_iter().collect(),
        HandWritten(looping) => vec![&mut looping.test, &mut looping.body],
        Match(value, arms) => {
            [&mut **value].into_iter().chain(arms.iter_mut().map(|arm| &mut arm.body)).collect()
        }
        CallWith(state, arguments) => operand_of(state).into_iter().chain(arguments).collect(),
        Field(piece, Member::At { .. }) => indexes_of_piece(piece),
        Field(piece, Member::Cell(index) | Member::Corner { index, .. }) => {
            indexes_of_piece(piece).into_iter().chain([&mut **index]).collect()
        }
        Link(piece, pointer) => {
            indexes_of_piece(piece).into_iter().chain(indexes_of_pointer(pointer)).collect()
        }
        Format(fields) => fields.iter_mut().map(|field| &mut field.value).collect(),
        Range(range) => vec![&mut range.from, &mut range.to, &mut range.body],
        Block(statements, last) => {
            statements.iter_mut().flat_map(expressions_of).chain(last.as_deref_mut()).collect()
        }
    }
}

fn expressions_of(statement: &mut Statement) -> Vec<&mut Expression> {
    match statement {
        Statement::Let(bindings) => bindings.iter_mut().map(|it| &mut it.value).collect(),
        Statement::LetState(_, state) => operand_of(state).into_iter().collect(),
        Statement::LetPointer(pointer) => indexes_of_pointer(pointer),
        Statement::Discard(expression) => vec![expression],
    }
}

fn indexes_of_piece(piece: &mut Piece) -> Vec<&mut Expression> {
    match piece {
        Piece::Element(index) => vec![index],
        Piece::At(pointer) => indexes_of_pointer(pointer),
        Piece::Beyond(pointer, index) => {
            indexes_of_pointer(pointer).into_iter().chain([&mut **index]).collect()
        }
    }
}

fn indexes_of_pointer(pointer: &mut Pointer) -> Vec<&mut Expression> {
    match pointer {
        Pointer::Of(index) => vec![index],
        Pointer::Local => Vec::new(),
        Pointer::Next(piece) => indexes_of_piece(piece),
    }
}

fn operand_of(state: &mut State) -> Option<&mut Expression> {
    match state {
        State::Either(operand, _) | State::Table(operand) | State::Callback(operand) => {
            Some(operand)
        }
        State::Function(_) | State::Hook | State::Local(_) | State::Running | State::Undeclared => {
            None
        }
    }
}
