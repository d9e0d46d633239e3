// What the drivers need from the operating system. No solution includes this.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
// With this, no library besides the usual ones needs linking.
#define PSAPI_VERSION 2
#include <windows.h>
// These need windows.h before them.
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <psapi.h>

namespace xtask {

inline long long read_some(int file, char* bytes, std::size_t length) {
    return _read(file, bytes, static_cast<unsigned>(length));
}

inline long long write_some(int file, const char* bytes, std::size_t length) {
    return _write(file, bytes, static_cast<unsigned>(length));
}

inline long long cpu_nanoseconds() {
    FILETIME started{}, ended{}, kernel{}, user{};
    GetProcessTimes(GetCurrentProcess(), &started, &ended, &kernel, &user);
    const auto ticks = [](FILETIME time) {
        return static_cast<long long>(time.dwHighDateTime) << 32 | time.dwLowDateTime;
    };
    return 100 * (ticks(kernel) + ticks(user));
}

inline std::uint64_t peak_memory() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

}  // namespace xtask

#else

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>

namespace xtask {

inline long long read_some(int file, char* bytes, std::size_t length) {
    return read(file, bytes, length);
}

inline long long write_some(int file, const char* bytes, std::size_t length) {
    return write(file, bytes, length);
}

inline long long cpu_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1'000'000'000LL + now.tv_nsec;
}

inline std::uint64_t peak_memory(const rusage& usage) {
#ifdef __APPLE__
    const long unit = 1;
#else
    const long unit = 1024;
#endif
    return static_cast<std::uint64_t>(usage.ru_maxrss * unit);
}

inline std::uint64_t peak_memory() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return peak_memory(usage);
}

}  // namespace xtask

#endif
