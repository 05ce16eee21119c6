//! C as a second front end: integer C, old and new, becomes a [`Kernel`](crate::kernel::Kernel).
//!
//! | stage | from | to |
//! |---|---|---|
//! | `preprocess` | a file, with those that it includes | tokens |
//! | `parse` | tokens | the typed tree |
//! | `link` | the names that the program lacks | more of that tree, from the `library` |
//! | `translate` | the functions that `main` can reach | states, and bytes packed in the MASS |

mod arena;
pub mod bundled;
pub mod compile;
pub mod debug_info;
mod discretion;
pub mod library;
mod link;
mod literals;
pub mod parse;
pub mod preprocess;
mod query;
pub mod token;
mod translate;
pub mod tree;
mod type_names;
pub mod types;
