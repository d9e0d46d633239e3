// One place in the validator's source that reads, with all that a pass remembers of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "xtask_pattern.h"
#include "xtask_plan.h"

namespace xtask::backwards {

enum class Kind : std::uint8_t { Integer, Text, Loop };

// A set of places fits one `Bits`.
constexpr std::size_t MOST_PLACES = 64;

class Place {
   public:
    Place(const Rule& given, Bits seed) : rule(given), seed_(mix(seed, given.id)) {
        for (unsigned symbol = 0; symbol < Symbols::COUNT; symbol++) {
            if (rule.common.has(symbol)) common_ += static_cast<char>(symbol);
        }
        restart();
    }

    // A run is the values that one count is for, such as one test's edges.
    void restart() {
        if (turn.step > 0) shortest_run_ = shortest_run();
        turn.key = mix(~seed_, reads);
        turn.step = turn.row = turn.column = 0;
        edges = {};
        rare_.clear();
        if (!rule.rare.is_empty()) scatter_rare_symbols();
    }

    Bits shortest_run() const {
        if (turn.step == 0 || shortest_run_ == 0) return std::max(turn.step, shortest_run_);
        return std::min(turn.step, shortest_run_);
    }

    void mark_for_redraw(Bits read, bool copies) {
        if (marks_.size() <= read) marks_.resize(read + 1);
        marks_[read].redraws++;
        marks_[read].copies = copies;
    }

    // A read that is marked `copies` takes the noise of the last read that no check has blamed.
    void begin_read(Bits line) {
        const Mark mark = reads < marks_.size() ? marks_[reads] : Mark{};
        turn.redraws = mark.redraws;
        turn.noise = mix(seed_ + reads, mark.redraws);
        if (mark.redraws == 0) good_noise_ = turn.noise;
        if (mark.copies && good_noise_ != 0) turn.noise = good_noise_;
        if (line != line_ && turn.step > 0) turn.row++;
        if (line != line_) turn.column = 0;
        line_ = line;
        reads++;
    }

    Number next(Manner manner, Range range) {
        turn.noise = mix(turn.noise);
        return choose(manner, range, turn);
    }

    // A rare symbol if one is due, and else one of the common symbols among `options`.
    char next_symbol(const std::string& options) {
        if (!rare_.empty() && rare_.back().first == turn.step) {
            const char symbol = rare_.back().second;
            rare_.pop_back();
            if (options.find(symbol) != std::string::npos) return symbol;
        }
        if (!common_.empty() && options != options_) {
            options_ = options;
            allowed_.clear();
            for (const char symbol : common_) {
                if (options.find(symbol) != std::string::npos) allowed_ += symbol;
            }
        }
        const std::string& from = allowed_.empty() ? options : allowed_;
        return from[next(rule.manner, {0, Number(from.size()) - 1})];
    }

    void end_value() {
        turn.step++;
        turn.column++;
    }

    void note(Range range, Number value) {
        bounds = {std::min(bounds.lowest, range.lowest), std::max(bounds.highest, range.highest)};
        reached = std::max(reached, value);
    }

    Rule rule;
    Turn turn;
    Edges edges;
    // The last number, or the length of the last text.
    Number last = 0;
    // A loop's rounds so far, and how many it is to have.
    Number round = 0;
    Number rounds = 0;
    std::string pattern_source;
    Piece pattern;
    std::string matching_words;

    // What the report says. For a text, `bounds` and `reached` are about its repeats.
    Kind kind = Kind::Integer;
    std::string name;
    Bits reads = 0;
    Range bounds{LLONG_MAX, LLONG_MIN};
    Number reached = LLONG_MIN;
    Number follower = -1;
    Symbols symbols;
    Symbols words;

   private:
    struct Mark {
        std::uint8_t redraws = 0;
        bool copies = false;
    };

    // The list is kept in order, with the first step at its back.
    void scatter_rare_symbols() {
        Bits count = 0;
        for (unsigned symbol = 0; symbol < Symbols::COUNT; symbol++) {
            if (!rule.rare.has(symbol)) continue;
            for (Bits copy = 0; copy < rule.copies && count < rule.run_length; copy++) {
                const Bits step = shuffled(count++, rule.run_length - 1, turn.key);
                auto at = rare_.begin();
                while (at != rare_.end() && at->first > step) ++at;
                rare_.insert(at, {step, static_cast<char>(symbol)});
            }
        }
    }

    Bits seed_;
    Bits line_ = 0;
    Bits good_noise_ = 0;
    Bits shortest_run_ = 0;
    std::vector<Mark> marks_;
    std::vector<std::pair<Bits, char>> rare_;
    std::string common_;
    // The last options that were offered, and the common ones among them.
    std::string options_;
    std::string allowed_;
};

}  // namespace xtask::backwards
