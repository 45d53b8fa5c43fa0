// Textures as they stood at one moment, without decoding them.
//
// Decoding a texture costs as much as drawing tens of thousands of pixels with it, so one that
// keeps changing is sampled from its raw texels instead. Triangles wait in a queue while the
// program goes on writing, and each must see the texels of its own moment. A snapshot therefore
// lists copies of the pages and colour tables that it uses, and shares with earlier ones all that
// has not changed.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

namespace retrobump::voodoo {

/// Words that refer to each other by index. A snapshot is kLevels + 9 words:
/// - where the tables for a texel's low and high byte are; its colour is the OR of the two entries;
/// - for each level, the index of the word that says where its first page is, times kPageBytes,
///   plus the level's offset in that page. The words for its other pages follow that one.
class Snapshots {
 public:
  static constexpr int kLowTable = 0;
  static constexpr int kHighTable = 1;
  static constexpr int kLevels = 2;
  static constexpr int kLog2PageBytes = 11;
  static constexpr std::uint32_t kPageBytes = 1 << kLog2PageBytes;

  /// Whether there may be no room for the largest texture on both TMUs.
  [[nodiscard]] bool is_full() const {
    return listed_ > kListWords - kWordsForOneTriangle || copied_ > kWords - kWordsForOneTriangle;
  }
  void clear() {
    listed_ = 1;
    copied_ = kListWords;
    ++generation_;
  }
  /// Changes whenever all indices become void. No index is 0.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

  /// For a snapshot, or for a list of pages.
  std::uint32_t allocate(std::uint32_t count) { return std::exchange(listed_, listed_ + count); }
  std::uint32_t copy(const void* bytes, std::uint32_t size) {
    std::memcpy(words() + copied_, bytes, size);
    return std::exchange(copied_, copied_ + size / 4);
  }
  /// They never move.
  std::uint32_t* words() {
    if (!words_) words_ = std::make_unique_for_overwrite<std::array<std::uint32_t, kWords>>();
    return words_->data();
  }

 private:
  // Lists come first, where an index times kPageBytes fits a word. The rest has room for all of
  // both TMUs' memory, so that no number of textures has its pages copied again and again.
  static constexpr std::uint32_t kListWords = 1 << 19;
  static constexpr std::uint32_t kWords = 3 << 20;
  static constexpr std::uint32_t kWordsForOneTriangle = 1 << 17;

  std::unique_ptr<std::array<std::uint32_t, kWords>> words_;
  std::uint32_t listed_ = 1;
  std::uint32_t copied_ = kListWords;
  std::uint64_t generation_ = 1;
};

}  // namespace retrobump::voodoo
