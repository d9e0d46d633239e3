//! The messages between `stress` and a generator.

use std::time::Duration;

use crate::{Draw, Reply, Rng, serve};

/// What to generate.
pub enum GeneratorRequest {
    /// The draws come back only if `record` is set: sending them costs more than making them.
    Random {
        size: usize,
        seed: u64,
        record: bool,
    },
    Replay {
        size: usize,
        draws: Vec<Draw>,
    },
}

/// Asks for what the generator's `largest` gives. That is never shrunk, so no draws come back.
pub struct LargestRequest {
    pub seed: u64,
}

/// The first number of each kind of request.
const RANDOM: Draw = 0;
const REPLAY: Draw = 1;
const LARGEST: Draw = 2;

pub struct Generated {
    pub draws: Vec<Draw>,
    pub input: String,
}

impl GeneratorRequest {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            Self::Random { size, seed, record } => {
                pack(&mut bytes, &[RANDOM, *size as Draw, Draw::from(*seed), Draw::from(*record)]);
            }
            Self::Replay { size, draws } => {
                pack(&mut bytes, &[REPLAY, *size as Draw]);
                pack(&mut bytes, draws);
            }
        }
        bytes
    }
}

impl LargestRequest {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        pack(&mut bytes, &[LARGEST, Draw::from(self.seed)]);
        bytes
    }
}

impl Generated {
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let draws = unpack(&mut bytes)?;
        Some(Self { draws, input: String::from_utf8(bytes.to_vec()).ok()? })
    }
}

/// The `main` of a generator.
pub fn serve_generator(
    generate: fn(&mut Rng, usize) -> String,
    largest: Option<fn(&mut Rng) -> String>,
) {
    serve(|request| {
        const WHOLE: &str = "xtask sends whole requests";
        let request = &mut &request[..];
        let (input, draws) = match unpack(request).expect(WHOLE)[..] {
            [RANDOM, size, seed, record] => {
                let mut rng = Rng::from_seed(seed as u64);
                let input = generate(&mut rng, size as usize);
                (input, if record == 1 { rng.into_draws() } else { Vec::new() })
            }
            [REPLAY, size] => {
                let mut rng = Rng::replay(unpack(request).expect(WHOLE));
                (generate(&mut rng, size as usize), rng.into_draws())
            }
            [LARGEST, seed] => {
                let largest = largest.expect("xtask asks only a generator that has `largest`");
                (largest(&mut Rng::from_seed(seed as u64)), Vec::new())
            }
            _ => panic!("{WHOLE}"),
        };
        let mut answer = Vec::new();
        pack(&mut answer, &draws);
        answer.extend_from_slice(input.as_bytes());
        Reply::new(Duration::ZERO, answer)
    });
}

fn pack(bytes: &mut Vec<u8>, numbers: &[Draw]) {
    bytes.extend((numbers.len() as Draw).to_le_bytes());
    for number in numbers {
        bytes.extend_from_slice(&number.to_le_bytes());
    }
}

fn unpack(bytes: &mut &[u8]) -> Option<Vec<Draw>> {
    let mut take = || {
        let (&number, rest) = bytes.split_first_chunk()?;
        *bytes = rest;
        Some(Draw::from_le_bytes(number))
    };
    (0..take()?).map(|_| take()).collect()
}
