#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace retrobump {

/// An output that is made piece by piece, and waits on the disk and not in memory. Like those of a
/// FileBatch, with which it is defined, it appears whole or not at all.
class GrowingFile {
 public:
  static std::unique_ptr<GrowingFile> at(const std::filesystem::path& path);
  virtual ~GrowingFile() = default;

  virtual void append(std::string_view bytes) = 0;
  virtual void commit() = 0;
};

}  // namespace retrobump
