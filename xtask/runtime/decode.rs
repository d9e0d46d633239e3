//! Compact JSON straight into typed values, with no tree between that would count as the
//! solution's memory. xtask has checked the text against the signature, so a mismatch is a bug.

use std::any::Any;
use std::str::FromStr;

const CHECKED: &str = "xtask checks a case against the signature";

pub struct Decoder {
    text: String,
    position: usize,
    /// The first tree decoded, in which a node that is given by its value is looked up.
    pub(crate) first_tree: Option<Box<dyn Any>>,
}

pub trait Decode {
    fn decode(input: &mut Decoder) -> Self;
}

impl Decoder {
    pub fn new(request: Vec<u8>) -> Self {
        let text = String::from_utf8(request).expect(CHECKED);
        Self { text, position: 0, first_tree: None }
    }

    /// The next line's value.
    pub fn value<T: Decode>(&mut self) -> T {
        let value = T::decode(self);
        self.eat("\n");
        value
    }

    fn rest(&self) -> &str {
        &self.text[self.position..]
    }

    #[inline]
    pub(crate) fn is_at(&self, token: &str) -> bool {
        self.text.as_bytes()[self.position..].starts_with(token.as_bytes())
    }

    #[inline]
    pub(crate) fn eat(&mut self, token: &str) -> bool {
        let found = self.is_at(token);
        if found {
            self.position += token.len();
        }
        found
    }

    pub(crate) fn scalar<T: FromStr>(&mut self) -> T {
        let rest = self.rest();
        let end = rest.bytes().position(|byte| matches!(byte, b',' | b']' | b'\n'));
        let word = &rest[..end.unwrap_or(rest.len())];
        let value = word.parse().ok().expect(CHECKED);
        self.position += word.len();
        value
    }

    pub(crate) fn list<T>(&mut self, item: fn(&mut Self) -> T) -> Vec<T> {
        assert!(self.eat("["), "{CHECKED}");
        let mut items = Vec::new();
        while !self.eat("]") {
            items.push(item(self));
            self.eat(",");
        }
        items
    }

    fn character(&mut self) -> char {
        let character = self.rest().chars().next().expect(CHECKED);
        self.position += character.len_utf8();
        character
    }

    fn escape(&mut self) -> char {
        match self.character() {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => {
                let code = u32::from_str_radix(&self.rest()[..4], 16).expect(CHECKED);
                self.position += 4;
                char::from_u32(code).expect(CHECKED)
            }
            itself => itself,
        }
    }
}

macro_rules! decode_scalars {
    ($($scalar:ty)*) => {$(
        impl Decode for $scalar {
            fn decode(input: &mut Decoder) -> Self {
                input.scalar()
            }
        }

        impl Decode for Option<$scalar> {
            fn decode(input: &mut Decoder) -> Self {
                if input.eat("null") { None } else { Some(input.scalar()) }
            }
        }
    )*};
}
decode_scalars!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize f32 f64 bool);

impl Decode for String {
    fn decode(input: &mut Decoder) -> Self {
        assert!(input.eat("\""), "{CHECKED}");
        let mut text = String::new();
        loop {
            match input.character() {
                '"' => return text,
                '\\' => text.push(input.escape()),
                plain => text.push(plain),
            }
        }
    }
}

impl Decode for char {
    fn decode(input: &mut Decoder) -> Self {
        String::decode(input).parse().expect(CHECKED)
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(input: &mut Decoder) -> Self {
        input.list(T::decode)
    }
}
