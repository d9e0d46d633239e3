// Ranges of numbers, and the noise that picks from them. Noise is a hash of what it is for, so a
// change to one read leaves every other read as it was.
#pragma once

#include <algorithm>

namespace xtask::backwards {

using Number = long long;
using Bits = unsigned long long;

// The bound of a length or a loop for which the validator gives none.
constexpr Number UNBOUNDED = Number{1} << 40;

// One step of SplitMix64.
inline Bits mix(Bits bits) {
    bits += 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31U);
}

inline Bits mix(Bits one, Bits other) { return mix(mix(one) ^ other); }

// Wraps `bits` around to at most `most`.
inline Bits up_to(Bits bits, Bits most) { return most == ~Bits{0} ? bits : bits % (most + 1); }

// The item at `index` in a shuffle of 0 to `most`. Each step below can be undone, so no two
// indices give one item.
inline Bits shuffled(Bits index, Bits most, Bits key) {
    Bits mask = 0;
    unsigned width = 0;
    for (; mask < most; width++) mask = 2 * mask + 1;
    do {
        for (unsigned round = 0; round < 3; round++) {
            index = (index * 0x9e3779b97f4a7c15ULL + (key >> (16 * round))) & mask;
            index ^= index >> (width / 2 + 1);
        }
    } while (index > most);
    return index;
}

struct Range {
    Number lowest;
    Number highest;

    Bits span() const { return Bits(highest) - Bits(lowest); }
    Number at(Bits offset) const { return Number(Bits(lowest) + std::min(offset, span())); }
    Number wrapped(Bits offset) const { return at(up_to(offset, span())); }
    Number clamp(Number number) const { return std::max(lowest, std::min(number, highest)); }
    Number simplest() const { return clamp(0); }

    // The numbers that are at most `most`, and within `reach` of the simplest. The result is never
    // empty.
    Range narrowed(Number most, Bits reach) const {
        Range part{lowest, clamp(most)};
        const Bits middle = Bits(part.simplest());
        if (middle - Bits(part.lowest) > reach) part.lowest = Number(middle - reach);
        if (Bits(part.highest) - middle > reach) part.highest = Number(middle + reach);
        return part;
    }
};

}  // namespace xtask::backwards
