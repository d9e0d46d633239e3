// Writes the input of one pass: finds the place of each read, and follows that place's rule.
#pragma once

#include <charconv>
#include <string>
#include <vector>

#include "xtask_checks.h"
#include "xtask_reads.h"
#include "xtask_text.h"

namespace xtask::backwards {

class Writer {
   public:
    explicit Writer(Plan given) : plan(std::move(given)), draws(plan) {
        // References to places stay good, since the list never moves.
        places.reserve(MOST_PLACES);
        for (const Rule& rule : plan.rules) places.emplace_back(rule, plan.seed);
        for (const Redraw& redraw : plan.redraws) {
            for (const Bits read : redraw.reads) {
                if (read % MOST_PLACES >= places.size()) continue;
                places[read % MOST_PLACES].mark_for_redraw(read / MOST_PLACES, redraw.copies);
            }
        }
    }

    Number number(Spot spot, Range range, int decimals) {
        Place& place = begin_read(spot, Kind::Integer);
        if (range.lowest > range.highest) {
            checks.check(spot.line, false);
            range.highest = range.lowest;
        }
        Number value = 0;
        if (stop_ != nullptr) {
            value = range.clamp(stop_->stop_number);
        } else {
            value = draws.take(range, choose_number(place, range));
            if (place.rule.has_stop && value == place.rule.stop_number) {
                value = range.clamp(value < range.highest ? value + 1 : value - 1);
            }
            place.note(range, value);
            previous_lap_ = range.span() < UNBOUNDED ? place.turn.step / (range.span() + 1) : 0;
            place.end_value();
        }
        if (place.rule.restarts) {
            for (Place* later = &place; later != &places.back();) (++later)->restart();
        }
        place.last = previous_ = value;
        write_number(value, decimals);
        return value;
    }

    std::string text(Spot spot, const std::string& pattern, bool is_token) {
        Place& place = begin_read(spot, Kind::Text);
        std::string text;
        if (stop_ != nullptr) {
            text = plan.words[stop_->stop_word];
        } else {
            text = choose_text(place, pattern, is_token);
        }
        place.last = Number(text.size());
        items += text.size();
        input += text;
        return text;
    }

    // Asking twice at one point of the input gives one answer.
    bool loop_ends(Spot spot) {
        if (asked_at_ != Number(input.size())) {
            asked_at_ = Number(input.size());
            last_answer_ = round_is_last(place_of(id_of(spot), spot, Kind::Loop));
        }
        return last_answer_;
    }

    void put(char letter) {
        input += letter;
        if (letter != '\n') return;
        line_++;
        last_on_line_ = nullptr;
        stop_ = nullptr;
        has_partner_ = false;
    }

    bool is_out_of_room() const {
        return checks.reads > plan.most_reads || input.size() > plan.most_bytes;
    }

    const Plan plan;
    Draws draws;
    Checks checks;
    std::vector<Place> places;
    std::string input;
    // The number of reads, plus the number of letters in the texts that were read.
    Bits items = 0;

   private:
    // Digits are left out, since a name often holds an index.
    static Bits id_of(Spot spot) {
        Bits id = spot.line;
        for (const char* at = spot.name; *at != '\0'; at++) {
            if (*at < '0' || *at > '9') id = id * 1'000'003 + static_cast<unsigned char>(*at);
        }
        return 2 * id;
    }

    // Once there are `MOST_PLACES` places, every new place shares the last one.
    Place& place_of(Bits id, Spot spot, Kind kind) {
        std::size_t index = 0;
        while (index < places.size() && places[index].rule.id != id) index++;
        if (index == places.size() && index < MOST_PLACES) {
            Rule rule;
            rule.id = id;
            places.emplace_back(rule, plan.seed);
        }
        Place& place = places[std::min(index, MOST_PLACES - 1)];
        if (place.reads == 0) {
            place.kind = kind;
            place.name = kind == Kind::Loop ? "" : spot.name;
            if (place.name.empty()) place.name = "@" + std::to_string(spot.line);
        }
        return place;
    }

    Place& begin_read(Spot spot, Kind kind) {
        const Bits id = id_of(spot);
        Place& place = place_of(id, spot, kind);
        const auto index = &place - places.data();
        if (place.rule.has_stop && stop_ == nullptr) {
            if (round_is_last(place_of(id + 1, spot, Kind::Loop))) stop_ = &place.rule;
        }
        checks.note_read(index, place.reads, last_on_line_ == nullptr);
        place.begin_read(line_);
        place.turn.starts_line = last_on_line_ == nullptr;
        place.turn.previous = previous_;
        place.turn.previous_lap = previous_lap_;
        if (last_on_line_ != nullptr && last_on_line_->follower < 0)
            last_on_line_->follower = index;
        last_on_line_ = &place;
        items++;
        return place;
    }

    // Each round except the first is one draw, so that shrinking can take a round out.
    bool round_is_last(Place& loop) {
        const Range range{std::min(Number{1}, loop.rule.most), UNBOUNDED};
        loop.begin_read(line_);
        if (loop.round == 0) {
            loop.rounds =
                loop.next(loop.rule.manner, range.narrowed(loop.rule.most, loop.rule.reach));
        }
        const bool goes_on =
            loop.round < range.lowest || draws.take({0, 1}, loop.round < loop.rounds ? 1 : 0) == 1;
        loop.round = goes_on ? loop.round + 1 : 0;
        loop.note(range, loop.round);
        return !goes_on;
    }

    Number choose_number(Place& place, Range declared) {
        const Rule& rule = place.rule;
        if (!rule.common.is_empty()) {
            std::string offsets;
            for (Bits offset = 0; offset <= std::min<Bits>(declared.span(), 14); offset++) {
                offsets += static_cast<char>(offset);
            }
            return declared.at(place.next_symbol(offsets));
        }
        const Range range = declared.narrowed(rule.most, rule.reach);
        if (rule.manner != Manner::Edge) return place.next(rule.manner, range);
        if (has_partner_) {
            has_partner_ = false;
            return range.clamp(partner_);
        }
        const auto [from, to] =
            place.edges.next(range.span(), rule.graph, plan.tree, place.turn.key);
        has_partner_ = true;
        partner_ = range.at(to);
        return range.at(from);
    }

    // A text that happens to be its loop's sentinel is made again.
    std::string choose_text(Place& place, const std::string& pattern, bool is_token) {
        const Rule& rule = place.rule;
        Number length = -1;
        if (rule.has_length) {
            const Number other = Range{0, UNBOUNDED}.clamp(places[rule.length_of].last);
            length = std::max(Number{0}, rule.length_times * other + rule.length_plus);
        }
        const std::size_t earlier_draws = draws.made.size();
        for (int tries_left = 20;; tries_left--) {
            std::string text = TextMaker(plan, place, draws, is_token).make(pattern, length);
            const bool is_sentinel = rule.has_stop && text == plan.words[rule.stop_word];
            if (!is_sentinel || plan.replays || tries_left == 0) return text;
            draws.made.resize(earlier_draws);
        }
    }

    void write_number(Number value, int decimals) {
        char digits[24];
        const Bits magnitude = value < 0 ? 0 - Bits(value) : Bits(value);
        const auto length = std::to_chars(digits, digits + sizeof digits, magnitude).ptr - digits;
        if (value < 0) input += '-';
        if (length <= decimals) input.append(decimals + 1 - length, '0');
        input.append(digits, length);
        if (decimals > 0) input.insert(input.size() - decimals, 1, '.');
    }

    Bits line_ = 0;
    Place* last_on_line_ = nullptr;
    Number previous_ = 0;
    Bits previous_lap_ = 0;
    // The other end of an edge whose first end has been written.
    bool has_partner_ = false;
    Number partner_ = 0;
    // Set while the line that ends a loop is being written.
    const Rule* stop_ = nullptr;
    Number asked_at_ = -1;
    bool last_answer_ = false;
};

}  // namespace xtask::backwards
