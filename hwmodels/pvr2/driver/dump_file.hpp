// The files in which frame dumps are exchanged (section 11.1).
#pragma once

#include <optional>
#include <string>

#include "hwmodels/pvr2/dump.hpp"
#include "hwmodels/trace/trace_file.hpp"

namespace retrobump::pvr2 {

struct DumpFile {
  Dump dump;
  std::vector<std::string> parts;  ///< The paths of both, if it is in the two-file form.
};

/// Nothing if the file is neither a .pvrdmp, going by its first bytes, nor either part of the
/// two-file form, going by its name. Throws an Error that names the file if it is a bad one.
std::optional<DumpFile> read_dump(const TraceFile& file);

/// The path of vram.bin or vram.bin.gz, if `folder` is one that has it.
std::optional<std::string> dump_in_folder(const std::string& folder);

/// As a .pvrdmp.
std::string encode_dump(const Dump& dump);

}  // namespace retrobump::pvr2
