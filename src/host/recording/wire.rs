//! Numbers and strings as bytes.

/// The bytes end too soon, or mean nothing.
#[derive(Debug)]
pub struct Malformed;

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    /// Unsigned LEB128.
    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    /// Zigzag, so that -1 and -2 are short.
    pub fn signed(&mut self, number: i64) {
        self.number((number << 1 ^ number >> 63).cast_unsigned());
    }

    pub fn optional(&mut self, number: Option<u64>) {
        self.number(number.is_some().into());
        number.into_iter().for_each(|number| self.number(number));
    }

    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.number(bytes.as_ref().len() as u64);
        self.0.extend_from_slice(bytes.as_ref());
    }

    pub fn list<I: ExactSizeIterator>(&mut self, items: I, write: impl Fn(&mut Self, I::Item)) {
        self.number(items.len() as u64);
        items.for_each(|item| write(self, item));
    }
}

pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn left(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, length: u64) -> Result<&'a [u8], Malformed> {
        let length = usize::try_from(length).map_err(|_| Malformed)?;
        self.0.split_off(..length).ok_or(Malformed)
    }

    pub fn number(&mut self) -> Result<u64, Malformed> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let &byte = self.0.split_off_first().ok_or(Malformed)?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return narrow(number);
            }
        }
        Err(Malformed)
    }

    pub fn signed(&mut self) -> Result<i64, Malformed> {
        self.number().map(|number| (number >> 1).cast_signed() ^ -(number & 1).cast_signed())
    }

    pub fn switch(&mut self) -> Result<bool, Malformed> {
        self.number().and_then(|number| if number < 2 { Ok(number == 1) } else { Err(Malformed) })
    }

    pub fn optional(&mut self) -> Result<Option<u64>, Malformed> {
        self.switch()?.then(|| self.number()).transpose()
    }

    pub fn bytes(&mut self) -> Result<&'a [u8], Malformed> {
        self.number().and_then(|length| self.take(length))
    }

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

pub fn narrow<T>(number: impl TryInto<T>) -> Result<T, Malformed> {
    number.try_into().map_err(|_| Malformed)
}
