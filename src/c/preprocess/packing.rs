//! `#pragma pack`, which limits how strictly the members of records are aligned.

/// The limit that is in force, and those that `push` has saved.
#[derive(Default)]
pub struct Packing {
    pub max_alignment: Option<u8>,
    saved: Vec<Option<u8>>,
}

/// The pragma has none of the forms that [`Packing::apply`] knows.
pub struct MalformedPack;

impl Packing {
    /// Carries out a pragma, given the `words` after `pack`.
    pub fn apply(&mut self, words: &[&str]) -> Result<(), MalformedPack> {
        match *words {
            ["(", ")"] => self.max_alignment = None,
            ["(", "pop", ")"] => {
                self.max_alignment = self.saved.pop().unwrap_or(self.max_alignment);
            }
            ["(", "push", ")"] => self.saved.push(self.max_alignment),
            ["(", "push", ",", number, ")"] => {
                self.saved.push(self.max_alignment);
                self.max_alignment = limit(number)?;
            }
            ["(", number, ")"] => self.max_alignment = limit(number)?,
            _ => return Err(MalformedPack),
        }
        Ok(())
    }
}

fn limit(number: &str) -> Result<Option<u8>, MalformedPack> {
    match number.parse() {
        Ok(0) => Ok(None),
        Ok(limit @ (1 | 2 | 4 | 8 | 16)) => Ok(Some(limit)),
        _ => Err(MalformedPack),
    }
}
