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

pub struct Generated {
    pub draws: Vec<Draw>,
    pub input: String,
}

impl GeneratorRequest {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            Self::Random { size, seed, record } => {
                pack(&mut bytes, &[*size as Draw, Draw::from(*seed), Draw::from(*record)]);
            }
            Self::Replay { size, draws } => {
                pack(&mut bytes, &[*size as Draw]);
                pack(&mut bytes, draws);
            }
        }
        bytes
    }

    fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        match unpack(&mut bytes)?[..] {
            [size, seed, record] => {
                Some(Self::Random { size: size as usize, seed: seed as u64, record: record == 1 })
            }
            [size] => Some(Self::Replay { size: size as usize, draws: unpack(&mut bytes)? }),
            _ => None,
        }
    }
}

impl Generated {
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let draws = unpack(&mut bytes)?;
        Some(Self { draws, input: String::from_utf8(bytes.to_vec()).ok()? })
    }
}

/// The `main` of a generator.
pub fn serve_generator(generate: fn(&mut Rng, usize) -> String) {
    serve(|request| {
        let request = GeneratorRequest::from_bytes(&request).expect("xtask sends whole requests");
        let (mut rng, size, record) = match request {
            GeneratorRequest::Random { size, seed, record } => (Rng::from_seed(seed), size, record),
            GeneratorRequest::Replay { size, draws } => (Rng::replay(draws), size, true),
        };
        let input = generate(&mut rng, size);
        let mut answer = Vec::new();
        pack(&mut answer, &if record { rng.into_draws() } else { Vec::new() });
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
