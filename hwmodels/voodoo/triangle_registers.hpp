// What fills a triangle's parameter registers: the program (section 1), the draw command's
// correction (section 4), and the Voodoo2's set-up unit (section 20).
#pragma once

#include <array>
#include <cstdint>

#include "hwmodels/voodoo/addresses.hpp"
#include "hwmodels/voodoo/device.hpp"
#include "hwmodels/voodoo/setup_stages.hpp"

namespace retrobump::voodoo {

/// The chips that an address selects. Naming none means all.
struct Chips {
  static constexpr int kAll = 15;

  static Chips of(std::uint32_t address) {
    const int field = RegisterWord{address}.bits(13, 10);
    return {field == 0 ? kAll : field};
  }
  [[nodiscard]] bool fbi() const { return (mask & 1) != 0; }
  [[nodiscard]] bool tmu(int index) const { return (mask & 2 << index) != 0; }

  int mask = kAll;
};

void set_word(HeldTriangle::Words& words, int index, auto value) { words[index] = value.raw.raw; }

inline void set_word(HeldTriangle::WideWords& words, int index, TextureIterator value) {
  words.low[index] = value.raw.low.raw;
  words.high[index] = value.raw.high.raw;
}

/// `offset` is that of a vertex or parameter register, in the usual map. Most writes on the bus end
/// here, so it is inline.
inline void write_parameter(HeldTriangle& triangle, Chips chips, std::uint32_t offset,
                            std::uint32_t data, bool has_wide_vertices) {
  const bool is_float = offset >= kFloatParameters;
  offset %= kFloatParameters;
  if (offset < kStartValues) {
    const int word = static_cast<int>(offset - kVertexAx) / 4;
    auto& axis = word % 2 == 0 ? triangle.x : triangle.y;
    if (!chips.fbi()) return;
    return has_wide_vertices
               ? set_word(axis, word / 2, write_register<Subpixel>(data, is_float))
               : set_word(axis, word / 2, write_register<VertexRegister>(data, is_float));
  }
  const std::uint32_t word = (offset - kStartValues) / 4;
  const int group = static_cast<int>(word / 8);
  const auto parameter = static_cast<Parameter>(word % 8);
  // Tests, and not a switch: its indirect jump costs as much as all the rest.
  if (parameter == Parameter::z) {
    if (chips.fbi()) set_word(triangle.z, group, write_register<ZIterator>(data, is_float));
  } else if (parameter < Parameter::s) {
    const int channel = parameter == Parameter::alpha ? kAlpha : kRed - static_cast<int>(parameter);
    if (chips.fbi())
      set_word(triangle.colour[channel], group, write_register<ColourIterator>(data, is_float));
  } else {
    const bool is_w = parameter == Parameter::w;
    const auto value = is_w ? write_register<TextureIterator, 30>(data, is_float)
                            : write_register<TextureIterator, 18>(data, is_float);
    if (is_w && chips.fbi()) set_word(triangle.w, group, value);
    for (int index = 0; HeldTriangle::Tmu & tmu : triangle.tmu) {
      if (chips.tmu(index++))
        set_word(is_w ? tmu.w : parameter == Parameter::s ? tmu.s : tmu.t, group, value);
    }
  }
}

/// The chip corrects in place, so drawing again without new start values corrects twice.
/// `tmus` is 0 if the triangle has no texture.
void correct_start_values(HeldTriangle& triangle, int tmus);

/// The pixels whose centres lie between the vertices.
Rect extent_of(const HeldTriangle& triangle);

/// How many pixels it covers within `area`.
std::uint32_t pixels_within(const HeldTriangle& triangle, Rect area);

class SetupUnit {
 public:
  void begin(const RegisterFile& registers);
  /// Returns whether there is now a triangle to draw.
  bool advance(const RegisterFile& registers, HeldTriangle& triangle);

 private:
  /// The registers from kSetupX on.
  using Vertex = std::array<std::uint32_t, (kSetupContinue - kSetupX) / 4>;

  static Vertex vertex_in(const RegisterFile& registers);

  std::array<Vertex, 3> vertices_{};
  std::uint32_t count_ = 0;
};

}  // namespace retrobump::voodoo
