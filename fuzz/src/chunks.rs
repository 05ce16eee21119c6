//! A recording taken apart and put together again, so that a mutation gets past the checksums.
//! `docs/recordings.md` is the format.

const FIRST_LINE: &[u8] = b"MASS recording 1\n";

#[derive(Clone)]
pub struct Chunk {
    pub kind: u8,
    pub content: Vec<u8>,
}

/// The whole chunks of a file, whatever their checksums.
pub fn split(file: &[u8]) -> Vec<Chunk> {
    let mut rest = file.get(FIRST_LINE.len()..).unwrap_or_default();
    let next = || {
        let &[kind, a, b, c, d, ..] = rest.split_off(..9)? else { return None };
        let content = rest.split_off(..u32::from_le_bytes([a, b, c, d]) as usize)?.into();
        rest.split_off(..4).map(|_| Chunk { kind, content })
    };
    std::iter::from_fn(next).collect()
}

pub fn seal(chunks: &[Chunk]) -> Vec<u8> {
    let (mut file, mut checksum) = (FIRST_LINE.to_vec(), crc32fast::Hasher::new());
    for Chunk { kind, content } in chunks {
        let [a, b, c, d] = (content.len() as u32).to_le_bytes();
        for part in [&[*kind, a, b, c, d], &content[..]] {
            checksum.update(part);
            file.extend(part);
            file.extend(checksum.clone().finalize().to_le_bytes());
        }
    }
    file
}

/// The content of a setup chunk. Nearly all its bytes are source, which would get all mutations.
pub struct Setup {
    /// The release, then each file's name and content.
    pub strings: Vec<Vec<u8>>,
    /// The uses, arguments, options and limits.
    pub settings: Vec<u8>,
}

impl Setup {
    pub fn read(mut rest: &[u8]) -> Option<Self> {
        let mut strings = vec![read_string(&mut rest)?];
        for _ in 0..read_number(&mut rest)? {
            strings.extend([read_string(&mut rest)?, read_string(&mut rest)?]);
        }
        Some(Self { strings, settings: rest.into() })
    }

    pub fn write(&self) -> Vec<u8> {
        let mut content = Vec::new();
        for (index, string) in self.strings.iter().enumerate() {
            write_number(string.len(), &mut content);
            content.extend(string);
            if index == 0 {
                write_number(self.strings.len() / 2, &mut content);
            }
        }
        content.extend(&self.settings);
        content
    }
}

fn read_number(rest: &mut &[u8]) -> Option<usize> {
    let last = rest.iter().take(4).position(|&byte| byte < 0x80)?;
    let digits = rest.split_off(..=last)?.iter().rev();
    Some(digits.fold(0, |number, &byte| number << 7 | usize::from(byte & 0x7f)))
}

fn read_string(rest: &mut &[u8]) -> Option<Vec<u8>> {
    let length = read_number(rest)?;
    rest.split_off(..length).map(Vec::from)
}

fn write_number(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
