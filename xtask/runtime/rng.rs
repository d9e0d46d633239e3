//! The source of a generator's choices. It records them, so that they can be edited and replayed.

use std::ops::RangeInclusive;

/// One choice, as its distance from the simplest: 0 is `lo`, `false` or the first item.
pub type Draw = u128;

/// A replay is stopped once it asks for this many draws more than it was given. The generator is
/// then in a retry loop that the simplest choice never ends.
const MAX_OVERRUN: usize = 1 << 20;

pub struct Rng {
    source: Source,
    /// The draws so far, seven bits to a byte, the lowest first. A set top bit says that more
    /// follow. So they take less room than the input that they make.
    record: Vec<u8>,
    count: usize,
    max_overrun: usize,
}

enum Source {
    /// The state of a SplitMix64 sequence.
    Random(u64),
    Replay(Vec<Draw>),
}

/// A primitive integer, as 128 bits of two's complement.
pub trait Integer: Copy + PartialOrd + std::fmt::Debug {
    fn to_bits(self) -> u128;
    fn from_bits(bits: u128) -> Self;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Integer for $integer {
            fn to_bits(self) -> u128 {
                self as u128
            }
            fn from_bits(bits: u128) -> Self {
                bits as Self
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Rng {
    pub fn from_seed(seed: u64) -> Self {
        Self::of(Source::Random(seed))
    }

    fn of(source: Source) -> Self {
        Self { source, record: Vec::new(), count: 0, max_overrun: MAX_OVERRUN }
    }

    /// Repeats `draws`. One that is too large is clamped, and a missing one is 0.
    pub fn replay(draws: Vec<Draw>) -> Self {
        Self::of(Source::Replay(draws))
    }

    /// For a generator that is known to end, whatever it draws.
    pub fn trusting(self) -> Self {
        Self { max_overrun: usize::MAX, ..self }
    }

    pub fn into_draws(self) -> Vec<Draw> {
        let mut draws = Vec::with_capacity(self.count);
        let (mut draw, mut shift) = (0, 0);
        for byte in self.record {
            draw |= Draw::from(byte & 0x7f) << shift;
            shift += 7;
            if byte < 0x80 {
                draws.push(draw);
                (draw, shift) = (0, 0);
            }
        }
        draws
    }

    /// An integer in `lo..=hi`. Shrinks toward `lo`.
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (lo, hi) = range.into_inner();
        assert!(lo <= hi, "rng.int({lo:?}..={hi:?}): the range is empty");
        let max = hi.to_bits().wrapping_sub(lo.to_bits());
        let offset = self.draw(max, |state| uniform(state, max));
        T::from_bits(lo.to_bits().wrapping_add(offset))
    }

    /// True with the given probability. Shrinks to false, unless it is certain.
    pub fn chance(&mut self, probability: f64) -> bool {
        let fraction = |state: &mut u64| (next(state) >> 11) as f64 / (1u64 << 53) as f64;
        let max = Draw::from(probability > 0.0);
        self.draw(max, |state| Draw::from(fraction(state) < probability)) == 1 || probability >= 1.0
    }

    /// One of `items`. Shrinks toward the first.
    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        assert!(!items.is_empty(), "rng.pick: the slice is empty");
        &items[self.int(0..=items.len() - 1)]
    }

    /// Shrinks toward leaving `items` as they are.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index - 1, self.int(index - 1..=items.len() - 1));
        }
    }

    fn draw(&mut self, max: Draw, random: impl FnOnce(&mut u64) -> Draw) -> Draw {
        let index = self.count;
        let draw = match &mut self.source {
            Source::Random(state) => random(state),
            Source::Replay(given) => {
                let overrun = index.saturating_sub(given.len());
                assert!(overrun < self.max_overrun, "the generator never stops drawing");
                given.get(index).map_or(0, |&draw| draw.min(max))
            }
        };
        let mut rest = draw;
        while rest >= 0x80 {
            self.record.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.record.push(rest as u8);
        self.count += 1;
        draw
    }
}

#[inline]
fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Takes as many bits as `max` has until they are in range, which avoids modulo bias.
#[inline]
fn uniform(state: &mut u64, max: u128) -> u128 {
    loop {
        let bits = u128::from(next(state)) << 64 | u128::from(next(state));
        let candidate = bits.checked_shr(max.leading_zeros()).unwrap_or(0);
        if candidate <= max {
            return candidate;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn choices(rng: &mut Rng) -> (i8, u128, bool, char, [u8; 4]) {
        let mut order = [1, 2, 3, 4];
        rng.shuffle(&mut order);
        let (small, large) = (rng.int(i8::MIN..=i8::MAX), rng.int(0..=u128::MAX));
        (small, large, rng.chance(0.5), *rng.pick(&['a', 'b']), order)
    }

    #[test]
    fn a_replay_repeats_the_choices() {
        for seed in 0..100 {
            let mut rng = Rng::from_seed(seed);
            let first = choices(&mut rng);
            assert_eq!(choices(&mut Rng::replay(rng.into_draws())), first);
        }
    }

    #[test]
    fn missing_draws_are_the_simplest_choices() {
        assert_eq!(choices(&mut Rng::replay(vec![])), (i8::MIN, 0, false, 'a', [1, 2, 3, 4]));
    }

    #[test]
    fn a_replay_makes_only_choices_that_chance_could() {
        let mut rng = Rng::replay(vec![99, 1, 0]);
        assert_eq!((rng.int(-2..=2), rng.chance(0.0), rng.chance(1.0)), (2, false, true));
    }

    #[test]
    fn a_range_is_covered_and_never_left() {
        let mut rng = Rng::from_seed(1);
        let seen: BTreeSet<i32> = (0..200).map(|_| rng.int(-2..=2)).collect();
        assert_eq!(seen, (-2..=2).collect());
    }
}
