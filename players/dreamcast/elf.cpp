#include "players/dreamcast/elf.hpp"

#include "formats/little_endian.hpp"
#include "players/dreamcast/list.hpp"

namespace retrobump::players::dreamcast {

// Emulators load by the segment and dc-tool by the sections, so it has both.
std::string elf_of(std::string_view program) {
  using namespace std::string_view_literals;
  using Half = std::uint16_t;
  using Word = std::uint32_t;
  constexpr Half kHeaderBytes = 52;
  constexpr Half kSegmentBytes = 32;
  constexpr Half kSectionBytes = 40;
  constexpr Half kExecutable = 2;
  constexpr Half kSuperH = 42;
  constexpr Half kSections = 3;
  constexpr Word kSh4 = 9;
  constexpr Word kLoadable = 1;
  constexpr Word kProgramBits = 1;
  constexpr Word kStrings = 3;
  constexpr Word kAllAccess = 7;
  constexpr std::string_view kNames = "\0.text\0.shstrtab\0"sv;
  constexpr Word kSectionsAt = kHeaderBytes + kSegmentBytes;
  constexpr Word kNamesAt = kSectionsAt + kSections * kSectionBytes;
  constexpr Word kProgramAt = 256;
  const auto size = static_cast<Word>(program.size());

  std::string file("\177ELF\1\1\1");  // 32 bits, little-endian, version 1
  file.resize(16);
  append_words<Half>(file, {kExecutable, kSuperH});
  append_words<Word>(file, {1, kLoadAddress, kHeaderBytes, kSectionsAt, kSh4});
  append_words<Half>(file, {kHeaderBytes, kSegmentBytes, 1, kSectionBytes, kSections, 2});
  append_words<Word>(
      file, {kLoadable, kProgramAt, kLoadAddress, kLoadAddress, size, size, kAllAccess, 4});
  file.resize(kSectionsAt + kSectionBytes);
  append_words<Word>(file,
                     {1, kProgramBits, kAllAccess, kLoadAddress, kProgramAt, size, 0, 0, 4, 0});
  append_words<Word>(file, {7, kStrings, 0, 0, kNamesAt, kNames.size(), 0, 0, 1, 0});
  file.append(kNames).resize(kProgramAt);
  return file.append(program);
}

}  // namespace retrobump::players::dreamcast
