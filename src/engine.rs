//! The ways in which a program can be run.

/// What runs the program. The results are the same on all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The bytecode interpreter.
    Interpreter,
    /// Native code from the first call. A build or a system without native code interprets.
    Jit,
    /// The interpreter, and native code for the states that turn out to be worth it.
    #[default]
    Auto,
    /// The model, taken literally: every call walks the whole expression, guards and all. It is
    /// there to be read, and can be a thousand times slower than the others.
    Tiny,
}
