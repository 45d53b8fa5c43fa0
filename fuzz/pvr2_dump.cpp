// A .pvrdmp file. Few changes survive gzip's checksum, so fuzz_pvr2_lists is the one that draws.
#include "fuzz/fuzz.hpp"
#include "hwmodels/pvr2/driver/dump_file.hpp"

void retrobump::fuzz::try_input(std::string_view bytes) {
  const auto file = pvr2::read_dump(TraceFile::of(bytes, "dump"));
  require(!file || file->dump.memory.size() == pvr2::kMemoryBytes, "a dump has all of the memory");
}
