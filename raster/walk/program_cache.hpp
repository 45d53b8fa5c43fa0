// The compiled programs of the keys that were drawn lately.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "raster/program/program_runner.hpp"
#include "raster/workload.hpp"

namespace retrobump {

/// The passes of one geometry, as raster/key.hpp writes them, and all else that programs depend on.
struct Key {
  struct Context {
    const void* pipeline = nullptr;
    FloatMode float_mode = FloatMode::ieee;
    std::uint32_t passes = 0;
    std::uint64_t round = 0;  ///< 0 unless the key is fleeting.

    bool operator==(const Context&) const = default;
  };

  [[nodiscard]] std::size_t hash() const;

  Context context;
  std::span<const std::uint32_t> words;
  /// It is unlikely to last, as when it holds the colour of a light. Such keys take each other's
  /// place, and leave the rest of the cache alone.
  bool is_passing = false;
};

/// All that is run for the geometries with one key.
class ProgramSet {
 public:
  /// The binning needs this one, and the rest are compiled beside it.
  void compile_bounds(const Pipeline& pipeline, Backend backend, int lanes,
                      ProgramBuilder& builder);
  void compile_rest(const Pipeline& pipeline, Backend backend, int lanes, ProgramBuilder& builder);

  /// All passes, one after the other on each fragment.
  [[nodiscard]] Shading whole() const { return {&all_passes, singles_}; }
  [[nodiscard]] Shading pass(std::size_t step) const {
    return {singles_.empty() ? &all_passes : &singles_[step]};
  }
  [[nodiscard]] std::size_t pass_count() const { return singles_.empty() ? 1 : singles_.size(); }

  /// Asks for all that a tile reads of the set itself, which lies together.
  void prefetch() const;

 private:
  friend class ProgramCache;

  std::size_t hash_ = 0;
  ProgramSet* next_in_bucket_ = nullptr;
  std::uint64_t last_round_ = 0;
  Key::Context context_;
  AlignedVector<std::uint32_t> words_;
  std::vector<Program> singles_;  ///< Each pass's own, if there are several.

 public:
  /// For the user of the cache. It is reset when a round first finds the set.
  std::optional<std::uint32_t> group;
  bool is_compiled = false;
  unsigned buffers = 0;  ///< A bit for each that some pass reads or writes.
  std::optional<Opacity> opacity;
  Program coverage, all_passes, bounds;
  Program nearness;  ///< If it is opaque.
};

/// A passing set that is replaced hands on its memory, so a steady frame allocates nothing.
class ProgramCache {
 public:
  /// Of lasting keys, and again of passing ones. A set takes about 5 kilobytes for each pass.
  static constexpr std::size_t kMostSets = 8192;

  /// Returns the round's number, which is never 0. Its sets stay until the next begins.
  std::uint64_t begin_round();
  /// These three only read, so threads may share the search for a round's keys. The first two
  /// only prepare for the third: each fetches what the next would wait for.
  void prefetch_set(std::size_t hash) const;
  void prefetch_key(std::size_t hash) const;
  [[nodiscard]] ProgramSet* look_up(const Key& key, std::size_t hash) const;
  /// Takes the key's set into the round, given what look_up() found in this round. A new set is not
  /// compiled. Null means that the round has used all the room.
  ProgramSet* use(const Key& key, std::size_t hash, ProgramSet* found);
  /// Those that the round has found.
  [[nodiscard]] std::span<ProgramSet* const> in_use() const { return in_use_; }

 private:
  using Sets = std::vector<std::unique_ptr<ProgramSet>>;

  static constexpr std::size_t kBuckets = 4 * kMostSets;

  ProgramSet* make_room(bool is_passing);

  std::vector<ProgramSet*> buckets_ = std::vector<ProgramSet*>(kBuckets);
  Sets lasting_, passing_;
  std::size_t next_passing_ = 0;
  std::vector<ProgramSet*> in_use_;
  std::uint64_t round_ = 0;
  std::minstd_rand random_{1};  // NOLINT(bugprone-random-generator-seed)
};

}  // namespace retrobump
