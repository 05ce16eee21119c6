//! Random statements. Labels go anywhere, so a `goto` may enter a loop or a `switch`.

use super::{GLOBALS, Generator, LABELS, LOCALS, PARAMETERS};

const MAX_DEPTH: usize = 3;

/// Where a statement is.
#[derive(Clone, Copy, Default)]
struct Context {
    depth: usize,
    can_break: bool,
    can_continue: bool,
}

impl Generator {
    pub(super) fn function_body(&mut self) {
        self.placed_labels = 0;
        for _ in 0..8 {
            self.statement(Context::default());
        }
        for label in self.placed_labels..LABELS {
            self.line(format!("label{label}:"));
        }
        for v in 0..PARAMETERS + LOCALS {
            self.line(format!("SHOW(v{v});"));
        }
        let result = self.value(2);
        self.line(format!("return {result};"));
    }

    fn block(&mut self, context: Context) {
        for _ in 0..=self.below(3) {
            self.statement(Context { depth: context.depth + 1, ..context });
        }
    }

    fn statement(&mut self, context: Context) {
        if self.placed_labels < LABELS && self.below(8) == 0 {
            self.line(format!("label{}:", self.placed_labels));
            self.placed_labels += 1;
        }
        let may_nest = context.depth < MAX_DEPTH;
        match self.below(12) {
            0 if may_nest => self.conditional(context),
            1 if may_nest => self.repetition(context),
            2 if may_nest => self.switch(context),
            _ => {
                let statement = self.simple_statement(context);
                self.line(statement);
            }
        }
    }

    fn test(&mut self) -> String {
        if self.below(3) == 0 { self.effect(1) } else { format!("{} & 1", self.value(2)) }
    }

    fn simple_statement(&mut self, context: Context) -> String {
        let value = self.value(3);
        match self.below(20) {
            0 => format!("if ({} && fuel-- > 0) goto label{};", self.test(), self.below(LABELS)),
            1 | 2 if context.can_break => format!("if ({}) break;", self.test()),
            3 if context.can_continue => format!("if ({}) continue;", self.test()),
            4 if context.depth > 1 => format!("if ({}) return {value};", self.test()),
            5 => format!("p{0} = &a{0}[{value} & 3];", self.below(GLOBALS)),
            6 => format!("chosen = records + ({value} & 1);"),
            7 => format!("*chosen = changed(own, {value});"),
            8 => format!("own = {value} ? records[0] : *chosen;"),
            9..=11 => format!("SHOW({value});"),
            12..=14 => format!("SHOW({});", self.effect(2)),
            _ => format!("{};", self.effect(1)),
        }
    }

    fn conditional(&mut self, context: Context) {
        let test = self.test();
        self.line(format!("if ({test}) {{"));
        self.block(context);
        if self.below(2) == 0 {
            self.line("} else {");
            self.block(context);
        }
        self.line("}");
    }

    fn repetition(&mut self, context: Context) {
        let (i, test) = (format!("i{}", context.depth), self.test());
        let (head, tail) = match self.below(3) {
            0 => (format!("for ({i} = 0; {i} < 3 && fuel-- > 0; {i}++) {{"), "}".into()),
            1 => (format!("while ({test} && fuel-- > 0) {{"), "}".into()),
            _ => ("do {".into(), format!("}} while ({test} && fuel-- > 0);")),
        };
        self.line(head);
        self.block(Context { can_break: true, can_continue: true, ..context });
        self.line(tail);
    }

    /// Its cases may be close or far apart, and may fall through.
    fn switch(&mut self, context: Context) {
        let (value, spread) = (self.value(2), self.pick(&[1, 1, 1000]));
        self.line(format!("switch ({value} % 4 * {spread}) {{"));
        let (cases, default) = (1 + self.below(4), self.below(5));
        for case in 0..cases {
            if case == default {
                self.line("default:");
            } else {
                self.line(format!("case {}:", (case as i32 - 1) * spread));
            }
            self.block(Context { can_break: true, ..context });
            if self.below(3) > 0 {
                self.line("break;");
            }
        }
        self.line("}");
    }
}
