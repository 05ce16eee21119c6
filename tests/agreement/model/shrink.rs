//! Makes a failing tree smaller, one node at a time.

use super::tree::Expression::{self, *};
use super::tree::{Module, Statement};

pub fn shrink(mut module: Module, still_fails: impl Fn(&Module) -> bool) -> Module {
    loop {
        let (length, mut cut) = (module.to_string().len(), 0);
        while let Some(smaller) = with_cut(&module, cut) {
            if still_fails(&smaller) { module = smaller } else { cut += 1 }
        }
        if module.to_string().len() == length {
            return module;
        }
    }
}

/// `module` after the cut with this number, if there are so many.
fn with_cut(module: &Module, mut cut: usize) -> Option<Module> {
    let mut module = module.clone();
    let functions = module.functions.iter_mut().map(|function| &mut function.body);
    let macros = module.macros.iter_mut().map(|definition| &mut definition.body);
    let mut is_chosen = || {
        cut = cut.wrapping_sub(1);
        cut == usize::MAX
    };
    let was_cut = functions.chain(macros).any(|body| cut_within(body, &mut is_chosen));
    was_cut.then_some(module)
}

/// Offers each possible cut to `is_chosen`, and makes the first that it takes.
fn cut_within(expression: &mut Expression, is_chosen: &mut impl FnMut() -> bool) -> bool {
    if let Block(statements, _) = expression
        && let Some(position) = statements.iter().position(|_| is_chosen())
    {
        statements.remove(position);
        return true;
    }
    let zero = (!matches!(expression, Number(0))).then_some(Number(0));
    let operands = operands(expression).into_iter().map(|operand| operand.clone());
    if let Some(simpler) = zero.into_iter().chain(operands).find(|_| is_chosen()) {
        *expression = simpler;
        return true;
    }
    self::operands(expression).into_iter().any(|operand| cut_within(operand, is_chosen))
}

fn operands(expression: &mut Expression) -> Vec<&mut Expression> {
    match expression {
        // Without its mask, a raw address could leave the memory that the model has.
        Number(_) | Name(_) | Raw(_) => Vec::new(),
        Element(_, x) | Not(x) | CallEither(x, _) | Nested(x) | Print(x) => vec![x],
        Binary(x, _, y) | Assign(x, _, y) => vec![x, y],
        Call(_, all) | Expand(_, all) | Prelude(_, all) => all.iter_mut().collect(),
        Range(_, _, all) => all.iter_mut().collect(),
        Block(statements, last) => {
            let values = statements.iter_mut().flat_map(|statement| match statement {
                Statement::Let(locals) => locals.iter_mut().map(|local| &mut local.1).collect(),
                Statement::Discard(expression) => vec![expression],
            });
            values.chain(last.as_deref_mut()).collect()
        }
    }
}
