//! What is said of an exit that cannot get to where it would go.

use crate::notation::draft::{Exit, ExitKind, Obstacle};
use crate::notation::report::{Attempt, Reporter};
use crate::source::Diagnostic;

/// Reports `exit`. For a `break` that is only a warning, since it has a meaning anywhere: 1.
pub fn report_misplaced(exit: &Exit, obstacle: Obstacle, reporter: &mut Reporter) -> Attempt {
    let word = exit.kind.word();
    let place = match obstacle {
        Obstacle::Operand => "in an operand or an argument",
        Obstacle::LeftSide => "on the left of `&&` or `||`",
        Obstacle::Test => "in a test",
        Obstacle::Callback => "in a state that is stored or handed to another",
        Obstacle::NoLoop => "outside a loop",
        Obstacle::NoDo => "outside a `do`",
    };
    let hint = match obstacle {
        Obstacle::Operand | Obstacle::LeftSide | Obstacle::Test => {
            format!("give it a statement of its own, as in `if (test) {{ {word}; }}`")
        }
        Obstacle::Callback => {
            "that state runs when another calls it: move its code to a `do`, which can `return`"
                .into()
        }
        Obstacle::NoLoop => "to leave a `do`, write `return;`".into(),
        Obstacle::NoDo => "move the code to a `do`; to end the run, write `exit(0)`".into(),
    };
    if exit.kind == ExitKind::Break {
        let message = format!("this `break` ends no loop: it is {place}");
        reporter.warn(Diagnostic::warning(exit.span, message).hint(hint));
        return Ok(());
    }
    reporter.error(Diagnostic::error(exit.span, format!("`{word}` cannot be {place}")).hint(hint))
}
