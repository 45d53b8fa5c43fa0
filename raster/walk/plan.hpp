// Sorts the passes of a round into groups. The triangles of a group fill vectors together, from
// whichever draws they come.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/thread_pool.hpp"
#include "raster/walk/program_cache.hpp"
#include "raster/walk/walker.hpp"

namespace retrobump {

/// The triangles that one or more passes draw.
struct Geometry {
  std::array<std::uint32_t, kMostFusedPasses> passes;
  std::uint32_t pass_count;
  std::uint32_t group;
};

/// Geometries with one key and one clip rectangle. Their triangles' ids follow each other, in
/// drawing order.
struct Group {
  const ProgramSet* programs;
  Rect clip;
  bool is_fill;
  bool repeats;                ///< An earlier geometry has counted its skipped triangles.
  std::uint16_t record_bytes;  ///< See Pass.
  std::uint32_t end_id = 0;
  std::uint32_t first_source = 0, end_source = 0;
};

class Plan {
 public:
  /// Takes as many passes from `first` on as make a round, and returns the end of them.
  std::size_t make(const Workload& work, std::size_t first, bool is_whole_frame,
                   ProgramCache& cache, ThreadPool& pool);

  [[nodiscard]] std::uint32_t id_count() const {
    return groups_.empty() ? 0 : groups_.back().end_id;
  }
  [[nodiscard]] std::span<const Group> groups() const { return groups_; }
  [[nodiscard]] const Group& group_of(std::uint32_t id) const;
  [[nodiscard]] const Geometry& geometry(std::size_t index) const { return geometries_[index]; }

  /// Must be called for some ids before their sources are looked up. Threads may share the work.
  void index_sources(const Group& group, std::uint32_t first_id, std::uint32_t end_id);
  [[nodiscard]] TriangleSources sources_of(const Group& group) const;
  /// Asks for the bindings and the records of some of a group's triangles.
  void prefetch_set_up(const Group& group, std::span<const std::uint32_t> ids) const;
  void prefetch_first_triangle(const Group& group) const;

 private:
  /// The keys and bindings of some geometries, which one thread writes.
  struct Sheet {
    static constexpr std::size_t kGeometries = 64;

    struct Line {
      std::uint32_t first_word, end_word;  ///< Empty if the key is that of the line before.
      std::uint32_t first_binding;
      bool is_fleeting, is_passing;
      std::size_t hash;
      ProgramSet* programs;  ///< Null unless the cache had them.

      [[nodiscard]] bool has_key() const { return first_word != end_word; }
    };

    std::array<Line, kGeometries> lines;
    AlignedVector<std::uint32_t> words;
    AlignedVector<Binding> bindings;
  };

  std::size_t list_geometries(std::span<const Pass> passes, std::size_t first, std::size_t end);
  [[nodiscard]] Key key_of(const Workload& work, std::size_t geometry) const;
  void write_sheet(const Workload& work, std::size_t index);
  void look_up_sheet(const Workload& work, std::size_t index, const ProgramCache& cache);
  std::size_t form_groups(const Workload& work, ProgramCache& cache);
  void number_triangles(std::span<const Pass> passes);

  std::uint64_t round_ = 0;
  bool is_plain_frame_ = false;
  std::size_t last_length_ = 0;  ///< Of the round before, in passes.
  // These keep their memory from round to round.
  std::vector<Geometry> geometries_;
  std::vector<std::uint32_t> latest_geometry_;  ///< By Pass::geometry. An entry may be stale.
  std::vector<Sheet> sheets_;
  std::vector<Group> groups_;
  std::vector<std::uint32_t> first_ids_;    ///< Of each group.
  std::vector<std::uint32_t> group_by_id_;  ///< Empty unless the groups are many and small.
  std::vector<TriangleSource> sources_;     ///< By group, and then in drawing order.
  std::vector<const void*> records_;        ///< Of each source.
  AlignedVector<std::uint32_t> source_by_id_;
};

}  // namespace retrobump
