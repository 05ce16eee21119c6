//! What is inside each pane. Each `draw` fills a [`Canvas`] and returns the pane's title.

mod canvas;
pub mod code;
mod document;
pub mod grid;
mod marks;
pub mod mass;
pub mod output;
mod page;
pub mod stack;
pub mod text;
pub mod variables;

pub use self::canvas::Canvas;
