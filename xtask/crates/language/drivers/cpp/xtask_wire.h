// The bytes that pass between xtask and a driver. runtime/serve.rs defines them.
#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <string>

namespace xtask {

inline std::string read_all(int file) {
    std::string bytes;
    char buffer[1 << 14];
    for (ssize_t length = 0; (length = read(file, buffer, sizeof buffer)) > 0;) {
        bytes.append(buffer, static_cast<std::size_t>(length));
    }
    return bytes;
}

// Eight bytes with the lowest first, as every machine that xtask runs on keeps them.
inline std::string as_bytes(std::uint64_t number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

inline std::string as_reply(const std::string& answer, long long nanoseconds, const rusage& usage) {
#ifdef __APPLE__
    const long unit = 1;
#else
    const long unit = 1024;
#endif
    return answer + as_bytes(static_cast<std::uint64_t>(nanoseconds)) +
           as_bytes(static_cast<std::uint64_t>(usage.ru_maxrss * unit)) + as_bytes(answer.size());
}

}  // namespace xtask
