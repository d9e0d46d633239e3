//! Calls a solution, with the clock running only while the solution does.

use std::hint::black_box;
use std::time::Duration;

use crate::{Decoder, Encode, Reply, os};

/// The result of `call`, and the CPU time it took.
pub fn timed<T>(call: impl FnOnce() -> T) -> (T, Duration) {
    let (before, _) = os::usage();
    // The black boxes keep the optimiser from moving work across the two readings.
    let result = black_box(black_box(call)());
    let (after, _) = os::usage();
    (result, after.saturating_sub(before))
}

/// One line for each value: what a function returned, then its first `&mut` argument.
pub fn call_reply(cpu: Duration, values: &[&dyn Encode]) -> Reply {
    let mut text = String::new();
    for value in values {
        value.encode(&mut text);
        text.push('\n');
    }
    Reply::new(cpu, text.into_bytes())
}

/// A call of a design problem with its arguments bound. It appends its result to the string.
pub type Method<T> = Box<dyn FnOnce(&mut T, &mut String)>;

/// Plays a design problem's calls. What is left of `input` is their count, then for each the
/// index of its method and its arguments.
pub fn call_design<T>(
    mut input: Decoder,
    construct: impl FnOnce() -> T,
    bind: fn(usize, &mut Decoder) -> Method<T>,
) -> Reply {
    let count: usize = input.value();
    let calls: Vec<_> = (0..count).map(|_| bind(input.value(), &mut input)).collect();
    drop(input);
    let mut text = String::from("[null");
    let (_object, cpu) = timed(|| {
        let mut object = construct();
        for call in calls {
            text.push(',');
            call(&mut object, &mut text);
        }
        object
    });
    text.push_str("]\n");
    Reply::new(cpu, text.into_bytes())
}
