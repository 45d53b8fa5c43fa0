// The Voodoo2's command FIFO: section 20.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/function_ref.hpp"

namespace retrobump::voodoo {

/// How many words a packet has, with its header. Throws an Error for one that is not modelled.
std::uint32_t packet_length(std::uint32_t header);

/// packet_length() with a memory, since it is asked again as each word of a packet arrives.
class PacketLengths {
 public:
  std::uint32_t operator()(std::uint32_t header) {
    if (header != header_) length_ = packet_length(header);
    header_ = header;
    return length_;
  }

 private:
  std::uint32_t header_ = 0, length_ = 1;
};

/// Takes a bus address, a word, and the bits of it that are enabled.
using PacketWrite = FunctionRef<void(std::uint32_t, std::uint32_t, std::uint32_t)>;

/// Makes the writes that a whole packet stands for. A jump is a write to the read pointer.
void run_packet(std::span<const std::uint32_t> packet, PacketWrite write);

/// Which 32-bit words of the frame-buffer memory have been written and not yet run.
class FifoMarks {
 public:
  explicit FifoMarks(std::size_t words) : marks_(words) {}

  void mark(std::size_t word) {
    total_ += 1 - marks_[word];
    marks_[word] = 1;
  }
  /// How many marked words follow each other from `first`.
  std::uint32_t run_from(std::size_t first) {
    if (first != run_start_) run_length_ = 0;
    run_start_ = first;
    while (first + run_length_ < marks_.size() && marks_[first + run_length_] != 0) ++run_length_;
    return run_length_;
  }
  /// Unmarks the first words of that run.
  void consume(std::uint32_t count) {
    std::fill_n(&marks_[run_start_], count, 0);
    run_start_ += count;
    run_length_ -= count;
    total_ -= count;
  }

  [[nodiscard]] std::uint32_t total() const { return total_; }
  /// A byte for each word: 1 if it is marked.
  [[nodiscard]] std::span<const char> bytes() const { return marks_; }

 private:
  std::vector<char> marks_;
  std::size_t run_start_ = 0;
  std::uint32_t run_length_ = 0;
  std::uint32_t total_ = 0;
};

}  // namespace retrobump::voodoo
