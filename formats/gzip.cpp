#include "formats/gzip.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "base/system.hpp"
#include "formats/whole_file.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

constexpr int kGzipWindowBits = 16 + MAX_WBITS;

z_stream stream_between(std::string_view from, std::string& to) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(from.data()));
  stream.avail_in = static_cast<uInt>(from.size());
  stream.next_out = reinterpret_cast<Bytef*>(to.data());
  stream.avail_out = static_cast<uInt>(to.size());
  return stream;
}

}  // namespace

std::function<std::size_t(std::span<char>)> open_unzipped(const std::filesystem::path& path) {
  const std::string name = path.string();
  gzFile opened = gzdopen(open_descriptor(path, Opening::read), "rb");
  if (opened == nullptr) throw unreadable(name);
  return [file = std::shared_ptr<gzFile_s>(opened, gzclose), name](std::span<char> buffer) {
    const std::size_t count = gzfread(buffer.data(), 1, buffer.size(), file.get());
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO) throw unreadable(name);
    if (status != Z_OK)
      throw Error(name + ": its gzip data is damaged or cut short; copy it again");
    return count;
  };
}

std::string read_unzipped(const std::filesystem::path& path) {
  return read_whole_file(path.string(), 0, open_unzipped(path));
}

std::string take_gzip_member(std::string_view& bytes, std::size_t most) {
  std::string inflated(most, '\0');
  z_stream stream = stream_between(bytes, inflated);
  if (inflateInit2(&stream, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END) {
    throw Error(stream.avail_out == 0 ? "its gzip data holds far more than it should"
                                      : "its gzip data is damaged or cut short; copy it again");
  }
  bytes.remove_prefix(stream.total_in);
  inflated.resize(stream.total_out);
  return inflated;
}

std::string gzipped(std::string_view bytes) {
  constexpr std::size_t kHeaderAndTrailer = 18;
  std::string deflated(compressBound(static_cast<uLong>(bytes.size())) + kHeaderAndTrailer, '\0');
  z_stream stream = stream_between(bytes, deflated);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindowBits, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  deflated.resize(stream.total_out);
  return deflated;
}

}  // namespace retrobump
