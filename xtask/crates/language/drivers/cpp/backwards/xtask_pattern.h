// The patterns of validators: letters, [classes], (groups), a|b, and the repeats ? * + {n} {n,m}.
// A dot is only a dot, and a space counts only after a backslash.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "xtask_range.h"

namespace xtask::backwards {

// One letter out of `letters`, or else one of the sequences in `choices`, some number of times.
struct Piece {
    std::string letters;
    std::vector<std::vector<Piece>> choices;
    Range repeats{1, 1};

    // The length of the shortest text for one repeat.
    Number shortest() const {
        Number least = choices.empty() ? 1 : UNBOUNDED;
        for (const auto& sequence : choices) {
            Number length = 0;
            for (const Piece& piece : sequence) length += piece.repeats.lowest * piece.shortest();
            least = std::min(least, length);
        }
        return least;
    }

    // For each position in `text`, whether a match can end there if it begins at one of `starts`.
    std::vector<char> ends(const std::string& text, std::vector<char> starts) const {
        std::vector<char> found(starts.size());
        const Number enough = std::min(repeats.highest, repeats.lowest + Number(text.size()));
        for (Number count = 0; count <= enough; count++) {
            if (count > 0) starts = ends_of_one(text, starts);
            if (count >= repeats.lowest) include(found, starts);
        }
        return found;
    }

    bool matches(const std::string& text) const {
        std::vector<char> starts(text.size() + 1);
        starts[0] = 1;
        return ends(text, starts).back() != 0;
    }

   private:
    static void include(std::vector<char>& all, const std::vector<char>& more) {
        for (std::size_t at = 0; at < all.size(); at++) {
            if (more[at] != 0) all[at] = 1;
        }
    }

    std::vector<char> ends_of_one(const std::string& text, const std::vector<char>& starts) const {
        std::vector<char> found(starts.size());
        for (std::size_t at = 0; at < text.size(); at++) {
            if (starts[at] != 0 && letters.find(text[at]) != std::string::npos) found[at + 1] = 1;
        }
        for (const auto& sequence : choices) {
            std::vector<char> reached = starts;
            for (const Piece& piece : sequence) reached = piece.ends(text, reached);
            include(found, reached);
        }
        return found;
    }
};

// A pattern that is not well formed still gives some text, which the real validator then refuses.
class PatternReader {
   public:
    PatternReader(const std::string& source, bool is_token) : is_token_(is_token) {
        for (std::size_t at = 0; at < source.size(); at++) {
            if (source[at] == '\\' && at + 1 < source.size()) {
                text_ += source[at++];
            } else if (source[at] == ' ') {
                continue;
            }
            text_ += source[at];
        }
    }

    Piece group() {
        Piece whole;
        whole.choices.emplace_back();
        while (!is_done() && !skip(')')) {
            if (skip('|')) {
                whole.choices.emplace_back();
                continue;
            }
            Piece piece;
            if (skip('(')) {
                piece = group();
            } else {
                piece.letters = skip('[') ? letter_class() : std::string(1, letter());
            }
            piece.repeats = repeats();
            if (piece.letters.empty() && piece.choices.empty()) continue;
            whole.choices.back().push_back(std::move(piece));
        }
        return whole;
    }

   private:
    bool is_done() const { return at_ >= text_.size(); }

    bool skip(char wanted) {
        if (is_done() || text_[at_] != wanted) return false;
        at_++;
        return true;
    }

    char letter() {
        skip('\\');
        return is_done() ? '\\' : text_[at_++];
    }

    // Only printable letters are ever chosen.
    std::string letter_class() {
        const bool is_negated = skip('^');
        std::string listed;
        while (!is_done() && !skip(']')) {
            const char first = letter();
            char last = first;
            if (text_.compare(at_, 2, "-]") != 0 && skip('-')) last = letter();
            for (char each = first; each < last; each++) listed += each;
            listed += last;
        }
        std::string letters;
        for (char each = is_token_ ? '!' : ' '; each <= '~'; each++) {
            if ((listed.find(each) == std::string::npos) == is_negated) letters += each;
        }
        return letters;
    }

    Number count() {
        char* end = nullptr;
        const Number number = std::strtoll(text_.c_str() + at_, &end, 10);
        at_ = static_cast<std::size_t>(end - text_.c_str());
        return Range{0, UNBOUNDED}.clamp(number);
    }

    Range repeats() {
        if (skip('?')) return {0, 1};
        if (skip('*')) return {0, UNBOUNDED};
        if (skip('+')) return {1, UNBOUNDED};
        if (!skip('{')) return {1, 1};
        const Number least = count();
        const Number most = skip(',') ? count() : least;
        skip('}');
        return {least, std::max(least, most)};
    }

    std::string text_;
    std::size_t at_ = 0;
    bool is_token_;
};

}  // namespace xtask::backwards
