//! Typed values into LeetCode's notation, which is compact JSON.

use std::fmt::{Arguments, Write};

pub trait Encode {
    fn encode(&self, out: &mut String);
}

fn append(out: &mut String, text: Arguments) {
    out.write_fmt(text).expect("a string takes any text");
}

macro_rules! encode_by_display {
    ($($scalar:ty)*) => {$(
        impl Encode for $scalar {
            fn encode(&self, out: &mut String) {
                append(out, format_args!("{self}"));
            }
        }
    )*};
}
encode_by_display!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize bool);

impl Encode for f64 {
    /// Five decimals, as LeetCode prints, unless that would lose digits.
    fn encode(&self, out: &mut String) {
        let rounded = format!("{self:.5}");
        if rounded.parse() == Ok(*self) {
            out.push_str(&rounded);
        } else {
            append(out, format_args!("{self}"));
        }
    }
}

impl Encode for f32 {
    fn encode(&self, out: &mut String) {
        f64::from(*self).encode(out);
    }
}

// Not one generic impl, which would overlap those of linked lists and trees.
macro_rules! encode_options {
    ($($scalar:ty)*) => {$(
        impl Encode for Option<$scalar> {
            fn encode(&self, out: &mut String) {
                match self {
                    Some(value) => value.encode(out),
                    None => ().encode(out),
                }
            }
        }
    )*};
}
encode_options!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize f32 f64 bool);

impl Encode for () {
    fn encode(&self, out: &mut String) {
        out.push_str("null");
    }
}

impl Encode for str {
    fn encode(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            match character {
                '"' => out.push_str("\\\""),
                '\\' => out.push_str("\\\\"),
                '\n' => out.push_str("\\n"),
                '\r' => out.push_str("\\r"),
                '\t' => out.push_str("\\t"),
                ..' ' => append(out, format_args!("\\u{:04x}", u32::from(character))),
                plain => out.push(plain),
            }
        }
        out.push('"');
    }
}

impl Encode for String {
    fn encode(&self, out: &mut String) {
        self.as_str().encode(out);
    }
}

impl Encode for char {
    fn encode(&self, out: &mut String) {
        self.encode_utf8(&mut [0; 4]).encode(out);
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, out: &mut String) {
        out.push('[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.push(',');
            }
            item.encode(out);
        }
        out.push(']');
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut String) {
        self.as_slice().encode(out);
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, out: &mut String) {
        (**self).encode(out);
    }
}
