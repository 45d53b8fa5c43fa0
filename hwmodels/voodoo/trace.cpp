#include "hwmodels/voodoo/trace.hpp"

#include <utility>

#include "hwmodels/trace/trace_size.hpp"
#include "hwmodels/trace/trace_text.hpp"
#include "hwmodels/voodoo/addresses.hpp"
#include "hwmodels/voodoo/parameters.hpp"
#include "raster/error.hpp"

namespace retrobump::voodoo {
namespace {

/// Up to here, vertices in the drivers' guard band fit the chip's own registers.
constexpr int kLargestNativeSide = 1920;

constexpr std::uint32_t on_tmu(int tmu, std::uint32_t offset) { return 0x800 << tmu | offset; }

std::uint32_t word_of(F32 value) { return as_unsigned(bits_of(value)); }

}  // namespace

Trace::Trace(TraceReader& reader) : name_(reader.name()) {
  constexpr std::uint32_t kLastAddress = 0xffffff;
  reader.header(kTraceFormat);
  reader.keyword("the chip line", {"chip"});
  frame_.chip = static_cast<Chip>(reader.keyword("a chip", {"sst1", "voodoo2"}));
  reader.keyword("the size line", {"size"});
  frame_.size = reader.frame_size();
  frame_.has_wide_vertices = reader.accept("wide-vertices");

  while (!reader.at_end()) {
    reader.keyword("a command", {"w"});
    std::uint32_t address = reader.hex("a bus address", kLastAddress);
    if (!reader.line_continues()) reader.fail("a write needs at least one word after its address");
    for (; reader.line_continues(); address += 4) {
      writes_.push_back(
          {address, reader.hex("a 32-bit word"), static_cast<std::uint32_t>(reader.line())});
    }
  }
}

void Trace::replay(Rasterizer& rasterizer, Frame& frame, Variant variant) const {
  Bus bus(frame_, variant, rasterizer, frame);
  for (const Write& write : writes_) {
    try {
      bus.write(write.address, write.data);
    } catch (const Error& error) {
      throw Error(name_ + ":" + std::to_string(write.line) + ": " + error.what());
    }
  }
  bus.finish();
}

TraceWriter::TraceWriter(Chip chip, Size size) : size_(size) {
  text = std::string(kTraceFormat) + " 1\nchip " + (chip == Chip::sst1 ? "sst1" : "voodoo2") +
         "\nsize";
  append_number(text, size.width);
  append_number(text, size.height);
  text += std::max(size.width, size.height) > kLargestNativeSide ? "\nwide-vertices\n" : "\n";
}

void TraceWriter::write(std::uint32_t address, std::span<const std::uint32_t> words,
                        std::string_view comment) {
  text += 'w';
  append_hex(text, address, 6);
  for (const std::uint32_t word : words) append_hex(text, word);
  text.append(comment.empty() ? "" : " # ").append(comment) += '\n';
  check_trace_size(text.size());
}

void TraceWriter::make_room_for(std::span<const Draw> draws) {
  TraceForecast forecast;
  TraceWriter scratch = *this;
  for (const Draw& draw : draws) {
    const auto* source = std::get_if<GlideTriangles>(&draw.source);
    if (source == nullptr) continue;
    forecast.add(source->triangles.list, [&](const Triangle& triangle) {
      scratch.text.clear();
      scratch.write_triangle(draw.state, *source, draw.textures[1] != nullptr, triangle);
      return scratch.text.size();
    });
  }
  text.reserve(text.size() + forecast.room_needed());
}

void TraceWriter::upload(int tmu, const Texture& texture) {
  const TextureRegisters& registers = texture.registers;
  if (std::exchange(resident_[{tmu, registers.base_address}], &texture) == &texture) return;
  // To both TMUs, since DOSBox Staging takes the order of 8-bit uploads from TMU0.
  write(kTextureMode,
        std::array{registers.mode.word, registers.lod.word, registers.detail.word,
                   registers.base_address},
        "upload: textureMode tLOD tDetail texBaseAddr");
  for (std::uint32_t index = 0; texture.palette && index < texture.palette->size(); ++index) {
    write(on_tmu(tmu, kPalettePort + 4 * (index % 8)),
          std::array{1U << 31 | index / 2 << 24 | ((*texture.palette)[index] & 0xffffff)});
  }
  const int bytes = bytes_per_texel(registers.mode.format());
  for (int level = registers.lod.first_level();
       const Image<std::uint16_t>& image : texture.levels) {
    for (int y = 0; y < image.size.height; ++y) {
      std::vector<std::uint32_t> words((image.size.width * bytes + 3) / 4);
      for (int x = 0; x < image.size.width; ++x)
        words[x * bytes / 4] |= at_bit(x * bytes % 4 * 8, image.at(x, y));
      write(kTextureSpace | tmu << 21 | level << 17 | y << 9, words);
    }
    ++level;
  }
}

void TraceWriter::write_state(const Draw& draw) {
  const State& state = draw.state;
  for (int tmu = 0; tmu < kTextureUnits; ++tmu) {
    const auto& [mode, lod, detail, base, later_bases] = state.tmu[tmu];
    if (draw.textures[tmu])
      write(on_tmu(tmu, kTextureMode), std::array{mode.word, lod.word, detail.word, base},
            "textureMode tLOD tDetail texBaseAddr");
  }
  write(kNoOperation, std::array{0U}, "nopCMD");
  write(kFbzColorPath, std::array{state.colour_path.word}, "fbzColorPath");
  write(kAlphaMode, std::array{state.alpha_mode.word, state.fbz_mode.word}, "alphaMode fbzMode");
  write(kClipLeftRight,
        std::array{at_bit(16, state.clip.left) | state.clip.right,
                   at_bit(16, state.clip.top) | state.clip.bottom},
        "clip");
  write(kZaColor, std::array{state.za_color}, "zaColor");
  write(kColor0, std::array{state.color0, state.color1}, "color0 color1");
}

void TraceWriter::draw(const Draw& draw) {
  write_state(draw);
  const auto* source = std::get_if<GlideTriangles>(&draw.source);
  if (source == nullptr) return write(kFastFillCommand, std::array{0U}, "fastfillCMD");
  for (const Triangle& triangle : source->triangles.list)
    write_triangle(draw.state, *source, draw.textures[1] != nullptr, triangle);
}

void TraceWriter::write_triangle(const State& state, const GlideTriangles& source, bool uses_tmu1,
                                 const Triangle& triangle) {
  const auto position = [&](Coordinate axis) {
    return Attribute::of(source.triangles.positions, axis);
  };
  const auto unsorted_y = glide::snap(corners_at(position(kScreenY), triangle));
  const auto sorted = [&](const Attribute& attribute) {
    return in_order_of_y(unsorted_y, corners_at(attribute, triangle));
  };
  if (!may_show(glide_bounds(glide::snap(corners_at(position(kScreenX), triangle)), unsorted_y,
                             source.cull),
                size_))
    return;

  const auto x = glide::snap(sorted(position(kScreenX)));
  const auto y = glide::snap(sorted(position(kScreenY)));
  const auto inverse_w = sorted(position(kInverseW));
  const GlideSetUp setup = triangle_setup(x, y);
  const auto s = [&](int tmu) {
    return glide::divide_by_w(sorted(source.tmu[tmu].s), inverse_w, state.tmu[tmu].mode.wrap_s());
  };
  const auto t = [&](int tmu) {
    return glide::divide_by_w(sorted(source.tmu[tmu].t), inverse_w, state.tmu[tmu].mode.wrap_t());
  };

  std::array<std::uint32_t, 30> words{word_of(x[0]), word_of(y[0]), word_of(x[1]),
                                      word_of(y[1]), word_of(x[2]), word_of(y[2])};
  const auto set = [&](Parameter parameter, const Corners<F32>& values) {
    const auto [start, dx, dy] = parameter_setup(setup, values);
    for (std::size_t index = 6 + static_cast<int>(parameter); const F32 value : {start, dx, dy})
      words[std::exchange(index, index + 8)] = word_of(value);
  };
  set(Parameter::red, sorted(source.colour[kRed]));
  set(Parameter::green, sorted(source.colour[kGreen]));
  set(Parameter::blue, sorted(source.colour[kBlue]));
  set(Parameter::z, glide::scale_depth(sorted(position(kDepth))));
  set(Parameter::alpha, sorted(source.colour[kAlpha]));
  set(Parameter::s, s(0));
  set(Parameter::t, t(0));
  set(Parameter::w, inverse_w);
  write(kFloatParameters + kVertexAx, words);
  if (uses_tmu1) {
    set(Parameter::s, s(1));
    set(Parameter::t, t(1));
    for (std::uint32_t index = 6 + static_cast<int>(Parameter::s); index < words.size();
         index += 8) {
      write(on_tmu(1, kFloatParameters + kVertexAx + 4 * index),
            std::span(words).subspan(index, 2));
    }
  }
  write(kFloatTriangleCommand, std::array{word_of(setup.area)});
}

}  // namespace retrobump::voodoo
