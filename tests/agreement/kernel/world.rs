//! What a run finds outside its MASS, and the answers that the manual promises from that.
//!
//! There is no terminal, and the clock moves only when the program sleeps.

use std::collections::BTreeMap;

use super::Ending;
use super::random::Random;

/// The values of `key` for the arrows up, down, right and left start here.
const UP_ARROW: i64 = 256;

/// All that is given to a run.
#[derive(Clone, Default)]
pub struct World {
    pub input: Vec<u8>,
    /// The content of each file, by its name.
    pub files: BTreeMap<Vec<u8>, Vec<u8>>,
    /// The arguments from 1 on.
    pub arguments: Vec<Vec<u8>>,
    /// Flags without their `--`, and their values.
    pub options: Vec<(String, Vec<u8>)>,
    pub seed: u64,
}

impl World {
    /// Argument 0.
    pub const PROGRAM_NAME: &str = "case";

    fn argument(&self, index: i64) -> Option<&[u8]> {
        match usize::try_from(index).ok()?.checked_sub(1) {
            None => Some(Self::PROGRAM_NAME.as_bytes()),
            Some(index) => self.arguments.get(index).map(Vec::as_slice),
        }
    }
}

/// How far a run has got in its world.
pub struct Answers<'a> {
    world: &'a World,
    input: &'a [u8],
    /// The rest of the open file, unless `read` takes from the input. No file is like an empty one.
    file: Option<&'a [u8]>,
    random: Random,
    clock: i64,
}

impl<'a> Answers<'a> {
    pub fn new(world: &'a World) -> Self {
        let random = Random::new(world.seed);
        Self { world, input: &world.input, file: Some(&[]), random, clock: 0 }
    }

    /// The value of a host call that neither writes nor ends the run.
    pub fn answer(&mut self, name: &str, values: &[i64]) -> Result<i64, Ending> {
        Ok(match (name, values) {
            ("get", []) => take_byte(&mut self.input),
            ("read", []) => take_byte(self.file.as_mut().unwrap_or(&mut self.input)),
            ("key", [_]) => self.key(),
            ("open", &[index]) => self.open(index).into(),
            ("argc", []) => 1 + self.world.arguments.len() as i64,
            ("arg", &[index, position]) => {
                let argument = self.world.argument(index).unwrap_or_default();
                let byte = usize::try_from(position).ok().and_then(|at| argument.get(at));
                byte.map_or(0, |&byte| byte.into())
            }
            ("seed", []) => self.world.seed as i64,
            ("random", &[count]) if count <= 0 => return Err(Ending::BadRandom(count)),
            ("random", &[count]) => self.random.below(count as u64) as i64,
            ("time", []) => self.clock,
            ("sleep", &[milliseconds]) => {
                self.clock = self.clock.saturating_add(milliseconds.max(0));
                0
            }
            ("tty", [_]) | ("color", []) => 0,
            ("columns", []) => 80,
            ("rows", []) => 24,
            _ => panic!("the evaluator has no `{name}` of {} arguments", values.len()),
        })
    }

    fn key(&mut self) -> i64 {
        let [0x1b, b'[', letter @ b'A'..=b'D', rest @ ..] = self.input else {
            return take_byte(&mut self.input);
        };
        self.input = rest;
        UP_ARROW + i64::from(letter - b'A')
    }

    /// A name that is no file's closes the open file. A missing argument leaves it open.
    fn open(&mut self, index: i64) -> bool {
        let Some(name) = self.world.argument(index) else { return false };
        if name == b"-" {
            self.file = None;
            return true;
        }
        let content = self.world.files.get(name).map(Vec::as_slice);
        self.file = Some(content.unwrap_or_default());
        content.is_some()
    }
}

fn take_byte(bytes: &mut &[u8]) -> i64 {
    bytes.split_off_first().map_or(-1, |&byte| byte.into())
}
