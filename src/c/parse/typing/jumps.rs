//! Where `goto`, `break`, `continue` and `switch` lead.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::typer::{Name, Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{Case, ExpressionId, Label, LabelId, StatementId, Switch};
use crate::c::types::Integer;

const JUMP_INTO_EXPRESSION: &str = "a `goto` cannot lead into a statement expression";

/// The targets of jumps at the current point of a function.
#[derive(Default)]
pub struct Jumps {
    pub on_break: Option<LabelId>,
    pub on_continue: Option<LabelId>,
    labels: FxHashMap<Arc<str>, NamedLabel>,
    region: Region,
}

/// The body of a function, or a statement expression in it. No jump may enter one.
#[derive(Default)]
pub struct Region {
    first_token: u32,
    switches: Vec<OpenSwitch>,
    /// The names of the labels that it has defined.
    labels: Vec<Arc<str>>,
}

struct NamedLabel {
    id: LabelId,
    first_mention: TokenRange,
    state: LabelState,
}

#[derive(PartialEq, Eq)]
enum LabelState {
    Undefined,
    Defined,
    /// It is in a statement expression that has ended.
    OutOfReach,
}

impl Jumps {
    /// Starts a statement expression, and returns the region around it.
    pub fn enter_expression(&mut self, start: TokenRange) -> Region {
        mem::replace(&mut self.region, Region { first_token: start.first, ..Region::default() })
    }

    pub fn leave_expression(&mut self, outer: Region) {
        for name in mem::replace(&mut self.region, outer).labels {
            self.labels.entry(name).and_modify(|label| label.state = LabelState::OutOfReach);
        }
    }
}

/// A `switch` whose body is being read.
struct OpenSwitch {
    value: ExpressionId,
    integer: Integer,
    /// The cases by their lowest values.
    cases: BTreeMap<i128, Case>,
    default: Option<LabelId>,
}

impl OpenSwitch {
    /// A value of the switch's type, as a number that is in the right order even if it is unsigned.
    fn widen(&self, value: i64) -> i128 {
        if self.integer.is_signed() { value.into() } else { (value as u64).into() }
    }
}

impl Typer<'_> {
    pub fn add_label(&mut self) -> LabelId {
        self.tree.labels.add(Label { name: None })
    }

    /// The label that `goto name` leads to, which may be defined later.
    pub fn use_label(&mut self, jumps: &mut Jumps, name: Name) -> Result<LabelId> {
        let label = self.named_label(jumps, name);
        if label.state == LabelState::OutOfReach {
            return Err(self.error(name.at, JUMP_INTO_EXPRESSION));
        }
        Ok(label.id)
    }

    pub fn define_label(&mut self, jumps: &mut Jumps, name: Name) -> Result<LabelId> {
        jumps.region.labels.push(name.text.clone());
        let region_start = jumps.region.first_token;
        let label = self.named_label(jumps, name);
        if label.state != LabelState::Undefined {
            return Err(self.error(name.at, format!("there is already a label `{}`", name.text)));
        }
        if label.first_mention.first < region_start {
            return Err(self.error(label.first_mention, JUMP_INTO_EXPRESSION));
        }
        label.state = LabelState::Defined;
        Ok(label.id)
    }

    fn named_label<'j>(&mut self, jumps: &'j mut Jumps, name: Name) -> &'j mut NamedLabel {
        jumps.labels.entry(name.text.clone()).or_insert_with(|| NamedLabel {
            id: self.tree.labels.add(Label { name: Some(name.text.clone()) }),
            first_mention: name.at,
            state: LabelState::Undefined,
        })
    }

    /// Checks, at the end of a function, that each `goto` leads somewhere.
    pub fn check_labels(&self, jumps: &Jumps) -> Result<()> {
        let missing = jumps.labels.iter().filter(|(_, label)| label.state == LabelState::Undefined);
        let Some((name, label)) = missing.min_by_key(|(_, label)| label.first_mention.first) else {
            return Ok(());
        };
        Err(self.error(label.first_mention, format!("this function has no label `{name}`")))
    }

    pub fn open_switch(&mut self, jumps: &mut Jumps, value: ExpressionId) -> Result<()> {
        let value = self.integer_rvalue(value)?;
        let integer = self.tree.types.scalar(self.type_of(value)).expect("it is an integer");
        jumps.region.switches.push(OpenSwitch {
            value,
            integer,
            cases: BTreeMap::new(),
            default: None,
        });
        Ok(())
    }

    pub fn close_switch(
        &mut self,
        jumps: &mut Jumps,
        body: StatementId,
        on_break: LabelId,
    ) -> Switch {
        let OpenSwitch { value, cases, default, .. } =
            jumps.region.switches.pop().expect("one is open");
        Switch { value, cases: cases.into_values().collect(), default, body, on_break }
    }

    /// `case low ... high:`.
    pub fn add_case(
        &mut self,
        jumps: &mut Jumps,
        low: i64,
        high: i64,
        at: TokenRange,
    ) -> Result<LabelId> {
        let switch = self.innermost_switch(jumps, "case", at)?;
        let label = self.add_label();
        let case =
            Case { low: switch.integer.convert(low), high: switch.integer.convert(high), label };
        let (low, high) = (switch.widen(case.low), switch.widen(case.high));
        if low <= high {
            let nearest = switch.cases.range(..=high).next_back();
            if nearest.is_some_and(|(_, other)| switch.widen(other.high) >= low) {
                return Err(self.error(at, "this `switch` already has a case for this value"));
            }
            switch.cases.insert(low, case);
        }
        Ok(label)
    }

    pub fn add_default(&mut self, jumps: &mut Jumps, at: TokenRange) -> Result<LabelId> {
        let switch = self.innermost_switch(jumps, "default", at)?;
        if switch.default.is_some() {
            return Err(self.error(at, "this `switch` already has a `default`"));
        }
        Ok(*switch.default.insert(self.add_label()))
    }

    fn innermost_switch<'j>(
        &self,
        jumps: &'j mut Jumps,
        keyword: &str,
        at: TokenRange,
    ) -> Result<&'j mut OpenSwitch> {
        let outside = || self.error(at, format!("`{keyword}` is not within a `switch`"));
        jumps.region.switches.last_mut().ok_or_else(outside)
    }
}
