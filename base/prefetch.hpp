// These ask for memory to be brought into the cache, and do not wait for it.
#pragma once

#include <cstddef>

namespace retrobump {

enum class Cache { second_level = 2, first_level = 3 };

template <Cache Into = Cache::first_level>
[[gnu::always_inline]] inline void prefetch_line(const void* address) {
  __builtin_prefetch(address, 0, static_cast<int>(Into));
  asm volatile("");  // or g++ drops a loop or a function that only prefetches
}

template <class T>
void prefetch_all(const T* first, std::size_t count = 1) {
  constexpr std::size_t kCacheLine = 64;
  const auto* bytes = reinterpret_cast<const char*>(first);
  const std::size_t size = count * sizeof(T);
  for (std::size_t offset = 0; offset < size; offset += kCacheLine)
    prefetch_line<Cache::second_level>(bytes + offset);
  if (size > 0) prefetch_line<Cache::second_level>(bytes + size - 1);
}

}  // namespace retrobump
