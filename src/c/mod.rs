//! C as a second front end: integer C, old and new, becomes a [`Kernel`](crate::kernel::Kernel).
//!
//! | stage | from | to |
//! |---|---|---|
//! | `preprocess` | a file, with those that it includes | tokens |
//! | `parse` | tokens | the typed tree |
//! | `link` | the names that the program lacks | more of that tree, from the `library` |
//! | `translate` | the functions that `main` can reach | states, and bytes packed in the MASS |
//!
//! Start at `compile`, which runs them. What they hand to each other is in `token`, `tree` and
//! `types`, and what the last leaves for the debugger is in `debug_info`.

mod arena;
pub mod bundled;
mod children;
pub mod compile;
pub mod debug_info;
pub mod library;
mod link;
mod literals;
pub mod parse;
pub mod preprocess;
pub mod token;
mod translate;
pub mod tree;
mod type_names;
pub mod types;
mod withhold;
