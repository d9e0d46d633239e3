// Makes the text of one read from its pattern, or takes one of the validator's own words.
#pragma once

#include <string>

#include "xtask_draws.h"
#include "xtask_place.h"

namespace xtask::backwards {

class TextMaker {
   public:
    TextMaker(const Plan& plan, Place& place, Draws& draws, bool is_token)
        : plan_(plan), place_(place), draws_(draws), is_token_(is_token) {}

    // `length` is negative where the plan leaves it free.
    std::string make(const std::string& source, Number length) {
        if (source != place_.pattern_source || place_.pattern.choices.empty()) learn(source);
        if (place_.rule.uses_words && !place_.matching_words.empty()) {
            return plan_.words[static_cast<unsigned char>(symbol(place_.matching_words))];
        }
        has_length_ = length >= 0;
        slack_ = std::max(Number{0}, length - place_.pattern.shortest());
        append(place_.pattern);
        return std::move(text_);
    }

   private:
    void learn(const std::string& source) {
        const bool is_first = place_.pattern.choices.empty();
        place_.pattern_source = source;
        place_.pattern = PatternReader(source, is_token_).group();
        if (!is_first) return;
        note_letters(place_.pattern);
        for (unsigned word = 0; word < plan_.words.size(); word++) {
            if (plan_.words[word].empty() || !place_.pattern.matches(plan_.words[word])) continue;
            place_.matching_words += static_cast<char>(word);
            place_.words.add(word);
        }
    }

    void note_letters(const Piece& piece) {
        if (piece.letters.size() > 1) {
            for (const char letter : piece.letters) place_.symbols.add(letter);
        }
        for (const auto& sequence : piece.choices) {
            for (const Piece& part : sequence) note_letters(part);
        }
    }

    char symbol(const std::string& options) {
        if (options.size() == 1) return options[0];
        const char chosen = place_.next_symbol(options);
        place_.end_value();
        if (!plan_.records) return chosen;
        return options[draws_.take({0, Number(options.size()) - 1}, Number(options.find(chosen)))];
    }

    Number count_of(const Piece& piece) {
        Range range = piece.repeats;
        if (range.span() == 0) return range.lowest;
        if (has_length_) {
            const Number unit = std::max(Number{1}, piece.shortest());
            const Number count = range.at(slack_ / unit);
            slack_ -= (count - range.lowest) * unit;
            return count;
        }
        if (is_token_ && place_.pattern.shortest() == 0 && range.lowest == 0) range.lowest = 1;
        if (range.highest == 1) return draws_.take(range, place_.next(Manner::Random, range));
        const Rule& rule = place_.rule;
        const Number chosen =
            place_.next(rule.length_manner, range.narrowed(rule.most, rule.reach));
        const Number count = draws_.take(range, chosen);
        place_.note(range, count);
        return count;
    }

    void append(const Piece& piece) {
        const Number count = count_of(piece);
        for (Number done = 0; done < count && text_.size() <= plan_.most_bytes; done++) {
            if (piece.choices.empty()) {
                text_ += symbol(piece.letters);
                continue;
            }
            const Range all{0, Number(piece.choices.size()) - 1};
            Number choice = 0;
            if (all.highest > 0) {
                choice = draws_.take(all, place_.next(place_.rule.manner, all));
                place_.end_value();
            }
            for (const Piece& part : piece.choices[choice]) append(part);
        }
    }

    const Plan& plan_;
    Place& place_;
    Draws& draws_;
    bool is_token_;
    bool has_length_ = false;
    // How many letters are still wanted beyond the fewest that the pattern allows.
    Number slack_ = 0;
    std::string text_;
};

}  // namespace xtask::backwards
