//! Numbers, strings and lists as bytes.

/// The bytes end too soon, or mean nothing.
#[derive(Debug)]
pub struct Malformed;

/// In LEB128, this bit says that another byte follows. The other seven are digits, lowest first.
const CONTINUES: u8 = 0x80;
const DIGIT_BITS: usize = 7;

/// Appends values to a buffer.
#[derive(Clone, Default)]
pub struct Writer {
    pub buffer: Vec<u8>,
}

impl Writer {
    /// Writes an unsigned number in LEB128.
    pub fn number(&mut self, mut number: u64) {
        while number >= CONTINUES.into() {
            self.buffer.push(number as u8 | CONTINUES);
            number >>= DIGIT_BITS;
        }
        self.buffer.push(number as u8);
    }

    /// Writes a signed number in zigzag order (0, -1, 1, -2, …), so that -1 and -2 are short.
    pub fn signed(&mut self, number: i64) {
        self.number(((number << 1) ^ (number >> 63)).cast_unsigned());
    }

    pub fn switch(&mut self, is_on: bool) {
        self.number(is_on.into());
    }

    /// Writes whether there is a number, and then the number.
    pub fn optional(&mut self, number: Option<u64>) {
        self.switch(number.is_some());
        if let Some(number) = number {
            self.number(number);
        }
    }

    /// Writes the length of a string or of bytes, and then the bytes.
    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        self.number(bytes.len() as u64);
        self.buffer.extend_from_slice(bytes);
    }

    /// Writes the number of `items`, and then each of them.
    pub fn list<I: ExactSizeIterator>(&mut self, items: I, write: impl Fn(&mut Self, I::Item)) {
        self.number(items.len() as u64);
        for item in items {
            write(self, item);
        }
    }
}

/// Takes values from the front of some bytes. Each method reads what [`Writer`]'s of that name wrote.
pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    /// The number of bytes that have not been read.
    pub fn left(&self) -> usize {
        self.rest.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next byte as it is.
    pub fn byte(&mut self) -> Result<u8, Malformed> {
        self.rest.split_off_first().copied().ok_or(Malformed)
    }

    /// The next `length` bytes as they are.
    pub fn take(&mut self, length: u64) -> Result<&'a [u8], Malformed> {
        self.rest.split_off(..narrow(length)?).ok_or(Malformed)
    }

    pub fn number(&mut self) -> Result<u64, Malformed> {
        // Ten bytes have 70 bits of digits, so the sum needs room to show that it is too large.
        let mut number: u128 = 0;
        for shift in (0..u64::BITS).step_by(DIGIT_BITS) {
            let byte = self.byte()?;
            number |= u128::from(byte & !CONTINUES) << shift;
            if byte & CONTINUES == 0 {
                return narrow(number);
            }
        }
        Err(Malformed)
    }

    pub fn signed(&mut self) -> Result<i64, Malformed> {
        let zigzag = self.number()?;
        Ok((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    pub fn switch(&mut self) -> Result<bool, Malformed> {
        match self.number()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(Malformed),
        }
    }

    pub fn optional(&mut self) -> Result<Option<u64>, Malformed> {
        let is_present = self.switch()?;
        Ok(if is_present { Some(self.number()?) } else { None })
    }

    pub fn bytes(&mut self) -> Result<&'a [u8], Malformed> {
        let length = self.number()?;
        self.take(length)
    }

    /// Bytes that must be UTF-8.
    pub fn text(&mut self) -> Result<String, Malformed> {
        str::from_utf8(self.bytes()?).map(str::to_owned).map_err(|_| Malformed)
    }

    /// Every item takes a byte at least, so a false count runs out of bytes and not of memory.
    pub fn list<T>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T, Malformed>,
    ) -> Result<Vec<T>, Malformed> {
        let mut items = Vec::new();
        for _ in 0..self.number()? {
            items.try_reserve(1).map_err(|_| Malformed)?;
            items.push(read(self)?);
        }
        Ok(items)
    }
}

/// A number that was read, as the smaller type that it must fit.
pub fn narrow<T>(number: impl TryInto<T>) -> Result<T, Malformed> {
    number.try_into().map_err(|_| Malformed)
}
