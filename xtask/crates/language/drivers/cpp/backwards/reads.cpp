// Linked into a validator that runs backwards. A process is one pass: it takes a plan on stdin,
// and prints a report however the validator ends.

#include <csignal>
#include <cstdlib>

#include "xtask_report.h"

namespace xtask::backwards {
namespace {

struct Pass {
    Writer writer{PlanReader().read()};
    Bits tests = 0;
    bool has_no_more = false;
    bool has_read_eof = false;
};

Pass& pass();

constexpr int FATAL_SIGNALS[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL};

[[noreturn]] void finish(Ending ending) {
    for (const int signal : FATAL_SIGNALS) std::signal(signal, SIG_DFL);
    print_report(pass().writer, ending, pass().tests);
    std::_Exit(0);
}

// A validator that goes on after a failed check may well crash.
Pass* start() {
    for (const int signal : FATAL_SIGNALS) {
        std::signal(signal, [](int) { finish(Ending::Crashed); });
    }
    std::atexit([] { finish(pass().has_read_eof ? Ending::Finished : Ending::Crashed); });
    return new Pass;
}

// The pass is never destroyed, since it is reported on at exit.
Pass& pass() {
    static Pass* const only = start();
    return *only;
}

Writer& writer_with_room() {
    Writer& writer = pass().writer;
    if (writer.is_out_of_room()) finish(Ending::OutOfRoom);
    return writer;
}

}  // namespace

long long number(Spot spot, long long lowest, long long highest, int decimals) {
    return writer_with_room().number(spot, {lowest, highest}, decimals);
}

std::string text(Spot spot, const std::string& pattern, bool is_token) {
    std::string made = writer_with_room().text(spot, pattern, is_token);
    if (made.size() > pass().writer.plan.most_bytes) finish(Ending::OutOfRoom);
    return made;
}

bool line_ends(Spot spot) { return writer_with_room().loop_ends(spot); }

bool input_ends(Spot spot) {
    if (!pass().has_no_more) pass().has_no_more = line_ends(spot);
    return pass().has_no_more;
}

void put(char letter) { pass().writer.put(letter); }

void take_back() {
    std::string& input = pass().writer.input;
    if (!input.empty()) input.pop_back();
}

void check(int line, bool holds) {
    Writer& writer = pass().writer;
    writer.checks.check(line, holds);
    // The validator may rely on this check to end a loop, so too many failures end the pass.
    if (!holds && writer.checks.failures > 100 * writer.items + 1000) finish(Ending::Unfinished);
}

void refuse(int line) {
    check(line, false);
    finish(Ending::Crashed);
}

void begin_test() { pass().tests++; }

// What follows the end of the input relies on the earlier checks, and may hang without them.
void end_input() {
    if (writer_with_room().checks.failures > 0) finish(Ending::Unfinished);
    pass().has_read_eof = true;
}

bool matches(const std::string& pattern, const std::string& text) {
    return PatternReader(pattern, false).group().matches(text);
}

}  // namespace xtask::backwards
