#include "scene/maps/material_maker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "raster/error.hpp"
#include "scene/maps/procedural.hpp"
#include "scene/resample.hpp"

namespace retrobump {
namespace {

/// Of all maps, each counted once.
constexpr std::size_t kMaxTexels = std::size_t{1} << 28;

std::size_t texels_in_use(Size size) {
  return Size{std::min(size.width, kLargestMapSide), std::min(size.height, kLargestMapSide)}.area();
}

template <class Cache>
const auto& remember(Cache& cache, const typename Cache::key_type& key, const auto& make) {
  const auto found = cache.find(key);
  return (found != cache.end() ? found : cache.emplace(key, make()).first)->second;
}

glm::bvec2 clamped_axes(const MaterialDescription& description) {
  // Faces are cut where a map is mirrored, and each piece shows it once.
  return {description.wrap_u != Wrapping::repeat, description.wrap_v != Wrapping::repeat};
}

bool has_any_alpha(const Image<Argb>& map) {
  return std::ranges::any_of(map.pixels, [](Argb texel) { return texel < 0xff000000; });
}

Image<Argb> with_range(const ColourMap& map, float offset, float gain) {
  return map_pixels(*map, [&](Argb texel) {
    const glm::vec4 colour = to_vector(texel);
    return to_argb(glm::vec4(offset + gain * glm::vec3(colour), colour.a));
  });
}

/// `channel` is a Channel of `opacity`, or -1 for its luminance.
Image<Argb> with_opacity(const ColourMap& map, const ColourMap& opacity, int channel,
                         glm::bvec2 is_clamped) {
  const Size size{std::max(map->size.width, opacity->size.width),
                  std::max(map->size.height, opacity->size.height)};
  Image<Argb> result = resample_colours(*map, size, is_clamped);
  std::ranges::transform(result.pixels, resample_colours(*opacity, size, is_clamped).pixels,
                         result.pixels.begin(), [&](Argb colour, Argb mask) {
                           const Argb alpha = channel < 0
                                                  ? luminance_of(deepened(mask)) >> 8
                                                  : channel_of(mask, static_cast<Channel>(channel));
                           return alpha << 24 | (colour & 0xffffff);
                         });
  return result;
}

}  // namespace

bool MaterialMaker::try_map(const std::string& source, const EmbeddedImages* embedded,
                            FunctionRef<void()> read) {
  const MapSources& named = loaded_->description.maps;
  const bool is_of_a_mesh = embedded != nullptr && source != named.base_map &&
                            source != named.height_map && source != named.normal_map;
  if (source.empty() || (is_of_a_mesh && unreadable_.contains(source))) return false;
  try {
    read();
    return true;
  } catch (const Error& error) {
    if (!is_of_a_mesh) throw;
    unreadable_.insert(source);
    note_unreadable(error, loaded_->notes);
    return false;
  }
}

void note_unreadable(const Error& error, Notes& notes) {
  notes.push_back(fmt::format("{}. Drawing without it", error.what()));
}

std::size_t MaterialMaker::add(MaterialDescription description, const EmbeddedImages* embedded) {
  const MapSources& replacements = loaded_->description.maps;
  description.name.clear();
  description.maps.replace_with(replacements);
  if (!replacements.height_map.empty() || !replacements.normal_map.empty())
    description.strength = 1;
  if (!replacements.base_map.empty()) description.colour.reset();
  if (!replacements.env_map.empty()) description.is_lit_by_environment = true;

  const auto index =
      static_cast<std::size_t>(std::ranges::find(made_, description) - made_.begin());
  if (index < made_.size()) return index;
  const Material& material = loaded_->scene.materials.emplace_back(make(description, embedded));
  made_.push_back(std::move(description));
  const auto count = [&](const void* map, Size size) {
    if (counted_.insert(map).second) texels_ += texels_in_use(size);
  };
  count(material.base.get(), material.base->size);
  count(material.relief.source().get(), material.relief.size());
  if (material.environment) count(material.environment.get(), material.environment->size);
  if (texels_ > kMaxTexels) {
    throw Error(fmt::format(
        "{}: its materials' maps hold more than the limit of 16 times 4096x4096 texels; use fewer "
        "or smaller maps",
        loaded_->scene.name));
  }
  return index;
}

void MaterialMaker::count_strengths() {
  std::map<const void*, std::set<float>> strengths;
  std::vector<Material>& materials = loaded_->scene.materials;
  for (const Material& material : materials)
    strengths[material.relief.source().get()].insert(material.relief.strength);
  for (Material& material : materials)
    material.relief.strength_count =
        static_cast<int>(strengths[material.relief.source().get()].size());
}

Material MaterialMaker::make(const MaterialDescription& description,
                             const EmbeddedImages* embedded) {
  const MapSources& maps = description.maps;
  Material material{.is_lit_by_environment = description.is_lit_by_environment,
                    .specular = description.specular,
                    .shininess = description.shininess,
                    .is_clamped = clamped_axes(description),
                    .mirror = description.mirror};
  add_base(description, embedded, material);
  if (!maps.env_map.empty()) {
    material.environment = colours(maps.env_map, &Material::environment, embedded);
  }
  const auto take = [&](const std::string& source, MapSlot slot) {
    return try_map(source, embedded,
                   [&] { material.relief = relief(source, slot, description, embedded); });
  };
  if (!take(maps.normal_map, MapSlot::normal) && !take(maps.height_map, MapSlot::height))
    take(maps.bump_map, MapSlot::bump);
  material.relief.strength *= description.strength * loaded_->description.strength;
  return material;
}

void MaterialMaker::add_base(const MaterialDescription& description, const EmbeddedImages* embedded,
                             Material& material) {
  const MapSources& maps = description.maps;
  Conversions& conversions = *loaded_->scene.conversions;
  ColourMap& base = material.base;
  const glm::vec3 tint = description.colour.value_or(glm::vec3(1));
  if (try_map(maps.base_map, embedded,
              [&] { base = colours(maps.base_map, &Material::base, embedded); })) {
    if (maps.base_offset != 0 || maps.base_gain != 1)
      base = conversions.of<with_range>(base, maps.base_offset, maps.base_gain);
    if (description.colour_is_tint) material.tint = tint;
  } else if (description.colour) {
    base = make_colour_map(Image<Argb>({1, 1}, to_argb(tint)));
  }
  const bool has_opacity = try_map(maps.opacity_map, embedded, [&] {
    const ColourMap opacity = colours(maps.opacity_map, &Material::base, embedded);
    const int usual = has_any_alpha(*opacity) ? static_cast<int>(kAlpha) : -1;
    base = conversions.of<with_opacity>(
        base, opacity, maps.opacity_channel ? static_cast<int>(*maps.opacity_channel) : usual,
        material.is_clamped);
  });
  if (description.cut_out > 0 && (has_opacity || maps.opacity_map.empty()) && has_any_alpha(*base))
    material.least_alpha = static_cast<int>(std::ceil(description.cut_out * 255));
}

ColourMap MaterialMaker::colours(const std::string& source, ColourMap Material::*slot,
                                 const EmbeddedImages* embedded) {
  if (source.starts_with(kBuiltinMapPrefix)) {
    return builtin(source, slot == &Material::environment).*slot;
  }
  return remember(colour_maps_, source, [&] {
    if (embedded != nullptr && embedded->contains(source))
      return make_colour_map(read_colour_map(embedded->at(source)));
    return make_colour_map(read_colour_map(loaded_->files.emplace_back(source)));
  });
}

Relief MaterialMaker::relief(const std::string& source, MapSlot slot,
                             const MaterialDescription& description,
                             const EmbeddedImages* embedded) {
  const MapSources& maps = description.maps;
  MapOptions options = map_options_of(maps.reading);
  options.height_channel = maps.height_channel;
  const auto read = [&] {
    Notes& notes = loaded_->notes;
    if (source.starts_with(kBuiltinMapPrefix)) return builtin(source, false).relief;
    if (embedded != nullptr && embedded->contains(source))
      return read_relief(embedded->at(source), slot, options, notes);
    return read_relief(loaded_->files.emplace_back(source), slot, options, notes);
  };
  const glm::bvec2 axes = clamped_axes(description);
  return remember(reliefs_, {source, slot, maps.reading, maps.height_channel, axes.x, axes.y},
                  [&] { return read().clamped(axes); });
}

const Material& MaterialMaker::builtin(const std::string& source, bool needs_environment) {
  const BuiltinMaps maps = builtin_maps(source, needs_environment);
  return remember(builtins_, maps.name, maps.make);
}

}  // namespace retrobump
