#pragma once

#include <cstddef>

namespace retrobump {

/// Asks for the elements to be brought into the cache, and does not wait for them.
template <class T>
void prefetch_all(const T* first, std::size_t count = 1) {
  constexpr std::size_t kCacheLine = 64;
  const auto* bytes = reinterpret_cast<const char*>(first);
  for (std::size_t offset = 0; offset < count * sizeof(T); offset += kCacheLine)
    __builtin_prefetch(bytes + offset, 0, 2);
}

}  // namespace retrobump
