// What xtask_testlib.h asks of reads.cpp. Each read chooses a value and appends it to the input.
#pragma once

#include <string>

namespace xtask::backwards {

// Where a read is in the validator's source, and what the validator calls the value.
struct Spot {
    int line;
    const char* name;
};

// The number is written with its last `decimals` digits after a point.
long long number(Spot spot, long long lowest, long long highest, int decimals);

// A token is never empty, and has no space in it.
std::string text(Spot spot, const std::string& pattern, bool is_token);

// Whether a loop that runs to the end of the line, or of the input, is to stop.
bool line_ends(Spot spot);
bool input_ends(Spot spot);

void put(char letter);
void take_back();

// A check that fails is noted, and the validator goes on. So one pass finds every bad line.
void check(int line, bool holds);
[[noreturn]] void refuse(int line);

void begin_test();
void end_input();

bool matches(const std::string& pattern, const std::string& text);

}  // namespace xtask::backwards
