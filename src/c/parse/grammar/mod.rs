//! C's grammar, by recursive descent. Each method takes the tokens of the construct that it is
//! named after.

mod attributes;
mod builtins;
mod cursor;
mod declarations;
mod declarators;
mod expressions;
mod functions;
mod initialisers;
mod keywords;
mod operands;
mod parameters;
mod parser;
mod specifiers;
mod statements;
mod tags;

pub use parser::Parser;
