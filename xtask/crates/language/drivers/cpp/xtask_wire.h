// The bytes that pass between xtask and a driver. runtime/serve.rs defines them.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>

#include "xtask_os.h"

namespace xtask {

// The socket on which a served function gets its requests, or -1 if it is not served.
extern int function_socket;

// Any fault ends the server. xtask then tries the case in a process of its own.
inline void require(bool holds) {
    if (!holds) _exit(1);
}

inline std::string receive(int socket, std::size_t length) {
    std::string bytes(length, '\0');
    for (std::size_t done = 0; done < length;) {
        const long long more = read_some(socket, &bytes[done], length - done);
        require(more > 0);
        done += static_cast<std::size_t>(more);
    }
    return bytes;
}

inline void send(int file, const std::string& bytes) {
    for (std::size_t done = 0; done < bytes.size();) {
        const long long more = write_some(file, &bytes[done], bytes.size() - done);
        require(more > 0);
        done += static_cast<std::size_t>(more);
    }
}

inline std::string read_all(int file) {
    std::string bytes;
    char buffer[1 << 14];
    for (long long length = 0; (length = read_some(file, buffer, sizeof buffer)) > 0;) {
        bytes.append(buffer, static_cast<std::size_t>(length));
    }
    return bytes;
}

// Eight bytes with the lowest first, as every machine that xtask runs on keeps them.
inline std::string as_bytes(std::uint64_t number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

inline std::size_t length_at(const char* bytes) {
    std::uint64_t length = 0;
    std::memcpy(&length, bytes, sizeof length);
    return length;
}

inline std::string framed(const std::string& message) { return as_bytes(message.size()) + message; }

inline std::string receive_frame(int socket) {
    return receive(socket, length_at(receive(socket, sizeof(std::uint64_t)).data()));
}

// Gives the message that starts at `at`, and moves `at` past it.
inline std::string take_frame(const std::string& batch, std::size_t& at) {
    std::string message = batch.substr(at + sizeof(std::uint64_t), length_at(&batch[at]));
    at += sizeof(std::uint64_t) + message.size();
    return message;
}

inline std::string as_reply(const std::string& answer, long long nanoseconds, std::uint64_t peak) {
    return answer + as_bytes(static_cast<std::uint64_t>(nanoseconds)) + as_bytes(peak) +
           as_bytes(answer.size());
}

}  // namespace xtask
