// The judges' library is GCC's, and solutions call two of its inner functions. libc++ has no
// `__lg`, and its `__gcd` refuses signed types.
#pragma once
#if __has_include(<__config>)
#include <numeric>

// NOLINTBEGIN
namespace std {
template <class T>
constexpr T xtask_gcd(T a, T b) {
    return b == 0 ? a : xtask_gcd<T>(b, a % b);
}

template <class T>
constexpr T xtask_lg(T n) {
    return 63 - __builtin_clzll(static_cast<unsigned long long>(n));
}
}  // namespace std

#define __gcd xtask_gcd
#define __lg xtask_lg
// NOLINTEND
#endif
