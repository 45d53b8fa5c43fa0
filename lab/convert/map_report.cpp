#include "lab/convert/map_report.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <set>

#include "hwmodels/map_formats.hpp"

namespace retrobump::lab {
namespace {

constexpr glm::vec3 kLevel{0, 0, 1};

double degrees_between(glm::vec3 a, glm::vec3 b) {
  return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

/// Evenly spread over the map.
std::vector<glm::vec3> some_normals(const Relief& relief) {
  constexpr std::size_t kEnough = 1 << 16;
  const std::size_t step = relief.size().area() / kEnough | 1;
  std::vector<glm::vec3> normals;
  std::size_t next = 0;
  relief.for_each_slope_row(relief.size(), [&](int /*y*/, std::span<const glm::vec2> slopes) {
    for (; next < slopes.size(); next += step)
      normals.push_back(glm::normalize(glm::vec3(-slopes[next], 1)));
    next -= slopes.size();
  });
  return normals;
}

RoundingLoss loss_of(std::span<const glm::vec3> normals, FunctionRef<glm::vec3(glm::vec3)> round) {
  double degrees = 0;
  double tilted = 0;
  double levelled = 0;
  for (const glm::vec3 normal : normals) {
    const glm::vec3 rounded = round(normal);
    degrees += degrees_between(normal, rounded);
    if (normal == kLevel) continue;
    ++tilted;
    levelled += degrees_between(rounded, kLevel) < 0.01 ? 1 : 0;
  }
  return {degrees / static_cast<double>(normals.size()), levelled / std::max(tilted, 1.0)};
}

ChipUse resampled(std::string_view chip, std::string_view format, Size size, TextureLimits limits) {
  const Size fitted = fit(size, limits);
  return {chip, format, fitted, static_cast<std::size_t>(level_count(fitted, true))};
}

ChipUse use_of(std::string_view chip, const BumpEncoding& encoding, const Relief& relief,
               std::span<const glm::vec3> normals) {
  const BumpTexels* own = encoding.own_texels ? encoding.own_texels(relief) : nullptr;
  ChipUse use = resampled(chip, encoding.name, relief.size(), encoding.mipmap_limits);
  use.is_texel_for_texel = own != nullptr;
  // Heights lose no angle, and their driver makes any mip levels that are missing.
  if (!encoding.round) return use;
  if (own != nullptr) return {chip, encoding.name, own->size(), own->levels.size(), true};
  use.loss = loss_of(normals, encoding.round);
  return use;
}

}  // namespace

MapReport report_on(const Registry& registry, const MapFile& file, const MapReading& reading) {
  MapReport report;
  std::vector<glm::vec3> normals;
  if (reading.relief) {
    normals = some_normals(*reading.relief);
    report.mean_tilt = loss_of(normals, [](glm::vec3 /*normal*/) { return kLevel; }).mean_degrees;
  }
  std::set<std::string_view> chips;
  for (const Model& model : registry.models) {
    const std::string_view chip = model.chip.empty() ? model.name : model.chip;
    if (model.map_formats == nullptr || !chips.insert(chip).second) continue;
    const MapFormats formats = model.map_formats();
    if (reading.relief) {
      for (const BumpEncoding& encoding : formats.bumps)
        report.uses.push_back(use_of(chip, encoding, *reading.relief, normals));
    } else if (reading.content == MapContent::colours) {
      report.uses.push_back(
          resampled(chip, formats.colour_format, file.size(), formats.colour_limits));
    }
  }
  return report;
}

}  // namespace retrobump::lab
