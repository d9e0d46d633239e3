// The plan of one pass, which comes on stdin as a list of numbers. The stress crate writes it, and
// its inputs/backwards/plan.rs says what each field means.
#pragma once

#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "xtask_manners.h"

namespace xtask::backwards {

// A set of letters, of offsets in a short range, or of the plan's words.
struct Symbols {
    static constexpr unsigned COUNT = 128;
    Bits low = 0;
    Bits high = 0;

    bool has(unsigned symbol) const {
        return symbol < COUNT && (((symbol < 64 ? low : high) >> (symbol % 64)) & 1U) != 0;
    }
    void add(unsigned symbol) { (symbol < 64 ? low : high) |= Bits{1} << (symbol % 64); }
    bool is_empty() const { return (low | high) == 0; }
};

// The defaults are for a place that the plan does not know yet.
struct Rule {
    Bits id = 0;
    Manner manner = Manner::Random;
    Manner length_manner = Manner::Random;
    Number most = LLONG_MAX;
    Bits reach = 3;
    bool restarts = false;
    bool has_length = false;
    Bits length_of = 0;
    Number length_times = 0;
    Number length_plus = 0;
    Symbols common;
    Symbols rare;
    Bits copies = 0;
    Bits run_length = 0;
    Graph graph;
    bool uses_words = false;
    bool has_stop = false;
    Number stop_number = 0;
    Bits stop_word = 0;
};

// The reads that a failed check blamed in an earlier pass.
struct Redraw {
    bool copies = false;
    std::vector<Bits> reads;
};

struct Plan {
    Bits seed = 0;
    Bits most_reads = 0;
    Bits most_bytes = 0;
    Tree tree = Tree::Random;
    bool records = false;
    bool replays = false;
    std::vector<Bits> draws;
    std::vector<std::string> words;
    std::vector<Rule> rules;
    std::vector<Redraw> redraws;
};

class PlanReader {
   public:
    Plan read() {
        char buffer[1 << 14];
        while (const std::size_t length = std::fread(buffer, 1, sizeof buffer, stdin)) {
            text_.append(buffer, length);
            if (length < sizeof buffer) break;
        }
        at_ = text_.data();
        Plan plan;
        fill(plan.seed, plan.most_reads, plan.most_bytes, plan.tree, plan.records, plan.replays);
        plan.draws = list();
        plan.words.resize(next());
        for (std::string& word : plan.words) {
            for (const Bits letter : list()) word += static_cast<char>(letter);
        }
        plan.rules.resize(next());
        for (Rule& rule : plan.rules) {
            fill(rule.id, rule.manner, rule.length_manner, rule.most, rule.reach, rule.restarts);
            fill(rule.has_length, rule.length_of, rule.length_times, rule.length_plus);
            fill(rule.common.low, rule.common.high, rule.rare.low, rule.rare.high);
            fill(rule.copies, rule.run_length);
            fill(rule.graph.is_connected, rule.graph.is_renumbered, rule.graph.is_reversed);
            fill(rule.uses_words, rule.has_stop, rule.stop_number, rule.stop_word);
        }
        plan.redraws.resize(next());
        for (Redraw& redraw : plan.redraws) {
            fill(redraw.copies);
            redraw.reads = list();
        }
        return plan;
    }

   private:
    // A negative number wraps, and the cast in `fill` brings it back.
    Bits next() { return std::strtoull(at_, &at_, 10); }

    template <class... Fields>
    void fill(Fields&... fields) {
        ((fields = static_cast<Fields>(next())), ...);
    }

    std::vector<Bits> list() {
        std::vector<Bits> items(next());
        for (Bits& item : items) item = next();
        return items;
    }

    std::string text_;
    char* at_ = nullptr;
};

}  // namespace xtask::backwards
