//! Splits a program's output into text, control characters and escape sequences, as a terminal does.
//!
//! A full parser such as `vte` would not do, since it does not show the bytes of a sequence. Those
//! are needed to print the sequence again, even one that was only begun.

use std::mem;

use super::ascii::{BELL, CANCEL, ESCAPE};

/// The parameters of a sequence are cut off at this length.
const LONGEST_SEQUENCE: usize = 128;

/// One piece of output.
pub enum Token {
    /// A byte of visible text.
    Text,
    /// A control character, such as a newline.
    Control(u8),
    /// A whole escape sequence, with its `ESC`.
    Sequence(Vec<u8>),
}

/// Takes output a byte at a time.
pub struct Scanner {
    state: State,
    /// The sequence so far. Of a control string, only the two bytes that open it are kept.
    sequence: Vec<u8>,
}

#[derive(Clone, Copy)]
enum State {
    /// Outside any sequence.
    Ground,
    /// Just after `ESC`.
    Escape,
    /// After `ESC` and punctuation, as in `ESC ( 0`.
    Intermediate,
    /// After `ESC [`.
    ControlSequence,
    /// After `ESC ]`, as in a window's title. This is the one control string that a bell can end.
    Command,
    /// In any other control string. The next sequence ends it, and that is usually `ESC \`.
    ControlString,
}

impl Scanner {
    /// A scanner that is outside any sequence.
    pub const NEW: Self = Self { state: State::Ground, sequence: Vec::new() };

    /// Takes the next byte, and returns the token that it completes, if any.
    pub fn push(&mut self, byte: u8) -> Option<Token> {
        match (self.state, byte) {
            (_, ESCAPE) => {
                self.sequence.clear();
                self.advance(State::Escape, byte);
            }
            (_, CANCEL) | (State::Command, BELL) => *self = Self::NEW,
            (State::Command | State::ControlString, _) => {}
            // A control character takes effect even in the middle of a sequence.
            (_, ..b' ') => return Some(Token::Control(byte)),
            (State::Ground, _) => return Some(Token::Text),
            (State::Escape, b'[') | (State::ControlSequence, ..b'@') => {
                self.advance(State::ControlSequence, byte);
            }
            (State::Escape, b']') => self.advance(State::Command, byte),
            (State::Escape, b'P' | b'X' | b'^' | b'_') => self.advance(State::ControlString, byte),
            (State::Escape | State::Intermediate, ..b'0') => {
                self.advance(State::Intermediate, byte);
            }
            _ => {
                self.sequence.push(byte);
                self.state = State::Ground;
                return Some(Token::Sequence(mem::take(&mut self.sequence)));
            }
        }
        None
    }

    /// The sequence that the output has begun and not ended. It is empty if there is none.
    pub fn unfinished(&self) -> &[u8] {
        &self.sequence
    }

    fn advance(&mut self, state: State, byte: u8) {
        self.state = state;
        if self.sequence.len() < LONGEST_SEQUENCE {
            self.sequence.push(byte);
        }
    }
}
