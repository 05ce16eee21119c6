//! From the typed tree to the kernel.
//!
//! A function is a state. So is each place in it that can be reached in more than one way, such as
//! the head of a loop, and a jump there is a tail call. A call of a function never is one, so the
//! machine's stack is exactly C's.
//!
//! ```text
//! long sum(long n) {        (a - 1 || W(n, R(argument)) || W(s, 0) || f(2) || 1) &&
//!     long s = 0;
//!     while (n)             (a - 2 || R(n) && (W(s, R(s) + R(n)) || W(n, R(n) - 1) || f(2) || 1)
//!         s += n, n--;             || f(3) || 1) &&
//!     return s;             (a - 3 || W(result, R(s)) || 1)
//! }
//! ```
//!
//! An *effect* is a node that is known to yield 0, so `||` puts effects in order, and `effect + x`
//! has the value of `x`. Every state ends by being true, which skips whatever follows in its chain.
//!
//! | file | job |
//! |---|---|
//! | `walk`, `analysis` | find what the program can reach, whose addresses it takes, and what may recurse |
//! | `statics`, `frame` | give every object its place |
//! | `builder`, `output` | make nodes, and join the states into the one expression |
//! | `conversion` | converts between integer types |
//! | `pointer`, `memory` | turn the addresses of bytes into cells and shifts |
//! | `translator`, `stack` | one function's temporaries, its prologue and its epilogue |
//! | `places`, `arithmetic`, `assignment`, `copies`, `calls`, `expression` | expressions |
//! | `flow`, `statement`, `states` | statements become blocks, and blocks become states |

mod analysis;
mod arithmetic;
mod assignment;
mod builder;
mod calls;
mod conversion;
mod copies;
mod expression;
mod flow;
mod frame;
mod memory;
mod output;
mod places;
mod pointer;
mod stack;
mod statement;
mod states;
mod statics;
mod translator;
mod walk;

use self::analysis::Analysis;
use self::output::Output;
use self::statics::Statics;
use self::translator::Translator;
use super::debug_info::DebugInfo;
use super::link::Runtime;
use super::tree::Tree;
use crate::kernel::Kernel;
use crate::source::Diagnostic;

/// Translates all that can be reached from the start of a run, into a MASS of at most
/// `max_memory` cells.
pub fn translate(
    tree: Tree,
    runtime: Runtime,
    max_memory: u64,
) -> Result<(Kernel, DebugInfo), Diagnostic> {
    let analysis = Analysis::of(&tree, runtime)?;
    let statics = Statics::lay_out(&tree, &analysis, max_memory)?;
    let mut output = Output::new(&tree, &analysis, &statics);
    for &function in &analysis.functions {
        Translator::new(&tree, &analysis, &statics, &mut output, function).translate()?;
    }
    let (kernel, info) = output.finish(&analysis, statics, max_memory)?;
    Ok((kernel, DebugInfo { tree, ..info }))
}
