// What a pass prints when it ends. The stress crate's inputs/backwards/pass.rs reads it.
#pragma once

#include <cstdint>
#include <cstdio>
#include <ctime>

#include "xtask_writer.h"

namespace xtask::backwards {

enum class Ending : std::uint8_t { Finished, Unfinished, OutOfRoom, Crashed };

inline void print_list(const std::vector<Bits>& numbers) {
    std::printf("%llu", Bits(numbers.size()));
    for (const Bits number : numbers) std::printf(" %llu", number);
    std::printf("\n");
}

inline void print_place(const Place& place) {
    std::printf("%llu %d %llu %lld %lld %lld %llu %lld %llu %llu %llu ", place.rule.id,
                static_cast<int>(place.kind), place.reads, place.bounds.lowest,
                place.bounds.highest, place.reached, place.shortest_run(), place.follower,
                place.symbols.low, place.symbols.high, place.words.low);
    for (const char letter : place.name) std::putchar(letter == '\n' ? ' ' : letter);
    std::printf("\n");
}

// The first line sets the report apart from anything that the validator has printed.
inline void print_report(const Writer& writer, Ending ending, Bits tests) {
    const auto microseconds = Bits(std::clock()) * 1'000'000 / CLOCKS_PER_SEC;
    std::printf("\n@pass\n%d %llu %llu %llu %llu %llu\n", static_cast<int>(ending), writer.items,
                Bits(writer.input.size()), tests, microseconds, Bits(writer.places.size()));
    for (const Place& place : writer.places) print_place(place);
    for (Bits line = 0; line < writer.checks.sites.size(); line++) {
        const Checks::Site& site = writer.checks.sites[line];
        if (site.failures == 0) continue;
        std::printf("%llu %llu %llu ", line, site.failures, site.blamed_places);
    }
    std::printf("\n");
    print_list(writer.checks.blamed);
    print_list(writer.draws.made);
    if (ending == Ending::Finished && writer.checks.failures == 0) {
        std::fwrite(writer.input.data(), 1, writer.input.size(), stdout);
    }
    std::fflush(stdout);
}

}  // namespace xtask::backwards
