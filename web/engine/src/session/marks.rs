//! The marks of a call's operands, in the source and in the expansion.

use mass::debug::{Code, DocumentId, MarkedOperand, OperandMark, PlacedMark};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::{Answer, Refusal, to_js, variant_name};
use crate::offsets::{Offsets, Range};

#[derive(Serialize)]
struct Marks<'a> {
    file: &'a str,
    source: Vec<MarkedRange>,
    guards: Vec<Guard>,
    expansion: Vec<MarkedRange>,
    preprocessed: Vec<MarkedRange>,
}

#[derive(Serialize)]
struct MarkedRange {
    from: u32,
    to: u32,
    mark: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Guard {
    at: u32,
    text: String,
    mark: String,
    is_current: bool,
}

#[wasm_bindgen]
impl Session {
    pub fn marks(&mut self, frame: u32) -> Answer {
        let (operands, current) = self.operands_of(frame)?;
        let symbols = self.debugger.symbols();
        // For an expression that no one wrote, the main file is shown.
        let file_index = symbols.line_of(current).map(|line| line.file_index);
        let file_index = file_index.or_else(|| symbols.files().position(|file| file.is_main));
        let file_index = file_index.unwrap_or(0);
        let offsets = self.offsets(DocumentId::File(file_index));

        let in_source = symbols.place_marks(DocumentId::File(file_index), &operands, current);
        let guards = in_source.iter().filter_map(|placed| {
            Some(Guard {
                text: symbols.text_of(placed.guard?),
                at: offsets.of_bytes(placed.bytes.clone()).from,
                mark: mark_name(placed.mark),
                is_current: placed.guard == Some(current),
            })
        });
        let ranges_in = |document| {
            ranges(&symbols.place_marks(document, &operands, current), self.offsets(document))
        };
        Ok(to_js(&Marks {
            file: symbols.files().nth(file_index).map_or("", |file| file.name),
            guards: guards.collect(),
            source: ranges(&in_source, offsets),
            expansion: ranges_in(DocumentId::Expansion),
            preprocessed: ranges_in(DocumentId::Preprocessed),
        }))
    }
}

impl Session {
    /// The operands of a frame's call, and the code that it is at.
    fn operands_of(&mut self, frame: u32) -> Result<(Vec<MarkedOperand>, Code), Refusal> {
        let debugger = &mut self.debugger;
        // The first frame needs no selecting, and stands for `start` while no state is running.
        if frame == 0 {
            return Ok((debugger.operand_marks()?, debugger.code()));
        }
        let first = debugger.selected_frame();
        let number = first + u64::from(frame);
        debugger.select_frame(number)?;
        let operands = debugger.operand_marks();
        debugger.select_frame(first)?;
        let call = debugger.frames().nth(number as usize).map(|frame| frame.code);
        Ok((operands?, call.unwrap_or(debugger.code())))
    }
}

fn ranges(placed: &[PlacedMark], offsets: &Offsets) -> Vec<MarkedRange> {
    let is_reached =
        |placed: &PlacedMark| !matches!(placed.mark, OperandMark::Skipped | OperandMark::ToCome);
    let written: Vec<&PlacedMark> = placed.iter().filter(|it| it.guard.is_none()).collect();
    let mut ranges = Vec::new();
    for (index, piece) in written.iter().enumerate() {
        // A loop's call skips the body of the `do` that the loop is written in. To show that would
        // grey out the loop itself.
        let mut inner =
            written[index + 1..].iter().take_while(|it| it.bytes.start < piece.bytes.end);
        if is_reached(piece) || !inner.any(|inner| is_reached(inner)) {
            let Range { from, to } = offsets.of_bytes(piece.bytes.clone());
            ranges.push(MarkedRange { from, to, mark: mark_name(piece.mark) });
        }
    }
    ranges
}

fn mark_name(mark: OperandMark) -> String {
    if mark == OperandMark::Evaluating { "running".into() } else { variant_name(mark) }
}
