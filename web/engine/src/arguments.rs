//! What would follow the program's name after `mass run`: its flags and its arguments.
//!
//! Of the machine's own flags, only `--seed` and `--help` mean anything in a browser. As on the
//! command line, a flag of the program wins over them, and a C program gets all
//! the flags that we do not know among its arguments.

use mass::{Config, Flag, Program};

use crate::boundary::Refusal;

/// Adds the words of `line` to `config`. The machine checks the options when it starts.
pub fn parse(
    line: &str,
    program: &Program,
    is_c: bool,
    config: &mut Config,
) -> Result<(), Refusal> {
    let words = shlex::split(line);
    let mut words =
        words.ok_or_else(|| Refusal::usage("the arguments have an unclosed quote"))?.into_iter();
    let flags = program.flags();
    while let Some(word) = words.next() {
        if word == "--" {
            config.arguments.extend(words.by_ref().map(String::into_bytes));
        } else if let Some(flag) = word.strip_prefix("--") {
            let (name, attached) = match flag.split_once('=') {
                Some((name, value)) => (name, Some(value.to_owned())),
                None => (flag, None),
            };
            let mut value = || {
                let value = attached.clone().or_else(|| words.next());
                value.ok_or_else(|| Refusal::usage(format_args!("`--{name}` needs a value")))
            };
            let value = match flags.iter().find(|flag| flag.name == name) {
                Some(Flag { value_name: Some(_), .. }) => value()?,
                None if name == "help" && !is_c => return Err(Refusal::Usage(help(program))),
                None if name == "seed" => {
                    config.seed = parse_seed(&value()?)?;
                    continue;
                }
                None if is_c => {
                    config.arguments.push(word.into());
                    continue;
                }
                _ => attached.unwrap_or_default(),
            };
            config.options.push((name.into(), value.into()));
        } else if word == "-h" && !is_c {
            return Err(Refusal::Usage(help(program)));
        } else {
            config.arguments.push(word.into());
        }
    }
    Ok(())
}

/// The line that [`parse`] would make the options and the arguments of `config` from.
pub fn spell(config: &Config, program: &Program) -> String {
    let flags = program.flags();
    let mut words = Vec::new();
    for (name, value) in &config.options {
        words.push(format!("--{name}"));
        if flags.iter().any(|flag| flag.name == *name && flag.value_name.is_some()) {
            words.push(String::from_utf8_lossy(value).into());
        }
    }
    if config.arguments.iter().any(|word| word.starts_with(b"--") || word == b"-h") {
        words.push("--".into());
    }
    words.extend(config.arguments.iter().map(|word| String::from_utf8_lossy(word).into()));
    let quoter = shlex::Quoter::new().allow_nul(true);
    quoter.join(words.iter().map(String::as_str)).expect("only a NUL can be refused")
}

/// A program sees a seed of 2^63 or more as negative, so it may be typed that way.
fn parse_seed(text: &str) -> Result<u64, Refusal> {
    let seed = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
    seed.map_err(|_| Refusal::usage(format_args!("`--seed` takes a whole number, not '{text}'")))
}

fn help(program: &Program) -> String {
    let mut help = program.about() + "\n";
    for flag in program.flags() {
        let value = flag.value_name.map(|name| format!(" <{name}>")).unwrap_or_default();
        help += &format!("\n--{}{value}\n    {}", flag.name, flag.help);
    }
    help.trim().into()
}
