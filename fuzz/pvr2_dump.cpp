// A .pvrdmp file. Few changes survive gzip's checksum, so the input is also wrapped as the
// registers of a sound file. fuzz_pvr2_lists is the one that draws.
#include <string>

#include "formats/gzip.hpp"
#include "fuzz/fuzz.hpp"
#include "hwmodels/pvr2/driver/dump_file.hpp"

namespace retrobump::fuzz {
namespace {

void try_file(std::string_view bytes) {
  const auto file = pvr2::read_dump(TraceFile::of(bytes, "dump"));
  require(!file || file->dump.memory.size() == pvr2::kMemoryBytes, "a dump has all of the memory");
}

}  // namespace

void try_input(std::string_view bytes) {
  constexpr std::string_view kSignature = "pvrcoredump";
  if (bytes.starts_with(kSignature)) return try_file(bytes);

  static const std::string kStart =
      std::string(kSignature) + gzipped(std::string(pvr2::kMemoryBytes, '\0'));
  std::string registers(bytes);
  if (bytes.size() % 2 == 0) registers.resize(std::size_t{4096} << bytes.size() % 8 / 2);
  try_file(kStart + gzipped(registers));
}

}  // namespace retrobump::fuzz
