#include "formats/gzip.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "base/system.hpp"
#include "formats/files.hpp"
#include "raster/error.hpp"

namespace retrobump {

std::function<std::size_t(std::span<char>)> open_unzipped(const std::filesystem::path& path) {
  const auto unreadable = [name = path.string()] {
    return Error(fmt::format("{}: cannot read it: {}; check the path", name,
                             std::generic_category().message(errno)));
  };
  gzFile opened = gzdopen(open_descriptor(path, Opening::read), "rb");
  if (opened == nullptr) throw unreadable();
  return [file = std::shared_ptr<gzFile_s>(opened, gzclose), unreadable,
          name = path.string()](std::span<char> buffer) {
    const std::size_t count = gzfread(buffer.data(), 1, buffer.size(), file.get());
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO) throw unreadable();
    if (status != Z_OK)
      throw Error(name + ": its gzip data is damaged or cut short; copy it again");
    return count;
  };
}

std::string read_unzipped(const std::filesystem::path& path) {
  const auto read = open_unzipped(path);
  std::string bytes;
  std::string block(1 << 16, '\0');
  while (const std::size_t count = read(block)) {
    if (bytes.size() + count > kMaxFileBytes)
      throw Error(path.string() + ": the file is larger than the limit of 1 GiB");
    bytes.append(block, 0, count);
  }
  if (bytes.empty()) throw Error(path.string() + ": the file is empty; save or copy it again");
  return bytes;
}

}  // namespace retrobump
