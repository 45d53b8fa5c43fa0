#include "hwmodels/pvr2/driver/dump_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/names.hpp"
#include "formats/gzip.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr std::string_view kDumpSignature = "pvrcoredump";
constexpr std::string_view kMemoryPrefix = "vram";
constexpr std::string_view kRegistersPrefix = "pvr_regs";

/// Enough to tell a NAOMI's memory, or the largest register file, from anything larger.
constexpr std::size_t kMostMemoryBytes = std::size_t{2} * kMemoryBytes + 1;
constexpr std::size_t kMostRegisterBytes = 32768 + 1;

std::string read_up_to(const ReadBytes& read, std::size_t most) {
  std::string bytes;
  std::string block(std::min<std::size_t>(most, 1 << 16), '\0');
  while (bytes.size() < most) {
    const std::size_t count = read(block);
    if (count == 0) break;
    bytes.append(block, 0, count);
  }
  return bytes;
}

/// The file in `folder` that has this name in either letter case, with or without .gz.
std::optional<std::string> part_named(const std::filesystem::path& folder,
                                      const std::string& name) {
  std::optional<std::string> found;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder / ".", unreadable)) {
    const std::filesystem::path own = entry.path().filename();
    const std::string lower = lower_case(own.string());
    if (lower == name || (lower == name + ".gz" && !found)) found = (folder / own).string();
  }
  return found;
}

Dump read_one_file(const ReadBytes& read) {
  const std::string members = read_up_to(read, kMostMemoryBytes + kMemoryBytes);
  std::string_view rest = members;
  std::string memory = take_gzip_member(rest, kMostMemoryBytes);
  return Dump::of_parts(std::move(memory), take_gzip_member(rest, kMostRegisterBytes));
}

std::optional<DumpFile> read_two_files(const std::filesystem::path& path) {
  std::string name = lower_case(path.filename().string());
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  const bool is_memory = name.starts_with(kMemoryPrefix);
  if (!name.ends_with(".bin") || !(is_memory || name.starts_with(kRegistersPrefix)))
    return std::nullopt;
  name.replace(0, (is_memory ? kMemoryPrefix : kRegistersPrefix).size(),
               is_memory ? kRegistersPrefix : kMemoryPrefix);
  const auto other = part_named(path.parent_path(), name);
  if (!other) {
    throw Error(fmt::format("{}: a dump in two files needs {} beside it", path.string(), name));
  }
  const std::string memory_path = is_memory ? path.string() : *other;
  const std::string registers_path = is_memory ? *other : path.string();
  std::string memory = read_up_to(open_unzipped(memory_path), kMostMemoryBytes);
  const std::string registers = read_up_to(open_unzipped(registers_path), kMostRegisterBytes);
  return DumpFile{
      naming(path.string(), [&] { return Dump::of_parts(std::move(memory), registers); }),
      {memory_path, registers_path}};
}

}  // namespace

std::optional<DumpFile> read_dump(const TraceFile& file) {
  const ReadBytes read = file.open();
  if (read_up_to(read, kDumpSignature.size()) == kDumpSignature)
    return DumpFile{naming(file.name, [&] { return read_one_file(read); })};
  return file.is_on_disk ? read_two_files(file.name) : std::nullopt;
}

std::optional<std::string> dump_in_folder(const std::string& folder) {
  if (std::error_code absent; !std::filesystem::is_directory(folder, absent)) return std::nullopt;
  return part_named(folder, std::string(kMemoryPrefix) + ".bin");
}

std::string encode_dump(const Dump& dump) {
  const auto& words = dump.registers.words;
  return std::string(kDumpSignature) + gzipped(dump.memory) +
         gzipped({reinterpret_cast<const char*>(words.data()), sizeof words});
}

}  // namespace retrobump::pvr2
