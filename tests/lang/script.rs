//! What a test file's comments say. Each is `# word: text`, anywhere on a line.
//!
//! | word | meaning |
//! |---|---|
//! | `out`, `err` | the next line of standard output, or error |
//! | `exit`, `fail`, `fuel` | it ends with this status, this refusal, or out of this much fuel |
//! | `error`, `warning`, `fault` | part of a message; after `^` or `<-`, at that column of the code above |
//! | `hint` | part of the hint of the error or warning before |
//! | `stack` | the next line of a fault's stack, up to its position |
//! | `calls`, `depth` | the fuel used, and the deepest stack |
//! | `expansion has`, `expansion lacks` | a piece of the expansion |
//! | `checked` | it is not run; `mass check` compiles it with its tests |
//! | `args`, `option`, `input`, `file`, `seed`, `max depth`, `max memory` | the run's settings |
//!
//! Output and input may have the escapes `\n`, `\e` and `\xHH`. A file must have no error, warning
//! or output besides those that it names, and ends with status 0 unless it says otherwise.

use mass::{Config, DEFAULT_MAX_MEMORY, MemoryHost, Outcome};

pub struct Script {
    pub config: Config,
    pub host: MemoryHost,
    pub fuel: u64,
    pub max_memory: u64,
    pub remarks: Vec<Remark>,
    pub output: String,
    pub errors: String,
    pub ending: Ending,
    pub stack: Vec<String>,
    pub calls: Option<u64>,
    pub depth: Option<u64>,
    pub in_expansion: Vec<(String, bool)>,
    pub is_only_checked: bool,
}

pub enum Ending {
    Outcome(Outcome),
    Fault(Remark),
}

/// Enough for every test, so that one that loops by mistake ends.
const PLENTY_OF_FUEL: u64 = 1_000_000;

impl Script {
    pub fn read(text: &str) -> Self {
        let mut script = Self {
            config: Config::default(),
            host: MemoryHost::default(),
            fuel: PLENTY_OF_FUEL,
            max_memory: DEFAULT_MAX_MEMORY,
            remarks: Vec::new(),
            output: String::new(),
            errors: String::new(),
            ending: Ending::Outcome(Outcome::Exited(0)),
            stack: Vec::new(),
            calls: None,
            depth: None,
            in_expansion: Vec::new(),
            is_only_checked: false,
        };
        let (mut last_code, mut says_something) = (0, false);
        for (number, line) in (1..).zip(text.lines()) {
            if !line.starts_with('#') {
                last_code = number;
            }
            let Some((_, comment)) = line.rsplit_once('#') else { continue };
            let Some((head, value)) = comment.split_once(':') else { continue };
            let column = head.find('^').map(|at| at + 2).or(head.contains("<-").then_some(1));
            let word = head.trim_start_matches([' ', '^', '<', '-']);
            let value = value.strip_prefix(' ').unwrap_or(value);
            says_something |= script.take(word, value, column.map(|column| (last_code, column)));
        }
        assert!(says_something, "this file expects nothing");
        script
    }

    /// Returns whether `word` is one of ours.
    fn take(&mut self, word: &str, value: &str, at: Option<(usize, usize)>) -> bool {
        let number = || value.parse::<u64>().unwrap();
        let line = || format!("{}\n", String::from_utf8_lossy(&unescape(value)));
        let remark = |level: &str| Remark {
            level: level.into(),
            message: value.into(),
            hint: String::new(),
            at,
        };
        let pair = || value.split_once('=').unwrap_or((value, ""));
        match word {
            "out" => self.output += &line(),
            "err" => self.errors += &line(),
            "exit" => self.ending = Ending::Outcome(Outcome::Exited(value.parse().unwrap())),
            "fail" => self.ending = Ending::Outcome(Outcome::Refused(value.into())),
            "fuel" => (self.fuel, self.ending) = (number(), Ending::Outcome(Outcome::OutOfFuel)),
            "fault" => self.ending = Ending::Fault(remark("error")),
            "error" | "warning" => self.remarks.push(remark(word)),
            "hint" => self.remarks.last_mut().unwrap().hint = value.into(),
            "stack" => self.stack.push(value.into()),
            "calls" => self.calls = Some(number()),
            "depth" => self.depth = Some(number()),
            "expansion has" => self.in_expansion.push((value.into(), true)),
            "expansion lacks" => self.in_expansion.push((value.into(), false)),
            "checked" => self.is_only_checked = true,
            "args" => self.config.arguments = value.split(' ').map(unescape).collect(),
            "option" => self.config.options.push((pair().0.into(), unescape(pair().1))),
            "input" => self.host = MemoryHost::new(unescape(value)),
            "file" => self.host = self.host.clone().with_file(pair().0, unescape(pair().1)),
            "seed" => self.config.seed = number(),
            "max depth" => self.config.max_depth = number(),
            "max memory" => self.max_memory = number(),
            _ => return false,
        }
        true
    }
}

fn unescape(text: &str) -> Vec<u8> {
    let text = text.replace("\\n", "\\x0a").replace("\\e", "\\x1b");
    let mut pieces = text.split("\\x");
    let mut bytes = Vec::from(pieces.next().unwrap());
    for piece in pieces {
        bytes.push(u8::from_str_radix(&piece[..2], 16).unwrap());
        bytes.extend(piece[2..].bytes());
    }
    bytes
}

/// An error, a warning or a fault.
#[derive(Debug)]
pub struct Remark {
    level: String,
    message: String,
    hint: String,
    /// Line and column.
    at: Option<(usize, usize)>,
}

impl Remark {
    /// Reads a report as a person would.
    pub fn all_in(report: &str) -> Vec<Self> {
        let mut remarks: Vec<Self> = Vec::new();
        for line in report.lines() {
            if let Some((level @ ("error" | "warning"), message)) = line.split_once(": ") {
                let (level, message) = (level.into(), message.into());
                remarks.push(Self { level, message, hint: String::new(), at: None });
            } else if let Some(hint) = line.trim_start().strip_prefix("= hint: ") {
                remarks.last_mut().unwrap().hint = hint.into();
            } else if let Some(place) = line.trim_start().strip_prefix("--> ") {
                let mut numbers = place.rsplit(':').map(|number| number.parse().unwrap());
                let (column, line) = (numbers.next().unwrap(), numbers.next().unwrap());
                remarks.last_mut().unwrap().at.get_or_insert((line, column));
            }
        }
        remarks
    }

    pub fn describes(&self, found: &Self) -> bool {
        self.level == found.level
            && found.message.contains(&self.message)
            && found.hint.contains(&self.hint)
            && self.at.is_none_or(|at| found.at == Some(at))
    }
}
