//! The formats of `print` and its kin.

/// `format` with its directives filled in. `string` reads the bytes at an address.
pub fn fill<E>(
    format: &[u8],
    arguments: &[i64],
    string: impl Fn(i64) -> Result<Vec<u8>, E>,
) -> Result<Vec<u8>, E> {
    let mut arguments = arguments.iter().copied();
    let mut argument = || arguments.next().expect("the compiler counts the arguments");
    let mut format = format.iter().copied().peekable();
    let mut text = Vec::new();
    while let Some(byte) = format.next() {
        if byte != b'%' || format.next_if_eq(&b'%').is_some() {
            text.push(byte);
            continue;
        }
        let (mut left, mut zeros, mut width) = (false, false, 0);
        while let Some(flag) = format.next_if(|flag| b"-0".contains(flag)) {
            *(if flag == b'-' { &mut left } else { &mut zeros }) = true;
        }
        if format.next_if_eq(&b'*').is_some() {
            let given = argument();
            left |= given < 0;
            width = given.unsigned_abs() as usize;
        }
        while let Some(digit) = format.next_if(u8::is_ascii_digit) {
            width = width * 10 + usize::from(digit - b'0');
        }
        let (value, least) = (argument(), if zeros && !left { width } else { 0 });
        let field = match format.next() {
            Some(b'd') => format!("{value:0least$}").into_bytes(),
            Some(b'x') => format!("{value:0least$x}").into_bytes(),
            Some(b'c') => vec![value as u8],
            Some(b's') => string(value)?,
            other => panic!("{other:?} is no directive"),
        };
        let spaces = vec![b' '; width.saturating_sub(field.len())];
        text.extend(if left { [field, spaces] } else { [spaces, field] }.concat());
    }
    Ok(text)
}
