//! What each key does while the program is stopped, and the help that says so.

use crate::debug::Move;
use crate::host::keys::END;
use crate::terminal::commands::Command;

/// The value of the Esc key. Keys have the values that the host call `key` gives them.
pub const ESCAPE: i64 = 0x1b;
pub const UP: i64 = 256;
pub const DOWN: i64 = 257;
const RIGHT: i64 = 258;
const LEFT: i64 = 259;

/// How many columns `h` and `l` scroll by.
const SIDEWAYS: isize = 4;

/// The first page of the help. The list of commands follows it.
pub const HELP: &str = "\
A step is a call, a return, a write or a host call. Between two steps the
operands of && and || get their values. The marked expression is the last done.

s or Right  step forward               b or Left   step back
o           forward by an operand      O           back by an operand
n           step over a call or loop   N           the same, backwards
f           finish this state          F           back to before its call
c           continue to a breakpoint   r           the same, backwards
U           run on to a later line     u d         up and down the stack
< >         the first, the last step   [ ]         leap along the timeline
Esc, Ctrl-C interrupt a run            q           quit

:           type a command             p D w B     print, display, watch, break
e           source or expansion        m           operand marks on or off
Tab z       choose a pane, zoom it     g G + -     grid: open, close, width
Up Down j k scroll it; h l sideways    J K         by pages

While the program runs, all other keys go to it, and Ctrl-E gives it Esc.

Every call runs down the whole program. [a - 13] is the guard of state 13: it
is true in every other state, which skips the body. A statement is an operand
of ||, and is false when it is done, so that the next one runs.
Recent writes are yellow. In the stack, ? is a local that a recursive call had
no need to keep.

In C, e goes by way of the preprocessed text. Moves pass over temporaries and
the library, and only the source's own && and || have operands.

The commands:";

/// What a key asks for.
pub enum Action {
    Command(Command<'static>),
    /// Make this move by one operand, and again for each that the code pane cannot show.
    VisibleOperand(Move),
    /// Go to the furthest step that has been run.
    GoToFurthest,
    LeapBack,
    LeapForward,
    /// Open the prompt with this text in it.
    Prompt(&'static str),
    Scroll(Scroll),
    NextPane,
    ToggleZoom,
    NextText,
    ToggleMarks,
    CloseGrid,
    ChangeGridWidth(i32),
    Help,
    /// Clear the message, and undo a zoom.
    Dismiss,
}

/// A movement of a pane's content.
pub enum Scroll {
    Rows(isize),
    Pages(isize),
    Columns(isize),
}

/// Gives `None` for a key that means nothing.
pub fn action_of(key: i64) -> Option<Action> {
    let letter = match key {
        RIGHT => b's',
        LEFT => b'b',
        UP => b'k',
        DOWN => b'j',
        END => b'q',
        _ => u8::try_from(key).ok()?,
    };
    let go = |movement| Action::Command(Command::Move(movement));
    Some(match letter {
        b's' => go(Move::Step(1)),
        b'b' => go(Move::Back(1)),
        b'o' => Action::VisibleOperand(Move::Operand(1)),
        b'O' => Action::VisibleOperand(Move::OperandBack(1)),
        b'n' => go(Move::Next),
        b'N' => go(Move::ReverseNext),
        b'f' => go(Move::Finish),
        b'F' => go(Move::ReverseFinish),
        b'c' => go(Move::Continue(1)),
        b'r' => go(Move::ReverseContinue(1)),
        b'U' => go(Move::Until),
        b'<' => go(Move::Goto(0)),
        b'>' => Action::GoToFurthest,
        b'[' => Action::LeapBack,
        b']' => Action::LeapForward,
        b'u' => Action::Command(Command::Up(1)),
        b'd' => Action::Command(Command::Down(1)),
        b'q' => Action::Command(Command::Quit),

        b':' => Action::Prompt(""),
        b'p' => Action::Prompt("print "),
        b'D' => Action::Prompt("display "),
        b'w' => Action::Prompt("watch "),
        b'B' => Action::Prompt("break "),
        b'g' => Action::Prompt("grid "),

        b'k' => Action::Scroll(Scroll::Rows(-1)),
        b'j' => Action::Scroll(Scroll::Rows(1)),
        b'K' => Action::Scroll(Scroll::Pages(-1)),
        b'J' | b' ' => Action::Scroll(Scroll::Pages(1)),
        b'h' => Action::Scroll(Scroll::Columns(-SIDEWAYS)),
        b'l' => Action::Scroll(Scroll::Columns(SIDEWAYS)),

        b'\t' => Action::NextPane,
        b'z' => Action::ToggleZoom,
        b'e' => Action::NextText,
        b'm' => Action::ToggleMarks,
        b'G' => Action::CloseGrid,
        b'+' | b'=' => Action::ChangeGridWidth(1),
        b'-' => Action::ChangeGridWidth(-1),
        b'?' => Action::Help,
        b'\x1b' => Action::Dismiss,
        _ => return None,
    })
}
