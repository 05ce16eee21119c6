//! What the targets share.

pub mod chunks;
pub mod feedback;
pub mod programs;

use mass::{Config, Engine, Host, Machine, Outcome, Question, Stream, Suspend};

/// The most cells of a MASS that is run.
pub const MAX_MEMORY: u64 = 1 << 14;
const MAX_DEPTH: u64 = 50;
const MAX_OUTPUT: usize = 1 << 16;

/// `config`, for the interpreter on optimised code, and a small stack.
pub fn limited(mut config: Config) -> Config {
    config.max_depth = config.max_depth.min(MAX_DEPTH);
    config.engine = Engine::Interpreter;
    config.warm_calls = 1;
    config
}

/// A host that suspends the machine once it has written much, since fuel does not limit that.
pub struct Capped<H> {
    pub host: H,
    pub written: usize,
}

impl<H> Capped<H> {
    pub fn new(host: H) -> Self {
        Self { host, written: 0 }
    }
}

impl<H: Host> Host for Capped<H> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if self.written + bytes.len() > MAX_OUTPUT {
            return Err(Suspend);
        }
        self.host.write(stream, bytes)?;
        self.written += bytes.len();
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.host.ask(question)
    }

    fn input_at_hand(&mut self, question: Question<'_>) -> &[u8] {
        self.host.input_at_hand(question)
    }

    fn skip_input(&mut self, question: Question<'_>, count: usize) {
        self.host.skip_input(question, count);
    }

    fn output_room(&mut self) -> usize {
        self.host.output_room().min(MAX_OUTPUT - self.written)
    }
}

/// Nothing in `text` but line ends may act on a terminal.
#[track_caller]
pub fn assert_inert(text: &str) {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let acts = |c: char| c.is_control() && c != '\n' || reorders(c);
    assert!(!text.contains(acts), "a raw control character in {text:?}");
}

/// A message must say something, and be safe to show.
#[track_caller]
pub fn assert_message(text: &str) {
    assert!(!text.trim().is_empty(), "an empty message");
    assert_inert(text);
}

#[track_caller]
pub fn assert_renders(outcome: &Outcome) {
    if let Outcome::Faulted(fault) = outcome {
        assert_message(&fault.to_string());
        assert!(fault.location().is_none_or(|at| at.line > 0 && at.column > 0));
    }
}

#[track_caller]
pub fn assert_same_machines<H, G>(one: &Machine<H>, other: &Machine<G>) {
    assert_eq!(one.calls(), other.calls(), "the calls");
    assert_eq!(one.max_depth(), other.max_depth(), "the greatest depth");
    assert!(one.stack().eq(other.stack()), "the stacks differ");
    assert!(one.mass() == other.mass(), "the MASS differs");
}
