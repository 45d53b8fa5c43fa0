#include "hwmodels/pvr2/trace.hpp"

#include <bit>
#include <limits>
#include <set>

#include "hwmodels/pvr2/tiles/list_builder.hpp"
#include "hwmodels/trace/trace_size.hpp"
#include "hwmodels/trace/trace_text.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr int kMostStripVertices = 1 << 20;

constexpr std::array<std::string_view, 3> kListNames{"op", "tr", "pt"};
constexpr std::array<std::string_view, 4> kPaletteFormatNames{"argb1555", "rgb565", "argb4444",
                                                              "argb8888"};

void with_line(const TraceReader& reader, FunctionRef<void()> action) {
  try {
    action();
  } catch (const Error& error) {
    reader.fail(error.what());
  }
}

void read_texture(TraceReader& reader, VideoMemory& memory) {
  const std::uint32_t address = reader.hex("a byte address", VideoMemory::kBytes - 1);
  const int count =
      reader.decimal("a number of words", 0, static_cast<int>(VideoMemory::kBytes - address) / 2);
  std::vector<std::uint16_t> words;
  while (std::ssize(words) < count) words.push_back(reader.hex("a 16-bit word", 0xffff));
  with_line(reader, [&] { memory.write(address, words); });
}

WriteOut read_output(TraceReader& reader) {
  const int choice = reader.keyword("an output format", {"argb8888", "rgb565", "rgb565-dither"});
  return {choice == 0 ? PackMode::argb8888 : PackMode::rgb565, choice == 2};
}

void read_background(TraceReader& reader, FrameState& state) {
  state.background_depth = reader.real("the background's depth");
  if (!(state.background_depth >= 0 && state.background_depth < 0x1p100F))
    reader.fail("the model covers background depths from 0 to 2^100 only");
  state.background_colour = reader.hex("the background's colour");
}

/// Reads FIRST COUNT, and then that many words into a table.
template <class Word>
void read_entries(TraceReader& reader, std::span<Word> table) {
  const int size = static_cast<int>(table.size());
  const int first = reader.decimal("the first entry's number", 0, size - 1);
  for (Word& entry : table.subspan(first, reader.decimal("a number of entries", 0, size - first)))
    entry = static_cast<Word>(reader.hex("an entry", std::numeric_limits<Word>::max()));
}

/// Only those that are off their defaults.
void write_registers(std::string& text, const FrameState& state, const TextureRegisters& textures) {
  const FrameRegisters& now = state.registers;
  const FrameRegisters usual;
  const auto line = [&](const char* command, std::initializer_list<std::uint32_t> words) {
    text += command;
    for (const std::uint32_t word : words) append_hex(text, word, 1);
    text += '\n';
  };
  if (state.sorts_translucent) line("sort auto", {});
  if (now.alpha_reference != usual.alpha_reference)
    line("alpha-reference", {static_cast<std::uint32_t>(now.alpha_reference)});
  if (now.clamp_least != usual.clamp_least || now.clamp_most != usual.clamp_most)
    line("colour-clamp", {now.clamp_least, now.clamp_most});
  if (now.table_fog_colour != 0 || now.vertex_fog_colour != 0)
    line("fog-colours", {now.table_fog_colour, now.vertex_fog_colour});
  if (now.fog_density != usual.fog_density)
    line("fog-density", {static_cast<std::uint32_t>(now.fog_density)});
  if (now.fog_table != usual.fog_table)
    append_words(text += "fog-table 0 128",
                 std::span(now.fog_table.entries).first(FogTable::kEntries), 4);
  if (textures.control.word != 0) line("texture-control", {textures.control.word});
  if (const TextureRegisters unset;
      textures.palette != unset.palette || textures.palette_format != unset.palette_format) {
    text.append("palette ").append(kPaletteFormatNames[static_cast<int>(textures.palette_format)]);
    append_words(text += " 0 1024", textures.palette, 4);
  }
}

/// Each triangle that can show becomes a strip of its own.
void write_polygon(std::string& text, const FrameState& state, const Draw& draw,
                   const Triangle& triangle) {
  const auto position = [&](Coordinate axis) {
    return Attribute::of(draw.triangles.positions, axis);
  };
  const std::array numbers{position(kScreenX), position(kScreenY), position(kInverseW), draw.u,
                           draw.v};
  bool shows = false;
  with_float_mode(FloatMode::truncating,
                  [&] { shows = !DrawnArea::of(draw, triangle, state).pixels.empty(); });
  if (!shows) return;
  text.append(draw.are_sprites ? "sprite " : "strip ")
      .append(kListNames[static_cast<int>(draw.polygon.list)]);
  for (const std::uint32_t word :
       {draw.polygon.isp.word, draw.polygon.tsp.word, draw.polygon.texture_word.word})
    append_hex(text, word);
  text += draw.are_sprites ? "\n" : " 3\n";
  for (const std::uint32_t corner : triangle.corners) {
    for (const Attribute& column : numbers) append_number(text, column.at(corner));
    for (const Attribute& colour : {draw.base, draw.offset})
      append_hex(text, std::bit_cast<std::uint32_t>(colour.at(corner)));
    text += '\n';
  }
  if (!draw.are_sprites) return;
  for (const Coordinate axis : {kScreenX, kScreenY})
    append_number(text, position(axis).at(triangle.corners[2] + 1));
  text += '\n';
}

}  // namespace

Trace::Trace(TraceReader& reader) {
  with_float_mode(FloatMode::ieee, [&] { read_lines(reader); });  // reading a decimal number rounds

  // The chip draws once the whole frame has been sent, so strips see the memory as it is then.
  for (std::size_t i = 0; i < draws.size(); ++i) {
    const Polygon polygon = draws[i].polygon;
    const bool are_sprites = draws[i].are_sprites;
    const std::size_t first = i == 0 ? 0 : ends_[i - 1];
    draws[i] = Draw::of(polygon,
                        {positions_.data(), std::span(triangles_).subspan(first, ends_[i] - first)},
                        shading_.data());
    draws[i].are_sprites = are_sprites;
    if (polygon.isp.is_textured())
      with_line(reader,
                [&] { draws[i].texture = memory_.texture(polygon.tsp, polygon.texture_word); });
  }
}

void Trace::read_lines(TraceReader& reader) {
  enum class Line {
    size,
    output,
    background,
    texture,
    strip,
    concat,
    sprite,
    sort,
    alpha_reference,
    colour_clamp,
    fog_colours,
    fog_density,
    fog_table,
    palette,
    texture_control,
  };
  std::set<Line> needed{Line::size, Line::output, Line::background};
  FrameRegisters& registers = state.registers;
  reader.header(kTraceFormat);
  while (!reader.at_end()) {
    const auto line = static_cast<Line>(reader.keyword(
        "a command", {"size", "output", "background", "texture", "strip", "fb-concat", "sprite",
                      "sort", "alpha-reference", "colour-clamp", "fog-colours", "fog-density",
                      "fog-table", "palette", "texture-control"}));
    needed.erase(line);
    switch (line) {
      case Line::size: state.size = reader.frame_size(); break;
      case Line::output: state.output = read_output(reader); break;
      case Line::background: read_background(reader, state); break;
      case Line::texture: read_texture(reader, memory_); break;
      case Line::strip: read_strip(reader); break;
      case Line::concat: state.concat = reader.decimal("the low bits", 0, 7); break;
      case Line::sprite: read_sprite(reader); break;
      case Line::sort:
        state.sorts_translucent = reader.keyword("an order", {"none", "auto"}) == 1;
        break;
      case Line::alpha_reference:
        registers.alpha_reference = static_cast<int>(reader.hex("an alpha", 255));
        break;
      case Line::colour_clamp:
        registers.clamp_least = reader.hex("the lowest colour");
        registers.clamp_most = reader.hex("the highest colour");
        break;
      case Line::fog_colours:
        registers.table_fog_colour = reader.hex("the colour of table fog");
        registers.vertex_fog_colour = reader.hex("the colour of vertex fog");
        break;
      case Line::fog_density:
        registers.fog_density = static_cast<int>(reader.hex("a FOG_DENSITY word", 0xffff));
        break;
      case Line::fog_table:
        read_entries(reader, std::span(registers.fog_table.entries).first(FogTable::kEntries));
        break;
      case Line::palette:
        memory_.registers.palette_format =
            static_cast<PaletteFormat>(reader.keyword("a palette format", kPaletteFormatNames));
        read_entries<std::uint32_t>(reader, memory_.registers.palette);
        break;
      case Line::texture_control:
        memory_.registers.control.word = reader.hex("a TEXT_CONTROL word");
        break;
    }
  }
  if (!needed.empty()) reader.fail("a frame needs a size, an output and a background line");
}

void Trace::read_polygon(TraceReader& reader, bool is_sprite) {
  const Polygon polygon{static_cast<List>(reader.keyword("a list", kListNames)),
                        {{reader.hex("an ISP word")}},
                        {{reader.hex("a TSP word")}},
                        {{reader.hex("a texture word")}}};
  with_line(reader, [&] { check(polygon); });
  if (draws.empty() || draws.back().polygon != polygon || draws.back().are_sprites != is_sprite) {
    draws.push_back({.polygon = polygon, .are_sprites = is_sprite});
    ends_.push_back(0);
  }
}

void Trace::read_vertex(TraceReader& reader) {
  const auto colour = [&](const char* what) { return std::bit_cast<float>(reader.hex(what)); };
  positions_.push_back({reader.real("x"), reader.real("y"), 0, reader.real("z")});
  shading_.push_back(
      {reader.real("u"), reader.real("v"), colour("a base colour"), colour("an offset colour")});
}

void Trace::read_strip(TraceReader& reader) {
  read_polygon(reader, false);
  const int count = reader.decimal("a number of vertices", 0, kMostStripVertices);
  for (int i = 0; i < count; ++i) {
    read_vertex(reader);
    const auto last = static_cast<std::uint32_t>(positions_.size() - 1);
    const std::uint32_t odd = i % 2;  // odd triangles swap their first two vertices
    if (i >= 2) triangles_.push_back({{last - 2 + odd, last - 1 - odd, last}});
  }
  ends_.back() = triangles_.size();
}

void Trace::read_sprite(TraceReader& reader) {
  read_polygon(reader, true);
  const auto first = static_cast<std::uint32_t>(positions_.size());
  for (int corner = 0; corner < 3; ++corner) read_vertex(reader);
  positions_.push_back({reader.real("the fourth corner's x"), reader.real("its y"), 0, 0});
  shading_.emplace_back();
  triangles_.push_back({{first, first + 1, first + 2}});
  ends_.back() = triangles_.size();
}

std::string Trace::write(const FrameState& state, const VideoMemory& memory,
                         std::span<const Draw> draws) {
  std::string text = std::string(kTraceFormat) + " 1\nsize";
  append_number(text, state.size.width);
  append_number(text, state.size.height);
  text += state.output.mode == PackMode::argb8888 ? "\noutput argb8888"
          : state.output.dithers                  ? "\noutput rgb565-dither"
                                                  : "\noutput rgb565";
  if (state.concat) append_number(text += "\nfb-concat", *state.concat);
  text += "\nbackground";
  append_number(text, state.background_depth);
  append_hex(text, state.background_colour);
  text += "\ntexture 0";
  append_number(text, memory.words().size());
  append_words(text, memory.words(), 4);
  write_registers(text, state, memory.registers);
  TraceForecast forecast;
  for (const Draw& draw : draws) {
    forecast.add(draw.triangles.list, [&](const Triangle& triangle) {
      std::string lines;
      write_polygon(lines, state, draw, triangle);
      return lines.size();
    });
  }
  text.reserve(text.size() + forecast.room_needed());
  for (const Draw& draw : draws) {
    for (const Triangle& triangle : draw.triangles.list) {
      write_polygon(text, state, draw, triangle);
      check_trace_size(text.size());
    }
  }
  return text;
}

}  // namespace retrobump::pvr2
