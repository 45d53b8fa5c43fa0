#include "raster/walk/plan.hpp"

#include <algorithm>
#include <utility>

#include "base/prefetch.hpp"
#include "raster/error.hpp"
#include "raster/key.hpp"

namespace retrobump {
namespace {

/// These bound the memory of a round.
constexpr std::size_t kMostPassesInRound = 1 << 18;
constexpr std::size_t kEnoughTrianglesForRound = 1 << 24;

/// A geometry of this size pays for a program that is made for its own colours and other numbers.
constexpr std::uint32_t kTrianglesWorthAProgram = 2048;
/// So does each in a whole frame that has no more than these.
constexpr std::size_t kGeometriesOfPlainFrame = 4;

constexpr std::size_t kMostTrianglesOfSmallGroup = 8;

}  // namespace

std::size_t Plan::make(const Workload& work, std::size_t first, bool is_whole_frame,
                       ProgramCache& cache, ThreadPool& pool) {
  const std::size_t most = first == 0 ? kMostPassesInRound : 2 * last_length_;
  std::size_t end = std::min(first + std::min(most, kMostPassesInRound), work.passes.size());
  for (;;) {
    round_ = cache.begin_round();
    end = list_geometries(work.passes, first, end);
    is_plain_frame_ = is_whole_frame && geometries_.size() <= kGeometriesOfPlainFrame;
    const std::size_t sheets = (geometries_.size() + Sheet::kGeometries - 1) / Sheet::kGeometries;
    grow_to(sheets_, sheets);
    pool.for_each(sheets, work.float_mode, [&](std::size_t sheet, int /*thread*/) {
      write_sheet(work, sheet);
      look_up_sheet(work, sheet, cache);
    });
    const std::size_t grouped = form_groups(work, cache);
    if (grouped == geometries_.size()) break;
    end = geometries_[grouped].passes[0];  // the cache is full, so try a shorter round
  }
  number_triangles(work.passes);
  last_length_ = end - first;
  return end;
}

std::size_t Plan::list_geometries(std::span<const Pass> passes, std::size_t first,
                                  std::size_t end) {
  geometries_.clear();
  grow_to(latest_geometry_, passes.size());
  std::size_t triangles = 0;
  for (auto index = static_cast<std::uint32_t>(first); index < end; ++index) {
    const Pass& pass = passes[index];
    if (pass.triangles == 0) continue;
    std::uint32_t& latest = latest_geometry_[pass.geometry];
    if (latest < geometries_.size()) {
      Geometry& geometry = geometries_[latest];
      if (passes[geometry.passes[0]].geometry == pass.geometry &&
          geometry.pass_count < kMostFusedPasses) {
        geometry.passes[geometry.pass_count++] = index;
        continue;
      }
    }
    if (triangles >= kEnoughTrianglesForRound) return index;
    triangles += pass.triangles;
    if (triangles >= CellBits::kIdMask) throw Error("a draw has over a billion triangles");
    latest = static_cast<std::uint32_t>(geometries_.size());
    geometries_.push_back({{index}, 1, 0});
  }
  return end;
}

Key Plan::key_of(const Workload& work, std::size_t geometry) const {
  const Sheet& sheet = sheets_[geometry / Sheet::kGeometries];
  const Sheet::Line& line = sheet.lines[geometry % Sheet::kGeometries];
  return {{work.pipeline->identity(), work.float_mode, geometries_[geometry].pass_count,
           line.is_fleeting ? round_ : 0},
          {&sheet.words[line.first_word], line.end_word - line.first_word},
          line.is_passing};
}

void Plan::write_sheet(const Workload& work, std::size_t index) {
  Sheet& sheet = sheets_[index];
  const std::size_t first = index * Sheet::kGeometries;
  const std::size_t room_for_pass = KeyWriter::room_for(work.pipeline->state_bytes());
  std::size_t last_length = 0;
  std::uint32_t words = 0;
  std::uint32_t bindings = 0;
  for (std::size_t i = first; i < std::min(first + Sheet::kGeometries, geometries_.size()); ++i) {
    const Geometry& geometry = geometries_[i];
    grow_to(sheet.words, words + geometry.pass_count * room_for_pass);
    grow_to(sheet.bindings, bindings + geometry.pass_count * room_for_pass);
    const bool is_small =
        !is_plain_frame_ && work.passes[geometry.passes[0]].triangles < kTrianglesWorthAProgram;
    std::uint32_t* key = &sheet.words[words];
    KeyWriter writer(key, &sheet.bindings[bindings], is_small);
    for (const std::uint32_t pass : std::span(geometry.passes).first(geometry.pass_count))
      work.pipeline->write_key(pass, writer);

    Sheet::Line& line = sheet.lines[i - first];
    line = {words, words, bindings, writer.is_fleeting(), writer.is_fleeting() || !is_small, 0};
    bindings += writer.bound();
    const auto length = static_cast<std::size_t>(writer.end() - key);
    if (length == last_length && geometry.pass_count == geometries_[i - 1].pass_count &&
        std::equal(key - length, key, key)) {
      continue;
    }
    last_length = length;
    line.end_word = words += length;
    line.hash = key_of(work, i).hash();
  }
}

void Plan::look_up_sheet(const Workload& work, std::size_t index, const ProgramCache& cache) {
  const std::size_t first = index * Sheet::kGeometries;
  const std::span lines(sheets_[index].lines.data(),
                        std::min(Sheet::kGeometries, geometries_.size() - first));
  for (const Sheet::Line& line : lines) {
    if (line.has_key()) cache.prefetch_set(line.hash);
  }
  for (const Sheet::Line& line : lines) {
    if (line.has_key()) cache.prefetch_key(line.hash);
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].has_key())
      lines[i].programs = cache.look_up(key_of(work, first + i), lines[i].hash);
  }
}

/// Returns how many geometries the cache had room for. Each group's ends only count so far.
std::size_t Plan::form_groups(const Workload& work, ProgramCache& cache) {
  groups_.clear();
  ProgramSet* programs = nullptr;
  for (std::size_t i = 0; i < geometries_.size(); ++i) {
    const Sheet::Line& line = sheets_[i / Sheet::kGeometries].lines[i % Sheet::kGeometries];
    if (line.has_key()) programs = cache.use(key_of(work, i), line.hash, line.programs);
    if (programs == nullptr) return i;

    Geometry& geometry = geometries_[i];
    const Pass& pass = work.passes[geometry.passes[0]];
    const bool repeats = pass.geometry != geometry.passes[0];
    const auto suits = [&](const Group& group) {
      return group.clip == pass.clip && group.is_fill == pass.is_fill && group.repeats == repeats;
    };
    if (!programs->group || !suits(groups_[*programs->group])) {
      programs->group = static_cast<std::uint32_t>(groups_.size());
      groups_.push_back({programs, pass.clip, pass.is_fill, repeats, pass.record_bytes});
    }
    geometry.group = *programs->group;
    groups_[geometry.group].end_id += pass.triangles;
    ++groups_[geometry.group].end_source;
  }
  return geometries_.size();
}

// A counting sort.
void Plan::number_triangles(std::span<const Pass> passes) {
  std::uint32_t ids = 0;
  std::uint32_t sources = 0;
  first_ids_.clear();
  for (Group& group : groups_) {
    first_ids_.push_back(ids);
    group.first_source = sources;
    ids += std::exchange(group.end_id, ids);
    sources += std::exchange(group.end_source, sources);
  }
  grow_to(sources_, sources);
  grow_to(records_, sources);
  if (sources > groups_.size()) grow_to(source_by_id_, ids);
  for (std::uint32_t i = 0; i < geometries_.size(); ++i) {
    const Sheet& sheet = sheets_[i / Sheet::kGeometries];
    Group& group = groups_[geometries_[i].group];
    const Pass& pass = passes[geometries_[i].passes[0]];
    records_[group.end_source] = pass.records;
    sources_[group.end_source++] = {
        &sheet.bindings[sheet.lines[i % Sheet::kGeometries].first_binding], group.end_id, i};
    group.end_id += pass.triangles;
  }
  group_by_id_.clear();
  if (ids > kMostTrianglesOfSmallGroup * groups_.size()) return;
  for (std::uint32_t group = 0; group < groups_.size(); ++group)
    group_by_id_.resize(groups_[group].end_id, group);
}

// Without branches, which a search of thousands of groups would mispredict.
const Group& Plan::group_of(std::uint32_t id) const {
  if (!group_by_id_.empty()) return groups_[group_by_id_[id]];
  std::size_t first = 0;
  for (std::size_t count = first_ids_.size(); count > 1; count -= count / 2)
    first += first_ids_[first + count / 2] <= id ? count / 2 : 0;
  return groups_[first];
}

void Plan::index_sources(const Group& group, std::uint32_t first_id, std::uint32_t end_id) {
  const std::span own(&sources_[group.first_source], group.end_source - group.first_source);
  if (own.size() == 1) return;
  auto next = static_cast<std::uint32_t>(
      std::ranges::upper_bound(own, first_id, {}, &TriangleSource::first_id) - own.begin());
  for (; first_id < end_id; ++next) {
    const std::uint32_t end = next < own.size() ? std::min(own[next].first_id, end_id) : end_id;
    std::fill_n(&source_by_id_[first_id], end - first_id, next - 1);
    first_id = end;
  }
}

TriangleSources Plan::sources_of(const Group& group) const {
  return {&sources_[group.first_source],
          group.end_source - group.first_source > 1 ? source_by_id_.data() : nullptr};
}

void Plan::prefetch_first_triangle(const Group& group) const {
  prefetch_line(sources_[group.first_source].bindings);
  prefetch_line(records_[group.first_source]);
}

void Plan::prefetch_set_up(const Group& group, std::span<const std::uint32_t> ids) const {
  if (group.record_bytes == 0) return;
  const TriangleSources sources = sources_of(group);
  prefetch_all(sources.of(ids.front()).bindings, 16);
  for (const std::uint32_t id : ids) {
    const TriangleSource& source = sources.of(id);
    prefetch_all(static_cast<const std::byte*>(records_[&source - sources_.data()]) +
                     std::size_t{group.record_bytes} * (CellBits::id_in(id) - source.first_id),
                 group.record_bytes);
  }
}

}  // namespace retrobump
