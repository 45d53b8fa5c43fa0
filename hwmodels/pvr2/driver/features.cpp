#include "hwmodels/pvr2/driver/features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

namespace retrobump::pvr2 {
namespace {

/// A polygon has a feature if either of its volumes does.
struct PolygonFeature {
  const char* name;
  bool (*holds)(const Polygon&);
};

template <TexelFormat Format>
bool has_format(const Polygon& polygon) {
  return polygon.isp.is_textured() && polygon.texture_word.format() == Format;
}

template <bool (TextureWord::*Test)() const>
bool has_texture_that(const Polygon& polygon) {
  return polygon.isp.is_textured() && (polygon.texture_word.*Test)();
}

constexpr std::array<PolygonFeature, 15> kPolygonFeatures{{
    {"textured", [](const Polygon& p) { return p.isp.is_textured(); }},
    {"bump_mapped", has_format<TexelFormat::bump>},
    {"stale_light", [](const Polygon& p) { return p.takes_stale_light(); }},
    {"mipmapped", has_texture_that<&TextureWord::is_mipmapped>},
    {"trilinear", [](const Polygon& p) { return p.is_trilinear(); }},
    {"vq", has_texture_that<&TextureWord::is_compressed>},
    {"palette", has_texture_that<&TextureWord::has_palette>},
    {"yuv", has_format<TexelFormat::yuv422>},
    {"stride", has_texture_that<&TextureWord::has_stride>},
    {"texture_format_7", has_format<static_cast<TexelFormat>(7)>},
    {"table_fog",
     [](const Polygon& p) {
       return p.tsp.fog() == FogMode::table || p.tsp.fog() == FogMode::table_as_alpha;
     }},
    {"vertex_fog", [](const Polygon& p) { return p.tsp.fog() == FogMode::vertex; }},
    {"colour_clamp", [](const Polygon& p) { return p.tsp.clamps_colour(); }},
    {"supersampled", [](const Polygon& p) { return p.tsp.supersamples(); }},
    {"secondary_buffer",
     [](const Polygon& p) {
       return p.tsp.source_is_secondary() || p.tsp.destination_is_secondary();
     }},
}};

using TagSet = std::unordered_set<std::uint32_t>;

struct ListedTags {
  ListedTags(const ListMemory& memory, std::span<const RegionEntry> entries) {
    std::vector<Tag> primitives;
    for (const RegionEntry& entry : entries) {
      for (int list = 0; list < kObjectLists; ++list) {
        const auto& first_word = entry.lists[list];
        if (!first_word) continue;
        read_list(memory, *first_word, primitives);
        TagSet& tags = list == kTranslucentList && entry.is_presorted ? presorted : in_list[list];
        for (const Tag tag : primitives) tags.insert(tag.word);
      }
    }
  }

  std::array<TagSet, kObjectLists> in_list;
  TagSet presorted;
};

}  // namespace

void survey_features(const Chip& chip, const RegisterFile& registers, Played& played) {
  const ListMemory memory = chip.list_memory(registers);
  const std::vector<RegionEntry> entries = chip.region_entries(registers);
  const auto [in_list, presorted] = ListedTags(memory, entries);
  std::set<std::pair<int, int>> tiles;
  for (const RegionEntry& entry : entries) tiles.emplace(entry.left, entry.top);
  TagSet polygons = presorted;
  for (const ObjectList list : {kOpaqueList, kPunchThroughList, kTranslucentList})
    polygons.insert(in_list[list].begin(), in_list[list].end());
  TagSet volumes = in_list[kOpaqueVolumes];
  volumes.insert(in_list[kTranslucentVolumes].begin(), in_list[kTranslucentVolumes].end());

  const auto count = [](const TagSet& tags, const auto& holds) -> std::uint64_t {
    return std::ranges::count_if(tags, [&](std::uint32_t word) { return holds(Tag{{word}}); });
  };
  const auto count_ends = [&](VolumeEnd end) {
    return count(volumes, [&](Tag tag) { return polygon_of(memory, tag).isp.volume_end() == end; });
  };
  const std::uint64_t shadowed = count(polygons, [](Tag tag) { return tag.has_shadow(); });
  const std::uint64_t exclusions = count_ends(VolumeEnd::exclude);
  const RegisterWord scaler = registers.at(Register::scaler_ctl);
  played.features = {{"tiles", tiles.size()},
                     {"region_entries", entries.size()},
                     {"later_passes", std::ranges::count(entries, true, &RegionEntry::keeps_depth)},
                     {"polygons", polygons.size()},
                     {"opaque", in_list[kOpaqueList].size()},
                     {"punch_through", in_list[kPunchThroughList].size()},
                     {"auto_sorted", in_list[kTranslucentList].size()},
                     {"pre_sorted", presorted.size()},
                     {"sprites", count(polygons, [](Tag tag) { return tag.is_quad(); })},
                     {"cheap_shadow", memory.has_cheap_shadows ? shadowed : 0},
                     {"two_volumes", memory.has_cheap_shadows ? 0 : shadowed},
                     {"opaque_volume_triangles", in_list[kOpaqueVolumes].size()},
                     {"translucent_volume_triangles", in_list[kTranslucentVolumes].size()},
                     {"inclusion_volumes", count_ends(VolumeEnd::include)},
                     {"exclusion_volumes", exclusions},
                     {"vertical_scaler", scaler.bits(15, 0) != FrameBuffer::kUnscaled ? 1 : 0},
                     {"horizontal_scaler", scaler.bits(16, 16)}};
  for (const PolygonFeature& feature : kPolygonFeatures) {
    played.features.emplace_back(feature.name, count(polygons, [&](Tag tag) {
                                   const bool has_two =
                                       tag.has_shadow() && !memory.has_cheap_shadows;
                                   return feature.holds(polygon_of(memory, tag)) ||
                                          (has_two && feature.holds(polygon_of(memory, tag, 1)));
                                 }));
  }

  const auto note = [&](std::string_view feature, const char* text) {
    const auto found = std::ranges::find(
        played.features, feature, [](const auto& each) -> std::string_view { return each.first; });
    if (found->second > 0) played.notes.push_back(fmt::format("{}: {}", text, found->second));
  };
  note("exclusion_volumes", "volumes that are closed by code 2, whose effect is not settled");
  note("texture_format_7", "polygons in texture format 7, which is drawn as ARGB1555 by a guess");
  if (registers.at(Register::fb_r_ctrl).bit(22))
    played.notes.emplace_back("the strip buffer is on, and the model leaves it out");
}

}  // namespace retrobump::pvr2
