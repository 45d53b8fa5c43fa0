#include "formats/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <deque>
#include <memory>
#include <system_error>
#include <utility>

#include "base/names.hpp"
#include "base/numbers.hpp"
#include "base/system.hpp"
#include "formats/growing_file.hpp"
#include "formats/whole_file.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Closes the file, which may be null if it could not be opened.
std::error_code write_bytes(std::FILE* file, std::string_view bytes) {
  if (file == nullptr) return last_error();
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) error = last_error();
  if (std::fclose(file) != 0 && !error) error = last_error();
  return error;
}

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// The same, with the rest of another file.
std::error_code write_bytes(std::FILE* file, const OpenFile& source) {
  if (file == nullptr) return last_error();
  std::array<char, 1 << 14> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), source.get())) {
    if (std::fwrite(block.data(), 1, count, file) != count) break;
  }
  const bool has_failed = std::ferror(source.get()) != 0 || std::ferror(file) != 0;
  const std::error_code error = has_failed ? last_error() : std::error_code();
  return std::fclose(file) != 0 && !error ? last_error() : error;
}

void check_written(const fs::path& path, std::error_code error) {
  if (!error) return;
  throw Error(
      fmt::format("{}: cannot write it: {}; choose another place", path.string(), error.message()));
}

/// Null if it cannot be opened.
std::FILE* open_file(const fs::path& path, Opening opening) {
  const int descriptor = open_descriptor(path, opening);
  return descriptor < 0 ? nullptr : fdopen(descriptor, opening == Opening::read ? "rb" : "wb");
}

std::FILE* open_stream(const fs::path& place) {
  const std::optional<int> descriptor = descriptor_at(place);
  return descriptor ? fdopen(dup(*descriptor), "wb") : open_file(place, Opening::write);
}

/// A hidden file beside another, which is removed unless it takes that one's place.
class Draft {
 public:
  Draft(fs::path name, fs::path place) : name_(std::move(name)), place_(std::move(place)) {
    static std::atomic<int> drafts_made = 0;
    path_ = place_.parent_path() / fmt::format(".retrobump-{}-{}.tmp", process_id(), drafts_made++);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { remove(); }

  [[nodiscard]] OpenFile open(Opening opening) const {
    OpenFile file(open_file(path_, opening));
    if (!file) check_written(name_, last_error());
    return file;
  }

  void remove() const {
    std::error_code absent;
    fs::remove(path_, absent);
  }

  void write(const auto& bytes) const {
    std::error_code error;
    const fs::file_status earlier = fs::status(place_, error);
    if (earlier.type() != fs::file_type::not_found) check_written(name_, error);
    if (fs::is_directory(earlier)) check_written(name_, make_error_code(std::errc::is_a_directory));
    if (fs::exists(earlier) && !may_write(place_)) check_written(name_, last_error());
    check_written(name_, write_bytes(open_file(path_, Opening::create), bytes));
    if (fs::exists(earlier)) fs::permissions(path_, earlier.permissions(), error);
  }

  void publish() const {
    std::error_code error;
    fs::rename(path_, place_, error);
    check_written(name_, error);
  }

 private:
  fs::path name_, place_, path_;
};

class SpooledFile final : public GrowingFile {
 public:
  explicit SpooledFile(const fs::path& name) : name_(name), place_(place_of(name)) {
    // With no name it is gone however the program ends. Windows keeps the name until it is closed.
    spool_.remove();
  }

  void append(std::string_view bytes) override {
    if (std::fwrite(bytes.data(), 1, bytes.size(), writer_.get()) != bytes.size())
      check_written(name_, last_error());
  }

  void commit() override {
    check_written(name_, write_bytes(writer_.release(), ""));
    if (is_stream(place_)) return check_written(name_, write_bytes(open_stream(place_), reader_));
    with_signals_held([&] {
      const Draft draft(name_, place_);
      draft.write(reader_);
      draft.publish();
    });
  }

 private:
  fs::path name_, place_;
  Draft spool_{name_, place_};
  OpenFile writer_ = spool_.open(Opening::create);
  OpenFile reader_ = spool_.open(Opening::read);
};

}  // namespace

std::string read_file(const fs::path& path) {
  const OpenFile file(open_file(path, Opening::read));
  if (!file) throw unreadable(path.string());
  std::error_code has_no_size;
  const std::uintmax_t size = fs::file_size(path, has_no_size);
  return read_whole_file(path.string(), has_no_size ? 0 : size, [&](std::span<char> block) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) throw unreadable(path.string());
    return count;
  });
}

bool is_stream(const fs::path& output) {
  const fs::path place = place_of(output);
  return descriptor_at(place) || is_device_or_pipe(place);
}

bool is_standard_output(const fs::path& output) {
  return descriptor_at(place_of(output)) == kStandardOutput;
}

void check_writable(const fs::path& output) {
  if (!is_stream(output)) with_signals_held([&] { Draft(output, place_of(output)).write(""); });
}

void check_distinct(const fs::path& output, const fs::path& other) {
  if (output.empty() || !collide(place_of(output), place_of(other))) return;
  throw Error(fmt::format("{} and {} are one file; give each output a name of its own",
                          output.string(), other.string()));
}

void FileBatch::add(const fs::path& path, std::string bytes) {
  if (bytes.size() > kMaxFileBytes) {
    throw Error(fmt::format(
        "{}: it would take {} MiB, and no file over 1 GiB can be read again; use fewer faces, or "
        "smaller maps or pictures",
        path.string(), bytes.size() >> 20));
  }
  const fs::path place = place_of(path);
  for (const Output& earlier : outputs_) {
    if (collide(earlier.place, place)) check_distinct(earlier.path, path);
  }
  outputs_.push_back({path, place, std::move(bytes)});
}

void FileBatch::commit() {
  std::vector<Output> files;
  // A pipe may wait for ever, so the streams are written while Ctrl-C still works.
  for (Output& output : std::exchange(outputs_, {})) {
    if (is_stream(output.place)) {
      check_written(output.path, write_bytes(open_stream(output.place), output.bytes));
    } else {
      files.push_back(std::move(output));
    }
  }
  with_signals_held([&] {
    std::deque<Draft> drafts;
    for (const auto& [path, place, bytes] : files) drafts.emplace_back(path, place).write(bytes);
    for (const Draft& draft : drafts) draft.publish();
  });
}

std::unique_ptr<GrowingFile> GrowingFile::at(const fs::path& path) {
  std::unique_ptr<GrowingFile> file;
  with_signals_held([&] { file = std::make_unique<SpooledFile>(path); });
  return file;
}

OutputFolder::OutputFolder(fs::path folder, const std::string& marker_file, std::string_view marker)
    : folder_(std::move(folder)) {
  if (folder_.empty() || folder_ == "-")
    throw Error("the output is several files; give the name of a folder for them");
  std::error_code absent;
  const auto size = fs::file_size(folder_ / marker_file, absent);
  is_ours_ =
      !absent && size > 0 && read_file(folder_ / marker_file).find(marker) != std::string::npos;
  check(marker_file);
  fs::path first_made = folder_ / marker_file;
  while (first_made.has_parent_path() && !fs::exists(first_made.parent_path(), absent))
    first_made = first_made.parent_path();
  check_writable(first_made);
}

void OutputFolder::check(const std::string& name) const {
  if (std::error_code absent; is_ours_ || !fs::exists(folder_ / name, absent)) return;
  throw Error(fmt::format(
      "{}: that file is not from an earlier run, and would be lost; choose another folder",
      (folder_ / name).string()));
}

void OutputFolder::add(const std::string& name, std::string_view bytes) {
  check(name);
  const fs::path path = folder_ / name;
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  check_written(path, error);
  batch_.add(path, std::string(bytes));
}

void write_file(const fs::path& path, std::string_view bytes) {
  FileBatch batch;
  batch.add(path, std::string(bytes));
  batch.commit();
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

}  // namespace retrobump
