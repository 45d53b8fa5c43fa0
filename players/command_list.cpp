#include "players/command_list.hpp"

#include "formats/little_endian.hpp"

namespace retrobump::players {
namespace {

constexpr std::size_t kCommandWords = 5;

}  // namespace

Words words_of(std::string_view bytes) {
  Words words(bytes.size() / 4 + 1);
  bytes.copy(reinterpret_cast<char*>(words.data()), bytes.size());
  return words;
}

void CommandList::append(std::uint32_t operation, Arguments arguments,
                         std::span<const std::uint32_t> payload) {
  last_ = words_.size();
  for (const std::uint32_t word : {operation, arguments.a, arguments.b, arguments.c,
                                   static_cast<std::uint32_t>(payload.size())})
    words_.push_back(word);
  words_.insert(words_.end(), payload.begin(), payload.end());
}

void CommandList::add(const CommandList& other) {
  if (other.words_.empty()) return;
  last_ = words_.size() + other.last_;
  words_.insert(words_.end(), other.words_.begin(), other.words_.end());
}

void CommandList::append_to_run(std::uint32_t operation, std::uint32_t address,
                                std::uint32_t word) {
  const auto goes_on = [&] {
    std::span rest = words().subspan(last_);
    const Command last = take(rest);
    return last.operation == operation && last.a + last.payload.size_bytes() == address;
  };
  if (words_.empty() || !goes_on()) append(operation, {address}, {});
  ++words_[last_ + kCommandWords - 1];
  words_.push_back(word);
}

std::string CommandList::bytes() const {
  std::string file;
  append_words(file, words());
  return file;
}

CommandList::Command CommandList::take(std::span<const std::uint32_t>& words) {
  const Command command{words[0], words[1], words[2], words[3],
                        words.subspan(kCommandWords, words[4])};
  words = words.subspan(kCommandWords + command.payload.size());
  return command;
}

std::string Bitmap::header() const {
  constexpr std::uint32_t kVersion4Bytes = 108;
  constexpr std::uint32_t kPixelsAt = 124;
  constexpr std::uint32_t kHasMasks = 3;
  constexpr std::uint32_t kSrgb = 0x73524742;
  const std::uint32_t bytes = row_bytes() * size.height;
  const std::uint32_t planes_and_bits = 1 | 8 * pixel_bytes() << 16;
  std::string file = "BM";
  append_words<std::uint32_t>(
      file, {kPixelsAt + bytes, 0, kPixelsAt, kVersion4Bytes,
             static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
             planes_and_bits, kHasMasks, bytes, 0, 0, 0, 0, mask_of(layout, kRed),
             mask_of(layout, kGreen), mask_of(layout, kBlue), mask_of(layout, kAlpha), kSrgb});
  file.resize(kPixelsAt);
  return file;
}

}  // namespace retrobump::players
