//! Statements become blocks. One that control simply passes through becomes a single effect.

use super::flow::{BlockId, End, Flow, Jump, Step};
use super::translator::Translator;
use crate::c::token::TokenRange;
use crate::c::tree::{
    Case, ExpressionId, LabelId, Loop, LoopKind, StatementId, StatementKind, Switch,
};
use crate::kernel::{BinaryOp, NodeId};

impl Translator<'_, '_> {
    /// Makes the states of the function, the first of which starts with `prologue`.
    pub fn translate_body(&mut self, prologue: Vec<NodeId>) {
        let global = &self.tree.globals[self.id];
        let body = self.tree.statements[self.function.body].tokens;
        let mut flow = Flow::new("", global.declared_at.to(body));
        for effect in prologue {
            self.add_effect(&mut flow, effect);
        }
        self.statement(&mut flow, self.function.body);

        // If `main` runs off its end it yields 0. Any other function yields the result of its last
        // call, as it does natively.
        let closing_brace = TokenRange::single(body.last);
        let is_main = global.name.as_deref() == Some("main");
        if is_main {
            let result = self.registers.result();
            let success = self.at(closing_brace, |this| this.builder().write(result, 0));
            flow.add(Step::Effect(success));
        }
        flow.leave(End::Return { has_result: is_main, tokens: closing_brace }, closing_brace);
        self.make_states(flow, self.analysis.state_of(self.id));
    }

    /// The effect of the statements of a `({ … })`. If they need states, that is a call of the first.
    pub fn statements_as_effect(&mut self, body: StatementId) -> NodeId {
        if self.analysis.is_straight_line(body) {
            return self.straight_line(body);
        }
        let tokens = self.tree.statements[body].tokens;
        let mut flow = Flow::new("block", tokens);
        self.statement(&mut flow, body);
        flow.leave(End::Finish, tokens);
        let state = self.output.new_state();
        self.make_states(flow, state);
        self.call_state(state)
    }

    /// The effect of a statement that has no jump, label or loop in it.
    fn straight_line(&mut self, id: StatementId) -> NodeId {
        let statement = &self.tree.statements[id];
        self.at(statement.tokens, |this| match statement.kind {
            StatementKind::Expression(expression) => this.effect(expression),
            StatementKind::If { .. } => this.straight_line_if(id),
            ref block => {
                let effects: Vec<_> =
                    block.statements().into_iter().map(|inner| this.straight_line(inner)).collect();
                this.builder().sequence(effects)
            }
        })
    }

    /// A chain of `else if` is one choice, so it nests no deeper however long it is.
    fn straight_line_if(&mut self, id: StatementId) -> NodeId {
        let mut branches = Vec::new();
        let mut rest = Some(id);
        while let Some(id) = rest
            && let StatementKind::If { test, then, otherwise } = self.tree.statements[id].kind
        {
            branches.push((self.value(test), self.straight_line(then)));
            rest = otherwise;
        }
        let otherwise = rest.map(|id| self.straight_line(id));
        self.builder().choose(&branches, otherwise)
    }

    fn add_effect(&mut self, flow: &mut Flow, effect: NodeId) {
        if self.builder().constant(effect).is_none() {
            flow.add(Step::Effect(effect));
        }
    }

    fn statement(&mut self, flow: &mut Flow, id: StatementId) {
        let statement = &self.tree.statements[id];
        let tokens = statement.tokens;
        self.at(tokens, |this| match statement.kind {
            StatementKind::Block(ref inner) => {
                for &inner in inner {
                    this.statement(flow, inner);
                }
            }
            StatementKind::If { test, then, otherwise } if !this.analysis.is_straight_line(id) => {
                this.if_statement(flow, test, then, otherwise, tokens);
            }
            StatementKind::Expression(_) | StatementKind::If { .. } => {
                let effect = this.straight_line(id);
                this.add_effect(flow, effect);
            }
            StatementKind::Loop(repeated) => this.loop_statement(flow, repeated, tokens),
            StatementKind::Switch(ref switch) => this.switch_statement(flow, switch, tokens),
            StatementKind::Label(label) => {
                let block = this.block_of(flow, label, tokens);
                flow.blocks[block].tokens = tokens;
                flow.fall_into(block, tokens);
            }
            StatementKind::Goto(label) => {
                let to = this.block_of(flow, label, tokens);
                flow.leave(End::Jump(Jump { to, tokens }), tokens);
            }
            StatementKind::Return(value) => {
                if let Some(value) = value {
                    let result = this.registers.result();
                    flow.add(Step::Effect(this.evaluate_into(result, value)));
                }
                flow.leave(End::Return { has_result: value.is_some(), tokens }, tokens);
            }
        });
    }

    /// The block of a label. A loop or a `switch` makes those for `break`, `continue` and `default`
    /// beforehand, so a new one without a name is a `case`.
    fn block_of(&self, flow: &mut Flow, label: LabelId, tokens: TokenRange) -> BlockId {
        flow.block_of(label, self.tree.labels[label].name.as_deref().unwrap_or("case"), tokens)
    }

    fn if_statement(
        &mut self,
        flow: &mut Flow,
        test: ExpressionId,
        then: StatementId,
        otherwise: Option<StatementId>,
        tokens: TokenRange,
    ) {
        let end = TokenRange::single(tokens.last);
        let then_block = flow.new_block("if", self.tree.statements[then].tokens);
        let join = flow.new_block("after if", end);
        flow.add(Step::Branch(self.value(test), Jump { to: then_block, tokens }));
        if let Some(otherwise) = otherwise {
            self.statement(flow, otherwise);
        }
        flow.end(End::Jump(Jump { to: join, tokens: end }), then_block);
        self.statement(flow, then);
        flow.fall_into(join, end);
    }

    fn loop_statement(&mut self, flow: &mut Flow, repeated: Loop, tokens: TokenRange) {
        let name = match repeated.kind {
            LoopKind::While => "while",
            LoopKind::DoWhile => "do",
            LoopKind::For => "for",
        };
        let keyword = TokenRange::single(tokens.first);
        let head = flow.new_block(name, tokens);
        flow.blocks[head].is_loop = true;
        let next_round =
            flow.block_of(repeated.on_continue, &format!("next round of {name}"), tokens);
        let end = TokenRange::single(tokens.last);
        let exit = flow.block_of(repeated.on_break, &format!("after {name}"), end);
        // What follows a loop must not run in the loop's state, where a profile would count it.
        flow.blocks[exit].must_be_state = true;

        flow.fall_into(head, keyword);
        if repeated.kind != LoopKind::DoWhile {
            self.leave_loop_unless(flow, repeated.test, exit);
        }
        self.statement(flow, repeated.body);
        flow.fall_into(next_round, keyword);
        if let Some(step) = repeated.step {
            let step = self.effect(step);
            self.add_effect(flow, step);
        }
        if repeated.kind == LoopKind::DoWhile {
            self.leave_loop_unless(flow, repeated.test, exit);
        }
        flow.end(End::Jump(Jump { to: head, tokens: keyword }), exit);
    }

    fn leave_loop_unless(&mut self, flow: &mut Flow, test: Option<ExpressionId>, exit: BlockId) {
        let Some(test) = test else { return };
        let tokens = self.tree.expressions[test].tokens;
        let round = flow.new_block("round", tokens);
        flow.add(Step::Branch(self.value(test), Jump { to: round, tokens }));
        flow.end(End::Jump(Jump { to: exit, tokens }), round);
    }

    fn switch_statement(&mut self, flow: &mut Flow, switch: &Switch, tokens: TokenRange) {
        let end = TokenRange::single(tokens.last);
        let exit = flow.block_of(switch.on_break, "after switch", end);
        let header = self.tree.expressions[switch.value].tokens;
        self.at(header, |this| {
            let mut effects = Vec::new();
            let value = this.value(switch.value);
            let value = this.reusable(value, &mut effects);
            for effect in effects {
                flow.add(Step::Effect(effect));
            }
            for &case in &switch.cases {
                let to = this.block_of(flow, case.label, header);
                flow.add(Step::Branch(this.case_test(value, case), Jump { to, tokens: header }));
            }
        });
        let otherwise =
            switch.default.map_or(exit, |label| flow.block_of(label, "default", header));
        flow.leave(End::Jump(Jump { to: otherwise, tokens: header }), header);
        self.statement(flow, switch.body);
        flow.fall_into(exit, end);
    }

    fn case_test(&mut self, value: NodeId, case: Case) -> NodeId {
        let builder = self.builder();
        if case.low == case.high {
            return builder.binary(value, BinaryOp::Eq, case.low);
        }
        let distance = builder.binary(value, BinaryOp::Sub, case.low);
        builder.compare_unsigned(distance, BinaryOp::Le, case.high.wrapping_sub(case.low))
    }
}
