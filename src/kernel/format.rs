//! The format of `print` and its kin, checked when compiling.

/// The greatest width that a field may have.
pub const MAX_WIDTH: u64 = 1 << 20;

/// A format string, taken apart.
#[derive(Debug)]
pub struct Format {
    /// The whole string, with its escapes resolved.
    pub text: Vec<u8>,
    pub pieces: Vec<Piece>,
    /// How many values it takes: one for each field, and one for each `*`.
    pub argument_count: usize,
}

/// A part of a format: text to copy, or a field to fill.
#[derive(Debug)]
pub enum Piece {
    Text(Vec<u8>),
    Field(Field),
}

/// A `%` and what follows it, such as `%-5d`.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub conversion: Conversion,
    pub width: Width,
    /// Whether it has the flag `-`.
    pub left_aligned: bool,
    /// Whether it has the flag `0`.
    pub zero_padded: bool,
}

/// The letter that ends a field: `d`, `x`, `c` or `s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Decimal,
    Hex,
    Byte,
    String,
}

/// The fewest bytes that a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Fixed(u64),
    /// The field has a `*`, so the width is the value before its own.
    Argument,
}

impl Format {
    /// Takes `text` apart. The error says what is wrong with it.
    pub fn parse(text: &[u8]) -> Result<Self, String> {
        let mut format = Format { text: text.into(), pieces: Vec::new(), argument_count: 0 };
        let mut rest = text;
        while let Some((&byte, after)) = rest.split_first() {
            rest = after;
            if byte == b'%' && !eat(&mut rest, b'%') {
                let field = parse_field(&mut rest)?;
                format.argument_count += 1 + usize::from(field.width == Width::Argument);
                format.pieces.push(Piece::Field(field));
            } else if let Some(Piece::Text(plain)) = format.pieces.last_mut() {
                plain.push(byte);
            } else {
                format.pieces.push(Piece::Text(vec![byte]));
            }
        }
        Ok(format)
    }
}

/// Takes `byte` off the front of `rest`, and says whether it was there.
fn eat(rest: &mut &[u8], byte: u8) -> bool {
    let Some(after) = rest.strip_prefix(&[byte]) else { return false };
    *rest = after;
    true
}

fn parse_field(rest: &mut &[u8]) -> Result<Field, String> {
    let mut left_aligned = false;
    let mut zero_padded = false;
    while let [flag @ (b'-' | b'0'), after @ ..] = rest {
        left_aligned |= *flag == b'-';
        zero_padded |= *flag == b'0';
        *rest = after;
    }
    let width = if eat(rest, b'*') { Width::Argument } else { Width::Fixed(parse_width(rest)?) };
    let conversion = match rest.split_off_first() {
        Some(b'd') => Conversion::Decimal,
        Some(b'x') => Conversion::Hex,
        Some(b'c') => Conversion::Byte,
        Some(b's') => Conversion::String,
        Some(other) => return Err(format!("`%{}` is not a conversion", other.escape_ascii())),
        None => return Err("the format ends in the middle of a `%` field".into()),
    };
    Ok(Field { conversion, width, left_aligned, zero_padded })
}

fn parse_width(rest: &mut &[u8]) -> Result<u64, String> {
    let mut width = 0;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        width = width * 10 + u64::from(digit - b'0');
        if width > MAX_WIDTH {
            return Err(format!("a field's width is over the limit of {MAX_WIDTH}"));
        }
        *rest = after;
    }
    Ok(width)
}
