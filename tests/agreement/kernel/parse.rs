//! Reads the text of an expansion. Anything else is a mistake in a test, so it panics.

/// Loosest first.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>", ">>>"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub enum Expression {
    Number(i64),
    State,
    Text(Vec<u8>),
    /// A prefix operator, or a name with arguments.
    Apply(String, Vec<Expression>),
    /// Operators of one level, which group to the left.
    Chain(Box<Expression>, Vec<(&'static str, Expression)>),
}

pub struct Kernel {
    /// The MASS before the run.
    pub mass: Vec<i64>,
    /// Where the private range begins.
    pub public: usize,
    pub start: Expression,
    pub main: Expression,
}

/// `flags` are the options that the run is given, with their values.
pub fn parse(text: &str, flags: &[(String, Vec<u8>)]) -> Kernel {
    let mut parser = Parser { rest: text };
    parser.expect("memory");
    let public = parser.number() as usize;
    parser.expect(";");
    let mut mass = vec![0; public];
    if parser.accept("private") {
        mass.resize(public + parser.number() as usize, 0);
        parser.expect(";");
    }
    while parser.accept("cell") {
        let (address, values) = parser.cell();
        mass[address..][..values.len()].copy_from_slice(&values);
    }
    while parser.accept("option") {
        let (address, values) = parser.option(flags);
        mass[address..][..values.len()].copy_from_slice(&values);
    }
    parser.expect("start");
    let start = parser.expression(0);
    [";", "main", "{"].into_iter().for_each(|token| parser.expect(token));
    let main = parser.expression(0);
    parser.expect("}");
    parser.expect("");
    Kernel { mass, public, start, main }
}

fn cells_of(string: &[u8]) -> Vec<i64> {
    string.iter().map(|&byte| byte.into()).chain([0]).collect()
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// The next token, of a string only its quote. Empty at the end.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        let length = match self.rest.as_bytes() {
            [] => 0,
            [b'>', b'>', b'>', ..] => 3,
            [b'<' | b'>' | b'=' | b'!', b'=', ..] => 2,
            [first @ (b'<' | b'>' | b'&' | b'|'), second, ..] if first == second => 2,
            bytes => {
                bytes.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'_').count().max(1)
            }
        };
        &self.rest[..length]
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    fn accept(&mut self, token: &str) -> bool {
        self.peek() == token && self.next() == token
    }

    fn expect(&mut self, token: &str) {
        assert!(self.accept(token), "expected `{token}` at `{:.40}`", self.rest);
    }

    fn number(&mut self) -> i64 {
        if self.accept("-") {
            return self.number().wrapping_neg();
        }
        let token = self.next();
        let (digits, radix) = token.strip_prefix("0x").map_or((token, 10), |hex| (hex, 16));
        u64::from_str_radix(digits, radix).unwrap_or_else(|_| panic!("`{token}` is no number"))
            as i64
    }

    fn string(&mut self) -> Vec<u8> {
        self.expect("\"");
        let (mut bytes, mut text) = (self.rest.as_bytes(), Vec::new());
        loop {
            let (byte, length) = match bytes {
                [] => panic!("a string does not end"),
                [b'"', ..] => break,
                [b'\\', b'x', digits @ ..] => {
                    (u8::from_str_radix(str::from_utf8(&digits[..2]).unwrap(), 16).unwrap(), 4)
                }
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b'r', ..] => (b'\r', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', b'0', ..] => (0, 2),
                [b'\\', b'e', ..] => (0x1b, 2),
                [b'\\', itself, ..] => (*itself, 2),
                [byte, ..] => (*byte, 1),
            };
            text.push(byte);
            bytes = &bytes[length..];
        }
        self.rest = &self.rest[self.rest.len() - bytes.len() + 1..];
        text
    }

    fn list<T>(&mut self, end: &str, item: fn(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while !self.accept(end) {
            items.push(item(self));
            if self.peek() != end {
                self.expect(",");
            }
        }
        items
    }

    /// The address and the first values of `name[length] @ address = values;`.
    fn cell(&mut self) -> (usize, Vec<i64>) {
        while !self.accept("@") {
            assert_ne!(self.next(), ";", "a cell has no address");
        }
        let address = self.number() as usize;
        let values = if !self.accept("=") {
            Vec::new()
        } else if self.accept("[") {
            self.list("]", Self::number)
        } else if self.peek() == "\"" {
            cells_of(&self.string())
        } else {
            vec![self.number()]
        };
        self.expect(";");
        (address, values)
    }

    /// The address and the values of `name[length] @ address in kind = default: "help";`.
    fn option(&mut self, flags: &[(String, Vec<u8>)]) -> (usize, Vec<i64>) {
        let flag = self.next().replace('_', "-");
        let given = flags.iter().rfind(|(name, _)| *name == flag).map(|(_, value)| value.clone());
        while self.next() != "@" {}
        let address = self.number() as usize;
        let values = if self.accept("=") {
            cells_of(&given.unwrap_or(self.string()))
        } else if !self.accept("in") {
            vec![given.is_some().into()]
        } else if self.accept("[") {
            let choices = self.list("]", Self::string);
            let chosen = given.or(self.accept("=").then(|| self.string()));
            let index = choices.into_iter().position(|choice| Some(choice) == chosen);
            vec![index.map_or(-1, |index| index as i64)]
        } else {
            while self.next() != "=" {}
            let default = self.number();
            vec![given.map_or(default, |text| str::from_utf8(&text).unwrap().parse().unwrap())]
        };
        self.expect(":");
        self.string();
        self.expect(";");
        (address, values)
    }

    fn expression(&mut self, level: usize) -> Expression {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let first = self.expression(level + 1);
        let mut links = Vec::new();
        loop {
            let token = self.peek();
            let Some(&operator) = operators.iter().find(|&&known| known == token) else { break };
            self.next();
            links.push((operator, self.expression(level + 1)));
        }
        if links.is_empty() { first } else { Expression::Chain(first.into(), links) }
    }

    fn operand(&mut self) -> Expression {
        match self.peek() {
            "\"" => return Expression::Text(self.string()),
            token if token.starts_with(|c: char| c.is_ascii_digit()) => {
                return Expression::Number(self.number());
            }
            _ => {}
        }
        match self.next() {
            "a" => Expression::State,
            "(" => {
                let inner = self.expression(0);
                self.expect(")");
                inner
            }
            prefix @ ("!" | "~" | "-") => Expression::Apply(prefix.into(), vec![self.operand()]),
            name => {
                self.expect("(");
                Expression::Apply(name.into(), self.list(")", |parser| parser.expression(0)))
            }
        }
    }
}
