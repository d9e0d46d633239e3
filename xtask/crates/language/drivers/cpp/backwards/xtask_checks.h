// Counts the checks that fail, and blames the reads that each was most likely about. Those are the
// reads on the input's latest line that came after the check last ran.
#pragma once

#include <vector>

#include "xtask_place.h"

namespace xtask::backwards {

class Checks {
   public:
    // One line of the source that checks.
    struct Site {
        Bits failures = 0;
        Bits blamed_places = 0;
        // The count of reads when this check last ran, and the different count before that.
        Bits seen = 0;
        Bits seen_before = 0;
        bool has_blamed = false;
    };

    void note_read(std::size_t place, Bits read, bool starts_line) {
        if (starts_line) line_.clear();
        line_.push_back(read * MOST_PLACES + place);
        reads++;
    }

    void check(std::size_t line, bool holds) {
        if (sites.size() <= line) sites.resize(line + 1);
        Site& site = sites[line];
        if (site.seen != reads) {
            site.seen_before = site.seen;
            site.seen = reads;
            site.has_blamed = false;
        }
        if (holds) return;
        failures++;
        site.failures++;
        if (!site.has_blamed) blame(site);
    }

    Bits reads = 0;
    Bits failures = 0;
    std::vector<Site> sites;
    // The blamed reads. Each is its number at its place, times `MOST_PLACES`, plus that place.
    std::vector<Bits> blamed;

   private:
    // Drawing more than this many reads again is no better than starting over.
    static constexpr Bits LONGEST_REDRAW = 200;
    static constexpr Bits MOST_BLAMED = 2'000'000;

    void blame(Site& site) {
        site.has_blamed = true;
        const Bits count = std::min<Bits>(line_.size(), reads - site.seen_before);
        for (Bits back = count; back > 0; back--) {
            const Bits read = line_[line_.size() - back];
            site.blamed_places |= Bits{1} << (read % MOST_PLACES);
            const bool is_new = reads - back >= blamed_until_;
            if (is_new && count <= LONGEST_REDRAW && blamed.size() < MOST_BLAMED) {
                blamed.push_back(read);
            }
        }
        if (count <= LONGEST_REDRAW) blamed_until_ = reads;
    }

    std::vector<Bits> line_;
    Bits blamed_until_ = 0;
};

}  // namespace xtask::backwards
