//! The format of `print` and its kin, checked when compiling.

/// The widest field.
pub const MAX_WIDTH: u64 = 1 << 20;

#[derive(Debug)]
pub struct Format {
    /// As written, with its escapes resolved.
    pub text: Vec<u8>,
    pub pieces: Vec<Piece>,
    pub argument_count: usize,
}

#[derive(Debug)]
pub enum Piece {
    Text(Vec<u8>),
    Field(Field),
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub conversion: Conversion,
    pub width: Width,
    /// `-`
    pub left_aligned: bool,
    /// `0`
    pub zero_padded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Decimal,
    Hex,
    Byte,
    String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Fixed(u64),
    /// `*`
    Argument,
}

impl Format {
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

fn eat(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}

fn parse_field(rest: &mut &[u8]) -> Result<Field, String> {
    let (mut left_aligned, mut zero_padded) = (false, false);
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
