//! Why a command was not done.

use crate::debug::{Effect, Error};

/// A message for the user. It may quote control characters.
pub struct Refusal(pub String);

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self(message.into())
    }
}

/// The library knows nothing of commands, so the hints that name one are added here.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::NotAnAssignment => "usage: set PLACE = EXPR".into(),
            Error::Effect(Effect::Assignment) => {
                format!("{error}; `set` does that, and `==` compares")
            }
            Error::Effect(Effect::Write) => {
                format!("{error}; `set` changes one, and `==` compares")
            }
            _ => error.to_string(),
        })
    }
}
