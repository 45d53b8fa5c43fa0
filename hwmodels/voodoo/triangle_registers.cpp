#include "hwmodels/voodoo/triangle_registers.hpp"

#include <algorithm>

#include "hwmodels/voodoo/coverage.hpp"
#include "hwmodels/voodoo/parameters.hpp"

namespace retrobump::voodoo {
namespace {

void set_plane(auto& words, const auto& plane) {
  set_word(words, 0, plane.start);
  set_word(words, 1, plane.dx);
  set_word(words, 2, plane.dy);
}

struct SetupMode : RegisterWord {
  [[nodiscard]] bool is_fan() const { return bit(16); }
  [[nodiscard]] bool culls() const { return bit(17); }
  [[nodiscard]] bool culls_negative() const { return bit(18); }
  [[nodiscard]] bool alternates() const { return !is_fan() && !bit(19); }
};

}  // namespace

void correct_start_values(HeldTriangle& triangle, int tmus) {
  const Subpixel ax{triangle.x[0]};
  const Subpixel ay{triangle.y[0]};
  const auto correct_wide = [&](HeldTriangle::WideWords& words) {
    set_word(words, 0, corrected_start(held_plane<TextureIterator>(&words, 0, 0), ax, ay));
  };
  for (HeldTriangle::Words& words : triangle.colour)
    set_word(words, 0, corrected_start(held_plane<ColourIterator>(&words, 0, 0), ax, ay));
  set_word(triangle.z, 0, corrected_start(held_plane<ZIterator>(&triangle.z, 0, 0), ax, ay));
  correct_wide(triangle.w);
  for (HeldTriangle::Tmu& tmu : std::span(triangle.tmu).first(tmus)) {
    correct_wide(tmu.s);
    correct_wide(tmu.t);
    correct_wide(tmu.w);
  }
}

Rect extent_of(const HeldTriangle& triangle) {
  const SnappedTriangle vertices = held_vertices(&triangle, 0);
  const Span columns = centres_between(vertices.x);
  const Span rows = centres_between(vertices.y);
  return {columns.left.raw, rows.left.raw, columns.right.raw, rows.right.raw};
}

std::uint32_t pixels_within(const HeldTriangle& triangle, Rect area) {
  const RowSpans spans(held_vertices(&triangle, 0), 0);
  area = area.within(extent_of(triangle));
  std::uint32_t count = 0;
  for (int y = area.top; y < area.bottom; ++y) {
    const auto [left, right] = spans.columns(y);
    count += std::max(std::min(right, area.right) - std::max(left, area.left), 0);
  }
  return count;
}

SetupUnit::Vertex SetupUnit::vertex_in(const RegisterFile& registers) {
  Vertex vertex{};
  for (std::uint32_t i = 0; i < vertex.size(); ++i) vertex[i] = registers[kSetupX + 4 * i];
  return vertex;
}

void SetupUnit::begin(const RegisterFile& registers) {
  vertices_.fill(vertex_in(registers));
  count_ = 1;
}

bool SetupUnit::advance(const RegisterFile& registers, HeldTriangle& triangle) {
  const SetupMode mode{{registers[kSetupMode]}};
  vertices_ = {vertices_[mode.is_fan() ? 0 : 1], vertices_[2], vertex_in(registers)};
  if (++count_ < 3) return false;
  const auto corners = [&](std::uint32_t offset) -> Corners<F32> {
    const auto at = [&](int i) { return float_from_bits(vertices_[i][(offset - kSetupX) / 4]); };
    return {at(0), at(1), at(2)};
  };
  const UnitSetUp setup(corners(kSetupX), corners(kSetupY));
  const bool culls_negative = mode.culls_negative() != (mode.alternates() && count_ % 2 == 0);
  if (any(setup.area == 0.0F) || (mode.culls() && any(setup.k < 0.0F) == culls_negative))
    return false;

  for (int i = 0; i < 3; ++i) {
    set_word(triangle.x, i, from_float_register<VertexRegister>(corners(kSetupX)[i]));
    set_word(triangle.y, i, from_float_register<VertexRegister>(corners(kSetupY)[i]));
  }
  triangle.extras[HeldTriangle::kCommand] = bits_of(setup.area).raw;
  // Colours keep 32 bits here, as Z does.
  const auto narrow = [&](std::uint32_t offset) {
    return hold<ZIterator>(setup.of(corners(offset)));
  };
  const auto wide = [&](std::uint32_t offset) {
    HeldTriangle::WideWords words{};
    set_plane(words, hold<TextureIterator>(setup.of(corners(offset))));
    return words;
  };
  auto& [tmu0, tmu1] = triangle.tmu;
  if (mode.bit(0)) {
    for (const Channel channel : kColourChannels)
      set_plane(triangle.colour[channel], narrow(kSetupRed + 4 * (kRed - channel)));
  }
  if (mode.bit(1)) set_plane(triangle.colour[kAlpha], narrow(kSetupAlpha));
  if (mode.bit(2)) set_plane(triangle.z, narrow(kSetupZ));
  if (mode.bit(3)) triangle.w = tmu0.w = tmu1.w = wide(kSetupW);
  if (mode.bit(4)) tmu0.w = tmu1.w = wide(kSetupTmu0);
  if (mode.bit(5)) tmu0.s = tmu1.s = wide(kSetupTmu0 + 4);
  if (mode.bit(5)) tmu0.t = tmu1.t = wide(kSetupTmu0 + 8);
  if (mode.bit(6)) tmu1.w = wide(kSetupTmu1);
  if (mode.bit(7)) tmu1.s = wide(kSetupTmu1 + 4);
  if (mode.bit(7)) tmu1.t = wide(kSetupTmu1 + 8);
  return true;
}

}  // namespace retrobump::voodoo
