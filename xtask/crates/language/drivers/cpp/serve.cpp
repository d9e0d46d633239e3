// Linked into every C++ program. When XTASK_SERVE is set, it stops the program before any of its
// own code has run, and forks it once for each case. So every case has fresh globals. A function is
// not forked: call.cpp calls it again and again. Windows has no fork, and serves only functions.

#ifndef _WIN32
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#endif

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ios>

#include "xtask_wire.h"

// The sanitizers call these functions for their settings. A leak is no fault on a judge, and an
// abort should name its line.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() {
    return "detect_leaks=0:handle_abort=1:handle_sigill=1:abort_on_error=1:quarantine_size_mb=16:"
           "malloc_context_size=0:print_legend=0:detect_container_overflow=0";
}
extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1:abort_on_error=1"; }
// NOLINTEND(bugprone-reserved-identifier)

// Runs a function before the program's own globals are made. macOS has no priorities, and goes by
// the order of linking, in which this file is first.
#ifdef __APPLE__
#define XTASK_FIRST __attribute__((constructor))
#else
#define XTASK_FIRST __attribute__((constructor(101)))
#endif

namespace xtask {

int function_socket = -1;

namespace {

#ifdef _WIN32

XTASK_FIRST void serve() {
    // As on a judge, a stream's bytes pass as they are.
    for (int stream = 0; stream <= 2; stream++) _setmode(stream, _O_BINARY);
    if (std::getenv("XTASK_SERVE") == nullptr) return;
    function_socket = _dup(0);
    _dup2(_open("NUL", _O_RDONLY), 0);
}

#else

int scratch_file() {
#ifdef __linux__
    return memfd_create("served", 0);
#else
    return fileno(std::tmpfile());
#endif
}

// While this object lives, children run on their parent's core. Waking another core takes longer
// than a case does.
#ifdef __linux__
class SameCore {
   public:
    SameCore() {
        cpu_set_t here{};
        CPU_SET(sched_getcpu(), &here);
        sched_getaffinity(0, sizeof allowed_, &allowed_);
        sched_setaffinity(0, sizeof here, &here);
    }
    ~SameCore() { sched_setaffinity(0, sizeof allowed_, &allowed_); }

   private:
    cpu_set_t allowed_{};
};
#else
class SameCore {};
#endif

void refill(int file, const std::string& bytes) {
    require(ftruncate(file, 0) == 0 && lseek(file, 0, SEEK_SET) == 0);
    send(file, bytes);
    lseek(file, 0, SEEK_SET);
}

std::string await_reply(pid_t child, int output) {
    int status = 0;
    rusage usage{};
    require(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0);
    lseek(output, 0, SEEK_SET);
    const std::string printed = read_all(output);
    const long long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    const long long microseconds =
        seconds * 1'000'000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    return as_reply(printed, microseconds * 1000, peak_memory(usage));
}

// In function style, this returns at once. Otherwise a server returns only in each child, which
// then starts the user's program.
XTASK_FIRST void serve(int /*argc*/, char** argv) {
    const char* setting = std::getenv("XTASK_SERVE");
    if (setting == nullptr) return;
    const std::string mode = setting;
    unsetenv("XTASK_SERVE");
    const int socket = dup(STDIN_FILENO);
    const int input = scratch_file();
    dup2(input, STDIN_FILENO);
    if (mode == "function") {
        function_socket = socket;
        return;
    }
    const int output = scratch_file();
    dup2(output, STDOUT_FILENO);
    // The streams are set up once, and not in every child.
    static const std::ios_base::Init streams;

    while (true) {
        const std::string batch = receive_frame(socket);
        std::string replies;
        [[maybe_unused]] const SameCore same_core;
        for (std::size_t at = 0; at < batch.size();) {
            const std::string request = take_frame(batch, at);
            refill(input, mode == "seed" ? "" : request);
            refill(output, "");
            const pid_t child = fork();
            if (child == 0) {
                close(socket);
                if (mode == "seed") argv[1] = strdup(request.c_str());
                return;
            }
            replies += framed(await_reply(child, output));
        }
        send(socket, framed(replies));
    }
}

#endif

}  // namespace
}  // namespace xtask
