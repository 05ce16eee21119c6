//! Lowering: from the one expression to a plain flow graph for each state.
//!
//! Each state is the whole expression with `a` fixed. Folding then removes the guards and all that
//! they skip, and `&&` and `||` become branches. With `a` = 2,
//! `(a - 1 || …) && (a - 2 || R(0) && (W(0, R(0) - 1) || f(2)))` becomes:
//!
//! ```text
//! entry:  branch cell0 != 0, to body, else to done
//! body:   cell0 = cell0 - 1
//!         tail call 2
//! done:   return false
//! ```

mod bounded;
mod builder;
mod calls;
mod expression;
mod state;

pub use builder::{Copies, Tables};
pub use state::lower_state;
