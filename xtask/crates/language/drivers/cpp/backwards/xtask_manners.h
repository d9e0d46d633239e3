// The manners in which one place of a validator can choose its values. Most keep some promise by
// themselves, such as "distinct", "sorted" or "a tree".
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

#include "xtask_range.h"

namespace xtask::backwards {

// In the order of `Manner` in the stress crate, which describes each.
enum class Manner : std::uint8_t {
    Random,
    Few,
    Extremes,
    Low,
    High,
    Up,
    Down,
    Distinct,
    Earlier,
    Same,
    Next,
    Above,
    Below,
    Edge,
    Lap,
    Symmetric,
};

// What a manner may know of the value that it is to choose.
struct Turn {
    Bits noise = 0;
    // The noise that a whole run of values shares, and how many values of the run came before.
    Bits key = 0;
    Bits step = 0;
    Bits row = 0;
    Bits column = 0;
    unsigned redraws = 0;
    bool starts_line = false;
    // The number before this one, and how often its place has gone through its whole range.
    Number previous = 0;
    Bits previous_lap = 0;
};

// How far a redrawn value moves away from its bound. The first redraw moves every value of the line
// except the first, and the second redraw moves only the first. So `K < N` leaves one of the two at
// its bound.
inline Bits retreat(const Turn& turn) {
    if (turn.redraws > 2) return up_to(turn.noise, Bits{2} * turn.redraws);
    return turn.redraws == (turn.starts_line ? 2 : 1) ? 1 : 0;
}

// A cell of a symmetric matrix. Values come from the upper half of the range, so they also keep the
// triangle inequality.
inline Number symmetric(Range range, const Turn& turn) {
    if (turn.row == turn.column) return range.simplest();
    const Bits cell = mix(std::min(turn.row, turn.column), std::max(turn.row, turn.column));
    if (range.span() > 2) range.lowest = range.at(range.span() / 2 + 1);
    return range.wrapped(mix(turn.key, cell));
}

inline Number choose(Manner manner, Range range, const Turn& turn) {
    const Bits span = range.span();
    const Number previous = range.clamp(turn.previous);
    switch (manner) {
        case Manner::Few:
            return range.narrowed(range.highest, 2).wrapped(turn.noise);
        case Manner::Extremes: {
            const Bits inward = std::min(span, (turn.noise >> 1U) % 3);
            return range.at(turn.noise % 2 == 0 ? inward : span - inward);
        }
        case Manner::Low:
            return range.at(retreat(turn));
        case Manner::High:
            return range.at(span - std::min(span, retreat(turn)));
        case Manner::Up:
            return range.wrapped(turn.step);
        case Manner::Down:
            return range.at(span - up_to(turn.step, span));
        case Manner::Distinct:
            return range.at(shuffled(up_to(turn.step, span), span, turn.key));
        case Manner::Earlier:
            return range.at(turn.step == 0 ? 0 : 1 + turn.noise % turn.step);
        case Manner::Same:
            return previous;
        case Manner::Next:
            return previous == range.highest ? range.lowest : previous + 1;
        case Manner::Above:
            if (previous < range.highest) range.lowest = previous + 1;
            return previous == range.highest ? previous : range.wrapped(turn.noise);
        case Manner::Below:
            if (previous > range.lowest) range.highest = previous - 1;
            return previous == range.lowest ? previous : range.wrapped(turn.noise);
        case Manner::Lap:
            return range.wrapped(Bits(turn.previous) - Bits(range.lowest) + 1 + turn.previous_lap);
        case Manner::Symmetric:
            return symmetric(range, turn);
        default:
            return range.wrapped(turn.noise);
    }
}

enum class Tree : std::uint8_t { Random, Path, Star };

struct Graph {
    bool is_connected = false;
    bool is_renumbered = false;
    bool is_reversed = false;
};

// The edges of a graph with no loop, no repeated edge and no directed cycle, up to the complete
// graph. A connected one starts with a spanning tree. Vertices count from 0.
class Edges {
   public:
    std::pair<Bits, Bits> next(Bits last_vertex, Graph graph, Tree tree, Bits key) {
        last_vertex = std::min(last_vertex, Bits{1} << 31U);
        if (last_vertex == 0) return {0, 0};
        auto [from, to] = ascending(last_vertex, graph.is_connected, tree, key);
        if (graph.is_renumbered) {
            // The first vertex stays, since it is often the root.
            if (from > 0) from = 1 + shuffled(from - 1, last_vertex - 1, ~key);
            to = 1 + shuffled(to - 1, last_vertex - 1, ~key);
        }
        if (graph.is_reversed) return {to, from};
        return {from, to};
    }

   private:
    static Bits parent(Bits vertex, Tree tree, Bits key) {
        if (tree == Tree::Random) return up_to(mix(key, vertex), vertex - 1);
        return tree == Tree::Path ? vertex - 1 : 0;
    }

    std::pair<Bits, Bits> ascending(Bits last_vertex, bool is_connected, Tree tree, Bits key) {
        const Bits all = last_vertex * (last_vertex + 1) / 2;
        while (true) {
            if (is_connected && joined_ < last_vertex) {
                joined_++;
                return {parent(joined_, tree, key), joined_};
            }
            if (tried_ >= all) {
                joined_ = tried_ = 0;
                continue;
            }
            const Bits index = shuffled(tried_++, all - 1, key);
            auto to = static_cast<Bits>(std::sqrt(2 * static_cast<double>(index)));
            while (to * (to + 1) / 2 <= index) to++;
            const Bits from = index - to * (to - 1) / 2;
            if (!is_connected || from != parent(to, tree, key)) return {from, to};
        }
    }

    Bits joined_ = 0;
    Bits tried_ = 0;
};

}  // namespace xtask::backwards
