// Takes the place of testlib.h in a validator, which then writes an input instead of reading one.
// It has the names that validators use. The work is in reads.cpp, which is compiled only once.
#pragma once

// With this defined, a real testlib.h that another header includes adds nothing.
#define _TESTLIB_H_  // NOLINT(bugprone-reserved-identifier)

// Validators use these without including them.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "xtask_reads.h"

class pattern {
   public:
    explicit pattern(std::string source) : source_(std::move(source)) {}
    const std::string& src() const { return source_; }
    bool matches(const std::string& text) const { return xtask::backwards::matches(source_, text); }

   private:
    std::string source_;
};

namespace xtask::backwards {

// The text of a name or a pattern, of whatever type it is passed as. The text is valid only during
// the call.
struct Chars {
    Chars(const char* given) : text(given) {}
    Chars(const std::string& given) : text(given.c_str()) {}
    Chars(const pattern& given) : text(given.src().c_str()) {}
    const char* text;
};

// A real number is chosen as a whole number of its last decimal place.
inline double real(Spot spot, double lowest, double highest, int decimals) {
    const double unit = std::pow(10.0, decimals);
    const auto whole = [](double scaled) {
        return static_cast<long long>(std::fmax(-1e15, std::fmin(scaled, 1e15)));
    };
    const long long first = whole(std::ceil(lowest * unit));
    const long long last = whole(std::floor(highest * unit));
    return static_cast<double>(number(spot, first, last, decimals)) / unit;
}

template <class Value, class Read>
std::vector<Value> several(int count, Read read) {
    std::vector<Value> values;
    for (int index = 0; index < count; index++) {
        if (index > 0) put(' ');
        values.push_back(read());
    }
    return values;
}

}  // namespace xtask::backwards

enum TResult : std::uint8_t { _ok, _wa, _pe, _fail };  // NOLINT(bugprone-reserved-identifier)

// A check's message is never shown, since the real validator decides whether an input is valid.
inline void xtask_check(int line, bool holds, const char* /*message*/ = "", ...) {
    xtask::backwards::check(line, holds);
}
[[noreturn]] inline void xtask_quit(int line, TResult, xtask::backwards::Chars /*message*/, ...) {
    xtask::backwards::refuse(line);
}
#define ensure(...) xtask_check(__LINE__, static_cast<bool>(__VA_ARGS__))
#define ensuref(...) xtask_check(__LINE__, __VA_ARGS__)
#define quitf(...) xtask_quit(__LINE__, __VA_ARGS__)
#define quitif(condition, ...) xtask_check(__LINE__, !(condition))

// The last parameter of each read takes the line of its call.
#define XTASK_LINE int line = __builtin_LINE()

class InStream {
    using Chars = xtask::backwards::Chars;
    using Long = long long;
    using Unsigned = unsigned long long;

   public:
    Long readLong(Long lowest, Long highest, Chars name = "", XTASK_LINE) {
        return xtask::backwards::number({line, name.text}, lowest, highest, 0);
    }
    int readInt(int lowest, int highest, Chars name = "", XTASK_LINE) {
        return static_cast<int>(readLong(lowest, highest, name, line));
    }
    Unsigned readUnsignedLong(Unsigned lowest, Unsigned highest, Chars name = "", XTASK_LINE) {
        const auto cut = [](Unsigned bound) { return Long(std::min<Unsigned>(bound, LLONG_MAX)); };
        return readLong(cut(lowest), cut(highest), name, line);
    }
    Long readLong(XTASK_LINE) { return readLong(LLONG_MIN + 1, LLONG_MAX, "", line); }
    int readInt(XTASK_LINE) { return readInt(INT_MIN, INT_MAX, "", line); }

    double readStrictDouble(double lowest, double highest, int least_decimals, int most_decimals,
                            Chars name = "", XTASK_LINE) {
        const int decimals = std::max(least_decimals, std::min(most_decimals, 4));
        return xtask::backwards::real({line, name.text}, lowest, highest, decimals);
    }
    double readDouble(double lowest, double highest, Chars name = "", XTASK_LINE) {
        return readStrictDouble(lowest, highest, 0, 2, name, line);
    }
    double readReal(double lowest, double highest, Chars name = "", XTASK_LINE) {
        return readDouble(lowest, highest, name, line);
    }

    std::string readToken(Chars form = "[^]+", Chars name = "", XTASK_LINE) {
        return xtask::backwards::text({line, name.text}, form.text, true);
    }
    std::string readWord(Chars form = "[^]+", Chars name = "", XTASK_LINE) {
        return readToken(form, name, line);
    }
    std::string readLine(Chars form = "[^]*", Chars name = "", XTASK_LINE) {
        std::string text = xtask::backwards::text({line, name.text}, form.text, false);
        readEoln();
        return text;
    }
    std::string readString(Chars form = "[^]*", Chars name = "", XTASK_LINE) {
        return readLine(form, name, line);
    }

    std::vector<int> readInts(int count, int lowest, int highest, Chars name = "",
                              int /*first_index*/ = 1, XTASK_LINE) {
        const auto read = [&] { return readInt(lowest, highest, name, line); };
        return xtask::backwards::several<int>(count, read);
    }
    std::vector<Long> readLongs(int count, Long lowest, Long highest, Chars name = "",
                                int /*first_index*/ = 1, XTASK_LINE) {
        const auto read = [&] { return readLong(lowest, highest, name, line); };
        return xtask::backwards::several<Long>(count, read);
    }
    std::vector<std::string> readTokens(int count, Chars form, Chars name = "",
                                        int /*first_index*/ = 1, XTASK_LINE) {
        const auto read = [&] { return readToken(form, name, line); };
        return xtask::backwards::several<std::string>(count, read);
    }

    // A first parameter of type `int` would take the letter of `readChar('x')` for a line.
    char readChar(std::nullptr_t = nullptr, XTASK_LINE) { return readToken("[^]", "", line)[0]; }
    char nextChar(XTASK_LINE) { return readChar(nullptr, line); }
    char readChar(char letter) {
        xtask::backwards::put(letter);
        return letter;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() { xtask::backwards::end_input(); }
    void unreadChar(char /*letter*/) { xtask::backwards::take_back(); }
    void skipBlanks() {}

    bool eof(XTASK_LINE) { return xtask::backwards::input_ends({line, ""}); }
    bool seekEof(XTASK_LINE) { return eof(line); }
    // Validators look ahead to see whether a line goes on.
    char curChar(XTASK_LINE) { return xtask::backwards::line_ends({line, ""}) ? '\n' : ' '; }
    bool eoln(XTASK_LINE) {
        const bool ends = curChar(line) == '\n';
        if (ends) readEoln();
        return ends;
    }
    bool seekEoln(XTASK_LINE) { return eoln(line); }

    void setTestCase(int /*number*/) { xtask::backwards::begin_test(); }
    void xtask_check(int line, bool holds, const char* /*message*/ = "", ...) {
        xtask::backwards::check(line, holds);
    }
    [[noreturn]] void xtask_quit(int line, TResult, Chars /*message*/, ...) {
        xtask::backwards::refuse(line);
    }
};

#undef XTASK_LINE

// A validator is run with no arguments, so an input is in no group.
struct Validator {
    std::string group() const { return ""; }
    std::string testset() const { return ""; }
    void setTestCase(int /*number*/) { xtask::backwards::begin_test(); }
};

inline InStream inf;
inline Validator validator;

inline void registerValidation(int /*argc*/ = 0, char** /*argv*/ = nullptr) {}
inline void setTestCase(int /*number*/) { xtask::backwards::begin_test(); }
inline void unsetTestCase() {}
inline void addFeature(const std::string& /*name*/) {}
inline void feature(const std::string& /*name*/) {}

inline std::string format(const char* form, ...) {
    char text[4096];
    std::va_list arguments;
    va_start(arguments, form);
    std::vsnprintf(text, sizeof text, form, arguments);
    va_end(arguments);
    return text;
}

template <class Value>
std::string toString(const Value& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

template <class Value>
std::string vtos(const Value& value) {
    return toString(value);
}
