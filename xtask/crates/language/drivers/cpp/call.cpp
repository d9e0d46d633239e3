// The parts of a function's driver that are the same for every solution.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "xtask_call.h"
#include "xtask_wire.h"

namespace xtask {
namespace {

// Calls are timed by the wall clock. A design problem makes too many short calls to ask the system
// for the CPU time of each.
long long wall_nanoseconds() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

}  // namespace

void run(const char* reply_path, void (*solve)(Call&)) {
    const auto reply_to = [solve](std::string request) {
        Call call(std::move(request));
        solve(call);
        return call.finish();
    };
    while (function_socket >= 0) {
        const std::string batch = receive_frame(function_socket);
        std::string replies;
        for (std::size_t at = 0; at < batch.size();) {
            replies += framed(reply_to(take_frame(batch, at)));
        }
        send(function_socket, framed(replies));
    }
    const std::string reply = reply_to(read_all(0));
    FILE* file = std::fopen(reply_path, "wb");
    if (file != nullptr) std::fwrite(reply.data(), 1, reply.size(), file);
    std::exit(file != nullptr && std::fclose(file) == 0 ? 0 : 1);
}

void reject(const std::string& why) {
    std::fflush(stdout);
    std::fprintf(stderr, "\nthe adapter rejects the answer: %s\n", why.c_str());
    _exit(1);
}

Text::Text(std::string request)
    : request_(std::move(request)), at_(request_.c_str()), cpu_at_start_(cpu_nanoseconds()) {}

void Text::start_clock() { nanoseconds_ -= wall_nanoseconds(); }

void Text::stop_clock() { nanoseconds_ += wall_nanoseconds(); }

std::string Text::finish() {
    reply_ += '\n';
    // Time spent waiting for a core is not the solution's.
    const long long cpu = cpu_nanoseconds() - cpu_at_start_;
    return as_reply(reply_, nanoseconds_ < cpu ? nanoseconds_ : cpu, peak_memory());
}

bool Text::eat(const char* word) {
    while (*at_ == ',' || *at_ == ' ' || *at_ == '\n') at_++;
    const char* after = at_;
    for (; *word != '\0'; word++, after++) {
        if (*after != *word) return false;
    }
    at_ = after;
    return true;
}

bool Text::starts_list() { return eat("") && *at_ == '['; }

long long Text::integer() {
    const bool is_negative = eat("-");
    unsigned long long size = 0;
    for (; *at_ >= '0' && *at_ <= '9'; at_++) size = 10 * size + static_cast<unsigned>(*at_ - '0');
    return static_cast<long long>(is_negative ? 0 - size : size);
}

double Text::real() {
    eat("");
    const std::string number(at_, std::strcspn(at_, ",]\n"));
    at_ += number.size();
    return std::strtod(number.c_str(), nullptr);
}

// xtask escapes only quotes, backslashes and control characters.
std::string Text::string() {
    std::string text;
    for (eat("\""); *at_ != '"'; at_++) {
        if (*at_ != '\\') {
            text += *at_;
        } else if (*++at_ == 'u') {
            text += static_cast<char>(std::strtol(std::string(at_ + 1, 4).c_str(), nullptr, 16));
            at_ += 4;
        } else {
            const char* letters = "bfnrt";
            const char* found = std::strchr(letters, *at_);
            text += found != nullptr ? "\b\f\n\r\t"[found - letters] : *at_;
        }
    }
    at_++;
    return text;
}

void Text::put(char mark) { reply_ += mark; }

void Text::write_word(const char* word) { reply_ += word; }

void Text::write_signed(long long number) { reply_ += std::to_string(number); }

void Text::write_unsigned(unsigned long long number) { reply_ += std::to_string(number); }

// Five decimals, as LeetCode prints, unless that would lose digits.
void Text::write_real(double number) {
    char text[400];
    std::snprintf(text, sizeof text, "%.5f", number);
    if (std::strtod(text, nullptr) != number) std::snprintf(text, sizeof text, "%.17g", number);
    reply_ += text;
}

void Text::write_string(const char* text, std::size_t length) {
    put('"');
    for (const char character : std::string_view(text, length)) {
        char escape[8];
        if (character == '"' || character == '\\') put('\\');
        if (static_cast<unsigned char>(character) < ' ') {
            std::snprintf(escape, sizeof escape, "\\u%04x", character);
            reply_ += escape;
        } else {
            put(character);
        }
    }
    put('"');
}

}  // namespace xtask
