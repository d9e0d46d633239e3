// A pass's choices as draws, which xtask edits to shrink an input. A draw of 0 is the simplest
// choice. A replay takes each choice from a draw, whatever manner first made it.
#pragma once

#include <vector>

#include "xtask_plan.h"

namespace xtask::backwards {

class Draws {
   public:
    explicit Draws(const Plan& plan) : plan_(plan) {}

    // Draws count up from the simplest number to the highest, and then down to the lowest.
    Number take(Range range, Number chosen) {
        if (!plan_.records) return chosen;
        const Bits simplest = Bits(range.simplest());
        const Bits above = Bits(range.highest) - simplest;
        Bits draw = Bits(chosen) - simplest;
        if (chosen < range.simplest()) draw = above + (simplest - Bits(chosen));
        if (plan_.replays) {
            const bool is_given = made.size() < plan_.draws.size();
            draw = is_given ? std::min(plan_.draws[made.size()], range.span()) : 0;
        }
        made.push_back(draw);
        return Number(draw <= above ? simplest + draw : simplest - (draw - above));
    }

    std::vector<Bits> made;

   private:
    const Plan& plan_;
};

}  // namespace xtask::backwards
