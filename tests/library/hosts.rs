//! Hosts that an embedder writes.

use mass::{Config, Event, Host, Machine, Outcome, Question, Stream, Suspend};
use pretty_assertions::assert_eq;

use crate::{ENGINES, compiled, machine_with};

/// Notes each call and answers with their count. A reluctant one first suspends at each.
#[derive(Default)]
struct Diary {
    calls: Vec<String>,
    is_reluctant: bool,
    has_suspended: bool,
}

impl Diary {
    fn reluctant() -> Self {
        Self { is_reluctant: true, ..Self::default() }
    }

    fn note(&mut self, call: String) -> Result<i64, Suspend> {
        self.has_suspended = self.is_reluctant && !self.has_suspended;
        if self.has_suspended {
            return Err(Suspend);
        }
        self.calls.push(call);
        Ok(self.calls.len() as i64)
    }
}

impl Host for Diary {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.note(format!("{stream:?} {}", bytes.escape_ascii())).map(drop)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.note(format!("{question:?}"))
    }
}

#[test]
fn each_call_reaches_the_host_once_and_in_order() {
    let program = compiled(
        r#"do 2 {
            get(); key(-1); key(30); open(1); read(); time(); sleep(5); tty(2); color(); columns();
            print("%d rows", rows()); eprint("e"); put(255);
            argc(); arg(1, 0); seed(); random(9); open(7);
        }"#,
    );
    let mut config = Config::default();
    config.arguments.push("A".into());
    let mut diary = Diary::default();
    assert_eq!(Machine::new(&program, &mut diary, &config).unwrap().run(1), Outcome::Exited(0));
    assert_eq!(
        diary.calls.join("; "),
        "Get; Key(None); Key(Some(30)); Open([65]); Read; Time; Sleep(5); Tty(2); Color; Columns; \
         Rows; Output 11 rows; Error e; Output \\xff"
    );
}

#[test]
fn a_suspended_call_is_made_again_and_nothing_else_is() {
    let program = compiled(
        r#"do sum(n) -> r { if (n) { r = get() * 10 + sum(n - 1) + { R(0) += 1; } + key(0); } }
           do 1 { for (i, 0, 2) { print("%d %d", sum(2), R(0)); } }"#,
    );
    for engine in ENGINES {
        let mut machine = machine_with(&program, Diary::reluctant(), engine);
        let suspensions = (0..99).take_while(|_| machine.run(99) == Outcome::Suspended).count();
        assert_eq!((suspensions, machine.run(0), machine.calls()), (10, Outcome::Exited(0), 10));
        let calls = machine.into_host().calls;
        assert_eq!([&calls[4], &calls[9]], ["Output 37 2", "Output 147 4"]);
    }
}

#[test]
fn a_host_can_be_changed_while_it_suspends() {
    for engine in ENGINES {
        let program = compiled("do 1 { W(0, 1); put(get() + R(0)); }");
        let mut machine = machine_with(&program, Diary::reluctant(), engine);
        assert_eq!((machine.run(1), machine.mass()[0]), (Outcome::Suspended, 1));
        machine.host_mut().is_reluctant = false;
        machine.mass_mut()[0] = 64;
        assert_eq!(machine.run(0), Outcome::Exited(0));
        assert_eq!(machine.host().calls, ["Get", "Output A"]);
    }
}

#[test]
fn a_suspended_step_has_no_event() {
    let mut machine =
        machine_with(&compiled("start 1; do 1 { get() }"), Diary::reluctant(), ENGINES[0]);
    machine.step().unwrap();
    assert_eq!(machine.step(), Err(Outcome::Suspended));
    assert_eq!(machine.step(), Ok(Event::Host { name: "get", value: 1 }));
}

struct Panicking;

impl Host for Panicking {
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), Suspend> {
        panic!("a bug in the host")
    }

    fn ask(&mut self, _: Question<'_>) -> Result<i64, Suspend> {
        Ok(0)
    }
}

#[test]
fn a_machine_whose_host_panicked_runs_no_more() {
    let program =
        compiled("do 1 { for (i, 0, 9) { i + down(i); } } do down(n) { n == 7 && put(n) }");
    for engine in ENGINES {
        let mut config = Config::default();
        config.engine = engine;
        let mut machine = Machine::new(&program, Panicking, &config).unwrap();
        let run = std::panic::AssertUnwindSafe(|| machine.run(u64::MAX));
        assert!(std::panic::catch_unwind(run).is_err());
        assert_eq!(machine.stack().count(), 0);
        let Outcome::Faulted(fault) = machine.run(u64::MAX) else { panic!("it ran again") };
        assert_eq!(fault.message(), "the host panicked in an earlier run");
        assert_eq!(machine.step(), Err(Outcome::Faulted(fault)));
    }
}
