//! The debugger as a library, through the public API alone.

#![cfg(feature = "debug")]

mod breakpoints;
mod expressions;
mod frames;
mod history;
mod hosts;
mod moves;
mod operand_model;
mod operands;
mod recordings;
mod support;
mod views;
