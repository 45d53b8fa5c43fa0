#include "hwmodels/trace/state_trace.hpp"

#include <algorithm>
#include <bit>

#include "base/ascii.hpp"
#include "hwmodels/embm/bump_map.hpp"
#include "hwmodels/trace/trace_size.hpp"
#include "hwmodels/trace/trace_text.hpp"

namespace retrobump {
namespace {

constexpr int kMostVertices = 1 << 24;
constexpr int kLargestTexture = 2048;
constexpr std::array<std::string_view, 4> kPositionNames{"x", "y", "z", "rhw"};

/// The colour formats, then the bump formats in the order of embm::BumpFormat.
constexpr std::array kLayouts{kArgb8888, kXrgb8888, kRgb565, kArgb1555, kArgb4444};
const std::vector<std::string_view> kFormats{"argb8888", "xrgb8888", "rgb565", "argb1555",
                                             "argb4444", "v8u8",     "l6v5u5", "x8l8v8u8"};

template <class Append, class Value>
std::string spelt(Append append, Value value) {
  std::string text;
  append(text, value);
  return text;
}

int read_side(TraceReader& reader) {
  const int side = reader.decimal("a texture's side", 1, kLargestTexture);
  if (!std::has_single_bit(static_cast<unsigned>(side)))
    reader.fail("a texture's sides must be powers of two");
  return side;
}

}  // namespace

void TraceFields::hex(const std::string& name, std::uint32_t& word) {
  add(
      name, [&word, name](TraceReader& reader) { word = reader.hex("a word for " + name); },
      [&word] {
        return spelt([](std::string& text, std::uint32_t value) { append_hex(text, value); }, word);
      });
}

void TraceFields::integer(const std::string& name, int& value, int least, int most) {
  add(
      name,
      [&value, name, least, most](TraceReader& reader) {
        value = reader.decimal("a number for " + name, least, most);
      },
      [&value] { return spelt(append_number<int>, value); });
}

void TraceFields::real(const std::string& name, float& value) {
  add(
      name, [&value, name](TraceReader& reader) { value = reader.real("a value for " + name); },
      [&value] { return spelt(append_number<float>, value); });
}

void TraceFields::real(const std::string& name, float& value, int least, int limit) {
  real(name, value);
  fields_.back().read = [&value, name, least, limit](TraceReader& reader) {
    value = reader.real("a value for " + name);
    const bool is_in_range =
        value >= static_cast<float>(least) && value < static_cast<float>(limit);
    if (!is_in_range) {
      reader.fail(name + " must be from " + std::to_string(least) + " to under " +
                  std::to_string(limit));
    }
  };
}

void TraceFields::comparison(const std::string& name, Comparison& test) {
  choice(
      name, test,
      {"never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"});
}

void TraceFields::sampler(const std::string& prefix, Sampler& state) {
  choice(prefix + ".filter", state.filter, {"nearest", "bilinear"});
  choice(prefix + ".wrap-u", state.wrap_u, {"repeat", "clamp"});
  choice(prefix + ".wrap-v", state.wrap_v, {"repeat", "clamp"});
}

void TraceFields::texture(const std::string& name, const MipChain*& slot, TextureKind kind) {
  fields_.push_back({.name = name, .texture = &slot, .kind = kind});
}

void TraceFields::attribute(const std::string& name, Attribute& value) {
  real(name, value.value);
  fields_.back().attribute = &value;
}

Size StateTraceReader::read(TraceReader& reader, std::string_view format, TraceStorage& storage,
                            FunctionRef<void(Triangles)> on_draw) {
  reader.header(format);
  reader.keyword("the size line", {"size"});
  const Size size = reader.frame_size();
  while (!reader.at_end()) {
    const std::string_view command = reader.word("a command");
    const auto is = [&](std::string_view name) { return equal_ignoring_case(command, name); };
    if (is("texture") || is("cube")) {
      read_texture(reader, is("cube"), storage);
    } else if (is("vertices")) {
      read_vertices(reader, storage);
    } else if (is("triangles")) {
      if (objection && !objection().empty()) reader.fail(std::string(objection()));
      on_draw(read_triangles(reader, storage));
    } else {
      read_field(reader, command, storage);
    }
  }
  return size;
}

void StateTraceReader::read_field(TraceReader& reader, std::string_view name,
                                  TraceStorage& storage) {
  const auto field = std::ranges::find_if(
      fields_, [&](const Field& each) { return equal_ignoring_case(each.name, name); });
  if (field == fields_.end())
    reader.reject(name,
                  "a command or a state that the model covers; docs/trace-formats.md lists them");
  const bool has_drawn = !storage.lists.empty();
  if (has_drawn && field < fields_.begin() + static_cast<std::ptrdiff_t>(frame_fields_)) {
    reader.fail(field->name + " holds for the whole frame; put it before the first triangles");
  }
  if (field->attribute != nullptr) field->attribute->stream = nullptr;
  if (field->texture == nullptr) return field->read(reader);

  const std::string_view wanted = reader.word("a texture's name");
  *field->texture = nullptr;
  if (equal_ignoring_case(wanted, "none")) return;
  const auto found = textures_.find(wanted);
  if (found == textures_.end())
    reader.reject(wanted, "the name of a texture defined above, or none");
  const auto [texture, holds_bumps] = found->second;
  const bool takes_either = field->kind == TextureKind::bump_or_colour;
  if ((!takes_either && holds_bumps != (field->kind == TextureKind::bump)) ||
      (texture->is_cube && field->kind != TextureKind::colour_or_cube)) {
    reader.fail(field->name + (field->kind == TextureKind::bump
                                   ? " needs a texture in a bump format"
                                   : " cannot take that kind of texture"));
  }
  *field->texture = takes_either && !holds_bumps ? as_bump_map(texture, storage) : texture;
}

// Blue, green and red lie where X8L8V8U8 has du, dv and the luminance.
const MipChain* StateTraceReader::as_bump_map(const MipChain* colours, TraceStorage& storage) {
  const MipChain*& bumps = bump_maps_[colours];
  if (bumps == nullptr) {
    bumps = &storage.textures.emplace_back(
        embm::decode_bump_map(embm::BumpFormat::x8l8v8u8, colours->images()));
  }
  return bumps;
}

void StateTraceReader::read_texture(TraceReader& reader, bool is_cube, TraceStorage& storage) {
  const std::string name(reader.word("a name for the texture"));
  const std::size_t format = reader.keyword("a texel format", kFormats);
  const bool holds_bumps = format >= kLayouts.size();
  const int width = read_side(reader);
  const TextureShape shape = TextureShape::of({width, is_cube ? width : read_side(reader)});
  std::vector<Image<std::uint32_t>> images(
      is_cube ? 6 : reader.decimal("a number of mip levels", 1, shape.last_level() + 1));
  const bool is_wide = format < 2 || format == kFormats.size() - 1;
  for (int index = 0; Image<std::uint32_t> & image : images) {
    image.size = shape.size_at(is_cube ? 0 : index++);
    while (image.pixels.size() < image.size.area()) {
      const std::uint32_t texel = reader.hex("a texel", is_wide ? 0xffffffff : 0xffff);
      image.pixels.push_back(holds_bumps ? texel : to_argb(texel, kLayouts[format]));
    }
  }
  storage.textures.push_back(
      holds_bumps ? embm::decode_bump_map(static_cast<embm::BumpFormat>(format - kLayouts.size()),
                                          images, widening)
                  : MipChain(images));
  storage.formats[&storage.textures.back()] = kFormats[format];
  textures_[name] = {&storage.textures.back(), holds_bumps};
}

void StateTraceReader::read_vertices(TraceReader& reader, TraceStorage& storage) {
  const int count = reader.decimal("a number of vertices", 1, kMostVertices);
  std::vector<Quad>& positions = storage.streams.emplace_back();
  std::vector<std::vector<Quad>*> streams{&positions};
  std::vector<std::size_t> columns;  // four to a stream
  std::vector<Attribute*> varying;
  std::vector<std::string_view> names(kPositionNames.begin(), kPositionNames.end());
  std::vector<Attribute*> attributes(names.size());
  for (const Field& field : fields_) {
    if (field.attribute == nullptr) continue;
    field.attribute->stream = nullptr;
    names.push_back(field.name);
    attributes.push_back(field.attribute);
  }
  std::vector<bool> is_named(names.size());
  while (reader.line_continues()) {
    const std::size_t which = reader.keyword("a vertex's column", names);
    if (is_named[which]) reader.fail("a column is named twice; name each once");
    is_named[which] = true;
    columns.push_back(which < 4 ? which : 4 + varying.size());
    if (which >= 4) varying.push_back(attributes[which]);
    if (columns.back() / 4 == streams.size()) streams.push_back(&storage.streams.emplace_back());
  }
  if (columns.empty())
    reader.fail("name the vertices' columns on this line, as in: vertices 3 x y");
  for (int vertex = 0; vertex < count; ++vertex) {
    for (std::vector<Quad>* stream : streams) stream->push_back({0, 0, 0, 1});
    for (const std::size_t column : columns)
      streams[column / 4]->back()[column % 4] = reader.real("a vertex's value");
  }
  for (std::size_t i = 0; i < varying.size(); ++i) {
    varying[i]->stream = streams[1 + i / 4]->data();
    varying[i]->component = static_cast<int>(i % 4);
  }
  positions_ = positions;
}

Triangles StateTraceReader::read_triangles(TraceReader& reader, TraceStorage& storage) const {
  if (positions_.empty()) reader.fail("there are no vertices yet; give them first");
  std::vector<Triangle> list;
  for (int count = reader.decimal("a number of triangles", 0, kMostVertices); count > 0; --count) {
    for (std::uint32_t& corner : list.emplace_back().corners) {
      corner = reader.decimal("a vertex's number", 0, static_cast<int>(positions_.size()) - 1);
    }
  }
  // Draws that share one list can share their coverage, and be fused.
  const bool repeats =
      !storage.lists.empty() &&
      std::ranges::equal(list, storage.lists.back(), {}, &Triangle::corners, &Triangle::corners);
  if (!repeats) storage.lists.push_back(std::move(list));
  return {positions_.data(), storage.lists.back()};
}

void StateTraceWriter::begin(std::string_view format, Size size) {
  size_ = size;
  text = std::string(format) + " 1\nsize" + spelt(append_number<int>, size.width) +
         spelt(append_number<int>, size.height) + '\n';
  for (const Field& field : fields_)
    written_.push_back(field.texture != nullptr ? " none" : field.text());
}

// Texels are written as they were widened, which the chip cannot tell from the originals.
std::string StateTraceWriter::name_of(const MipChain* texture, TextureKind kind) {
  if (texture == nullptr) return " none";
  const auto [entry, is_new] = names_.emplace(texture, " t" + std::to_string(names_.size()));
  if (!is_new) return entry->second;
  const bool holds_bumps = kind == TextureKind::bump || kind == TextureKind::bump_or_colour;
  const Size size = texture->shape.size_at(0);
  text += (texture->is_cube ? "cube" : "texture") + entry->second +
          (holds_bumps ? " x8l8v8u8" : " argb8888");
  append_number(text, size.width);
  if (!texture->is_cube)
    text +=
        spelt(append_number<int>, size.height) + spelt(append_number<int>, texture->last_level + 1);
  for (Image<Argb>& image : texture->images()) {
    for (Argb& texel : image.pixels) texel ^= holds_bumps ? embm::kSignedBias * 0x0101 : 0;
    append_words(text, image.pixels, 8);
  }
  return entry->second;
}

void StateTraceWriter::write(const Triangles& triangles, Cull cull) {
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    const bool varies = field.attribute != nullptr && field.attribute->stream != nullptr;
    const std::string value = field.texture != nullptr ? name_of(*field.texture, field.kind)
                              : varies                 ? written_[i]
                                                       : field.text();
    if (value != written_[i]) text += field.name + value + '\n';
    written_[i] = value;
  }
  write_geometry(triangles, cull);
}

void StateTraceWriter::write_geometry(const Triangles& triangles, Cull cull) {
  std::vector<Attribute> columns;
  std::string names;
  for (int axis = 0; axis < 4; ++axis) {
    columns.push_back(Attribute::of(triangles.positions, axis));
    names.append(" ").append(kPositionNames[axis]);
  }
  for (const Field& field : fields_) {
    if (field.attribute == nullptr || field.attribute->stream == nullptr) continue;
    columns.push_back(*field.attribute);
    names.append(" ").append(field.name);
  }
  std::string rows;
  std::string indices;
  std::uint32_t lowest = ~0U;
  for (const Triangle& triangle : triangles.list)
    lowest = std::min(lowest, std::ranges::min(triangle.corners));
  std::vector<int> numbers;  // in the file, for each vertex from the lowest on
  int vertex_count = 0;
  int triangle_count = 0;
  for (const Triangle& triangle : triangles.list) {
    const Bounds bounds = snapped_bounds(snap_triangle(corners_at(columns[kScreenX], triangle),
                                                       corners_at(columns[kScreenY], triangle)),
                                         cull);
    if (!may_show(bounds, size_)) continue;
    for (const std::uint32_t corner : triangle.corners) {
      if (corner - lowest >= numbers.size()) numbers.resize(corner - lowest + 1, -1);
      int& number = numbers[corner - lowest];
      if (number < 0) {
        number = vertex_count++;
        for (const Attribute& column : columns) append_number(rows, column.at(corner));
        rows += '\n';
      }
      append_number(indices, number);
    }
    indices += '\n';
    check_trace_size(text.size() + rows.size() + indices.size());
    ++triangle_count;
  }
  if (triangle_count == 0) return;
  text.append("vertices ")
      .append(std::to_string(vertex_count))
      .append(names)
      .append("\n")
      .append(rows);
  text.append("triangles ").append(std::to_string(triangle_count)).append("\n").append(indices);
}

}  // namespace retrobump
