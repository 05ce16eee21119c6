//! One of the program's texts, with the current expression and the marks of the operands.

use ratatui::widgets::Widget;

use super::canvas::Canvas;
use super::document::Document;
use super::marks::{Marks, legend};
use super::page::Page;
use crate::debug::marks::OutlinedOperand;
use crate::debug::{Code, Debugger, DocumentId, Symbols};
use crate::host::Host;

/// A pane with fewer rows has none to spare for the legend.
const MIN_ROWS_FOR_LEGEND: u16 = 4;

/// What the code pane keeps from one picture to the next.
#[derive(Default)]
pub struct CodePane {
    /// What it shows in place of the source, if anything.
    other_text: Option<DocumentId>,
    operands: Vec<OutlinedOperand>,
    document: Option<Document>,
    /// The marks of `operands` in `document`, once they have been placed.
    marks: Option<Marks>,
}

impl CodePane {
    /// Goes round from the source, by way of C's preprocessed text, to the expansion.
    pub fn show_next_text(&mut self, symbols: &Symbols) {
        self.other_text = match self.other_text {
            None if symbols.is_c() => Some(DocumentId::Preprocessed),
            None | Some(DocumentId::Preprocessed) => Some(DocumentId::Expansion),
            Some(_) => None,
        };
    }

    /// Gives the pane the operands to mark from now on.
    pub fn set_operands(&mut self, operands: Vec<OutlinedOperand>) {
        self.operands = operands;
        self.marks = None;
    }

    /// Whether the run is at an operand that only the expansion has, while the source is shown.
    pub fn lacks_current_operand(&self, debugger: &Debugger<impl Host>) -> bool {
        let Some(operand) = debugger.last_operand() else { return false };
        self.other_text.is_none() && debugger.symbols().line_of(operand.code).is_none()
    }

    /// Draws the text around the current expression, with the legend below it.
    pub fn draw(&mut self, debugger: &Debugger<impl Host>, mut canvas: Canvas) -> String {
        let symbols = debugger.symbols();
        let current = current_code(debugger);
        let id = self.document_for(symbols, current);
        if self.document.as_ref().is_some_and(|document| document.id != id) {
            self.document = None;
            self.marks = None;
        }
        let document = self.document.get_or_insert_with(|| Document::new(symbols, id));
        let marks = self
            .marks
            .get_or_insert_with(|| Marks::new(symbols, document, &self.operands, current));
        let page = Page { document, marks, current: document.find(symbols, current) };

        if !self.operands.is_empty() && canvas.area.height >= MIN_ROWS_FOR_LEGEND {
            let last_row = canvas.area.rows().next_back().unwrap_or_default();
            legend().render(last_row, canvas.buffer);
            canvas.area.height -= 1;
        }
        page.draw(debugger, canvas);
        match symbols.line_of(current) {
            Some(line) if self.other_text.is_none() => line.to_string(),
            _ => document.name.clone(),
        }
    }

    /// For an expression that no one wrote, the source shows the main file.
    fn document_for(&self, symbols: &Symbols, code: Code) -> DocumentId {
        if let Some(other_text) = self.other_text {
            return other_text;
        }
        let own_file = symbols.line_of(code).map(|line| line.file_index);
        let index = own_file.or_else(|| symbols.files().position(|file| file.is_main));
        DocumentId::File(index.unwrap_or(0))
    }
}

/// What the run has just done, or the call that a selected outer frame is waiting for.
fn current_code(debugger: &Debugger<impl Host>) -> Code {
    let outer_frame = match debugger.selected_frame() {
        0 => None,
        number => debugger.frames().nth(number as usize),
    };
    outer_frame.map_or(debugger.code(), |frame| frame.code)
}
