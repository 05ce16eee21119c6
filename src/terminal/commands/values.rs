//! `print`, `display`, `undisplay`, `type` and `variables`.

use std::collections::BTreeMap;

use super::parse::{Format, Printed};
use super::refusal::Refusal;
use crate::debug::{Cells, Debugger, Error, Variable};
use crate::host::Host;

/// `print` shows so many fields of records, and so many cells of each.
const MAX_FIELDS: usize = 12;
const MAX_CELLS: usize = 8;

/// `EXPR = VALUE`, as the selected frame sees it. The value of a record is its address, so its
/// fields follow that.
pub fn print(debugger: &mut Debugger<impl Host>, printed: &Printed) -> Result<String, Error> {
    let expression = &printed.expression;
    let value = match printed.format {
        Format::Decimal if debugger.symbols().is_c() => debugger.inspect(expression)?.value,
        Format::Decimal => {
            let value = debugger.evaluate(expression)?;
            match debugger.cells(expression) {
                Ok(cells) if cells.shape.record.is_some() => {
                    format!("{value} {}", fields(debugger, &cells))
                }
                _ => value.to_string(),
            }
        }
        Format::Hexadecimal => format!("{:#x}", debugger.evaluate(expression)?),
        Format::Character => character(debugger.evaluate(expression)?),
        Format::String => format!("{:?}", String::from_utf8_lossy(&debugger.string(expression)?)),
    };
    Ok(format!("{expression} = {value}"))
}

/// `EXPR is TYPE`
pub fn type_of(debugger: &Debugger<impl Host>, expression: &str) -> Result<String, Error> {
    Ok(format!("{expression} is {}", debugger.inspect(expression)?.type_name))
}

/// A line for each variable of the selected frame, and then for each global.
pub fn variables(debugger: &Debugger<impl Host>) -> Result<String, Error> {
    if !debugger.symbols().is_c() {
        return Err(Error::NotC);
    }
    let locals = debugger.variables(debugger.selected_frame()).next().unwrap_or_default();
    let mut lines = Vec::new();
    for (scope, variables) in [("local", locals), ("global", debugger.global_variables())] {
        lines.extend(variables.iter().map(|it| format!("{scope:6}  {}", declaration(it))));
    }
    Ok(if lines.is_empty() { "there are no variables here".into() } else { lines.join("\n") })
}

/// `board: int [9] = {1, 2, 3}`
fn declaration(variable: &Variable) -> String {
    format!("{}: {} = {}", variable.name, variable.type_name, variable.value)
}

/// `{ at.x = 1, at.y = 2, cells = [3, 4] }`
fn fields(debugger: &Debugger<impl Host>, cells: &Cells) -> String {
    let whole = debugger.mass().get(cells.addresses.start as usize..).unwrap_or_default();
    let fields = debugger.symbols().records().leaves(cells.shape).map_while(|leaf| {
        let values = whole.get(leaf.offsets.start as usize..leaf.offsets.end as usize)?;
        let values = list(values.iter().map(i64::to_string), MAX_CELLS);
        let name = leaf.path.trim_start_matches('.');
        Some(if leaf.is_array {
            format!("{name} = [{values}]")
        } else {
            format!("{name} = {values}")
        })
    });
    format!("{{ {} }}", list(fields, MAX_FIELDS))
}

/// At most `most` of the `items`, and `...` if there are more.
fn list(mut items: impl Iterator<Item = String>, most: usize) -> String {
    let mut shown: Vec<String> = items.by_ref().take(most).collect();
    shown.extend(items.next().map(|_| "...".into()));
    shown.join(", ")
}

/// A value that is no byte stays a number.
fn character(value: i64) -> String {
    match u8::try_from(value) {
        Ok(byte) => format!("'{}'", byte.escape_ascii()),
        Err(_) => value.to_string(),
    }
}

/// The expressions that are shown after every move.
#[derive(Default)]
pub struct Displays {
    by_number: BTreeMap<u64, Printed>,
    /// A number is never used twice.
    last_number: u64,
}

impl Displays {
    /// Adds a display, and gives its first line.
    pub fn add(
        &mut self,
        debugger: &mut Debugger<impl Host>,
        printed: Printed,
    ) -> Result<String, Refusal> {
        debugger.check(&printed.expression)?;
        self.last_number += 1;
        let line = line(debugger, self.last_number, &printed);
        self.by_number.insert(self.last_number, printed);
        Ok(line)
    }

    /// Removes one display or all, and says which.
    pub fn remove(&mut self, number: Option<u64>) -> Result<String, Refusal> {
        let is_meant = |other: &u64, _: &mut Printed| number.is_none_or(|number| number == *other);
        let mut lines = Vec::new();
        for (number, printed) in self.by_number.extract_if(.., is_meant) {
            lines.push(format!("deleted display {number}: {}", printed.expression));
        }
        match number {
            _ if !lines.is_empty() => Ok(lines.join("\n")),
            Some(number) => Err(format!("there is no display {number}").into()),
            None => Ok("there are no displays".into()),
        }
    }

    /// A line for each display, with its present value.
    pub fn values(&self, debugger: &mut Debugger<impl Host>) -> Vec<String> {
        self.by_number.iter().map(|(&number, printed)| line(debugger, number, printed)).collect()
    }

    /// A line for each display, without a value.
    pub fn summaries(&self) -> impl Iterator<Item = String> {
        let displays = self.by_number.iter();
        displays.map(|(number, printed)| format!("display {number}: {}", printed.expression))
    }
}

fn line(debugger: &mut Debugger<impl Host>, number: u64, printed: &Printed) -> String {
    let expression = &printed.expression;
    match print(debugger, printed) {
        Ok(text) => format!("{number}: {text}"),
        Err(Error::NotInScope(_)) => format!("{number}: {expression} is not in scope"),
        Err(error) => format!("{number}: {expression} has no value: {error}"),
    }
}
