// Recordings of a whole card: version 2 traces and binary captures (section 21), and their playing.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "hwmodels/trace/trace_file.hpp"
#include "hwmodels/voodoo/bus.hpp"

namespace retrobump::voodoo {

struct Access {
  enum class Kind : std::uint8_t {
    write,
    write_half,
    read,
    init_enable,
    resize,  ///< Later pictures are `address` wide and `data` high.
  };

  Kind kind = Kind::write;
  std::uint32_t address = 0;
  std::uint32_t data = 0;
  std::uint32_t mask = 0;   ///< The bits of a read that must match.
  std::uint64_t place = 0;  ///< Its line, or its entry in a capture.
};

/// Reads a recording a block at a time. Every failure is an Error that names the file and the
/// place.
class AccessReader {
 public:
  static constexpr std::size_t kMostHeld = 1 << 25;

  virtual ~AccessReader() = default;

  /// Brings a card from power-on to where the recording starts.
  virtual void prepare(Bus& /*bus*/) const {}
  /// Appends the next accesses, and returns false if there were none.
  virtual bool read(std::vector<Access>& accesses) = 0;
  /// Throws an Error past kMostHeld, since one entry of a capture can stand for a million.
  std::vector<Access> read_all();
  [[nodiscard]] virtual std::string name_of(std::uint64_t place) const = 0;

  Card card;
  Size size;
  std::vector<std::string> switches;  ///< From `set` lines. Applying them is up to the caller.
};

// Each gives null if the file is of another kind.
std::unique_ptr<AccessReader> open_trace_stream(const TraceFile& file);
std::unique_ptr<AccessReader> open_capture(const TraceFile& file);

/// A card, and a recording's accesses to it.
class Player {
 public:
  /// The reader must outlive it.
  Player(const AccessReader& reader, Rasterizer& rasterizer, Variant variant = {});

  /// Stops early if `is_done` is set meanwhile.
  void play(std::span<const Access> accesses);

  Bus bus;
  Size size;  ///< Of a picture that is taken now.
  bool is_done = false;
  std::uint64_t wrong_reads = 0;
  std::vector<std::string> first_wrong_reads;  ///< A sentence for each.

 private:
  void check_read(const Access& access);

  const AccessReader* reader_;
};

}  // namespace retrobump::voodoo
